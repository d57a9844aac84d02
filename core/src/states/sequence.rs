//! Makes a trace of the states of one function.

use super::banner::Fault;
use super::dumps::{Course, Version};
use super::naming::{Namer, canonical, with_aliases};
use super::recorder::{Earlier, Places, Recorder};
use super::state::Reader;
use super::{Entry, States, telling};
use crate::graph::Graph;
use crate::trace::{self, Problem, Step, Trace};
use crate::{Diagnostic, Options};

pub fn read(course: &Course, name: &str) -> Result<States, Diagnostic> {
    let options = Options { function: Some(name.into()), states: true, ..Options::default() };
    let trace =
        Trace { format: trace::FORMAT, engine: crate::VERSION.into(), imported: true, options, ..Trace::default() };
    let namer = Namer::new(course.versions.iter().map(|version| &*version.module));
    let (mut recorder, mut reader) = (Recorder { trace, namer }, Reader::new(&course.versions));
    let mut states: Vec<Entry> = Vec::new();
    for version in &course.versions {
        let (entry, step) = add(&mut recorder, &mut reader, &states, version);
        if !states.is_empty() {
            tell(&mut recorder.trace, step, version, [&states[states.len() - 1], &entry]);
        }
        states.push(entry);
    }
    if let Err(why) = &states[0].read
        && states.iter().all(|entry| entry.read.is_err())
    {
        return Err(Diagnostic::new(format!("no state of @{name} can be read. In the first, {why}")));
    }
    let mut trace = recorder.trace;
    trace.notes = notes(course, &states);
    trace.problem = course.fault.map(|(fault, report)| problem(course, fault, report.into()));
    Ok(States { trace, states, words: reader.words })
}

fn add(recorder: &mut Recorder, reader: &mut Reader, earlier: &[Entry], version: &Version) -> (Entry, Step) {
    let state = match reader.read(version) {
        Ok(state) => state,
        Err(why) => return (Entry::new(version.module.clone(), Err(why), earlier.last()), Step::default()),
    };
    let last = earlier.iter().rev().find_map(|entry| entry.read.as_ref().ok());
    let (function, nothing) = (last.map(|(state, _)| state.engine.function()), (Graph::default(), Places::default()));
    let graph = function.as_ref().map_or(&nothing.0, |function| &function.graph);
    let before = Earlier { graph, places: last.map_or(&nothing.1, |(_, places)| places) };
    let (step, places, aliases) =
        recorder.add(earlier.len() as u32, &state.engine.function().graph, &version.module, before);
    (Entry::new(with_aliases(&version.module, &aliases), Ok((state, places)), earlier.last()), step)
}

/// Gives a step its words, and adds it.
fn tell(trace: &mut Trace, mut step: Step, version: &Version, [before, after]: [&Entry; 2]) {
    let subject = telling::subject(version);
    let mut sentences = vec![match &after.read {
        Ok(_) => format!("{subject} {}", telling::change(&trace.nodes, &step)),
        Err(why) => format!("{subject} gives IR that cannot be read, so the graph stays as it was: {why}."),
    }];
    if before.read.is_err() && after.read.is_ok() {
        sentences.push("That is counted from the last state that could be read.".into());
    }
    if !version.unseen.is_empty() {
        sentences.push(format!("It also holds the work of earlier passes. {}", telling::unseen(&version.unseen)));
    }
    step.explanation = sentences.join(" ");

    let is_instruction = |id: &u32| telling::is_instruction(&trace.nodes[*id as usize]);
    let replaced = step.replaced.iter().map(|pair| pair.0);
    let root = replaced.chain(step.removed.iter().rev().copied()).find(is_instruction);
    step.matched.retain(is_instruction);
    step.matched.dedup();
    step.matched.splice(..0, root);

    let (phase, rule) = telling::origin(version);
    step.phase = place_in(&mut trace.phases, phase);
    step.rule = place_in(&mut trace.rules, rule);
    trace.steps.push(step);
}

/// Where an item is in a list, to which it is added if it is new.
fn place_in<T: PartialEq>(list: &mut Vec<T>, item: T) -> u32 {
    let place = list.iter().position(|known| *known == item).unwrap_or(list.len());
    if place == list.len() {
        list.push(item);
    }
    place as u32
}

fn notes(course: &Course, states: &[Entry]) -> Vec<String> {
    let mut notes = Vec::from_iter(course.program.map(|program| format!("The steps are those of {program}.")));
    let mut unread = (0..).zip(states).filter_map(|(number, entry)| Some((number, entry.read.as_ref().err()?)));
    if let Some((number, why)) = unread.next() {
        let others = match unread.count() {
            0 => String::new(),
            count => format!(" Neither can {count} more."),
        };
        notes.push(format!("State {number} cannot be read: {why}.{others}"));
    }
    if !course.unseen.is_empty() {
        notes.push(format!("The last state lacks the work of the last passes. {}", telling::unseen(&course.unseen)));
    }
    notes.extend(course.deleted_by.map(|pass| format!("In the end, {pass} deletes the function.")));
    notes
}

fn problem(course: &Course, fault: Fault, report: String) -> Problem {
    let last = course.versions.len() - 1;
    let end = canonical(&course.versions[last].module);
    let repeated = || course.versions[..last].iter().rposition(|version| canonical(&version.module) == end);
    match fault {
        Fault::Crash => Problem::Crash { report },
        Fault::Loop if let Some(start) = repeated() => {
            Problem::Loop { first: start as u32 + 1, last: last as u32, report }
        }
        Fault::Loop | Fault::Runaway => Problem::Runaway { report },
    }
}
