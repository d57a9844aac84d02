//! The interpreter, which gives every node a meaning, and the step checker that is built on it.

mod accesses;
mod allocated;
mod calls;
mod check;
mod data;
pub mod exact;
mod fold;
mod inputs;
mod math;
mod memory;
mod passing;
mod probe;
mod run;
mod slack;
mod transfer;
pub mod typed;

pub use check::{Checker, INPUTS, Subject, size};
pub use data::{Cell, Data, State};
pub use fold::fold;
pub use inputs::Input;
pub use memory::Memory;
pub use probe::probe;
pub use run::{Interpreter, Outcome, Program};
pub use slack::Meaning;
