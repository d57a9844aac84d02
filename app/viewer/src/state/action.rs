//! The actions, and what each does to the state.

use super::{
    Arrival, Dialog, DocumentId, Halt, Move, Part, Preference, Rivals, RulePane, State, Status, View, drafts, toggle,
};
use crate::camera::Command;
use crate::library::Setup;
use crate::protocol::{Filter, Place, Position, Reply, Request, RunNumber, Spotlight};
use crate::scene::Screen;
use crate::story::Group;
use lanescope_core::trace::{Inputs, NodeId};
use lanescope_core::{Options, Replay};
use std::ops::RangeInclusive;
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum Action {
    /// The editor's text has changed. With `is_undo`, by its undo history.
    Edit {
        document: DocumentId,
        text: Rc<str>,
        is_undo: bool,
    },
    /// Other text has taken the place of the editor's, and is a new document with this id.
    Replace(DocumentId, Rc<str>),
    /// Undo or redo has reached the end of the document's own history.
    UndoSwitch,
    RedoSwitch,
    OpenExample(&'static Setup),
    OpenLesson(usize, usize),
    /// A teacher's lesson: the name of its file, and its Markdown.
    OpenOwnLesson(String, Rc<str>),
    /// To another page of the lesson that is open.
    TurnPage(usize),
    RestartExercise,
    CloseLesson,
    OpenDraft(u64),
    DeleteDraft(u64),
    /// The text of the user's own file.
    OpenText(Rc<str>),
    /// Text that the page supplies, such as a rule's example.
    OpenSample(Rc<str>, Options, Place),
    /// A log or a trace, which the browser holds under this id.
    OpenFile(DocumentId, String),
    /// A text with several states of a function, by its name, and the step to open it at.
    OpenStates(String, Rc<str>, Place),
    /// Hands the state on screen to our own compiler.
    Continue,
    CloseFile,
    OpenLink(String),
    /// The browser has gone to another history entry.
    Arrive(Arrival),
    /// A text from the shelf, if it was still there.
    Fetched(DocumentId, Option<Rc<str>>),
    /// Brings the history entry up to date.
    Record,

    /// The rule editor's text has changed.
    EditRules(DocumentId, String),
    RulePane(RulePane),
    /// Asks again what the analyst failed to say about the rules.
    StudyAgain,
    AskWhyNot(bool),

    /// All but the user's rules, which stay as the editor has them.
    Options(Options),
    ToggleRule(String),
    ToggleReplay(Replay),
    RunAgain,
    Cancel,
    CancelProving,
    ResumeProving,

    /// A worker's reply to a request about a run.
    Answered(RunNumber, Box<(Request, Reply)>),
    Progress(u32),
    Died(String),

    /// By the name of its source.
    ShowPair(String),
    /// Leaves the pair for the steps of this function.
    StepThrough(String),
    Go(Position),
    Move(Move),
    Rest,
    TogglePlay,
    Reveal,
    Select(Option<NodeId>),
    Hover(Option<(Part, Spotlight)>),
    Dwell,
    Filter(Filter),
    ToggleGroup(Group),
    Unfold(RangeInclusive<u32>),

    ToggleValues,
    Roll,
    Inputs(Inputs),

    Rivals(Rivals),
    /// Keeps the code, to compare with that of later edits.
    Pin,

    View(View),
    Screen(Screen),
    Column(Screen),
    Tidy,
    Camera(Command),
    Dialog(Option<Dialog>),
    Notify(String),
    Dismiss(String),
    Toggle(Preference),
    ToggleTheme,
    TogglePresenting,
}

impl State {
    /// Whether the action may change what is drawn.
    pub fn is_visible(&self, action: &Action) -> bool {
        match action {
            Action::Hover(hover) => *hover != self.hover,
            Action::Screen(screen) => *screen != self.screen,
            Action::Record => false,
            Action::Answered(_, answer) => match &answer.0 {
                Request::Preview(_) => false,
                Request::Frame(query) => self.shown.as_ref().is_some_and(|shown| shown.answered != *query),
                _ => true,
            },
            _ => true,
        }
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::Edit { document, text, is_undo } => self.edit(document, text, is_undo),
            Action::Replace(id, text) => self.replace(id, text),
            Action::UndoSwitch => self.undo_switch(),
            Action::RedoSwitch => self.redo_switch(),
            Action::OpenExample(setup) => self.open_example(setup),
            Action::OpenLesson(lesson, page) => self.open_lesson(lesson, page),
            Action::OpenOwnLesson(name, markdown) => self.open_own_lesson(&name, &markdown),
            Action::TurnPage(page) => self.turn_page(page),
            Action::RestartExercise => self.restart_exercise(),
            Action::CloseLesson => self.close_lesson(),
            Action::OpenDraft(id) => self.open_draft(id),
            Action::DeleteDraft(id) => {
                drafts::delete(&*self.host, id);
                if self.document.is_unsaved {
                    self.save();
                }
            }
            Action::OpenText(text) => self.open_text(text),
            Action::OpenSample(text, options, place) => self.open_sample(&text, options, place),
            Action::OpenFile(id, name) => self.open_file(id, name),
            Action::OpenStates(name, text, place) => self.open_states(&name, &text, place),
            Action::Continue => self.continue_from_state(),
            Action::CloseFile => self.close_file(),
            Action::OpenLink(text) => self.open_link(&text),
            Action::Arrive(arrival) => self.arrive(arrival),
            Action::Fetched(id, text) => self.fetched(id, text),
            Action::Record => self.record(),

            Action::EditRules(document, text) => self.edit_rules(document, text),
            Action::RulePane(pane) => self.set_rule_pane(pane),
            Action::StudyAgain => self.study_again(),
            Action::AskWhyNot(asks) => self.asks_why_not = asks,

            Action::Options(mut options) => {
                options.rules = self.document.options.rules.clone();
                let place = match self.document.recording() {
                    _ if options.function == self.document.options.function => self.here(),
                    Some(_) => Place::Highlight,
                    None => Place::Start,
                };
                self.change_options(place, |own| *own = options);
            }
            Action::ToggleRule(id) => self.change_options(self.here(), |options| toggle(&mut options.disabled, id)),
            Action::ToggleReplay(it) => {
                self.change_options(Place::Highlight, |options| toggle(&mut options.replays, it))
            }
            Action::RunAgain => self.submit(self.job_for(self.here())),
            Action::Cancel => self.status = Status::Cancelled,
            Action::CancelProving => self.set_halt(Some(Halt::Cancelled)),
            Action::ResumeProving => self.set_halt(None),

            Action::Answered(run, answer) => self.answered(run, answer.0, answer.1),
            Action::Progress(percent) => self.progress(percent),
            Action::Died(cause) => self.recover(&cause),

            Action::ShowPair(source) => self.show_pair(source),
            Action::StepThrough(function) => self.step_through(function),
            Action::Go(position) => self.jump(position),
            Action::Move(movement) => self.make_move(movement),
            Action::Rest => self.resting_at = Some(self.position.step),
            Action::TogglePlay => self.toggle_play(),
            Action::Reveal => self.revealed = true,
            Action::Select(node) => self.selected = node,
            Action::Hover(hover) => self.hover = hover,
            Action::Dwell => self.dwell(),
            Action::Filter(filter) => {
                self.filter = filter;
                self.retell();
            }
            Action::ToggleGroup(group) => {
                toggle(&mut Rc::make_mut(&mut self.telling).opened, group);
                self.retell();
            }
            Action::Unfold(steps) => {
                Rc::make_mut(&mut self.telling).unfolded.push(steps);
                self.retell();
            }

            Action::ToggleValues => (self.shows_values, self.counterexample) = (!self.shows_values, None),
            Action::Roll => self.roll(),
            Action::Inputs(inputs) => self.keep_inputs(inputs),

            Action::Rivals(rivals) => self.document.rivals = rivals,
            Action::Pin => self.pin(),

            Action::View(view) => self.change_view(view),
            Action::Screen(screen) => self.screen = screen,
            Action::Column(column) => self.column = column,
            Action::Tidy => self.tidied += 1,
            Action::Camera(command) => self.camera = (self.camera.0 + 1, command),
            Action::Dialog(dialog) => (self.dialog, self.playing) = (dialog, false),
            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(notice) => self.notices.retain(|other| *other != notice),
            Action::Toggle(preference) => self.toggle_preference(preference),
            Action::ToggleTheme => {
                self.dark = !self.dark;
                self.host.store("theme", if self.dark { "dark" } else { "light" });
            }
            Action::TogglePresenting => {
                self.presenting = !self.presenting;
                self.record();
            }
        }
    }

    pub(super) fn notify(&mut self, notice: String) {
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    fn change_view(&mut self, view: View) {
        let old = std::mem::replace(&mut self.view, view);
        self.revealed &= old.predict == view.predict;
        if old.routine != view.routine {
            self.retell();
        }
    }

    fn toggle_preference(&mut self, preference: Preference) {
        toggle(&mut self.preferences, preference);
        if self.prefers(preference) {
            self.host.store(preference.key(), "on");
        } else {
            self.host.forget(preference.key());
        }
    }

    /// What the pointer rests on gets into the picture if it is not there.
    fn dwell(&mut self) {
        self.dwelling = self.hover;
        let outside = self.dwelling_outside(Part::Graph).filter(|_| self.pair().is_none());
        let is_drawn = |spotlight: &Spotlight| {
            let mut nodes = self.frame().into_iter().flat_map(|frame| &frame.scene.nodes);
            nodes.any(|node| spotlight.node.map_or(spotlight.line == node.source_line, |id| id == node.id))
        };
        self.pointed = outside.filter(|spotlight| self.pointed.is_some() || !is_drawn(spotlight));
    }

    /// Values that are only hidden come back as they were.
    fn roll(&mut self) {
        if std::mem::replace(&mut self.shows_values, true) {
            self.rolling = Some(self.host.fresh_id() as u32);
        }
    }

    pub(super) fn keep_inputs(&mut self, inputs: Inputs) {
        if let Some(function) = self.overview().and_then(|overview| overview.options.function.clone()) {
            self.document.values.insert(function, inputs);
            self.counterexample = None;
        }
    }
}
