//! Seeing a vector of addresses as a start and a stride, or as a base and offsets.

use crate::rewrite::prelude::*;
use Binary::*;

/// How many nodes deep an address is followed.
const DEPTH: u32 = 6;

/// Lane `n` is `start + n × stride`.
#[derive(Clone, Copy)]
pub struct Line {
    pub start: Value,
    pub stride: Value,
    /// It is that only on the first round of a loop, since this phi adds a scalar to every lane on each.
    pub induction: Option<NodeId>,
}

/// The number that a scalar is, be it a draft.
pub fn number(cx: &Cx, value: Value) -> Option<i64> {
    let Op::Const(lanes) = &cx.node(value.node).op else { return None };
    lanes[0].bits().map(|bits| bits as i64)
}

/// `a op b`, as a constant if both are.
fn combine(cx: &mut Cx, op: Binary, a: Value, b: Value) -> Value {
    let folded = match (op, number(cx, a), number(cx, b)) {
        (Add, Some(a), Some(b)) => a.wrapping_add(b),
        (Sub, Some(a), Some(b)) => a.wrapping_sub(b),
        (Mul, Some(a), Some(b)) => a.wrapping_mul(b),
        (Shl, Some(a), Some(b @ 0..64)) => a << b,
        _ => return cx.binary(op, a, b),
    };
    cx.int(Type::I64, folded)
}

/// The scalar that is in every lane.
fn uniform(cx: &mut Cx, vector: Value) -> Option<Value> {
    let graph = cx.graph;
    if let Some(bits) = graph.number(vector) {
        return Some(cx.bits(Type::I64, bits));
    }
    if let Some([scalar]) = graph.operands_of(vector, &Op::Splat) {
        return Some(scalar);
    }
    let (source, _, mask) = graph.shuffle(vector)?;
    let (_, scalar, lane) = graph.insert_of(source)?;
    mask.iter().all(|&from| from == lane as i32).then_some(scalar)
}

/// The lanes of a constant, which may be extended by its sign, if all are defined.
fn numbers(graph: &Graph, vector: Value) -> Option<Vec<i64>> {
    let constant = graph.cast(vector, Cast::SExt).unwrap_or(vector);
    let width = graph.ty(constant).bits();
    graph.lanes(constant)?.iter().map(|lane| Some(signed(lane.bits()?, width) as i64)).collect()
}

pub fn line(cx: &mut Cx, vector: Value) -> Option<Line> {
    line_within(cx, vector, DEPTH)
}

fn line_within(cx: &mut Cx, vector: Value, depth: u32) -> Option<Line> {
    let (graph, depth) = (cx.graph, depth.checked_sub(1)?);
    if let Some(start) = uniform(cx, vector) {
        return Some(Line { start, stride: cx.int(Type::I64, 0), induction: None });
    }
    if let Some(numbers) = numbers(graph, vector) {
        let stride = numbers.get(1)?.wrapping_sub(numbers[0]);
        if numbers.windows(2).any(|pair| pair[1].wrapping_sub(pair[0]) != stride) {
            return None;
        }
        return Some(Line { start: cx.int(Type::I64, numbers[0]), stride: cx.int(Type::I64, stride), induction: None });
    }
    if let Some(found) = Induction::of(cx, vector.node) {
        return Some(Line { induction: Some(vector.node), ..line_within(cx, found.first, depth)? });
    }
    let (op, a, b) = graph.any_binary(vector)?;
    let op = if op == Or && graph[vector.node].flags.has(Flags::DISJOINT) { Add } else { op };
    let (a, b) = (line_within(cx, a, depth)?, line_within(cx, b, depth)?);
    let is_uniform = |line: Line| line.induction.is_none() && number(cx, line.stride) == Some(0);
    let (x, y) = match op {
        Add | Sub => (a.stride, b.stride),
        // (s + n × d) × k = s × k + n × (d × k)
        Mul | Shl if is_uniform(b) => (a.stride, b.start),
        Mul if is_uniform(a) => (a.start, b.stride),
        _ => return None,
    };
    let (start, stride) = (combine(cx, op, a.start, b.start), combine(cx, op, x, y));
    Some(Line { start, stride, induction: a.induction.or(b.induction) })
}

/// A vector to whose every lane a loop adds the same scalar.
struct Induction {
    first: Value,
    /// The addition, and which operand of the phi it is.
    next: NodeId,
    side: usize,
    step: Value,
}

impl Induction {
    fn of(cx: &mut Cx, phi: NodeId) -> Option<Self> {
        let (graph, cfg, node) = (cx.graph, cx.setting.cfg, &cx.graph[phi]);
        let (&[first, second], head) = (node.op.predecessors()?, node.block?) else { return None };
        if [first, second, head].iter().any(|block| block.index() >= cfg.predecessors.len()) {
            return None;
        }
        let side = [first, second].iter().position(|&from| cfg.dominates(head, from))?;
        let next = node.operands[side];
        let (_, step) = graph.binary(next, Add).filter(|sum| sum.0 == phi.value())?;
        Some(Self { first: node.operands[1 - side], next: next.node, side, step: uniform(cx, step)? })
    }
}

/// phi(first, itself + splat(step)) → first + splat(phi(0, itself + step))
pub fn count_in_a_scalar(cx: &mut Cx, phi: NodeId) -> Answer {
    let (node, found) = (&cx.graph[phi], Induction::of(cx, phi)?);
    cx.at(phi);
    let mut incoming = [cx.int(Type::I64, 0); 2];
    incoming[found.side] = cx.next_draft(1).value();
    let count = cx.make(node.op.clone(), Type::I64, &incoming);
    cx.at(found.next);
    cx.binary(Add, count, found.step);
    cx.at(phi);
    let all = cx.make(Op::Splat, node.ty(), &[count]);
    let sum = cx.binary(Add, found.first, all);
    cx.redirect(phi.value(), sum);
    cx.finish(note!("All lanes of {} grow alike, so {} counts for them.", phi, count))
}

/// A scalar base, and the unsigned offset of each lane from it.
pub fn base_and_offsets(cx: &mut Cx, addresses: Value) -> (Value, Value) {
    let (mut base, mut offsets) = (cx.int(Type::I64, 0), addresses);
    for _ in 0..DEPTH {
        let Some((a, b)) = cx.graph.binary(offsets, Add) else { break };
        let mut sides = [(a, b), (b, a)].into_iter();
        let Some((scalar, rest)) = sides.find_map(|(x, rest)| Some((uniform(cx, x)?, rest))) else { break };
        (base, offsets) = (combine(cx, Add, base, scalar), rest);
    }
    (base, narrowed(cx, offsets).unwrap_or(offsets))
}

/// The same offsets in narrower lanes, which take fewer registers.
fn narrowed(cx: &mut Cx, offsets: Value) -> Option<Value> {
    let graph = cx.graph;
    let (indices, by) = graph.binary_with(offsets, Shl).filter(|found| found.1 < 32).unwrap_or((offsets, 0));
    let width_for = |bits: u32| Some((bits + by as u32).next_power_of_two().max(8)).filter(|&width| width < 64);
    let narrow = match numbers(graph, indices) {
        Some(numbers) => {
            let width = width_for(64 - numbers.iter().fold(0, |all, number| all | number).leading_zeros())?;
            cx.constant(graph.ty(offsets).with_bits(width), numbers.iter().map(|&number| Lane::Bits(number as u128)))
        }
        None => {
            let short = graph.cast(graph.cast(indices, Cast::SExt).unwrap_or(indices), Cast::ZExt)?;
            cx.resize(Cast::ZExt, short, width_for(graph.ty(short).bits())?)
        }
    };
    Some(cx.binary_with(Shl, narrow, by))
}
