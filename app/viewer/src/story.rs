//! The run as a short story: which steps are worth stopping at, and the rows of the step list.

use crate::protocol::{DeclinedRow, Overview, StepRow};
use lanescope_core::trace::{Problem, Rule};
use std::ops::RangeInclusive;

/// A place in the story: a step, or a refusal in the state after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    pub step: u32,
    pub declined: Option<u32>,
}

impl Position {
    pub fn at(step: u32) -> Self {
        Self { step, declined: None }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Row {
    Phase(u32),
    Step(u32),
    Declined(DeclinedRow),
    /// Routine steps, folded away.
    Folded(RangeInclusive<u32>),
}

impl Row {
    pub fn holds(&self, position: Position) -> bool {
        match self {
            Self::Phase(_) => false,
            Self::Step(step) => position == Position::at(*step),
            Self::Declined(row) => position.declined == Some(row.index),
            Self::Folded(steps) => position.declined.is_none() && steps.contains(&position.step),
        }
    }
}

impl Overview {
    pub fn last_step(&self) -> u32 {
        self.steps.len() as u32
    }

    pub fn step(&self, number: u32) -> Option<&StepRow> {
        self.steps.get(number.checked_sub(1)? as usize)
    }

    pub fn rule_of(&self, number: u32) -> Option<&Rule> {
        self.rules.get(self.step(number)?.1 as usize)
    }

    pub fn loop_steps(&self) -> Option<RangeInclusive<u32>> {
        match self.problem {
            Some(Problem::Loop { first, last, .. }) => Some(first..=last),
            _ => None,
        }
    }

    /// The two ends and the steps of a loop are never routine.
    pub fn is_notable(&self, number: u32) -> bool {
        number == self.last_step()
            || self.loop_steps().is_some_and(|steps| steps.contains(&number))
            || self.rule_of(number).is_none_or(|rule| !rule.routine)
    }

    /// Each phase that has steps, with those steps.
    pub fn phase_spans(&self) -> Vec<(u32, RangeInclusive<u32>)> {
        let mut first = 1;
        let span = |steps: &[StepRow]| {
            first += steps.len() as u32;
            (steps[0].0, first - steps.len() as u32..=first - 1)
        };
        self.steps.chunk_by(|a, b| a.0 == b.0).map(span).collect()
    }

    /// The nearest place before or after `here` that has a row of its own in [`Self::rows`].
    pub fn stop_beside(&self, here: Position, forwards: bool, shown: impl Fn(u32) -> bool) -> Option<Position> {
        let refusals = self.declined.iter().filter(|row| !self.rules[row.rule as usize].routine);
        let mut refusals = refusals.map(|row| Position { step: row.state, declined: Some(row.index) });
        let is_stop = |&step: &u32| Position::at(step) != here && shown(step);
        if forwards {
            let step = (here.step + 1..=self.last_step()).find(is_stop).map(Position::at);
            step.into_iter().chain(refusals.find(|&stop| stop > here)).min()
        } else {
            (0..=here.step).rfind(is_stop).map(Position::at).max(refusals.rfind(|&stop| stop < here))
        }
    }

    /// The rows of the step list. `shown` says which steps get a row of their own; the others are folded, or with a
    /// filter, left out.
    pub fn rows(&self, shown: impl Fn(u32) -> bool, filtered: bool) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut phase = None;
        let mut enter = |rows: &mut Vec<Row>, next: u32| {
            rows.extend((phase.replace(next) != Some(next)).then_some(Row::Phase(next)))
        };
        let mut declined =
            self.declined.iter().filter(|row| !filtered && !self.rules[row.rule as usize].routine).peekable();
        for number in 0..=self.last_step() {
            let is_shown = shown(number);
            if let Some(step) = self.step(number).filter(|_| is_shown || !filtered) {
                enter(&mut rows, step.0);
            }
            match rows.last_mut() {
                _ if is_shown => rows.push(Row::Step(number)),
                _ if filtered => {}
                Some(Row::Folded(steps)) => *steps = *steps.start()..=number,
                _ => rows.push(Row::Folded(number..=number)),
            }
            while let Some(row) = declined.next_if(|row| row.state <= number) {
                enter(&mut rows, row.phase);
                rows.push(Row::Declined(row.clone()));
            }
        }
        rows
    }
}
