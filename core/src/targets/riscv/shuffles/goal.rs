//! What a shuffle has to do: where each lane comes from.

use crate::analysis::lanes::{self, Source};
use crate::rewrite::prelude::*;

/// How many nodes a lane is followed back through.
const REACH: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Any,
    Constant(u128),
    Scalar(Value),
    /// A lane of a vector of any size, counted in the goal's lanes.
    Lane(Value, usize),
}

#[derive(Clone)]
pub struct Goal {
    pub ty: Type,
    pub picks: Vec<Pick>,
    /// If the result is returned at once, the source that has arrived in the register that it must leave in.
    pub home: Option<Value>,
    /// Other vector work comes just before or after, in lanes of the goal's width.
    pub has_neighbours: bool,
}

impl Goal {
    /// With `merges`, lanes are followed through the nodes that serve only this one. Those come second.
    pub fn of(cx: &Cx, root: NodeId, merges: bool) -> Option<(Self, Vec<NodeId>)> {
        let (graph, ty) = (cx.graph, cx.graph[root].ty());
        if !ty.is_vector() || ty.is_flags() {
            return None;
        }
        // A shuffle of narrower lanes can only be followed in those.
        let narrower = Some(narrowest(graph, root.value(), 3)).filter(|_| merges);
        let ty = narrower
            .filter(|&bits| bits < ty.bits())
            .map_or(ty, |bits| Type::int(bits).times((ty.size() / bits) as usize));
        let mut tracer = Tracer { graph, ty, root, merges, passed: Vec::new() };
        let picks: Vec<Pick> = (0..ty.lanes()).map(|lane| tracer.trace(lane)).collect::<Option<_>>()?;
        let sources =
            || picks.iter().filter_map(|pick| if let Pick::Lane(value, _) = pick { Some(*value) } else { None });
        // A node that some lane stops at stays, so nothing is gained by passing through it for the others.
        if sources().any(|value| tracer.passed.contains(&value.node)) {
            return None;
        }
        let mut user = graph.only_user(root.value());
        while let Some(id) = user.filter(|&id| is_free(graph, id)) {
            user = graph.only_user(id.value());
        }
        let convention = user.filter(|&id| matches!(graph[id].op, Op::Return(_))).map(|_| cx.setting.convention);
        let is_home = |value: &Value| {
            let (Op::Argument { param, part, .. }, Some(convention)) = (&graph[value.node].op, &convention) else {
                return false;
            };
            let arrives = convention.params[*param as usize].locations[usize::from(*part)];
            convention.results.iter().any(|leaves| leaves.set() & arrives.set() != 0)
        };
        let has_neighbours =
            convention.is_none() || sources().any(|value| !matches!(graph[value.node].op, Op::Argument { .. }));
        let home = sources().find(is_home);
        tracer.passed.order_by(|&id| graph.position(id));
        Some((Self { ty, picks, home, has_neighbours }, tracer.passed))
    }

    /// The same in lanes twice as wide, if neighbouring lanes stay together.
    pub fn widened(&self) -> Option<Self> {
        let width = self.ty.bits();
        if width >= 64 || self.picks.len() <= 1 {
            return None;
        }
        let pair = |pair: &[Pick]| match *pair {
            [Pick::Any, Pick::Any] => Some(Pick::Any),
            [Pick::Constant(low), Pick::Constant(high)] => Some(Pick::Constant(low | high << width)),
            [Pick::Constant(bits), Pick::Any] | [Pick::Any, Pick::Constant(bits)] => {
                Some(Pick::Constant(bits | bits << width))
            }
            [Pick::Lane(value, low), high]
                if low % 2 == 0 && [Pick::Any, Pick::Lane(value, low + 1)].contains(&high) =>
            {
                Some(Pick::Lane(value, low / 2))
            }
            [Pick::Any, Pick::Lane(value, high)] if high % 2 == 1 => Some(Pick::Lane(value, high / 2)),
            _ => None,
        };
        let picks: Vec<Pick> = self.picks.chunks(2).map(pair).collect::<Option<_>>()?;
        Some(Self { ty: Type::int(2 * width).times(picks.len()), picks, ..*self })
    }

    /// The lanes that matter, with their places.
    pub fn wanted(&self) -> impl Iterator<Item = (usize, Pick)> + Clone {
        self.picks.iter().copied().enumerate().filter(|(_, pick)| *pick != Pick::Any)
    }
}

/// The narrowest lanes among a value and the shuffles that lead to it.
fn narrowest(graph: &Graph, value: Value, depth: u32) -> u32 {
    let inner = graph[value.node].operands.iter().map(|&operand| graph.through_bitcasts(operand));
    let shuffles = inner.filter(|&operand| depth > 0 && graph.shuffle(operand).is_some() && graph.one_use(operand));
    shuffles.map(|operand| narrowest(graph, operand, depth - 1)).fold(graph.ty(value).bits(), u32::min)
}

/// It only gives the same register another type.
fn is_free(graph: &Graph, id: NodeId) -> bool {
    let (node, is_lanes) = (&graph[id], |ty: Type| ty.is_vector() && !ty.is_flags());
    matches!(node.op, Op::Bitcast | Op::Simd(Simd::View)) && is_lanes(node.ty()) && is_lanes(graph.ty(node.operands[0]))
}

struct Tracer<'a> {
    graph: &'a Graph,
    ty: Type,
    root: NodeId,
    merges: bool,
    passed: Vec<NodeId>,
}

impl Tracer<'_> {
    fn trace(&mut self, lane: usize) -> Option<Pick> {
        let (graph, width) = (self.graph, self.ty.bits());
        let (mut value, mut start) = (self.root.value(), lane as u32 * width);
        for steps in 0.. {
            let (node, is_root) = (&graph[value.node], steps == 0);
            let is_own = self.merges && steps < REACH && graph.one_use(value) && node.block == graph[self.root].block;
            let next = match node.op {
                Op::Const(_) => lanes::step_back(graph, value, start, width),
                _ if is_free(graph, value.node) && start >= graph.ty(node.operands[0]).size() => {
                    return Some(Pick::Any);
                }
                _ if is_free(graph, value.node) => Some(Source::Bits(node.operands[0], start)),
                _ if !(is_root || is_own) => None,
                Op::Shuffle(_) | Op::Insert | Op::Build | Op::Splat => lanes::step_back(graph, value, start, width),
                Op::Binary(op) if op.is_bitwise() => self.through_logic(op, node, start),
                _ => None,
            };
            // A piece of a scalar, or a lane that lies beyond the goal's own length, is out of reach.
            let is_whole = |next: &Source| match *next {
                Source::Bits(value, start) if graph.ty(value).is_vector() => {
                    start < self.ty.size() && start.is_multiple_of(width)
                }
                Source::Bits(scalar, _) => {
                    node.ty().bits() == width && graph.ty(scalar).is_float() == self.ty.is_float()
                }
                Source::Constant(_) => true,
            };
            let Some(next) = next.filter(is_whole) else { return (!is_root).then_some(self.pick(value, start)) };
            if node.block.is_some() && !is_free(graph, value.node) && !self.passed.contains(&value.node) {
                self.passed.push(value.node);
            }
            match next {
                Source::Constant(lane) => return Some(lane.bits().map_or(Pick::Any, Pick::Constant)),
                Source::Bits(next, from) => (value, start) = (next, from),
            }
        }
        None
    }

    fn pick(&self, value: Value, start: u32) -> Pick {
        if self.graph.ty(value).is_vector() {
            Pick::Lane(value, (start / self.ty.bits()) as usize)
        } else {
            Pick::Scalar(value)
        }
    }

    /// Logic with a lane of all zeros or all ones gives that lane, or the other operand's.
    fn through_logic(&self, op: Binary, node: &Node, start: u32) -> Option<Source> {
        let width = self.ty.bits();
        [(0, 1), (1, 0)].into_iter().find_map(|(kept, known)| {
            let bits = lanes::content(self.graph, node.operands[known], start, width)?.bits()?;
            match (op, bits) {
                (Binary::And, 0) => Some(Source::Constant(Lane::Bits(0))),
                _ => (bits == if op == Binary::And { ones(width) } else { 0 })
                    .then_some(Source::Bits(node.operands[kept], start)),
            }
        })
    }
}
