//! The phases, and the ways to run them.

mod batch;
mod checks;
mod describe;
mod explain;
mod exploration;
mod file;
mod machine;
mod own_rules;
mod pairs;
mod phases;
#[cfg(test)]
mod proof_tests;
mod proofs;
mod record;
mod review;
mod state_hash;
#[cfg(test)]
mod tests;
mod values;
mod why_not;
#[cfg(test)]
mod wrong_rules;

pub use exploration::Exploration;
pub use own_rules::{read_rules, rule_from_pair};
pub use pairs::{explore_pair, smt_lib, verify};
pub(crate) use pairs::{have_one_type, read_for_proof, sides_of};
pub(crate) use record::node as plain_node;
pub use review::review_rule;

use crate::graph::Function;
use crate::rewrite::Phase;
use crate::text::{self, Module, Purpose, Reader};
use crate::trace::{self, Problem, Trace};
use crate::{Diagnostic, Options, targets};
use batch::Batch;
use machine::{Machine, Notes};
use phases::Compiler;

/// The text made from a module, and the functions that did not get to the end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Output {
    pub text: String,
    /// What was assumed in order to read the input.
    pub notes: Vec<String>,
    /// By the name of the function, or of the variable.
    pub problems: Vec<(String, Problem)>,
}

/// The IR after InstCombine.
pub fn optimise(source: &str, options: &Options) -> Result<Output, Diagnostic> {
    let (mut module, compiler) = open(source, options, Purpose::Ir)?;
    let mut problems = Vec::new();
    for function in module.functions.iter_mut().filter(|function| is_chosen(&function.name, options)) {
        let run = compiler.run(function, 0, Phase::InstCombine);
        problems
            .extend(record::problem(function, &run, &compiler.rules).map(|problem| (function.name.clone(), problem)));
    }
    Ok(Output { text: text::print(&module), notes: module.notes, problems })
}

/// A GNU assembly file for Linux.
pub fn assemble(source: &str, options: &Options) -> Result<Output, Diagnostic> {
    let start = |module: &Module, first: Option<&Function>| {
        Compiler::new(options, Machine::new(options, module, first)).map(Batch::new)
    };
    let (mut names, mut batch) = (Vec::new(), None);
    let module = reader(Purpose::Assembly).read_each(source, &mut |module, function| {
        names.push(function.name.clone());
        if let Ok(batch) = batch.get_or_insert_with(|| start(module, Some(&function)))
            && is_chosen(&function.name, options)
        {
            batch.add(names.len() - 1, function, &module.globals);
        }
    })?;
    check_choice(&names, options)?;
    let output = batch.unwrap_or_else(|| start(&module, None))?.finish(&module.globals);
    Ok(Output { notes: [module.notes, output.notes].concat(), ..output })
}

/// Compiles one function, keeping every step.
pub fn explore(source: &str, options: &Options) -> Result<Exploration, Diagnostic> {
    Ok(explore_each(source, options)?.next().expect("there is a function, and any that is named exists"))
}

/// Reads the input once, and explores in turn the function that the options name, or else every one.
///
/// Only the first trace has the source, the notes and the names of all functions, which would else take quadratic time.
pub fn explore_each(source: &str, options: &Options) -> Result<impl Iterator<Item = Exploration> + use<>, Diagnostic> {
    let (Module { functions, globals, mut notes, .. }, compiler) = open(source, options, Purpose::Code)?;
    if functions.is_empty() {
        return Err(Diagnostic::new("the input defines no function").hint("paste a `define`, or just its body"));
    }
    let mut on_machine = Notes::default();
    for function in functions.iter().filter(|function| is_chosen(&function.name, options)) {
        on_machine.add(function);
    }
    notes.extend(on_machine.finish(&compiler.machine));
    let (names, is_alone) = (functions.iter().map(|function| function.name.clone()).collect(), functions.len() == 1);
    let mut heading = Trace { source: source.into(), functions: names, notes, ..Trace::default() };
    Ok(functions.into_iter().enumerate().filter_map(move |(number, function)| {
        is_chosen(&function.name, &compiler.options)
            .then(|| Exploration::new(std::mem::take(&mut heading), function, number, &globals, is_alone, &compiler))
    }))
}

/// Every rule's declaration.
pub fn rules() -> Vec<trace::Rule> {
    phases::all_rules().map(|rule| record::rule(&rule)).collect()
}

/// Reads a module that is to be compiled.
pub(crate) fn read(source: &str) -> Result<Module, Diagnostic> {
    reader(Purpose::Code).read(source)
}

/// The command in the source that is followed, as a comment that says the same. It is empty if there is none.
pub(crate) fn run_line(source: &str, options: &Options) -> Result<String, Diagnostic> {
    let module = read(source)?;
    Ok(Machine::new(options, &module, module.functions.first()).run_line())
}

pub(crate) fn reader(purpose: Purpose) -> Reader {
    Reader { purpose, intrinsics: targets::intrinsic }
}

fn open(source: &str, options: &Options, purpose: Purpose) -> Result<(Module, Compiler), Diagnostic> {
    let mut module = reader(purpose).read(source)?;
    check_choice(&module.functions.iter().map(|function| function.name.clone()).collect::<Vec<_>>(), options)?;
    let compiler = Compiler::new(options, Machine::new(options, &module, module.functions.first()))?;
    module.notes.extend_from_slice(&compiler.notes);
    Ok((module, compiler))
}

/// A function that the options name must be among these.
fn check_choice(names: &[String], options: &Options) -> Result<(), Diagnostic> {
    match options.function.as_ref().filter(|name| !names.contains(name)) {
        Some(name) => Err(no_such_function(names, name)),
        None => Ok(()),
    }
}

pub(crate) fn no_such_function(names: &[String], name: &str) -> Diagnostic {
    let names: Vec<String> = names.iter().take(8).map(|name| format!("@{name}")).collect();
    let hint = if names.is_empty() { "it defines none".into() } else { format!("it defines {}", names.join(", ")) };
    Diagnostic::new(format!("the input defines no function @{name}")).hint(hint)
}

fn is_chosen(name: &str, options: &Options) -> bool {
    options.function.as_ref().is_none_or(|chosen| chosen == name)
}
