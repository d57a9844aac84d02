//! What a command in the input asks for, and which of several to follow.

use crate::Target;
use crate::graph::Processor;
use crate::targets::machines::{self, Switches};
use crate::text::{Command, Module};

/// Words in a triple that name a system whose calls or object files are not those of Linux.
const OTHER_SYSTEMS: [&str; 8] = ["windows", "win32", "mingw", "cygwin", "uefi", "darwin", "macos", "ios"];

pub fn first_word(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}

pub fn other_system(triple: &str) -> Option<&str> {
    triple.split('-').find(|word| OTHER_SYSTEMS.iter().any(|system| word.starts_with(system)))
}

/// The architecture that a command runs for, by name, or nothing if neither it nor the module says.
pub fn architecture<'a>(command: &'a Command, module: &'a Module) -> &'a str {
    let triple = module.triple.as_deref().unwrap_or_default();
    let names = [&command.architecture, first_word(&command.triple), first_word(triple)];
    names.into_iter().find(|name| !matches!(*name, "" | "unknown")).unwrap_or_default()
}

/// The usual target of that architecture, if we have it. `first` is the processor of the module's first function.
pub fn usual_target(command: &Command, module: &Module, first: &Processor) -> Option<Target> {
    match architecture(command, module) {
        "" => machines::of_names(&command.processor, &command.features)
            .or_else(|| machines::of_names(&first.name, &first.features))
            .or(Some(Target::DEFAULT)),
        name => machines::of_architecture(name),
    }
}

/// The features that a command gives, if we have its architecture.
pub fn switches(command: &Command, module: &Module, first: &Processor) -> Option<Switches> {
    let target = usual_target(command, module, first)?;
    Some(Switches::least(target).with_processor(&command.processor).with(&command.features))
}

/// The first command that we can follow in full, or else the first that comes nearest.
pub fn best<'a>(module: &'a Module, first: &Processor) -> Option<&'a Command> {
    module.commands.iter().min_by_key(|command| {
        let Some(asked) = switches(command, module, first) else { return [true; 4] };
        let is_beyond_us = asked.missing().is_some() || asked.lacks(asked.target()).is_some();
        [false, !command.is_llc, is_beyond_us, other_system(&command.triple).is_some()]
    })
}
