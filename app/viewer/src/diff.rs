//! Line diffs.

use imara_diff::{Algorithm, Diff, Hunk, InternedInput};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiffLine {
    Same(String),
    Removed(String),
    Added(String),
    /// This many lines are left out.
    Skipped(usize),
}

const CONTEXT: usize = 30;
/// The most lines shown of one run of changes.
const LONGEST: usize = 1000;

pub fn lines(old: &str, new: &str) -> Vec<DiffLine> {
    let changes = Diff::compute(Algorithm::Myers, &InternedInput::new(old, new));
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let mut diff = Vec::new();
    let mut done = 0;
    for Hunk { before, after } in changes.hunks() {
        push(&mut diff, &old[done..before.start as usize], CONTEXT, DiffLine::Same);
        done = before.end as usize;
        push(&mut diff, &old[before.start as usize..done], LONGEST / 2, DiffLine::Removed);
        push(&mut diff, &new[after.start as usize..after.end as usize], LONGEST / 2, DiffLine::Added);
    }
    push(&mut diff, &old[done..], CONTEXT, DiffLine::Same);
    diff
}

/// Adds the lines, but of a long run only its two ends.
fn push(diff: &mut Vec<DiffLine>, lines: &[&str], end: usize, kind: fn(String) -> DiffLine) {
    let own = |line: &&str| kind(line.to_string());
    if lines.len() <= 2 * end + 1 {
        return diff.extend(lines.iter().map(own));
    }
    diff.extend(lines[..end].iter().map(own));
    diff.push(DiffLine::Skipped(lines.len() - 2 * end));
    diff.extend(lines[lines.len() - end..].iter().map(own));
}
