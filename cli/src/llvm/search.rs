//! Finds the visits that change something, by bisecting on their number.
//!
//! Two runs that print the same and want as many visits are taken to have no change between them. A change that is
//! undone later still shows, since it puts more on the worklist.

use super::program::Mishap;
use super::tool::{Kind, Result, Run, Tool};
use crate::progress::Progress;
use lanescope_core::MAX_SOURCE_BYTES;
use lanescope_core::states::Fault;
use std::collections::HashMap;
use std::ops::ControlFlow::{self, Break, Continue};

/// What does not fit in these is one last step. The bytes leave room for the banners of a link.
const MOST_CHANGES: usize = 3000;
const MOST_BYTES: usize = MAX_SOURCE_BYTES / 16 * 15;
/// A run that does not end is given up after so many visits in a row that find more work and change nothing.
const MOST_IDLE: u32 = 100;
/// A state that comes so often, in a run that does not end, is in a loop.
const TURNS: usize = 3;

/// The outcome of the visits `first..=last`, which are nearly always one. Before the first visit, both are 0.
pub struct Change {
    pub first: u64,
    pub last: u64,
    pub run: Run,
}

pub struct Course {
    /// From the state before any visit.
    pub changes: Vec<Change>,
    /// How many visits the whole run makes, if it ends well.
    pub visits: Option<u64>,
    /// What comes of the whole run, if it is no output.
    pub mishap: Option<Mishap>,
    /// With a sentence that tells of it.
    pub fault: Option<(Fault, String)>,
}

struct Search<'a> {
    tool: &'a Tool,
    module: &'a str,
    progress: &'a Progress,
    course: Course,
    bytes: usize,
    idle: u32,
    /// For each state, where it stands in the course.
    seen: HashMap<String, Vec<usize>>,
}

type Probe<'r> = (u64, &'r Run);

pub fn follow(tool: &Tool, module: &str, progress: &Progress) -> Result<Course> {
    let most = tool.kind.most_visits(module);
    let [start, end] = tool.run_both(module, most)?;
    if let (Kind::Opt, Err(mishap)) = (tool.kind, &start) {
        return Err(tool.refusal(mishap));
    }
    let visits = match (&start, &end) {
        (Err(early), Err(late)) if early.is_like(late) => return Err(tool.refusal(late)),
        (_, Ok(printed)) => match printed.wanted {
            // InstCombine leaves such a function alone.
            Some(0) if module.contains("optnone") || tool.kind == Kind::Llc => Some(0),
            Some(0) | None => return Err(tool.program.lacks_counters()),
            Some(wanted) => (wanted <= most).then_some(wanted),
        },
        (_, Err(_)) => None,
    };
    let course = Course { changes: Vec::new(), visits, mishap: end.as_ref().err().cloned(), fault: None };
    let mut search = Search { tool, module, progress, course, bytes: 0, idle: 0, seen: HashMap::new() };
    _ = search.keep(0, &start);
    match visits {
        Some(0) => {}
        Some(visits) => search.go_to_the_end(&start, (visits, &end))?,
        None => search.go_to_the_fault(start, (most, &end))?,
    }
    Ok(search.course)
}

impl Search<'_> {
    fn run(&self, visits: u64) -> Result<Run> {
        let (name, unit) = (self.tool.program.name(), self.tool.kind.unit());
        let total = self.course.visits.map(|total| format!(" of {total}")).unwrap_or_default();
        self.progress.say(|| format!("running {name} up to {unit} {visits}{total}"));
        self.tool.run(self.module, visits)
    }

    fn last_change(&self) -> &Change {
        self.course.changes.last().expect("the state before any visit is kept first")
    }

    fn go_to_the_end(&mut self, start: &Run, (visits, end): Probe) -> Result<()> {
        let is_cut_short = self.between((0, start), (visits, end))?.is_break();
        if is_cut_short && !prints_the_same(&self.last_change().run, end) {
            let first = self.last_change().last + 1;
            self.course.changes.push(Change { first, last: visits, run: end.clone() });
        }
        Ok(())
    }

    /// A run past the fault may take until its time is up, so this creeps up on it from below.
    fn go_to_the_fault(&mut self, start: Run, (most, end): Probe) -> Result<()> {
        let (mut low, mut run) = (0, start);
        while low < most {
            let high = most.min(low + 1 + low / 16);
            let next = if high == most { end.clone() } else { self.run(high)? };
            if self.between((low, &run), (high, &next))?.is_break() {
                break;
            }
            (low, run) = (high, next);
        }
        if self.course.fault.is_none() {
            let (unit, last) = (self.tool.kind.unit(), self.last_change().last);
            let report = format!("{}. No state repeats up to {unit} {last}, the last that is listed.", self.endless());
            self.course.fault = Some((Fault::Runaway, report));
        }
        Ok(())
    }

    /// Keeps the changes after `low` and up to `high`, in order.
    fn between(&mut self, low: Probe, high: Probe) -> Result<ControlFlow<()>> {
        if low.1 == high.1 {
            return Ok(Continue(()));
        }
        if high.0 == low.0 + 1 {
            return Ok(self.visit(high));
        }
        // Counted from the end, where the visits are most often idle.
        let middle = high.0 - (high.0 - low.0).next_power_of_two() / 2;
        let run = self.run(middle)?;
        if self.between(low, (middle, &run))?.is_break() {
            return Ok(Break(()));
        }
        self.between((middle, &run), high)
    }

    fn visit(&mut self, (visit, run): Probe) -> ControlFlow<()> {
        let (name, unit) = (self.tool.program.name(), self.tool.kind.unit());
        if let (Err(mishap), Some(last)) = (run, &self.course.mishap)
            && mishap.is_like(last)
        {
            let fault = if matches!(mishap, Mishap::Crash(..)) { Fault::Crash } else { Fault::Runaway };
            return self.stop(fault, format!("At {unit} {visit}, {name} {mishap}"));
        }
        if !prints_the_same(&self.last_change().run, run) {
            self.idle = 0;
            return self.keep(visit, run);
        }
        self.idle += 1;
        if self.course.visits.is_none() && self.course.mishap.is_none() && self.idle > MOST_IDLE {
            let last = self.last_change().last;
            let report =
                format!("{}. From {unit} {} on, it finds more work and changes nothing.", self.endless(), last + 1);
            return self.stop(Fault::Runaway, report);
        }
        Continue(())
    }

    fn keep(&mut self, visit: u64, run: &Run) -> ControlFlow<()> {
        self.course.changes.push(Change { first: visit, last: visit, run: run.clone() });
        let Ok(printed) = run else { return Continue(()) };
        self.bytes += printed.text.len();
        if self.course.visits.is_none() {
            let places = self.seen.entry(self.tool.kind.canonical(&printed.text)).or_default();
            places.push(self.course.changes.len() - 1);
            if let ([start, end, ..], TURNS) = (&places[..], places.len()) {
                let turn = (*start, *end);
                return self.close_loop(turn);
            }
        }
        let is_full = self.course.changes.len() >= MOST_CHANGES || self.bytes + 2 * printed.text.len() > MOST_BYTES;
        if is_full { Break(()) } else { Continue(()) }
    }

    /// Keeps one turn.
    fn close_loop(&mut self, (start, end): (usize, usize)) -> ControlFlow<()> {
        self.course.changes.truncate(end + 1);
        let (unit, first, last) = (self.tool.kind.unit(), self.course.changes[start + 1].last, self.last_change().last);
        let turn =
            if first == last { format!("{unit} {first} leads") } else { format!("{unit}s {first} to {last} lead") };
        let report = format!("{}. It loops: {turn} back to the state before, again and again.", self.endless());
        self.stop(Fault::Loop, report)
    }

    fn endless(&self) -> String {
        let (name, kind) = (self.tool.program.name(), self.tool.kind);
        match &self.course.mishap {
            Some(mishap) => format!("In the end, {name} {mishap}"),
            None => format!("{name} has not finished after {} {}s", kind.most_visits(self.module), kind.unit()),
        }
    }

    fn stop(&mut self, fault: Fault, report: String) -> ControlFlow<()> {
        self.course.fault = Some((fault, report));
        Break(())
    }
}

fn prints_the_same(one: &Run, other: &Run) -> bool {
    match (one, other) {
        (Ok(one), Ok(other)) => one.text == other.text,
        (Err(one), Err(other)) => one.is_like(other),
        _ => false,
    }
}
