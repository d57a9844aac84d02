//! The Lanescope compiler and its trace. It has no I/O, clock, thread or DOM.

mod analysis;
pub mod assembly;
mod diagnostic;
mod eval;
mod graph;
mod isa;
pub mod link;
pub mod log;
mod notation;
mod options;
mod passes;
mod patterns;
mod pipeline;
mod prove;
mod reduce;
mod rewrite;
pub mod states;
mod targets;
mod text;
pub mod trace;

pub use diagnostic::{Diagnostic, Span};
pub use options::{Options, Replay, Target};
pub use pipeline::{
    Exploration, Output, assemble, explore, explore_each, explore_pair, optimise, read_rules, review_rule,
    rule_from_pair, rules, smt_lib, verify,
};
pub use reduce::{Symptom, reduce, reduce_pair, shrink};
pub use text::{MAX_SOURCE_BYTES, decode};

/// The engine's version, as recorded in links and traces.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
