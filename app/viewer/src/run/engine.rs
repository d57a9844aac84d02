//! What can run the states of a trace.

use lanescope_core::states::States;
use lanescope_core::trace::{Inputs, LaneFact, NodeId, Parameter, Proof, Values, Verdict};
use lanescope_core::{Diagnostic, Exploration};

pub enum Engine {
    Own(Box<Exploration>),
    /// The steps are LLVM's, and each state is whole IR.
    Llvm(Box<States>),
}

impl From<Exploration> for Engine {
    fn from(exploration: Exploration) -> Self {
        Self::Own(Box::new(exploration))
    }
}

/// Asks whichever it is. Both have a method of that name.
macro_rules! either {
    ($engine:expr, $($call:tt)*) => {
        match $engine {
            Engine::Own(engine) => engine.$($call)*,
            Engine::Llvm(engine) => engine.$($call)*,
        }
    };
}

impl Engine {
    /// For what only our own compiler can say, such as why a rule did not fire.
    pub fn own(&self) -> Option<&Exploration> {
        if let Self::Own(engine) = self { Some(engine) } else { None }
    }

    pub fn states(&self) -> Option<&States> {
        if let Self::Llvm(states) = self { Some(states) } else { None }
    }

    pub fn text(&self, state: u32) -> String {
        match self {
            Self::Own(engine) => engine.text(state),
            Self::Llvm(states) => format!("{}\n", states.text(state)),
        }
    }

    pub fn state_hash(&self, state: u32) -> u64 {
        either!(self, state_hash(state))
    }

    pub fn parameters(&self) -> Vec<Parameter> {
        either!(self, parameters())
    }

    pub fn random_inputs(&self, seed: u32) -> Inputs {
        either!(self, random_inputs(seed))
    }

    pub fn values(&self, state: u32, inputs: &Inputs) -> Result<Values, Diagnostic> {
        either!(self, values(state, inputs))
    }

    pub fn lanes(&self, state: u32, node: NodeId) -> Vec<LaneFact> {
        either!(self, lanes(state, node))
    }

    pub fn check(&mut self, step: u32) -> Verdict {
        either!(self, check(step))
    }

    pub fn prove(&mut self, step: u32) -> Proof {
        either!(self, prove(step))
    }
}
