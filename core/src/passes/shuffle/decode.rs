//! Reading a node as a shuffle of bytes, whether it is one by name or in disguise.

use crate::analysis::demanded;
use crate::analysis::lanes::{self, Movement, Pick};
use crate::isa::VECTOR_BITS;
use crate::isa::patterns::V16I8;
use crate::isa::shuffle::{Context, Goal};
use crate::rewrite::prelude::*;
use smallvec::SmallVec;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    Any,
    Zero,
    /// A byte of a vector that is not a bitcast.
    Of(Value, u8),
}

pub type Bytes = [Byte; 16];
pub type Inputs = SmallVec<[Value; 4]>;

/// Where the bytes of a node's result come from, among its operands.
pub fn decode(graph: &Graph, id: NodeId) -> Option<Bytes> {
    let node = &graph[id];
    if !node.ty().is_vector() || node.ty().size() != VECTOR_BITS || node.types.len() != 1 {
        return None;
    }
    let of = |value: Value, byte: usize| Byte::Of(graph.through_bitcasts(value), byte as u8);
    let source = |index: usize| node.operands.get(index).map_or(id.value(), |&value| graph.through_bitcasts(value));
    let sources = [source(0), source(1)];
    let operand =
        |index: usize, byte: usize| Byte::Of(if index < 2 { sources[index] } else { source(index) }, byte as u8);
    let (width, each) = (node.ty().bits() as usize / 8, |byte: &dyn Fn(usize) -> Byte| Some(std::array::from_fn(byte)));
    let is_zero = |index: usize, byte: usize| {
        lanes::content(graph, node.operands[index], 8 * byte as u32, 8) == Some(Lane::Bits(0))
    };
    let count =
        || graph.number(node.operands[1]).filter(|&by| by % 8 == 0 && by < 8 * width as u128).map(|by| by as usize / 8);
    match node.op {
        Op::Shuffle(_) | Op::Machine(_) | Op::Simd(Simd::PickBytes | Simd::Table) => {
            let movement = Movement::of(graph, id)?;
            let unit = movement.unit as usize / 8;
            let mut bytes = [Byte::Any; 16];
            for piece in 0..movement.pieces {
                let pick = movement.pick(piece);
                for (byte, out) in bytes[piece * unit..][..unit].iter_mut().enumerate() {
                    *out = match pick {
                        Pick::From(index, piece) => operand(index, piece * unit + byte),
                        Pick::Zero => Byte::Zero,
                        Pick::Nothing => Byte::Any,
                    };
                }
            }
            Some(bytes)
        }
        Op::Insert => {
            let (_, scalar, lane) = graph.insert_of(id.value())?;
            let (source, from) =
                graph.extract(scalar).filter(|&(source, _)| graph.ty(source).bits() == node.ty().bits())?;
            each(&|byte| if byte / width == lane { of(source, from * width + byte % width) } else { operand(0, byte) })
        }
        Op::Binary(Binary::And) => {
            let mask = graph.lanes_as(node.operands[1], V16I8)?;
            mask.iter().all(|lane| matches!(lane.bits(), None | Some(0 | 255))).then_some(())?;
            // An undefined mask does not make the result undefined: it can set no bit that the other operand lacks.
            each(&|byte| if mask[byte] == Lane::Bits(255) { operand(0, byte) } else { Byte::Zero })
        }
        Op::Binary(Binary::Or) => {
            let free = |index: usize, wanted: u16| {
                let known = lanes::known_bytes(graph, node.operands[index], wanted);
                known.zero | known.undefined
            };
            // Most of these are no shuffles, which their first byte shows.
            (free(1, 1) != 0 || free(0, 1) != 0).then_some(())?;
            let from_second = !free(1, u16::MAX);
            (free(0, from_second) == from_second).then_some(())?;
            each(&|byte| operand(usize::from(from_second >> byte & 1), byte))
        }
        Op::Binary(Binary::Shl) => {
            count().and_then(|by| each(&|byte| if byte % width < by { Byte::Zero } else { operand(0, byte - by) }))
        }
        Op::Binary(Binary::LShr) => count()
            .and_then(|by| each(&|byte| if byte % width + by < width { operand(0, byte + by) } else { Byte::Zero })),
        Op::Simd(Simd::Extend(cast @ (Cast::ZExt | Cast::AnyExt), first)) => {
            let (narrow, filler) = (
                graph.ty(node.operands[0]).bits() as usize / 8,
                if cast == Cast::ZExt { Byte::Zero } else { Byte::Any },
            );
            each(&|byte| {
                if byte % width < narrow {
                    operand(0, (usize::from(first) + byte / width) * narrow + byte % width)
                } else {
                    filler
                }
            })
        }
        Op::Simd(Simd::Pack(cast @ (Cast::Trunc | Cast::SUSat))) => {
            let source = |byte: usize| (byte / 8, byte % 8 / width * 2 * width + byte % width);
            let fits = |byte: usize| {
                graph.is_undefined(node.operands[byte / 8]) || is_zero(source(byte).0, source(byte).1 + width)
            };
            (cast == Cast::Trunc || (0..16).all(fits))
                .then(|| std::array::from_fn(|byte| operand(source(byte).0, source(byte).1)))
        }
        _ => None,
    }
}

/// Marks the bytes that are known to be zero or undefined.
pub fn resolve(graph: &Graph, mut bytes: Bytes) -> Bytes {
    for &input in &inputs(&bytes) {
        let mut wanted = 0;
        for byte in &bytes {
            if let Byte::Of(value, at) = *byte {
                wanted |= u16::from(value == input) << at;
            }
        }
        let known = lanes::known_bytes(graph, input, wanted);
        for byte in bytes.iter_mut().take(if known.zero | known.undefined == 0 { 0 } else { 16 }) {
            match *byte {
                Byte::Of(value, at) if value == input && known.zero >> at & 1 != 0 => *byte = Byte::Zero,
                Byte::Of(value, at) if value == input && known.undefined >> at & 1 != 0 => *byte = Byte::Any,
                _ => {}
            }
        }
    }
    bytes
}

/// A node's bytes, resolved, without those that nobody reads.
pub fn seen(graph: &Graph, id: NodeId, mut bytes: Bytes) -> Bytes {
    let (demand, width) = (demanded::of(graph, id.value()) as u64, graph[id].ty().bits() as usize / 8);
    for (lane, bytes) in bytes.chunks_mut(width).enumerate() {
        if demand >> lane & 1 == 0 {
            bytes.fill(Byte::Any);
        }
    }
    resolve(graph, bytes)
}

/// The vectors that are read, oldest first.
pub fn inputs(bytes: &Bytes) -> Inputs {
    let (mut inputs, mut last) = (Inputs::new(), None);
    for byte in bytes {
        if let Byte::Of(value, _) = *byte
            && last.replace(value) != Some(value)
            && let Err(place) = inputs.binary_search(&value)
        {
            inputs.insert(place, value);
        }
    }
    inputs
}

/// The scalar of a vector that has nothing else, if moving it into a register clears the rest anyway.
pub fn lone_scalar(graph: &Graph, value: Value) -> Option<Value> {
    let (rest, scalar, lane) = graph.insert_of(value)?;
    let is_unshared =
        |value| graph.only_user(value).is_some_and(|user| graph[user].op != Op::Bitcast || graph.one_use(user.value()));
    let is_loaded = graph.plain_load(scalar).is_some()
        && graph.one_use(scalar)
        && graph[scalar.node].block == graph[value.node].block;
    let clears = is_unshared(value)
        && (graph.ty(value).is_int() || is_loaded)
        && graph.uses(value.node).iter().all(|each| graph[each.user].block == graph[value.node].block);
    (lane == 0 && graph.is_undefined(rest) && graph.ty(value).bits() >= 32 && clears && graph.extract(scalar).is_none())
        .then_some(scalar)
}

/// A shuffle of at most two inputs, as a goal for the search.
pub fn goal(graph: &Graph, bytes: &Bytes, inputs: &[Value], float: bool) -> Goal {
    let mask = bytes.map(|byte| match byte {
        Byte::Of(value, at) => at + if value == inputs[0] { 0 } else { 16 },
        Byte::Zero => ZERO_BYTE,
        Byte::Any => ANY_BYTE,
    });
    let mut zeros = 0;
    for (index, &input) in inputs.iter().enumerate().filter(|_| mask.contains(&ZERO_BYTE)) {
        let cleared = lone_scalar(graph, input).map_or(0, |_| 0xffff << (graph.ty(input).bits() / 8) & 0xffff);
        zeros |= (cleared | u32::from(lanes::known_bytes(graph, input, u16::MAX).zero)) << (16 * index);
    }
    Goal { mask, zeros, float }
}

/// Whether something but the nodes in `dying` uses a value, through bitcasts or directly.
pub fn outlives(graph: &Graph, value: Value, dying: &[NodeId]) -> bool {
    let is_between = |id: NodeId| matches!(graph[id].op, Op::Bitcast | Op::Extract);
    let survives = |user: NodeId| {
        !dying.contains(&user) && (!is_between(user) || graph.uses(user).iter().any(|each| !dying.contains(&each.user)))
    };
    graph.uses(value.node).len() > 8 || graph.uses_of(value).any(|each| survives(each.user))
}

/// What the registers around `root` look like, once the nodes in `dying` are gone.
pub fn context(cx: &Cx, root: NodeId, inputs: &[Value], dying: &[NodeId]) -> Context {
    let graph = cx.graph;
    let mut result = root.value();
    while let Some(user) = graph.only_user(result).filter(|&user| graph[user].op == Op::Bitcast) {
        result = user.value();
    }
    // The first vector parameter arrives in the registers that the result leaves in.
    let returned =
        graph.uses_of(result).find(|each| matches!(graph[each.user].op, Op::Return(_))).map(|each| each.operand - 1);
    let first = cx.setting.signature.params.iter().position(|param| param.ty.is_vector() || param.ty.is_float());
    let arrives_there = |&input: &Value| {
        let held = graph.insert_of(input).filter(|_| graph.ty(input).is_float()).map_or(input, |(_, scalar, _)| scalar);
        matches!(graph[held.node].op, Op::Argument { param, part, .. } if Some(param as usize) == first && Some(part.into()) == returned)
    };
    let is_live = |input: usize| {
        inputs.get(input).is_some_and(|&value| {
            !graph.is_constant(value) && (graph[value.node].block != graph[root].block || outlives(graph, value, dying))
        })
    };
    let in_memory = |input: usize| {
        let value = *inputs.get(input).filter(|_| !is_live(input))?;
        let load = graph
            .insert_of(value)
            .filter(|&(rest, _, lane)| lane == 0 && graph.is_constant(rest))
            .map_or(value, |(_, scalar, _)| scalar);
        let (.., access) = graph.plain_load(load)?;
        Some(access.memory(graph.ty(load)).bytes().min(if access.align < 16 { 8 } else { 16 }) as u8)
    };
    Context {
        live: [0, 1].map(is_live),
        in_memory: [0, 1].map(|input| in_memory(input).unwrap_or(0)),
        home: inputs.iter().position(arrives_there),
    }
}
