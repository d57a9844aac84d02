//! Rules that are written in the rule language: matching them, and making instances of them to prove and to run.

mod apply;
mod binding;
mod built_in;
mod cone;
mod guard;
mod instance;
mod matcher;
mod pair;
mod plan;
mod running;
mod sample;
mod typing;
mod user;

pub use built_in::built_in;
#[cfg(test)]
pub use built_in::{apply as apply_built_in, cases as built_in_cases};
pub use cone::rule_text;
pub use instance::{Instance, Side};
pub use sample::{Sampler, fails_a_test};
pub use typing::Typing;
pub use user::{PREFIX, Reading, UserRule, read};
