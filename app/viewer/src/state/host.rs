//! What the state needs of the browser. Tests put a model in its place.

use super::DocumentId;

pub trait Host {
    /// Storage that all tabs share.
    fn stored(&self, key: &str) -> Option<String>;
    fn stored_keys(&self) -> Vec<String>;
    /// Whether there was room.
    fn store(&self, key: &str, value: &str) -> bool;
    fn forget(&self, key: &str);

    /// Keeps a text that is too large for a history entry. It comes back as [`super::Action::Fetched`].
    fn shelve(&self, id: DocumentId, text: &str);

    /// Starts a history entry.
    fn push_entry(&self);
    /// Sets the present entry's fragment, which may be empty, and its bookmark.
    fn write_entry(&self, fragment: &str, bookmark: &str);

    /// A number that is new to every tab, and grows with time.
    fn fresh_id(&self) -> u64;
}

/// For an embedded page, which leaves the visitor's drafts and history alone.
pub struct Guest<H>(pub H);

impl<H: Host> Host for Guest<H> {
    fn stored(&self, _: &str) -> Option<String> {
        None
    }

    fn stored_keys(&self) -> Vec<String> {
        Vec::new()
    }

    fn store(&self, _: &str, _: &str) -> bool {
        true
    }

    fn forget(&self, _: &str) {}

    fn shelve(&self, _: DocumentId, _: &str) {}

    fn push_entry(&self) {}

    fn write_entry(&self, _: &str, _: &str) {}

    fn fresh_id(&self) -> u64 {
        self.0.fresh_id()
    }
}
