//! The prover: graphs become terms, terms become gates, and a SAT solver looks for inputs on which two sides differ.
//!
//! What the solver finds against a claim is only a suspect, until the interpreter has run it.

#![expect(clippy::mutable_key_type, reason = "a term is hashed by its number, whatever happens to its store")]

mod circuit;
mod claim;
mod decide;
mod function;
mod history;
mod lanes;
mod pair;
mod registers;
mod schedule;
mod smt;
mod step;
mod terms;
#[cfg(test)]
mod tests;
mod witness;
mod world;

pub use pair::{ALWAYS_UNDEFINED, EFFORT, Functions};
pub use registers::Allocation;
pub use schedule::prove_schedule;
pub use step::prove_step;
#[cfg(test)]
pub use tests::compare_with_interpreter;

pub const TOO_HARD: &str = "the solver reached its limit";
const LOOSE: &str = "fast-math flags allow other results, which are only tested";

pub enum Finding {
    Proved,
    /// The likeliest suspect comes first.
    Open {
        reason: String,
        suspects: Vec<crate::eval::Input>,
    },
}

impl From<Result<(), String>> for Finding {
    fn from(result: Result<(), String>) -> Self {
        result.map_or_else(|reason| Finding::Open { reason, suspects: Vec::new() }, |()| Finding::Proved)
    }
}
