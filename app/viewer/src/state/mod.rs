//! Everything that the page shows, and the one reducer that changes it. Two rules keep it honest:
//!
//! - A [`Document`] is one value with an identity. Switching puts one aside and takes up another, and never writes
//!   one into another.
//! - All that workers have said lives in one [`Shown`], for one run. A reply about any other run is dropped.

mod action;
mod address;
mod comparing;
mod document;
pub mod drafts;
mod host;
mod lessons;
mod moves;
mod pairs;
mod proofs;
mod replies;
mod rules;
mod switching;
mod view;
mod wants;

pub use action::Action;
pub use address::Arrival;
pub use comparing::Rivals;
pub use document::{Change, Document, DocumentId, Kind};
pub use host::{Guest, Host};
pub use moves::Move;
pub use pairs::{Focus, Standing};
pub use proofs::{Halt, Tally};
pub use replies::{Job, Run, Shown, Status};
pub use rules::{Judgement, MOST_LISTED_RULES, RulePane};
pub use view::{Against, Dialog, Pane, Part, Preference, View};

use crate::camera::Command;
use crate::protocol::{Filter, Frame, Overview, Position, Query, RunNumber, Selection, Spotlight};
use crate::scene::Screen;
use crate::story::{Story, Telling};
use lanescope_core::trace::{Inputs, NodeId};
use std::collections::BTreeMap;
use std::rc::Rc;

#[derive(Clone)]
pub struct State {
    pub host: Rc<dyn Host>,
    /// Tells the drafts that this tab saved from those of others. It outlasts a reload.
    tab: u64,
    pub embedded: bool,

    pub document: Document,
    /// The other documents that this tab has shown.
    parked: Rc<Vec<Document>>,
    /// A history entry whose text is on its way from the shelf.
    awaited: Option<Rc<address::Bookmark>>,

    pub job: Option<Rc<Job>>,
    pub status: Status,
    /// The job is a second try, after a worker died.
    retrying: bool,
    /// The last job that opened. It is stale if a later one failed.
    pub shown: Option<Shown>,
    /// The plain forms of mangled names. They hold for any run, so a menu does not flicker while the user types.
    pub demangled: Rc<BTreeMap<String, String>>,

    pub focus: Focus,
    pub position: Position,
    /// The user has moved since the run opened, and the last move went towards the input.
    pub moved: bool,
    backwards: bool,
    /// The user has stayed at this step for a moment, so its lanes are worth the wait.
    resting_at: Option<u32>,
    /// The step that is to be predicted has been revealed.
    revealed: bool,
    pub playing: bool,
    pub selected: Option<NodeId>,
    pub hover: Option<(Part, Spotlight)>,
    /// The pointer has stayed there for a moment, so what it lights is brought into view.
    pub dwelling: Option<(Part, Spotlight)>,
    /// That takes another picture.
    pointed: Option<Spotlight>,
    /// Why nothing fired is shown for whichever node is selected.
    asks_why_not: bool,

    pub rule_pane: RulePane,
    /// Counts the times that the user was sent to the rule editor, perhaps with text that the page has added.
    pub rule_summons: u32,
    studies: Rc<rules::Studies>,

    pub filter: Filter,
    telling: Rc<Telling>,
    pub story: Rc<Story>,

    pub shows_values: bool,
    /// The inputs of a failed check, which are shown in place of the user's own without replacing them.
    counterexample: Option<Inputs>,
    /// The seed of a roll that has been asked for.
    rolling: Option<u32>,

    pub view: View,
    pub screen: Screen,
    /// The room for each function of a pair.
    pub column: Screen,
    tidied: u32,
    /// The last command for the graph's camera, and a count that tells it from the one before.
    pub camera: (u32, Command),
    pub dialog: Option<Dialog>,
    pub notices: Vec<String>,
    preferences: Vec<Preference>,
    pub dark: bool,
    pub presenting: bool,
}

impl State {
    pub fn new(host: Rc<dyn Host>, embedded: bool, dark: bool, arrival: Arrival) -> Self {
        let is_chosen = |preference: &Preference| host.stored(preference.key()).is_some();
        let mut state = Self {
            tab: host.fresh_id(),
            preferences: Preference::ALL.into_iter().filter(is_chosen).collect(),
            document: Document::draft(host.fresh_id(), "".into()),
            host,
            embedded,
            dark,
            parked: Rc::default(),
            awaited: None,
            job: None,
            status: Status::Working,
            retrying: false,
            shown: None,
            demangled: Rc::default(),
            focus: Focus::default(),
            position: Position::default(),
            moved: false,
            backwards: false,
            resting_at: None,
            revealed: false,
            playing: false,
            selected: None,
            hover: None,
            dwelling: None,
            pointed: None,
            asks_why_not: false,
            rule_pane: RulePane::default(),
            rule_summons: 0,
            studies: Rc::default(),
            filter: Filter::default(),
            telling: Rc::default(),
            story: Rc::default(),
            shows_values: false,
            counterexample: None,
            rolling: None,
            view: View::default(),
            screen: Screen::default(),
            column: Screen::default(),
            tidied: 0,
            camera: Default::default(),
            dialog: None,
            notices: Vec::new(),
            presenting: false,
        };
        state.arrive(arrival);
        state
    }

    pub fn run(&self) -> Option<&Rc<Run>> {
        self.shown.as_ref().map(|shown| &shown.run)
    }

    pub fn overview(&self) -> Option<&Overview> {
        self.run().map(|run| &run.overview)
    }

    pub fn frame(&self) -> Option<&Rc<Frame>> {
        self.shown.as_ref().map(|shown| &shown.frame)
    }

    pub fn run_number(&self) -> Option<RunNumber> {
        self.run().map(|run| run.job.number)
    }

    /// The run on screen is that of the document's text and options.
    pub fn is_current(&self) -> bool {
        self.status == Status::Done
    }

    /// What is on screen is what was asked for.
    pub fn is_settled(&self) -> bool {
        let is_framed = self.shown.as_ref().is_some_and(|shown| shown.answered == self.query());
        self.is_current() && is_framed && self.wanted_roll().is_none()
    }

    pub fn is_stale(&self) -> bool {
        self.shown.is_some() && matches!(self.status, Status::Failed(_) | Status::Cancelled)
    }

    /// The run is compiled from the editor's text, so it can be varied.
    pub fn is_live(&self) -> bool {
        self.overview().is_some_and(|overview| overview.recording.is_none())
    }

    /// The run can be checked, and run on values.
    pub fn has_engine(&self) -> bool {
        self.overview().is_some_and(|overview| overview.has_engine)
    }

    pub fn is_imported(&self) -> bool {
        self.overview().and_then(|overview| overview.recording.as_ref()).is_some_and(|recording| recording.imported)
    }

    /// The steps lead from one state of IR to the next, and are not our compiler's.
    pub fn is_sequence(&self) -> bool {
        self.overview().is_some_and(|overview| overview.options.states)
    }

    pub fn is_varied(&self) -> bool {
        crate::what_if::is_varied(&self.document.options)
    }

    pub fn prefers(&self, preference: Preference) -> bool {
        self.preferences.contains(&preference)
    }

    /// A recording cannot be compared.
    pub fn pane(&self) -> Pane {
        if self.view.pane == Pane::Compare && !self.is_live() { Pane::Graph } else { self.view.pane }
    }

    pub fn selection(&self) -> Option<&Selection> {
        self.frame()?.selection.as_ref().filter(|_| self.selected.is_some())
    }

    pub fn spotlight(&self) -> Spotlight {
        let hovered = self.hover.map(|(_, spotlight)| spotlight);
        hovered.or_else(|| self.selection().map(Selection::spotlight)).unwrap_or_default()
    }

    /// What the pointer rests on, unless it is in this part of the page.
    pub fn dwelling_outside(&self, part: Part) -> Option<Spotlight> {
        self.dwelling.filter(|(own, _)| *own != part).map(|(_, spotlight)| spotlight)
    }

    /// The values that the function on screen is run on.
    pub fn inputs(&self) -> Option<&Inputs> {
        let overview = self.overview().filter(|overview| self.shows_values && overview.has_engine)?;
        let own = self.document.values.get(overview.options.function.as_ref()?);
        self.counterexample.as_ref().or(own.filter(|inputs| inputs.arguments.len() == overview.parameters.len()))
    }

    pub fn query(&self) -> Query {
        self.query_at(self.position)
    }

    fn query_at(&self, position: Position) -> Query {
        Query {
            position,
            selected: self.selected,
            pointed: self.pointed,
            inputs: self.inputs().cloned(),
            radix: self.view.radix,
            screen: self.screen,
            whole: self.view.whole,
            widened: self.view.widened,
            hidden: self.view.hidden,
            tidied: self.tidied,
            diff: self.view.pane == Pane::Diff,
            patient: self.resting_at == Some(position.step),
            pair: self.pair_query(),
        }
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|it| *it == item) {
        Some(index) => drop(list.remove(index)),
        None => list.push(item),
    }
}
