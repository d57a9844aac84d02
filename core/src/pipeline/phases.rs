//! The table of phases, and the run of one function through them.

use crate::graph::{Cfg, Code, Function, NodeId};
use crate::rewrite::{self, History, Need, Phase, Rule, RuleSet, Setting, Stopped};
use crate::{Diagnostic, Options, Target, passes};

pub struct Stage {
    pub phase: Phase,
    pub id: &'static str,
    pub title: &'static str,
}

/// In the order of [`Phase`]. A combiner follows each phase that makes new nodes, and may only make nodes that are as
/// legal as those which that phase left.
pub const PHASES: [Stage; 11] = [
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
    Stage { phase: Phase::Emit, id: "emit", title: "Emit" },
];

/// Every rule of every target.
pub fn all_rules() -> impl Iterator<Item = &'static Rule> {
    passes::rules()
}

/// What the functions of one module share.
pub struct Compiler {
    pub options: Options,
    pub target: Target,
    /// One per phase.
    rules: Vec<RuleSet>,
}

/// What became of one function. Its graph has the rest.
#[derive(Default)]
pub struct Run {
    pub history: History,
    pub stopped: Option<Stopped>,
    pub schedule: Option<Vec<Vec<NodeId>>>,
    pub code: Option<Code>,
}

impl Compiler {
    pub fn new(options: &Options, triple: Option<&str>) -> Result<Self, Diagnostic> {
        Self::with_rules(options, triple, &[])
    }

    /// `first` are tried before the compiler's own rules.
    pub fn with_rules(options: &Options, triple: Option<&str>, first: &'static [Rule]) -> Result<Self, Diagnostic> {
        for id in &options.disabled {
            match all_rules().find(|rule| rule.id == id) {
                Some(rule) if rule.need == Need::Optional => {}
                Some(_) => {
                    return Err(Diagnostic::new(format!(
                        "the rule `{id}` is needed to finish compiling, and cannot be disabled"
                    )));
                }
                None => {
                    return Err(Diagnostic::new(format!("there is no rule `{id}`")).hint("`lanescope rules` lists them"));
                }
            }
        }
        let is_arm = triple.is_some_and(|triple| triple.starts_with("aarch64") || triple.starts_with("arm64"));
        let target = options.target.unwrap_or(if is_arm { Target::Neon } else { Target::Sse41 });
        let enabled =
            || first.iter().chain(passes::rules()).filter(|rule| !options.disabled.iter().any(|id| id == rule.id));
        let rules =
            PHASES.iter().map(|stage| RuleSet::new(enabled().filter(|rule| rule.phases.contains(&stage.phase))));
        Ok(Self { options: options.clone(), target, rules: rules.collect() })
    }

    /// Runs the phases up to and including `last`.
    pub fn run(&self, function: &mut Function, last: Phase) -> Run {
        let mut run = Run::default();
        let mut phases = PHASES.iter().map(|stage| stage.phase).take_while(|&phase| phase <= last);
        run.stopped = phases.try_for_each(|phase| self.run_phase(function, phase, &mut run)).err();
        run
    }

    fn run_phase(&self, function: &mut Function, phase: Phase, run: &mut Run) -> Result<(), Stopped> {
        if phase == Phase::InstCombine && function.foreign_layout {
            return Ok(());
        }
        let cfg = Cfg::of(&function.graph);
        let setting =
            Setting { phase, target: None, replays: &self.options.replays, signature: &function.signature, cfg: &cfg };
        rewrite::run(&mut function.graph, &mut run.history, &self.rules[phase as usize], setting)
    }
}
