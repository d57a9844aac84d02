//! The ways to do a shuffle, at each lane width that it can be seen in: as layers, or as arithmetic on wider lanes.

use super::super::constants::{self, scalar_cost};
use super::goal::{Goal, Pick};
use super::layers::{self, Layer, slide};
use crate::isa::patterns::holder;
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
    /// Lanes are extended to this many times their width.
    Spread(Run, usize),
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
        let layered = layers::plans(&goal).into_iter().map(|(layers, cost)| {
            (Way::Layers(layers), if cost == 0 || wider == 0 { cost } else { cost + change + 1 })
        });
        let others = [spread(&goal), zip(&goal), unzip(&goal), shift(&goal)];
        let others = others.into_iter().flatten().map(|(way, cost)| (way, cost + change));
        let nothing = goal.wanted().next().is_none().then_some((Way::Nothing, 0));
        let all = nothing.into_iter().chain(layered).chain(others).chain(scalars(&goal).filter(|_| wider == 0));
        plans.extend(all.map(|(way, cost)| Plan { goal: goal.clone(), way, cost }));
    }
    plans.sort_by_cached_key(|plan| plan.cost);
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
    factors(goal).find_map(|factor| {
        goal.wanted().all(|(lane, pick)| lane % factor == 0 || pick == Pick::Constant(0)).then_some(())?;
        let run = run(every(goal, factor, 0), 1)?;
        Some((Way::Spread(run, factor), UNIT + preparation(goal, &[run])))
    })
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
    (by != 0).then_some((
        Way::Shift(value, factor, by),
        UNIT + UNIT * u32::from(by.unsigned_abs() as u32 * goal.ty.bits() > 31),
    ))
}

fn scalars(goal: &Goal) -> Option<(Way, u32)> {
    let (_, first) = goal.wanted().next()?;
    let last_alike = goal.wanted().find(|(_, pick)| *pick != first)?.0 - 1;
    let cost = |pick: &Pick| match *pick {
        Pick::Lane(..) => None,
        Pick::Constant(bits) => Some(UNIT * (1 + scalar_cost(bits, goal.ty.bits()) + u32::from(goal.ty.is_float()))),
        _ => Some(UNIT),
    };
    let rest: Option<u32> = goal.picks[last_alike + 1..].iter().map(cost).sum();
    Some((Way::Scalars(last_alike), cost(&first)? + rest?))
}

impl Plan {
    pub fn mnemonics(&self) -> Vec<&'static str> {
        match &self.way {
            Way::Nothing => Vec::new(),
            Way::Layers(layers) => layers.iter().filter_map(layers::mnemonic).collect(),
            Way::Scalars(_) => vec!["vmv", "vslide1down for each lane"],
            Way::Spread(..) => vec!["vzext"],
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
        match self.way {
            Way::Nothing => cx.poison(ty),
            Way::Layers(ref layers) => layers::draft(cx, goal, layers),
            Way::Scalars(last_alike) => {
                let scalar = |cx: &mut Cx, pick: Pick| match pick {
                    Pick::Scalar(scalar) => scalar,
                    Pick::Constant(bits) if ty.is_float() => cx.bits(ty.lane(), bits),
                    Pick::Constant(bits) => constants::scalar(cx, bits, width),
                    _ => cx.poison(holder(ty)),
                };
                let first = scalar(cx, goal.wanted().next().map_or(Pick::Any, |first| first.1));
                let splat = cx.make(Op::Splat, ty, &[first]);
                goal.picks[last_alike + 1..].iter().fold(splat, |vector, &pick| {
                    let next = scalar(cx, pick);
                    cx.simd(Simd::SlideIn, ty, &[vector, next])
                })
            }
            Way::Spread(run, factor) => extended(cx, run, factor),
            Way::Zip(runs) => {
                let [low, high] = runs.map(|run| extended(cx, run, 2));
                let high = cx.binary_with(Binary::Shl, high, width);
                cx.binary(Binary::Or, low, high)
            }
            Way::Unzip(ref runs) => {
                let half = |&(value, odd): &Run| {
                    let pairs = cx.view(value, wide(2));
                    let pairs = if odd == 1 { cx.binary_with(Binary::LShr, pairs, width) } else { pairs };
                    let half = cx.simd(Simd::Convert(Cast::Trunc), ty.as_int().times(count / 2), &[pairs]);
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
