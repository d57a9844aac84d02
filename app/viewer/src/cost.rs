//! The estimate of what code costs, in words.

use crate::protocol::{Cost, CostRow};
use crate::what_if::assembly_text;
use crate::{clip, count};
use lanescope_core::Target;
use lanescope_core::assembly::{Estimate, Part, estimate};
use lanescope_core::trace::AssemblyLine;

/// A table of more rows than this has only the loops.
const MOST_ROWS: usize = 200;

/// Without a target, the code says which processor it is for.
pub fn of(lines: &[AssemblyLine], target: Option<Target>) -> Cost {
    let found = match estimate(&assembly_text(lines), target) {
        Ok(found) => found,
        Err(error) => return Cost { summary: "No estimate".into(), note: crate::explain(&error), rows: Vec::new() },
    };
    let is_listed = |part: &&Part| part.is_loop || found.parts.len() <= MOST_ROWS;
    let rows: Vec<CostRow> = found.parts.iter().filter(is_listed).take(MOST_ROWS).map(row).collect();
    Cost { summary: summary(&found), note: note(&found, found.parts.len() - rows.len()), rows }
}

fn cycles(part: &Part) -> String {
    format!("{:.1}", part.cycles).trim_end_matches(".0").into()
}

fn summary(found: &Estimate) -> String {
    let gist = match (found.main_loop(), &found.parts[..]) {
        (Some(part), _) if cycles(part) == "1" => "1 cycle per iteration".into(),
        (Some(part), _) => format!("{} cycles per iteration", cycles(part)),
        (None, [only]) => format!("a chain of {}", count(only.chain as usize, "cycle")),
        (None, parts) => count(parts.len(), "block"),
    };
    format!("Estimate: {gist} ({})", found.processor)
}

fn row(part: &Part) -> CostRow {
    let name = format!("{}{}", "\u{2003}".repeat(part.depth.min(6) as usize), clip(&part.label, 24));
    CostRow {
        cells: [name, part.instructions.to_string(), cycles(part), part.chain.to_string()],
        is_loop: part.is_loop,
        limit: format!("Limited by {}", part.limit),
    }
}

fn note(found: &Estimate, left_out: usize) -> String {
    let mut sentences = Vec::from_iter(
        found
            .main_loop()
            .map(|part| format!("The main loop, `{}`, is limited by {}.", clip(&part.label, 24), part.limit)),
    );
    if !found.guessed.is_empty() {
        sentences.push(format!("Guessed, since the table lacks them: `{}`.", clip(&found.guessed.join("`, `"), 300)));
    }
    if left_out > 0 {
        sentences.push(format!("This leaves out {}.", count(left_out, "row")));
    }
    sentences.push(
        "Cycles are for each pass, where passes overlap. Chain is the longest dependency chain in one pass.".into(),
    );
    sentences.push("Every load is taken to hit the cache, and every branch to be predicted.".into());
    sentences.join(" ")
}
