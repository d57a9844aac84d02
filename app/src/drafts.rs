//! What the user typed, kept in the browser. Editing something else starts a new draft, and the old one stays.

use crate::browser;
use lanescope_core::Options;
use serde::{Deserialize, Serialize};

const KEPT: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub struct Draft {
    pub id: u32,
    pub source: String,
    pub options: Options,
}

impl Draft {
    /// The name of its first function, or else its first words.
    pub fn title(&self) -> String {
        let function = self
            .source
            .split_once("define ")
            .and_then(|(_, rest)| rest.get(rest.find('@')?..rest.rfind('(')?)?.split('(').next());
        lanescope_viewer::clip(function.or(self.source.trim().lines().next()).unwrap_or("empty"), 30)
    }
}

/// The newest first.
pub fn all() -> Vec<Draft> {
    browser::stored("drafts").and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}

/// Whether the browser took it.
pub fn save(draft: Draft) -> bool {
    let mut drafts = all();
    drafts.retain(|old| old.id != draft.id && old.source != draft.source && !old.source.trim().is_empty());
    drafts.insert(0, draft);
    drafts.truncate(KEPT);
    browser::store("drafts", &serde_json::to_string(&drafts).expect("drafts are plain data"))
}
