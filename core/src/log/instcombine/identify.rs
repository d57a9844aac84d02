//! Works out which instruction each line prints.
//!
//! LLVM numbers unnamed values afresh for each line, and hands names from one instruction to another without a word.
//! So `%7 = add ...` may be the `%7` that we know, changed in place; a new instruction, which pushes the later ones
//! down; or another that has moved. Where that is in doubt, each reading is tried on the lines that follow, and the
//! one that meets the fewest surprises is taken.

use super::choices::Choice;
use super::reading::{Mention, Reading, Statement};
use crate::log::line::Line;

/// How many lines settle a doubt, and how many readings of them are kept.
const LOOKAHEAD: usize = 64;
const WIDTH: usize = 6;
/// A reading is dropped once it has met this many surprises more than the best.
const MARGIN: u32 = 5;
/// A lead settles the doubt once it has lasted: a lead of 4 surprises for 3 lines, or one of 1 for 12.
const DECISIVE: usize = 12;
/// Copying or searching a reading costs its number of values. This much takes some seconds.
const WORK_LIMIT: u64 = 600_000_000;

/// How many lines come before InstCombine takes the first instruction off its worklist.
pub fn first_worklist(lines: &[(u32, Line)]) -> usize {
    // `New =` is here the second half of a folded operand.
    let fills = |line: &Line| {
        use Line::*;
        matches!(line, Iteration(_) | Queued(_) | Dead(_) | Folded { .. } | OperandFolded(_) | New(_))
    };
    lines.iter().take_while(|(_, line)| fills(line)).count()
}

/// What each line mentions. If the function is too large, the answer stops short.
pub fn identify<'a>(lines: &[(u32, Line<'a>)]) -> Vec<Option<Mention<'a>>> {
    let statements: Vec<Statement> = lines.iter().map(|&(_, line)| Statement::new(line)).collect();
    let worklist = first_worklist(lines);
    let mut reading = Reading::default();
    let mut mentions = Vec::new();
    let mut work = 0;
    for index in 0..statements.len() {
        if work > WORK_LIMIT {
            break;
        }
        let ahead = &statements[index..statements.len().min(index + LOOKAHEAD)];
        let choice = if index < worklist { reading.listed(&ahead[0]) } else { choose(&reading, ahead, &mut work) };
        mentions.push(reading.take(ahead, choice));
        work += reading.values.take_work();
    }
    mentions
}

/// The best way to read the first of the statements.
fn choose<'a>(reading: &Reading<'a>, statements: &[Statement<'a>], work: &mut u64) -> Choice {
    let choices = reading.choices(&statements[0]);
    if let [only] = choices[..] {
        return only;
    }
    *work += reading.values.take_work() + reading.values.len() as u64;
    // Each reading is kept with the choice that it began with, and the best comes first.
    let mut readings = vec![(None, reading.clone())];
    for index in 0..statements.len() {
        let mut next: Vec<(Option<Choice>, Reading)> = Vec::new();
        for (first, reading) in readings {
            let choices = reading.choices(&statements[index]);
            *work += reading.values.take_work() + ((choices.len() - 1) * reading.values.len()) as u64;
            let copies = std::iter::repeat_n(reading, choices.len());
            for (choice, mut reading) in choices.into_iter().zip(copies) {
                reading.take(&statements[index..], choice);
                *work += reading.values.take_work();
                let rank = next.partition_point(|(_, other)| other.surprises <= reading.surprises);
                next.insert(rank, (first.or(Some(choice)), reading));
            }
        }
        let bar = next[0].1.surprises + MARGIN;
        next.truncate(WIDTH);
        next.retain(|(_, reading)| reading.surprises < bar);
        readings = next;
        let (best, leader) = &readings[0];
        let rival = readings.iter().find(|(first, _)| first != best);
        if rival.is_none_or(|(_, rival)| (rival.surprises - leader.surprises) as usize * index >= DECISIVE) {
            break;
        }
    }
    readings[0].0.unwrap_or(choices[0])
}
