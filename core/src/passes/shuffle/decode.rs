//! Reading a node as a shuffle of bytes, whether it is one by name or in disguise.

use crate::analysis::demanded;
use crate::analysis::lanes::{self, Movement};
use crate::rewrite::prelude::*;
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    Any,
    Zero,
    /// A byte of a vector that is not a bitcast.
    Of(Value, u8),
}

/// Those of a register of one segment, or of two.
#[derive(Clone, Copy, PartialEq)]
pub struct Bytes {
    all: [Byte; WIDEST_BYTES],
    count: u8,
}

impl Bytes {
    fn new(count: usize, mut byte: impl FnMut(usize) -> Byte) -> Self {
        let mut bytes = Self { all: [Byte::Any; WIDEST_BYTES], count: count as u8 };
        bytes.iter_mut().enumerate().for_each(|(place, each)| *each = byte(place));
        bytes
    }
}

impl Deref for Bytes {
    type Target = [Byte];

    fn deref(&self) -> &[Byte] {
        &self.all[..self.count.into()]
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut [Byte] {
        &mut self.all[..self.count.into()]
    }
}

pub type Inputs = SmallVec<[Value; 4]>;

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

    fn each(&self, byte: impl FnMut(usize) -> Byte) -> Bytes {
        Bytes::new(self.count, byte)
    }

    fn view(&self) -> Bytes {
        let x = self.source(0);
        let held = self.graph.ty(x).bytes() as usize;
        self.each(|byte| if byte < held { Byte::Of(x, byte as u8) } else { Byte::Any })
    }

    fn movement(&self) -> Option<Bytes> {
        let movement = Movement::of(self.graph, self.id)?;
        let sources: Inputs = (0..self.node.operands.len()).map(|operand| self.source(operand)).collect();
        let unit = movement.unit as usize / 8;
        let mut bytes = self.each(|_| Byte::Any);
        for piece in 0..movement.pieces {
            let pick = movement.pick(piece);
            for (within, byte) in bytes[piece * unit..][..unit].iter_mut().enumerate() {
                *byte = match pick {
                    Pick::From(operand, from) => Byte::Of(sources[operand], (from * unit + within) as u8),
                    Pick::Zero => Byte::Zero,
                    Pick::Nothing => Byte::Any,
                };
            }
        }
        Some(bytes)
    }

    /// insert(v, extract(w, from), lane)
    fn insert(&self) -> Option<Bytes> {
        let Self { graph, width, .. } = *self;
        let (_, scalar, lane) = graph.insert_of(self.id.value())?;
        let (other, from) = graph.extract(scalar)?;
        if graph.ty(other).bits() != self.node.ty().bits() {
            return None;
        }
        let (vector, other) = (self.source(0), graph.through_bitcasts(other));
        let moved = |byte: usize| Byte::Of(other, (from * width + byte % width) as u8);
        Some(self.each(|byte| if byte / width == lane { moved(byte) } else { Byte::Of(vector, byte as u8) }))
    }

    /// x & mask, where the mask keeps or clears whole bytes
    fn and(&self) -> Option<Bytes> {
        let mask = self.graph.lanes_as(self.node.operands[1], SEGMENT)?;
        if !mask.iter().all(|lane| matches!(lane.bits(), None | Some(0 | 255))) {
            return None;
        }
        // An undefined mask does not make the result undefined: it can set no bit that the other operand lacks.
        let x = self.source(0);
        Some(self.each(|byte| if mask[byte] == Lane::Bits(255) { Byte::Of(x, byte as u8) } else { Byte::Zero }))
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
        let sources = [self.source(0), self.source(1)];
        Some(self.each(|byte| Byte::Of(sources[(from_second >> byte & 1) as usize], byte as u8)))
    }

    /// A shift of each lane by whole bytes.
    fn shift(&self, op: Binary) -> Option<Bytes> {
        let count = self.graph.number(self.node.operands[1])?;
        if count % 8 != 0 || count >= self.node.ty().bits().into() {
            return None;
        }
        let (x, by, width) = (self.source(0), count as usize / 8, self.width);
        Some(self.each(|byte| match op {
            Binary::Shl if byte % width >= by => Byte::Of(x, (byte - by) as u8),
            Binary::LShr if byte % width + by < width => Byte::Of(x, (byte + by) as u8),
            _ => Byte::Zero,
        }))
    }

    fn extend(&self, first: u8, filler: Byte) -> Bytes {
        let x = self.source(0);
        let narrow = self.graph.ty(self.node.operands[0]).lane().bytes() as usize;
        self.each(|byte| {
            let (lane, within) = (usize::from(first) + byte / self.width, byte % self.width);
            if within < narrow { Byte::Of(x, (lane * narrow + within) as u8) } else { filler }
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
        let sources = [self.source(0), self.source(1)];
        Some(self.each(|byte| {
            let (operand, from) = origin(byte);
            Byte::Of(sources[operand], from as u8)
        }))
    }
}

/// Marks the bytes that are known to be zero or undefined.
pub fn resolve(graph: &Graph, mut bytes: Bytes) -> Bytes {
    for &input in &inputs(&bytes) {
        let known = lanes::known_bytes(graph, input, bytes_read(&bytes, input));
        if known.zero | known.undefined == 0 {
            continue;
        }
        for byte in bytes.iter_mut() {
            match *byte {
                Byte::Of(value, at) if value == input && known.zero >> at & 1 != 0 => *byte = Byte::Zero,
                Byte::Of(value, at) if value == input && known.undefined >> at & 1 != 0 => *byte = Byte::Any,
                _ => {}
            }
        }
    }
    bytes
}

/// One bit for each byte of the input.
fn bytes_read(bytes: &Bytes, input: Value) -> u32 {
    let mut read = 0;
    for byte in bytes.iter() {
        if let Byte::Of(value, at) = *byte {
            read |= u32::from(value == input) << at;
        }
    }
    read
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

/// The vectors that are read, oldest first.
pub fn inputs(bytes: &Bytes) -> Inputs {
    let (mut inputs, mut last) = (Inputs::new(), None);
    for byte in bytes.iter() {
        if let Byte::Of(value, _) = *byte
            && last.replace(value) != Some(value)
            && let Err(place) = inputs.binary_search(&value)
        {
            inputs.insert(place, value);
        }
    }
    inputs
}
