//! The editor's pane, and what is wrong with its text.

use super::editor::use_editor;
use super::recording::Recording;
use super::widgets::{button, diagnostic, icon_toggle, icons, prose};
use crate::codemirror::Script;
use crate::files;
use crate::store::{Store, use_store};
use lanescope_core::trace::Problem;
use lanescope_core::{Diagnostic, Span};
use lanescope_viewer::machine;
use lanescope_viewer::state::{Action, Preference, Status};
use web_sys::HtmlInputElement;
use yew::prelude::*;

const STAND_IN_BYTES: usize = 20_000;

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
    let text = store.document.text.clone();
    let go_to_error = Callback::from(move |span| editor.borrow().iter().for_each(|editor| editor.go_to(&text, span)));
    let script: Script = use_context().unwrap_or_default();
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
                { button("Open file", Callback::from(|_| files::choose())) }
                <input id="file" type="file" hidden=true {onchange} />
            </div>
            <div ref={host} class="editor" hidden={recording.is_some() || script != Script::Loaded} />
            if recording.is_some() { <Recording /> } else if script != Script::Loaded { { stand_in(&store.document.text) } }
            <div class="messages" role="status">
                if let Script::Missing(again) = script {
                    <div class="message error" role="alert">{ "The editor could not be fetched. " }{ button("Try again", again) }</div>
                }
                { error_message(&store, go_to_error) }
                { for store.notes().take(20).map(|note| html! { <div class="message">{ prose(note) }{ remedies(&store, note) }</div> }) }
            </div>
        </div>
    }
}

/// The start of the text, until the editor has come.
fn stand_in(text: &str) -> Html {
    html! { <pre class="code awaiting-editor" tabindex="0">{ &text[..text.floor_char_boundary(STAND_IN_BYTES)] }</pre> }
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
pub fn error_message(store: &Store, go_there: Callback<Span>) -> Html {
    let Some(error) = error(store) else { return Html::default() };
    let text = store.document.recording().is_none().then_some(&*store.document.text);
    html! {
        <div class="message error" role="alert">
            { diagnostic(error, text, &go_there) }
            { remedies(store, &format!("{}\n{}", error.message, error.hint.as_deref().unwrap_or_default())) }
        </div>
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
