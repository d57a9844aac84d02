//! Editing a document, saving it, and going from one to another.

use super::address::LARGEST_IN_ENTRY;
use super::drafts::{self, Draft};
use super::{Document, DocumentId, Focus, Job, Kind, RulePane, State, View};
use crate::library::{EXAMPLES, Setup};
use crate::protocol::{Filter, Place};
use lanescope_core::Options;
use lanescope_core::trace::NodeId;
use std::rc::Rc;

/// How a document is to be shown.
#[derive(Default)]
pub(super) struct Opening {
    pub place: Place,
    pub view: View,
    pub focus: Focus,
    /// These two count only if the place is found exactly.
    pub selected: Option<NodeId>,
    pub declined: Option<u32>,
    pub shows_values: bool,
    pub link_engine: Option<String>,
}

impl Opening {
    fn at(place: Place) -> Self {
        Self { place, ..Self::default() }
    }
}

impl State {
    pub(super) fn edit(&mut self, id: DocumentId, text: Rc<str>, is_undo: bool) {
        if id != self.document.id {
            return self.edit_parked(id, |document| document.edit(text));
        }
        let place = if self.document.text.trim().is_empty() { Place::Start } else { self.here() };
        self.awaited = None;
        // A pair that this edit completes is shown at once.
        if self.focus == Focus::Steps && self.pairs().is_empty() {
            self.focus = Focus::FirstPair;
        }
        self.document.edit(text);
        self.document.left_for.take_if(|_| !is_undo);
        self.save();
        self.submit(Job { typed: true, ..self.job_for(place) });
    }

    /// For a keystroke that crossed with a switch.
    pub(super) fn edit_parked(&mut self, id: DocumentId, edit: impl FnOnce(&mut Document)) {
        if let Some(document) = Rc::make_mut(&mut self.parked).iter_mut().find(|document| document.id == id) {
            edit(document);
            document.save(&*self.host, self.tab);
        }
    }

    pub(super) fn change_options(&mut self, place: Place, change: impl FnOnce(&mut Options)) {
        change(&mut self.document.options);
        self.save();
        self.submit(self.job_for(place));
        self.record();
    }

    /// The history entry is written at once if a reload would otherwise not find the text.
    pub(super) fn save(&mut self) {
        let before = (self.document.draft_id(), self.document.is_unsaved);
        self.document.save(&*self.host, self.tab);
        if self.document.is_unsaved || before != (self.document.draft_id(), false) {
            self.record();
        }
    }

    /// The last result stays on screen until the new text compiles.
    pub(super) fn replace(&mut self, id: DocumentId, text: Rc<str>) {
        let document = self.document.successor(id, text);
        let view = View { whole: false, widened: 0, ..self.view };
        let (last, rule_pane) = (self.shown.clone(), self.rule_pane);
        self.visit(
            self.as_draft(document),
            Opening { view, shows_values: self.shows_values, ..Opening::at(Place::Start) },
        );
        (self.shown, self.rule_pane) = (last, rule_pane);
        self.retell();
    }

    /// Saves a new text, unless just the same is stored already.
    fn as_draft(&self, mut document: Document) -> Document {
        let is_same = |draft: &Draft| *draft.source == *document.text && draft.options == document.options;
        if let Some(draft) = drafts::all(&*self.host).into_iter().find(is_same) {
            document = document.holding(draft);
        }
        document.save(&*self.host, self.tab);
        document
    }

    pub(super) fn open_text(&mut self, text: Rc<str>) {
        let document = self.as_draft(Document::draft(self.host.fresh_id(), text));
        self.visit(document, Opening::at(Place::Start));
    }

    pub(super) fn open_example(&mut self, setup: &Setup) {
        self.visit(Document::example(self.host.fresh_id(), setup), example_opening(setup));
    }

    pub(super) fn open_sample(&mut self, text: &str, options: Options, place: Place) {
        let document = Document::lent(self.host.fresh_id(), Kind::Example, "Example", text, options);
        self.visit(document, Opening::at(place));
    }

    pub(super) fn open_states(&mut self, name: &str, text: &str, place: Place) {
        let mut options = Options::default();
        options.states = true;
        self.visit(Document::lent(self.host.fresh_id(), Kind::Example, name, text, options), Opening::at(place));
    }

    pub(super) fn continue_from_state(&mut self) {
        if let Some(state) = self.frame().and_then(|frame| frame.state.clone()) {
            self.open_sample(&state.module, Options::default(), Place::Start);
        }
    }

    pub(super) fn open_draft(&mut self, id: u64) {
        let Some(draft) = drafts::get(&*self.host, id) else {
            return self.notify("That draft has been deleted.".into());
        };
        self.visit(self.document_of(draft), Opening::at(Place::Start));
    }

    /// A draft that this tab has shown comes back with its undo history.
    fn document_of(&self, draft: Draft) -> Document {
        let is_based_on_it = |base: &Rc<Draft>| base.id == draft.id && base.is_same_work(&draft);
        let mut known = std::iter::once(&self.document).chain(self.parked.iter());
        let known = known.find(|document| document.base.as_ref().is_some_and(is_based_on_it));
        known.cloned().unwrap_or_else(|| Document::stored(self.host.fresh_id(), draft))
    }

    pub(super) fn open_file(&mut self, id: DocumentId, name: String) {
        let document = Document { id, kind: Kind::Recording { name, is_file: true }, ..Document::default() };
        self.visit(document, Opening::default());
    }

    pub(super) fn close_file(&mut self) {
        let earlier = std::iter::successors(Some(&self.document), |document| self.find_parked(document.came_from?));
        let text = earlier.take(self.parked.len() + 1).find(|document| document.recording().is_none()).cloned();
        let (document, opening) = text.map_or_else(|| self.home(), |document| (document, Opening::at(Place::Start)));
        self.leave();
        self.switch(document, opening);
    }

    /// What a visitor sees who has asked for nothing: their last draft, or else the first example.
    pub(super) fn home(&self) -> (Document, Opening) {
        let setup = &EXAMPLES[0].setup;
        match drafts::all(&*self.host).into_iter().next() {
            Some(draft) => (self.document_of(draft), Opening::at(Place::Start)),
            None => (Document::example(self.host.fresh_id(), setup), example_opening(setup)),
        }
    }

    pub(super) fn undo_switch(&mut self) {
        let earlier = self.document.came_from.and_then(|id| self.find_parked(id));
        let Some(earlier) = earlier.filter(|document| document.recording().is_none()) else { return };
        let document = Document { left_for: Some(self.document.id), ..earlier.clone() };
        self.leave();
        self.switch(document, Opening::at(Place::Start));
    }

    pub(super) fn redo_switch(&mut self) {
        if let Some(later) = self.document.left_for.and_then(|id| self.find_parked(id)) {
            self.visit(later.clone(), Opening::at(Place::Start));
        }
    }

    pub(super) fn find_parked(&self, id: DocumentId) -> Option<&Document> {
        self.parked.iter().find(|document| document.id == id)
    }

    /// Goes to a document in a new history entry.
    pub(super) fn visit(&mut self, mut document: Document, opening: Opening) {
        if document.id != self.document.id {
            document.came_from = Some(self.document.id);
        }
        self.leave();
        self.switch(document, opening);
    }

    pub(super) fn leave(&mut self) {
        self.record();
        self.host.push_entry();
    }

    /// Puts the document aside, and takes up another in the present history entry.
    pub(super) fn switch(&mut self, document: Document, opening: Opening) {
        let is_new = document.id != self.document.id && self.find_parked(document.id).is_none();
        if is_new && document.kind != Kind::Draft && document.text.len() > LARGEST_IN_ENTRY {
            self.host.shelve(document.id, &document.text);
        }
        let old = std::mem::replace(&mut self.document, document);
        let parked = Rc::make_mut(&mut self.parked);
        parked.push(old);
        parked.retain(|document| document.id != self.document.id);

        self.forget_run();
        self.notices.clear();
        self.studies = self.studies.unless_about_other(&self.document.options.rules);
        (self.rule_pane, self.asks_why_not) = (RulePane::Unasked, false);
        (self.awaited, self.dialog, self.selected, self.filter) = (None, None, None, Filter::default());
        (self.view, self.focus, self.shows_values) = (opening.view, opening.focus, opening.shows_values);
        let mut job = Job { link_engine: opening.link_engine, ..self.job_for(opening.place) };
        if let Some(look) = &mut job.open.look {
            (look.query.selected, look.query.position.declined) = (opening.selected, opening.declined);
        }
        self.submit(job);
        self.record();
    }
}

pub(super) fn example_opening(setup: &Setup) -> Opening {
    let words = setup.view();
    Opening { view: View::from_words(&words), focus: Focus::from_words(&words), ..Opening::at(setup.place()) }
}

impl Document {
    pub fn draft_id(&self) -> u64 {
        self.draft_id.unwrap_or(self.id)
    }

    /// If another tab has written the draft meanwhile, this one goes on as a new draft.
    fn save(&mut self, host: &dyn super::Host, tab: u64) {
        if self.kind != Kind::Draft {
            return;
        }
        let is_own = |stored: Draft| self.base.as_ref().is_some_and(|base| base.is_same_work(&stored));
        if !drafts::get(host, self.draft_id()).is_none_or(is_own) {
            (self.draft_id, self.base) = (Some(host.fresh_id()), None);
        }
        if self.text.trim().is_empty() && !self.has_rules() {
            drafts::delete(host, self.draft_id());
            (self.base, self.is_unsaved) = (None, false);
            return;
        }
        let draft = Draft {
            id: self.draft_id(),
            source: self.text.to_string(),
            options: self.options.clone(),
            follows: true,
            loan: self.loan.clone(),
            exercise: self.exercise.clone(),
            saved: host.fresh_id(),
            tab,
        };
        self.is_unsaved = !drafts::save(host, &draft);
        if !self.is_unsaved {
            self.base = Some(draft.into());
        } else if self.text.len() > LARGEST_IN_ENTRY {
            host.shelve(self.id, &self.text);
        }
    }
}
