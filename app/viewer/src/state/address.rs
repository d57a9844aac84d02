//! History entries. The address holds a link for others, and the entry's own state a bookmark for reload and Back.

use super::drafts::{self, Draft};
use super::lessons::OwnLesson;
use super::switching::{Opening, example_opening};
use super::view::setting;
use super::{Document, DocumentId, Focus, Kind, Rivals, State, Status, View};
use crate::library::{Lesson, is_lesson};
use crate::protocol::{PairPicture, Place};
use lanescope_core::link::{Link, StepName};
use lanescope_core::trace::NodeId;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// Compressing and copying a larger text after each step would be felt. Share still makes its link.
pub const LARGEST_IN_ENTRY: usize = 100_000;

/// A history entry, as the browser hands it over.
#[derive(Clone, Debug, Default)]
pub struct Arrival {
    /// The part of the address that holds a link.
    pub link: Option<String>,
    pub bookmark: Option<String>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Bookmark {
    tab: u64,
    document: Document,
    /// A larger text is among the drafts, or on the shelf.
    text: Option<String>,
    view: Vec<String>,
    step: Option<StepName>,
    node: Option<NodeId>,
    shows_values: bool,
    presenting: bool,
}

impl State {
    /// The link to what is on screen.
    pub fn link(&self) -> Option<Link> {
        let shown = self.shown.as_ref()?;
        let source = shown.run.source();
        let mut link =
            Link::new(self.document.lesson_with(source).unwrap_or(source), shown.run.overview.options.clone());
        if let Some(recording) = &shown.run.overview.recording {
            link.engine = recording.engine.clone();
        }
        link.view = self.view_words(&self.shown_focus(), shown.frame.position.declined);
        if let Some(PairPicture { pair, .. }) = self.pair() {
            link.options.function = Some(pair.source.clone());
            link.inputs = self.pair_inputs(pair).cloned();
            return Some(link);
        }
        link.step = Some(shown.frame.name.clone());
        link.node = self.selection().map(|selection| selection.node);
        link.inputs = self.inputs().cloned();
        link.assembly = self.rival_text();
        Some(link)
    }

    fn shown_focus(&self) -> Focus {
        self.pair().map_or(Focus::Steps, |picture| Focus::Pair(picture.pair.source.clone()))
    }

    fn view_words(&self, focus: &Focus, declined: Option<u32>) -> Vec<String> {
        let mut words = self.view.words();
        words.extend(focus.word());
        words.extend(self.document.rivals.prefix.as_ref().map(|prefix| format!("prefix={prefix}")));
        words.extend(declined.map(|index| format!("declined={index}")));
        words.extend(self.document.lesson.as_ref().map(|(id, page)| format!("lesson={id}.{}", page + 1)));
        words
    }

    /// `#v1.…` for the document, or nothing if it is too large. A text that does not compile has no step.
    pub fn fragment(&self) -> String {
        let link = match self.run().filter(|_| self.is_current()) {
            Some(run) if run.source().len() <= LARGEST_IN_ENTRY => self.link(),
            None if !self.document.is_file() && self.document.text.len() <= LARGEST_IN_ENTRY => {
                let text = &*self.document.text;
                let mut link =
                    Link::new(self.document.lesson_with(text).unwrap_or(text), self.document.options.clone());
                link.view = self.view_words(&self.focus, None);
                Some(link)
            }
            _ => None,
        };
        link.map(|link| link.to_url("")).unwrap_or_default()
    }

    pub(super) fn record(&mut self) {
        if self.awaited.is_some() || self.job.is_none() {
            return;
        }
        // Until a job has opened, the entry keeps the place that the job was asked for.
        let asked = self.job.as_ref().and_then(|job| job.open.look.as_ref().map(|look| (&job.open.place, &look.query)));
        let (step, node, declined) = match (self.frame().filter(|_| self.is_current()), asked) {
            (Some(frame), _) => (Some(frame.name.clone()), self.selected, frame.position.declined),
            (None, Some((Place::Linked(name) | Place::Near(name), query))) => {
                (Some(name.clone()), query.selected, query.position.declined)
            }
            _ => (None, None, None),
        };
        let text = &self.document.text;
        let bookmark = Bookmark {
            tab: self.tab,
            document: self.document.clone(),
            text: (text.len() <= LARGEST_IN_ENTRY).then(|| text.to_string()),
            view: self.view_words(&self.focus, declined),
            step,
            node,
            shows_values: self.shows_values,
            presenting: self.presenting,
        };
        self.host.write_entry(&self.fragment(), &serde_json::to_string(&bookmark).expect("a bookmark is plain data"));
    }

    pub(super) fn arrive(&mut self, arrival: Arrival) {
        if let Some(bookmark) = arrival.bookmark.and_then(|json| serde_json::from_str(&json).ok()) {
            return self.restore(bookmark);
        }
        match arrival.link.map(|text| self.read_link(&text)) {
            Some(Ok((document, opening, notes))) => {
                self.switch(document, opening);
                self.notices.extend(notes);
            }
            Some(Err(notice)) if self.embedded => self.status = Status::Failed(lanescope_core::Diagnostic::new(notice)),
            Some(Err(notice)) if self.job.is_some() => {
                self.notify(notice);
                self.record();
            }
            unreadable => {
                let (document, opening) = self.home();
                self.switch(document, opening);
                self.notices.extend(unreadable.and_then(Result::err));
            }
        }
    }

    pub(super) fn open_link(&mut self, text: &str) {
        match self.read_link(text) {
            Ok((document, opening, notes)) => {
                self.visit(document, opening);
                self.notices.extend(notes);
            }
            Err(notice) => self.notify(notice),
        }
    }

    /// The document, how to show it and what was not understood; or else what is wrong with the link.
    fn read_link(&self, text: &str) -> Result<(Document, Opening, Vec<String>), String> {
        let (link, notes) =
            Link::read(text).map_err(|error| format!("The link cannot be opened: {}", crate::explain(&error)))?;
        let id = self.host.fresh_id();
        let (mut source, mut place, mut own_lesson) = (link.source, lesson(&link.view), None);
        if is_lesson(&source) {
            let own =
                OwnLesson::try_from(source).map_err(|cause| format!("The link's lesson cannot be opened: {cause}"))?;
            // A link that names no page is to the lesson as it is written.
            let Some((_, number)) = place.filter(|(_, number)| *number < own.0.pages.len()) else {
                let document = self.with_answer(Document::of_page(id, &own.0, Some(own.clone()), 0));
                return Ok((document, example_opening(&own.0.pages[0].setup), notes));
            };
            source = own.0.pages[number].setup.source().into();
            (place, own_lesson) = (Some((Lesson::OWN.into(), number)), Some(own));
        }
        let name = if link.options.states { "States from a link" } else { "Log from a link" };
        let mut document = Document::lent(id, Kind::Link, name, &source, link.options);
        document.rivals = Rivals::of_link(&link.view, link.assembly);
        // A link to edited IR leaves a teacher's lesson behind.
        document.lesson = place.filter(|(id, _)| id != Lesson::OWN || own_lesson.is_some());
        document.own_lesson = own_lesson;
        document.note_exercise();
        let function = super::document::defined_names(&source).next().map(Into::into);
        let function = document.options.function.clone().or(function);
        let shows_values = link.inputs.is_some();
        document.values.extend(function.zip(link.inputs));
        let place = link.step.map_or(Place::Highlight, Place::Linked);
        let opening = Opening { link_engine: Some(link.engine), ..opening(place, &link.view, link.node, shows_values) };
        Ok((document, opening, notes))
    }

    /// A document that this tab still holds is newer than its bookmark, and so is a draft that this tab saved.
    fn restore(&mut self, bookmark: Bookmark) {
        if self.job.is_none() {
            self.tab = bookmark.tab;
        }
        self.presenting |= bookmark.presenting;
        let marked = &bookmark.document;
        let held = Some(&self.document).filter(|it| it.id == marked.id).or_else(|| self.find_parked(marked.id));
        let is_newer = |draft: &Draft| !marked.is_unsaved && (draft.tab == bookmark.tab || bookmark.text.is_none());
        let document = match (held, drafts::get(&*self.host, marked.draft_id()).filter(is_newer), &bookmark.text) {
            (Some(document), ..) => document.clone(),
            (None, Some(draft), _) => marked.clone().holding(draft),
            (None, None, Some(text)) => bookmark.document_with(text.as_str().into()),
            (None, None, None) => {
                self.awaited = Some(Rc::new(bookmark));
                return;
            }
        };
        self.switch(document, bookmark.opening());
    }

    /// The document whose text is to be fetched from the shelf.
    pub fn awaited(&self) -> Option<DocumentId> {
        self.awaited.as_ref().map(|bookmark| bookmark.document.id)
    }

    pub(super) fn fetched(&mut self, id: DocumentId, text: Option<Rc<str>>) {
        let Some(bookmark) = self.awaited.take_if(|bookmark| bookmark.document.id == id) else { return };
        match text {
            Some(text) => self.switch(bookmark.document_with(text), bookmark.opening()),
            None => {
                let (document, opening) = self.home();
                self.switch(document, opening);
                self.notify("The browser no longer has the text that was open here. Open it again.".into());
            }
        }
    }
}

impl Bookmark {
    fn document_with(&self, text: Rc<str>) -> Document {
        let marked = self.document.clone();
        let base = Draft {
            id: marked.draft_id(),
            source: text.to_string(),
            options: marked.options.clone(),
            ..Draft::default()
        };
        let was_saved = marked.kind == Kind::Draft && !marked.is_unsaved;
        Document { text, base: was_saved.then(|| base.into()), ..marked }
    }

    fn opening(&self) -> Opening {
        let page = self.document.lesson_page().map(|page| page.setup.place());
        let unplaced = page.unwrap_or(if self.document.kind == Kind::Draft { Place::Start } else { Place::Highlight });
        opening(self.step.clone().map_or(unplaced, Place::Linked), &self.view, self.node, self.shows_values)
    }
}

fn opening(place: Place, words: &[String], selected: Option<NodeId>, shows_values: bool) -> Opening {
    let declined = setting(words, "declined").and_then(|index| index.parse().ok());
    Opening {
        place,
        view: View::from_words(words),
        focus: Focus::from_words(words),
        selected,
        declined,
        shows_values,
        link_engine: None,
    }
}

/// From the word `lesson=ID.PAGE`, whose pages count from 1.
fn lesson(words: &[String]) -> Option<(String, usize)> {
    let (id, page) = setting(words, "lesson")?.rsplit_once('.')?;
    Some((id.into(), page.parse::<usize>().ok()?.checked_sub(1)?))
}
