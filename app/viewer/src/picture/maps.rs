//! The two maps beside a picture: the control flow, and the whole graph in small.

use super::node::MOST_PORTS;
use super::subject::Subject;
use crate::layout::{self, Input, Point, Shape};
use crate::scene::{Block, Map, Scene};
use lanescope_core::trace::NodeId;
use rustc_hash::FxHashMap;
use std::fmt::Write;

/// Of more blocks than this, the map has those around the selection or the step.
const MOST_BLOCKS: usize = 16;
/// A graph of more nodes than this has no map, since it is laid out for every step.
const MOST_MAPPED: usize = 1000;

impl Subject<'_> {
    pub(super) fn blocks(&self) -> Vec<Block> {
        let names = &self.run.trace.blocks;
        if names.len() < 2 {
            return Vec::new();
        }
        let block_of = |id: NodeId| self.run.node(id).block;
        let (of_step, of_selection) = (self.root().and_then(block_of), self.query.selected.and_then(block_of));
        let middle = of_selection.or(of_step).unwrap_or(0);
        let all = self.block_numbers();
        let middle = all.partition_point(|&number| number < middle);
        let first = middle.saturating_sub(MOST_BLOCKS / 2).min(all.len().saturating_sub(MOST_BLOCKS));
        let mut numbers: Vec<u32> = all[first..].iter().copied().take(MOST_BLOCKS).chain(of_step).collect();
        numbers.sort_unstable();
        numbers.dedup();

        let block = |&number: &u32| Block {
            number,
            name: crate::clip(&names[number as usize], 60),
            successors: Vec::new(),
            has_step: Some(number) == of_step,
            has_selection: Some(number) == of_selection,
            first_node: None,
        };
        let mut blocks: Vec<Block> = numbers.iter().map(block).collect();
        for id in self.run.nodes_in(self.after) {
            let node = self.run.node(id);
            if let Some(index) = node.block.and_then(|number| numbers.binary_search(&number).ok()) {
                if !self.run.is_only_chain(id) {
                    blocks[index].first_node.get_or_insert(id);
                }
                blocks[index].successors.extend(&node.successors);
            }
        }
        blocks
    }

    /// LLVM's passes make and remove many blocks, so of a sequence only those of this state count.
    fn block_numbers(&self) -> Vec<u32> {
        let trace = &self.run.trace;
        if !trace.options.states {
            return (0..trace.blocks.len() as u32).collect();
        }
        let mut numbers: Vec<u32> = self.run.nodes_in(self.after).filter_map(|id| self.run.node(id).block).collect();
        numbers.sort_unstable();
        numbers.dedup();
        numbers
    }

    pub(super) fn map(&self, nodes: &[NodeId], scene: &Scene) -> Option<Map> {
        if nodes.len() > MOST_MAPPED {
            return None;
        }
        let shapes = self.dots(nodes);
        let points = points(&shapes);
        let drawn: FxHashMap<NodeId, bool> = scene.nodes.iter().map(|node| (node.id, node.is_touched())).collect();
        let mut map = Map::default();
        for (shape, &(x, y)) in shapes.iter().zip(&points) {
            for (from_x, from_y) in shape.inputs.iter().filter(|input| !input.back).map(|input| points[input.from]) {
                let _ = write!(map.edges, "M{from_x} {from_y} {x} {y}");
            }
            let dots = match drawn.get(&shape.id) {
                None => &mut map.outside,
                Some(false) => &mut map.drawn,
                Some(true) => &mut map.touched,
            };
            let _ = write!(dots, "M{x} {y}h0");
        }
        Some(map)
    }

    /// The nodes as shapes of no width.
    fn dots(&self, nodes: &[NodeId]) -> Vec<Shape> {
        let index: FxHashMap<NodeId, usize> = nodes.iter().copied().zip(0..).collect();
        let dot = |&id: &NodeId| {
            let operands = self.operands(id).into_iter().take(MOST_PORTS).map(|(_, new)| new.node);
            let input = |operand: NodeId| {
                let back = self.is_back_edge(operand, id);
                Some(Input { from: *index.get(&operand)?, from_offset: 0, offset: 0, back })
            };
            Shape { inputs: operands.filter_map(input).collect(), ..self.shape(id, 0) }
        };
        nodes.iter().map(dot).collect()
    }
}

/// Lays the shapes out, and stretches that to the map's square.
fn points(shapes: &[Shape]) -> Vec<Point> {
    let (spots, _) = layout::lay_out(shapes, None);
    let (rows, width) = layout::extent(&spots);
    let left = spots.iter().map(|spot| spot.left).min().unwrap_or(0);
    let top = spots.iter().map(|spot| spot.row).min().unwrap_or(0);
    // A narrow graph is not stretched sideways by more than it is downwards.
    let stretched = width.max(4 * layout::NODE_GAP);
    let point = |spot: &layout::Spot| {
        let x = (spot.left - left + (stretched - width) / 2) * Map::SIDE / stretched;
        (x, (spot.row - top) * Map::SIDE / (rows - 1).max(1))
    };
    spots.iter().map(point).collect()
}
