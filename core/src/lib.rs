//! The Lanescope compiler and its trace. It has no I/O, clock, thread or DOM.

mod diagnostic;
mod options;
mod pipeline;
pub mod trace;

pub use diagnostic::{Diagnostic, Span};
pub use options::{Options, Replay, Target};
pub use pipeline::{Exploration, Output, assemble, explore, optimise, rules};

/// The engine's version, as recorded in links and traces.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
