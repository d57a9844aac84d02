//! Line diffs.

use imara_diff::{Algorithm, Diff, InternedInput};

/// The lines that go, each after a `-`, and those that come, each after a `+`.
pub fn changed_lines(old: &str, new: &str) -> Vec<String> {
    let input = InternedInput::new(old, new);
    let mut diff = Diff::compute(Algorithm::Histogram, &input);
    diff.postprocess_lines(&input);
    let (old, new): (Vec<&str>, Vec<&str>) = (old.lines().collect(), new.lines().collect());
    let mut lines = Vec::new();
    for hunk in diff.hunks() {
        for (sign, all, range) in [('-', &old, hunk.before), ('+', &new, hunk.after)] {
            let changed = all[range.start as usize..range.end as usize].iter().map(|line| line.trim());
            lines.extend(changed.filter(|line| !line.is_empty()).map(|line| format!("{sign} {line}")));
        }
    }
    lines
}
