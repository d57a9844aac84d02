//! A shuffle as layers. Each is one instruction, which moves some lanes alike and writes them over the layers before.

use super::super::constants::{self, mask_recipe, operand_cost, scalar_cost, vector_cost};
use super::goal::{Goal, Pick};
use super::plan::{CHANGE, UNIT};
use crate::rewrite::prelude::*;
use crate::targets::riscv::operations::{SLIDE_DOWN, SLIDE_UP};
use rustc_hash::FxHashMap;

/// Every order of the layers is tried.
const MOST_LAYERS: usize = 4;

type LaneSet = u128;

#[derive(Clone, Copy, PartialEq)]
enum Move {
    /// Each lane comes from this many lanes further up, or down if that is negative.
    Slide(Value, isize),
    Broadcast(Value, usize),
    /// By the goal's one vector of indices.
    Gather(Value),
    /// Lanes in rising order, to the front.
    Compress(Value),
    Scalar(Value),
    Number(u128),
    /// The goal's constant lanes, each in its place.
    Constants,
}

/// How a layer leaves the earlier ones alone.
#[derive(Clone, Copy, PartialEq)]
enum Cover {
    /// It is the first.
    All,
    /// It writes no lane from this one on.
    Below(usize),
    /// A mask has its lanes, and none of these.
    Masked(LaneSet),
}

#[derive(Clone, Copy)]
pub struct Layer {
    how: Move,
    lanes: LaneSet,
    cover: Cover,
}

impl Move {
    fn source(self) -> Option<Value> {
        match self {
            Move::Slide(value, _) | Move::Broadcast(value, _) | Move::Gather(value) | Move::Compress(value) => {
                Some(value)
            }
            _ => None,
        }
    }

    /// Its result may not be in its source's register.
    fn is_early(self) -> bool {
        self.source().is_some() && !matches!(self, Move::Slide(_, 0..))
    }
}

/// The layers that the lanes fall into, by the move that `how` gives each.
fn group(lanes: impl Iterator<Item = (usize, Move)>) -> Vec<Layer> {
    let mut layers: Vec<Layer> = Vec::new();
    for (lane, how) in lanes {
        match layers.iter_mut().find(|layer| layer.how == how) {
            Some(layer) => layer.lanes |= 1 << lane,
            None => layers.push(Layer { how, lanes: 1 << lane, cover: Cover::All }),
        }
    }
    layers
}

/// For each source, the ways to bring its lanes.
fn choices(goal: &Goal) -> Vec<Vec<Vec<Layer>>> {
    let by_source = group(goal.wanted().map(|(lane, pick)| match pick {
        Pick::Lane(value, _) => (lane, Move::Gather(value)),
        Pick::Scalar(value) => (lane, Move::Scalar(value)),
        _ => (lane, Move::Constants),
    }));
    let ways = |whole: Layer| {
        let own = || goal.wanted().filter(|(lane, _)| whole.lanes >> lane & 1 != 0);
        let by = |how: &dyn Fn(usize, Pick) -> Option<Move>| {
            group(own().filter_map(|(lane, pick)| Some((lane, how(lane, pick)?))))
        };
        let from = |pick| if let Pick::Lane(_, from) = pick { Some(from) } else { None };
        let mut ways = vec![vec![whole]];
        if let Move::Gather(value) = whole.how {
            ways.push(by(&|lane, pick| Some(Move::Slide(value, from(pick)? as isize - lane as isize))));
            ways.push(by(&|_, pick| Some(Move::Broadcast(value, from(pick)?))));
            let rises = own().map(|(_, pick)| from(pick)).is_sorted_by(|a, b| a < b);
            if rises && whole.lanes.wrapping_add(1).is_power_of_two() {
                ways.push(vec![Layer { how: Move::Compress(value), ..whole }]);
            }
        }
        ways.push(by(&|_, pick| if let Pick::Constant(bits) = pick { Some(Move::Number(bits)) } else { None }));
        ways.retain(|layers| (1..=MOST_LAYERS).contains(&layers.len()));
        ways
    };
    by_source.into_iter().map(ways).collect()
}

/// For each way to split the goal into layers, their best order and its cost.
pub fn plans(goal: &Goal) -> Vec<(Vec<Layer>, u32)> {
    let mut splits = vec![Vec::new()];
    for ways in choices(goal) {
        let joined =
            splits.iter().flat_map(|split: &Vec<Layer>| ways.iter().map(move |way| [&split[..], way].concat()));
        splits = joined.filter(|split| split.len() <= MOST_LAYERS).collect();
    }
    let mut search = Search { goal, mask_costs: FxHashMap::default(), best: None };
    let best = |mut layers: Vec<Layer>| {
        let fixed = fixed_cost(goal, &layers);
        search.arrange(&mut layers, 0, fixed);
        search.best.take()
    };
    splits.into_iter().filter(|split| !split.is_empty()).filter_map(best).collect()
}

fn indices(goal: &Goal, layers: &[Layer]) -> Vec<Lane> {
    let index = |pick: &Pick| match *pick {
        Pick::Lane(value, from) if layers.iter().any(|layer| layer.how == Move::Gather(value)) => {
            Lane::Bits(from as u128)
        }
        _ => Lane::Poison,
    };
    goal.picks.iter().map(index).collect()
}

fn constant_lanes(goal: &Goal) -> Vec<Lane> {
    goal.picks
        .iter()
        .map(|pick| if let Pick::Constant(bits) = pick { Lane::Bits(*bits) } else { Lane::Poison })
        .collect()
}

/// The lanes of `source` that the goal reads.
fn read_lanes(goal: &Goal, source: Value) -> LaneSet {
    goal.picks.iter().fold(0, |all, pick| match *pick {
        Pick::Lane(value, from) if value == source => all | 1 << from,
        _ => all,
    })
}

/// What the layers need in registers, in whichever order they come.
fn fixed_cost(goal: &Goal, layers: &[Layer]) -> u32 {
    let (width, gathers) = (goal.ty.bits(), layers.iter().any(|layer| matches!(layer.how, Move::Gather(_))));
    let own = |layer: &Layer| match layer.how {
        Move::Slide(_, by) => u32::from(by.abs() > 31),
        Move::Broadcast(_, lane) => u32::from(lane > 31),
        Move::Compress(value) => {
            mask_recipe(read_lanes(goal, value), !read_lanes(goal, value) & ones(goal.picks.len() as u32), goal.ty).cost
        }
        Move::Number(bits) => operand_cost(bits, width),
        Move::Constants => vector_cost(&constant_lanes(goal), width),
        Move::Gather(_) | Move::Scalar(_) => 0,
    };
    // A gather is slower than a slide, so it loses a tie.
    UNIT * layers.iter().map(own).sum::<u32>()
        + if gathers { UNIT * vector_cost(&indices(goal, layers), width) + 1 } else { 0 }
}

/// The search for the best order of some layers.
struct Search<'a> {
    goal: &'a Goal,
    /// By the lanes that a mask has, and those that it has not. Orders and splits share most of their masks.
    mask_costs: FxHashMap<(LaneSet, LaneSet), u32>,
    best: Option<(Vec<Layer>, u32)>,
}

impl Search<'_> {
    /// The cheapest way to write a layer over the lanes `done`. `change` is the cost of working on fewer lanes.
    fn cover(&mut self, layer: Layer, done: LaneSet, change: u32) -> Option<(Cover, u32)> {
        let goal = self.goal;
        if done == 0 {
            return Some((Cover::All, if matches!(layer.how, Move::Slide(_, 0) | Move::Constants) { 0 } else { UNIT }));
        }
        let (count, last) = (goal.picks.len(), 128 - layer.lanes.leading_zeros());
        let unmasked = match layer.how {
            Move::Compress(_) => return None,
            Move::Slide(_, by) if done & ones(last) & !ones((-by).max(0) as u32) == 0 => {
                Some(match done >> (last - 1) {
                    0 => (Cover::Below(count), UNIT),
                    _ => (Cover::Below(last as usize), UNIT + change),
                })
            }
            Move::Scalar(_) if layer.lanes == 1 => Some((Cover::Below(1), UNIT)),
            Move::Number(bits) if layer.lanes == 1 => Some((
                Cover::Below(1),
                UNIT * (1 + scalar_cost(bits, goal.ty.bits()) - operand_cost(bits, goal.ty.bits())),
            )),
            // A splat, slid into place.
            Move::Scalar(_) | Move::Number(_) if done & ones(last) & !ones(layer.lanes.trailing_zeros()) == 0 => {
                Some(if done >> (last - 1) == 0 {
                    (Cover::Below(count), 2 * UNIT)
                } else {
                    (Cover::Below(last as usize), 2 * UNIT + change)
                })
            }
            _ => None,
        };
        // A mask takes at least one instruction.
        if unmasked.is_some_and(|found| found.1 < 2 * UNIT) {
            return unmasked;
        }
        let mask =
            self.mask_costs.entry((layer.lanes, done)).or_insert_with(|| mask_recipe(layer.lanes, done, goal.ty).cost);
        let masked = (Cover::Masked(done), UNIT + UNIT * *mask);
        Some(unmasked.filter(|found| found.1 < masked.1).unwrap_or(masked))
    }

    /// Tries each order of the layers from `at` on.
    fn arrange(&mut self, layers: &mut [Layer], at: usize, cost: u32) {
        let goal = self.goal;
        let cost = cost + if at == layers.len() { UNIT * copies(goal, layers) } else { 0 };
        // Only the first layer can be free.
        let least = cost + UNIT * (layers.len() - at.max(1)) as u32;
        if self.best.as_ref().is_some_and(|best| best.1 <= least) {
            return;
        }
        if at == layers.len() {
            self.best = Some((layers.to_vec(), cost));
        }
        for next in at..layers.len() {
            layers.swap(at, next);
            let is_alone = !goal.has_neighbours && layers.len() == 2 && matches!(layers[0].how, Move::Slide(_, 0));
            let done = layers[..at].iter().fold(0, |done, layer| done | layer.lanes);
            if let Some((cover, own)) = self.cover(layers[at], done, if is_alone { 1 } else { CHANGE }) {
                layers[at].cover = cover;
                self.arrange(layers, at + 1, cost + own);
            }
            layers.swap(at, next);
        }
    }
}

/// How many copies the register allocator is likely to need.
fn copies(goal: &Goal, layers: &[Layer]) -> u32 {
    let reads = |from: usize, value: Option<Value>| {
        value.is_some() && layers[from..].iter().any(|layer| layer.how.source() == value)
    };
    let is_merge = |layer: &Layer| {
        matches!(layer.cover, Cover::Masked(_)) && matches!(layer.how, Move::Slide(_, 0)) | layer.how.source().is_none()
    };
    let (first, kept) = (layers[0].how, matches!(layers[0].how, Move::Slide(_, 0)));
    // A source that is written over in place must be copied if a later layer needs it, or cannot share with it.
    let overwrites = layers.get(1).is_some_and(|second| {
        kept && !is_merge(second)
            && (reads(2, first.source()) || (second.how.is_early() && second.how.source() == first.source()))
    });
    // Only the first layer and a merge can choose their register.
    let is_home = match layers.iter().rposition(is_merge) {
        Some(at) => !reads(at + 1, goal.home),
        None if kept && !overwrites => first.source() == goal.home,
        None => !(reads(1, goal.home) || (first.is_early() && first.source() == goal.home)),
    };
    u32::from(overwrites) + u32::from(goal.home.is_some() && !is_home)
}

pub fn mnemonic(layer: &Layer) -> Option<&'static str> {
    Some(match (layer.how, layer.cover) {
        (Move::Slide(_, 0) | Move::Constants, Cover::All) => return None,
        (Move::Slide(_, ..0), _) => "vslideup",
        (Move::Slide(_, 1..), _) => "vslidedown",
        (Move::Broadcast(..), _) => "vrgather.vi",
        (Move::Gather(_), _) => "vrgather.vv",
        (Move::Compress(_), _) => "vcompress",
        (_, Cover::Masked(_)) => "vmerge",
        _ => "vmv",
    })
}

fn flags(cx: &mut Cx, ty: Type, set: LaneSet, clear: LaneSet) -> Value {
    let lane = |lane: usize| if (set | clear) >> lane & 1 != 0 { Lane::Bits(set >> lane & 1) } else { Lane::Poison };
    cx.constant(ty.of(Type::FLAG), (0..ty.lanes()).map(lane))
}

/// Lanes of `vector` from `by` lanes further up, over the lanes of `rest` below `end`.
pub fn slide(cx: &mut Cx, rest: Value, vector: Value, by: isize, end: usize) -> Value {
    let [amount, end] = [by.unsigned_abs(), end].map(|number| cx.int(Type::I64, number as i64));
    cx.simd(if by < 0 { SLIDE_UP.simd() } else { SLIDE_DOWN.simd() }, cx.ty(rest), &[rest, vector, amount, end])
}

pub fn draft(cx: &mut Cx, goal: &Goal, layers: &[Layer]) -> Value {
    let (ty, count, nothing) = (goal.ty, goal.picks.len(), cx.poison(goal.ty));
    layers.iter().fold(nothing, |below, layer| {
        let source = layer.how.source().map_or(nothing, |value| cx.view(value, ty));
        let moved = match layer.how {
            Move::Slide(_, by) if let Cover::Below(end) = layer.cover => return slide(cx, below, source, by, end),
            Move::Scalar(scalar) if layer.lanes == 1 && !matches!(layer.cover, Cover::Masked(_)) => {
                return cx.insert(below, scalar, 0);
            }
            Move::Number(bits) if layer.cover == Cover::Below(1) => {
                let (below, scalar) = (cx.bitcast(below, ty.as_int()), constants::scalar(cx, bits, ty.bits()));
                let inserted = cx.insert(below, scalar, 0);
                return cx.bitcast(inserted, ty);
            }
            Move::Slide(_, 0) => source,
            Move::Slide(_, by) => slide(cx, nothing, source, by, count),
            Move::Broadcast(_, lane) => {
                let index = cx.int(Type::I64, lane as i64);
                cx.simd(Simd::Gather, ty, &[source, index])
            }
            Move::Gather(_) => {
                let indices = cx.constant(ty.as_int(), indices(goal, layers));
                cx.simd(Simd::Gather, ty, &[source, indices])
            }
            Move::Compress(value) => {
                let kept = flags(cx, ty, read_lanes(goal, value), u128::MAX);
                cx.simd(Simd::Compress, ty, &[source, kept])
            }
            Move::Scalar(scalar) if layer.lanes.is_power_of_two() && matches!(layer.cover, Cover::Below(_)) => {
                cx.insert(nothing, scalar, 0)
            }
            Move::Scalar(scalar) => cx.make(Op::Splat, ty, &[scalar]),
            Move::Number(bits) => cx.bits(ty, bits),
            Move::Constants => cx.constant(ty, constant_lanes(goal)),
        };
        match layer.cover {
            Cover::All => moved,
            Cover::Below(end) => slide(cx, below, moved, -(layer.lanes.trailing_zeros() as isize), end),
            Cover::Masked(done) => {
                let flags = flags(cx, ty, layer.lanes, done);
                cx.select(flags, moved, below)
            }
        }
    })
}
