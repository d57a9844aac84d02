//! Whether one run refines another, and a simple input on which it does not.

use super::run::{Outcome, Stop};
use super::{Cell, Data, Input, Memory, State};
use crate::graph::{Format, Type, ones};
use crate::trace::Counterexample;

/// How many simpler inputs are tried.
const MOST_ATTEMPTS: usize = 400;

/// The place of a difference in which functions are called.
pub const CALLS: &str = "the calls";

/// Two values that should have agreed.
pub struct Difference {
    place: String,
    before: Vec<String>,
    after: Vec<String>,
    lanes: Vec<u32>,
}

/// If an input fails, what fails once its lanes are as simple as they can be.
pub fn counterexample(mut input: Input, mut fails: impl FnMut(&Input) -> Option<Difference>) -> Option<Counterexample> {
    let mut found = fails(&input)?;
    let numbers = input.arguments.iter().enumerate().filter(|(_, data)| data.ty.is_int() || data.ty.is_float());
    let places: Vec<_> = numbers.flat_map(|(at, data)| (0..data.cells.len()).map(move |lane| (at, lane))).collect();
    let mut attempts = 0..MOST_ATTEMPTS;
    for simpler in [plain_values, with_fewer_bits] {
        for &(argument, lane) in &places {
            let (ty, old) = (input.arguments[argument].ty, input.arguments[argument].cells[lane]);
            for (bits, _) in simpler(old, ty).into_iter().zip(&mut attempts) {
                input.arguments[argument].cells[lane] = Cell::known(bits);
                if let Some(difference) = fails(&input) {
                    found = difference;
                    break;
                }
                input.arguments[argument].cells[lane] = old;
            }
        }
    }
    let Difference { place, before, after, lanes } = found;
    Some(Counterexample { inputs: input.show(), place, before, after, differing: lanes })
}

fn plain_values(_: Cell, ty: Type) -> Vec<u128> {
    vec![0, ty.format().map_or(1, |format| format.nearest(1.0))]
}

/// Values that are easier to read than this one, and have something of it.
fn with_fewer_bits(cell: Cell, ty: Type) -> Vec<u128> {
    if !cell.is_known() || plain_values(cell, ty).contains(&cell.bits) {
        return Vec::new();
    }
    let (bits, all) = (cell.bits, ones(ty.bits()));
    if let Some(format) = ty.format() {
        let round = [-1.0, 2.0, 3.0, 0.5].map(|number| format.nearest(number));
        return round.into_iter().chain([bits & !ones(format.fraction_bits())]).collect();
    }
    let widths = (1..ty.bits()).filter(|width| *width < 8 || width % 8 == 0);
    let near_zero = widths.flat_map(|width| [bits & ones(width), (bits | !ones(width)) & all]);
    near_zero.chain([1 << bits.ilog2()]).take_while(|&simpler| simpler != bits).collect()
}

pub fn is_defined(outcome: &Outcome) -> bool {
    matches!(outcome.stop, None | Some(Stop::Exits)) && !outcome.doubtful
}

pub fn reaches_stand_in(outcome: &Outcome) -> bool {
    matches!(outcome.stop, Some(Stop::StandIn(_)))
}

pub fn are_comparable(before: &Outcome, after: &Outcome) -> bool {
    is_defined(before) && !reaches_stand_in(after)
}

pub fn difference(before: &Outcome, after: &Outcome) -> Option<Difference> {
    if !are_comparable(before, after) {
        return None;
    }
    let whole = |place: &str, before, after| Some(Difference { place: place.into(), before, after, lanes: vec![0] });
    if before.stop != after.stop {
        let ending = |outcome: &Outcome| vec![outcome.stop.as_ref().map_or("it returns".into(), Stop::to_string)];
        return whole("the run", ending(before), ending(after));
    }
    let callees = |outcome: &Outcome| outcome.calls.iter().map(|call| format!("@{}", call.0)).collect::<Vec<_>>();
    if callees(before) != callees(after) {
        return whole(CALLS, callees(before), callees(after));
    }
    let in_calls = before.calls.iter().zip(&after.calls).find_map(|(old, new)| {
        let mut arguments = old.1.iter().zip(&new.1);
        let argument = arguments.find_map(|(a, b)| in_value(|| format!("an argument of @{}", old.0), a, b));
        argument.or_else(|| in_memory(&old.2, &new.2))
    });
    let place = |index: usize| {
        if before.results.len() == 1 { "the result".into() } else { format!("member {index} of the result") }
    };
    let mut results = before.results.iter().zip(&after.results).enumerate();
    let in_result = || results.find_map(|(index, (old, new))| in_value(|| place(index), old, new));
    in_calls.or_else(in_result).or_else(|| in_memory(&before.memory, &after.memory))
}

fn in_memory(before: &Memory, after: &Memory) -> Option<Difference> {
    let wrong = |&address: &u64| !refines(before.byte(address), after.byte(address), Type::I8);
    let start = before.written().chain(after.written()).filter(wrong).min()? & !15;
    let line = |memory: &Memory| memory.load(start, Type::I8.times(16));
    in_value(|| format!("the memory at {start:#x}"), &line(before), &line(after))
}

fn in_value(place: impl Fn() -> String, before: &Data, after: &Data) -> Option<Difference> {
    let wrong = |&lane: &usize| !refines(before.cells[lane], after.cells[lane], before.ty);
    let lanes: Vec<u32> = (0..before.cells.len()).filter(wrong).map(|lane| lane as u32).collect();
    (!lanes.is_empty()).then(|| Difference { place: place(), before: before.show(), after: after.show(), lanes })
}

fn refines(before: Cell, after: Cell, ty: Type) -> bool {
    // A NaN stays one when it is cast to an integer of its own width.
    let is_nan = |bits| Format::ALL.into_iter().any(|format| format.bits() == ty.bits() && format.is_nan(bits));
    match (before.state, after.state) {
        (State::Poison | State::MaybePoison, _) => true,
        (_, State::Poison) => false,
        (State::Nan, _) if !is_nan(after.bits) => false,
        _ => (before.bits ^ after.bits) & !before.unknown == 0,
    }
}
