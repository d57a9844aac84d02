//! What users wrote, kept in the browser until they delete it. Each draft has a key of its own, so that saving one
//! never touches another.

use super::Host;
use super::document::{Loan, defined_names};
use lanescope_core::Options;
use serde::{Deserialize, Serialize};

const PREFIX: &str = "draft.";
/// The first format: one list of all drafts, the newest first. A draft stays there until it is saved again.
const LIST: &str = "drafts";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Draft {
    pub id: u64,
    pub source: String,
    pub options: Options,
    /// With no target, the source picks one by all that it says. In an older draft only its triple did.
    pub(super) follows: bool,
    pub(super) loan: Option<Loan>,
    /// The titles of the lesson and the exercise that its rules answer.
    pub(super) exercise: Option<String>,
    /// When it was saved, and by which tab.
    pub(super) saved: u64,
    pub(super) tab: u64,
}

impl Draft {
    /// The name of its first function, or else its first words.
    pub fn title(&self) -> String {
        let function = defined_names(&self.source).next().map(|name| format!("@{name}"));
        let first_words = self.source.trim().lines().chain(self.options.rules.trim().lines()).next();
        crate::clip(function.as_deref().or(first_words).unwrap_or("empty"), 30)
    }

    pub(super) fn is_same_work(&self, other: &Self) -> bool {
        self.source == other.source && self.options == other.options
    }
}

fn key(id: u64) -> String {
    format!("{PREFIX}{id}")
}

fn read<T: serde::de::DeserializeOwned>(host: &dyn Host, key: &str) -> Option<T> {
    serde_json::from_str(&host.stored(key)?).ok()
}

fn listed(host: &dyn Host) -> Vec<Draft> {
    read(host, LIST).unwrap_or_default()
}

/// The newest first.
pub fn all(host: &dyn Host) -> Vec<Draft> {
    let keys = host.stored_keys().into_iter().filter(|key| key.starts_with(PREFIX));
    let mut drafts: Vec<Draft> = keys.filter_map(|key| read(host, &key)).collect();
    drafts.sort_by_cached_key(|draft| std::cmp::Reverse(draft.saved));
    drafts.extend(listed(host));
    drafts.retain(|draft| !draft.source.trim().is_empty() || crate::what_if::has_rules(&draft.options));
    drafts
}

pub fn get(host: &dyn Host, id: u64) -> Option<Draft> {
    read(host, &key(id)).or_else(|| listed(host).into_iter().find(|draft| draft.id == id))
}

/// Whether the browser took it. If not, the version before stays.
pub fn save(host: &dyn Host, draft: &Draft) -> bool {
    let is_saved = host.store(&key(draft.id), &serde_json::to_string(draft).expect("a draft is plain data"));
    if is_saved {
        unlist(host, draft.id);
    }
    is_saved
}

pub fn delete(host: &dyn Host, id: u64) {
    host.forget(&key(id));
    unlist(host, id);
}

fn unlist(host: &dyn Host, id: u64) {
    let mut list: Vec<serde_json::Value> = read(host, LIST).unwrap_or_default();
    if list.extract_if(.., |draft| draft["id"] == id).count() > 0 {
        host.store(LIST, &serde_json::to_string(&list).expect("it was read as JSON"));
    }
}
