//! A program that uses the whole public interface of version 0.1, with each type spelt out. If it stops compiling, so
//! would a user's. Add to it at a release; never change what is there.
#![allow(clippy::type_complexity, reason = "the types are the point")]

use lanescope_core::link::{COMFORTABLE_LENGTH, DEFAULT_BASE, Landing, Link, StepName, is_link};
use lanescope_core::log::{Log, Reader, is_log, numbered_lines, phase_excerpt};
use lanescope_core::trace::{
    AssemblyLine, Counterexample, Declined, Edit, FORMAT, Inputs, LaneFact, LaneSource, MaskLane, Node, NodeId,
    Operand, Parameter, Phase, Problem, Rule, Step, Trace, Values, Verdict,
};
use lanescope_core::{
    Diagnostic, Exploration, MAX_SOURCE_BYTES, Options, Output, Replay, Span, Symptom, Target, VERSION, assemble,
    decode, explore, explore_each, optimise, reduce, rules, shrink,
};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::hash::Hash;
use std::panic::{RefUnwindSafe, UnwindSafe};

type Answer<T> = Result<T, Diagnostic>;
type Texts = Vec<String>;

/// Each type has each of these traits.
macro_rules! implement {
    ($bounds:tt for $($ty:ty),+) => { $(implement!(@one $ty, $bounds);)+ };
    (@one $ty:ty, [$($bound:tt)+]) => {
        const _: fn() = || {
            fn has<T: $($bound)+>() {}
            has::<$ty>();
        };
    };
}

/// Each struct has these public fields.
macro_rules! fields {
    ($($owner:ident { $($name:ident: $ty:ty),+ })+) => {
        $(const _: fn($owner) = |value| { $(let _: $ty = value.$name;)+ };)+
    };
}

/// Each item has this type.
macro_rules! items {
    ($($item:expr => $ty:ty;)+) => { $(const _: $ty = $item;)+ };
}

implement!([Clone + Debug + PartialEq + Serialize + DeserializeOwned + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe] for
    Span, Diagnostic, Target, Replay, Options, StepName, Trace, Phase, Rule, Step, Declined, Node, Operand, Edit, MaskLane,
    AssemblyLine, Problem, Verdict, Counterexample, Inputs, Parameter, Values, LaneFact, LaneSource);
implement!([Default] for
    Span, Options, Output, Link, StepName, Reader, Trace, Phase, Rule, Step, Declined, Node, Operand, AssemblyLine,
    Counterexample, Inputs, Parameter, Values);
implement!([Copy] for Span, Target, Replay, Landing, Operand, Edit, MaskLane, LaneFact, LaneSource);
implement!([Eq] for Span, Diagnostic, Target, Replay, Options, StepName, Landing, Symptom, Operand, MaskLane, Inputs);
implement!([Hash] for Target, Replay, Operand);
implement!([Debug + Send + Sync] for Output, Link, Landing, Symptom, Log, Reader);
implement!([Clone] for Output, Link, Symptom);
implement!([PartialEq] for Link);
implement!([std::error::Error] for Diagnostic);
implement!([Send] for Exploration);

fields! {
    Diagnostic { message: String, span: Option<Span>, hint: Option<String> }
    Options { target: Option<Target>, function: Option<String>, disabled: Texts, replays: Vec<Replay>, intel: bool }
    Output { text: String, notes: Texts, problems: Vec<(String, Problem)> }
    Link {
        engine: String, source: String, options: Options, step: Option<StepName>, node: Option<NodeId>,
        inputs: Option<Inputs>, view: Texts
    }
    StepName { index: u32, phase: String, rule: String, occurrence: u32, hash: u32 }
    Landing { step: u32, exact: bool }
    Trace {
        format: u32, engine: String, imported: bool, source: String, options: Options, functions: Texts, notes: Texts,
        phases: Vec<Phase>, rules: Vec<Rule>, steps: Vec<Step>, declined: Vec<Declined>, nodes: Vec<Node>, blocks: Texts,
        assembly: Vec<AssemblyLine>, problem: Option<Problem>
    }
    Phase { id: String, title: String }
    Rule {
        id: String, title: String, why: String, llvm: Option<String>, phases: Texts, optional: bool, routine: bool,
        example: String, near_miss: Option<String>, target: Option<Target>
    }
    Step {
        phase: u32, rule: u32, explanation: String, matched: Vec<u32>, created: Vec<u32>, removed: Vec<u32>,
        replaced: Vec<(u32, u32)>, worklist: Vec<u32>, waiting: u32, alternatives: Vec<(String, u32)>,
        log_lines: Option<(u32, u32)>
    }
    Declined { state: u32, phase: u32, rule: u32, reason: String, nodes: Vec<u32> }
    Node {
        label: String, detail: String, name: Option<String>, types: Texts, inline: bool, phi: bool,
        mask: Option<Vec<MaskLane>>, block: Option<u32>, successors: Vec<u32>, span: Option<Span>, born: u32,
        died: Option<u32>, operands: Vec<Operand>, edits: Vec<Edit>
    }
    AssemblyLine { text: String, instruction: bool, node: Option<u32>, help: Option<String> }
    Counterexample { inputs: Inputs, place: String, before: Texts, after: Texts, differing: Vec<u32> }
    Inputs { arguments: Texts, seed: u32 }
    Parameter { name: String, ty: String }
    Values { nodes: Vec<(u32, Texts)>, result: Option<Texts>, written: Vec<(u64, String)>, stopped: Option<String> }
    LaneFact { source: LaneSource, demanded: bool }
}

items! {
    VERSION => &str;
    MAX_SOURCE_BYTES => usize;
    DEFAULT_BASE => &str;
    COMFORTABLE_LENGTH => usize;
    FORMAT => u32;
    assemble => fn(&str, &Options) -> Answer<Output>;
    optimise => fn(&str, &Options) -> Answer<Output>;
    explore => fn(&str, &Options) -> Answer<Exploration>;
    |source, options| Ok(Box::new(explore_each(source, options)?)) => fn(&str, &Options) -> Answer<Box<dyn Iterator<Item = Exploration>>>;
    rules => fn() -> Vec<Rule>;
    decode => fn(&[u8]) -> Answer<String>;
    reduce => fn(&str, &Options, &Symptom) -> Answer<String>;
    |source, name, test| shrink(source, name, test) => fn(&str, &str, &mut dyn FnMut(&str) -> bool) -> Answer<String>;
    Span::position => fn(Span, &str) -> (usize, usize);
    Diagnostic::new => fn(String) -> Diagnostic;
    Diagnostic::at => fn(Diagnostic, Span) -> Diagnostic;
    Diagnostic::hint => fn(Diagnostic, &'static str) -> Diagnostic;
    Target::ALL => &[Target];
    Target::name => fn(Target) -> &'static str;
    Target::named => fn(&str) -> Option<Target>;
    Replay::ALL => &[Replay];
    Replay::name => fn(Replay) -> &'static str;
    Replay::named => fn(&str) -> Option<Replay>;
    Replay::summary => fn(Replay) -> &'static str;
    Exploration::trace => fn(&Exploration) -> Trace;
    Exploration::text => fn(&Exploration, u32) -> String;
    Exploration::state_hash => fn(&Exploration, u32) -> u64;
    Exploration::check => fn(&mut Exploration, u32) -> Verdict;
    Exploration::lanes => fn(&Exploration, u32, NodeId) -> Vec<LaneFact>;
    Exploration::parameters => fn(&Exploration) -> Vec<Parameter>;
    Exploration::random_inputs => fn(&Exploration, u32) -> Inputs;
    Exploration::values => fn(&Exploration, u32, &Inputs) -> Answer<Values>;
    Exploration::initial_byte => fn(&Exploration, &Inputs, u64) -> u8;
    is_link => fn(&str) -> bool;
    Link::new => fn(&'static str, Options) -> Link;
    Link::to_url => fn(&Link, &str) -> String;
    Link::read => fn(&str) -> Answer<(Link, Texts)>;
    |link, test| link.drop_unknown_rules(test) => fn(&mut Link, &dyn Fn(&str) -> bool) -> Texts;
    |trace, step, hash| StepName::of(trace, step, hash) => fn(&Trace, u32, &dyn Fn(u32) -> u64) -> StepName;
    |name, trace, hash| name.find(trace, hash) => fn(&StepName, &Trace, &dyn Fn(u32) -> u64) -> Landing;
    is_log => fn(&str) -> bool;
    |text| numbered_lines(text).collect() => fn(&str) -> Vec<(u32, &str)>;
    phase_excerpt => fn(&Trace, u32) -> String;
    Log::read => fn(&str) -> Answer<Log>;
    Log::functions => fn(&Log) -> Texts;
    Log::trace => fn(&Log, Option<&str>) -> Answer<Trace>;
    Reader::push => fn(&mut Reader, &[u8]);
    Reader::finish => fn(Reader) -> Answer<Log>;
    Trace::from_json => fn(&str) -> Answer<Trace>;
    Node::exists_in => fn(&Node, u32) -> bool;
    Node::operands_in => fn(&Node, u32) -> Vec<Operand>;

    // A user may build these whole, or match them whole, so they cannot grow.
    |start, end| Span { start, end } => fn(u32, u32) -> Span;
    |node, result| Operand { node, result } => fn(u32, u32) -> Operand;
    |step, operand, to| Edit { step, operand, to } => fn(u32, u32, Operand) -> Edit;
    |lane| match lane {
        MaskLane::From { operand, lane } => Some((operand, lane)),
        MaskLane::Zero | MaskLane::Undef => None,
    } => fn(MaskLane) -> Option<(u32, u32)>;
    |inputs| Verdict::Held { inputs } => fn(u32) -> Verdict;
    |reason| Verdict::NotChecked { reason } => fn(String) -> Verdict;
    Verdict::Failed => fn(Counterexample) -> Verdict;
    Problem::Refused => fn(Diagnostic) -> Problem;
    |first, last, report| Problem::Loop { first, last, report } => fn(u32, u32, String) -> Problem;
    |nodes, report| Problem::Cycle { nodes, report } => fn(Vec<u32>, String) -> Problem;
    |report| Problem::Runaway { report } => fn(String) -> Problem;
    |value, lane| LaneSource::From { value, lane } => fn(Operand, u32) -> LaneSource;
    [LaneSource::Mixed, LaneSource::Zero, LaneSource::Undef] => [LaneSource; 3];
    |rule| [Symptom::Problem, Symptom::FailedCheck, Symptom::Fires(rule)] => fn(String) -> [Symptom; 3];
}

#[test]
fn targets_and_replays_keep_their_names() {
    use {Replay::*, Target::*};
    assert_eq!([Sse2, Ssse3, Sse41, Neon, Rvv].map(Target::name), ["sse2", "ssse3", "sse4.1", "neon", "rvv"]);
    assert_eq!(
        [PostIncrementCycle, ShuffleZeroLoop, ShuffleBitcastOrder, GepZeroLoop, FsubLeftNeutral].map(Replay::name),
        ["post-increment-cycle", "shuffle-zero-loop", "shuffle-bitcast-order", "gep-zero-loop", "fsub-left-neutral"]
    );
}

#[test]
fn each_rule_keeps_its_id_and_can_still_be_switched_off() {
    let rules = rules();
    for line in include_str!("links/0.1/rules.txt").lines() {
        let id = line.trim_end_matches(" optional");
        assert!(rules.iter().any(|rule| rule.id == id && (rule.optional || id == line)), "{line}");
    }
}
