//! What the page asks, and what the worker answers.

use crate::diff::DiffLine;
use crate::lanes::{Strip, Wiring};
use crate::scene::Scene;
use lanescope_core::link::StepName;
use lanescope_core::trace::{AssemblyLine, Inputs, NodeId, Parameter, Phase, Problem, Rule, Verdict};
use lanescope_core::{Diagnostic, Options};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Open(Open),
    Frame(Query),
    /// A frame that may be wanted next. Later frames follow on from it only once it has been asked for as a `Frame`.
    Preview(Query),
    /// The steps that pass a filter.
    Filter(Filter),
    Find {
        step: u32,
        wanted: Wanted,
        after: Option<NodeId>,
    },
    Check {
        first: u32,
        last: u32,
    },
    Roll {
        seed: u32,
    },
    /// The assembly under other options.
    Compare(Options),
    Rules,
    Export {
        step: u32,
        format: Format,
    },
    Reduce(Symptom),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    Opened(Box<Overview>),
    Frame(Box<Frame>),
    Steps(Vec<u32>),
    Found(Option<NodeId>),
    Verdicts(Vec<(u32, Verdict)>),
    Inputs(Inputs),
    Comparison(Comparison),
    Rules(Vec<Rule>),
    Text(String),
    Failed(Diagnostic),
}

/// Everything that a worker posts.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    Ready,
    /// The share of a file that has been read, in per cent.
    Progress(u32),
    Reply(Reply),
    Panicked(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open {
    pub input: Input,
    pub options: Options,
    pub place: Place,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Text(String),
    /// A log or a trace in the file that comes with the request. The number tells one file from another.
    File(u32),
}

/// The step to open at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// The fault if there is one, else the first optimisation, else the first step that is not routine.
    #[default]
    Highlight,
    Input,
    End,
    /// Where a link points. The visitor is told if that step is gone.
    Linked(StepName),
    /// Where the user was before an edit.
    Near(StepName),
    /// The first step of the rule; or else where it first declined.
    Rule(String),
    Declined(String),
}

/// What the page needs about the whole run.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Overview {
    pub options: Options,
    pub functions: Vec<String>,
    pub notes: Vec<String>,
    pub phases: Vec<Phase>,
    pub rules: Vec<Rule>,
    pub steps: Vec<StepRow>,
    pub declined: Vec<DeclinedRow>,
    pub assembly: Vec<AssemblyRow>,
    /// What the mnemonics do.
    pub help: Vec<String>,
    pub problem: Option<Problem>,
    pub parameters: Vec<Parameter>,
    /// For a log or a trace file, which have no engine behind them.
    pub recording: Option<Recording>,
    pub landing: Landing,
}

impl Overview {
    pub fn help_for(&self, row: &AssemblyRow) -> Option<String> {
        self.help.get(row.help? as usize).cloned()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    pub imported: bool,
    pub engine: String,
    pub source: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Landing {
    pub step: u32,
    pub declined: Option<u32>,
    /// The place that was asked for does not exist.
    pub missed: bool,
}

/// A step's phase, its rule, and the node that it is about.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StepRow(pub u32, pub u32, pub String);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DeclinedRow {
    /// Index into the trace's declined rewrites.
    pub index: u32,
    pub state: u32,
    pub phase: u32,
    pub rule: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AssemblyRow {
    /// Without its help, which many lines share.
    pub line: AssemblyLine,
    pub help: Option<u32>,
    pub source_line: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Query {
    pub step: u32,
    /// Show this declined rewrite, in the state after the step.
    pub declined: Option<u32>,
    pub selected: Option<NodeId>,
    pub inputs: Option<Inputs>,
    /// How often the neighbourhood of a big graph was doubled.
    pub widened: u32,
    /// A change of this number asks for a fresh layout.
    pub tidied: u32,
    pub diff: bool,
    /// The lanes are wanted however long it takes.
    pub patient: bool,
}

/// What the page shows of one step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Frame {
    pub step: u32,
    pub name: StepName,
    pub account: Option<Account>,
    pub declined: Vec<Refusal>,
    /// The one of them that the scene shows.
    pub shown_refusal: Option<u32>,
    pub scene: Scene,
    pub diff: Option<Vec<DiffLine>>,
    pub selection: Option<Selection>,
    /// Why the typed values cannot be shown, or mean nothing.
    pub values_fault: Option<String>,
    /// A patient query would get more.
    pub lacks_lanes: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub rule: Rule,
    pub phase: String,
    pub explanation: String,
    pub worklist: Vec<(NodeId, String)>,
    pub waiting: u32,
    pub alternatives: Vec<(String, u32)>,
    pub log_lines: Option<(u32, u32)>,
    /// The lanes of a shuffle before and after.
    pub wiring: Option<(Wiring, Wiring)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refusal {
    pub index: u32,
    pub rule: Rule,
    pub reason: String,
    pub nodes: Vec<(NodeId, String)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    /// The node that was selected, or the one that stands for it at this step.
    pub node: NodeId,
    pub present: bool,
    pub text: String,
    pub source_line: Option<u32>,
    pub lanes: Option<Strip>,
    pub value: Option<Vec<String>>,
    /// The steps that made, changed and removed it, each with a verb and its rule's title.
    pub history: Vec<(u32, String, String)>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub text: String,
    pub rule: Option<String>,
    pub node: Option<NodeId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Text(String),
    SourceLine(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub assembly: Vec<AssemblyLine>,
    /// From that assembly to the run's own.
    pub diff: Vec<DiffLine>,
    /// Why there is no assembly.
    pub fault: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Markdown {
        url: String,
    },
    Dot,
    Trace,
    /// The assembly file for all the functions of the input.
    Module,
    /// The part of an imported log that holds the step's phase.
    PhaseExcerpt,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Symptom {
    Problem,
    FailedCheck,
    Fires(String),
}

/// Page and worker always come from the same build, so their messages need no field names or versions.
pub fn encode(message: &impl Serialize) -> Vec<u8> {
    postcard::to_allocvec(message).expect("messages are plain data")
}

pub fn decode<T: serde::de::DeserializeOwned>(bytes: &[u8]) -> Result<T, String> {
    postcard::from_bytes(bytes).map_err(|error| format!("page and worker do not understand each other: {error}"))
}

/// What stopped a run, in words.
pub fn describe(problem: &Problem) -> (&'static str, &str) {
    match problem {
        Problem::Refused(diagnostic) => ("Code generation stopped", &diagnostic.message),
        Problem::Loop { report, .. } => ("The rules loop", report),
        Problem::Cycle { report, .. } => ("The graph has a cycle", report),
        Problem::Runaway { report } => ("The rules do not settle", report),
        _ => ("The run stopped", ""),
    }
}
