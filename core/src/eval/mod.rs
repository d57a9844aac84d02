//! The interpreter, which gives every node a meaning, and the step checker that is built on it.

mod accesses;
mod allocated;
mod calls;
mod check;
mod data;
mod difference;
pub mod exact;
mod fold;
mod inputs;
mod limits;
mod math;
mod memory;
mod pair;
mod probe;
mod run;
mod slack;
pub mod typed;

pub use check::{Checker, INPUTS, Subject, size};
pub use data::{Cell, Data, State};
pub use difference::CALLS;
pub use fold::{fold, fold_lane, fold_lanes};
pub use inputs::Input;
pub use limits::{doubt, has_loose_flags, ignores_flags};
pub use memory::Memory;
pub use pair::{Sample, Trial};
pub use probe::probe;
pub use run::{Interpreter, Outcome, Program};
pub use slack::Meaning;
