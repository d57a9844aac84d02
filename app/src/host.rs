//! The browser's storage and history, as the state uses them.

use crate::browser::{self, window};
use crate::shelf;
use lanescope_viewer::state::{Arrival, DocumentId, Host};
use std::cell::Cell;
use wasm_bindgen::JsValue;
use web_sys::{PerformanceNavigation, Storage};

const PREFIX: &str = "lanescope.";

/// Chromium drops an entry's state if its address is rewritten while a reload is under way. So the tab keeps a copy.
const LAST_BOOKMARK: &str = "lanescope.bookmark";

pub struct Browser;

/// Storage may be forbidden, as it is in some frames. The page works without it.
fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}

impl Host for Browser {
    fn stored(&self, key: &str) -> Option<String> {
        storage()?.get_item(&format!("{PREFIX}{key}")).ok()?
    }

    fn stored_keys(&self) -> Vec<String> {
        let Some(storage) = storage() else { return Vec::new() };
        let keys = (0..storage.length().unwrap_or(0)).filter_map(|index| storage.key(index).ok()?);
        keys.filter_map(|key| key.strip_prefix(PREFIX).map(Into::into)).collect()
    }

    fn store(&self, key: &str, value: &str) -> bool {
        storage().is_some_and(|storage| storage.set_item(&format!("{PREFIX}{key}"), value).is_ok())
    }

    fn forget(&self, key: &str) {
        if let Some(storage) = storage() {
            storage.remove_item(&format!("{PREFIX}{key}")).ok();
        }
    }

    fn shelve(&self, id: DocumentId, text: &str) {
        shelf::put(id, browser::blob(text, "text/plain"));
    }

    fn push_entry(&self) {
        if let Ok(history) = window().history() {
            history.push_state_with_url(&JsValue::NULL, "", Some(&base())).ok();
        }
    }

    fn write_entry(&self, fragment: &str, bookmark: &str) {
        if let Ok(history) = window().history() {
            history.replace_state_with_url(&bookmark.into(), "", Some(&(base() + fragment))).ok();
        }
        if let Ok(Some(storage)) = window().session_storage()
            && storage.set_item(LAST_BOOKMARK, bookmark).is_err()
        {
            storage.remove_item(LAST_BOOKMARK).ok();
        }
    }

    /// The time in milliseconds, times 1,024, plus a random part. That is exact as a JavaScript number.
    fn fresh_id(&self) -> u64 {
        thread_local!(static LAST: Cell<u64> = const { Cell::new(0) });
        let id = ((js_sys::Date::now() + js_sys::Math::random()) * 1024.0) as u64;
        LAST.set(id.max(LAST.get() + 1));
        LAST.get()
    }
}

/// The page's own address, with no query or fragment.
pub fn base() -> String {
    let href = window().location().href().unwrap_or_default();
    href.split(['?', '#']).next().unwrap_or_default().into()
}

pub fn is_embedded() -> bool {
    window().location().search().is_ok_and(|query| query.split(['?', '&']).any(|word| word == "embed"))
}

/// The present history entry.
pub fn arrival() -> Arrival {
    let location = window().location();
    // A chat program may have percent-encoded the `#`, which puts the state into the query.
    let mut parts = [location.hash(), location.search()].into_iter().flatten();
    Arrival {
        link: parts.find(|text| text.len() > 1 && (text.starts_with('#') || text.contains("%23"))),
        bookmark: window().history().and_then(|history| history.state()).ok().and_then(|state| state.as_string()),
    }
}

/// The entry that the page is loaded in.
pub fn first_arrival() -> Arrival {
    let is_reload =
        window().performance().is_some_and(|it| it.navigation().type_() == PerformanceNavigation::TYPE_RELOAD);
    let copy = || window().session_storage().ok()??.get_item(LAST_BOOKMARK).ok()?;
    let mut entry = arrival();
    if is_reload && !is_embedded() && entry.bookmark.is_none() {
        entry.bookmark = copy();
    }
    entry
}
