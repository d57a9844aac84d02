//! Demanded lanes: which lanes of a value something reads.

use super::DEPTH;
use super::lanes::Movement;
use crate::graph::*;

/// A set of lanes, one bit each. Of a vector with more than 128 lanes, all count as demanded.
pub type LaneSet = u128;

/// How many uses one question looks at. Beyond them, everything counts as demanded.
const MOST_USES: usize = 12;

pub fn all(ty: Type) -> LaneSet {
    ones(ty.lanes() as u32)
}

pub fn contains(set: LaneSet, lane: usize) -> bool {
    lane >= 128 || set >> lane & 1 != 0
}

/// The lanes of `value` that its users, and theirs, read.
pub fn of(graph: &Graph, value: Value) -> LaneSet {
    let mut budget = MOST_USES;
    within(graph, value, DEPTH, &mut budget)
}

fn within(graph: &Graph, value: Value, depth: u32, budget: &mut usize) -> LaneSet {
    let ty = graph.ty(value);
    if !ty.is_vector() || depth == 0 || graph.uses(value.node).len() > MOST_USES {
        return all(ty);
    }
    let mut set = 0;
    for at in graph.uses_of(value) {
        let user = &graph[at.user];
        if let Op::Return(Some(delivery)) = &user.op
            && let Some((passing, part)) = delivery.part(at.operand - 1)
        {
            let left = passing.whole.lanes() as u32 * u32::from(passing.lane_bits) - part * ty.size();
            set |= ones(left.div_ceil(ty.bits())) & all(ty);
            continue;
        }
        if *budget == 0 || set == all(ty) || user.types.len() != 1 || user.op.is_phi() {
            return all(ty);
        }
        *budget -= 1;
        set |= of_operand(graph, at.user, at.operand as usize, within(graph, at.user.value(), depth - 1, budget));
    }
    set
}

/// The lanes of an operand that are needed for the lanes `demanded` of the node's result.
pub fn of_operand(graph: &Graph, id: NodeId, operand: usize, demanded: LaneSet) -> LaneSet {
    let node = &graph[id];
    let (ty, input) = (node.ty(), graph.ty(node.operands[operand]));
    if input.lanes() > 128 || ty.lanes() > 128 || !ty.is_data() || !input.is_data() || node.types.len() != 1 {
        return all(input);
    }
    let is_last = operand + 1 == node.operands.len();
    let lanes_read = |read: &dyn Fn(usize) -> LaneSet| {
        (0..ty.lanes()).filter(|&lane| contains(demanded, lane)).fold(0, |set, lane| set | read(lane)) & all(input)
    };
    // For two operands whose lanes are counted together.
    let own_half = |at: usize, count: u32| match counted_together(input, at) {
        (from, lane) if from == operand => ones(count) << lane,
        _ => 0,
    };
    let beside = || {
        let run = input.lanes() / ty.lanes();
        lanes_read(&|lane| ones(run as u32) << (run * lane))
    };
    let by_movement = || Movement::of(graph, id).map_or(all(input), |each| moved(each, ty, input, operand, demanded));
    match *node.op.meaning() {
        ref op if op.is_lookup() && is_last => demanded,
        Op::Simd(Simd::Gather) if is_last => all(input),
        Op::Simd(Simd::ReduceFrom(_) | Simd::SumInOrder) if is_last => 1,
        Op::Extract | Op::Insert if is_last => 1,
        Op::Insert if operand == 0 => {
            graph.insert_of(id.value()).map_or(demanded, |(.., lane)| demanded & !(1 << lane))
        }
        Op::Bitcast if demanded == all(ty) => all(input),
        Op::Shuffle(ref mask) if ty.lanes().max(input.lanes()) <= 64 => {
            picked(mask, input, operand, demanded as u64).into()
        }
        // A lane that nobody reads must still not divide by zero, or overflow.
        Op::Binary(op) if op.can_trap() && (is_last || !is_safe_divisor(graph, op, node.operands[1])) => all(input),
        // The index of a field must stay the same constant in every lane.
        Op::Gep(ref gep) if operand > 0 && matches!(gep.steps[operand - 1], GepStep::Field(_)) => all(input),
        Op::Select if operand > 0 && graph.ty(node.operands[0]).is_vector() => match graph.lanes(node.operands[0]) {
            Some(condition) => {
                lanes_read(&|lane| u128::from(condition[lane] != Lane::Bits(operand as u128 - 1)) << lane)
            }
            None => demanded,
        },
        ref op if op.is_lanewise() && input.is_vector() => demanded,
        Op::Simd(Simd::Narrow(_)) => demanded & all(input),
        Op::Simd(Simd::Extend(_, first)) => demanded << first,
        Op::Simd(Simd::Pack(_)) => lanes_read(&|lane| own_half(lane, 1)),
        Op::Simd(Simd::Pairwise(_)) => lanes_read(&|lane| own_half(2 * lane, 2)),
        Op::Simd(Simd::AddPairsLong(_) | Simd::SumDistances) => beside(),
        Op::Simd(Simd::ReduceLow(_, count)) => ones(count.into()),
        Op::Simd(Simd::Own(own)) => match own.reads.get(operand).unwrap_or(&Reads::Moved) {
            Reads::All => all(input),
            Reads::Beside => beside(),
            Reads::FirstLane => 1,
            Reads::LowBits(bits) => ones(bits / input.bits()) & all(input),
            Reads::Moved => by_movement(),
        },
        _ => by_movement(),
    }
}

/// The lanes of an operand of type `input` that the lanes `demanded` of a shuffle take.
fn picked(mask: &[i32], input: Type, operand: usize, demanded: u64) -> u64 {
    let first = (operand * input.lanes()) as i32;
    let mut read = 0;
    for (lane, &from) in mask.iter().enumerate() {
        // `NO_LANE`, and the lanes of an earlier operand, wrap around to large numbers.
        let own = (from - first) as u32;
        let is_read = (own < input.lanes() as u32) & (demanded >> lane & 1 != 0);
        read |= u64::from(is_read) << (own % u64::BITS);
    }
    read
}

fn moved(movement: Movement, ty: Type, input: Type, operand: usize, demanded: LaneSet) -> LaneSet {
    let (own, theirs) = (ty.bits(), input.bits());
    if ty.lanes().max(input.lanes()) <= 64
        && [movement.unit, own, theirs].iter().all(|bits| bits.is_power_of_two())
        && movement.unit <= own.min(theirs)
    {
        // No piece straddles two lanes, so a shift finds its lane.
        let [own, theirs] = [own, theirs].map(|bits| bits.ilog2() - movement.unit.ilog2());
        let mut read = 0u64;
        for piece in (0..movement.pieces).filter(|piece| demanded as u64 >> (piece >> own) & 1 != 0) {
            if let Pick::From(from, at) = movement.pick(piece)
                && from == operand
                && at >> theirs < 64
            {
                read |= 1 << (at >> theirs);
            }
        }
        return u128::from(read) & all(input);
    }
    // The lanes of this width that a piece overlaps.
    let lanes = |piece: usize, width: u32| match (piece as u32 * movement.unit, movement.unit) {
        (_, unit) if unit == width => (piece as u32, piece as u32 + 1),
        (start, unit) => (start / width, (start + unit).div_ceil(width)),
    };
    // Halves, because a shift of 128 bits is a call in wasm.
    let (wanted, mut read) = ([demanded as u64, (demanded >> 64) as u64], [0u64; 2]);
    for piece in 0..movement.pieces {
        let Pick::From(from, at) = movement.pick(piece) else { continue };
        let (first, end) = lanes(piece, own);
        if from == operand && (first..end.min(128)).any(|lane| wanted[lane as usize / 64] >> (lane % 64) & 1 != 0) {
            let (first, end) = lanes(at, theirs);
            (first..end.min(128)).for_each(|lane| read[lane as usize / 64] |= 1 << (lane % 64));
        }
    }
    (u128::from(read[1]) << 64 | u128::from(read[0])) & all(input)
}

/// No dividend makes dividing by it undefined behaviour.
pub fn is_safe_divisor(graph: &Graph, op: Binary, divisor: Value) -> bool {
    let overflows = |bits| matches!(op, Binary::SDiv | Binary::SRem) && bits == ones(graph.ty(divisor).bits());
    let safe = |lane: &Lane| lane.bits().is_some_and(|bits| bits != 0 && !overflows(bits));
    graph.lanes(divisor).is_some_and(|lanes| lanes.iter().all(safe))
}
