//! Shuffles of whole registers: finding instructions for one, and merging several.

mod bytes;
mod decode;
mod goal;
mod lower;
mod merge;

pub use lower::RULES;
pub use merge::MERGE;
