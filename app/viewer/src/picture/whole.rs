//! The whole graph, laid out so that what a step does not touch holds still.

use super::node::{MOST_PORTS, Style};
use super::sequence::{Layout, Sequence, Setting};
use super::subject::Subject;
use crate::layout;
use crate::scene::{Extent, Scene, WIDEST};
use lanescope_core::trace::NodeId;
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

/// No more nodes than this fit any screen readably.
const MOST_FITTING: usize = 90;
/// When asked for, a graph of up to twice this many nodes is drawn whole. Of a bigger one, this many around the step.
const NEIGHBOURHOOD: usize = 320;
/// A value with more users than this says nothing about what is near.
const POPULAR: usize = 8;

impl Subject<'_> {
    /// The whole graph, if it is asked for or fits.
    pub(super) fn whole(&self, nodes: &[NodeId], sequence: &Sequence) -> Option<(Scene, Layout)> {
        let query = self.query;
        if !query.whole && nodes.len() > MOST_FITTING {
            return None;
        }
        let chosen = self.neighbourhood(nodes);
        let mut sketch = self.sketch(&chosen, Style::ROOMY);
        let phase = self.run.step(self.after.max(1)).map(|step| step.phase);
        let setting = Setting { phase, tidied: query.tidied, has_values: self.values.is_some(), hidden: query.hidden };
        let (previous, follows) = sequence.start(self.after, setting);
        let (mut spots, mut fresh) = layout::lay_out(&sketch.shapes, previous);

        let room = query.screen.room(self.run.trace.blocks.len() > 1);
        let mut fits = sketch.fits(&spots, room);
        if !fits && !query.whole {
            (spots, fresh) = (layout::within(&sketch.shapes, room.0), true);
            fits = sketch.fits(&spots, room);
        }
        if !fits && !query.whole {
            return None;
        }
        let placement = sketch.nodes.iter().map(|node| node.id).zip(spots.iter().copied()).collect();
        let is_complete = chosen.len() == nodes.len();
        let scene = Scene {
            extent: if fits { Extent::Fitting } else { Extent::Whole },
            fresh: fresh || !follows,
            ..self.draw(sketch, &spots, is_complete)
        };
        let step = (is_complete && query.position.declined.is_none()).then_some(self.after);
        Some((scene, Layout { placement, setting, step }))
    }

    /// All the nodes, or of too many, those nearest to the step.
    fn neighbourhood(&self, nodes: &[NodeId]) -> Vec<NodeId> {
        let budget = NEIGHBOURHOOD << self.query.widened.min(WIDEST);
        if nodes.len() <= budget.max(2 * NEIGHBOURHOOD) {
            return nodes.to_vec();
        }
        let seeds = self.wanted.iter().chain(self.path).chain(self.matched).chain(&self.changed);
        let mut queue: VecDeque<NodeId> = seeds.copied().take(budget).collect();
        let mut rest = nodes.iter().copied();
        let mut chosen = FxHashSet::default();
        while chosen.len() < budget {
            let Some(id) = queue.pop_front().or_else(|| rest.next()) else { break };
            if self.life(id).is_none() || self.is_hidden(id) || !chosen.insert(id) {
                continue;
            }
            queue.extend(self.operands(id).iter().take(MOST_PORTS).flat_map(|(old, new)| [old.node, new.node]));
            let users = self.users(id, POPULAR + 1);
            if users.len() <= POPULAR || chosen.len() == 1 {
                queue.extend(users);
            }
        }
        chosen.into_iter().collect()
    }
}
