//! Noticing that a phase has come back to an earlier state.

use crate::graph::Graph;
use rustc_hash::FxHashMap;

/// Fingerprints can agree by chance at nearly every step, as when a constant moves along a sum. So the nodes that are
/// hashed in full are rationed: a phase starts with this many, and earns some with each step. A real loop goes on until
/// it can be paid for.
const FREE_NODES: i64 = 20_000;
const NODES_PER_STEP: i64 = 4;
/// How many of the states with the same fingerprint are compared, latest first.
const CANDIDATES: usize = 32;

/// The states of this phase.
#[derive(Default)]
pub struct Seen {
    /// The last state with each fingerprint.
    last: FxHashMap<u64, u32>,
    /// For a state that was not the first with its fingerprint, the one before.
    earlier: FxHashMap<u32, u32>,
    ration: i64,
}

impl Seen {
    pub fn clear(&mut self) {
        self.last.clear();
        self.earlier.clear();
        self.ration = FREE_NODES;
    }

    /// Notes the present state, and gives the earlier one that it repeats.
    pub fn record(&mut self, graph: &mut Graph) -> Option<u32> {
        let now = graph.state();
        self.ration += NODES_PER_STEP;
        let alike = self.last.insert(graph.fingerprint(), now)?;
        self.earlier.insert(now, alike);
        if self.ration < 0 {
            return None;
        }
        let mut structure = |state| {
            self.ration -= graph.live() as i64;
            graph.seek(state);
            graph.structure(|id| graph.shape(id))
        };
        let present = structure(now);
        let mut candidates =
            std::iter::successors(Some(alike), |state| self.earlier.get(state).copied()).take(CANDIDATES);
        let repeated = candidates.find(|&earlier| structure(earlier) == present);
        graph.seek(now);
        repeated
    }
}
