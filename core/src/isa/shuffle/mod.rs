//! The search for the cheapest sequence of instructions that does a shuffle.
//!
//! A goal is a [`ByteMask`] over two sources. The search works backwards: it picks a last instruction, pulls the goal
//! back through that instruction's mask, and solves what its operands must then be. Every answer is remembered.

mod ending;
mod masks;
mod moves;
mod plan;
mod ranking;
mod reach;
mod search;
mod split;
#[cfg(test)]
mod tests;
mod wide;
mod words;

pub use moves::Moves;
pub use plan::{Context, Plan, Step, UNIT};
pub use search::{Abilities, Goal, Planner, Plans};
pub use wide::{WideGoal, WideMoves, WidePlanner};
