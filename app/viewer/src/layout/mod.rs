//! Layered graph layout: one that holds still from step to step, and one that fits a width.
//!
//! Values flow down. Nodes sit in rows of one height, and are placed first. Edges then find their way through the gaps
//! between them, so no edge ever moves a node.

mod place;
mod rank;
mod rect;
mod route;

pub use rect::{Point, Rect};
pub use route::{Path, Router};

use lanescope_core::trace::NodeId;
use rustc_hash::FxHashMap;

/// The least space between two nodes of a row.
pub const NODE_GAP: i32 = 28;

/// A node, as far as layout cares.
pub struct Shape {
    pub id: NodeId,
    pub width: i32,
    pub inputs: Vec<Input>,
    pub claim: Claim,
    /// The node whose place it should take.
    pub replaces: Option<NodeId>,
    /// A fresh layout stacks the bands in order.
    pub band: u32,
}

#[derive(Clone, Copy)]
pub struct Input {
    /// Index of the operand's shape.
    pub from: usize,
    /// How far the ports are from the left of the operand, and of the user.
    pub from_offset: i32,
    pub offset: i32,
    /// It closes a loop, and may run upwards.
    pub back: bool,
}

/// Who gets a spot that two nodes want.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim {
    Stays,
    Arrives,
    Leaves,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spot {
    pub row: i32,
    pub left: i32,
    pub width: i32,
}

pub type Placement = FxHashMap<NodeId, Spot>;

/// One spot per shape, and whether they were laid out afresh. That happens with no previous placement, or when keeping
/// to it would make the picture far bigger than it need be.
pub fn lay_out(shapes: &[Shape], previous: Option<&Placement>) -> (Vec<Spot>, bool) {
    let graph = rank::Graph::new(shapes);
    let fresh = place::afresh(&graph, &graph.fresh_rows(), None);
    let shared = |previous: &&Placement| {
        3 * shapes.iter().filter(|shape| previous.contains_key(&shape.id)).count() >= shapes.len()
    };
    let Some(previous) = previous.filter(shared) else { return (fresh, true) };
    let kept = place::keeping(&graph, &graph.kept_rows(previous), previous);
    let ((rows, width), (fresh_rows, fresh_width)) = (extent(&kept), extent(&fresh));
    let sprawls = rows > (fresh_rows * 3 / 2 + 1).max(6) || width > (fresh_width * 7 / 4).max(720);
    if sprawls { (fresh, true) } else { (kept, false) }
}

/// Afresh and no wider than `width`, which no shape may exceed. A row that is full spills into those above it.
pub fn within(shapes: &[Shape], width: i32) -> Vec<Spot> {
    let graph = rank::Graph::new(shapes);
    place::afresh(&graph, &graph.rows_within(width), Some(width))
}

/// In as few rows as `width` allows. Operands still come first, but may share a row with their users.
pub fn packed(shapes: &[Shape], width: i32) -> Vec<Spot> {
    let graph = rank::Graph::new(shapes);
    place::afresh(&graph, &graph.packed_rows(width), Some(width))
}

/// The number of rows, and the width.
pub fn extent(spots: &[Spot]) -> (i32, i32) {
    let span = |low: fn(&Spot) -> i32, high: fn(&Spot) -> i32| {
        spots.iter().map(high).max().unwrap_or(0) - spots.iter().map(low).min().unwrap_or(0)
    };
    (span(|spot| spot.row, |spot| spot.row + 1), span(|spot| spot.left, |spot| spot.left + spot.width))
}

/// The point nearest to `wanted` that is inside none of the open intervals.
fn nearest_free(wanted: i32, mut taken: Vec<(i32, i32)>) -> i32 {
    taken.sort_by_cached_key(|&(start, end)| (i64::from(start) << 32) + i64::from(end));
    let mut merged: Option<(i32, i32)> = None;
    for (low, high) in taken {
        merged = match merged {
            Some((start, end)) if low < end => Some((start, end.max(high))),
            Some((_, end)) if wanted < end => break,
            _ => Some((low, high)),
        };
    }
    match merged {
        Some((low, high)) if low < wanted && wanted < high => {
            if wanted - low < high - wanted {
                low
            } else {
                high
            }
        }
        _ => wanted,
    }
}
