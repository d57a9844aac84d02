//! The picture of one step: the graph before it and after it, laid over each other.

mod screen;

pub use screen::{LABEL_SIZE, Screen, Venue};

use crate::lanes::{Cell, Tone};
use crate::layout::{Path, Rect};
use crate::radix::LanePlace;
use lanescope_core::trace::NodeId;
use serde::{Deserialize, Serialize};

/// A node is a row of ports, then its title, then its type and mask, then perhaps lines for its location and value.
pub const PORTS_HEIGHT: i32 = 16;
pub const BODY_HEIGHT: i32 = 38;
pub const LINE_HEIGHT: i32 = 14;
/// From one row of a mask to the next.
pub const MASK_ROW_HEIGHT: i32 = 17;
pub const PADDING: i32 = 8;

/// How often the part that is drawn of a large graph can be doubled.
pub const WIDEST: u32 = 2;

/// Text is set in a monospaced font, whose characters are 0.6 of its size wide.
pub fn text_width(text: &str, size: i32) -> i32 {
    (text.chars().count() as i32 * size * 61 + 99) / 100
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub nodes: Vec<SceneNode>,
    pub edges: Vec<Edge>,
    pub extent: Extent,
    /// How many nodes the graph has, hidden kinds aside.
    pub total: usize,
    /// How many of the nodes that the step makes or removes are not drawn.
    pub changes_left_out: usize,
    /// What part of the function it shows, if it is neither the whole nor a step.
    pub caption: Option<String>,
    /// It does not follow on from the last scene.
    pub fresh: bool,
    pub blocks: Vec<Block>,
    pub map: Option<Map>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Extent {
    /// The whole graph, which fits.
    #[default]
    Fitting,
    /// A step's own picture, or a part of the function.
    Part,
    /// The whole graph, or as much as can be drawn, since it was asked for.
    Whole,
}

/// On which side of the step something exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Life {
    Stays,
    New,
    Dying,
}

/// How a node of a pair fares on the counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Reached,
    /// Its block is not entered.
    Unreached,
    /// It returns what it may not, or stops the run.
    Wrong,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SceneNode {
    pub id: NodeId,
    pub rect: Rect,
    pub life: Life,
    pub matched: bool,
    /// It is on a cycle, or on the path that a refusal names.
    pub on_path: bool,
    pub label: String,
    pub detail: String,
    pub name: String,
    pub types: String,
    pub ports: Vec<Port>,
    pub mask: Vec<Cell>,
    pub cell_width: i32,
    /// Its register is two halves, between which lanes cross only at a price.
    pub has_halves: bool,
    /// `file:line`, from debug information.
    pub location: Option<String>,
    /// The lines of its value.
    pub value: Vec<String>,
    /// Where in them the first wrong lane of a counterexample is.
    pub marked_lane: Option<LanePlace>,
    pub outcome: Outcome,
    /// How many of its users have no edge from it in the picture.
    pub users_outside: u32,
    /// The whole node as text, with nothing cut.
    pub text: String,
    pub source_line: Option<u32>,
    pub block: Option<u32>,
}

impl SceneNode {
    /// A mask of up to 32 lanes keeps its numbers by taking a second row.
    pub fn mask_columns(&self) -> usize {
        if (17..=32).contains(&self.mask.len()) { 16 } else { self.mask.len() }
    }

    /// Of the title, the type and the mask.
    pub fn body_height(&self) -> i32 {
        BODY_HEIGHT + if self.mask_columns() < self.mask.len() { MASK_ROW_HEIGHT } else { 0 }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Port {
    pub left: i32,
    pub width: i32,
    pub before: Socket,
    pub after: Socket,
}

/// What a port holds on one side of the step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Socket {
    /// A constant, the name of an operand that is out of sight, a letter of the mask, or a phi's block.
    pub text: String,
    /// `None` for a constant.
    pub operand: Option<NodeId>,
    pub tone: Option<Tone>,
    /// The operand's edge comes from outside the picture.
    pub has_stub: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Edge {
    pub from: NodeId,
    pub to: NodeId,
    pub port: usize,
    pub path: Path,
    pub life: Life,
    pub chain: bool,
    pub on_path: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Block {
    pub number: u32,
    pub name: String,
    pub successors: Vec<u32>,
    pub has_step: bool,
    pub has_selection: bool,
    pub first_node: Option<NodeId>,
}

/// The whole graph in small, as SVG path data on a square of [`Map::SIDE`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Map {
    pub edges: String,
    /// Dots for the nodes: those outside the picture, those in it, and those of them that the step touches.
    pub outside: String,
    pub drawn: String,
    pub touched: String,
}

impl Map {
    pub const SIDE: i32 = 200;
}

impl Scene {
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.edges.iter().flat_map(|edge| &edge.path.curves).map(|curve| curve[1]);
        Rect::around(self.nodes.iter().map(|node| node.rect).chain(points.map(Rect::at)))
    }

    pub fn around(&self, test: impl Fn(&SceneNode) -> bool) -> Option<Rect> {
        Rect::around(self.nodes.iter().filter(|node| test(node)).map(|node| node.rect))
    }

    pub fn node(&self, id: NodeId) -> Option<&SceneNode> {
        self.nodes.iter().find(|node| node.id == id)
    }

    /// Whether maps are drawn beside it, on a screen that has room for them.
    pub fn has_maps(&self) -> bool {
        !self.blocks.is_empty() || self.extent != Extent::Fitting
    }
}

impl SceneNode {
    pub fn is_changed(&self) -> bool {
        self.life != Life::Stays
    }

    pub fn is_touched(&self) -> bool {
        self.is_changed() || self.matched || self.on_path
    }
}
