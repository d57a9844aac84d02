//! Generated functions, through the step checker and then through a real processor.

use crate::execute::{Batch, Case, Plan};
use crate::generate::Generator;
use anyhow::Result;
use lanescope_core::trace::{Problem, Proof, Verdict};
use lanescope_core::{Exploration, Options, Target, explore, shrink};
use std::cell::RefCell;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind};

#[derive(Clone, Debug)]
pub struct Finding {
    pub seed: u64,
    /// Up to its first colon, it names the kind of fault.
    pub what: String,
    pub text: String,
}

impl Finding {
    pub fn kind(&self) -> &str {
        kind(&self.what)
    }
}

const WRONG_CODE: &str = "wrong code";
const DOES_NOT_BUILD: &str = "the code does not build";

fn kind(what: &str) -> &str {
    what.split(": ").next().unwrap_or_default()
}

/// The options as a command line has them.
pub fn flags(options: &Options) -> String {
    let mut flags = Vec::from_iter(options.target.map(|target| format!("--target {}", target.name())));
    flags.extend((!options.mattr.is_empty()).then(|| format!("--mattr {}", options.mattr.join(","))));
    flags.extend(options.skip_instcombine.then(|| "--skip-instcombine".into()));
    flags.extend(options.intel.then(|| "--intel".into()));
    flags.extend((!options.disabled.is_empty()).then(|| format!("--disable {}", options.disabled.join(","))));
    flags.join(" ")
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Tally {
    pub functions: u64,
    pub steps_held: u64,
    /// Steps of a large function, where only the ends of several in a row were compared.
    pub steps_held_together: u64,
    pub steps_not_checked: u64,
    pub steps_proved: u64,
    pub steps_not_proved: u64,
    /// Runs of the final code that were compared with the interpreter.
    pub runs: u64,
}

/// Runs `work`, and gives the place and message of its panic as an error. Other panics are reported as usual.
pub fn without_panic<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    thread_local!(static CAUGHT: RefCell<Option<String>> = const { RefCell::new(None) });
    static HOOK: std::sync::Once = std::sync::Once::new();
    HOOK.call_once(|| {
        let usual = std::panic::take_hook();
        std::panic::set_hook(Box::new(move |panic| {
            CAUGHT.with_borrow_mut(|caught| match (caught, panic.location()) {
                (Some(text), Some(place)) => {
                    *text = format!("panic at {place}: {}", panic.payload_as_str().unwrap_or_default())
                }
                _ => usual(panic),
            });
        }));
    });
    CAUGHT.set(Some(String::new()));
    let result = catch_unwind(AssertUnwindSafe(work));
    let message = CAUGHT.take();
    result.map_err(|_| message.unwrap_or_default())
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Stages {
    /// Check every step, then execute the final code
    Both,
    /// Only check every step
    Check,
    /// Check every step, and prove it where that can be done
    Prove,
    /// Only execute the final code, which is much faster
    Execute,
}

pub struct Fuzzer {
    target: Target,
    generator: Generator,
    stages: Stages,
    pub tally: Tally,
}

impl Fuzzer {
    pub fn new(target: Target, stages: Stages) -> Self {
        Self { target, generator: Generator::new(target), stages, tally: Tally::default() }
    }

    /// Tries the function of each seed. They are linked into one program.
    pub fn run(&mut self, seeds: Range<u64>) -> Result<Vec<Finding>> {
        let cases: Vec<Case> = seeds.clone().map(|seed| self.generator.function(seed)).collect();
        self.tally.functions += cases.len() as u64;
        let faults = self.faults(&cases)?.into_iter();
        Ok(faults
            .map(|(index, what)| Finding { seed: seeds.start + index as u64, what, text: cases[index].text.clone() })
            .collect())
    }

    /// A smaller function with a fault of the same kind.
    pub fn shrink(&self, finding: &Finding) -> Finding {
        let is_in_code = [WRONG_CODE, DOES_NOT_BUILD].contains(&finding.kind());
        let on_steps = if self.stages == Stages::Prove { Stages::Prove } else { Stages::Check };
        let mut scratch = Self::new(self.target, if is_in_code { Stages::Execute } else { on_steps });
        let (name, mut what) = (format!("f{}", finding.seed), finding.what.clone());
        let options = self.generator.options(finding.seed);
        let shrunk = shrink(&finding.text, &name, |text| {
            let faults = scratch.faults(&[Case {
                name: name.clone(),
                text: text.into(),
                links: false,
                options: options.clone(),
            }]);
            let same = faults.unwrap_or_default().pop().filter(|fault| kind(&fault.1) == finding.kind());
            same.map(|fault| what = fault.1).is_some()
        });
        let text = shrunk.unwrap_or_else(|_| finding.text.clone());
        // Of the rules that were off, only those stay off that the fault needs.
        let mut case = Case { name, text, links: false, options };
        for index in (0..case.options.disabled.len()).rev() {
            let id = case.options.disabled.remove(index);
            let faults = scratch.faults(std::slice::from_ref(&case)).unwrap_or_default();
            if !faults.iter().any(|fault| kind(&fault.1) == finding.kind()) {
                case.options.disabled.push(id);
            }
        }
        Finding { seed: finding.seed, what, text: format!("; {}\n{}", flags(&case.options), case.text) }
    }

    fn faults(&mut self, cases: &[Case]) -> Result<Vec<(usize, String)>> {
        let plan = Plan { target: self.target, inputs: 12, beside_llvm: false, support: "" };
        let (mut batch, mut linked, mut faults) = (Batch::new(plan), Vec::new(), Vec::new());
        for (index, case) in cases.iter().enumerate() {
            match without_panic(|| self.compile(case)).flatten() {
                Ok(_) if matches!(self.stages, Stages::Check | Stages::Prove) => {}
                Ok(exploration) => batch.add(case.clone(), &exploration).map(|()| linked.push(index))?,
                Err(what) => faults.push((index, what)),
            }
        }
        match batch.run() {
            Ok(report) => {
                self.tally.runs += report.runs.iter().map(|&runs| u64::from(runs)).sum::<u64>();
                faults.extend(
                    report
                        .faults
                        .into_iter()
                        .map(|fault| (linked[fault.case], format!("{WRONG_CODE}: {}", fault.what))),
                );
            }
            // A tool that cannot be started is no fault of any function.
            Err(error) if error.downcast_ref::<std::io::Error>().is_some() => return Err(error),
            Err(error) if linked.len() == 1 => faults.push((linked[0], format!("{DOES_NOT_BUILD}: {error}"))),
            Err(_) => {
                let mut unchecked = Self::new(self.target, Stages::Execute);
                for half in linked.chunks(linked.len().div_ceil(2)) {
                    let part: Vec<Case> = half.iter().map(|&index| cases[index].clone()).collect();
                    faults.extend(unchecked.faults(&part)?.into_iter().map(|(index, what)| (half[index], what)));
                }
                self.tally.runs += unchecked.tally.runs;
            }
        }
        Ok(faults)
    }

    fn compile(&mut self, case: &Case) -> Result<Exploration, String> {
        let mut exploration = explore(&case.text, &case.options).map_err(|error| format!("not read: {error}"))?;
        let trace = exploration.trace();
        let rule = |step: u32| &trace.rules[trace.steps[step as usize - 1].rule as usize].id;
        match &trace.problem {
            None => {}
            Some(Problem::Refused(error)) => return Err(format!("refused, {error}")),
            Some(Problem::Loop { first, last, report }) => {
                let rules: std::collections::BTreeSet<_> = (*first..=*last).map(rule).collect();
                return Err(format!("a loop of {rules:?}: {report}"));
            }
            Some(problem) => return Err(format!("no fixed point: {problem:?}")),
        }
        if self.stages == Stages::Execute {
            return Ok(exploration);
        }
        for (steps, verdict) in exploration.check_all() {
            let (step, count) = (*steps.end(), steps.count() as u64);
            match verdict {
                Verdict::Held { .. } if count == 1 => self.tally.steps_held += 1,
                Verdict::Held { .. } => self.tally.steps_held_together += count,
                Verdict::Failed(example) => {
                    return Err(format!("a step of {} fails its check: step {step}, {example:?}", rule(step)));
                }
                _ => self.tally.steps_not_checked += count,
            }
        }
        for step in (1..=trace.steps.len() as u32).filter(|_| self.stages == Stages::Prove) {
            match exploration.prove(step) {
                Proof::Proved => self.tally.steps_proved += 1,
                Proof::Wrong(example) => {
                    return Err(format!("a step of {} is refuted: step {step}, {example:?}", rule(step)));
                }
                _ => self.tally.steps_not_proved += 1,
            }
        }
        Ok(exploration)
    }
}
