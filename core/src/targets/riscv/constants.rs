//! Vector constants that are cheaper to compute than to load.

use super::operations::INDICES;
use super::rows::five_bits;
use crate::passes::select::SELECT;
use crate::rewrite::{Need, prelude::*};
use Binary::*;

const CONSTANT: Rule = Rule { roots: &[Opcode::Materialise], need: Need::Optional, target: Target::Rvv, ..SELECT };

pub static RULES: &[Rule] = &[
    Rule {
        id: "rvv.constant.computed",
        title: "Compute a constant vector",
        why: "Its lanes follow from their own indices by one operation, or all but the first are alike. That takes \
              two instructions, where a load from the constant pool takes three.",
        llvm: "RISC-V's isSimpleVIDSequence, lowerBuildVectorViaDominantValues",
        example: "%r = add <4 x i32> %x, <i32 3, i32 2, i32 1, i32 0>",
        apply: compute,
        ..CONSTANT
    },
    Rule {
        id: "rvv.constant.mask",
        title: "Write a constant mask as a number",
        why: "A mask register holds lane n's bit at bit n, so it can be written like any vector whose first lanes have \
              those bits. In its user's lane width, that needs no change of mode.",
        llvm: "RISC-V's lowerBuildVectorOfConstants",
        example: "%r = shufflevector <4 x i32> %a, <4 x i32> %b, <4 x i32> <i32 0, i32 5, i32 2, i32 7>",
        apply: write_mask,
        ..CONSTANT
    },
];

/// How many instructions a load from the constant pool takes.
const POOLED: u32 = 3;

/// How many instructions put a number in a general register.
pub fn scalar_cost(bits: u128, width: u32) -> u32 {
    let number = signed(bits, width);
    u32::from(number != 0)
        + u32::from(!(-2048..2048).contains(&number) && (number % 4096 != 0 || i32::try_from(number).is_err()))
}

/// The same for an instruction that has a `.vi` form.
pub fn operand_cost(bits: u128, width: u32) -> u32 {
    if five_bits(bits, width).is_some() { 0 } else { scalar_cost(bits, width) }
}

#[derive(Clone, Copy)]
enum Recipe {
    Indices,
    /// The operation on each lane's index and a number. `Sub` takes the index from the number.
    FromIndices(Binary, u128),
    /// A number in the first lane, and another in the rest.
    First(u128, u128),
}

/// The best way to compute lanes that are not all alike, if that beats loading them.
fn recipe(lanes: &[Lane], width: u32) -> Option<(Recipe, u32)> {
    let defined = || (0..).zip(lanes).filter_map(|(index, lane): (u128, _)| Some((index, lane.bits()?)));
    let gives = |lane: &dyn Fn(u128) -> u128| defined().all(|(index, bits)| lane(index) & ones(width) == bits);
    if gives(&|index| index) {
        return Some((Recipe::Indices, 1));
    }
    let (at, bits) = defined().next()?;
    let direct = [(Add, bits.wrapping_sub(at)), (Sub, bits + at), (Xor, bits ^ at)];
    let small = [Shl, LShr, And, Or].into_iter().flat_map(|op| (1..16).map(move |number| (op, number)));
    let halving = (1..4).map(|power| (And, u128::MAX << power));
    let apply = |op, number: u128, index: u128| match op {
        Add => index.wrapping_add(number),
        Sub => number.wrapping_sub(index),
        Xor => index ^ number,
        Shl => index << number,
        LShr => index >> number,
        And => index & number,
        _ => index | number,
    };
    let mut candidates = direct.into_iter().chain(small).chain(halving);
    let from_indices = candidates
        .find(|&(op, number)| (!op.is_shift() || number < width.into()) && gives(&|index| apply(op, number, index)))
        .map(|(op, number)| (Recipe::FromIndices(op, number), 2 + operand_cost(number, width)));
    let apart = lanes[0].bits().zip(common_bits(&lanes[1..]));
    let apart = apart
        .map(|(first, rest)| (Recipe::First(first, rest), 2 + scalar_cost(first, width) + operand_cost(rest, width)));
    from_indices.into_iter().chain(apart).min_by_key(|found| found.1).filter(|found| found.1 <= POOLED)
}

/// How many instructions put these lanes in a register.
pub fn vector_cost(lanes: &[Lane], width: u32) -> u32 {
    match common_bits(lanes) {
        Some(bits) => 1 + operand_cost(bits, width),
        None => recipe(lanes, width).map_or(POOLED, |found| found.1),
    }
}

fn compute(cx: &mut Cx, root: NodeId) -> Answer {
    let (constant, ty) = (cx.graph[root].operands[0], cx.graph[root].ty());
    let lanes =
        cx.graph.lanes(constant).filter(|lanes| common_bits(lanes).is_none() && ty.is_vector() && !ty.is_flags())?;
    let (recipe, _) = recipe(lanes, ty.bits()).filter(|_| !cx.graph.is_undefined(constant))?;
    let (int, indices) = (ty.as_int(), cx.simd(INDICES.simd(), ty.as_int(), &[]));
    let (value, why) = match recipe {
        Recipe::Indices => (indices, note!("Each lane of {} is its own index.", constant)),
        Recipe::FromIndices(op, number) => {
            let number = cx.bits(int, number);
            let value = if op == Sub { cx.binary(op, number, indices) } else { cx.binary(op, indices, number) };
            (value, note!("{} is `{}` on each lane's index and {}.", constant, op, number))
        }
        Recipe::First(first, rest) => {
            let (rest, first) = (cx.bits(int, rest), scalar(cx, first, ty.bits()));
            (cx.insert(rest, first, 0), note!("{} is {} with {} in lane 0.", constant, rest, first))
        }
    };
    let value = cx.bitcast(value, ty);
    cx.replace(value, why)
}

/// The bits of a lane in the register that holds it, as the number that is cheapest to make.
pub fn scalar(cx: &mut Cx, bits: u128, width: u32) -> Value {
    cx.bits(Type::int(width.max(32)), signed(bits, width) as u128)
}

/// A way to write a mask: a number in the first lane of this width, or in every lane.
#[derive(Clone, Copy)]
pub struct Written {
    bits: u128,
    width: u32,
    in_every_lane: bool,
    pub cost: u32,
}

/// The cheapest way to a mask with the bits `set` and without the bits `clear`, for an instruction on `user`.
pub fn mask_recipe(set: u128, clear: u128, user: Type) -> Written {
    let (count, own) = (user.lanes() as u32, user.bits());
    let width = count.max(8);
    // Bits that are free above the last that matters copy it, which keeps the number small.
    let plain = signed(set, 128 - (set | clear | 1).leading_zeros()) as u128;
    // Of the numbers from -16 to 15, the least that has no bit above the fourth, and the least that has them all.
    let numbers = [set & 15, set | !15, set, plain];
    let mut best = Written { bits: 0, width: 0, in_every_lane: false, cost: POOLED };
    let mut offer = |written: Written| best = if written.cost < best.cost { written } else { best };
    for bits in numbers {
        if width <= 64 && bits & set == set && bits & clear == 0 {
            let cost = 1 + scalar_cost(bits, width) + u32::from(width > own);
            offer(Written { bits, width, in_every_lane: false, cost });
        }
    }
    // The lanes of the number, laid over each other.
    let (mut folded, mut folded_clear, mut shift) = (set, clear, own);
    while shift < count {
        folded |= set >> shift;
        folded_clear |= clear >> shift;
        shift += own;
    }
    let (set_in_lane, clear_in_lane) = (folded & ones(own), folded_clear & ones(own));
    if set_in_lane & clear_in_lane != 0 {
        return best;
    }
    // Only a mode for one register may write every lane of a mask register.
    let own_mode = u32::from(super::registers(user) > 1);
    for bits in numbers.into_iter().chain([folded]) {
        if bits & set_in_lane == set_in_lane && bits & clear_in_lane == 0 {
            offer(Written { bits, width: own, in_every_lane: true, cost: 1 + operand_cost(bits, own) + own_mode });
        }
    }
    best
}

fn write_mask(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let lanes = graph.lanes(graph[root].operands[0]).filter(|lanes| ty.is_flags() && common_bits(lanes).is_none())?;
    let with =
        |bit| (0..lanes.len()).filter(|&lane| lanes[lane] == Lane::Bits(bit)).fold(0, |all, lane| all | 1 << lane);
    let user = graph
        .uses(root)
        .iter()
        .map(|each| graph[each.user].ty())
        .find(|user| user.bits() >= 8 && user.lanes() == ty.lanes());
    let Written { bits, width: width @ 1.., in_every_lane, .. } =
        mask_recipe(with(1), with(0), user.unwrap_or(ty.with_bits(8)))
    else {
        return None;
    };
    let (number, holder) = (scalar(cx, bits, width), Type::int(width).times(ty.lanes().div_ceil(width as usize)));
    let nothing = cx.poison(holder);
    let written = if in_every_lane { cx.bits(holder, bits) } else { cx.insert(nothing, number, 0) };
    let value = cx.simd(Simd::View, ty, &[written]);
    cx.replace(value, note!("The mask {} is the low bits of the number {}.", graph[root].operands[0], number))
}
