//! The editor's pane, and what is wrong with its text.

use super::editor::use_editor;
use super::recording::Recording;
use super::widgets::{button, icon_toggle, icons, prose};
use crate::codemirror::Editor;
use crate::store::{Store, use_store};
use crate::{browser, files};
use lanescope_core::Diagnostic;
use lanescope_core::trace::Problem;
use lanescope_viewer::machine;
use lanescope_viewer::state::{Action, Preference, Status};
use web_sys::HtmlInputElement;
use yew::prelude::*;

#[component]
pub fn Source() -> Html {
    let store = use_store();
    let host = use_node_ref();
    let recording = store.document.recording();
    let editor = use_editor(&store, &host, error(&store).filter(|_| recording.is_none()));
    let it = store.clone();
    let onchange = move |event: Event| {
        let input = event.target_unchecked_into::<HtmlInputElement>();
        input.files().and_then(|files| files.get(0)).into_iter().for_each(|file| files::open(&it, file));
        input.set_value("");
    };
    let choose_file = Callback::from(|_| browser::element("#file").into_iter().for_each(|input| input.click()));
    let go_to_error = Callback::from(move |_| editor.borrow().iter().for_each(Editor::go_to_error));
    let notes = store.overview().filter(|_| !store.is_stale()).into_iter().flat_map(|overview| &overview.notes);
    let wrap = Preference::WrapSource;
    html! {
        <div class="pane source">
            <div class="pane-head">
                <h2>{ recording.unwrap_or("LLVM IR") }</h2>
                <span class="spacer" />
                if recording.is_some() {
                    { button("Close", store.on(Action::CloseFile)) }
                } else {
                    { icon_toggle("Wrap long lines", icons::WRAP, store.prefers(wrap), store.on(Action::Toggle(wrap))) }
                }
                { button("Open file", choose_file) }
                <input id="file" type="file" hidden=true {onchange} />
            </div>
            <div ref={host} class="editor" hidden={recording.is_some()} />
            if recording.is_some() { <Recording /> }
            <div class="messages" role="status">
                { error_message(&store, go_to_error) }
                { for notes.take(20).map(|note| html! { <div class="message">{ prose(note) }{ remedies(&store, note) }</div> }) }
            </div>
        </div>
    }
}

/// What stops a function of a pair from compiling is shown with its code, and is no fault of the pair.
fn error(store: &Store) -> Option<&Diagnostic> {
    if let Some(picture) = store.pair().filter(|_| store.is_current()) {
        return picture.halves.as_ref().err();
    }
    match (&store.status, &store.overview().and_then(|overview| overview.problem.as_ref())) {
        (Status::Failed(error), _) | (Status::Done, Some(Problem::Refused(error))) => Some(error),
        _ => None,
    }
}

/// `go_there` is for a click on the error's place.
pub fn error_message(store: &Store, go_there: Callback<MouseEvent>) -> Html {
    let Some(error) = error(store) else { return Html::default() };
    let span = error.span.filter(|_| store.document.recording().is_none());
    html! {
        <div class="message error" role="alert">
            if let Some((line, column)) = span.map(|span| span.position(&store.document.text)) {
                <button class="link" onclick={go_there}>{ format!("Line {line}, column {column}") }</button>{ ": " }
            }
            { prose(&error.message) }
            if let Some(hint) = &error.hint { <div class="hint">{ for hint.lines().map(hint_line) }</div> }
            { remedies(store, &format!("{}\n{}", error.message, error.hint.as_deref().unwrap_or_default())) }
        </div>
    }
}

fn hint_line(line: &str) -> Html {
    match line.trim_start().strip_prefix("- ") {
        Some(item) => html! { <div class="item">{ prose(item) }</div> },
        None => html! { <div>{ prose(line) }</div> },
    }
}

/// A button for each change of the options that a message proposes.
fn remedies(store: &Store, message: &str) -> Html {
    let Some(overview) = store.overview().filter(|_| store.is_live() && !store.embedded) else {
        return Html::default();
    };
    let remedies = machine::remedies(message, &store.document.options, &overview.extensions);
    if remedies.is_empty() {
        return Html::default();
    }
    let remedy = |(label, options)| button(label, store.on(Action::Options(options)));
    html! { <div class="actions">{ for remedies.into_iter().map(remedy) }</div> }
}
