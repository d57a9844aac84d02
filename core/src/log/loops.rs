//! Finds the cycle in which a cut-off log ends.
//!
//! Each visit that changes something gets a signature: its text without the names of short-lived nodes. Names that
//! last stay in, which tells a loop from steady progress along a chain of similar nodes.

use super::line::{self, Line};
use super::numbered_lines;
use rustc_hash::{FxHashMap, FxHasher};
use std::hash::{Hash, Hasher};

const FEWEST_TURNS: usize = 3;
/// LLVM's node numbers have 16 bits. Once they wrap, fresh nodes take the names of old ones.
const ABOUT_TO_WRAP: std::ops::Range<u32> = 65_000..65_535;

pub struct Cycle {
    /// The lines at which these turns begin.
    pub first_turn: u32,
    pub second_turn: u32,
    /// The lines before this one are enough for the loop to be found again.
    pub enough_turns: u32,
    pub turns: usize,
}

struct Change<'a> {
    line: u32,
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
}

pub fn find(excerpt: &str) -> Option<Cycle> {
    let Tail { mut changes, mentions, unread } = read_tail(excerpt);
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
    Some(Cycle {
        first_turn: line_of(start),
        second_turn: line_of(start + period),
        enough_turns: line_of((start + period * FEWEST_TURNS).max(start * 2) + period * 2),
        turns: (length + 1 + unread) / period,
    })
}

fn read_tail(excerpt: &str) -> Tail<'_> {
    let mut tail = Tail::default();
    let mut visit: Option<(u32, &str)> = None;
    let (mut visited, mut wrapped) = (false, false);
    for (number, text) in numbered_lines(excerpt) {
        let Some((_, line)) = line::classify(text) else { continue };
        match line {
            Line::Dump { .. } | Line::End => (tail, visit, visited, wrapped) = (Tail::default(), None, false, false),
            Line::Node(text) | Line::Queued(text) if !visited => {
                tail.mentions.extend(names(text).map(|name| (name, (None, 0))))
            }
            Line::Visit(_, text) => (visit, visited) = (Some((number, text)), true),
            _ => {}
        }
        let Some(text) = line.change() else { continue };
        if let Some((line, root)) = visit.take() {
            wrapped |= names(text).any(|name| {
                name.strip_prefix('t').and_then(|n| n.parse().ok()).is_some_and(|n| ABOUT_TO_WRAP.contains(&n))
            });
            if wrapped {
                tail.unread += 1;
                continue;
            }
            tail.changes.push(Change { line, texts: Vec::new() });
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
