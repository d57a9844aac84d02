//! A step's own picture: what it changes, with as much around it as fits.

use super::draw::Sketch;
use super::node::{MOST_PORTS, Style};
use super::subject::Subject;
use crate::layout::{self, NODE_GAP, Spot};
use crate::scene::{Extent, Life, Scene};
use lanescope_core::trace::NodeId;

/// The most nodes of a picture that does not fit anyway, and must be panned.
const MOST_NODES: usize = 160;
/// Up to this many nodes are put side by side whatever their edges, if that makes them fit.
const MOST_PACKED: usize = 12;
const MOST_CONTEXT: usize = 16;
const USERS_OF_EACH: usize = 3;
/// Kept free for the edges that pass the outermost nodes.
pub(super) const SIDE_LANES: i32 = 12;
/// On however small a screen, a node may be this wide.
pub(super) const NARROWEST: i32 = 120;

type Placed = (Sketch, Vec<Spot>);

impl Subject<'_> {
    /// What to show of a graph that is too large to be shown whole.
    pub(super) fn part(&self, nodes: &[NodeId]) -> Scene {
        let mut core = self.core();
        let ((sketch, spots), caption) = if core.is_empty() {
            self.region(nodes)
        } else {
            let mut placed = self.around(&core);
            // The picture stays as it is when one of its own nodes is selected.
            if self.wanted.iter().any(|&id| placed.0.nodes.iter().all(|node| node.id != id)) {
                core.extend(&self.wanted);
                placed = self.around(&core);
            }
            (placed, None)
        };
        Scene { extent: Extent::Part, fresh: true, caption, ..self.draw(sketch, &spots, false) }
    }

    fn room(&self) -> (i32, i32) {
        let (width, height) = self.query.screen.room(true);
        ((width - SIDE_LANES).max(NARROWEST), height)
    }

    /// The nodes that must be seen.
    fn core(&self) -> Vec<NodeId> {
        let named = if self.changed.is_empty() { self.matched } else { &[] };
        let nodes = self.changed.iter().chain(self.path).chain(named).filter(|&&id| self.life(id).is_some());
        unique(nodes.copied().take(MOST_NODES))
    }

    /// One ring of neighbours, the most telling first.
    fn context(&self, core: &[NodeId]) -> Vec<NodeId> {
        let (mut operands, mut users, mut chains) = (Vec::new(), Vec::new(), Vec::new());
        for &id in core.iter().take(MOST_CONTEXT) {
            for operand in self.operands(id).into_iter().take(MOST_PORTS).flat_map(|(old, new)| [new, old]) {
                match self.run.is_chain(operand) {
                    false => operands.push(operand.node),
                    true if !self.is_hidden_chain(operand) => chains.push(operand.node),
                    true => {}
                }
            }
            users.extend(
                self.users(id, USERS_OF_EACH + core.len())
                    .into_iter()
                    .filter(|it| !core.contains(it))
                    .take(USERS_OF_EACH),
            );
        }
        let heirs = self.replaced.iter().map(|pair| pair.1);
        // A path leads to a user of its last node.
        let path_end = self.path.last().filter(|&&id| self.life(id).is_some());
        let first_user = path_end.and_then(|&id| self.users(id, 1).pop()).or(users.first().copied());
        let ring =
            heirs.chain(self.matched.iter().copied()).chain(first_user).chain(operands).chain(users).chain(chains);
        let is_context = |id: &NodeId| self.life(*id).is_some() && !self.is_hidden(*id) && !core.contains(id);
        let mut context = unique(ring.filter(is_context).take(MOST_NODES));
        context.truncate(MOST_CONTEXT);
        context
    }

    /// Tries ever more compact drawings of the core, and gives the first that fits as much context as it can take.
    fn around(&self, core: &[NodeId]) -> Placed {
        let (width, _) = self.room();
        let full = Style { most_width: width, ..Style::ROOMY };
        let half = Style { most_width: ((width - NODE_GAP) / 2).max(NARROWEST), ..full };
        let context = self.context(core);
        let everything = [core, &context].concat();
        if let Some(placed) = self.fit(&everything, full) {
            return placed;
        }
        for style in [full, half] {
            if let Some(placed) = self.fit(core, style) {
                return self.grow(core, &context, placed);
            }
        }
        if core.len() <= MOST_PACKED {
            let mut sketch = self.sketch(core, half);
            let spots = layout::packed(&sketch.shapes, width);
            if sketch.fits(&spots, self.room()) {
                return (sketch, spots);
            }
        }
        self.tall(core)
    }

    fn fit(&self, nodes: &[NodeId], style: Style) -> Option<Placed> {
        let mut sketch = self.sketch(nodes, style);
        let spots = layout::within(&sketch.shapes, self.room().0);
        sketch.fits(&spots, self.room()).then_some((sketch, spots))
    }

    /// Adds each node of the context with which the picture still fits.
    fn grow(&self, core: &[NodeId], context: &[NodeId], mut placed: Placed) -> Placed {
        let mut nodes = core.to_vec();
        for &id in context {
            nodes.push(id);
            match self.fit(&nodes, placed.0.style) {
                Some(larger) => placed = larger,
                None => drop(nodes.pop()),
            }
        }
        placed
    }

    /// As wide as the screen, and as long as it takes.
    fn tall(&self, nodes: &[NodeId]) -> Placed {
        let style =
            Style { most_width: self.room().0, row_gap: Style::TIGHT_GAP + 6, names_operands: true, ..Style::ROOMY };
        let sketch = self.sketch(nodes, style);
        let spots = layout::within(&sketch.shapes, self.room().0);
        (sketch, spots)
    }

    /// For a step that changes no node: the main loop at the end, and else the function from its start. If that leaves
    /// out a node that is wanted, it is that node's block.
    fn region(&self, nodes: &[NodeId]) -> (Placed, Option<String>) {
        let run = self.run;
        let mut nodes = nodes.to_vec();
        nodes.retain(|&id| self.life(id) != Some(Life::Dying));
        nodes.sort_by_cached_key(|&id| (run.node(id).block, run.source_line(id)));
        let within = |scope| nodes.iter().copied().filter(|&id| run.is_in_scope(id, scope)).collect::<Vec<_>>();

        let main_loop =
            run.main_loop().filter(|scope| self.after > 0 && nodes.iter().any(|&id| run.is_in_scope(id, scope)));
        let (mut chosen, mut caption) = match &main_loop {
            Some(scope) => (within(scope), Some(format!("The innermost loop, at `%{}`", scope.name))),
            None => (nodes.clone(), None),
        };
        chosen.truncate(MOST_NODES);
        if let Some(&wanted) = self.wanted.iter().find(|id| !chosen.contains(id)) {
            let block = run.scopes(wanted).into_iter().next();
            chosen = block.as_ref().map_or_else(|| nodes.clone(), within);
            caption = block.map(|scope| format!("The block `%{}`", scope.name));
            let place = chosen.iter().position(|&id| id == wanted).unwrap_or(0);
            chosen.drain(..place.saturating_sub(MOST_NODES / 2).min(chosen.len().saturating_sub(MOST_NODES)));
            chosen.truncate(MOST_NODES);
        }
        let full = Style { most_width: self.room().0, ..Style::ROOMY };
        let fitted = Some(&chosen).filter(|it| it.len() <= 2 * MOST_CONTEXT).and_then(|it| self.fit(it, full));
        (fitted.unwrap_or_else(|| self.tall(&chosen)), caption)
    }
}

/// Without repeats, in the order given.
fn unique(nodes: impl Iterator<Item = NodeId>) -> Vec<NodeId> {
    let mut unique = Vec::new();
    for id in nodes {
        if !unique.contains(&id) {
            unique.push(id);
        }
    }
    unique
}
