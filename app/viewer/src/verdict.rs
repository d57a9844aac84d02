//! The verdict on a pair in words, and its counterexample as a table.

use crate::count;
use crate::protocol::WrongLane;
use crate::radix::Radix;
use lanescope_core::trace::{Counterexample, Parameter, Proof, Verification};
use std::ops::Range;

/// Of a longer vector, the table has so many lanes, among them the first that is wrong.
const MOST_LANES: usize = 64;

pub fn headline(verification: &Verification) -> &'static str {
    match verification.proof {
        Proof::Proved => "Proved",
        Proof::Wrong(_) => "Wrong",
        _ => "Not proved",
    }
}

/// The claim that is made, and what must be known beside it.
pub fn sentences(verification: &Verification) -> (String, Option<String>) {
    let source = format!("`@{}`", verification.pair.source);
    let target = format!("`@{}`", verification.pair.target);
    match &verification.proof {
        Proof::Proved => (
            format!("{target} refines {source} on every input."),
            Some("Arguments may be poison, but are assumed not to be undef.".into()),
        ),
        Proof::Wrong(example) => {
            (format!("{target} does not refine {source}: {}.", difference(example)), moral(example).map(Into::into))
        }
        Proof::Unknown { reason } if verification.tested > 0 => (
            format!("It held on {}. That is a test, not a proof.", count(verification.tested as usize, "input")),
            Some(format!("There is no proof because {reason}.")),
        ),
        Proof::Unknown { reason } => (format!("It is unknown whether {target} refines {source}: {reason}."), None),
        _ => Default::default(),
    }
}

fn difference(example: &Counterexample) -> String {
    if example.place == "the run" && example.after.iter().any(|end| end.ends_with("undefined behaviour")) {
        return "it has undefined behaviour where the source has none".into();
    }
    let verb = if example.place == "the calls" { "differ" } else { "differs" };
    let unit = unit(example);
    match example.differing[..] {
        [lane] if has_lanes(example) => format!("{} {verb} in {unit} {lane}", example.place),
        [lane, ..] if has_lanes(example) => {
            format!("{} {verb} in {} {unit}s, first in {unit} {lane}", example.place, example.differing.len())
        }
        _ => format!("{} {verb}", example.place),
    }
}

/// What the lanes of a counterexample are called.
pub fn unit(example: &Counterexample) -> &'static str {
    if example.place.starts_with("the memory") { "byte" } else { "lane" }
}

fn moral(example: &Counterexample) -> Option<&'static str> {
    match example.after.get(*example.differing.first()? as usize)?.as_str() {
        "poison" => Some("Poison may become a value, but a value may not become poison."),
        "undef" => Some("Undef may become a value, but a value may not become undef."),
        _ => None,
    }
}

/// The list of calls is not a vector.
fn has_lanes(example: &Counterexample) -> bool {
    example.before.len() > 1 && example.place != "the calls"
}

/// The first wrong lane, if it is the result that differs.
pub fn wrong_lane(example: &Counterexample) -> Option<WrongLane> {
    let member = match example.place.strip_suffix("the result")? {
        "" => 0,
        start => start.strip_prefix("member ")?.strip_suffix(" of ")?.parse().ok()?,
    };
    Some(WrongLane { member, lane: *example.differing.first()? as usize })
}

#[derive(Debug, PartialEq)]
pub struct Table {
    /// The lanes that have a column. It is empty if what differs is no vector.
    pub lanes: Range<usize>,
    pub arguments: Vec<Row>,
    /// What the source and the target give.
    pub outcomes: [Row; 2],
}

#[derive(Debug, PartialEq)]
pub struct Row {
    pub name: String,
    /// One for each lane that has a column, or else one that holds the whole value.
    pub cells: Vec<String>,
}

impl Table {
    pub fn of(verification: &Verification, example: &Counterexample, result_types: &[String], radix: Radix) -> Self {
        let first = example.differing.first().map_or(0, |&lane| lane as usize / MOST_LANES * MOST_LANES);
        let length = example.before.len();
        let lanes = if has_lanes(example) { first..length.min(first + MOST_LANES) } else { 0..0 };
        let result_type = wrong_lane(example).and_then(|wrong| result_types.get(wrong.member));
        let row = |name: String, mut values: Vec<String>, ty: &str, may_align: bool| {
            radix.apply(&mut values, ty);
            let is_aligned = may_align && !lanes.is_empty() && values.len() == length;
            Row { name, cells: if is_aligned { values[lanes.clone()].to_vec() } else { vec![values.join(", ")] } }
        };
        let argument = |(parameter, text): (&Parameter, &String)| {
            let values = text.split(',').map(|lane| lane.trim().into()).collect();
            row(parameter.name.clone(), values, &parameter.ty, result_type.is_some())
        };
        let ty = result_type.map_or("", String::as_str);
        let outcomes = [(&verification.pair.source, &example.before), (&verification.pair.target, &example.after)];
        Self {
            arguments: verification.parameters.iter().zip(&example.inputs.arguments).map(argument).collect(),
            outcomes: outcomes.map(|(name, values)| row(format!("@{name}"), values.clone(), ty, true)),
            lanes,
        }
    }
}
