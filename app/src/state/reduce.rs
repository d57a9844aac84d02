//! The actions, and what each does to the state.

use super::load::random_id;
use super::{CameraCommand, Dialog, Job, Load, Run, Spotlight, State, Status, View};
use lanescope_core::trace::{Inputs, NodeId, Verdict};
use lanescope_core::{Diagnostic, Options, Replay};
use lanescope_viewer::library::LESSONS;
use lanescope_viewer::protocol::{Filter, Frame, Input, Open, Place, Query};
use lanescope_viewer::story::Position;
use std::rc::Rc;
use yew::Reducible;

#[derive(Clone)]
pub enum Action {
    Edit(Rc<str>),
    Load(Box<Load>),
    CloseFile,
    Options(Options),
    ToggleRule(String),
    ToggleReplay(Replay),
    RunAgain,
    Cancel,

    Opened(Rc<Run>),
    Failed(u32, Diagnostic),
    Progress(u32),
    Died(String),
    /// These three carry the number of the run that they are about.
    Framed(u32, Query, Rc<Frame>),
    /// The query that was on screen, then the one that the frame answers.
    Previewed(u32, Box<[Query; 2]>, Rc<Frame>),
    Checked(u32, Vec<(u32, Verdict)>),

    Go(Position),
    Move(Move),
    Rest,
    TogglePlay,
    Select(Option<NodeId>),
    Hover(Option<Spotlight>),
    Inputs(Option<Inputs>),
    View(View),
    Filter(Filter),
    Widen(u32),
    Tidy,
    Camera(CameraCommand),

    Dialog(Option<Dialog>),
    Lesson(Option<(usize, usize)>),
    Notify(String),
    Dismiss(String),
    ToggleTheme,
    TogglePresenting,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Move {
    First,
    Last,
    /// To the next or previous row of the story.
    Next,
    Previous,
    /// As `Next`, while playing.
    Tick,
    /// By one step, routine or not.
    By(i32),
    NextPhase,
    PreviousPhase,
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        match &action {
            Action::Hover(hover) if *hover == self.hover => return self,
            Action::Framed(run, query, _) if self.shows(*run, query) => return self,
            _ => {}
        }
        let mut state = Rc::unwrap_or_clone(self);
        state.revision += u32::from(!matches!(action, Action::Previewed(..)));
        state.apply(action);
        Rc::new(state)
    }
}

impl State {
    pub fn new(embedded: bool, dark: bool, actions: Vec<Action>) -> Self {
        let mut state = Self { embedded, dark, ..Self::default() };
        actions.into_iter().for_each(|action| state.apply(action));
        state
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Edit(source) => {
                self.source = source;
                self.draft.get_or_insert_with(random_id);
                self.submit(Job { typed: true, ..self.next_job(self.here()) });
            }
            Action::Load(load) => {
                self.lesson = None;
                self.load(*load);
            }
            Action::CloseFile => {
                let draft = crate::drafts::all().into_iter().next().filter(|_| self.source.is_empty());
                self.load(
                    draft.map_or(Load { draft: self.draft, ..Load::source(self.source.to_string()) }, Load::draft),
                );
            }
            Action::Options(options) => {
                let place = if options.function == self.options.function { self.here() } else { Place::Highlight };
                self.options = options;
                self.submit(self.next_job(place));
            }
            Action::ToggleRule(id) => {
                toggle(&mut self.options.disabled, id);
                self.submit(self.next_job(self.here()));
            }
            Action::ToggleReplay(replay) => {
                toggle(&mut self.options.replays, replay);
                self.submit(self.next_job(Place::Highlight));
            }
            Action::RunAgain => self.submit(self.next_job(self.here())),
            Action::Cancel => self.status = Status::Cancelled,

            Action::Opened(run) => self.opened(run),
            Action::Failed(job, error) if self.is_latest(job) => self.status = Status::Failed(error),
            Action::Progress(percent) if matches!(self.status, Status::Working | Status::Reading(_)) => {
                self.status = Status::Reading(percent)
            }
            Action::Died(cause) => self.recover(&cause),
            Action::Framed(run, query, frame) if self.run_number() == Some(run) => self.show(run, query, frame),
            Action::Previewed(run, queries, frame) => {
                let [shown, query] = *queries;
                if self.shows(run, &shown) {
                    self.previews.push((query, frame));
                }
            }
            Action::Checked(run, verdicts) if self.run_number() == Some(run) => self.take_verdicts(verdicts),
            Action::Failed(..) | Action::Progress(_) | Action::Framed(..) | Action::Checked(..) => {}

            Action::Go(position) => {
                self.playing = false;
                self.go(position);
            }
            Action::Move(movement) => {
                let destination = self.destination(movement);
                self.playing &= movement == Move::Tick && destination.is_some();
                destination.into_iter().for_each(|position| self.go(position));
            }
            Action::Rest => self.resting_at = Some(self.position.step),
            Action::TogglePlay => {
                self.playing = !self.playing;
                if self.playing && self.destination(Move::Next).is_none() {
                    self.go(Position::at(0));
                }
            }
            Action::Select(node) => self.selected = node,
            Action::Hover(hover) => self.hover = hover,
            Action::Inputs(inputs) => self.inputs = inputs,
            Action::View(view) => self.view = view,
            Action::Filter(filter) => self.filter = filter,
            Action::Widen(widened) => self.widened = widened,
            Action::Tidy => self.tidied += 1,
            Action::Camera(command) => self.camera = (self.camera.0 + 1, command),

            Action::Dialog(dialog) => (self.dialog, self.playing) = (dialog, false),
            Action::Lesson(lesson) => {
                if let Some(page) = lesson.and_then(|(lesson, page)| LESSONS.get(lesson)?.pages.get(page)) {
                    self.load(Load::setup(&page.setup));
                }
                self.lesson = lesson;
            }
            Action::Notify(notice) => self.notify(notice),
            Action::Dismiss(notice) => self.notices.retain(|other| *other != notice),
            Action::ToggleTheme => self.dark = !self.dark,
            Action::TogglePresenting => self.presenting = !self.presenting,
        }
    }

    /// A dialog would hide the notice.
    fn notify(&mut self, notice: String) {
        self.dialog = None;
        if !self.notices.contains(&notice) {
            self.notices.push(notice);
        }
    }

    fn is_latest(&self, job: u32) -> bool {
        self.job.as_ref().is_some_and(|latest| latest.number == job)
    }

    /// Where to come back to after compiling again.
    fn here(&self) -> Place {
        match &self.job {
            Some(job) if !self.is_latest(self.run_number().unwrap_or(0)) && !job.typed => match &job.open.place {
                Place::Linked(name) => Place::Near(name.clone()),
                place => place.clone(),
            },
            _ => self
                .frame
                .as_ref()
                .filter(|frame| frame.step > 0)
                .map_or(Place::Highlight, |frame| Place::Near(frame.name.clone())),
        }
    }

    fn next_job(&self, place: Place) -> Job {
        let input =
            self.file.as_ref().map_or_else(|| Input::Text(self.source.to_string()), |file| Input::File(file.id));
        Job {
            number: self.job.as_ref().map_or(1, |job| job.number + 1),
            open: Open { input, options: self.options.clone(), place },
            file: self.file.clone(),
            typed: false,
            selected: None,
            declined: None,
            link_engine: None,
        }
    }

    fn submit(&mut self, job: Job) {
        self.job = Some(Rc::new(job));
        (self.status, self.retrying, self.playing) = (Status::Working, false, false);
    }

    fn load(&mut self, load: Load) {
        if let Some(source) = load.source {
            (self.source, self.draft) = (source.into(), load.draft);
            self.loads += 1;
        }
        (self.file, self.options, self.view, self.inputs) = (load.file, load.options, load.view, load.inputs);
        (self.filter, self.widened, self.dialog) = Default::default();
        self.notices.clear();
        self.submit(Job {
            selected: load.selected,
            declined: load.declined,
            link_engine: load.link_engine,
            ..self.next_job(load.place)
        });
    }

    /// The worker now holds this run, so it is shown even if a later job is on its way.
    fn opened(&mut self, run: Rc<Run>) {
        let (job, landing) = (&run.job, &run.overview.landing);
        if self.is_latest(job.number) {
            self.status = Status::Done;
        }
        if let (true, Some(engine)) = (landing.missed, &job.link_engine) {
            let ours = lanescope_core::VERSION;
            self.notify(format!("The link's step is not in this run, so the nearest one is shown. The link was made by Lanescope {engine}, and this is {ours}."));
        }
        self.position =
            Position { step: landing.step, declined: landing.declined.or(job.declined.filter(|_| !landing.missed)) };
        self.selected = job.selected.filter(|_| !landing.missed);
        (self.verdicts, self.checked, self.moved, self.hover, self.filter.node) = Default::default();
        if self.inputs.as_ref().is_some_and(|inputs| inputs.arguments.len() != run.overview.parameters.len()) {
            self.inputs = None;
        }
        self.run = Some(run);
    }

    /// Tries once more. An input that kills every worker is not tried for ever.
    fn recover(&mut self, cause: &str) {
        if self.retrying {
            let error = Diagnostic::new(format!("the engine crashed on this input: {cause}"));
            self.status = Status::Failed(error.hint("this is a fault in Lanescope; your text is kept"));
        } else {
            self.notify(format!("The engine stopped and was restarted. Your text is kept. The cause: {cause}"));
            self.submit(self.next_job(self.here()));
            self.retrying = true;
        }
    }

    fn take_verdicts(&mut self, verdicts: Vec<(u32, Verdict)>) {
        let known_failure = self.first_failure();
        let here_is_new = !self.verdicts.contains_key(&self.position.step);
        Rc::make_mut(&mut self.verdicts).extend(verdicts);
        while self.verdicts.contains_key(&(self.checked + 1)) {
            self.checked += 1;
        }
        let place = self.run.as_ref().map(|run| &run.job.open.place);
        match self.first_failure() {
            Some(step)
                if known_failure.is_none()
                    && !self.moved
                    && matches!(place, Some(Place::Highlight | Place::Near(_))) =>
            {
                self.go(Position::at(step))
            }
            _ if here_is_new && !matches!(place, Some(Place::Linked(_)) if self.inputs.is_some()) => {
                self.load_counterexample()
            }
            _ => {}
        }
    }

    fn load_counterexample(&mut self) {
        if let Some(example) = self.counterexample(self.position.step) {
            self.inputs = Some(example.inputs.clone());
        }
    }

    fn shows(&self, run: u32, query: &Query) -> bool {
        self.answered.as_ref().is_some_and(|answered| (answered.0, &answered.1) == (run, query))
    }

    fn show(&mut self, run: u32, query: Query, frame: Rc<Frame>) {
        (self.frame, self.answered) = (Some(frame), Some((run, query)));
        self.previews.clear();
    }

    fn go(&mut self, position: Position) {
        // If another frame is on its way, the worker will go on from that one, and the previews do not.
        let run = self.run_number().filter(|_| self.is_settled());
        (self.backwards, self.position, self.moved) = (position < self.position, position, true);
        self.load_counterexample();
        let query = self.query();
        if let (Some(run), Some((_, frame))) = (run, self.previews.iter().find(|(known, _)| *known == query)) {
            self.show(run, query, frame.clone());
        }
    }

    pub(super) fn destination(&self, movement: Move) -> Option<Position> {
        let overview = self.overview()?;
        let here = self.position;
        let stop = |forwards| overview.stop_beside(here, forwards, |step| self.stops_at(step));
        let phase_starts = || overview.phase_spans().into_iter().map(|(_, steps)| Position::at(*steps.start()));
        match movement {
            Move::First => Some(Position::at(0)),
            Move::Last => Some(Position::at(overview.last_step())),
            Move::Next | Move::Tick => stop(true),
            Move::Previous => stop(false),
            Move::By(distance) => {
                here.step.checked_add_signed(distance).filter(|&step| step <= overview.last_step()).map(Position::at)
            }
            Move::NextPhase => phase_starts().find(|&start| start > here),
            Move::PreviousPhase => phase_starts().rfind(|&start| start < here).or(Some(Position::at(0))),
        }
    }
}

fn toggle<T: PartialEq>(list: &mut Vec<T>, item: T) {
    match list.iter().position(|it| *it == item) {
        Some(index) => drop(list.remove(index)),
        None => list.push(item),
    }
}
