//! Proving one step of an exploration.

use super::Exploration;
use crate::prove::{Allocation, Finding, prove_schedule, prove_step};
use crate::rewrite::Phase;
use crate::trace::Proof;

impl Exploration {
    /// Proves a step, within a bounded effort. Where that gives no answer, [`Self::check`] may still test it.
    pub fn prove(&mut self, step: u32) -> Proof {
        match self.find(step) {
            Finding::Proved => Proof::Proved,
            Finding::Open { reason, suspects } => match suspects.iter().find_map(|it| self.refute(step, it)) {
                Some(example) => Proof::Wrong(example),
                None => Proof::Unknown { reason },
            },
        }
    }

    fn find(&mut self, step: u32) -> Finding {
        if let Some(reason) = self.obstacle_to(step..=step) {
            return Err(reason.into()).into();
        }
        let (phase, function) = (self.phase(step), self.function.get_mut());
        let graph = &mut function.graph;
        graph.seek(step);
        let schedule = self.run.schedule.as_deref().unwrap_or_default();
        match (phase, &self.run.code) {
            (Phase::Schedule, _) => prove_schedule(graph, schedule).into(),
            (Phase::Allocate, Some(code)) => Allocation { graph, schedule, code }.prove().into(),
            (Phase::Modes, _) => Err("the prover does not model the modes of the vector unit".into()).into(),
            (Phase::Allocate | Phase::Emit, _) => Err("the prover does not read assembly text".into()).into(),
            _ => prove_step(graph, &self.signature, step, phase == Phase::InstCombine),
        }
    }
}
