//! The picture of one step: the graph before it and after it, laid over each other.

use crate::clip;
use crate::frame::NodeValues;
use crate::lanes::{Cell, letter};
use crate::layout::{self, Claim, Input, Path, Placement, Router, Shape};
use crate::protocol::Query;
use crate::run::Run;
use crate::sequence::{Layout, Setting};
use lanescope_core::trace::{NodeId, Operand, Problem};
use rustc_hash::{FxHashMap, FxHashSet};
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;

/// A node is a row of ports, then its title, then its type and mask, then perhaps its value.
pub const PORTS_HEIGHT: i32 = 16;
pub const BODY_HEIGHT: i32 = 38;
pub const VALUE_HEIGHT: i32 = 17;
pub const PADDING: i32 = 8;

/// A graph of up to this many nodes is shown whole. Of a bigger one, this many around the step.
const WHOLE: usize = 220;
const NEIGHBOURHOOD: usize = 40;
pub const WIDEST: u32 = 5;
const MOST_PORTS: usize = 17;
/// Of more blocks than this, a scene has those around the step.
const MOST_BLOCKS: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    pub nodes: Vec<SceneNode>,
    pub edges: Vec<Edge>,
    /// How many nodes are outside the neighbourhood.
    pub hidden: usize,
    /// It does not follow on from the last scene.
    pub fresh: bool,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn at((x, y): (i32, i32)) -> Self {
        Self { left: x, top: y, right: x, bottom: y }
    }

    pub fn meets(self, other: Self) -> bool {
        self.left <= other.right && other.left <= self.right && self.top <= other.bottom && other.top <= self.bottom
    }

    pub fn around(rects: impl Iterator<Item = Rect>) -> Option<Self> {
        rects.reduce(|a, b| Self {
            left: a.left.min(b.left),
            top: a.top.min(b.top),
            right: a.right.max(b.right),
            bottom: a.bottom.max(b.bottom),
        })
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }
}

/// On which side of the step something exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Life {
    Stays,
    New,
    Dying,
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
    pub value: Option<String>,
    /// The whole node as text, with nothing cut.
    pub text: String,
    pub source_line: Option<u32>,
    pub block: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Port {
    pub left: i32,
    pub width: i32,
    /// A constant, the name of an operand that is out of sight, or else the port's own letter or number.
    pub before: String,
    pub after: String,
    pub constant: bool,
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
    /// It holds the selection, or else the step.
    pub current: bool,
    pub first_node: Option<NodeId>,
}

impl Scene {
    pub fn bounds(&self) -> Option<Rect> {
        let points = self.edges.iter().flat_map(|edge| &edge.path.curves).map(|curve| curve[1]);
        Rect::around(self.nodes.iter().map(|node| node.rect).chain(points.map(Rect::at)))
    }
}

impl SceneNode {
    pub fn is_touched(&self) -> bool {
        self.life != Life::Stays || self.matched || self.on_path
    }
}

pub fn mask_cell_width(lanes: usize) -> i32 {
    match lanes {
        0..=8 => 20,
        9..=16 => 15,
        _ => 4,
    }
}

/// Text is set in a monospaced font, whose characters are 0.6 of its size wide.
pub fn text_width(text: &str, size: i32) -> i32 {
    (text.chars().count() as i32 * size * 61 + 99) / 100
}

/// The two states of a scene, and the nodes that it is about.
struct Subject<'a> {
    run: &'a Run,
    before: u32,
    after: u32,
    matched: &'a [NodeId],
    replaced: &'a [(NodeId, NodeId)],
    path: &'a [NodeId],
}

impl Run {
    pub(crate) fn scene(&self, query: &Query, values: Option<&NodeValues>) -> (Scene, Layout) {
        let phase = self.step(query.step.max(1)).map(|step| step.phase);
        let setting = Setting { phase, tidied: query.tidied, has_values: values.is_some() };
        let (previous, follows) = self.sequence.start(query.step, setting);
        let (mut scene, placement) = Subject::of(self, query).scene(query, values, previous);
        scene.fresh |= !follows;
        (scene, Layout { placement, setting })
    }
}

impl<'a> Subject<'a> {
    fn of(run: &'a Run, query: &Query) -> Self {
        let after = query.step;
        let still = Self { run, before: after, after, matched: &[], replaced: &[], path: &[] };
        match (query.declined, run.step(after)) {
            (Some(index), _) => Self { path: &run.trace.declined[index as usize].nodes, ..still },
            (None, None) => still,
            (None, Some(step)) => {
                let path = match &run.trace.problem {
                    Some(Problem::Cycle { nodes, .. }) if after == run.last_step() => nodes.as_slice(),
                    _ => &[],
                };
                Self { before: after - 1, matched: &step.matched, replaced: &step.replaced, path, ..still }
            }
        }
    }

    fn life(&self, id: NodeId) -> Option<Life> {
        match (self.run.lasts(id, self.before, self.before), self.run.lasts(id, self.after, self.after)) {
            (true, true) => Some(Life::Stays),
            (false, true) => Some(Life::New),
            (true, false) => Some(Life::Dying),
            (false, false) => None,
        }
    }

    /// Each port's operand before and after the step.
    fn operands(&self, id: NodeId) -> impl Iterator<Item = (Operand, Operand)> + use<> {
        let node = self.run.node(id);
        let (first, last) = match self.life(id) {
            Some(Life::New) => (self.after, self.after),
            Some(Life::Dying) => (self.before, self.before),
            _ => (self.before, self.after),
        };
        node.operands_in(first).into_iter().zip(node.operands_in(last))
    }

    /// The nodes to draw, and how many are left out.
    fn choose(&self, query: &Query) -> (FxHashSet<NodeId>, usize) {
        let all = self.run.nodes_between(self.before, self.after);
        let budget = NEIGHBOURHOOD << query.widened.min(WIDEST);
        let changed = all.iter().filter(|&&id| !self.run.lasts(id, self.before, self.after));
        let seeds = query.selected.iter().chain(self.path).chain(self.matched).chain(changed).copied();
        let mut queue: VecDeque<NodeId> = seeds.filter(|&id| self.life(id).is_some()).take(budget).collect();
        queue.extend(all.first().filter(|_| queue.is_empty()));
        // Edges between blocks are long and many, so unless asked for more, only the step's own blocks are drawn.
        let block = |id: &NodeId| self.run.node(*id).block;
        let is_operand = |id: &&NodeId| {
            self.matched.iter().skip(1).any(|it| it == *id)
                && self.life(**id) == Some(Life::Stays)
                && query.selected != Some(**id)
        };
        let blocks: Vec<Option<u32>> = queue.iter().filter(|id| !is_operand(id)).map(block).chain([None]).collect();
        let is_near = |id: &NodeId| {
            all.len() <= NEIGHBOURHOOD || query.widened > 0 || blocks.contains(&block(id)) || queue.contains(id)
        };
        let near: FxHashSet<NodeId> = all.iter().copied().filter(is_near).take(WHOLE.max(budget) + 1).collect();
        if near.len() <= WHOLE.max(budget) {
            let hidden = all.len() - near.len();
            return (near, hidden);
        }

        let mut chosen = FxHashSet::default();
        while let Some(id) = queue.pop_front().filter(|_| chosen.len() < budget) {
            if !chosen.insert(id) {
                continue;
            }
            let operands = self.operands(id).take(MOST_PORTS).flat_map(|(old, new)| [old.node, new.node]);
            queue.extend(operands.filter(|&operand| self.life(operand).is_some()));
            let uses = |&user: &NodeId| {
                self.life(user).is_some() && self.operands(user).any(|(old, new)| old.node == id || new.node == id)
            };
            let users: Vec<NodeId> = self.run.users[id as usize].iter().copied().filter(uses).take(9).collect();
            // A value that is used everywhere says nothing about what is near.
            queue.extend(users.iter().filter(|_| users.len() < 9 || chosen.len() == 1));
        }
        let hidden = all.len() - chosen.len();
        (chosen, hidden)
    }

    fn scene(&self, query: &Query, values: Option<&NodeValues>, previous: Option<&Placement>) -> (Scene, Placement) {
        let (chosen, hidden) = self.choose(query);
        let mut ids: Vec<NodeId> = chosen.iter().copied().collect();
        ids.sort_unstable();
        let mut nodes: Vec<SceneNode> = ids.iter().map(|&id| self.node(id, &chosen, values)).collect();
        let index: FxHashMap<NodeId, usize> = ids.iter().copied().zip(0..).collect();
        let mut edges = Vec::new();
        let mut shapes: Vec<Shape> = nodes.iter().map(|node| self.shape(node)).collect();
        for (user, node) in nodes.iter().enumerate() {
            for ((old, new), (number, port)) in self.operands(node.id).zip(node.ports.iter().enumerate()) {
                let sides =
                    if old == new { vec![(new, node.life)] } else { vec![(old, Life::Dying), (new, Life::New)] };
                for (operand, life) in sides {
                    let Some(&from) = index.get(&operand.node) else { continue };
                    let types = &self.run.node(operand.node).types;
                    let results = types.len().max(1) as i32;
                    let from_offset = nodes[from].rect.width()
                        * ((operand.result as i32).clamp(0, results - 1) * 2 + 1)
                        / (results * 2);
                    let input = Input {
                        from,
                        from_offset,
                        offset: port.left + port.width / 2,
                        back: self.is_back_edge(operand.node, node.id),
                    };
                    let chain = types.get(operand.result as usize).is_some_and(|ty| ty == "ch" || ty == "glue");
                    shapes[user].inputs.push(input);
                    edges.push((user, number, input, life, chain));
                }
            }
        }
        let (spots, fresh) = layout::lay_out(&shapes, previous);
        let row_height = PORTS_HEIGHT + BODY_HEIGHT + if values.is_some() { VALUE_HEIGHT } else { 0 };
        let mut router = Router::new(&spots, row_height);
        for (node, spot) in nodes.iter_mut().zip(&spots) {
            let (top, missing) = (router.top(spot.row), if node.ports.is_empty() { PORTS_HEIGHT } else { 0 });
            node.rect =
                Rect { left: spot.left, top: top + missing, right: spot.left + spot.width, bottom: top + row_height };
        }
        let edges = edges.into_iter().map(|(user, port, input, life, chain)| {
            let (source, target) = (spots[input.from], spots[user]);
            let path =
                router.route((source.left + input.from_offset, source.row), (target.left + input.offset, target.row));
            let on_path = nodes[input.from].on_path && nodes[user].on_path && life != Life::Dying;
            Edge { from: nodes[input.from].id, to: nodes[user].id, port, path, life, chain, on_path }
        });
        let edges = edges.collect();
        (
            Scene { nodes, edges, hidden, fresh, blocks: self.blocks(query.selected) },
            ids.into_iter().zip(spots).collect(),
        )
    }

    fn is_back_edge(&self, operand: NodeId, user: NodeId) -> bool {
        self.run.node(user).phi && self.run.node(operand).block >= self.run.node(user).block
    }

    fn shape(&self, node: &SceneNode) -> Shape {
        let claim = match node.life {
            Life::New => Claim::Arrives,
            Life::Stays if !self.replaced.iter().any(|pair| pair.0 == node.id) => Claim::Stays,
            _ => Claim::Leaves,
        };
        // Steps may have been skipped since the last scene, so the node may stand for one from longer ago.
        let born = self.run.step(self.run.node(node.id).born);
        let replaces = born.and_then(|step| step.replaced.iter().find(|pair| pair.1 == node.id)).map(|pair| pair.0);
        Shape {
            id: node.id,
            width: node.rect.width(),
            inputs: Vec::new(),
            claim,
            replaces,
            band: node.block.unwrap_or(0),
        }
    }

    /// The node at the origin.
    fn node(&self, id: NodeId, chosen: &FxHashSet<NodeId>, values: Option<&NodeValues>) -> SceneNode {
        let node = self.run.node(id);
        let (label, detail, name) = (clip(&node.label, 28), clip(&node.detail, 18), clip(&self.run.name(id), 14));
        let types = clip(&node.types.join(", "), 26);
        let mask: Vec<Cell> = node.mask.iter().flatten().take(64).map(Cell::of_mask).collect();
        let value = values.map(|values| values.get(&id).map(|lanes| clip(&lanes.join(" "), 34)).unwrap_or_default());
        let mut ports = self.ports(id, chosen);
        let spaced = |width: i32| if width > 0 { width + PADDING } else { 0 };
        // The detail goes beside the type, unless a mask is there.
        let (mask_width, detail_width) = (mask.len() as i32 * mask_cell_width(mask.len()), text_width(&detail, 11));
        let (beside_label, beside_type) = if mask.is_empty() { (0, detail_width) } else { (detail_width, mask_width) };
        let title_width = text_width(&label, 13) + spaced(beside_label) + spaced(text_width(&name, 11));
        let type_width = text_width(&types, 11) + spaced(beside_type);
        let ports_width: i32 = ports.iter().map(|port| port.width).sum();
        let width = (title_width.max(type_width).max(value.as_deref().map_or(0, |value| text_width(value, 11)))
            + 2 * PADDING)
            .max(ports_width);
        let (count, mut left) = (ports.len() as i32, 0);
        for (index, port) in (0..).zip(&mut ports) {
            port.width += (width - ports_width + index) / count;
            port.left = left;
            left += port.width;
        }
        let life = self.life(id).unwrap_or(Life::Stays);
        SceneNode {
            id,
            rect: Rect { right: width, ..Rect::default() },
            life,
            matched: self.matched.contains(&id),
            on_path: self.path.contains(&id),
            text: clip(&self.run.node_text(id, if life == Life::Dying { self.before } else { self.after }), 600),
            source_line: self.run.source_line(id),
            block: node.block.filter(|_| self.run.trace.blocks.len() > 1),
            label,
            detail,
            name,
            types,
            ports,
            mask,
            value,
        }
    }

    fn ports(&self, id: NodeId, chosen: &FxHashSet<NodeId>) -> Vec<Port> {
        let node = self.run.node(id);
        let count = node.operands.len();
        let port = |(number, (old, new)): (usize, (Operand, Operand))| {
            let text = |operand: Operand| match self.run.node(operand.node) {
                _ if number + 1 == MOST_PORTS && count > MOST_PORTS => format!("+{}", count - number),
                constant if constant.inline => clip(&constant.label, if count > 4 { 8 } else { 22 }),
                _ if !chosen.contains(&operand.node) => format!("↑{}", clip(&self.run.name(operand.node), 9)),
                _ if node.mask.is_some() => letter(number as u32).into(),
                _ => String::new(),
            };
            let (before, after) = (text(old), text(new));
            let width = (text_width(&before, 11).max(text_width(&after, 11)) + PADDING).max(18);
            Port { left: 0, width, before, after, constant: self.run.node(new.node).inline }
        };
        self.operands(id).take(MOST_PORTS).enumerate().map(port).collect()
    }

    fn blocks(&self, selected: Option<NodeId>) -> Vec<Block> {
        let names = &self.run.trace.blocks;
        if names.len() < 2 {
            return Vec::new();
        }
        let current =
            selected.iter().chain(self.matched).chain(self.path).next().and_then(|&id| self.run.node(id).block);
        let first = (current.unwrap_or(0) as usize)
            .saturating_sub(MOST_BLOCKS / 2)
            .min(names.len().saturating_sub(MOST_BLOCKS));
        let block = |(number, name): (u32, &String)| Block {
            number,
            name: clip(name, 60),
            successors: Vec::new(),
            current: Some(number) == current,
            first_node: None,
        };
        let mut blocks: Vec<Block> = (first as u32..).zip(&names[first..]).take(MOST_BLOCKS).map(block).collect();
        for id in self.run.nodes_in(self.after) {
            let node = self.run.node(id);
            if let Some(block) = node.block.and_then(|number| blocks.get_mut((number as usize).checked_sub(first)?)) {
                block.first_node.get_or_insert(id);
                block.successors.extend(&node.successors);
            }
        }
        blocks
    }
}
