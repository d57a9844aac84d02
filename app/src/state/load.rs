//! Something to show in place of what is there.

use super::View;
use crate::browser;
use crate::drafts::{self, Draft};
use lanescope_core::Options;
use lanescope_core::link::Link;
use lanescope_core::trace::{Inputs, NodeId};
use lanescope_viewer::library::Setup;
use lanescope_viewer::protocol::Place;
use web_sys::Blob;

#[derive(Clone)]
pub struct Attachment {
    pub id: u32,
    pub name: String,
    pub blob: Blob,
}

#[derive(Clone, Default)]
pub struct Load {
    /// Text for the editor, or a recording to show in its place.
    pub source: Option<String>,
    pub file: Option<Attachment>,
    pub draft: Option<u32>,
    pub options: Options,
    pub place: Place,
    pub view: View,
    pub selected: Option<NodeId>,
    pub declined: Option<u32>,
    pub inputs: Option<Inputs>,
    pub link_engine: Option<String>,
}

pub fn random_id() -> u32 {
    (js_sys::Math::random() * f64::from(u32::MAX)) as u32
}

impl Load {
    pub fn source(source: String) -> Self {
        Self { source: Some(source), ..Self::default() }
    }

    pub fn recording(name: String, blob: Blob) -> Self {
        Self { file: Some(Attachment { id: random_id(), name, blob }), ..Self::default() }
    }

    fn text(name: &str, text: String) -> Self {
        match lanescope_core::log::is_log(&text) {
            true => Self::recording(name.into(), browser::blob(&text, "text/plain")),
            false => Self::source(text),
        }
    }

    pub fn draft(draft: Draft) -> Self {
        Self { draft: Some(draft.id), options: draft.options, ..Self::source(draft.source) }
    }

    pub fn setup(setup: &Setup) -> Self {
        let view = View::from_words(&setup.view());
        Self { options: setup.options(), place: setup.place(), view, ..Self::text(setup.file, setup.source().into()) }
    }

    pub fn link(link: Link) -> Self {
        Self {
            // After a reload, the address holds the user's own draft.
            draft: drafts::all().iter().find(|draft| draft.source == link.source).map(|draft| draft.id),
            options: link.options,
            place: link.step.map_or(Place::Highlight, Place::Linked),
            view: View::from_words(&link.view),
            selected: link.node,
            declined: link.view.iter().find_map(|word| word.strip_prefix("declined=")?.parse().ok()),
            inputs: link.inputs,
            link_engine: Some(link.engine),
            ..Self::text("Log from a link", link.source)
        }
    }
}
