//! The table of phases, and the run of one function through them.

use super::machine::{Choice, Machine};
use super::{describe, own_rules};
use crate::graph::{Cfg, Code, Feature, Function, Item, LARGE, NodeId, Processor};
use crate::isa::{Backend, Convention};
use crate::passes::{allocate, build, emit, schedule, select};
use crate::rewrite::{Driver, History, Need, Note, OwnedRule, Phase, RuleTable, Setting, Step, Stopped, note};
use crate::{Diagnostic, Options, passes, targets};
use rustc_hash::FxHashMap;
use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

pub struct Stage {
    pub phase: Phase,
    pub id: &'static str,
    pub title: &'static str,
}

/// In the order of [`Phase`]. A combiner follows each phase that makes new nodes, and may only make nodes that are as
/// legal as those which that phase left.
pub const PHASES: [Stage; Phase::COUNT] = [
    Stage { phase: Phase::InstCombine, id: "instcombine", title: "InstCombine" },
    Stage { phase: Phase::Build, id: "build", title: "Build DAG" },
    Stage { phase: Phase::Combine1, id: "combine-1", title: "Combine 1" },
    Stage { phase: Phase::LegaliseTypes, id: "legalise-types", title: "Legalise types" },
    Stage { phase: Phase::Combine2, id: "combine-2", title: "Combine 2" },
    Stage { phase: Phase::LegaliseOps, id: "legalise-ops", title: "Legalise operations" },
    Stage { phase: Phase::Combine3, id: "combine-3", title: "Combine 3" },
    Stage { phase: Phase::Select, id: "select", title: "Select instructions" },
    Stage { phase: Phase::Schedule, id: "schedule", title: "Schedule" },
    Stage { phase: Phase::Allocate, id: "allocate", title: "Allocate registers" },
    Stage { phase: Phase::Modes, id: "modes", title: "Set vector modes" },
    Stage { phase: Phase::Emit, id: "emit", title: "Emit" },
];

/// Every rule of every target.
pub fn all_rules() -> impl Iterator<Item = OwnedRule> {
    passes::rules(targets::rules(None))
}

/// A rule that is to be switched off must be a built-in one of any target, or a user's, who may have renamed it since.
fn check_optional(id: &str) -> Result<(), Diagnostic> {
    if id.starts_with(Options::USER_RULE) {
        return Ok(());
    }
    match all_rules().find(|rule| rule.id == id).map(|rule| rule.need) {
        Some(Need::Optional) => Ok(()),
        Some(Need::Required) => {
            Err(Diagnostic::new(format!("the rule `{id}` is needed to finish compiling, and cannot be disabled")))
        }
        None => Err(Diagnostic::new(format!("there is no rule `{id}`")).hint("`lanescope rules` lists them")),
    }
}

/// What the functions of one module share.
pub struct Compiler {
    pub options: Options,
    pub machine: Machine,
    /// For a function that names no processor, and for what is not in any function.
    pub backend: Rc<dyn Backend>,
    /// For a function that names no processor, as most do.
    usual: Rc<Choice>,
    choices: RefCell<FxHashMap<Processor, Rc<Choice>>>,
    /// One for each set of features that a function has asked for.
    backends: RefCell<FxHashMap<Vec<Feature>, Rc<dyn Backend>>>,
    driver: RefCell<Driver>,
    allocator: RefCell<allocate::Allocator>,
    pub rules: Arc<RuleTable>,
    /// On the user's rules that were left out.
    pub notes: Vec<String>,
}

/// What became of one function. Its graph has the rest.
#[derive(Default)]
pub struct Run {
    pub history: History,
    cfg: Option<Arc<Cfg>>,
    pub convention: Convention,
    pub stopped: Option<Stopped>,
    /// What stand-ins take the place of. With any, the code is only for reading.
    pub blockers: Option<Diagnostic>,
    pub schedule: Option<Vec<Vec<NodeId>>>,
    pub code: Option<Code>,
    pub lines: Vec<emit::Line>,
    /// The same with the lines that steps have removed, if lines have come and gone.
    pub all_lines: Vec<emit::Line>,
}

impl Compiler {
    pub fn new(options: &Options, machine: Machine) -> Result<Self, Diagnostic> {
        Self::with_rules(options, machine, Vec::new())
    }

    /// `first` are tried before the compiler's own rules.
    pub fn with_rules(options: &Options, machine: Machine, first: Vec<OwnedRule>) -> Result<Self, Diagnostic> {
        options.disabled.iter().try_for_each(|id| check_optional(id))?;
        let usual = Rc::new(machine.choose(&Processor::default()));
        let (own, notes) = own_rules::compile(&options.rules, &usual);
        let mut rules = first;
        rules.extend(own);
        rules.extend(passes::rules(targets::rules(Some(usual.target))));
        rules.retain(|rule| !options.disabled.iter().any(|id| *id == rule.id));
        Ok(Self {
            options: options.clone(),
            backend: targets::backend(usual.target, usual.features.clone(), options.intel).into(),
            machine,
            usual,
            choices: RefCell::default(),
            backends: RefCell::default(),
            driver: RefCell::default(),
            allocator: RefCell::default(),
            rules: Arc::new(RuleTable::new(rules)),
            notes,
        })
    }

    pub fn choice(&self, function: &Function) -> Rc<Choice> {
        if function.machine.name.is_empty() && function.machine.features.is_empty() {
            return self.usual.clone();
        }
        if let Some(choice) = self.choices.borrow().get(&function.machine) {
            return choice.clone();
        }
        let choice = Rc::new(self.machine.choose(&function.machine));
        self.choices.borrow_mut().insert(function.machine.clone(), choice.clone());
        choice
    }

    pub fn backend_for(&self, function: &Function) -> Rc<dyn Backend> {
        let choice = self.choice(function);
        if Rc::ptr_eq(&choice, &self.usual) {
            return self.backend.clone();
        }
        let mut backends = self.backends.borrow_mut();
        if let Some(backend) = backends.get(&choice.features) {
            return backend.clone();
        }
        let backend: Rc<dyn Backend> =
            targets::backend(choice.target, choice.features.clone(), self.options.intel).into();
        backends.insert(choice.features.clone(), backend.clone());
        backend
    }

    /// The function's refusal, with the name of its architecture if we have no target for that.
    fn missing_target(&self, function: &Function) -> Option<Diagnostic> {
        let (architecture, refusal) = (self.machine.missing_architecture()?, function.refusal.clone()?);
        Some(Diagnostic { message: format!("there is no target for {architecture}: {refusal}"), ..refusal })
    }

    /// Runs the phases up to and including `last`. `number` is the function's place in its module.
    pub fn run(&self, function: &mut Function, number: usize, last: Phase) -> Run {
        let mut run = Run::default();
        for stage in PHASES.iter().take_while(|stage| stage.phase <= last) {
            self.advance(function, number, stage.phase, &mut run);
        }
        run
    }

    /// Runs the next phase, unless an earlier one has stopped.
    pub fn advance(&self, function: &mut Function, number: usize, phase: Phase, run: &mut Run) {
        if run.stopped.is_some() {
            return;
        }
        run.stopped = self.run_phase(function, number, phase, run).err();
        // Tables that a large function has grown would hold their memory, and be slow to clear for small ones.
        if run.stopped.is_some() || function.graph.len() > LARGE {
            drop((self.driver.take(), self.allocator.take()));
        }
    }

    fn run_phase(&self, function: &mut Function, number: usize, phase: Phase, run: &mut Run) -> Result<(), Stopped> {
        let backend = self.backend_for(function);
        let (target, graph) = (&*backend, &function.graph);
        let refused = |why: String| Stopped::Refused(Diagnostic::new(why));
        let (rule, note): (_, Note) = match phase {
            Phase::InstCombine if function.foreign_layout || self.options.skip_instcombine => return Ok(()),
            Phase::Build
                if function.foreign_layout
                    && let Some(why) = self.missing_target(function) =>
            {
                return Err(Stopped::Refused(why));
            }
            Phase::Schedule => {
                if let Some(id) = graph.nodes().find(|&id| !select::is_final(&graph[id].op)) {
                    let why = format!(
                        "cannot compile `{}` with a result of type {}",
                        describe::label(graph, id).0,
                        graph[id].ty()
                    );
                    return Err(Stopped::Refused(Diagnostic { span: graph[id].origin.span, ..Diagnostic::new(why) }));
                }
                let nodes: usize =
                    run.schedule.insert(schedule::schedule(graph, &run.convention)).iter().map(Vec::len).sum();
                (&schedule::RULE, note!("The {} nodes are put in one order, each after its operands.", nodes))
            }
            Phase::Allocate => {
                let schedule = run.schedule.as_deref().unwrap_or_default();
                let code =
                    self.allocator.borrow_mut().allocate(graph, &run.convention, schedule, target).map_err(refused)?;
                let code = run.code.insert(code);
                let copies = code
                    .blocks
                    .iter()
                    .flat_map(|block| &block.items)
                    .filter(|item| matches!(item, Item::Move { .. }))
                    .count();
                (
                    &allocate::RULE,
                    note!(
                        "Every value has a register. Copies needed: {}; bytes spilled: {}.",
                        copies,
                        code.spill_bytes
                    ),
                )
            }
            Phase::Modes => {
                let code = run.code.get_or_insert_default();
                for step in targets::set_modes(target.target(), graph, code, &self.rules) {
                    function.graph.end_step();
                    run.history.steps.push(step);
                }
                return Ok(());
            }
            Phase::Emit => {
                let code = run.code.get_or_insert_default();
                run.lines = emit::function(function, number, code, target).map_err(refused)?;
                if code.modes_from > 0 {
                    run.all_lines = run.lines.clone();
                    run.lines.retain(|line| line.states.end == u32::MAX);
                }
                (
                    &emit::RULE,
                    note!("Instructions written: {}.", run.lines.iter().filter(|line| line.is_instruction).count()),
                )
            }
            _ => {
                match phase {
                    Phase::Build => {
                        let admission = build::admit(function, target).map_err(Stopped::Refused)?;
                        (run.convention, run.blockers) = (admission.convention, admission.blockers);
                    }
                    // Only building the DAG changes the control flow.
                    Phase::Combine1 => run.cfg = None,
                    _ => {}
                }
                let target = (phase > Phase::InstCombine).then_some(target);
                let setting = Setting {
                    phase,
                    target,
                    replays: &self.options.replays,
                    rules: &self.rules,
                    signature: &function.signature,
                    odd_floats: function.demands.odd_floats,
                    convention: &run.convention,
                    cfg: run.cfg.get_or_insert_with(|| Cfg::of(graph)),
                };
                return self.driver.borrow_mut().run(&mut function.graph, &mut run.history, setting);
            }
        };
        function.graph.end_step();
        run.history.steps.push(Step::whole(phase, self.rules.required(rule), note));
        Ok(())
    }
}
