//! Running two functions on the same inputs, to see whether the second refines the first.

use super::difference::{Difference, counterexample, difference, is_defined};
use super::limits::{has_loose_flags, has_plain_pointers, has_tame_floats};
use super::run::{Outcome, Stop};
use super::{Input, Interpreter, Program, size};
use crate::graph::Function;
use crate::trace::Counterexample;

const MOST_INPUTS: u32 = 200;
/// Inputs are tried until about so many nodes have been run.
const WORK: usize = 4_000_000;
/// How many blocks the source may enter. The target may enter more.
const FUEL: usize = 1500;

pub struct Trial<'a> {
    source: &'a Function,
    programs: [Program<'a>; 2],
    has_pointers_apart: bool,
}

/// What came of the seeded inputs.
#[derive(Default)]
pub struct Sample {
    /// On so many of them the target refined the source, before any on which it did not.
    pub held: u32,
    pub failure: Option<Counterexample>,
    /// Why the first input that could not be used was of no use.
    pub obstacle: Option<String>,
}

impl<'a> Trial<'a> {
    /// The two have one signature.
    pub fn new(source: &'a Function, target: &'a Function) -> Self {
        let programs = [source, target].map(|function| Program::new(&function.graph, true, None));
        let has_pointers_apart = source.promises.has_pointers_apart || target.promises.has_pointers_apart;
        Self { source, programs, has_pointers_apart }
    }

    pub fn sample(&self) -> Sample {
        self.sample_within(WORK)
    }

    pub fn sample_within(&self, most_work: usize) -> Sample {
        let block_size = size(&self.source.graph).div_ceil(self.source.graph.block_count());
        let (mut sample, mut work) = (Sample::default(), 0);
        let seeds = (0..).filter(|&seed| !(self.has_pointers_apart && Input::overlaps(seed)));
        for seed in seeds.take(4 * MOST_INPUTS as usize) {
            let input = Input::seeded(&self.source.signature, seed);
            let mut run = Interpreter::new(input.clone());
            let (before, path) = run.run_with_path(&self.programs[0], self.fuel());
            work += block_size * path.len();
            match self.compare(&run, &before) {
                Ok(None) => sample.held += 1,
                Ok(Some(_)) => return Sample { failure: self.refute_with(input), ..sample },
                Err(why) => sample.obstacle = sample.obstacle.or(Some(why)),
            }
            if sample.held == MOST_INPUTS || work > most_work {
                break;
            }
        }
        sample
    }

    /// A counterexample like this input, if the target fails on that for some choice of its undefined bits.
    pub fn refute(&self, input: &Input) -> Option<Counterexample> {
        input.with_other_junk().find_map(|input| self.refute_with(input))
    }

    fn refute_with(&self, input: Input) -> Option<Counterexample> {
        counterexample(input, |input| {
            let mut run = Interpreter::new(input.clone());
            let before = run.run(&self.programs[0], self.fuel());
            self.compare(&run, &before).ok().flatten()
        })
    }

    fn fuel(&self) -> usize {
        FUEL + self.source.graph.block_count()
    }

    /// Runs the target on what the source was run on. The error says why the input tells nothing.
    fn compare(&self, source: &Interpreter, before: &Outcome) -> Result<Option<Difference>, String> {
        if !is_defined(before) {
            let why = before.stop.clone().unwrap_or(Stop::Undefined("depends on undefined bits"));
            return Err(format!("in the source, {why}"));
        }
        let [old, new] = [&self.programs[0], &self.programs[1]].map(|program| program.graph);
        let mut target = Interpreter::new(source.input.clone());
        let after = target.run(&self.programs[1], 16 * self.fuel() + new.block_count());
        if let Some(why @ (Stop::TooLong | Stop::Unknown(_))) = &after.stop {
            return Err(format!("in the target, {why}"));
        }
        let Some(found) = difference(before, &after) else { return Ok(None) };
        if before.strays || !has_plain_pointers(old, source) {
            return Err("they differ, but the source has a pointer that may not be valid".into());
        }
        if has_loose_flags(old) && !(has_tame_floats(old, source) && has_tame_floats(new, &target)) {
            return Err("they differ, but the fast-math flags may allow that".into());
        }
        Ok(Some(found))
    }
}
