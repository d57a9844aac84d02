//! What the workers have said, and what the page does with it.

use super::proofs::Proofs;
use super::{DocumentId, Halt, State};
use crate::protocol::{
    Analysis, Frame, Input, Open, Overview, Place, Position, Query, Regression, Reply, Request, RunNumber,
};
use lanescope_core::Diagnostic;
use lanescope_core::trace::{Counterexample, Inputs, Verdict};
use std::collections::BTreeMap;
use std::rc::Rc;

/// Something for a worker to open.
#[derive(Debug)]
pub struct Job {
    pub number: RunNumber,
    pub document: DocumentId,
    pub open: Open,
    /// It is a log, a sequence of states or a trace, which only the analyst's module can read.
    pub is_recording: bool,
    /// It comes from typing, and more may follow at once.
    pub typed: bool,
    /// The version that made the link which it comes from.
    pub link_engine: Option<String>,
}

/// A job that opened.
pub struct Run {
    pub job: Rc<Job>,
    pub overview: Overview,
}

/// A run, and all that the workers have said about it.
#[derive(Clone)]
pub struct Shown {
    pub run: Rc<Run>,
    pub frame: Rc<Frame>,
    /// The query that the frame answers.
    pub(super) answered: Query,
    /// The frames one move away from it, so that a move is drawn without waiting for the worker.
    pub(super) previews: Vec<(Query, Rc<Frame>)>,
    pub verdicts: Rc<BTreeMap<u32, Verdict>>,
    /// Every step up to this one has a verdict.
    pub(super) checked: u32,
    pub(super) proofs: Proofs,
    /// The last answer to each other kind of request.
    answers: Vec<Rc<(Request, Reply)>>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Status {
    Working,
    Reading(u32),
    Done,
    Failed(Diagnostic),
    Cancelled,
}

impl Status {
    pub fn is_busy(&self) -> bool {
        matches!(self, Self::Working | Self::Reading(_))
    }
}

impl Run {
    pub fn source(&self) -> &str {
        match (&self.overview.recording, &self.job.open.input) {
            (Some(recording), _) => &recording.source,
            (None, Input::Text(text)) => text,
            (None, Input::File(_)) => "",
        }
    }
}

impl Shown {
    fn show(&mut self, query: Query, frame: Rc<Frame>) {
        if self.answered != query {
            (self.frame, self.answered) = (frame, query);
            self.previews.clear();
        }
    }

    fn keep(&mut self, request: Request, reply: Reply) {
        self.answers.retain(|answer| !answer.0.is_like(&request));
        self.answers.push(Rc::new((request, reply)));
    }

    pub(super) fn show_preview(&mut self, query: Query) {
        if let Some((_, frame)) = self.previews.iter().find(|(known, _)| *known == query) {
            self.show(query, frame.clone());
        }
    }
}

impl State {
    /// The reply to a request about the run on screen.
    pub fn answer(&self, request: &Request) -> Option<&Reply> {
        self.shown.as_ref()?.answers.iter().find(|answer| answer.0 == *request).map(|answer| &answer.1)
    }

    pub fn regression(&self) -> Option<&Regression> {
        let Some(Reply::Regression(found)) = self.answer(&Analysis::Regression.into()) else { return None };
        found.as_ref()
    }

    pub fn verdict(&self, step: u32) -> Option<&Verdict> {
        self.shown.as_ref()?.verdicts.get(&step)
    }

    pub fn counterexample(&self, step: u32) -> Option<&Counterexample> {
        if let Some(Verdict::Failed(example)) = self.verdict(step) { Some(example) } else { None }
    }

    /// The steps that have failed their check, in order.
    pub fn failures(&self) -> impl Iterator<Item = u32> {
        let verdicts = self.shown.iter().flat_map(|shown| shown.verdicts.iter());
        verdicts.filter(|(_, verdict)| matches!(verdict, Verdict::Failed(_))).map(|(&step, _)| step)
    }

    pub(super) fn answered(&mut self, run: RunNumber, request: Request, reply: Reply) {
        match request {
            Request::Open(_) => return self.job_ended(run, reply),
            Request::Study(study) => return self.take_finding(study, reply),
            _ => {}
        }
        let Some(shown) = self.shown.as_mut().filter(|shown| shown.run.job.number == run) else { return };
        match (request, reply) {
            (Request::Frame(query), Reply::Frame(frame)) => shown.show(query, frame.into()),
            (Request::Preview(query), Reply::Frame(frame)) => self.take_preview(query, *frame),
            (request @ Request::Find { .. }, Reply::Found(node)) => {
                shown.keep(request, Reply::Found(node));
                self.selected = node;
            }
            (Request::Analysis(Analysis::StartRule(seed)), reply) => self.take_started_rule(seed, reply),
            (_, Reply::Verdicts(verdicts)) => self.take_verdicts(verdicts),
            (_, Reply::Proofs(proofs)) => self.take_proofs(proofs),
            (Request::Analysis(Analysis::Verify(pair)), Reply::Verified(verified)) => {
                Rc::make_mut(&mut shown.proofs.pairs).insert(pair.source, *verified);
            }
            (request, Reply::Failed(error)) if request.is_for_prover() => {
                self.set_halt(Some(Halt::Failed(error.message)))
            }
            (_, Reply::Demangled(names)) => Rc::make_mut(&mut self.demangled).extend(names),
            (request, Reply::Inputs(inputs)) => self.take_roll(&request, inputs),
            (request @ Request::Filter(_), reply) => {
                shown.keep(request, reply);
                self.retell();
            }
            (request, reply) => shown.keep(request, reply),
        }
    }

    fn job_ended(&mut self, run: RunNumber, reply: Reply) {
        let Some(job) = self.job.clone().filter(|job| job.number == run && self.status.is_busy()) else { return };
        match reply {
            Reply::Opened(overview, Some(first)) => self.opened(Run { job, overview: *overview }, first.0, first.1),
            Reply::Failed(error) => self.status = Status::Failed(error),
            _ => {}
        }
    }

    fn opened(&mut self, run: Run, query: Query, frame: Frame) {
        if let (true, Some(engine)) = (run.overview.landing.missed, &run.job.link_engine) {
            let ours = lanescope_core::VERSION;
            self.notify(format!("The link's step is not in this run, so the nearest one is shown. The link was made by Lanescope {engine}, and this is {ours}."));
        }
        self.keep_function(&run.overview);
        self.status = Status::Done;
        (self.position, self.selected) = (frame.position, query.selected);
        self.revealed = matches!(run.job.open.place, Place::Near(_)) && self.revealed;
        self.forget_run();
        self.shown = Some(Shown {
            run: Rc::new(run),
            frame: Rc::new(frame),
            answered: query,
            previews: Vec::new(),
            verdicts: Rc::default(),
            checked: 0,
            proofs: Proofs::default(),
            answers: Vec::new(),
        });
        self.retell();
    }

    /// Drops all that names the nodes, blocks or steps of a run.
    pub(super) fn forget_run(&mut self) {
        self.shown = None;
        (self.moved, self.resting_at, self.counterexample, self.rolling) = Default::default();
        (self.hover, self.dwelling, self.pointed) = Default::default();
        (self.filter.node, self.filter.origin, self.filter.scope) = Default::default();
        (self.telling, self.story) = Default::default();
    }

    /// If the worker passed over functions that do not compile, later runs stay with the one that it took.
    fn keep_function(&mut self, overview: &Overview) {
        let first = overview.functions.first();
        let was_picked = overview.recording.is_none() && overview.options.function.as_ref() != first;
        if was_picked && self.document.options.function.is_none() {
            self.document.options.function = overview.options.function.clone();
            self.save();
        }
    }

    /// A preview follows on from the frame that the worker made last, so it is of use only while that is on screen.
    fn take_preview(&mut self, query: Query, frame: Frame) {
        let is_wanted = self.wanted_preview() == Some(Request::Preview(query.clone()));
        if let Some(shown) = self.shown.as_mut().filter(|_| is_wanted) {
            shown.previews.push((query, Rc::new(frame)));
        }
    }

    /// The memory that the user typed stays.
    fn take_roll(&mut self, request: &Request, mut inputs: Inputs) {
        if self.wanted_roll().as_ref() == Some(request) {
            inputs.memory = self.inputs().map(|old| old.memory.clone()).unwrap_or_default();
            self.rolling = None;
            self.keep_inputs(inputs);
        }
    }

    /// The first failure of a step stands.
    pub(super) fn take_verdicts(&mut self, mut verdicts: Vec<(u32, Verdict)>) {
        verdicts.retain(|(step, _)| self.counterexample(*step).is_none());
        let known_failures = self.failures().count();
        let here_is_new = self.counterexample(self.position.step).is_none();
        let Some(shown) = &mut self.shown else { return };
        Rc::make_mut(&mut shown.verdicts).extend(verdicts);
        while shown.verdicts.contains_key(&(shown.checked + 1)) {
            shown.checked += 1;
        }
        let run = shown.run.clone();
        if self.failures().count() == known_failures {
            return;
        }
        self.retell();
        let is_unplaced = matches!(run.job.open.place, Place::Highlight | Place::Start | Place::Near(_));
        let can_be_at_fault = self.is_live() || self.is_sequence();
        let first =
            self.failures().next().filter(|_| known_failures == 0 && !self.moved && is_unplaced && can_be_at_fault);
        match first {
            Some(step) => self.go(Position::at(step)),
            // A link's own values stay.
            None if here_is_new && (is_unplaced || self.inputs().is_none()) => self.load_counterexample(),
            None => {}
        }
    }

    pub(super) fn load_counterexample(&mut self) {
        if let Some(example) = self.counterexample(self.position.step).filter(|_| self.has_engine()) {
            (self.counterexample, self.shows_values) = (Some(example.inputs.clone()), true);
        }
    }

    pub(super) fn progress(&mut self, percent: u32) {
        if self.status.is_busy() {
            self.status = Status::Reading(percent);
        }
    }

    /// Tries once more. An input that kills every worker is not tried for ever.
    pub(super) fn recover(&mut self, cause: &str) {
        if self.retrying {
            self.notices.clear();
            let error = Diagnostic::new(format!("the engine stopped twice: {cause}"));
            self.status = Status::Failed(error.hint("your text is kept; a reload may help"));
        } else if self.job.is_some() {
            self.notify(format!("The engine stopped and was restarted. Your text is kept. The cause: {cause}"));
            self.submit(self.job_for(self.here()));
            self.retrying = true;
        }
    }
}
