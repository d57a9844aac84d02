//! A browser, as far as the state can tell: storage, history, an editor, and workers that answer late and out of order.
#![allow(dead_code, reason = "each test file uses its own part")]

use crate::common::workers::Workers;
use lanescope_core::Options;
use lanescope_viewer::protocol::{Input, Open, Request};
use lanescope_viewer::state::{Action, Arrival, Change, DocumentId, Guest, Host, Job, State};
use std::cell::{Cell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

/// What all tabs share.
#[derive(Clone, Default)]
pub struct Storage(Rc<Shared>);

#[derive(Default)]
struct Shared {
    items: RefCell<BTreeMap<String, String>>,
    room: Option<usize>,
    shelf: RefCell<BTreeMap<DocumentId, String>>,
    clock: Cell<u64>,
}

impl Storage {
    pub fn with_room(bytes: usize) -> Self {
        Self(Rc::new(Shared { room: Some(bytes), ..Shared::default() }))
    }

    pub fn set(&self, key: &str, value: &str) {
        self.0.items.borrow_mut().insert(key.into(), value.into());
    }
}

#[derive(Clone)]
struct Window {
    storage: Storage,
    /// The entries, and the index of the present one.
    history: Rc<RefCell<(Vec<Arrival>, usize)>>,
}

impl Window {
    fn new(storage: &Storage, first: Arrival) -> Self {
        Self { storage: storage.clone(), history: Rc::new(RefCell::new((vec![first], 0))) }
    }

    fn entry(&self) -> Arrival {
        let (entries, at) = &*self.history.borrow();
        entries[*at].clone()
    }
}

impl Host for Window {
    fn stored(&self, key: &str) -> Option<String> {
        self.storage.0.items.borrow().get(key).cloned()
    }

    fn stored_keys(&self) -> Vec<String> {
        self.storage.0.items.borrow().keys().cloned().collect()
    }

    fn store(&self, key: &str, value: &str) -> bool {
        let others: usize =
            self.storage.0.items.borrow().iter().filter(|item| item.0 != key).map(|item| item.1.len()).sum();
        let fits = self.storage.0.room.is_none_or(|room| others + value.len() <= room);
        if fits {
            self.storage.set(key, value);
        }
        fits
    }

    fn forget(&self, key: &str) {
        self.storage.0.items.borrow_mut().remove(key);
    }

    fn shelve(&self, id: DocumentId, text: &str) {
        self.storage.0.shelf.borrow_mut().insert(id, text.into());
    }

    fn push_entry(&self) {
        let (entries, at) = &mut *self.history.borrow_mut();
        *at += 1;
        entries.truncate(*at);
        entries.push(Arrival::default());
    }

    fn write_entry(&self, fragment: &str, bookmark: &str) {
        let (entries, at) = &mut *self.history.borrow_mut();
        entries[*at] =
            Arrival { link: (!fragment.is_empty()).then(|| fragment.into()), bookmark: Some(bookmark.into()) };
    }

    fn fresh_id(&self) -> u64 {
        self.storage.0.clock.update(|time| time + 1);
        (1 << 40) + self.storage.0.clock.get()
    }
}

pub fn embedded(storage: &Storage, arrival: Arrival) -> State {
    State::new(Rc::new(Guest(Window::new(storage, arrival.clone()))), true, false, arrival)
}

/// The lines of assembly for a text.
pub fn code(text: &str, options: &Options) -> Vec<String> {
    thread_local!(static KNOWN: RefCell<BTreeMap<String, Vec<String>>> = RefCell::default());
    let compile =
        || lanescope_core::explore(text, options).unwrap().trace().assembly.into_iter().map(|line| line.text).collect();
    KNOWN.with_borrow_mut(|known| known.entry(format!("{options:?}{text}")).or_insert_with(compile).clone())
}

/// The editor's state for one document.
#[derive(Default)]
struct Buffer {
    text: String,
    done: Vec<String>,
    undone: Vec<String>,
}

pub struct Tab {
    pub state: State,
    window: Window,
    buffers: BTreeMap<DocumentId, Buffer>,
    shown: Option<DocumentId>,
    /// Requests that have no reply yet, each with the job that it is about.
    pending: Vec<(Rc<Job>, Request)>,
    /// What was wanted after the last action.
    asked: Vec<(u32, Request)>,
    session: (Option<u32>, Workers),
}

impl Tab {
    pub fn open(storage: &Storage, link: Option<String>) -> Self {
        Self::load(Window::new(storage, Arrival { link, bookmark: None }))
    }

    fn load(window: Window) -> Self {
        let state = State::new(Rc::new(window.clone()), false, false, window.entry());
        let (buffers, shown, pending, asked, session) = Default::default();
        let mut tab = Self { state, window, buffers, shown, pending, asked, session };
        tab.run_effects();
        tab
    }

    /// Nothing is written on the way out, as when a tab crashes.
    pub fn reload(&mut self) {
        *self = Self::load(self.window.clone());
    }

    pub fn act(&mut self, action: Action) {
        self.state.apply(action);
        self.run_effects();
    }

    fn run_effects(&mut self) {
        if let Some(id) = self.state.awaited() {
            let text = self.window.storage.0.shelf.borrow().get(&id).map(|text| text.as_str().into());
            self.state.apply(Action::Fetched(id, text));
        }
        let document = &self.state.document;
        if self.shown.replace(document.id) != Some(document.id) {
            let buffer = self.buffers.entry(document.id).or_default();
            if buffer.text != *document.text {
                *buffer = Buffer { text: document.text.to_string(), ..Buffer::default() };
            }
        }
        let wanted = self.wanted();
        let new =
            wanted.iter().filter(|(job, request)| !self.asked.iter().any(|it| it.0 == job.number && it.1 == *request));
        self.pending.extend(new.cloned().collect::<Vec<_>>());
        self.asked = wanted.into_iter().map(|(job, request)| (job.number, request)).collect();
    }

    fn wanted(&self) -> Vec<(Rc<Job>, Request)> {
        let state = &self.state;
        let mut wanted: Vec<_> =
            state.job.iter().map(|job| (job.clone(), Request::Open(job.open.clone().into()))).collect();
        if let Some(run) = state.run() {
            let frame = (!state.is_settled()).then(|| Request::Frame(state.query()));
            // Checks take long, and only a replay makes one fail.
            let check = state
                .wanted_check()
                .filter(|_| !run.overview.options.replays.is_empty() && run.overview.problem.is_none());
            let requests = [frame, check, state.wanted_comparison(), state.wanted_roll()];
            wanted.extend(requests.into_iter().flatten().map(|request| (run.job.clone(), request)));
        }
        wanted
    }

    /// Answers the pending request that has so many newer ones, or the oldest.
    pub fn deliver(&mut self, age: usize) {
        if self.pending.is_empty() {
            return;
        }
        let (job, request) = self.pending.remove(self.pending.len().saturating_sub(age + 1));
        let mut ask = |request: Request| {
            let file = match job.open.input {
                Input::File(id) => self.window.storage.0.shelf.borrow().get(&id).map(|text| text.clone().into_bytes()),
                Input::Text(_) => None,
            };
            self.session.1.answer(job.number, &request, file)
        };
        if !matches!(request, Request::Open(_)) && self.session.0 != Some(job.number) {
            ask(Request::Open(Open { look: None, ..job.open.clone() }.into()));
        }
        let reply = ask(request.clone());
        if !matches!(reply, lanescope_viewer::protocol::Reply::Failed(_)) {
            self.session.0 = Some(job.number);
        }
        self.act(Action::Answered(job.number, Box::new((request, reply))));
    }

    /// Answers what is wanted now. Requests that have been superseded stay pending.
    pub fn settle(&mut self) {
        let is_wanted = |tab: &Self, (job, request): &(Rc<Job>, Request)| {
            tab.asked.iter().any(|it| it.0 == job.number && it.1 == *request)
        };
        while let Some(age) = self.pending.iter().rev().position(|pending| is_wanted(self, pending)) {
            self.deliver(age);
        }
        self.act(Action::Record);
    }

    /// Answers a request about the run on screen at once.
    pub fn answer(&mut self, request: Request) {
        self.pending.push((self.state.run().unwrap().job.clone(), request));
        self.deliver(0);
    }

    /// Settles, and lets the prover say all that it has to.
    pub fn prove(&mut self) {
        self.settle();
        while let Some(request) = self.state.wanted_proof() {
            self.answer(request);
        }
        self.settle();
    }

    pub fn type_rules(&mut self, text: &str) {
        self.act(Action::EditRules(self.state.document.id, text.into()));
    }

    /// Answers one question about the user's rules, and says whether there was one. It needs no run.
    pub fn study_once(&mut self) -> bool {
        let Some(request) = self.state.wanted_study().map(Request::Study) else { return false };
        let reply = self.session.1.answer(0, &request, None);
        self.act(Action::Answered(0, Box::new((request, reply))));
        true
    }

    /// Settles, and lets the analyst say all that it has to about the user's rules.
    pub fn study(&mut self) {
        self.settle();
        while self.study_once() {}
        if let Some(request) = self.state.wanted_effects() {
            self.answer(request);
        }
    }

    pub fn editor_text(&self) -> &str {
        &self.buffers[&self.state.document.id].text
    }

    fn buffer(&mut self) -> &mut Buffer {
        self.buffers.get_mut(&self.state.document.id).unwrap()
    }

    fn edited(&mut self, is_undo: bool) {
        self.act(Action::Edit { document: self.state.document.id, text: self.editor_text().into(), is_undo });
    }

    pub fn type_text(&mut self, text: &str) {
        let buffer = self.buffer();
        buffer.done.push(std::mem::replace(&mut buffer.text, text.into()));
        buffer.undone.clear();
        self.edited(false);
    }

    /// Over all of the text.
    pub fn paste(&mut self, text: &str) {
        if (Change { is_whole: true, is_paste: true }).starts_document(self.editor_text(), text) {
            self.act(Action::Replace(self.window.fresh_id(), text.into()));
        } else {
            self.type_text(text);
        }
    }

    pub fn undo(&mut self) {
        let buffer = self.buffer();
        let Some(text) = buffer.done.pop() else { return self.act(Action::UndoSwitch) };
        buffer.undone.push(std::mem::replace(&mut buffer.text, text));
        self.edited(true);
    }

    pub fn redo(&mut self) {
        let buffer = self.buffer();
        let Some(text) = buffer.undone.pop() else { return self.act(Action::RedoSwitch) };
        buffer.done.push(std::mem::replace(&mut buffer.text, text));
        self.edited(true);
    }

    pub fn open_file(&mut self, name: &str, text: &str) {
        let id = self.window.fresh_id();
        self.window.shelve(id, text);
        self.act(Action::OpenFile(id, name.into()));
    }

    /// As when a link is typed into the address bar.
    pub fn navigate(&mut self, url: &str) {
        self.window.push_entry();
        self.act(Action::Arrive(Arrival { link: Some(url.into()), bookmark: None }));
    }

    /// Back or Forward.
    pub fn go(&mut self, distance: isize) {
        let mut history = self.window.history.borrow_mut();
        let Some(at) = history.1.checked_add_signed(distance).filter(|&at| at < history.0.len()) else { return };
        history.1 = at;
        drop(history);
        self.act(Action::Arrive(self.window.entry()));
    }
}
