//! Shuffles of whole registers: finding instructions for one, and merging several.

mod decode;
mod lower;
mod merge;

pub use lower::RULES;
pub use merge::MERGE;
