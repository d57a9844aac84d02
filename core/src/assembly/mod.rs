//! Assembly as text, whoever wrote it: finding one function's code in a file or in a test, and estimating its cost.
//!
//! ```
//! use lanescope_core::assembly::estimate;
//!
//! let cost = estimate("top:\n  vaddps %ymm1, %ymm0, %ymm0\n  decl %edi\n  jne top\n  ret\n", None)?;
//! assert_eq!((cost.processor.as_str(), cost.parts[0].is_loop, cost.parts[0].cycles), ("Skylake", true, 4.0));
//! # Ok::<(), lanescope_core::Diagnostic>(())
//! ```

mod bounds;
mod checks;
mod cost;
mod flow;
mod line;
mod processors;

pub use checks::checked_code;
pub use cost::{Estimate, Part, estimate};

use crate::Diagnostic;
use crate::trace::AssemblyLine;
use line::Line;

/// The labels and instructions of the function with this name. A text that has only one function gives that.
pub fn function_in(text: &str, name: &str) -> Result<Vec<AssemblyLine>, Diagnostic> {
    let mut functions = functions(text);
    let is_named = |label: &str| {
        let label = label.split('(').next().unwrap_or_default();
        label == name || label.strip_prefix('_') == Some(name)
    };
    let place = functions.iter().position(|(label, _)| is_named(label));
    match (place, functions.len()) {
        (Some(place), _) => Ok(functions.swap_remove(place).1),
        (None, 0) => Err(Diagnostic::new("there is no instruction in this text")),
        (None, 1) => Ok(functions.swap_remove(0).1),
        (None, count) => {
            let message = format!("the assembly has {count} functions, and none is called `{name}`");
            Err(Diagnostic::new(message).hint("paste only the one that you mean"))
        }
    }
}

/// Each function by its label, with its own labels and instructions. Code before any label has an empty name.
pub fn functions(text: &str) -> Vec<(String, Vec<AssemblyLine>)> {
    let jumps: Vec<&str> = text.lines().filter_map(|text| Line::read(text).jump_target()).collect();
    let jumps: rustc_hash::FxHashSet<&str> = jumps.into_iter().collect();
    let mut functions = vec![(String::new(), Vec::new())];
    let mut is_declared = false;
    for text in text.lines() {
        let line = Line::read(text);
        let is_instruction = matches!(line, Line::Instruction(_));
        match line {
            // A tail call jumps to a function too, which then says that it is one.
            Line::Label(label) if !line::is_local(label) && (is_declared || !jumps.contains(label)) => {
                functions.push((label.into(), Vec::new()));
            }
            Line::Other => {
                is_declared |= text.contains("@function") || text.contains(".globl");
                continue;
            }
            _ => {}
        }
        is_declared &= !is_instruction;
        let own = AssemblyLine { text: text.trim_end().into(), instruction: is_instruction, ..AssemblyLine::default() };
        functions.last_mut().expect("it begins with one").1.push(own);
    }
    functions.retain(|(_, lines)| lines.iter().any(|line| line.instruction));
    functions
}
