//! The interpreter, which gives every node a meaning, and the step checker that is built on it.

mod allocated;
mod check;
mod data;
mod float;
mod inputs;
mod integer;
mod memory;
mod probe;
mod pure;
mod run;
mod simd;
pub mod typed;

pub use check::{Checker, INPUTS, Subject, size};
pub use data::{Cell, Data, State};
pub use inputs::Input;
pub use memory::Memory;
pub use probe::probe;
pub use pure::{Meaning, fold};
pub use run::{Interpreter, Outcome, Program};
