//! Files and pasted text on their way in.

use crate::state::{Action, Load, Store};
use crate::{address, browser};
use lanescope_viewer::explain;
use wasm_bindgen_futures::JsFuture;

pub fn open(store: &Store, file: web_sys::File) {
    let store = store.clone();
    wasm_bindgen_futures::spawn_local(async move {
        let name = file.name();
        // Anything larger can only be a log or a trace, which the worker reads in chunks.
        if file.size() > lanescope_core::MAX_SOURCE_BYTES as f64 {
            return store.visit(Load::recording(name, file.into()));
        }
        let Ok(buffer) = JsFuture::from(file.array_buffer()).await else {
            return store.dispatch(Action::Notify(format!("{name} cannot be read.")));
        };
        let bytes = js_sys::Uint8Array::new(&buffer).to_vec();
        if lanescope_viewer::is_recording(&String::from_utf8_lossy(&bytes)) {
            return store.visit(Load::recording(name, file.into()));
        }
        match lanescope_core::decode(&bytes) {
            Ok(text) => store.visit(Load::source(text)),
            Err(error) => store.dispatch(Action::Notify(format!("{name} cannot be opened: {}", explain(&error)))),
        }
    });
}

/// Takes over a paste that is a link, a log or a trace, and says whether it did.
pub fn claim_paste(store: &Store, text: &str) -> bool {
    if lanescope_core::link::is_link(text) && (text.contains("#v") || text.contains("%23v")) {
        address::leave(store);
        address::open(text).into_iter().for_each(|action| store.dispatch(action));
    } else if lanescope_viewer::is_recording(text) {
        // Copying often leaves out the last line break, and the line would count as cut off.
        store.visit(Load::recording("Pasted text".into(), browser::blob(&format!("{text}\n"), "text/plain")));
    } else {
        return false;
    }
    true
}
