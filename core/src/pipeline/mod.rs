//! The phases, and the ways to run them.
#![allow(unused_variables)]

use crate::trace::{self, Inputs, LaneFact, NodeId, Parameter, Problem, Trace, Values, Verdict};
use crate::{Diagnostic, Options};

/// The text made from a module, and the functions that are missing from it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    pub text: String,
    pub notes: Vec<String>,
    /// Each function that did not get to the end, by name.
    pub problems: Vec<(String, Problem)>,
}

/// The IR after InstCombine.
pub fn optimise(source: &str, options: &Options) -> Result<Output, Diagnostic> {
    todo!()
}
/// A GNU assembly file for Linux.
pub fn assemble(source: &str, options: &Options) -> Result<Output, Diagnostic> {
    todo!()
}
/// Compiles one function, keeping every step.
pub fn explore(source: &str, options: &Options) -> Result<Exploration, Diagnostic> {
    todo!()
}
/// Every rule's declaration.
pub fn rules() -> Vec<trace::Rule> {
    todo!()
}

pub struct Exploration;

impl Exploration {
    /// The run as plain data.
    pub fn trace(&self) -> Trace {
        todo!()
    }
    /// The function in a state, as text: IR in InstCombine, one line per node after it.
    pub fn text(&self, state: u32) -> String {
        todo!()
    }
    /// A hash of a state that ignores node ids.
    pub fn state_hash(&self, state: u32) -> u64 {
        todo!()
    }
    /// Checks a step. Checking steps in rising order is the fastest.
    pub fn check(&mut self, step: u32) -> Verdict {
        todo!()
    }
    /// The lanes of a node's first result; none unless it is a vector.
    pub fn lanes(&self, state: u32, node: NodeId) -> Vec<LaneFact> {
        todo!()
    }
    pub fn parameters(&self) -> Vec<Parameter> {
        todo!()
    }
    pub fn random_inputs(&self, seed: u32) -> Inputs {
        todo!()
    }
    /// Runs a state. The error says which argument cannot be read.
    pub fn values(&self, state: u32, inputs: &Inputs) -> Result<Values, Diagnostic> {
        todo!()
    }
}
