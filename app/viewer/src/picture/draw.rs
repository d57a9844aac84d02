//! From a set of nodes to their shapes, and from the shapes' spots to a scene.

use super::node::Style;
use super::subject::Subject;
use crate::layout::{Claim, Input, Rect, Router, Shape, Spot};
use crate::scene::{Edge, Life, PORTS_HEIGHT, Scene, SceneNode};
use lanescope_core::trace::{NodeId, Operand};
use rustc_hash::FxHashMap;

/// Where ports name their operands, an edge across more rows than this is left to its stubs.
const LONGEST_EDGE: i32 = 4;
/// Users are counted up to this many.
const COUNTED_USERS: usize = 99;

/// The nodes of a picture with their sizes, before they have places.
pub struct Sketch {
    pub nodes: Vec<SceneNode>,
    pub shapes: Vec<Shape>,
    links: Vec<Link>,
    pub style: Style,
}

/// An edge that has no path yet.
struct Link {
    user: usize,
    port: usize,
    input: Input,
    life: Life,
    chain: bool,
}

impl Sketch {
    fn row_height(&self) -> i32 {
        self.nodes.iter().map(SceneNode::full_height).max().unwrap_or(0)
    }

    /// The width and height that the nodes take up.
    pub fn size(&self, spots: &[Spot]) -> (i32, i32) {
        let (rows, width) = crate::layout::extent(spots);
        (width, rows * (self.row_height() + self.style.row_gap) - self.style.row_gap)
    }

    /// Settles for rows closer together if that makes it fit.
    pub fn fits(&mut self, spots: &[Spot], (most_width, most_height): (i32, i32)) -> bool {
        for gap in [Style::ROOMY.row_gap, Style::TIGHT_GAP] {
            self.style.row_gap = gap;
            let (width, height) = self.size(spots);
            if width <= most_width && height <= most_height {
                return true;
            }
        }
        self.style.row_gap = Style::ROOMY.row_gap;
        false
    }
}

impl Subject<'_> {
    pub(super) fn sketch(&self, ids: &[NodeId], style: Style) -> Sketch {
        let mut ids = ids.to_vec();
        ids.sort_unstable();
        ids.dedup();
        let index: FxHashMap<NodeId, usize> = ids.iter().copied().zip(0..).collect();
        let is_drawn = |id| index.contains_key(&id);
        let nodes: Vec<SceneNode> = ids.iter().map(|&id| self.node(id, &is_drawn, style)).collect();
        let mut shapes: Vec<Shape> = nodes.iter().map(|node| self.shape(node.id, node.rect.width())).collect();
        let mut links = Vec::new();
        for (user, node) in nodes.iter().enumerate() {
            for (port, operands) in self.operands(node.id).into_iter().take(node.ports.len()).enumerate() {
                let sides = Self::edges(operands, node.life);
                for (operand, life) in sides.into_iter().filter(|side| !self.is_hidden_chain(side.0)) {
                    let Some(&from) = index.get(&operand.node) else { continue };
                    let input = Input {
                        from,
                        from_offset: self.outlet(operand, nodes[from].rect.width()),
                        offset: node.ports[port].left + node.ports[port].width / 2,
                        back: self.is_back_edge(operand.node, node.id),
                    };
                    shapes[user].inputs.push(input);
                    links.push(Link { user, port, input, life, chain: self.run.is_chain(operand) });
                }
            }
        }
        Sketch { nodes, shapes, links, style }
    }

    /// How far from a node's left a result leaves it.
    fn outlet(&self, operand: Operand, width: i32) -> i32 {
        let results = self.run.node(operand.node).types.len().max(1) as i32;
        let result = operand.result.min(results as u32 - 1) as i32;
        width * (2 * result + 1) / (2 * results)
    }

    pub(super) fn shape(&self, id: NodeId, width: i32) -> Shape {
        let claim = match self.life(id) {
            Some(Life::New) => Claim::Arrives,
            Some(Life::Stays) if !self.replaced.iter().any(|pair| pair.0 == id) => Claim::Stays,
            _ => Claim::Leaves,
        };
        // Steps may have been skipped since the last scene, so the node may stand for one from longer ago.
        let born = self.run.step(self.run.node(id).born);
        let replaces = born.and_then(|step| step.replaced.iter().find(|pair| pair.1 == id)).map(|pair| pair.0);
        Shape { id, width, inputs: Vec::new(), claim, replaces, band: self.run.node(id).block.unwrap_or(0) }
    }

    pub(super) fn draw(&self, sketch: Sketch, spots: &[Spot], is_whole: bool) -> Scene {
        let row_height = sketch.row_height();
        let Sketch { mut nodes, mut links, style, .. } = sketch;
        let mut router = Router::new(spots, row_height, style.row_gap);
        for (node, spot) in nodes.iter_mut().zip(spots) {
            let top = router.top(spot.row);
            let missing = if node.ports.is_empty() { PORTS_HEIGHT } else { 0 };
            node.rect =
                Rect { left: spot.left, top: top + missing, right: spot.left + spot.width, bottom: top + row_height };
            node.text = crate::clip(&self.run.node_text(node.id, self.state_of(node.id)), 600);
        }
        if style.names_operands {
            let is_short =
                |link: &Link| (1..=LONGEST_EDGE).contains(&(spots[link.user].row - spots[link.input.from].row));
            links.retain(|link| is_short(link) || nodes[link.user].on_path && nodes[link.input.from].on_path);
        }
        let edge = |Link { user, port, input, life, chain }: Link| {
            let (source, target) = (spots[input.from], spots[user]);
            let path =
                router.route((source.left + input.from_offset, source.row), (target.left + input.offset, target.row));
            let on_path = nodes[input.from].on_path && nodes[user].on_path && life != Life::Dying;
            Edge { from: nodes[input.from].id, to: nodes[user].id, port, path, life, chain, on_path }
        };
        let edges: Vec<Edge> = links.into_iter().map(edge).collect();
        if !is_whole {
            self.add_stubs(&mut nodes, &edges);
        }
        Scene { nodes, edges, ..Scene::default() }
    }

    /// Marks the edges that leave the picture.
    fn add_stubs(&self, nodes: &mut [SceneNode], edges: &[Edge]) {
        let drawn: rustc_hash::FxHashSet<(NodeId, NodeId)> = edges.iter().map(|edge| (edge.from, edge.to)).collect();
        for node in nodes {
            let id = node.id;
            for (port, (old, new)) in node.ports.iter_mut().zip(self.operands(id)) {
                for (socket, operand) in [(&mut port.before, old), (&mut port.after, new)] {
                    let is_missing = socket.operand.is_some_and(|from| !drawn.contains(&(from, id)));
                    socket.has_stub = is_missing && !self.is_hidden_chain(operand);
                }
            }
            let users = self.users(id, COUNTED_USERS).into_iter();
            node.users_outside = users.filter(|&user| !drawn.contains(&(id, user))).count() as u32;
        }
    }
}
