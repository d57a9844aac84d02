//! Files and pasted text on their way in.

use crate::store::Store;
use crate::{browser, shelf};
use lanescope_viewer::library::is_lesson;
use lanescope_viewer::protocol::Place;
use lanescope_viewer::state::Action;
use lanescope_viewer::{explain, is_recording};
use wasm_bindgen_futures::JsFuture;
use web_sys::Blob;

/// Shows the browser's dialog, whose file then goes to `open`.
pub fn choose() {
    if let Some(input) = browser::element("#file") {
        input.click();
    }
}

pub fn open(store: &Store, file: web_sys::File) {
    let store = store.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let name = file.name();
        // Anything larger can only be a log or a trace, which the worker reads in chunks.
        if file.size() > lanescope_core::MAX_SOURCE_BYTES as f64 {
            return open_recording(&store, name, file.into());
        }
        let Ok(buffer) = JsFuture::from(file.array_buffer()).await else {
            return store.dispatch(Action::Notify(format!("{name} cannot be read.")));
        };
        match lanescope_core::decode(&js_sys::Uint8Array::new(&buffer).to_vec()) {
            // A copy of the text outlasts the file, which may be written again.
            Ok(text) if is_recording(&text) => open_recording(&store, name, browser::blob(&text, "text/plain")),
            Ok(text) if is_dumps(&text) => store.dispatch(Action::OpenStates(name, text.into(), Place::Start)),
            Ok(text) if is_link(&text) => store.dispatch(Action::OpenLink(text)),
            Ok(text) if is_lesson(&text) || name.ends_with(".md") => {
                store.dispatch(Action::OpenOwnLesson(name, text.into()));
            }
            Ok(text) => store.dispatch(Action::OpenText(text.into())),
            Err(error) => store.dispatch(Action::Notify(format!("{name} cannot be opened: {}", explain(&error)))),
        }
    });
}

fn open_recording(store: &Store, name: String, blob: Blob) {
    let id = store.host.fresh_id();
    if store.embedded {
        shelf::hold(id, blob)
    } else {
        shelf::put(id, blob)
    }
    store.dispatch(Action::OpenFile(id, name));
}

/// A lesson may show dumps on one of its pages.
fn is_dumps(text: &str) -> bool {
    lanescope_core::states::has_dumps(text) && !is_lesson(text)
}

fn is_link(text: &str) -> bool {
    lanescope_core::link::is_link(text) && (text.contains('#') || text.contains("%23"))
}

/// Takes over a paste that is a link, a lesson, a log, dumps or a trace, and says whether it did.
pub fn claim_paste(store: &Store, text: &str) -> bool {
    if is_link(text) {
        store.dispatch(Action::OpenLink(text.into()));
    } else if is_lesson(text) {
        store.dispatch(Action::OpenOwnLesson("The pasted text".into(), text.into()));
    } else if is_recording(text) {
        // Copying often leaves out the last line break, and the line would count as cut off.
        open_recording(store, "Pasted text".into(), browser::blob(&format!("{text}\n"), "text/plain"));
    } else if is_dumps(text) {
        store.dispatch(Action::OpenStates("Pasted dumps".into(), text.into(), Place::Start));
    } else {
        return false;
    }
    true
}
