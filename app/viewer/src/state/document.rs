//! What the page is showing: a text with its options, and where it came from.

use super::Rivals;
use super::drafts::Draft;
use super::lessons::{OwnLesson, Task};
use crate::library::Setup;
use lanescope_core::Options;
use lanescope_core::trace::Inputs;
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::rc::Rc;

/// The editor keeps one undo history for each.
pub type DocumentId = u64;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Kind {
    /// The user's own. Any other text becomes one at its first edit.
    #[default]
    Draft,
    Example,
    Link,
    /// A log, a sequence of states or a trace, shown in the editor's place. A file's text stays with the browser, under the document's id.
    Recording {
        name: String,
        is_file: bool,
    },
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Document {
    pub id: DocumentId,
    pub kind: Kind,
    #[serde(skip)]
    pub text: Rc<str>,
    pub options: Options,
    /// The id of a lesson, and the index of a page.
    pub lesson: Option<(String, usize)>,
    /// The lesson itself, if it is not one of those that are shipped.
    pub(super) own_lesson: Option<OwnLesson>,
    /// The titles of the lesson and the exercise that its rules answer.
    pub(super) exercise: Option<String>,
    #[serde(skip)]
    pub(super) task: Task,
    /// The values that were typed or rolled, by function.
    pub(super) values: BTreeMap<String, Inputs>,
    pub rivals: Rivals,
    pub(super) loan: Option<Loan>,
    /// The id of its draft, if that is not its own.
    pub(super) draft_id: Option<u64>,
    /// The draft as this document last read or wrote it. If the stored one differs, another tab has written it.
    #[serde(skip)]
    pub(super) base: Option<Rc<Draft>>,
    /// The browser had no room for the last change.
    pub is_unsaved: bool,
    /// Where undo and redo lead once the text has nothing more to undo or redo.
    #[serde(skip)]
    pub(super) came_from: Option<DocumentId>,
    #[serde(skip)]
    pub(super) left_for: Option<DocumentId>,
}

/// The options that came with an example or a link. They last as long as one of its functions does.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Loan {
    options: Options,
    functions: Vec<String>,
}

impl Document {
    pub(super) fn draft(id: DocumentId, text: Rc<str>) -> Self {
        Self { id, text, ..Self::default() }
    }

    pub(super) fn stored(id: DocumentId, draft: Draft) -> Self {
        Self { id, ..Self::default() }.holding(draft)
    }

    pub(super) fn holding(self, draft: Draft) -> Self {
        let mut options = draft.options.clone();
        if !draft.follows {
            options.keep_target_of_triple(&draft.source);
        }
        Self {
            kind: Kind::Draft,
            text: draft.source.as_str().into(),
            options,
            loan: draft.loan.clone(),
            exercise: draft.exercise.clone(),
            draft_id: Some(draft.id),
            base: Some(draft.into()),
            ..self
        }
    }

    /// Somebody else's text, with the options that they chose. A log in it gets the name.
    pub(super) fn lent(id: DocumentId, kind: Kind, name: &str, text: &str, options: Options) -> Self {
        let is_recording = options.states || crate::is_recording(text);
        let kind = if is_recording { Kind::Recording { name: name.into(), is_file: false } } else { kind };
        let functions = defined_names(text).take(100).map(Into::into).collect();
        // Rules are no loan: they stay when another function is tried.
        let mut lent = options.clone();
        lent.rules.clear();
        let loan = Some(Loan { options: lent, functions });
        Self { id, kind, text: text.into(), options, loan, ..Self::default() }
    }

    pub(super) fn example(id: DocumentId, setup: &Setup) -> Self {
        Self::lent(id, Kind::Example, &setup.file, setup.source(), setup.options())
    }

    /// The document for a text that takes this one's place in the editor. It keeps the options that the user chose.
    pub(super) fn successor(&self, id: DocumentId, text: Rc<str>) -> Self {
        let mut next = Self { options: self.options.clone(), loan: self.loan.clone(), ..Self::draft(id, text) };
        next.rivals = self.rivals.clone();
        next.options.function.take_if(|name| !defined_names(&next.text).any(|defined| defined == name));
        if let Some(loan) = next.loan.take_if(|loan| !loan.covers(&next.text)) {
            loan.take_back_switches(&mut next.options);
            next.options.target.take_if(|target| Some(*target) == loan.options.target);
            next.options.mattr.retain(|word| !loan.options.mattr.contains(word));
        }
        next
    }

    pub(super) fn edit(&mut self, text: Rc<str>) {
        (self.text, self.kind) = (text, Kind::Draft);
        // A text that is half typed may define nothing for a moment.
        let is_other_code = |loan: &&mut Loan| defined_names(&self.text).next().is_some() && !loan.covers(&self.text);
        if let Some(loan) = self.loan.as_mut().filter(is_other_code) {
            loan.take_back_switches(&mut self.options);
            loan.options = crate::what_if::with_default_rules(&loan.options);
        }
    }

    /// The name of a log or a trace.
    pub fn recording(&self) -> Option<&str> {
        if let Kind::Recording { name, .. } = &self.kind { Some(name) } else { None }
    }

    pub fn is_file(&self) -> bool {
        matches!(self.kind, Kind::Recording { is_file: true, .. })
    }

    pub(super) fn has_rules(&self) -> bool {
        crate::what_if::has_rules(&self.options)
    }
}

impl Loan {
    fn covers(&self, text: &str) -> bool {
        defined_names(text).any(|name| self.functions.iter().any(|lent| lent == name))
    }

    fn take_back_switches(&self, options: &mut Options) {
        options.disabled.retain(|id| !self.options.disabled.contains(id));
        options.replays.retain(|replay| !self.options.replays.contains(replay));
        options.skip_instcombine &= !self.options.skip_instcombine;
    }
}

/// The names after `define`, found without reading the IR.
pub(super) fn defined_names(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| {
        let name = line.trim_start().strip_prefix("define ")?.split_once('@')?.1;
        match name.strip_prefix('"') {
            Some(quoted) => quoted.split('"').next(),
            None => name.split('(').next(),
        }
    })
}

/// How a change of the editor's text came about.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Change {
    /// It replaced all of the text.
    pub is_whole: bool,
    pub is_paste: bool,
}

impl Change {
    /// Whether the new text is another piece of work, which must not be saved over the old one.
    pub fn starts_document(self, old: &str, new: &str) -> bool {
        if self.is_whole {
            // Deleting the last character is no replacement.
            return old.trim().len() > 1;
        }
        let old_names: Vec<&str> = defined_names(old).take(if self.is_paste { usize::MAX } else { 0 }).collect();
        !old_names.is_empty() && !defined_names(new).any(|name| old_names.contains(&name))
    }
}
