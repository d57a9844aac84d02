//! What the page wants of its workers.

use super::{Job, Move, Pane, State, Status};
use crate::protocol::{Analysis, CHECKED_WHOLE, Filter, Format, Input, Look, Open, Place, Position, Query, Request};
use crate::{names, what_if};
use std::rc::Rc;

const CHECKED_AT_ONCE: u32 = 16;

impl State {
    /// The job that opens the document as it is now.
    pub(super) fn job_for(&self, place: Place) -> Job {
        let document = &self.document;
        let input = if document.is_file() { Input::File(document.id) } else { Input::Text(document.text.to_string()) };
        let shown = self.overview().and_then(|overview| overview.options.function.clone());
        let function = document.options.function.clone().or(shown);
        let inputs = function.as_ref().and_then(|name| document.values.get(name)).filter(|_| self.shows_values);
        let query = Query {
            selected: None,
            pointed: None,
            inputs: inputs.cloned(),
            pair: self.bare_pair_query(),
            ..self.query_at(Position::at(0))
        };
        Job {
            number: self.job.as_ref().map_or(1, |job| job.number + 1),
            document: document.id,
            open: Open { input, options: document.options.clone(), place, look: Some(Look { query, function }) },
            is_recording: document.is_file() || document.options.states || crate::is_recording(&document.text),
            typed: false,
            link_engine: None,
        }
    }

    pub(super) fn submit(&mut self, job: Job) {
        self.job = Some(Rc::new(job));
        (self.status, self.retrying, self.playing) = (Status::Working, false, false);
    }

    /// Where to come back to after compiling again.
    pub(super) fn here(&self) -> Place {
        match (&self.job, self.frame()) {
            (Some(job), _) if !self.is_current() && (!job.typed || job.open.place == Place::Start) => {
                match &job.open.place {
                    Place::Linked(name) => Place::Near(name.clone()),
                    place => place.clone(),
                }
            }
            (_, Some(frame)) => Place::Near(frame.name.clone()),
            _ => Place::Start,
        }
    }

    /// A frame to fetch ahead of time, the likeliest first. Values and diffs take long enough to hold up a real request.
    pub fn wanted_preview(&self) -> Option<Request> {
        let shown = self.shown.as_ref().filter(|_| self.is_settled() && self.inputs().is_none())?;
        if self.view.pane == Pane::Diff {
            return None;
        }
        let mut moves = [[Move::Next, Move::By(1)], [Move::Previous, Move::By(-1)]];
        if self.backwards {
            moves.reverse();
        }
        let mut queries = moves.into_iter().flatten().filter_map(|it| Some(self.query_at(self.destination(it)?)));
        queries.find(|query| shown.previews.iter().all(|(known, _)| known != query)).map(Request::Preview)
    }

    /// The steps to check next: a recorded failure, the one on screen, then all in order.
    pub fn wanted_check(&self) -> Option<Request> {
        let shown = self.shown.as_ref()?;
        let overview = self.stepped()?;
        let recorded = overview.recording.as_ref().and_then(|recording| recording.failed);
        let here = Some(self.position.step).filter(|&step| overview.has_engine && step > 0);
        if let Some(step) = recorded.into_iter().chain(here).find(|step| !shown.verdicts.contains_key(step)) {
            return Some(Analysis::Check { first: step, last: step }.into());
        }
        let has_more = overview.has_engine && (shown.checked + 1..=CHECKED_WHOLE).contains(&overview.last_step());
        has_more.then_some(Analysis::Check { first: shown.checked + 1, last: shown.checked + CHECKED_AT_ONCE }.into())
    }

    pub fn wanted_matches(&self) -> Option<Request> {
        (self.filter != Filter::default()).then(|| Request::Filter(self.filter.clone()))
    }

    pub fn wanted_roll(&self) -> Option<Request> {
        let is_missing = self.shows_values && self.inputs().is_none();
        let seed = self.rolling.or(is_missing.then_some(self.document.id as u32));
        seed.filter(|_| self.stepped().is_some_and(|overview| overview.has_engine)).map(|seed| Request::Roll { seed })
    }

    /// An exercise is meant to begin with worse code than the built-in rules give.
    pub fn wanted_regression(&self) -> Option<Request> {
        let overview = self.stepped().filter(|overview| overview.has_engine && self.document.exercise.is_none())?;
        what_if::is_varied(&overview.options).then_some(Analysis::Regression.into())
    }

    pub fn wanted_survey(&self) -> Option<Request> {
        let overview = self.stepped().filter(|_| self.is_live())?;
        (overview.functions.len() > 1).then_some(Analysis::Survey.into())
    }

    pub fn wanted_names(&self) -> Option<Request> {
        let is_new = |name: &&String| names::is_mangled(name) && !self.demangled.contains_key(*name);
        let mangled: Vec<String> = self.overview()?.functions.iter().filter(is_new).cloned().collect();
        (!mangled.is_empty()).then_some(Request::Demangle(mangled))
    }

    /// The request for a file about the place on screen.
    pub fn export(&self, format: Format) -> Request {
        Analysis::Export { position: self.position, format, refuted: self.refuted() }.into()
    }
}
