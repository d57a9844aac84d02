//! A session, driven as the page drives it.

use lanescope_core::Options;
use lanescope_viewer::Session;
use lanescope_viewer::protocol::{Frame, Input, Open, Overview, Place, Query, Reply, Request, decode, encode};

#[derive(Default)]
pub struct Page(Session);

impl Page {
    pub fn ask(&mut self, request: Request) -> Reply {
        let reply = self.0.answer(decode(&encode(&request)).unwrap(), &mut || Ok(None));
        decode(&encode(&reply)).unwrap()
    }

    pub fn open(&mut self, source: &str, options: Options, place: Place) -> Overview {
        match self.ask(Request::Open(Open { input: Input::Text(source.into()), options, place })) {
            Reply::Opened(overview) => *overview,
            other => panic!("{other:?} for:\n{source}"),
        }
    }

    pub fn frame(&mut self, query: Query) -> Frame {
        match self.ask(Request::Frame(query)) {
            Reply::Frame(frame) => *frame,
            other => panic!("{other:?}"),
        }
    }
}
