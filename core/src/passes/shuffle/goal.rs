//! What the search is told of a shuffle: its mask, and the registers around it.

use super::bytes::{Byte, Bytes};
use crate::analysis::lanes;
use crate::isa::shuffle::{self, Context, Plans, WideGoal};
use crate::rewrite::prelude::*;

/// A value with more uses than this is taken to outlive any merge.
const MOST_USES: usize = 8;

/// A shuffle of at most two inputs.
#[derive(Clone, Copy)]
pub struct Goal {
    /// It has one segment, unless it reads or writes an upper half.
    pub mask: Routing,
    /// One bit for each byte of the inputs that is known to be zero.
    pub zeros: [u32; 2],
    float: bool,
}

pub fn of(graph: &Graph, bytes: &Bytes, inputs: &[Value], float: bool) -> Goal {
    let is_low = |(place, byte): (usize, &Byte)| match *byte {
        Byte::Any => true,
        Byte::Zero => place < SEGMENT_BYTES,
        Byte::Of(_, at) => place.max(at.into()) < SEGMENT_BYTES,
    };
    let count = if bytes.iter().enumerate().all(is_low) { SEGMENT_BYTES } else { WIDEST_BYTES };
    let first = inputs.first().map(|&input| bytes.number(input));
    let mask = Routing::new(count, |place| match bytes.get(place) {
        Some(&Byte::Of(source, at)) => Pick::From(usize::from(Some(source) != first), at.into()),
        Some(Byte::Zero) => Pick::Zero,
        _ => Pick::Nothing,
    });
    let mut zeros = [0; 2];
    if bytes.contains(&Byte::Zero) {
        zeros.iter_mut().zip(inputs).for_each(|(zeros, &input)| *zeros = zero_bytes(graph, input));
    }
    Goal { mask, zeros, float }
}

impl Goal {
    /// The best few plans. One of `limit` instructions or more may be missed.
    pub fn plans(self, cx: &Cx, context: Context, limit: u32) -> Option<Plans> {
        let Self { mask, zeros: [first, second], float } = self;
        if mask.bytes() == SEGMENT_BYTES {
            let zeros = u32::from(first as u16) | second << SEGMENT_BYTES;
            let goal = shuffle::Goal { mask: mask.half(0), zeros, float };
            return Some(cx.target().shuffles()?.plans(goal, context, limit));
        }
        let zeros = u64::from(first) | u64::from(second) << WIDEST_BYTES;
        Some(cx.target().wide_shuffles()?.plans(WideGoal { mask, float }, zeros, context, limit))
    }
}

/// The bytes of an input that are zero, or can be made so for nothing.
fn zero_bytes(graph: &Graph, input: Value) -> u32 {
    let all = ones(graph.ty(input).bytes()) as u32;
    let above_scalar = lone_scalar(graph, input).map_or(0, |_| all & all << graph.ty(input).lane().bytes());
    above_scalar | lanes::known_bytes(graph, input, all).zero
}

/// The scalar of a vector that has nothing else, if moving it into a register clears the rest anyway.
pub fn lone_scalar(graph: &Graph, value: Value) -> Option<Value> {
    let (rest, scalar, 0) = graph.insert_of(value)? else { return None };
    let (ty, block) = (graph.ty(value), graph[value.node].block);
    let is_one_segment = ty.size() == SEGMENT.size();
    if !graph.is_undefined(rest) || !is_one_segment || ty.bits() < 32 || graph.extract(scalar).is_some() {
        return None;
    }
    let user = graph.only_user(value)?;
    let is_shared = graph[user].op == Op::Bitcast && !graph.one_use(user.value());
    if is_shared || graph[user].block != block {
        return None;
    }
    // A float that is in a register already does not move at all.
    let is_loaded = graph.plain_load(scalar).is_some() && graph.one_use(scalar) && graph[scalar.node].block == block;
    (ty.is_int() || is_loaded).then_some(scalar)
}

/// Whether something but the nodes in `dying` uses a value, through bitcasts or directly.
pub fn outlives(graph: &Graph, value: Value, dying: &[NodeId]) -> bool {
    let is_between = |id: NodeId| matches!(graph[id].op, Op::Bitcast | Op::Extract | Op::Simd(Simd::View));
    let serves_others = |id: NodeId| graph.uses(id).iter().any(|each| !dying.contains(&each.user));
    let survives = |user: NodeId| !dying.contains(&user) && (!is_between(user) || serves_others(user));
    graph.uses(value.node).len() > MOST_USES || graph.uses_of(value).any(|each| survives(each.user))
}

/// What the registers around `root` look like, once the nodes in `dying` are gone.
pub fn context(cx: &Cx, root: NodeId, inputs: &[Value], dying: &[NodeId]) -> Context {
    let graph = cx.graph;
    let mut context = Context { home: home(cx, root, inputs), ..Context::default() };
    for (index, &input) in inputs.iter().enumerate().take(context.live.len()) {
        let is_elsewhere = graph[input.node].block != graph[root].block;
        context.live[index] = !graph.is_constant(input) && (is_elsewhere || outlives(graph, input, dying));
        if !context.live[index] {
            context.in_memory[index] = bytes_in_memory(cx, input).unwrap_or(0);
        }
    }
    context
}

/// The input that is in the register in which the root is returned. The first vector parameter arrives there.
fn home(cx: &Cx, root: NodeId, inputs: &[Value]) -> Option<usize> {
    let graph = cx.graph;
    let mut result = root.value();
    while let Some(user) = graph.only_user(result).filter(|&user| graph[user].op == Op::Bitcast) {
        result = user.value();
    }
    let returned = graph.uses_of(result).find(|each| matches!(graph[each.user].op, Op::Return(_)))?;
    let first = cx.setting.signature.params.iter().position(|param| param.ty.is_vector() || param.ty.is_float())?;
    let place = (first as u32, returned.operand - 1);
    inputs.iter().position(|&input| {
        let scalar = graph.insert_of(input).filter(|_| graph.ty(input).is_float());
        let held = scalar.map_or(input, |(_, scalar, _)| scalar);
        matches!(graph[held.node].op, Op::Argument { param, part, .. } if (param, part.into()) == place)
    })
}

/// How many bytes of an input an instruction could read straight from memory.
fn bytes_in_memory(cx: &Cx, input: Value) -> Option<u8> {
    let graph = cx.graph;
    let loaded = match graph.insert_of(input) {
        Some((rest, scalar, 0)) if graph.is_constant(rest) => scalar,
        _ => input,
    };
    let (.., access) = graph.plain_load(loaded)?;
    let bytes = access.memory(graph.ty(loaded)).bytes();
    Some(bytes.min(cx.target().widest_operand(access.align)) as u8)
}
