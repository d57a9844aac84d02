//! The lesson that a document belongs to, and the turning of its pages.

use super::switching::example_opening;
use super::{Document, DocumentId, Kind, State, View, drafts};
use crate::library::{LESSONS, Lesson, Page};
use crate::protocol::Exercise;
use crate::what_if;
use lanescope_core::Options;
use lanescope_core::link::Link;
use serde::{Deserialize, Serialize};
use std::cell::OnceCell;
use std::rc::Rc;

/// A teacher's lesson, which is stored as its Markdown.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct OwnLesson(pub(super) Rc<Lesson>);

impl TryFrom<String> for OwnLesson {
    type Error = String;

    fn try_from(markdown: String) -> Result<Self, String> {
        Lesson::read(Lesson::OWN, &markdown).map(|lesson| Self(lesson.into())).map_err(|error| crate::explain(&error))
    }
}

impl From<OwnLesson> for String {
    fn from(lesson: OwnLesson) -> Self {
        lesson.0.markdown.clone()
    }
}

/// The task of a document's page. Working it out goes through all the built-in rules, so that is done once.
pub(super) type Task = Rc<OnceCell<Option<Exercise>>>;

impl Document {
    /// A page of a lesson, as it is written. One that does not exist stands for the first.
    pub(super) fn of_page(id: DocumentId, lesson: &Lesson, own_lesson: Option<OwnLesson>, number: usize) -> Self {
        let number = if number < lesson.pages.len() { number } else { 0 };
        let page = &lesson.pages[number];
        let mut document = Self::example(id, &page.setup);
        (document.lesson, document.own_lesson) = (Some((lesson.id.clone(), number)), own_lesson);
        document.note_exercise();
        document
    }

    pub(super) fn note_exercise(&mut self) {
        let place = self.lesson_place().filter(|(lesson, page)| lesson.pages[*page].setup.is_exercise());
        self.exercise = place.map(|(lesson, page)| format!("{}: {}", lesson.title, lesson.pages[page].title));
    }

    /// Its lesson, and the index of the page.
    pub fn lesson_place(&self) -> Option<(&Lesson, usize)> {
        let (id, page) = self.lesson.as_ref()?;
        let lesson = match &self.own_lesson {
            Some(own) => &own.0,
            None => LESSONS.iter().find(|lesson| lesson.id == *id)?,
        };
        (*page < lesson.pages.len()).then_some((lesson, *page))
    }

    pub fn lesson_page(&self) -> Option<&Page> {
        self.lesson_place().map(|(lesson, page)| &lesson.pages[page])
    }

    pub fn task(&self) -> Option<&Exercise> {
        let page = self.lesson_page()?;
        self.task.get_or_init(|| page.setup.exercise()).as_ref()
    }

    /// The Markdown of a teacher's lesson, if it has this source on the document's page. A link then holds that.
    pub(super) fn lesson_with(&self, source: &str) -> Option<&str> {
        let own = self.own_lesson.as_ref()?;
        (self.lesson_page()?.setup.source() == source).then_some(&own.0.markdown)
    }
}

impl State {
    pub(super) fn open_lesson(&mut self, lesson: usize, page: usize) {
        if let Some(lesson) = LESSONS.get(lesson) {
            self.visit_page(self.with_answer(Document::of_page(self.host.fresh_id(), lesson, None, page)));
        }
    }

    pub(super) fn open_own_lesson(&mut self, name: &str, markdown: &str) {
        match OwnLesson::try_from(markdown.to_owned()) {
            Ok(own) => {
                let document = Document::of_page(self.host.fresh_id(), &own.0, Some(own.clone()), 0);
                self.visit_page(self.with_answer(document));
            }
            Err(cause) => self.notify(format!("{name} cannot be opened as a lesson: {cause}")),
        }
    }

    pub(super) fn turn_page(&mut self, page: usize) {
        if let Some(document) = self.fresh_page(page) {
            self.visit_page(self.with_answer(document));
        }
    }

    /// The answer so far stays among the drafts.
    pub(super) fn restart_exercise(&mut self) {
        if let Some(document) = self.document.lesson_place().and_then(|(_, page)| self.fresh_page(page)) {
            self.visit_page(document);
        }
    }

    pub(super) fn close_lesson(&mut self) {
        (self.document.lesson, self.document.own_lesson) = (None, None);
        self.record();
    }

    fn fresh_page(&self, page: usize) -> Option<Document> {
        let (lesson, _) = self.document.lesson_place()?;
        Some(Document::of_page(self.host.fresh_id(), lesson, self.document.own_lesson.clone(), page))
    }

    /// An exercise opens with the student's last answer to it, and with the built-in rules that it allows today.
    pub(super) fn with_answer(&self, page: Document) -> Document {
        if page.exercise.is_none() {
            return page;
        }
        let is_answer = |draft: &drafts::Draft| draft.exercise == page.exercise && *draft.source == *page.text;
        let Some(draft) = drafts::all(&*self.host).into_iter().find(is_answer) else { return page };
        let mut options = page.options.clone();
        options.rules = draft.options.rules.clone();
        options.disabled.retain(|id| !what_if::is_users(id));
        options.disabled.extend(draft.options.disabled.iter().filter(|id| what_if::is_users(id)).cloned());
        Document { options, ..page.holding(draft) }
    }

    fn visit_page(&mut self, document: Document) {
        let Some(opening) = document.lesson_page().map(|page| example_opening(&page.setup)) else { return };
        // A teacher who asks for predictions goes on doing so.
        let was_asked = self.document.lesson_page().is_some_and(|page| View::from_words(&page.setup.view()).predict);
        let goes_on_predicting = self.view.predict && !was_asked;
        self.visit(document, opening);
        self.view.predict |= goes_on_predicting;
    }

    /// The link to the start of a teacher's lesson, with none of what has been typed.
    pub fn lesson_link(&self) -> Option<Link> {
        Some(Link::new(&*self.document.own_lesson.as_ref()?.0.markdown, Options::default()))
    }

    /// The student has changed what the exercise gave.
    pub fn has_begun_exercise(&self) -> bool {
        self.document.task().is_some() && self.document.kind != Kind::Example
    }
}
