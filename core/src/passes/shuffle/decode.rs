//! Reading a node as a shuffle of bytes, whether it is one by name or in disguise.

use super::bytes::{Byte, Bytes};
use crate::analysis::demanded;
use crate::analysis::lanes::{self, Movement};
use crate::rewrite::prelude::*;

/// Where the bytes of a node's result come from, among its operands.
pub fn decode(graph: &Graph, id: NodeId) -> Option<Bytes> {
    let node = &graph[id];
    let count = node.ty().bytes() as usize;
    if !node.ty().is_vector() || !matches!(count, SEGMENT_BYTES | WIDEST_BYTES) || node.types.len() != 1 {
        return None;
    }
    let decoder = Decoder { graph, id, node, count, width: node.ty().lane().bytes() as usize };
    match node.op {
        Op::Shuffle(_) | Op::Machine(_) | Op::Simd(Simd::Own(_)) => decoder.movement(),
        Op::Simd(Simd::View) => Some(decoder.view()),
        Op::Insert => decoder.insert(),
        Op::Binary(Binary::And) => decoder.and(),
        Op::Binary(Binary::Or) => decoder.or(),
        Op::Binary(op @ (Binary::Shl | Binary::LShr)) => decoder.shift(op),
        Op::Simd(Simd::Extend(Cast::ZExt, first)) => Some(decoder.extend(first, Byte::Zero)),
        Op::Simd(Simd::Extend(Cast::AnyExt, first)) => Some(decoder.extend(first, Byte::Any)),
        Op::Simd(Simd::Pack(cast @ (Cast::Trunc | Cast::SUSat))) => decoder.pack(cast),
        _ => None,
    }
}

struct Decoder<'a> {
    graph: &'a Graph,
    id: NodeId,
    node: &'a Node,
    /// Of the result's bytes.
    count: usize,
    /// Of the result's lanes, in bytes.
    width: usize,
}

impl Decoder<'_> {
    fn source(&self, operand: usize) -> Value {
        self.graph.through_bitcasts(self.node.operands[operand])
    }

    /// In what `byte` gives, the sources are the first operands.
    fn each(&self, operands: usize, byte: impl FnMut(usize) -> Byte) -> Bytes {
        Bytes::new(self.count, (0..operands).map(|operand| self.source(operand)).collect(), byte)
    }

    fn view(&self) -> Bytes {
        let held = self.graph.ty(self.source(0)).bytes() as usize;
        self.each(1, |byte| if byte < held { Byte::of(0, byte) } else { Byte::Any })
    }

    fn movement(&self) -> Option<Bytes> {
        let movement = Movement::of(self.graph, self.id)?;
        let unit = movement.unit as usize / 8;
        let mut pick = Pick::Nothing;
        Some(self.each(self.node.operands.len(), |byte| {
            let (piece, within) = (byte >> unit.trailing_zeros(), byte & (unit - 1));
            if within == 0 {
                pick = movement.pick(piece);
            }
            match pick {
                Pick::From(operand, from) => Byte::of(operand, from * unit + within),
                Pick::Zero => Byte::Zero,
                Pick::Nothing => Byte::Any,
            }
        }))
    }

    /// insert(v, extract(w, from), lane)
    fn insert(&self) -> Option<Bytes> {
        let Self { graph, width, .. } = *self;
        let (_, scalar, lane) = graph.insert_of(self.id.value())?;
        let (other, from) = graph.extract(scalar)?;
        if graph.ty(other).bits() != self.node.ty().bits() {
            return None;
        }
        let sources = [self.source(0), graph.through_bitcasts(other)];
        let moved = |byte: usize| Byte::of(1, from * width + byte % width);
        let byte = |byte: usize| if byte / width == lane { moved(byte) } else { Byte::of(0, byte) };
        Some(Bytes::new(self.count, sources[..].into(), byte))
    }

    /// x & mask, where the mask keeps or clears whole bytes
    fn and(&self) -> Option<Bytes> {
        let mask = self.graph.lanes_as(self.node.operands[1], SEGMENT)?;
        if !mask.iter().all(|lane| matches!(lane.bits(), None | Some(0 | 255))) {
            return None;
        }
        // An undefined mask does not make the result undefined: it can set no bit that the other operand lacks.
        Some(self.each(1, |byte| if mask[byte] == Lane::Bits(255) { Byte::of(0, byte) } else { Byte::Zero }))
    }

    /// x | y, where one of them has nothing in each byte
    fn or(&self) -> Option<Bytes> {
        let empty = |operand: usize, wanted: u32| {
            let known = lanes::known_bytes(self.graph, self.node.operands[operand], wanted);
            known.zero | known.undefined
        };
        // Most of these are no shuffles, which their first byte shows.
        if empty(1, 1) == 0 && empty(0, 1) == 0 {
            return None;
        }
        let all = ones(self.count as u32) as u32;
        let from_second = all & !empty(1, all);
        if empty(0, from_second) != from_second {
            return None;
        }
        Some(self.each(2, |byte| Byte::of((from_second >> byte & 1) as usize, byte)))
    }

    /// A shift of each lane by whole bytes.
    fn shift(&self, op: Binary) -> Option<Bytes> {
        let count = self.graph.number(self.node.operands[1])?;
        if count % 8 != 0 || count >= self.node.ty().bits().into() {
            return None;
        }
        let (by, width) = (count as usize / 8, self.width);
        Some(self.each(1, |byte| match op {
            Binary::Shl if byte % width >= by => Byte::of(0, byte - by),
            Binary::LShr if byte % width + by < width => Byte::of(0, byte + by),
            _ => Byte::Zero,
        }))
    }

    fn extend(&self, first: u8, filler: Byte) -> Bytes {
        let narrow = self.graph.ty(self.node.operands[0]).lane().bytes() as usize;
        self.each(1, |byte| {
            let (lane, within) = (usize::from(first) + byte / self.width, byte % self.width);
            if within < narrow { Byte::of(0, lane * narrow + within) } else { filler }
        })
    }

    /// A saturating pack truncates if the upper half of every lane is zero.
    fn pack(&self, cast: Cast) -> Option<Bytes> {
        let Self { graph, node, width, .. } = *self;
        // With lanes of one byte, byte 11 is byte 6 of the second operand.
        let origin = |byte: usize| {
            let (operand, lane) = counted_together(graph.ty(node.operands[0]), byte / width);
            (operand, lane * 2 * width + byte % width)
        };
        let fits = |(operand, low): (usize, usize)| {
            let (value, high) = (node.operands[operand], (low + width) as u32);
            graph.is_undefined(value) || lanes::content(graph, value, 8 * high, 8) == Some(Lane::Bits(0))
        };
        if cast != Cast::Trunc && !(0..self.count).map(origin).all(fits) {
            return None;
        }
        Some(self.each(2, |byte| {
            let (operand, from) = origin(byte);
            Byte::of(operand, from)
        }))
    }
}

/// Marks the bytes that are known to be zero or undefined.
pub fn resolve(graph: &Graph, mut bytes: Bytes) -> Bytes {
    for input in bytes.inputs() {
        let known = lanes::known_bytes(graph, input, bytes.read_of(input));
        if known.zero | known.undefined != 0 {
            bytes.forget(input, known);
        }
    }
    bytes
}

/// A node's bytes, resolved, without those that nobody reads.
pub fn seen(graph: &Graph, id: NodeId, mut bytes: Bytes) -> Bytes {
    let demand = demanded::of(graph, id.value()) as u64;
    let width = graph[id].ty().lane().bytes() as usize;
    for (lane, bytes) in bytes.chunks_mut(width).enumerate() {
        if demand >> lane & 1 == 0 {
            bytes.fill(Byte::Any);
        }
    }
    resolve(graph, bytes)
}
