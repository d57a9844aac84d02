//! What the page asks, and what the workers answer.

mod code;
mod frame;
mod overview;
mod pair;
mod rules;

pub use code::*;
pub use frame::*;
pub use overview::*;
pub use pair::*;
pub use rules::*;

use crate::scene::Life;
use lanescope_core::link::StepName;
use lanescope_core::trace::{Counterexample, Inputs, NodeId, Pair, Problem, Proof, Verdict, Verification, WhyNot};
use lanescope_core::{Diagnostic, Options};
use serde::{Deserialize, Serialize};
use std::mem::discriminant;

/// The page numbers each input that it has a worker open. Every request and every reply names the run that it is about.
pub type RunNumber = u32;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    Open(Box<Open>),
    Frame(Query),
    /// A frame that may be wanted next. Later frames follow on from it only once it has been asked for as a `Frame`.
    Preview(Query),
    Filter(Filter),
    Find {
        step: u32,
        wanted: Wanted,
        after: Option<NodeId>,
    },
    Roll {
        seed: u32,
    },
    Analysis(Analysis),
    /// The plain forms of mangled names. The analyst answers this whatever run it holds.
    Demangle(Vec<String>),
    Study(Study),
}

/// What only the analyst can say about a run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Analysis {
    Check {
        first: u32,
        last: u32,
    },
    /// The reply has the first of these steps, and as many of the next as there was time for.
    Prove {
        first: u32,
        last: u32,
    },
    Verify(Pair),
    /// The assembly under other options.
    Compare(Options),
    Against(Rival),
    /// What the run's own code costs.
    Cost,
    /// Whether the run's switches make the code worse.
    Regression,
    /// The functions of the input that do not compile.
    Survey,
    Export {
        position: Position,
        format: Format,
        /// The first step that the prover has found wrong, which a check may pass.
        refuted: Option<Failure>,
    },
    Reduce(Symptom),
    /// What each of the user's rules does to the code.
    Effects,
    WhyNot {
        state: u32,
        node: NodeId,
    },
    /// The text of a rule to start from.
    StartRule(Seed),
}

impl From<Analysis> for Request {
    fn from(analysis: Analysis) -> Self {
        Self::Analysis(analysis)
    }
}

impl Request {
    /// The two ask the same kind of question, so the later one makes the earlier one needless.
    pub fn is_like(&self, other: &Self) -> bool {
        use Analysis::Export;
        match (self, other) {
            (Self::Analysis(Export { format: a, .. }), Self::Analysis(Export { format: b, .. })) => {
                discriminant(a) == discriminant(b)
            }
            (Self::Analysis(a), Self::Analysis(b)) => discriminant(a) == discriminant(b),
            (a, b) => discriminant(a) == discriminant(b),
        }
    }

    /// A worker can answer it only once it has opened the run.
    pub fn needs_run(&self) -> bool {
        !matches!(self, Self::Open(_) | Self::Demangle(_) | Self::Study(_))
    }

    pub fn is_for_analyst(&self) -> bool {
        matches!(self, Self::Analysis(_) | Self::Demangle(_) | Self::Study(_))
    }

    pub fn is_for_prover(&self) -> bool {
        matches!(self, Self::Analysis(Analysis::Prove { .. } | Analysis::Verify(_)))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reply {
    /// With the first frame and the query that it answers, if one was asked for.
    Opened(Box<Overview>, Option<Box<(Query, Frame)>>),
    /// The analyst has opened the run.
    Held,
    Frame(Box<Frame>),
    Matches(Matches),
    Found(Option<NodeId>),
    Verdicts(Vec<(u32, Verdict)>),
    Proofs(Vec<(u32, Proof)>),
    Verified(Box<Verified>),
    Inputs(Inputs),
    Comparison(Comparison),
    Cost(Cost),
    Regression(Option<Regression>),
    /// Each function's name, and what stops it.
    Survey(Vec<(String, String)>),
    /// Each name, and its plain form.
    Demangled(Vec<(String, String)>),
    Studied(Finding),
    Effects(Vec<Effect>),
    WhyNot(WhyNot),
    Text(String),
    Failed(Diagnostic),
}

/// The verdict on a pair, or why it can have none.
pub type Verified = Result<Verification, Diagnostic>;

/// Everything that a worker posts.
#[derive(Debug, Serialize, Deserialize)]
pub enum Message {
    Ready,
    /// The share of a file that has been read, in per cent.
    Progress(u32),
    Reply(RunNumber, Reply),
    Panicked(String),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Open {
    pub input: Input,
    pub options: Options,
    pub place: Place,
    /// Asks for the first frame, so that the page never holds a run without its picture.
    pub look: Option<Look>,
}

/// How to draw the first frame. The place decides the step.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Look {
    /// Its selection and its refusal count only if the place is found exactly.
    pub query: Query,
    /// The function that its inputs were typed for.
    pub function: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Input {
    Text(String),
    /// A log or a trace in the file that comes with the request. The number tells one file from another.
    File(u64),
}

/// The step to open at.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Place {
    /// The fault if there is one, else the first optimisation, else the first step that is not routine. A trace file
    /// may name a step of its own.
    #[default]
    Highlight,
    /// The fault if there is one, else the input. With no function named, it takes the first that compiles.
    Start,
    Input,
    End,
    /// Where a link points. The visitor is told if that step is gone.
    Linked(StepName),
    /// Where the user was before an edit.
    Near(StepName),
    /// The first step of the rule; or else where it first declined.
    Rule(String),
    /// The step of the rule that has so many others of it before it.
    Repeat(String, usize),
    Declined(String),
}

/// A place in a run: a step, or a refusal in the state after it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Position {
    pub step: u32,
    /// Index into the trace's declined rewrites.
    pub declined: Option<u32>,
}

impl Position {
    pub fn at(step: u32) -> Self {
        Self { step, declined: None }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub text: String,
    pub rule: Option<String>,
    /// The steps that touch this node.
    pub node: Option<NodeId>,
    /// The steps that led to this node.
    pub origin: Option<NodeId>,
    pub scope: Option<Scope>,
}

impl Filter {
    /// It only narrows the run to a part of the function, so what is left is still told as a story.
    pub fn is_scope_only(&self) -> bool {
        *self == Self { scope: self.scope.clone(), ..Self::default() }
    }
}

/// A block, or the loop that begins with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scope {
    pub block: u32,
    pub name: String,
    pub is_loop: bool,
}

/// What passes a filter, each list in rising order.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Matches {
    pub steps: Vec<u32>,
    pub declined: Vec<u32>,
    /// The source lines that a filter's origin goes back to.
    pub lines: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Wanted {
    Text(String),
    SourceLine(u32),
}

/// The run's switches make the code worse than the default rules do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Regression {
    /// The first step at which the run parts from the default one.
    pub step: u32,
    /// The ids of the rule that takes that step, and of the one that would by default.
    pub rule: String,
    pub default_rule: String,
    /// How it is worse, as a clause.
    pub loss: String,
}

impl Regression {
    pub fn summary(&self) -> String {
        let Self { step, rule, default_rule, loss } = self;
        let how = match rule == default_rule {
            true => format!("`{rule}` does something else"),
            false => format!("`{rule}` fires in place of `{default_rule}`"),
        };
        format!("With them, {loss}. The run parts from the default one at step {step}, where {how}.")
    }
}

/// A step that changes what the function computes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Failure {
    pub step: u32,
    pub counterexample: Counterexample,
}

/// Which side of a step is shown.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Side {
    Before,
    #[default]
    Both,
    After,
}

impl Side {
    pub fn shows(self, life: Life) -> bool {
        !matches!((self, life), (Self::Before, Life::New) | (Self::After, Life::Dying))
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Format {
    Markdown {
        url: String,
    },
    /// Markdown on a pair, with the verdict if there is one yet.
    PairReport {
        url: String,
        pair: Pair,
        verified: Option<Box<Verified>>,
    },
    Dot(Side),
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
    /// The prover finds a step of this rule wrong.
    Refuted(String),
    Fires(String),
    Regression,
    WrongPair(Pair),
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
        Problem::Crash { report } => ("LLVM crashes", report),
        _ => ("The run stopped", ""),
    }
}
