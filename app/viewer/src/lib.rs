//! Everything that the page shows, worked out without a DOM.
//!
//! A worker owns a [`Session`] or an [`Analyst`], which answers the page's [`protocol::Request`]s. The page owns a
//! [`state::State`], which holds only what is on screen, so a long trace costs it nothing.

mod analyst;
pub mod camera;
mod cost;
pub mod diff;
mod export;
mod frame;
pub mod highlight;
pub mod lanes;
pub mod layout;
pub mod library;
pub mod machine;
mod names;
mod open;
mod pair;
mod picture;
pub mod protocol;
pub mod radix;
mod reduce;
pub mod review;
mod rival;
mod run;
pub mod scene;
mod session;
pub mod state;
pub mod story;
mod strips;
mod study;
mod values;
pub mod verdict;
pub mod what_if;

pub use analyst::Analyst;
pub use open::{ReadFile, is_recording};
pub use session::Session;

/// The text, cut to a number of characters.
pub fn clip(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some(_) if length < 2 => String::new(),
        Some(_) => text.chars().take(length - 1).chain(['…']).collect(),
        None => text.into(),
    }
}

/// `1 step`, `2 steps`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An error and its hint, as one sentence.
pub fn explain(error: &lanescope_core::Diagnostic) -> String {
    format!("{}{}.", error.message, error.hint.as_ref().map(|hint| format!(" ({hint})")).unwrap_or_default())
}
