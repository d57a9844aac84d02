//! Finds the cycle in which a cut-off log ends.
//!
//! Each visit that changes something gets a signature: its text without the names of short-lived nodes. Repeating
//! signatures are a loop if they last to the end of the log, and if each turn works on what the turns before it made.
//! Steady progress along a chain of similar nodes takes up another old node in each turn.

use super::excerpt::lines_between;
use super::line::Line;
use super::reader::Function;
use super::{dag, instcombine};
use crate::trace::{Problem, Trace};
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

const FEWEST_TURNS: usize = 3;

pub struct Cycle {
    /// The lines at which these turns begin.
    pub first_turn: u32,
    pub second_turn: u32,
    /// The lines before this one are enough for the loop to be found again.
    pub enough_turns: u32,
    pub turns: usize,
}

impl Cycle {
    /// The report on a trace that ends after the first turn.
    pub fn problem(&self, trace: &Trace) -> Option<Problem> {
        let in_loop = |(line, _)| line >= self.first_turn;
        let start = trace.steps.iter().position(|step| step.log_lines.is_some_and(in_loop))?;
        let turn = &trace.steps[start..];
        let mut report = format!(
            "LLVM is in a loop with a period of {} step{}. From line {} the log repeats it {} times, until it is cut \
             off. One turn:",
            turn.len(),
            if turn.len() == 1 { "" } else { "s" },
            self.first_turn,
            self.turns,
        );
        for (number, step) in (start + 1..).zip(turn) {
            report += &format!("\n  step {number}: {}", step.explanation);
        }
        Some(Problem::Loop { first: start as u32 + 1, last: trace.steps.len() as u32, report })
    }
}

/// What a visit takes up. Nodes are counted in the order of their making.
pub struct Visit {
    pub line: u32,
    pub node: usize,
    /// The youngest node that the log has shown so far.
    pub newest: usize,
}

struct Change<'a> {
    line: u32,
    /// How many visits before it changed nothing.
    idle: usize,
    texts: Vec<&'a str>,
}

/// The changes since the last dump.
#[derive(Default)]
struct Tail<'a> {
    changes: Vec<Change<'a>>,
    /// The first and last change that mention each name. Those of the dump have no first.
    mentions: FxHashMap<&'a str, (Option<usize>, usize)>,
    /// Changes after the numbers wrapped.
    unread: usize,
    /// The visits since the last change.
    idle: usize,
}

/// Looks at the lines from `first_line` on.
pub fn find(function: &Function, first_line: u32) -> Option<Cycle> {
    let excerpt = &function.lines.text;
    let Tail { mut changes, mentions, unread, idle } = read_tail(excerpt, first_line);
    // The last visit may be incomplete.
    changes.pop();
    let lasts = |name: &str| {
        mentions.get(name).is_some_and(|&(first, last)| first.is_none_or(|first| last - first > changes.len() / 2))
    };
    let signature = |change: &Change| {
        let mut hasher = FxHasher::default();
        for (piece, is_name) in change.texts.iter().flat_map(|text| pieces(text)) {
            (if !is_name || lasts(piece) { piece } else { "?" }).hash(&mut hasher);
        }
        hasher.finish()
    };
    let backwards: Vec<u64> = changes.iter().rev().map(signature).collect();
    let (length, period) = longest_periodic_prefix(&backwards)?;
    let start = changes.len() - length;
    let line_of = |index: usize| changes.get(index).map_or(u32::MAX, |change| change.line);

    // The visit in which the log is cut off may have been about to change something.
    let longest_pause = changes[start + period..].iter().map(|change| change.idle).max()?;
    if idle > longest_pause + 1 {
        return None;
    }
    let lines: Vec<_> = lines_between(excerpt, first_line, line_of(start + 3 * period)).collect();
    let visits = if function.instcombine { instcombine::visits(&lines) } else { dag::visits(&lines) };
    if makes_progress(&changes[start..start + 3 * period], &visits) {
        return None;
    }
    Some(Cycle {
        first_turn: line_of(start),
        second_turn: line_of(start + period),
        enough_turns: line_of((start + period * FEWEST_TURNS).max(start * 2) + period * 2),
        turns: (length + 1 + unread) / period,
    })
}

/// Whether the last of three turns takes up a node that is older than the first, and that the second left alone.
fn makes_progress(turns: &[Change], visits: &[Visit]) -> bool {
    let visit = |change: &Change| visits.get(visits.partition_point(|visit| visit.line < change.line));
    let Some(first) = visit(&turns[0]) else { return false };
    let period = turns.len() / 3;
    let (second, third) = turns[period..].split_at(period);
    let mut pairs = second.iter().filter_map(visit).zip(third.iter().filter_map(visit));
    pairs.any(|(before, now)| now.node <= first.newest && now.node != before.node)
}

fn read_tail(excerpt: &str, first_line: u32) -> Tail<'_> {
    let mut tail = Tail::default();
    let mut visit: Option<(u32, &str)> = None;
    let (mut visited, mut wrapped) = (false, false);
    for (number, line) in lines_between(excerpt, first_line, u32::MAX) {
        match line {
            Line::Dump { .. } | Line::End => (tail, visit, visited, wrapped) = (Tail::default(), None, false, false),
            Line::Node(text) | Line::Queued(text) if !visited => {
                tail.mentions.extend(names(text).map(|name| (name, (None, 0))))
            }
            Line::Visit(_, text) => {
                (visit, visited) = (Some((number, text)), true);
                tail.idle += 1;
            }
            _ => {}
        }
        let Some(text) = line.change() else { continue };
        if let Some((line, root)) = visit.take() {
            let idle = std::mem::take(&mut tail.idle) - 1;
            wrapped |= names(text).any(|name| {
                name.strip_prefix('t').and_then(|n| n.parse().ok()).is_some_and(|n| dag::ABOUT_TO_WRAP.contains(&n))
            });
            if wrapped {
                tail.unread += 1;
                continue;
            }
            tail.changes.push(Change { line, idle, texts: Vec::new() });
            tail.mention(root);
        }
        if !wrapped {
            tail.mention(text);
        }
    }
    tail
}

impl<'a> Tail<'a> {
    fn mention(&mut self, text: &'a str) {
        let index = self.changes.len();
        let Some(change) = self.changes.last_mut() else { return };
        change.texts.push(text);
        for name in names(text) {
            self.mentions.entry(name).or_insert((Some(index), index)).1 = index;
        }
    }
}

/// The words of a line, and whether each names a value: `t12`, `%sum`.
fn pieces(text: &str) -> impl Iterator<Item = (&str, bool)> {
    text.split([' ', ',', ':', '(', ')']).filter(|word| !word.is_empty()).map(|word| {
        let is_node = word.strip_prefix('t').is_some_and(|number| number.parse::<u32>().is_ok());
        (word, is_node || word.starts_with('%'))
    })
}

fn names(text: &str) -> impl Iterator<Item = &str> {
    pieces(text).filter_map(|(word, is_name)| is_name.then_some(word))
}

/// The length and shortest period of the longest prefix that repeats often enough, by Knuth, Morris and Pratt.
fn longest_periodic_prefix(items: &[u64]) -> Option<(usize, usize)> {
    let mut border = vec![0; items.len() + 1];
    let mut best = None;
    for length in 2..=items.len() {
        let mut candidate = border[length - 1];
        while candidate > 0 && items[candidate] != items[length - 1] {
            candidate = border[candidate];
        }
        border[length] = candidate + usize::from(items[candidate] == items[length - 1]);
        let period = length - border[length];
        if length >= period * FEWEST_TURNS {
            best = Some((length, period));
        }
    }
    best
}
