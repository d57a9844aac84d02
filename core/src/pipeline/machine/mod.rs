//! Which machine to compile for: the one that the options choose, or else the one that the input says that it is for.

mod command;
mod notes;

pub use notes::Notes;

use crate::graph::{Feature, Function, Processor};
use crate::targets::machines::{self, Switches};
use crate::text::{Command, Module, shorten};
use crate::trace::Extension;
use crate::{Options, Target};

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
}

impl Machine {
    /// `first` is the module's first function, whose attributes tell the architecture if nothing else does.
    pub fn new(options: &Options, module: &Module, first: Option<&Function>) -> Self {
        let first = first.map(|function| function.machine.clone()).unwrap_or_default();
        let is_chosen = options.target.is_some();
        let command = command::best(module, &first).filter(|_| !is_chosen).cloned().unwrap_or_default();
        let mattr = options.mattr.join(",");
        let named = command::architecture(&command, module);
        let usual = command::usual_target(&command, module, &first);
        let by_mattr = machines::of_names("", &mattr).filter(|_| named.is_empty());
        let base = options.target.or(by_mattr).or(usual).unwrap_or(Target::DEFAULT);
        let is_foreign = !named.is_empty() && usual.is_none_or(|usual| usual.architecture() != base.architecture());
        let says_all = command.is_llc || !command.processor.is_empty() || !command.features.is_empty();
        let mut machine = Self {
            base,
            is_chosen,
            is_exact: says_all && !is_foreign && machines::knows_processor(base, &command.processor),
            foreign: is_foreign.then(|| shorten(named)),
            command: if is_foreign { Command::default() } else { command },
            mattr,
            notes: Vec::new(),
        };
        machine.notes = notes::on_module(&machine, module, &first, options);
        machine
    }

    /// The input's architecture, if we have no target for it.
    pub fn missing_architecture(&self) -> Option<&str> {
        self.foreign.as_deref().filter(|name| machines::of_architecture(name).is_none())
    }

    /// The architecture that a function's attributes are for, if the code is for another.
    fn other_architecture(&self, attributes: &Processor) -> Option<&'static str> {
        let theirs = machines::of_names(&attributes.name, &attributes.features)?.architecture();
        (theirs != self.base.architecture()).then_some(theirs)
    }

    /// A function's attributes, or none if they are for another architecture.
    fn own(&self, attributes: &Processor) -> Processor {
        if self.foreign.is_some() || self.other_architecture(attributes).is_some() {
            return Processor::default();
        }
        attributes.clone()
    }

    /// `switches` after all that the input says about a function, in the order in which `llc` takes it.
    fn after_input(&self, switches: Switches, own: &Processor) -> Switches {
        let processor = if own.name.is_empty() { &self.command.processor } else { &own.name };
        switches.with_processor(processor).with(&own.features).with(&self.command.features)
    }

    /// What the input and the options ask for, beyond what every processor of the architecture has.
    fn asked(&self, own: &Processor) -> Switches {
        self.after_input(Switches::least(self.base), own).with(&self.mattr)
    }

    /// Attributes only raise the target. A command or the options may lower it too.
    fn target_for(&self, own: &Processor) -> Target {
        let asked = self.asked(own);
        if self.is_exact {
            return asked.target();
        }
        let is_raised = !self.is_chosen && asked.lacks(self.base).is_none();
        let start = if is_raised { asked.target() } else { self.base };
        Switches::of(start).with(&self.mattr).target()
    }

    /// A target's own features, as the input changes them.
    fn given_by_input(&self, target: Target, own: &Processor) -> Switches {
        if !self.is_chosen {
            return self.after_input(Switches::of(target).without_unasked(), own);
        }
        // Whoever chooses less than the input allows does not want the greater target's instructions.
        self.after_input(Switches::of(target), own).held_to(target)
    }

    pub fn choose(&self, attributes: &Processor) -> Choice {
        let own = self.own(attributes);
        let target = self.target_for(&own);
        let mut features = self.given_by_input(target, &own).with(&self.mattr).features(target);
        // A function's own attributes bind its callers too, so it must not be given another convention.
        let convention = Switches::least(target).with_processor(&own.name).with(&own.features).other_convention();
        features.extend(convention.filter(|feature| !features.contains(feature)));
        Choice { target, features }
    }

    /// What a function's target can be given besides its own features.
    pub fn extensions(&self, attributes: &Processor) -> Vec<Extension> {
        let Choice { target, features } = self.choose(attributes);
        let by_input = self.given_by_input(target, &self.own(attributes));
        let extension = |name: &'static str| Extension {
            name: name.into(),
            summary: machines::summary(target, name).into(),
            is_on: features.contains(&Feature(name)),
            is_in_input: by_input.has(name),
        };
        target.extensions().map(extension).collect()
    }

    /// The list of features under which a function gets the same code when its target is chosen, and so no command is
    /// followed.
    pub fn mattr_when_chosen(&self, options: &Options, function: &Function) -> Vec<String> {
        let Choice { target, features } = self.choose(&function.machine);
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
        let before = machines::of_architecture(command::first_word(triple)).unwrap_or(Target::DEFAULT);
        let machine = Machine::new(self, &module, module.functions.first());
        if module.functions.iter().any(|function| machine.choose(&function.machine).target != before) {
            self.target = Some(before);
        }
    }
}
