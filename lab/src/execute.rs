//! Runs our code, and holds it against the interpreter and against LLVM's code.

use crate::callees;
use crate::program::{Answer, Harness, Job, Signature, WINDOW_BYTES, WINDOW_START};
use crate::types::{Expected, Kind, Ty};
use anyhow::{Result, anyhow};
use lanescope_core::{Exploration, Options, Target, assemble, explore};

/// A function to run.
#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// A module that defines it. Its other symbols must not clash with those of the other cases.
    pub text: String,
    /// It calls functions or uses variables, of which the interpreter has no model that a real run would match. So
    /// LLVM's code alone says what is right, and no input may lead to poison.
    pub links: bool,
    /// Its target is that of the plan.
    pub options: Options,
}

impl Case {
    pub fn new(name: String, text: String, links: bool) -> Self {
        Self { name, text, links, options: Options::default() }
    }

    fn options_for(&self, target: Target) -> Options {
        let mut options = self.options.clone();
        options.target = Some(target);
        options
    }
}

#[derive(Clone, Debug)]
pub struct Fault {
    /// An index into the cases.
    pub case: usize,
    pub what: String,
}

#[derive(Default)]
pub struct Report {
    pub faults: Vec<Fault>,
    /// For each case, the runs that were compared and in which some bit was defined.
    pub runs: Vec<u32>,
}

#[derive(Clone, Copy)]
pub struct Plan<'a> {
    pub target: Target,
    /// How many inputs to try for each function.
    pub inputs: u32,
    /// LLVM's code runs too, and must agree with the interpreter.
    pub beside_llvm: bool,
    /// IR that LLVM compiles, for the cases to call.
    pub support: &'a str,
}

/// What a run may leave behind.
struct Outcome {
    result: Vec<Expected>,
    memory: Vec<Expected>,
}

/// The cases and their inputs, before anything is linked.
pub struct Batch<'a> {
    plan: Plan<'a>,
    cases: Vec<(Case, Signature)>,
    jobs: Vec<Job>,
    /// For each job, the interpreter's outcome, and its arguments as text.
    expected: Vec<(Option<Outcome>, String)>,
}

const BYTE: Ty = Ty::int(8);
/// The interpreter keeps variables above this. What they hold is seen only through the loads that follow.
const VARIABLES_START: u64 = 1 << 46;

impl<'a> Batch<'a> {
    pub fn new(plan: Plan<'a>) -> Self {
        Self { plan, cases: Vec::new(), jobs: Vec::new(), expected: Vec::new() }
    }

    pub fn case(&self, index: usize) -> &Case {
        &self.cases[index].0
    }

    /// Adds a function that compiles. Inputs on which it has undefined behaviour are left out.
    pub fn add(&mut self, case: Case, exploration: &Exploration) -> Result<()> {
        let signature = Signature::of(&case.text, &case.name)?;
        let model =
            callees::model(&case.text).map(|model| explore(&model, &crate::options(self.plan.target))).transpose()?;
        let exploration = model.as_ref().unwrap_or(exploration);
        for seed in 0..self.plan.inputs {
            let (mut inputs, mut random) = (exploration.random_inputs(seed), fastrand::Rng::with_seed(seed.into()));
            let mut arguments = Vec::new();
            for (text, &(ty, _)) in inputs.arguments.iter_mut().zip(&signature.params) {
                if ty.kind == Kind::Ptr {
                    let pointers = (0..ty.lanes()).map(|_| format!("{:#x}", WINDOW_START + 64 * random.u64(1..5)));
                    *text = pointers.collect::<Vec<_>>().join(", ");
                }
                let bits = |lane| if let Expected::Bits { bits, .. } = ty.lane_from(lane) { bits } else { ty.ones() };
                arguments.push(text.split(", ").map(bits).collect());
            }
            let memory: Vec<u8> =
                (WINDOW_START..).take(WINDOW_BYTES).map(|address| exploration.initial_byte(&inputs, address)).collect();
            let mut outcome = None;
            if !case.links {
                let values = exploration.values(0, &inputs)?;
                if values.stopped.is_some() {
                    continue;
                }
                let mut after: Vec<Expected> = memory.iter().map(|&byte| Expected::like(BYTE, byte.into())).collect();
                for (address, byte) in values.written.iter().filter(|written| written.0 < VARIABLES_START) {
                    let place = after.get_mut(address.wrapping_sub(WINDOW_START) as usize);
                    *place.ok_or_else(|| anyhow!("@{} writes outside the memory window", case.name))? =
                        BYTE.lane_from(byte);
                }
                let lanes = signature
                    .returns
                    .iter()
                    .flat_map(|(ty, _)| values.result.iter().flatten().map(|lane| ty.lane_from(lane)));
                outcome = Some(Outcome { result: lanes.collect(), memory: after });
            }
            self.jobs.push(Job { function: self.cases.len(), arguments, memory });
            self.expected.push((outcome, format!("({}), seed {seed}", inputs.arguments.join("; "))));
        }
        self.cases.push((case, signature));
        Ok(())
    }

    /// An error means that a tool failed, as the assembler does on a bad instruction.
    pub fn run(&self) -> Result<Report> {
        let Plan { target, support, beside_llvm, .. } = self.plan;
        let mut report = Report { faults: Vec::new(), runs: vec![0; self.cases.len()] };
        if self.cases.is_empty() {
            return Ok(report);
        }
        let texts = || self.cases.iter().map(|(case, _)| case.text.as_str());
        let functions: Vec<_> = self.cases.iter().map(|(case, signature)| (case.name.as_str(), signature)).collect();
        let harness = Harness::new(target, &functions, &(callees::definitions(texts()) + support))?;
        let mut files = Vec::new();
        for alike in self.cases.chunk_by(|a, b| a.0.options == b.0.options) {
            let module = merge(alike.iter().map(|(case, _)| case.text.as_str()));
            files.push(assemble(&module, &alike[0].0.options_for(target))?.text);
        }
        let ours = harness.run_assembly(&files, &self.jobs)?;
        let needs_llvm = beside_llvm || self.cases.iter().any(|(case, _)| case.links);
        let theirs = needs_llvm.then(|| harness.run_with_llc(&merge(texts()), &self.jobs)).transpose()?;

        for (index, (job, (interpreted, input))) in self.jobs.iter().zip(&self.expected).enumerate() {
            let ty = self.cases[job.function].1.returns.as_ref().map_or(BYTE, |each| each.0);
            let llvm = theirs.as_ref().map(|answers| &answers[index][0]);
            let copied = llvm.filter(|_| interpreted.is_none()).map(|answer| Outcome {
                result: answer.result.iter().map(|&lane| Expected::like(ty, lane)).collect(),
                memory: answer.memory.iter().map(|&byte| Expected::like(BYTE, byte.into())).collect(),
            });
            let Some(expected) = interpreted.as_ref().or(copied.as_ref()) else { continue };
            let is_open = |lane: &Expected| matches!(lane, Expected::Bits { known: 0, .. });
            report.runs[job.function] += u32::from(expected.result.is_empty() || !expected.result.iter().all(is_open));
            let fault = ours[index]
                .iter()
                .find_map(|answer| expected.fault(ty, answer))
                .map(|fault| format!("our code {fault}"));
            let fault = fault.or_else(|| expected.fault(ty, llvm?).map(|fault| format!("LLVM's code {fault}")));
            if let Some(fault) = fault.filter(|_| report.faults.last().is_none_or(|last| last.case != job.function)) {
                report.faults.push(Fault { case: job.function, what: format!("{fault}, on {input}") });
            }
        }
        Ok(report)
    }
}

impl Outcome {
    fn fault(&self, ty: Ty, answer: &Answer) -> Option<String> {
        let lanes = self.result.iter().zip(&answer.result).enumerate();
        let lane = lanes.into_iter().find(|(_, (expected, found))| !expected.allows(ty, **found));
        let byte = self
            .memory
            .iter()
            .zip(&answer.memory)
            .enumerate()
            .find(|(_, (expected, found))| !expected.allows(BYTE, (**found).into()));
        let show = |expected: &Expected| {
            if let Expected::Bits { bits, .. } = expected { format!("{bits:#x}") } else { "a NaN".into() }
        };
        (answer.mishap.clone())
            .or(lane
                .map(|(lane, (expected, found))| format!("gives {found:#x} in lane {lane}, not {}", show(expected))))
            .or(byte.map(|(at, (expected, found))| {
                format!("leaves {found:#x} at {:#x}, not {}", WINDOW_START + at as u64, show(expected))
            }))
    }
}

/// Several modules as one, with each declaration once.
pub fn merge<'a>(modules: impl Iterator<Item = &'a str>) -> String {
    let mut declared = std::collections::HashSet::new();
    let is_new = |line: &&'a str| {
        !line.starts_with("declare ") || declared.insert(line.split('@').nth(1).and_then(|rest| rest.split('(').next()))
    };
    modules.flat_map(str::lines).filter(is_new).flat_map(|line| [line, "\n"]).collect()
}

/// Compiles and runs the cases. Gives a line for each that does not compile, goes wrong, or is never compared.
pub fn faults(plan: Plan, cases: &[Case]) -> Result<Vec<String>> {
    let (mut batch, mut faults) = (Batch::new(plan), Vec::new());
    for case in cases {
        let mut options = case.options_for(plan.target);
        options.function = Some(case.name.clone());
        let mut fault = |what: String| faults.push(format!("{what}\n{}", case.text));
        match crate::fuzz::without_panic(|| explore(&case.text, &options).map(|found| (found.trace().problem, found))) {
            Ok(Ok((None, exploration))) => batch.add(case.clone(), &exploration)?,
            Ok(Ok((Some(problem), _))) => fault(format!("{problem:?}")),
            Ok(Err(error)) => fault(error.to_string()),
            Err(panic) => fault(panic),
        }
    }
    let report = batch.run()?;
    faults.extend(report.faults.iter().map(|fault| format!("{}\n{}", fault.what, batch.case(fault.case).text)));
    let idle = report.runs.iter().enumerate().filter(|(_, runs)| **runs == 0);
    faults.extend(idle.map(|(index, _)| format!("no input gives a defined result\n{}", batch.case(index).text)));
    Ok(faults)
}
