//! Everything that the page shows, and the one reducer that changes it.

mod load;
mod reduce;
mod view;

pub use load::{Attachment, Load};
pub use reduce::{Action, Move};
pub use view::{CameraCommand, Dialog, Pane, Side, View};

use lanescope_core::trace::{Counterexample, Inputs, NodeId, Verdict};
use lanescope_core::{Diagnostic, Options};
use lanescope_viewer::protocol::{Filter, Frame, Input, Open, Overview, Query, Selection};
use lanescope_viewer::story::Position;
use std::collections::BTreeMap;
use std::rc::Rc;
use yew::prelude::*;

/// Something for a worker to open.
pub struct Job {
    pub number: u32,
    pub open: Open,
    pub file: Option<Attachment>,
    /// It comes from typing, and more may follow at once.
    pub typed: bool,
    /// What a link asks for, if its step is still there.
    pub selected: Option<NodeId>,
    pub declined: Option<u32>,
    pub link_engine: Option<String>,
}

/// A job that opened.
pub struct Run {
    pub job: Rc<Job>,
    pub overview: Overview,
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

#[derive(Clone, Default, PartialEq)]
pub enum Status {
    #[default]
    Working,
    Reading(u32),
    Done,
    Failed(Diagnostic),
    Cancelled,
}

/// What the pointer is on. A source line, its nodes and their assembly lines light up together.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Spotlight {
    pub node: Option<NodeId>,
    pub line: Option<u32>,
}

impl Spotlight {
    pub fn covers(self, node: Option<NodeId>, line: Option<u32>) -> bool {
        node.is_some() && node == self.node || line.is_some() && line == self.line
    }
}

#[derive(Clone, Default)]
pub struct State {
    /// Counts the changes that can be seen, which makes states quick to compare.
    revision: u32,

    /// The editor's text, and how often it was replaced from outside.
    pub source: Rc<str>,
    pub loads: u32,
    /// The draft that the text is, if the user typed in it.
    pub draft: Option<u32>,
    /// A log or trace that is shown in the editor's place.
    pub file: Option<Attachment>,
    pub options: Options,
    pub job: Option<Rc<Job>>,
    pub status: Status,
    /// The job is a second try, after a worker died.
    retrying: bool,

    /// The last job that opened. It is stale if a later one failed.
    pub run: Option<Rc<Run>>,
    pub frame: Option<Rc<Frame>>,
    /// The run and the query that the frame answers.
    answered: Option<(u32, Query)>,
    /// The frames one move away from it, so that a move is drawn without waiting for the worker.
    previews: Vec<(Query, Rc<Frame>)>,
    /// The last move went towards the input.
    backwards: bool,
    pub verdicts: Rc<BTreeMap<u32, Verdict>>,
    /// Every step up to this one has a verdict.
    pub checked: u32,
    /// The user has moved since the run opened.
    pub moved: bool,

    pub position: Position,
    /// The user has stayed at this step for a moment, so its lanes are worth the wait.
    resting_at: Option<u32>,
    pub selected: Option<NodeId>,
    pub hover: Option<Spotlight>,
    pub inputs: Option<Inputs>,
    pub view: View,
    pub filter: Filter,
    pub widened: u32,
    pub tidied: u32,
    pub playing: bool,
    /// The last command for the graph's camera, and a count that tells it from the one before.
    pub camera: (u32, CameraCommand),

    pub dialog: Option<Dialog>,
    /// A lesson, and a page of it.
    pub lesson: Option<(usize, usize)>,
    pub notices: Vec<String>,
    pub dark: bool,
    pub presenting: bool,
    pub embedded: bool,
}

impl State {
    pub fn overview(&self) -> Option<&Overview> {
        self.run.as_ref().map(|run| &run.overview)
    }

    pub fn run_number(&self) -> Option<u32> {
        self.run.as_ref().map(|run| run.job.number)
    }

    pub fn is_current(&self) -> bool {
        self.status == Status::Done
    }

    /// What is on screen is what was asked for.
    pub fn is_settled(&self) -> bool {
        self.is_current() && self.answered == self.run_number().map(|run| (run, self.query()))
    }

    /// The frame is one of this run.
    pub fn is_framed(&self) -> bool {
        self.answered.as_ref().is_some_and(|(run, _)| Some(*run) == self.run_number())
    }

    /// Where the frame on screen is. What is costly to draw follows this and not `position`, so that it is drawn along
    /// with the frame and does not hold up the worker's reply.
    pub fn shown_position(&self) -> Position {
        let answered = self.answered.as_ref().filter(|_| self.is_framed());
        answered.map_or(self.position, |(_, query)| Position { step: query.step, declined: query.declined })
    }

    pub fn is_stale(&self) -> bool {
        self.run.is_some() && matches!(self.status, Status::Failed(_) | Status::Cancelled)
    }

    /// Our engine is behind the run, so it can be checked, run and varied.
    pub fn is_live(&self) -> bool {
        self.overview().is_some_and(|overview| overview.recording.is_none())
    }

    pub fn is_imported(&self) -> bool {
        self.overview().and_then(|overview| overview.recording.as_ref()).is_some_and(|recording| recording.imported)
    }

    pub fn is_varied(&self) -> bool {
        !self.options.disabled.is_empty() || !self.options.replays.is_empty()
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.frame.as_ref()?.selection.as_ref().filter(|_| self.selected.is_some())
    }

    pub fn spotlight(&self) -> Spotlight {
        let selected =
            || self.selection().map(|selection| Spotlight { node: Some(selection.node), line: selection.source_line });
        self.hover.or_else(selected).unwrap_or_default()
    }

    pub fn counterexample(&self, step: u32) -> Option<&Counterexample> {
        match self.verdicts.get(&step) {
            Some(Verdict::Failed(example)) => Some(example),
            _ => None,
        }
    }

    pub fn first_failure(&self) -> Option<u32> {
        self.verdicts.iter().find(|(_, verdict)| matches!(verdict, Verdict::Failed(_))).map(|(&step, _)| step)
    }

    /// Whether stepping stops at a step.
    pub fn stops_at(&self, step: u32) -> bool {
        self.view.routine
            || self.overview().is_some_and(|overview| overview.is_notable(step))
            || self.counterexample(step).is_some()
    }

    pub fn query(&self) -> Query {
        self.query_at(self.position)
    }

    /// A frame to fetch ahead of time, the likeliest first. Values and diffs take long enough to hold up a real request.
    pub fn missing_preview(&self) -> Option<Query> {
        (self.is_settled() && self.inputs.is_none() && self.view.pane != Pane::Diff).then_some(())?;
        let mut moves = [[Move::Next, Move::By(1)], [Move::Previous, Move::By(-1)]];
        if self.backwards {
            moves.reverse();
        }
        let mut queries = moves.into_iter().flatten().filter_map(|it| Some(self.query_at(self.destination(it)?)));
        queries.find(|query| self.previews.iter().all(|(known, _)| known != query))
    }

    fn query_at(&self, position: Position) -> Query {
        Query {
            step: position.step,
            declined: position.declined,
            selected: self.selected,
            inputs: self.inputs.clone(),
            widened: self.widened,
            tidied: self.tidied,
            diff: self.view.pane == Pane::Diff,
            patient: self.resting_at == Some(position.step),
        }
    }
}

/// The state as it was at the last render, and the way to change it.
#[derive(Clone)]
pub struct Store {
    state: Rc<State>,
    dispatcher: UseReducerDispatcher<State>,
}

impl PartialEq for Store {
    fn eq(&self, other: &Self) -> bool {
        self.revision == other.revision
    }
}

impl std::ops::Deref for Store {
    type Target = State;

    fn deref(&self) -> &State {
        &self.state
    }
}

impl Store {
    pub fn of(handle: &UseReducerHandle<State>) -> Self {
        Self { state: Rc::new(State::clone(handle)), dispatcher: handle.dispatcher() }
    }

    pub fn dispatch(&self, action: Action) {
        self.dispatcher.dispatch(action);
    }

    /// A callback that dispatches the action.
    pub fn on<E>(&self, action: Action) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |_| dispatcher.dispatch(action.clone()))
    }

    /// A callback that makes an action of its argument.
    pub fn with<E>(&self, action: impl Fn(E) -> Action + 'static) -> Callback<E> {
        let dispatcher = self.dispatcher.clone();
        Callback::from(move |event| dispatcher.dispatch(action(event)))
    }

    /// Opens something else, in a new history entry.
    pub fn visit(&self, load: Load) {
        crate::address::leave(self);
        self.dispatch(Action::Load(load.into()));
    }

    /// A callback that dispatches the current view, changed.
    pub fn viewing<E>(&self, change: impl Fn(&mut View)) -> Callback<E> {
        let mut view = self.view;
        change(&mut view);
        self.on(Action::View(view))
    }
}

#[hook]
pub fn use_store() -> Store {
    use_context().expect("App provides the store")
}

#[hook]
pub fn use_engines() -> crate::engine::Engines {
    use_context().expect("App provides the engines")
}
