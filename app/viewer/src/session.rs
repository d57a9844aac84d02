//! Answers what the user waits for: runs, their frames, and searches in them.

use crate::frame::Frames;
use crate::open::{Opener, ReadFile, open_ir};
use crate::protocol::{Look, Open, Overview, Position, Query, Reply, Request, RunNumber};
use crate::run::Run;
use crate::values;
use lanescope_core::Diagnostic;

type MakeRun<'a> = &'a mut dyn FnMut(&mut Opener, Open) -> Result<Run, Diagnostic>;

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
        self.answer_with(number, request, &mut |opener, open| opener.open(open, file))
    }

    /// The same, for a worker that is given no log or trace file.
    pub fn answer_on_ir(&mut self, number: RunNumber, request: Request) -> Reply {
        self.answer_with(number, request, &mut |_, open| open_ir(open))
    }

    fn answer_with(&mut self, number: RunNumber, request: Request, make_run: MakeRun) -> Reply {
        let reply = match request {
            Request::Open(open) => self.open(number, *open, make_run),
            request => self.look_up(number, request),
        };
        reply.unwrap_or_else(Reply::Failed)
    }

    fn open(&mut self, number: RunNumber, mut open: Open, make_run: MakeRun) -> Result<Reply, Diagnostic> {
        let (place, look) = (open.place.clone(), open.look.take());
        let (_, run) = self.held.insert((number, make_run(&mut self.opener, open)?));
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
        let run = crate::run::held(&mut self.held, number)?;
        Ok(match request {
            Request::Open(_) => unreachable!("`answer` opens"),
            Request::Frame(query) => Reply::Frame(Box::new(self.frames.next(run, &query))),
            Request::Preview(query) => Reply::Frame(Box::new(self.frames.preview(run, &query))),
            Request::Filter(filter) => Reply::Matches(run.filter(&filter)),
            Request::Find { step, wanted, after } => Reply::Found(run.find(step, &wanted, after)),
            Request::Roll { seed } => Reply::Inputs(values::roll(run.engine()?, seed)),
            Request::Analysis(_) | Request::Demangle(_) | Request::Study(_) => {
                return Err(Diagnostic::new("this worker only draws"));
            }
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
