//! Where the upper halves of the vector registers are in use, on a target whose registers have two halves.
//!
//! A copy moves an upper half only if it may hold something. And code that knows only the low halves runs slowly unless
//! the upper ones have been cleared, which is therefore done before a call or a return that passes none.

use crate::graph::{Code, Fence, Graph, Item, Location, NodeId, Op, SEGMENT, Type};
use rustc_hash::FxHashSet;

#[derive(Default)]
pub struct Uppers {
    /// The copies of both halves, each by the index of its block and its own.
    pub wide_copies: FxHashSet<(usize, usize)>,
    /// The calls and returns before which the upper halves are to be cleared.
    pub cleared_before: FxHashSet<(usize, usize)>,
    /// Some value of two halves is put on the stack.
    pub reach_stack: bool,
}

#[derive(Clone, Default)]
struct State {
    /// The places that may hold a value of two halves.
    wide: FxHashSet<Location>,
    /// An upper half may have been used since they were last cleared.
    is_dirty: bool,
}

fn is_wide(ty: Type) -> bool {
    ty.size() > SEGMENT.size()
}

impl State {
    /// Gives whether that changed anything.
    fn take_in(&mut self, other: &State) -> bool {
        let before = (self.wide.len(), self.is_dirty);
        self.wide.extend(&other.wide);
        self.is_dirty |= other.is_dirty;
        before != (self.wide.len(), self.is_dirty)
    }

    fn write(&mut self, place: Location, is_wide: bool) {
        if is_wide {
            self.wide.insert(place);
        } else {
            self.wide.remove(&place);
        }
        self.is_dirty |= is_wide && place.register().is_some();
    }
}

impl Uppers {
    pub fn of(graph: &Graph, code: &Code) -> Self {
        let mut uppers = Self::default();
        if code.vector_bytes <= SEGMENT.bytes() {
            return uppers;
        }
        let mut entered: Vec<Option<State>> = vec![None; code.blocks.len()];
        entered[0] = Some(State::default());
        let mut pending = std::collections::BTreeSet::from([0]);
        while let Some(index) = pending.pop_first() {
            let mut state = entered[index].clone().unwrap_or_default();
            for (at, item) in code.blocks[index].items.iter().enumerate() {
                uppers.follow(graph, item, (index, at), &mut state);
            }
            for &next in &code.blocks[index].successors {
                let is_new = entered[next].is_none();
                if entered[next].get_or_insert_default().take_in(&state) || is_new {
                    pending.insert(next);
                }
            }
        }
        uppers
    }

    fn follow(&mut self, graph: &Graph, item: &Item, position: (usize, usize), state: &mut State) {
        match *item {
            Item::Move { from, to } => {
                let is_wide = state.wide.contains(&from);
                if is_wide {
                    self.wide_copies.insert(position);
                    self.reach_stack |= to.register().is_none();
                }
                state.write(to, is_wide);
            }
            Item::Node { id, ref operands, ref results } => {
                let is_on_stack = |place: &Option<Location>| matches!(place, Some(Location::Outgoing(_)));
                let mut passed = operands.iter().zip(&graph[id].operands).filter(|(place, _)| is_on_stack(place));
                self.reach_stack |= passed.any(|(_, &value)| is_wide(graph.ty(value)));
                if is_cleared_before(graph, id, state) {
                    self.cleared_before.insert(position);
                }
                for (&place, &ty) in results.iter().zip(&graph[id].types) {
                    place.into_iter().for_each(|place| state.write(place, is_wide(ty)));
                }
            }
            Item::Mode { .. } => {}
        }
    }
}

/// Also notes what the node does to the upper halves, other than through its results.
fn is_cleared_before(graph: &Graph, id: NodeId, state: &mut State) -> bool {
    let reads_wide = graph[id].operands.iter().any(|&value| is_wide(graph.ty(value)));
    match graph[id].op {
        Op::Call(_) | Op::Return(_) if !reads_wide => return std::mem::take(&mut state.is_dirty),
        Op::Fence(Fence::Clearing(_)) => state.is_dirty = false,
        _ => state.is_dirty |= reads_wide,
    }
    false
}
