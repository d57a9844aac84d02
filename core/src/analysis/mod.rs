//! What can be known of a value without running the function. IR and DAG phases share every analysis.

pub mod bits;
pub mod demanded;
pub mod facts;
pub mod given;
mod known;
pub mod lanes;
mod matchers;
pub mod neutral;
pub mod origins;
pub mod range;
pub mod set;
#[cfg(test)]
mod tests;

/// How many nodes deep an analysis looks.
const DEPTH: u32 = 6;
