//! Logs, traces and texts too large for a history entry. They are kept in IndexedDB, so that reload and Back find them.

use js_sys::{Array, Promise};
use lanescope_viewer::state::DocumentId;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::{JsFuture, spawn_local};
use web_sys::Blob;

/// The browser keeps this many, the newest. A tab also keeps all that it has opened.
const KEPT: usize = 20;

#[wasm_bindgen(js_namespace = LanescopeShelf)]
extern "C" {
    #[wasm_bindgen(catch, js_name = get)]
    fn read(key: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_name = set)]
    fn write(key: &str, blob: &Blob) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch, js_name = del)]
    fn remove(key: &str) -> Result<Promise, JsValue>;
    #[wasm_bindgen(catch)]
    fn keys() -> Result<Promise, JsValue>;
}

thread_local! {
    static HELD: RefCell<Vec<(DocumentId, Blob)>> = RefCell::default();
}

/// Other pages of the origin may use the same store.
const PREFIX: &str = "lanescope.";

fn key(id: DocumentId) -> String {
    format!("{PREFIX}{id}")
}

pub fn held(id: DocumentId) -> Option<Blob> {
    HELD.with_borrow(|held| held.iter().find(|(known, _)| *known == id).map(|(_, blob)| blob.clone()))
}

/// For this tab alone, and only until it is reloaded.
pub fn hold(id: DocumentId, blob: Blob) {
    HELD.with_borrow_mut(|held| {
        held.retain(|(known, _)| *known != id);
        held.push((id, blob));
    });
}

/// If the browser refuses, a reload says that the text is gone.
pub fn put(id: DocumentId, blob: Blob) {
    hold(id, blob.clone());
    spawn_local(async move { drop(store(id, blob).await) });
}

async fn store(id: DocumentId, blob: Blob) -> Result<(), JsValue> {
    JsFuture::from(write(&key(id), &blob)?).await?;
    let all: Array = JsFuture::from(keys()?).await?.unchecked_into();
    let ours: Vec<String> =
        all.iter().filter_map(|key| key.as_string()).filter(|key| key.starts_with(PREFIX)).collect();
    for old in ours.iter().rev().skip(KEPT).filter(|old| **old != key(id)) {
        JsFuture::from(remove(old)?).await?;
    }
    Ok(())
}

pub async fn fetch(id: DocumentId) -> Option<Blob> {
    if held(id).is_none() {
        hold(id, JsFuture::from(read(&key(id)).ok()?).await.ok()?.dyn_into().ok()?);
    }
    held(id)
}

pub async fn fetch_text(id: DocumentId) -> Option<String> {
    JsFuture::from(fetch(id).await?.text()).await.ok()?.as_string()
}
