//! Line diffs.

use serde::{Deserialize, Serialize};
use similar::{Algorithm, DiffTag};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum DiffLine {
    Same(String),
    Removed(String),
    Added(String),
    /// This many lines are left out.
    Skipped(usize),
}

const CONTEXT: usize = 30;
/// The most lines shown of one run of changes, and the most that are worth searching for a shortest diff.
const LONGEST: usize = 1000;

pub fn lines(old: &str, new: &str) -> Vec<DiffLine> {
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let algorithm = if old.len() > LONGEST { Algorithm::Patience } else { Algorithm::Myers };
    let mut diff = Vec::new();
    for operation in similar::capture_diff_slices(algorithm, &old, &new) {
        let (tag, old_range, new_range) = operation.as_tag_tuple();
        if tag == DiffTag::Equal {
            push(&mut diff, &old[old_range], CONTEXT, DiffLine::Same);
        } else {
            push(&mut diff, &old[old_range], LONGEST / 2, DiffLine::Removed);
            push(&mut diff, &new[new_range], LONGEST / 2, DiffLine::Added);
        }
    }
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
