//! Tells the user what was followed to the machine, and where the code is not what the input asks for.

use super::{Choice, Machine, command};
use crate::Options;
use crate::graph::Sorting;
use crate::graph::{Function, Processor};
use crate::targets::machines::{self, Switches};
use crate::text::{Command, Module, shorten};
use rustc_hash::FxHashMap;

/// `first` is the processor of the module's first function.
pub fn on_module(machine: &Machine, module: &Module, first: &Processor, options: &Options) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(theirs) = &machine.foreign {
        notes.push(on_foreign(machine, theirs));
    } else {
        notes.extend(on_followed_command(machine, module));
        notes.extend(on_overruled_commands(machine, module, first));
        notes.extend(on_system(machine, module));
    }
    if machine.command.is_llc && !options.skip_instcombine {
        notes.push("InstCombine runs first, which `llc` does not do. `--skip-instcombine` leaves it out.".into());
    }
    let ours = machine.base.architecture();
    for word in machine.mattr.split(',').filter(|word| !word.is_empty()) {
        if !machines::knows_feature(machine.base, word.trim_start_matches(['+', '-'])) {
            notes.push(format!("Ignored `{}`, which is no feature that Lanescope knows on {ours}.", shorten(word)));
        }
    }
    notes
}

fn on_foreign(machine: &Machine, theirs: &str) -> String {
    let ours = machine.base.architecture();
    match machines::of_architecture(theirs) {
        Some(_) => format!("The input is for {theirs}, but the target that was chosen is for {ours}."),
        None => format!("The input is for {theirs}, for which Lanescope has no target. Any code is for {ours}."),
    }
}

fn on_followed_command(machine: &Machine, module: &Module) -> Option<String> {
    let command = &machine.command;
    if *command == Command::default() {
        return None;
    }
    let flags = command.flags();
    let is_one_of_several = module.commands.iter().any(|other| other.flags() != flags);
    let others = if is_one_of_several { " The other commands were not followed." } else { "" };
    let target = describe(&machine.choose(&Processor::default()));
    Some(format!("Followed `{}` on line {}, which gives the target {target}.{others}", shorten(&flags), command.line))
}

/// A target was chosen that none of the input's commands gives.
fn on_overruled_commands(machine: &Machine, module: &Module, first: &Processor) -> Option<String> {
    if !machine.is_chosen {
        return None;
    }
    let ours = machine.target_for(&Processor::default());
    let wanted = |command: &Command| match command::switches(command, module, first) {
        Some(asked) => asked.missing().unwrap_or(asked.target().name()).to_owned(),
        None => shorten(command::architecture(command, module)),
    };
    if module.commands.iter().any(|command| wanted(command) == ours.name()) {
        return None;
    }
    let nearest = command::best(module, first)?;
    let (line, theirs) = (nearest.line, wanted(nearest));
    Some(format!("The command on line {line} asks for {theirs}, but the code is for {}, as chosen.", ours.name()))
}

fn on_system(machine: &Machine, module: &Module) -> Option<String> {
    let triple = if machine.command.triple.is_empty() { module.triple.as_ref()? } else { &machine.command.triple };
    let system = command::other_system(triple)?;
    Some(format!("The input is for {}, but the code has the calls and symbols of Linux.", shorten(system)))
}

/// The target, and the extensions that are on: `sse4.1 +aes`.
fn describe(choice: &Choice) -> String {
    let on = choice.target.extensions().filter(|name| choice.features.iter().any(|feature| feature.0 == *name));
    choice.target.name().to_owned() + &on.map(|name| format!(" +{name}")).collect::<String>()
}

/// What to say of a function with these attributes. Each remark goes on from "For @f, ".
fn remarks(machine: &Machine, attributes: &Processor) -> Vec<String> {
    let mut remarks = Vec::new();
    let (own, choice) = (machine.own(attributes), machine.choose(attributes));
    let (target, name) = (choice.target, choice.target.name());
    if let Some(theirs) = machine.other_architecture(attributes).filter(|_| machine.foreign.is_none()) {
        remarks.push(format!("the attributes are for {theirs}, but the code is for {}.", target.architecture()));
    }
    let asked = machine.asked(&own);
    let allowed = asked.target().name();
    if let Some(missing) = asked.missing() {
        remarks.push(format!(
            "{missing} is asked for, but the code is for {name}, and may pass wide vectors differently."
        ));
    } else if Switches::of(target).lacks(asked.target()).is_some() {
        remarks.push(format!("the input allows {allowed}, but the code is for {name}, as chosen."));
    }
    let switches = machine.after_input(Switches::of(target), &own).with(&machine.mattr);
    let mut processors = [&own.name, &machine.command.processor].into_iter();
    if let Some(feature) = switches.lacks(target) {
        remarks.push(format!("{feature} is switched off, but the code is for {name}, which uses it."));
    } else if let Some(unknown) = processors.find(|name| !machines::knows_processor(target, name)) {
        remarks.push(format!("the processor `{}` is not known. The code is for {name}.", shorten(unknown)));
    } else if let Some(feature) = asked.lacks(target).filter(|_| asked.target() == target) {
        remarks.push(format!(
            "{feature} is not asked for, but the code is for {name}, the nearest target, which uses it."
        ));
    } else if !machine.is_chosen && !own.name.is_empty() && asked.lacks(target).is_some() {
        remarks.push(format!("the attributes promise only {allowed}, but the code is for {name}, the default."));
    }
    let described = describe(&choice);
    if !machine.is_chosen && described != describe(&machine.choose(&Processor::default())) {
        remarks.push(format!("followed the attributes, which give the target {described}."));
    }
    remarks
}

/// The notes on a module's machine. Functions that have the same remark share one.
#[derive(Default)]
pub struct Notes {
    /// For each processor: its place in the order of appearance, the first function that has it, and how many do.
    processors: FxHashMap<Processor, (usize, String, usize)>,
}

impl Notes {
    pub fn add(&mut self, function: &Function) {
        if let Some((.., count)) = self.processors.get_mut(&function.machine) {
            *count += 1;
            return;
        }
        self.processors.insert(function.machine.clone(), (self.processors.len(), shorten(&function.name), 1));
    }

    pub fn finish(self, machine: &Machine) -> Vec<String> {
        let mut processors = Vec::from_iter(self.processors);
        processors.order_by(|(_, (place, ..))| *place);
        let mut shared: Vec<(String, String, usize)> = Vec::new();
        let mut places = FxHashMap::default();
        for (processor, (_, first, count)) in processors {
            for remark in remarks(machine, &processor) {
                let place = *places.entry(remark.clone()).or_insert(shared.len());
                match shared.get_mut(place) {
                    Some((.., total)) => *total += count,
                    None => shared.push((remark, first.clone(), count)),
                }
            }
        }
        let note = |(remark, first, count): (String, String, usize)| match count - 1 {
            0 => format!("For @{first}, {remark}"),
            others => format!("For @{first} and {others} more, {remark}"),
        };
        machine.notes.iter().cloned().chain(shared.into_iter().map(note)).collect()
    }
}
