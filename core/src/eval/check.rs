//! The step checker: runs the states before and after a step on the same inputs, and demands refinement.

use super::memory::Memory;
use super::run::{Outcome, Stop};
use super::{Cell, Data, Input, Interpreter, Program, State};
use crate::graph::{Format, Graph, Signature, Type};
use crate::trace::{Counterexample, Verdict};
use std::ops::RangeInclusive;

pub const INPUTS: usize = 64;
/// A large function gets fewer inputs, so that their number times its nodes stays below this.
const WORK: usize = 40_000;
/// An input is used only if the function enters at most this many blocks on it, beyond one turn through each.
const BLOCKS: usize = 100;

/// A recorded run whose states can be executed.
pub trait Subject {
    fn signature(&self) -> &Signature;
    /// The graph as it was read.
    fn input(&mut self) -> &Graph;
    fn run(&mut self, state: u32, interpreters: &mut [Interpreter], fuel: usize) -> Vec<Outcome>;
}

pub struct Checker {
    interpreters: Vec<Interpreter>,
    /// Why inputs had to be dropped.
    obstacle: Option<Stop>,
    fuel: usize,
    /// The state that was run last, with its outcomes.
    last: Option<(u32, Vec<Outcome>)>,
}

/// Two values that should have agreed.
struct Difference {
    place: String,
    before: Vec<String>,
    after: Vec<String>,
    lanes: Vec<u32>,
}

impl Checker {
    /// Picks up to `most` inputs on which the function is well defined.
    ///
    /// Some are so only if a callee does not return, as when it guards a division. Those tell whether anything
    /// undefined has moved before the call.
    pub fn new(subject: &mut impl Subject, most: usize) -> Self {
        let signature = subject.signature().clone();
        let graph = subject.input();
        let (wanted, fuel) = ((WORK / size(graph)).clamp(2, most), BLOCKS + graph.block_count());
        let program = Program::new(graph, true, None);
        let (mut interpreters, mut exiting, mut obstacle) = (Vec::new(), Vec::new(), None);
        for seed in 0..6 * wanted as u32 {
            let mut interpreter = Interpreter::new(Input::seeded(&signature, seed));
            let outcome = interpreter.run(&program, fuel);
            if is_defined(&outcome) {
                interpreters.push(interpreter);
            } else if matches!(outcome.stop, Some(Stop::Undefined(_))) && !outcome.calls.is_empty() {
                interpreter.input.last_call = Some(outcome.calls.len());
                if exiting.len() <= wanted / 4 && is_defined(&interpreter.run(&program, fuel)) {
                    exiting.push(interpreter);
                }
            }
            obstacle = obstacle.or(outcome.stop);
            if interpreters.len() == wanted {
                break;
            }
        }
        interpreters.append(&mut exiting);
        // Lowering a switch multiplies the blocks on a path.
        Self { interpreters, obstacle, fuel: fuel * (4 + graph.block_count()), last: None }
    }

    /// Compares the state before the first of these steps with the one after the last.
    pub fn check(&mut self, subject: &mut impl Subject, steps: RangeInclusive<u32>) -> Verdict {
        let (start, step) = (steps.start() - 1, *steps.end());
        let before = match self.last.take() {
            Some((state, outcomes)) if state == start => outcomes,
            _ => subject.run(start, &mut self.interpreters, self.fuel),
        };
        let after = subject.run(step, &mut self.interpreters, self.fuel);
        let failing = before.iter().zip(&after).position(|(before, after)| difference(before, after).is_some());
        let inputs = before.iter().zip(&after).filter(|(before, after)| are_comparable(before, after)).count() as u32;
        let stand_in = after.iter().find(|outcome| reaches_stand_in(outcome)).and_then(|outcome| outcome.stop.clone());
        self.last = Some((step, after));
        match failing {
            Some(index) => Verdict::Failed(self.shrink(subject, [start, step], self.interpreters[index].input.clone())),
            None if inputs > 0 => Verdict::Held { inputs },
            None => {
                let why = stand_in.or(self.obstacle.clone()).unwrap_or(Stop::Undefined("depends on undefined bits"));
                Verdict::NotChecked { reason: format!("no input runs the function to its end: {why}") }
            }
        }
    }

    /// Makes the lanes of a failing input 0 or 1 wherever it still fails then.
    fn shrink(&self, subject: &mut impl Subject, [before, after]: [u32; 2], mut input: Input) -> Counterexample {
        let mut fails = |input: &Input| {
            let mut run = |state| subject.run(state, &mut [Interpreter::new(input.clone())], self.fuel).remove(0);
            difference(&run(before), &run(after))
        };
        let types: Vec<Type> = input.arguments.iter().map(|argument| argument.ty).collect();
        let numbers = types.iter().enumerate().filter(|(_, ty)| ty.is_int() || ty.is_float());
        for (argument, ty, lane) in
            numbers.flat_map(|(at, &ty)| (0..ty.lanes()).map(move |lane| (at, ty, lane))).take(128)
        {
            let one = ty.format().map_or(1, |format| format.nearest(1.0));
            for simple in [0, one] {
                let old = std::mem::replace(&mut input.arguments[argument].cells[lane], Cell::known(simple));
                if fails(&input).is_some() {
                    break;
                }
                input.arguments[argument].cells[lane] = old;
            }
        }
        let Difference { place, before, after, lanes } = fails(&input).expect("runs repeat, so the input still fails");
        Counterexample { inputs: input.show(), place, before, after, differing: lanes }
    }
}

/// What one run of a state costs, in nodes of one register.
pub fn size(graph: &Graph) -> usize {
    graph.nodes().map(|id| graph[id].ty().lanes().div_ceil(16)).sum::<usize>().max(1)
}

fn is_defined(outcome: &Outcome) -> bool {
    matches!(outcome.stop, None | Some(Stop::Exits)) && !outcome.doubtful
}

fn reaches_stand_in(outcome: &Outcome) -> bool {
    matches!(outcome.stop, Some(Stop::StandIn(_)))
}

fn are_comparable(before: &Outcome, after: &Outcome) -> bool {
    is_defined(before) && !reaches_stand_in(after)
}

fn difference(before: &Outcome, after: &Outcome) -> Option<Difference> {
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
        return whole("the calls", callees(before), callees(after));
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
