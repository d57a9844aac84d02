//! Which machine to compile for: the one that the options choose, or else the one that the input says that it is for.

use crate::graph::{Feature, Function, Processor};
use crate::targets::machines::{self, Switches};
use crate::text::{Command, Module, shorten};
use crate::{Options, Target};
use std::collections::BTreeMap;

/// Words in a triple that name a system whose calls or object files are not those of Linux.
const OTHER_SYSTEMS: [&str; 8] = ["windows", "win32", "mingw", "cygwin", "uefi", "darwin", "macos", "ios"];

/// What holds for a whole module.
#[derive(Clone)]
pub struct Machine {
    /// The target that was chosen, or else the usual one of the input's architecture.
    base: Target,
    is_chosen: bool,
    /// The command that is followed, or an empty one.
    command: Command,
    /// The command says all that the processor has, so the target may be less than the usual one.
    is_exact: bool,
    /// The options' own list of features.
    mattr: String,
    /// The input's architecture, if the code is for another.
    foreign: Option<String>,
    notes: Vec<String>,
}

/// What one function is compiled for.
#[derive(Clone)]
pub struct Choice {
    pub target: Target,
    pub features: Vec<Feature>,
    /// What to tell the user. Each goes on from "For @f, ".
    pub remarks: Vec<String>,
}

fn first_word(triple: &str) -> &str {
    triple.split('-').next().unwrap_or_default()
}

/// The architecture that a command runs for, by name, or nothing if neither it nor the module says.
fn architecture<'a>(command: &'a Command, module: &'a Module) -> &'a str {
    let triple = module.triple.as_deref().unwrap_or_default();
    let names = [&command.architecture, first_word(&command.triple), first_word(triple)];
    names.into_iter().find(|name| !matches!(*name, "" | "unknown")).unwrap_or_default()
}

/// The usual target of that architecture, if we have it.
fn usual_target(command: &Command, module: &Module, first: &Processor) -> Option<Target> {
    match architecture(command, module) {
        "" => machines::of_names(&command.processor, &command.features)
            .or_else(|| machines::of_names(&first.name, &first.features))
            .or(Some(Target::DEFAULT)),
        name => machines::of_architecture(name),
    }
}

/// The first command that we can follow in full, or else the first that comes nearest.
fn best_command(module: &Module, first: &Processor) -> Option<Command> {
    let distance = |command: &&Command| {
        let Some(target) = usual_target(command, module, first) else { return (true, true, true, true) };
        let asked = Switches::least(target).with_processor(&command.processor).with(&command.features);
        let is_beyond_us = asked.missing().is_some() || asked.lacks(asked.target()).is_some();
        (false, !command.is_llc, is_beyond_us, other_system(&command.triple).is_some())
    };
    module.commands.iter().min_by_key(distance).cloned()
}

fn other_system(triple: &str) -> Option<&str> {
    triple.split('-').find(|word| OTHER_SYSTEMS.iter().any(|system| word.starts_with(system)))
}

impl Machine {
    /// `first` is the module's first function, whose attributes tell the architecture if nothing else does.
    pub fn new(options: &Options, module: &Module, first: Option<&Function>) -> Self {
        let first = first.map(|function| function.machine.clone()).unwrap_or_default();
        let command = best_command(module, &first).filter(|_| options.target.is_none()).unwrap_or_default();
        let (mattr, named) = (options.mattr.join(","), architecture(&command, module));
        let usual = usual_target(&command, module, &first);
        let by_mattr = machines::of_names("", &mattr).filter(|_| named.is_empty());
        let base = options.target.or(by_mattr).or(usual).unwrap_or(Target::DEFAULT);
        let is_foreign = !named.is_empty() && usual.is_none_or(|usual| usual.architecture() != base.architecture());
        let says_all = command.is_llc || !command.processor.is_empty() || !command.features.is_empty();
        let mut machine = Self {
            base,
            is_chosen: options.target.is_some(),
            is_exact: says_all && !is_foreign && machines::knows_processor(base, &command.processor),
            foreign: is_foreign.then(|| shorten(named)),
            command,
            mattr,
            notes: Vec::new(),
        };
        machine.notes = machine.explain(module);
        if is_foreign {
            machine.command = Command::default();
        }
        machine
    }

    fn explain(&self, module: &Module) -> Vec<String> {
        let (command, ours) = (&self.command, self.base.architecture());
        let mut notes = Vec::new();
        if let Some(theirs) = &self.foreign {
            notes.push(match machines::of_architecture(theirs) {
                Some(_) => format!("The input is for {theirs}, but the target that was chosen is for {ours}."),
                None => {
                    format!("The input is for {theirs}, for which Lanescope has no target. Any code is for {ours}.")
                }
            });
        } else if *command != Command::default() {
            let target = self.choose(&Processor::default()).target.name();
            let others = match module.commands.iter().any(|other| other.flags() != command.flags()) {
                true => " Choose a target to see what the other commands ask for.",
                false => "",
            };
            let (flags, line) = (shorten(&command.flags()), command.line);
            notes.push(format!("Followed `{flags}` on line {line}, which gives the target {target}.{others}"));
        }
        let triple = if command.triple.is_empty() { module.triple.as_deref() } else { Some(command.triple.as_str()) };
        if let Some(system) = triple.and_then(other_system).filter(|_| self.foreign.is_none()) {
            notes.push(format!(
                "The input is for {}, but the code has the calls and symbols of Linux.",
                shorten(system)
            ));
        }
        for word in self.mattr.split(',').filter(|word| !word.is_empty()) {
            if !machines::knows_feature(self.base, word.trim_start_matches(['+', '-'])) {
                notes.push(format!("Ignored `{}`, which is no feature that Lanescope knows on {ours}.", shorten(word)));
            }
        }
        notes
    }

    /// The input's architecture, if we have no target for it.
    pub fn missing_architecture(&self) -> Option<&str> {
        self.foreign.as_deref().filter(|name| machines::of_architecture(name).is_none())
    }

    /// `switches` after all that is said about a function, in the order in which `llc` takes it.
    fn apply(&self, switches: Switches, own: &Processor) -> Switches {
        let processor = if own.name.is_empty() { &self.command.processor } else { &own.name };
        switches.with_processor(processor).with(&own.features).with(&self.command.features).with(&self.mattr)
    }

    pub fn choose(&self, attributes: &Processor) -> Choice {
        let mut remarks = Vec::new();
        let (none, ours) = (Processor::default(), self.base.architecture());
        let theirs = machines::of_names(&attributes.name, &attributes.features).map_or(ours, Target::architecture);
        if theirs != ours && self.foreign.is_none() {
            remarks.push(format!("the attributes are for {theirs}, but the code is for {ours}."));
        }
        let own = if theirs == ours && self.foreign.is_none() { attributes } else { &none };
        let asked = self.apply(Switches::least(self.base), own);
        let target = self.target_for(&asked);
        let switches = self.apply(Switches::of(target), own);
        let mut features = switches.features(target);
        let name = target.name();

        let without_attributes = self.apply(Switches::least(self.base), &none);
        let plain_target = self.target_for(&without_attributes);
        let plain_features = self.apply(Switches::of(plain_target), &none).features(plain_target);
        if !self.is_chosen && features != plain_features {
            let added = features.iter().filter(|feature| !target.features().any(|each| each == feature.0));
            let added: String = added.map(|feature| format!(" +{}", feature.0)).collect();
            remarks
                .push(format!("followed \"target-cpu\" and \"target-features\", which give the target {name}{added}."));
        }
        if let Some(missing) = asked.missing() {
            remarks.push(format!(
                "{missing} is asked for, which Lanescope does not have. The code is for {name}, and may pass wide \
                 vectors in another way than code for {missing}."
            ));
        } else if Switches::of(target).lacks(asked.target()).is_some() {
            remarks.push(format!("the input allows {}, but the code is for {name}, as chosen.", asked.target().name()));
        }
        if let Some(feature) = switches.lacks(target) {
            remarks.push(format!("{feature} is switched off, but the code is for {name}, which uses it."));
        }
        let mut processors = [&own.name, &self.command.processor].into_iter();
        if let Some(unknown) = processors.find(|name| !machines::knows_processor(target, name)) {
            remarks.push(format!("the processor `{}` is not known. The code is for {name}.", shorten(unknown)));
        }
        // A function's own attributes bind its callers too, so it must not be given another convention.
        features.extend(Switches::least(target).with_processor(&own.name).with(&own.features).other_convention());
        Choice { target, features, remarks }
    }

    /// Attributes only raise the target. A command or the options may lower it too.
    fn target_for(&self, asked: &Switches) -> Target {
        if self.is_exact {
            return asked.target();
        }
        let is_raised = !self.is_chosen && asked.lacks(self.base).is_none();
        let start = if is_raised { asked.target() } else { self.base };
        Switches::of(start).with(&self.mattr).target()
    }

    /// The list of features under which a function gets the same code when its target is chosen, and so no command is
    /// followed.
    pub fn mattr_when_chosen(&self, options: &Options, function: &Function) -> Vec<String> {
        let Choice { target, features, .. } = self.choose(&function.machine);
        let chosen =
            Self { base: target, is_chosen: true, is_exact: false, command: Command::default(), ..self.clone() };
        let without = chosen.choose(&function.machine).features;
        let added = features.iter().filter(|each| !without.contains(each)).map(|each| format!("+{}", each.0));
        let removed = without.iter().filter(|each| !features.contains(each)).map(|each| format!("-{}", each.0));
        added.chain(removed).chain(options.mattr.iter().cloned()).collect()
    }

    /// The command that is followed, as a line of IR.
    pub fn run_line(&self) -> String {
        if self.command == Command::default() {
            return String::new();
        }
        format!("; RUN: {} {}\n", if self.command.is_llc { "llc" } else { "opt" }, self.command.flags())
    }
}

/// The notes on the machine. Functions that have the same remark share one.
#[derive(Default)]
pub struct Notes {
    /// Each remark, with the first function that has it and the number of others.
    remarks: BTreeMap<String, (String, usize)>,
}

impl Notes {
    pub fn add(&mut self, function: &Function, choice: &Choice) {
        for remark in &choice.remarks {
            let entry = self.remarks.entry(remark.clone());
            entry.and_modify(|entry| entry.1 += 1).or_insert_with(|| (shorten(&function.name), 0));
        }
    }

    pub fn finish(self, machine: &Machine) -> Vec<String> {
        let note = |(remark, (first, others))| match others {
            0 => format!("For @{first}, {remark}"),
            _ => format!("For @{first} and {others} more, {remark}"),
        };
        machine.notes.iter().cloned().chain(self.remarks.into_iter().map(note)).collect()
    }
}

impl Options {
    /// For options that were stored when only a module's triple picked the target. If the source would now get another,
    /// this chooses the one that it had.
    pub fn keep_target_of_triple(&mut self, source: &str) {
        let may_say_more = ["RUN:", "llc", "\"target-"].iter().any(|word| source.contains(word));
        if self.target.is_some() || !may_say_more {
            return;
        }
        let Ok(module) = super::read(source) else { return };
        let triple = module.triple.as_deref().unwrap_or_default();
        let before = machines::of_architecture(first_word(triple)).unwrap_or(Target::DEFAULT);
        let machine = Machine::new(self, &module, module.functions.first());
        if module.functions.iter().any(|function| machine.choose(&function.machine).target != before) {
            self.target = Some(before);
        }
    }
}
