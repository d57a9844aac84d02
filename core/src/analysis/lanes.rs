//! Where lanes come from, and which are known to be zero or undefined.

use super::DEPTH;
use crate::graph::*;

/// A node that only moves pieces of its operands about.
#[derive(Clone, Copy)]
pub struct Movement<'a> {
    /// The width of a piece, in bits.
    pub unit: u32,
    /// How many pieces the result has.
    pub pieces: usize,
    form: Form<'a>,
}

#[derive(Clone, Copy)]
enum Form<'a> {
    /// From this piece of the first operand on, as long as `.1` pieces last; then zeros.
    Slice(usize, usize),
    /// With the number of lanes in each operand.
    Mask(&'a [i32], usize),
    Insert(usize),
    /// The first operand's pieces, as long as these last; then nothing.
    View(usize),
    /// The constant index of each piece, or one for all.
    Gather(&'a [Lane]),
    Build,
    Splat,
    Bytes(&'a Routing),
    Own(Picker, Steering<'a>),
}

impl<'a> Movement<'a> {
    pub fn of(graph: &'a Graph, id: NodeId) -> Option<Self> {
        let node = &graph[id];
        let (ty, first) = (node.ty(), graph.ty(*node.operands.first()?));
        let indices = || graph.lanes(*node.operands.last()?);
        let (unit, form) = match node.op.meaning() {
            Op::Shuffle(mask) => (ty.bits(), Form::Mask(mask, first.lanes())),
            Op::Insert => (ty.bits(), Form::Insert(graph.insert_of(id.value())?.2)),
            Op::Extract => (first.bits(), Form::Slice(graph.extract(id.value())?.1, 1)),
            Op::Bitcast => (gcd(first.bits(), ty.bits()), Form::Slice(0, usize::MAX)),
            Op::Build => (ty.bits(), Form::Build),
            Op::Splat => (ty.bits(), Form::Splat),
            Op::Simd(Simd::View) if first.bits() == ty.bits() => (ty.bits(), Form::View(first.lanes())),
            Op::Simd(Simd::Gather) => (ty.bits(), Form::Gather(indices()?)),
            Op::Simd(Simd::Own(own)) => match own.moves {
                Moves::Lookup(picker) => (ty.bits(), Form::Own(picker, Steering::by_last(node, indices()?))),
                Moves::Slide(picker) => (ty.bits(), Form::Own(picker, Steering::by_last_two(graph, node)?)),
                _ => return None,
            },
            Op::Machine(Machine {
                instruction: Instruction { meaning: Pattern::Shuffle(shuffle), .. },
                immediate,
                address: None,
                ..
            }) => (8, Form::Bytes(shuffle.mask(*immediate))),
            _ => return None,
        };
        Some(Self { unit, pieces: ty.size().div_ceil(unit) as usize, form })
    }

    /// A selected lookup in at most two registers, whose indices are constant.
    pub fn of_lookup(graph: &'a Graph, id: NodeId) -> Option<Self> {
        let node = &graph[id];
        let Op::Machine(Machine { instruction, address: None, .. }) = node.op else { return None };
        let Pattern::Node(op, ty, _) = &instruction.meaning else { return None };
        let Moves::Lookup(picker) = op.own()?.moves else { return None };
        let indices = graph.lanes(materialised(graph, *node.operands.last()?)?)?;
        if node.operands.len() > 3 || indices.len() != ty.lanes() {
            return None;
        }
        Some(Self { unit: ty.bits(), pieces: ty.lanes(), form: Form::Own(picker, Steering::by_last(node, indices)) })
    }

    /// An instruction has the most pieces, so it is spared a call for each.
    #[inline(always)]
    pub fn pick(&self, piece: usize) -> Pick {
        if let Form::Bytes(mask) = self.form { mask.pick(piece) } else { self.pick_by_form(piece) }
    }

    fn pick_by_form(&self, piece: usize) -> Pick {
        let within = |operand, at, count| if at < count { Pick::From(operand, at) } else { Pick::Nothing };
        match self.form {
            Form::Slice(start, count) if piece < count => Pick::From(0, start + piece),
            Form::Slice(..) => Pick::Zero,
            Form::Mask(mask, lanes) => match mask[piece] {
                ..0 => Pick::Nothing,
                at if (at as usize) < lanes => Pick::From(0, at as usize),
                at => Pick::From(1, at as usize - lanes),
            },
            Form::Insert(lane) if piece == lane => Pick::From(1, 0),
            Form::Insert(_) => Pick::From(0, piece),
            Form::View(count) => within(0, piece, count),
            Form::Gather(indices) => match indices[piece % indices.len()] {
                Lane::Bits(index) => within(0, index.min(255) as usize, self.pieces),
                _ => Pick::Nothing,
            },
            Form::Build => Pick::From(piece, 0),
            Form::Splat => Pick::From(0, 0),
            Form::Bytes(mask) => mask.pick(piece),
            Form::Own(picker, ref steering) => picker(steering, piece),
        }
    }

    /// Where the `width` bits from bit `start` of the result come from, if they stay together: an operand and a bit.
    fn range(&self, start: u32, width: u32) -> Option<Result<(usize, u32), Pick>> {
        let (first, offset) = ((start / self.unit) as usize, start % self.unit);
        let head = self.pick(first);
        let follows = |piece: usize| match head {
            Pick::From(operand, at) => self.pick(piece) == Pick::From(operand, at + piece - first),
            marker => self.pick(piece) == marker,
        };
        let is_whole =
            offset + width <= self.unit || (first + 1..(start + width).div_ceil(self.unit) as usize).all(follows);
        is_whole.then_some(match head {
            Pick::From(operand, at) => Ok((operand, at as u32 * self.unit + offset)),
            marker => Err(marker),
        })
    }
}

impl<'a> Steering<'a> {
    /// `control` is the constant in the node's last operand.
    pub fn by_last(node: &Node, control: &'a [Lane]) -> Self {
        Self { ty: node.ty(), sources: node.operands.len() - 1, controls: [control, &[]] }
    }

    fn by_last_two(graph: &'a Graph, node: &Node) -> Option<Self> {
        let (sources, &[first, second]) = node.operands.split_last_chunk()?;
        let defined = |value| graph.lanes(value).filter(|lanes| lanes[0].bits().is_some());
        Some(Self { ty: node.ty(), sources: sources.len(), controls: [defined(first)?, defined(second)?] })
    }
}

/// What an instruction puts in a register, if that is all it does, and else the value itself.
fn materialised(graph: &Graph, value: Value) -> Option<Value> {
    let node = &graph[value.node];
    match node.op {
        Op::Machine(machine) if matches!(machine.instruction.meaning, Pattern::Node(Op::Materialise, ..)) => {
            node.operands.first().copied()
        }
        _ => Some(value),
    }
}

fn gcd(a: u32, b: u32) -> u32 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// Where a run of bits comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// From this bit of that value on.
    Bits(Value, u32),
    Constant(Lane),
}

/// Follows `width` bits of `value`, from bit `start`, back through one node that moves them as a whole.
pub fn step_back(graph: &Graph, value: Value, start: u32, width: u32) -> Option<Source> {
    let node = graph.def(value).filter(|_| value.result == 0)?;
    if let Op::Const(lanes) = &node.op {
        let own = node.ty().bits();
        let lanes = &lanes[(start / own) as usize..(start + width).div_ceil(own) as usize];
        return Some(Source::Constant(match lanes {
            _ if lanes.iter().all(|lane| *lane == Lane::Poison) => Lane::Poison,
            _ if lanes.iter().all(|lane| lane.bits().is_none()) => Lane::Undef,
            [Lane::Bits(bits)] => Lane::Bits(bits >> (start % own) & ones(width)),
            _ if start.is_multiple_of(own) && width.is_multiple_of(own) => regroup(lanes, own, width)[0],
            _ => return None,
        }));
    }
    Some(match Movement::of(graph, value.node)?.range(start, width)? {
        Ok((operand, bit)) => Source::Bits(node.operands[operand], bit),
        Err(Pick::Zero) => Source::Constant(Lane::Bits(0)),
        Err(_) => Source::Constant(Lane::Poison),
    })
}

/// The places that a run of bits passes through, from `value` itself back to where it is computed.
pub fn history(graph: &Graph, value: Value, start: u32, width: u32) -> impl Iterator<Item = Source> {
    std::iter::successors(Some(Source::Bits(value, start)), move |source| match *source {
        Source::Bits(value, start) => step_back(graph, value, start, width),
        Source::Constant(_) => None,
    })
}

/// What a run of bits is known to hold: a number, undef or poison.
pub fn content(graph: &Graph, value: Value, start: u32, width: u32) -> Option<Lane> {
    content_within(graph, value, start, width, DEPTH)
}

/// How many moves a run of bits is followed through.
const MOVES: u32 = 4 * DEPTH - 1;

/// Sets of the bytes of a register, one bit each.
#[derive(Clone, Copy, Default)]
pub struct KnownBytes {
    pub zero: u32,
    pub undefined: u32,
}

/// As [`content`], for each byte in the set `wanted`. Bytes that travel together share the walk.
pub fn known_bytes(graph: &Graph, value: Value, wanted: u32) -> KnownBytes {
    let mut known = KnownBytes::default();
    follow_bytes(graph, value, std::array::from_fn(|byte| 8 * byte as u32), wanted, MOVES, &mut known);
    known
}

fn follow_bytes(
    graph: &Graph,
    value: Value,
    mut starts: [u32; WIDEST_BYTES],
    wanted: u32,
    moves: u32,
    known: &mut KnownBytes,
) {
    let Some(node) = graph.def(value).filter(|_| value.result == 0) else { return };
    let movement = if moves > 0 { Movement::of(graph, value.node) } else { None };
    if movement.is_none() && !matches!(node.op, Op::Const(_)) && !may_compute_zeros(&node.op) {
        return;
    }
    let (mut operands, mut moved, mut left) = ([0; WIDEST_BYTES], 0u32, wanted);
    while left != 0 {
        let byte = left.trailing_zeros() as usize % WIDEST_BYTES;
        left &= left - 1;
        let lane = match movement.as_ref().map(|movement| movement.range(starts[byte], 8)) {
            Some(Some(Ok((operand, start)))) => {
                (operands[byte], starts[byte], moved) = (operand, start, moved | 1 << byte);
                continue;
            }
            Some(Some(Err(pick))) => Some(if pick == Pick::Zero { Lane::Bits(0) } else { Lane::Poison }),
            _ if moves == 0 => computed(graph, value, starts[byte], 8, DEPTH),
            _ => content(graph, value, starts[byte], 8),
        };
        match lane {
            Some(Lane::Bits(0)) => known.zero |= 1 << byte,
            Some(Lane::Undef | Lane::Poison) => known.undefined |= 1 << byte,
            _ => {}
        }
    }
    while moved != 0 {
        let (operand, mut together) = (operands[moved.trailing_zeros() as usize % WIDEST_BYTES], 0);
        for (byte, &own) in operands[..=moved.ilog2() as usize].iter().enumerate() {
            together |= u32::from(own == operand) << byte;
        }
        follow_bytes(graph, node.operands[operand], starts, moved & together, moves - 1, known);
        moved &= !together;
    }
}

fn content_within(graph: &Graph, mut value: Value, mut start: u32, width: u32, depth: u32) -> Option<Lane> {
    for _ in 0..MOVES {
        match step_back(graph, value, start, width) {
            Some(Source::Constant(lane)) => return Some(lane),
            Some(Source::Bits(source, bit)) => (value, start) = (source, bit),
            None => break,
        }
    }
    computed(graph, value, start, width, depth)
}

fn may_compute_zeros(op: &Op) -> bool {
    use Binary::*;
    matches!(
        op,
        Op::Binary(And | Or | Xor | Mul | Add | Sub | Shl | LShr)
            | Op::Select
            | Op::Blend
            | Op::Cast(_)
            | Op::Simd(Simd::Extend(..) | Simd::Narrow(_))
            | Op::Load(Access { narrow: 1.., .. })
    )
}

/// Zero, if the node that computes a run of bits is known to clear it.
fn computed(graph: &Graph, value: Value, start: u32, width: u32, depth: u32) -> Option<Lane> {
    const ZERO: Option<Lane> = Some(Lane::Bits(0));
    let node = graph.def(value).filter(|node| value.result == 0 && may_compute_zeros(&node.op))?;
    let depth = depth.checked_sub(2)?;
    let own = node.ty().bits();
    let (lane, offset) = (start / own, start % own);
    let same = |operand: usize| content_within(graph, node.operands[operand], start, width, depth);
    let whole_lane = |operand: usize, lane: u32| {
        let bits = graph.ty(node.operands[operand]).bits();
        (offset + width <= own).then(|| content_within(graph, node.operands[operand], lane * bits, bits, depth))?
    };
    let count =
        || graph.number(node.operands[1]).filter(|&by| by < own.into() && offset + width <= own).map(|by| by as u32);
    let above_source = || offset >= graph.ty(node.operands[0]).bits() && offset + width <= own;
    let is_zero = match node.op {
        Op::Binary(Binary::And) => same(1) == ZERO || same(0) == ZERO,
        Op::Binary(Binary::Or | Binary::Xor) => same(1) == ZERO && same(0) == ZERO,
        Op::Binary(Binary::Mul) => whole_lane(1, lane) == ZERO || whole_lane(0, lane) == ZERO,
        Op::Binary(Binary::Add | Binary::Sub) => whole_lane(1, lane) == ZERO && whole_lane(0, lane) == ZERO,
        Op::Binary(Binary::Shl) => count().is_some_and(|by| offset + width <= by),
        Op::Binary(Binary::LShr) => count().is_some_and(|by| offset + by >= own),
        Op::Select | Op::Blend => same(1) == ZERO && same(2) == ZERO,
        Op::Cast(Cast::ZExt) | Op::Simd(Simd::Extend(Cast::ZExt, _)) if above_source() => true,
        Op::Cast(Cast::ZExt | Cast::SExt | Cast::Trunc | Cast::UiToFp | Cast::SiToFp | Cast::FpExt | Cast::FpTrunc) => {
            whole_lane(0, lane) == ZERO
        }
        Op::Simd(Simd::Narrow(_)) => lane as usize >= graph.ty(node.operands[0]).lanes(),
        Op::Load(Access { narrow: bits @ 1.., signed: false, .. }) => start >= bits.into(),
        _ => false,
    };
    ZERO.filter(|_| is_zero)
}
