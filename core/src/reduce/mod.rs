//! Shrinks an input to a small function that still shows a symptom.
//!
//! Instructions are cut out in ever smaller runs, as in delta debugging; their values become parameters. Every
//! candidate is printed and read again, so the result is ordinary IR that shows the symptom as it stands.

mod edit;
mod pair;

pub use pair::reduce_pair;

use crate::graph::Function;
use crate::pipeline::read;
use crate::trace::{Problem, Trace, Verdict};
use crate::{Diagnostic, Options, explore, text};
use edit::Edit;
use std::collections::BTreeSet;

/// What must stay true of the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Symptom {
    /// The run stops early in the same way: a loop of the same rules, a cycle made by the same rule, the same refusal.
    Problem,
    /// A step of the same rule fails its check.
    FailedCheck,
    /// The rule with this id fires.
    Fires(String),
}

/// Enough for thousands of instructions. Past it, the best result so far is the answer.
const MAX_ATTEMPTS: u32 = 4000;

/// A module with one small function that shows the symptom under the same options. Without a function in the options,
/// it starts from the first function that shows the symptom.
pub fn reduce(source: &str, options: &Options, symptom: &Symptom) -> Result<String, Diagnostic> {
    let names: Vec<String> = match &options.function {
        Some(name) => vec![name.clone()],
        None => read(source)?.functions.into_iter().map(|function| function.name).collect(),
    };
    for name in names {
        let options = Options { function: Some(name.clone()), ..options.clone() };
        if let Some(wanted) = observe(source, &options, symptom)? {
            // Shrinking drops comments, and with them the command that picks the target.
            let command = crate::pipeline::run_line(source, &options)?;
            let small = shrink(source, &name, |text| {
                observe(&[&command, text].concat(), &options, symptom).is_ok_and(|seen| seen.as_ref() == Some(&wanted))
            });
            return Ok(command + &small?);
        }
    }
    Err(Diagnostic::new(match symptom {
        Symptom::Problem => "there is nothing to reduce: the run gets to the end".into(),
        Symptom::FailedCheck => "there is nothing to reduce: no step fails its check".into(),
        Symptom::Fires(rule) => format!("there is nothing to reduce: `{rule}` does not fire"),
    }))
}

/// If the input shows the symptom, the rules or the message that tell this case of it from others.
fn observe(source: &str, options: &Options, symptom: &Symptom) -> Result<Option<BTreeSet<String>>, Diagnostic> {
    let mut exploration = explore(source, options)?;
    let trace = exploration.trace();
    let (rule, last) = (|step: u32| rule_of(&trace, step), trace.steps.len() as u32);
    Ok(match (symptom, &trace.problem) {
        (Symptom::Fires(id), _) => (1..=last).any(|step| rule(step) == *id).then(BTreeSet::new),
        (Symptom::FailedCheck, _) => {
            let failed = exploration.check_all().find(|(_, verdict)| matches!(verdict, Verdict::Failed(_)));
            failed.map(|(steps, _)| [rule(*steps.end())].into())
        }
        (Symptom::Problem, Some(Problem::Loop { first, last, .. })) => Some((*first..=*last).map(rule).collect()),
        (Symptom::Problem, Some(Problem::Cycle { .. })) => Some(["cycle".into(), rule(last)].into()),
        (Symptom::Problem, Some(Problem::Runaway { .. } | Problem::Crash { .. })) => Some(BTreeSet::new()),
        (Symptom::Problem, Some(Problem::Refused(error))) => Some([error.message.clone()].into()),
        (Symptom::Problem, None) => None,
    })
}

fn rule_of(trace: &Trace, step: u32) -> String {
    let step = step.checked_sub(1).and_then(|index| trace.steps.get(index as usize));
    step.map_or_else(String::new, |step| trace.rules[step.rule as usize].id.clone())
}

/// Shrinks the function `name` for as long as `interesting` accepts the text of the module. This is [`reduce`] with a
/// test of the caller's own, such as running the code.
pub fn shrink(source: &str, name: &str, interesting: impl FnMut(&str) -> bool) -> Result<String, Diagnostic> {
    let mut module = read(source)?;
    module.functions.retain(|function| function.name == name);
    if module.functions.is_empty() {
        return Err(Diagnostic::new(format!("the input defines no function `@{name}`")));
    }
    let triple = module.triple.as_ref().map_or_else(String::new, |triple| format!("target triple = \"{triple}\"\n"));
    let alone = triple + &text::print_function(&module.functions[0]);
    let whole = text::print(&module);
    let mut search = Search { module, text: source.to_owned(), interesting, attempts: 0 };
    if search.accept(&alone) || search.accept(&whole) {
        while search.cut_runs() | search.edit_each() {}
        // Without the declarations that only the parts cut out needed.
        let alone = text::print_function(search.function());
        if search.module.triple.is_none() && !search.text.contains("datalayout") && search.module.globals.all.is_empty()
        {
            search.accept(&alone);
        }
    }
    Ok(search.text)
}

struct Search<F> {
    /// The best so far, with one function, and its text.
    module: text::Module,
    text: String,
    interesting: F,
    attempts: u32,
}

impl<F: FnMut(&str) -> bool> Search<F> {
    fn function(&self) -> &Function {
        &self.module.functions[0]
    }

    fn accept(&mut self, candidate: &str) -> bool {
        self.attempts += 1;
        // Reading drops the blocks that an edit has cut off.
        let Ok(text) = read(candidate).map(|module| text::print(&module)) else { return false };
        let Ok(module) = read(&text) else { return false };
        let accepted = (self.interesting)(&text);
        if accepted {
            (self.module, self.text) = (module, text);
        }
        accepted
    }

    fn attempt(&mut self, edit: &Edit) -> bool {
        let smaller =
            |edited: &Function| self.attempts < MAX_ATTEMPTS && edit::size(edited) < edit::size(self.function());
        let Some(edited) = edit::apply(self.function(), edit).filter(smaller) else { return false };
        let before = std::mem::replace(&mut self.module.functions[0], edited);
        let candidate = text::print(&self.module);
        self.module.functions[0] = before;
        self.accept(&candidate)
    }

    fn cut_runs(&mut self) -> bool {
        let (mut length, mut progress) = (edit::instructions(self.function()).len(), false);
        while length > 1 {
            length = length.div_ceil(2);
            let mut start = 0;
            while self.attempts < MAX_ATTEMPTS
                && let Some(rest @ [_, ..]) = edit::instructions(self.function()).get(start..)
            {
                let cut = self.attempt(&Edit::Cut(rest.iter().take(length).copied().collect()));
                start += if cut { 0 } else { length };
                progress |= cut;
            }
        }
        progress
    }

    fn edit_each(&mut self) -> bool {
        let (mut index, mut progress, mut edits) = (0, false, edit::small_edits(self.function()));
        while let Some(edit) = edits.get(index).filter(|_| self.attempts < MAX_ATTEMPTS) {
            if self.attempt(edit) {
                (progress, edits) = (true, edit::small_edits(self.function()));
            } else {
                index += 1;
            }
        }
        progress
    }
}
