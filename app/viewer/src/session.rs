//! The worker's side of the protocol.

use crate::frame::Frames;
use crate::open::{Opener, ReadFile};
use crate::protocol::{Look, Open, Overview, Position, Query, Reply, Request, RunNumber};
use crate::run::Run;
use crate::{export, values, what_if};
use lanescope_core::Diagnostic;

/// The last run that opened, which a failed one does not replace.
#[derive(Default)]
pub struct Session {
    held: Option<(RunNumber, Run)>,
    frames: Frames,
    opener: Opener,
}

impl Session {
    /// A request about another run than the one that is held is refused.
    pub fn answer(&mut self, number: RunNumber, request: Request, file: ReadFile) -> Reply {
        let reply = match request {
            Request::Open(open) => self.open(number, *open, file),
            request => self.look_up(number, request),
        };
        reply.unwrap_or_else(Reply::Failed)
    }

    fn open(&mut self, number: RunNumber, mut open: Open, file: ReadFile) -> Result<Reply, Diagnostic> {
        let (place, look) = (open.place.clone(), open.look.take());
        let (_, run) = self.held.insert((number, self.opener.open(open, file)?));
        self.frames = Frames::default();
        let overview = run.overview(&place);
        let first = look.map(|look| {
            let query = first_query(look, &overview);
            let frame = self.frames.next(run, &query);
            Box::new((query, frame))
        });
        Ok(Reply::Opened(Box::new(overview), first))
    }

    fn look_up(&mut self, number: RunNumber, request: Request) -> Result<Reply, Diagnostic> {
        let held = self.held.as_mut().filter(|(held, _)| *held == number);
        let (_, run) = held.ok_or_else(|| Diagnostic::new("the worker does not hold this run"))?;
        Ok(match request {
            Request::Open(_) => unreachable!("`answer` opens"),
            Request::Frame(query) => Reply::Frame(Box::new(self.frames.next(run, &query))),
            Request::Preview(query) => Reply::Frame(Box::new(self.frames.preview(run, &query))),
            Request::Filter(filter) => Reply::Matches(run.filter(&filter)),
            Request::Find { step, wanted, after } => Reply::Found(run.find(step, &wanted, after)),
            Request::Check { first, last } => {
                let steps = first.max(1)..=last.min(run.last_step());
                Reply::Verdicts(steps.map(|step| (step, run.check(step))).collect())
            }
            Request::Roll { seed } => {
                let engine = run.engine.as_ref().ok_or_else(|| Diagnostic::new("this recording cannot be run"))?;
                Reply::Inputs(values::roll(engine, seed))
            }
            Request::Compare(options) => Reply::Comparison(what_if::compare(&run.trace, &options)?),
            Request::Regression => Reply::Regression(what_if::regression(&run.trace)),
            Request::Survey => Reply::Survey(what_if::survey(&run.trace.source, &run.asked)?),
            Request::Export { position, format } => Reply::Text(export::export(run, position, format)?),
            Request::Reduce(symptom) => Reply::Text(what_if::reduce(&run.trace, symptom)?),
        })
    }
}

fn first_query(Look { mut query, function }: Look, overview: &Overview) -> Query {
    let landing = &overview.landing;
    if landing.missed {
        (query.selected, query.position.declined) = (None, None);
    }
    if function != overview.options.function {
        query.inputs = None;
    }
    let declined = landing.position.declined.or(query.position.declined);
    Query { position: Position { declined, ..landing.position }, ..query }
}
