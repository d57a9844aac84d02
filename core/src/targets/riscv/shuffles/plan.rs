//! The ways to do a shuffle, at each lane width that it can be seen in: as layers, or as arithmetic on wider lanes.

use super::super::constants::{self, scalar_cost};
use super::goal::{Goal, Pick};
use super::layers::{self, Layer, slide};
use crate::targets::riscv::operations::{NARROW, SLIDE_IN_FIRST, SLIDE_IN_LAST};

use crate::rewrite::prelude::*;

/// The cost of one instruction.
pub const UNIT: u32 = 10;
/// That of needing a mode of its own, which takes one `vsetivli` or, if the old one is needed again, two.
pub const CHANGE: u32 = 12;

pub struct Plan {
    goal: Goal,
    way: Way,
    pub cost: u32,
}

/// A vector, and the first lane of it that is read.
type Run = (Value, usize);

enum Way {
    Nothing,
    Layers(Vec<Layer>),
    /// The scalar of this lane is splatted, and those after it are slid in one by one.
    Scalars(usize),
    /// A vector moves by one lane, and a scalar takes the lane that is left.
    SlideIn(Simd, Value, Pick),
    /// Lanes are extended to this many times their width, and then shifted left by this many lanes.
    Spread(Run, usize, usize),
    /// Two runs take turns, as the halves of wider lanes.
    Zip([Run; 2]),
    /// For each half of the result, the even or the odd lanes of a vector, as halves of wider lanes.
    Unzip(Vec<Run>),
    /// Lanes of this many times the width are shifted left by this many lanes, or right if that is negative.
    Shift(Value, usize, isize),
}

/// The cheapest first.
pub fn plans(goal: &Goal) -> Vec<Plan> {
    let mut plans = Vec::new();
    for (wider, goal) in (0..).zip(std::iter::successors(Some(goal.clone()), Goal::widened)) {
        let change = if goal.has_neighbours { CHANGE } else { 0 };
        let layered = layers::plans(&goal).into_iter().map(|(layers, cost)| (Way::Layers(layers), cost));
        let layered = layered
            .chain(slide_in(&goal))
            .map(|(way, cost)| (way, if cost == 0 || wider == 0 { cost } else { cost + change + 1 }));
        let others = [spread(&goal), zip(&goal), unzip(&goal), shift(&goal)];
        let others = others.into_iter().flatten().map(|(way, cost)| (way, cost + change));
        let nothing = goal.wanted().next().is_none().then_some((Way::Nothing, 0));
        let all = nothing.into_iter().chain(layered).chain(others).chain(scalars(&goal).filter(|_| wider == 0));
        plans.extend(all.map(|(way, cost)| Plan { goal: goal.clone(), way, cost }));
    }
    plans.order_by(|plan| plan.cost);
    plans
}

/// The run of one vector that the lanes `(place, pick)` come from, where place `n` reads `stride` × `n` lanes into it.
fn run(mut lanes: impl Iterator<Item = (usize, Pick)> + Clone, stride: usize) -> Option<Run> {
    let (place, Pick::Lane(value, from)) = lanes.clone().next()? else { return None };
    let first = from.checked_sub(stride * place)?;
    lanes.all(|(place, pick)| pick == Pick::Lane(value, first + stride * place)).then_some((value, first))
}

/// The lanes whose place leaves `rest` on division by `factor`, with the quotient as their place.
fn every(goal: &Goal, factor: usize, rest: usize) -> impl Iterator<Item = (usize, Pick)> + Clone {
    goal.wanted().filter(move |(lane, _)| lane % factor == rest).map(move |(lane, pick)| (lane / factor, pick))
}

/// The factors by which the lanes can be widened.
fn factors(goal: &Goal) -> impl Iterator<Item = usize> {
    [2, 4, 8].into_iter().filter(|&factor| factor as u32 * goal.ty.bits() <= 64 && factor <= goal.picks.len())
}

/// What it costs to bring the runs to the front, and to move the result if a widening instruction cannot write it home.
fn preparation(goal: &Goal, runs: &[Run]) -> u32 {
    let slides = runs.iter().filter(|run| run.1 > 0).count() as u32;
    let stays_home = runs.iter().any(|run| run.1 == 0 && Some(run.0) == goal.home);
    UNIT * (slides + u32::from(stays_home)) + CHANGE * slides.min(1)
}

fn spread(goal: &Goal) -> Option<(Way, u32)> {
    let (first, _) = goal.wanted().find(|(_, pick)| matches!(pick, Pick::Lane(..)))?;
    factors(goal).find_map(|factor| {
        let by = first % factor;
        if !goal.wanted().all(|(lane, pick)| lane % factor == by || pick == Pick::Constant(0)) {
            return None;
        }
        let run = run(every(goal, factor, by), 1)?;
        let shifted = || shift_cost(goal, by) + preparation(&Goal { home: None, ..goal.clone() }, &[run]);
        Some((Way::Spread(run, factor, by), UNIT + if by == 0 { preparation(goal, &[run]) } else { shifted() }))
    })
}

fn shift_cost(goal: &Goal, lanes: usize) -> u32 {
    UNIT + UNIT * u32::from(lanes as u32 * goal.ty.bits() > 31)
}

/// That of one instruction that takes a lane from a scalar register.
fn cost_with_scalar(goal: &Goal, pick: Pick) -> Option<u32> {
    match pick {
        Pick::Lane(..) => None,
        Pick::Constant(bits) => Some(UNIT * (1 + scalar_cost(bits, goal.ty.bits()))),
        _ => Some(UNIT),
    }
}

fn slide_in(goal: &Goal) -> Option<(Way, u32)> {
    [(SLIDE_IN_LAST.simd(), goal.picks.len() - 1, 1), (SLIDE_IN_FIRST.simd(), 0, -1)].into_iter().find_map(
        |(slide, at, by)| {
            let others =
                goal.wanted().filter(|&(lane, _)| lane != at).map(|(lane, pick)| (lane.wrapping_add_signed(by), pick));
            let (value, 0) = run(others, 1)? else { return None };
            let copies = u32::from(at == 0 && goal.home == Some(value));
            Some((Way::SlideIn(slide, value, goal.picks[at]), cost_with_scalar(goal, goal.picks[at])? + UNIT * copies))
        },
    )
}

fn zip(goal: &Goal) -> Option<(Way, u32)> {
    let runs = [run(every(goal, factors(goal).next()?, 0), 1)?, run(every(goal, 2, 1), 1)?];
    Some((Way::Zip(runs), 3 * UNIT + preparation(goal, &runs)))
}

fn unzip(goal: &Goal) -> Option<(Way, u32)> {
    let half = goal.picks.len() / factors(goal).next()?;
    let of_half = |index: usize| {
        goal.wanted().filter(move |(lane, _)| lane / half == index).map(move |(lane, pick)| (lane % half, pick))
    };
    let halves = 1 + usize::from(of_half(1).next().is_some());
    let runs: Vec<Run> =
        (0..halves).map(|index| run(of_half(index), 2).filter(|run| run.1 < 2)).collect::<Option<_>>()?;
    let counts = runs.iter().any(|run| run.1 == 1 && goal.ty.bits() == 32);
    Some((Way::Unzip(runs), UNIT * u32::from(counts) + if halves == 1 { UNIT } else { 3 * UNIT + CHANGE }))
}

fn shift(goal: &Goal) -> Option<(Way, u32)> {
    let (lane, Pick::Lane(value, from)) = goal.wanted().find(|(_, pick)| matches!(pick, Pick::Lane(..)))? else {
        return None;
    };
    let by = lane as isize - from as isize;
    let factor = factors(goal).find(|&factor| {
        goal.wanted().all(|(lane, pick)| {
            match lane.checked_add_signed(-by).filter(|from| from / factor == lane / factor) {
                Some(from) => pick == Pick::Lane(value, from),
                None => pick == Pick::Constant(0),
            }
        })
    })?;
    (by != 0).then_some((Way::Shift(value, factor, by), shift_cost(goal, by.unsigned_abs())))
}

fn scalars(goal: &Goal) -> Option<(Way, u32)> {
    let (_, first) = goal.wanted().next()?;
    let last_alike = goal.wanted().find(|(_, pick)| *pick != first)?.0 - 1;
    let cost = |&pick: &Pick| cost_with_scalar(goal, pick);
    let rest: Option<u32> = goal.picks[last_alike + 1..].iter().map(cost).sum();
    Some((Way::Scalars(last_alike), cost(&first)? + rest?))
}

impl Plan {
    pub fn mnemonics(&self) -> Vec<&'static str> {
        match &self.way {
            Way::Nothing => Vec::new(),
            Way::Layers(layers) => layers.iter().filter_map(layers::mnemonic).collect(),
            Way::Scalars(_) => vec!["vmv", "vslide1down for each lane"],
            Way::SlideIn(slide, ..) => vec![if *slide == SLIDE_IN_LAST.simd() { "vslide1down" } else { "vslide1up" }],
            Way::Spread(.., by) => ["vzext", "vsll"][..1 + usize::from(*by > 0)].to_vec(),
            Way::Zip(_) => vec!["vwaddu", "vwmaccu"],
            Way::Unzip(runs) => ["vnsrl", "vnsrl", "vslideup"][..2 * runs.len() - 1].to_vec(),
            Way::Shift(.., by) => vec![if *by > 0 { "vsll" } else { "vsrl" }],
        }
    }

    pub fn draft(&self, cx: &mut Cx) -> Value {
        let (goal, ty) = (&self.goal, self.goal.ty);
        let (count, width) = (ty.lanes(), ty.bits());
        let wide = |factor: usize| Type::int(width * factor as u32).times(count / factor);
        let extended = |cx: &mut Cx, (value, first): Run, factor: usize| {
            let (nothing, whole) = (cx.poison(ty.as_int()), cx.view(value, ty.as_int()));
            let front = if first == 0 { whole } else { slide(cx, nothing, whole, first as isize, count) };
            let narrow = cx.view(front, ty.as_int().times(count / factor));
            cx.cast(Cast::ZExt, narrow, wide(factor))
        };
        let slid = |cx: &mut Cx, slide: Simd, vector: Value, pick: Pick| {
            let (ty, scalar) = match pick {
                Pick::Scalar(scalar) => (ty, scalar),
                Pick::Constant(bits) => (ty.as_int(), constants::scalar(cx, bits, width)),
                _ => (ty.as_int(), constants::scalar(cx, 0, width)),
            };
            let vector = cx.view(vector, ty);
            cx.simd(slide, ty, &[vector, scalar])
        };
        match self.way {
            Way::Nothing => cx.poison(ty),
            Way::Layers(ref layers) => layers::draft(cx, goal, layers),
            Way::Scalars(last_alike) => {
                let splat = match goal.wanted().next() {
                    Some((_, Pick::Scalar(scalar))) => cx.make(Op::Splat, ty, &[scalar]),
                    Some((_, Pick::Constant(bits))) => cx.bits(ty, bits),
                    _ => cx.poison(ty),
                };
                goal.picks[last_alike + 1..]
                    .iter()
                    .fold(splat, |vector, &pick| slid(cx, SLIDE_IN_LAST.simd(), vector, pick))
            }
            Way::SlideIn(slide, value, pick) => slid(cx, slide, value, pick),
            Way::Spread(run, factor, by) => {
                let lanes = extended(cx, run, factor);
                if by == 0 { lanes } else { cx.binary_with(Binary::Shl, lanes, by as u32 * width) }
            }
            Way::Zip(runs) => {
                let [low, high] = runs.map(|run| extended(cx, run, 2));
                let high = cx.binary_with(Binary::Shl, high, width);
                cx.binary(Binary::Or, low, high)
            }
            Way::Unzip(ref runs) => {
                let half = |&(value, odd): &Run| {
                    let pairs = cx.view(value, wide(2));
                    let pairs = if odd == 1 { cx.binary_with(Binary::LShr, pairs, width) } else { pairs };
                    let half = cx.simd(NARROW.simd(), ty.as_int().times(count / 2), &[pairs]);
                    cx.view(half, ty.as_int())
                };
                let halves: Vec<Value> = runs.iter().map(half).collect();
                halves[1..].iter().fold(halves[0], |low, &high| slide(cx, low, high, -(count as isize / 2), count))
            }
            Way::Shift(value, factor, by) => {
                let lanes = cx.view(value, wide(factor));
                cx.binary_with(if by > 0 { Binary::Shl } else { Binary::LShr }, lanes, by.unsigned_abs() as u32 * width)
            }
        }
    }
}
