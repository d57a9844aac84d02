//! The workers of a page, as one that answers at once.

use lanescope_viewer::protocol::{Open, Reply, Request, RunNumber, decode, encode};
use lanescope_viewer::{Analyst, Session};

pub struct Workers {
    session: Session,
    analyst: Analyst,
    /// The last run that opened, with its file, until the analyst has opened it too.
    unknown_to_analyst: Option<(RunNumber, Open, Option<Vec<u8>>)>,
}

impl Default for Workers {
    fn default() -> Self {
        Self { session: Session::default(), analyst: Analyst::new(|| 0.0), unknown_to_analyst: None }
    }
}

impl Workers {
    /// Both the request and the reply go through their encoding.
    pub fn answer(&mut self, run: RunNumber, request: &Request, file: Option<Vec<u8>>) -> Reply {
        let sent = decode(&encode(request)).unwrap();
        let reply = if request.is_for_analyst() {
            self.ask_analyst(run, sent)
        } else {
            let mut unread = file.clone();
            self.session.answer(run, sent, &mut || Ok(unread.take()))
        };
        if let (Request::Open(open), Reply::Opened(..)) = (request, &reply) {
            self.unknown_to_analyst = Some((run, Open::clone(open), file));
        }
        decode(&encode(&reply)).unwrap()
    }

    fn ask_analyst(&mut self, run: RunNumber, request: Request) -> Reply {
        if let Some((run, open, mut file)) = self.unknown_to_analyst.take() {
            assert_eq!(self.analyst.answer(run, Request::Open(open.into()), &mut || Ok(file.take())), Reply::Held);
        }
        self.analyst.answer(run, request, &mut || Ok(None))
    }
}
