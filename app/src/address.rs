//! The address bar: links in, links out.

use crate::browser::window;
use crate::drafts;
use crate::state::{Action, Load, State};
use lanescope_core::link::Link;
use lanescope_viewer::library::EXAMPLES;
use wasm_bindgen::JsValue;

/// The page's own address, with no query or fragment.
pub fn base() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn is_embedded() -> bool {
    window().location().search().is_ok_and(|query| query.split(['?', '&']).any(|word| word == "embed"))
}

/// The link to what is on screen.
pub fn link(state: &State) -> Option<Link> {
    let run = state.run.as_ref()?;
    let mut link = Link::new(run.source(), run.overview.options.clone());
    if let Some(recording) = &run.overview.recording {
        link.engine = recording.engine.clone();
    }
    link.step = state.frame.as_ref().map(|frame| frame.name.clone());
    link.node = state.selection().map(|selection| selection.node);
    link.inputs = state.inputs.clone();
    link.view = state.view.words();
    link.view.extend(state.position.declined.map(|index| format!("declined={index}")));
    Some(link)
}

/// Opens a link, or says what is wrong with it.
pub fn open(text: &str) -> Vec<Action> {
    match Link::read(text) {
        Ok((link, notes)) => std::iter::once(Action::Load(Load::link(link).into()))
            .chain(notes.into_iter().map(Action::Notify))
            .collect(),
        Err(error) => vec![Action::Notify(format!("The link cannot be opened: {}", lanescope_viewer::explain(&error)))],
    }
}

/// What the address asks for. With no link, or a bad one, it is the last draft or else the first example.
pub fn arrive() -> Vec<Action> {
    let location = window().location();
    // A chat program may have percent-encoded the `#`, which puts the state into the query.
    let text = [location.hash(), location.search()]
        .into_iter()
        .flatten()
        .find(|text| text.len() > 1 && (text.starts_with('#') || text.contains("%23")));
    let mut actions = text.map(|text| open(&text)).unwrap_or_default();
    if !matches!(actions.first(), Some(Action::Load(_))) {
        let draft = drafts::all().into_iter().next().filter(|draft| !draft.source.trim().is_empty());
        actions.insert(0, Action::Load(draft.map_or_else(|| Load::setup(&EXAMPLES[0].setup), Load::draft).into()));
    }
    actions
}

pub fn replace(url: &str) {
    if let Ok(history) = window().history() {
        history.replace_state_with_url(&JsValue::NULL, "", Some(url)).ok();
    }
}

/// Starts a new history entry, so that Back returns to what is on screen now.
pub fn leave(state: &State) {
    if let (Ok(history), false) = (window().history(), state.embedded) {
        replace(&current(state));
        history.push_state_with_url(&JsValue::NULL, "", Some(&base())).ok();
    }
}

/// Compressing a larger source after each step would be felt. Share still makes its link.
const LARGEST_IN_ADDRESS: usize = 100_000;

/// The address that brings back what is on screen. Text that does not compile comes back from the draft.
pub fn current(state: &State) -> String {
    let fits = state.is_current() && state.run.as_ref().is_some_and(|run| run.source().len() <= LARGEST_IN_ADDRESS);
    fits.then(|| link(state)).flatten().map_or_else(base, |link| link.to_url(&base()))
}
