//! A session, driven as the page drives it.
#![allow(dead_code, reason = "each test file uses its own part")]

pub mod workers;

use lanescope_core::{Options, Target};
use lanescope_viewer::protocol::{
    Analysis, Filter, Format, Frame, Input, Matches, Open, Overview, Place, Position, Query, Reply, Request, Wanted,
};
use workers::Workers;

#[derive(Default)]
pub struct Page(Workers);

pub fn input(path: &str) -> String {
    std::fs::read_to_string(format!("tests/inputs/{path}")).unwrap()
}

pub fn options(target: Target, function: Option<&str>) -> Options {
    let mut options = Options::default();
    (options.target, options.function) = (Some(target), function.map(Into::into));
    options
}

pub fn at(step: u32) -> Query {
    Query { position: Position::at(step), ..Query::default() }
}

impl Page {
    pub fn ask(&mut self, request: impl Into<Request>) -> Reply {
        self.0.answer(1, &request.into(), None)
    }

    pub fn try_open(&mut self, source: &str, options: Options, place: Place) -> Reply {
        self.ask(Request::Open(Box::new(Open { input: Input::Text(source.into()), options, place, look: None })))
    }

    pub fn open(&mut self, source: &str, options: Options, place: Place) -> Overview {
        match self.try_open(source, options, place) {
            Reply::Opened(overview, _) => *overview,
            other => panic!("{other:?} for:\n{source}"),
        }
    }

    pub fn frame(&mut self, query: Query) -> Frame {
        match self.ask(Request::Frame(query)) {
            Reply::Frame(frame) => *frame,
            other => panic!("{other:?}"),
        }
    }

    pub fn find(&mut self, step: u32, wanted: Wanted) -> Option<u32> {
        match self.ask(Request::Find { step, wanted, after: None }) {
            Reply::Found(node) => node,
            other => panic!("{other:?}"),
        }
    }

    pub fn filter(&mut self, filter: Filter) -> Matches {
        match self.ask(Request::Filter(filter)) {
            Reply::Matches(matches) => matches,
            other => panic!("{other:?}"),
        }
    }

    pub fn export(&mut self, position: Position, format: Format) -> String {
        match self.ask(Analysis::Export { position, format, refuted: None }) {
            Reply::Text(text) => text,
            other => panic!("{other:?}"),
        }
    }
}

pub struct Random(pub u64);

impl Random {
    pub fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}
