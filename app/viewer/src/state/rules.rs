//! The user's own rules: editing them, and what the analyst has found about them.

use super::{DocumentId, Job, Kind, State};
use crate::protocol::{Analysis, Effect, Finding, Mark, Position, Reply, Request, Seed, Study};
use lanescope_core::trace::{Proof, Review, UserRule};
use lanescope_core::{Diagnostic, Options};
use std::rc::Rc;

/// Of a text with more rules than this, the others still run, but are neither listed nor reviewed.
pub const MOST_LISTED_RULES: usize = 200;

/// What the user has done with the pane of rules.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum RulePane {
    /// It is there if the document has rules, or is an exercise.
    #[default]
    Unasked,
    Open,
    Folded,
}

/// Findings, each with the question that it answers. One counts only while that is still the question.
#[derive(Clone, Default)]
pub(super) struct Studies {
    /// The last text that was read, and its rules.
    read: Option<(String, Vec<UserRule>)>,
    /// Where that text first differs from the one before. The rule there is reviewed first.
    edited_at: usize,
    reviewed: Options,
    reviews: Vec<(String, Result<Review, Diagnostic>)>,
    marked: Option<(Study, Vec<Mark>)>,
    /// The analyst could not answer this.
    failed: Option<(Study, Diagnostic)>,
}

/// What can be said of a rule, as the editor has it now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Judgement<'a> {
    Pending,
    Malformed(&'a Diagnostic),
    /// The prover has stopped on it.
    Failed(&'a Diagnostic),
    Reviewed(&'a Review),
}

impl State {
    pub fn has_rules(&self) -> bool {
        self.document.recording().is_none() && self.document.has_rules()
    }

    /// The pane is there, if only as its heading.
    pub fn has_rule_pane(&self) -> bool {
        let is_wanted = self.rule_pane == RulePane::Open || self.has_rules() || self.document.task().is_some();
        is_wanted && self.document.recording().is_none() && !self.embedded
    }

    pub fn shows_rule_editor(&self) -> bool {
        self.has_rule_pane() && self.rule_pane != RulePane::Folded
    }

    /// The run's notes, but for those on malformed rules while the pane has their errors.
    pub fn notes(&self) -> impl Iterator<Item = &String> {
        let notes = self.overview().filter(|_| !self.is_stale()).into_iter().flat_map(|overview| &overview.notes);
        notes.filter(|note| !(self.shows_rule_editor() && note.starts_with("The rule user.")))
    }

    pub(super) fn set_rule_pane(&mut self, pane: RulePane) {
        (self.rule_pane, self.dialog) = (pane, None);
        if pane == RulePane::Open {
            self.rule_summons += 1;
        }
    }

    pub(super) fn edit_rules(&mut self, id: DocumentId, text: String) {
        if id != self.document.id {
            return self.edit_parked(id, |document| (document.options.rules, document.kind) = (text, Kind::Draft));
        }
        (self.document.options.rules, self.document.kind) = (text, Kind::Draft);
        // The pane must not vanish when its last character is deleted.
        self.rule_pane = RulePane::Open;
        self.save();
        let mut job = Job { typed: true, ..self.job_for(self.here()) };
        if let Some(look) = &mut job.open.look {
            look.query.selected = self.selection().and_then(|selection| selection.of_input);
        }
        self.submit(job);
    }

    /// The request for a rule to start from, if the run on screen is the editor's.
    pub fn rule_starter(&self, seed: Seed) -> Option<Request> {
        let is_editable = self.is_current() && self.is_live() && !self.embedded;
        is_editable.then(|| Analysis::StartRule(seed).into())
    }

    pub(super) fn take_started_rule(&mut self, seed: Seed, reply: Reply) {
        if self.run().is_none_or(|run| run.job.document != self.document.id) {
            return;
        }
        match reply {
            Reply::Text(rule) => self.append_rule(&rule),
            Reply::Failed(error) => return self.notify(format!("This makes no rule: {}", crate::explain(&error))),
            _ => return,
        }
        // The rule is then seen to fire.
        if let Seed::Pair(pair) = seed {
            self.step_through(pair.source);
        }
    }

    fn append_rule(&mut self, rule: &str) {
        let mut text = self.document.options.rules.clone();
        if !text.contains(rule.trim()) {
            while !text.is_empty() && !text.ends_with("\n\n") {
                text.push('\n');
            }
            text += rule;
        }
        self.edit_rules(self.document.id, text);
        self.rule_summons += 1;
    }

    /// The rules of the last text that was read, which may be a few keystrokes old.
    pub fn listed_rules(&self) -> &[UserRule] {
        let read = self.studies.read.as_ref().filter(|_| self.has_rules());
        read.map_or(&[], |(_, rules)| rules)
    }

    fn are_rules_read(&self) -> bool {
        self.studies.read.as_ref().is_some_and(|(text, _)| *text == self.document.options.rules)
    }

    /// All of the options that a review depends on.
    fn options_to_review(&self) -> Options {
        let mut options = self.document.options.clone();
        (options.function, options.intel) = (None, false);
        options
    }

    /// Each listed rule, and how it stands.
    pub fn judgements(&self) -> Vec<(&UserRule, Judgement<'_>)> {
        let is_read = self.are_rules_read();
        let reviews = if self.studies.reviewed == self.options_to_review() { &self.studies.reviews[..] } else { &[] };
        let judge = |rule| (rule, if is_read { judgement(rule, reviews) } else { Judgement::Pending });
        self.listed_rules().iter().take(MOST_LISTED_RULES).map(judge).collect()
    }

    /// The ids of the rules that run although they are wrong.
    pub fn wrong_rules(&self) -> Vec<&str> {
        let mut wrong = Vec::new();
        for (rule, judgement) in self.judgements() {
            let is_wrong = matches!(judgement, Judgement::Reviewed(Review { proof: Proof::Wrong(_), .. }));
            if is_wrong && !self.document.options.disabled.contains(&rule.id) {
                wrong.push(rule.id.as_str());
            }
        }
        wrong
    }

    /// What is to be found out next: the rules, the review of each, and then the marks.
    pub fn wanted_study(&self) -> Option<Study> {
        let next = self.next_study()?;
        let has_failed = self.studies.failed.as_ref().is_some_and(|(study, _)| *study == next);
        (!has_failed).then_some(next)
    }

    fn next_study(&self) -> Option<Study> {
        if self.has_rules() && !self.are_rules_read() {
            return Some(Study::Read(self.document.options.rules.clone()));
        }
        if let Some(id) = self.rule_to_review() {
            return Some(Study::Review(self.options_to_review(), id.into()));
        }
        self.marking().filter(|_| self.marks().is_none())
    }

    fn rule_to_review(&self) -> Option<&str> {
        let mut pending = self.judgements();
        pending.retain(|(_, judgement)| *judgement == Judgement::Pending);
        let edited = pending.iter().find(|(rule, _)| rule.span.end as usize >= self.studies.edited_at);
        edited.or(pending.first()).map(|(rule, _)| rule.id.as_str())
    }

    /// Why the rules cannot be read or marked.
    pub fn study_failure(&self) -> Option<&Diagnostic> {
        let (study, error) = self.studies.failed.as_ref()?;
        (self.next_study().as_ref() == Some(study)).then_some(error)
    }

    /// An exercise is marked on its own IR and its own built-in rules, whatever the student has done to those.
    fn marking(&self) -> Option<Study> {
        let mut exercise = self.document.task()?.clone();
        let own = &self.document.options;
        exercise.options.rules = own.rules.clone();
        exercise.options.disabled.retain(|id| !crate::what_if::is_users(id));
        exercise.options.disabled.extend(own.disabled.iter().filter(|id| crate::what_if::is_users(id)).cloned());
        Some(Study::Mark(exercise))
    }

    /// Those of the rules in the editor.
    pub fn marks(&self) -> Option<&[Mark]> {
        let (study, marks) = self.studies.marked.as_ref()?;
        (self.marking().as_ref() == Some(study)).then_some(marks)
    }

    pub(super) fn take_finding(&mut self, study: Study, reply: Reply) {
        if self.wanted_study().as_ref() != Some(&study) {
            return;
        }
        let studies = Rc::make_mut(&mut self.studies);
        match (study, reply) {
            (Study::Read(text), Reply::Studied(Finding::Rules(rules))) => studies.take_rules(text, rules),
            (Study::Review(options, id), reply) => studies.take_review(options, id, reply),
            (study, Reply::Studied(Finding::Marks(marks))) => studies.marked = Some((study, marks)),
            (study, Reply::Failed(error)) => studies.failed = Some((study, error)),
            _ => {}
        }
    }

    pub(super) fn study_again(&mut self) {
        let studies = Rc::make_mut(&mut self.studies);
        studies.failed = None;
        studies.reviews.retain(|(_, review)| review.is_ok());
    }

    /// Where a rule fired, and where it declined. It is `None` unless the run on screen has the editor's rules.
    pub fn activity(&self, id: &str) -> Option<(Vec<Position>, Vec<Position>)> {
        let overview = self.stepped().filter(|_| self.is_current())?;
        let Some(index) = overview.rules.iter().position(|rule| rule.id == id) else {
            return Some(Default::default());
        };
        let fired = (1..).zip(&overview.steps).filter(|(_, step)| step.rule as usize == index);
        let declined = overview.declined.iter().filter(|row| row.rule as usize == index);
        Some((fired.map(|(number, _)| Position::at(number)).collect(), declined.map(|row| row.position()).collect()))
    }

    pub fn wanted_effects(&self) -> Option<Request> {
        let is_wanted = self.has_rules() && self.shows_rule_editor() && self.is_current() && self.stepped().is_some();
        is_wanted.then(|| Analysis::Effects.into())
    }

    pub fn effect(&self, id: &str) -> Option<&Effect> {
        let Reply::Effects(effects) = self.answer(&self.wanted_effects()?)? else { return None };
        effects.iter().find(|effect| effect.rule == id)
    }

    /// The question about the selected node, once the user has put it.
    pub fn wanted_why_not(&self) -> Option<Request> {
        let selection = self.selection().filter(|_| self.asks_why_not && self.has_engine())?;
        Some(Analysis::WhyNot { state: selection.state?, node: selection.node }.into())
    }
}

fn judgement<'a>(rule: &'a UserRule, reviews: &'a [(String, Result<Review, Diagnostic>)]) -> Judgement<'a> {
    match (&rule.error, reviews.iter().find(|(id, _)| *id == rule.id)) {
        (Some(error), _) => Judgement::Malformed(error),
        (None, Some((_, Ok(review)))) => Judgement::Reviewed(review),
        (None, Some((_, Err(error)))) => Judgement::Failed(error),
        (None, None) => Judgement::Pending,
    }
}

impl Studies {
    fn take_rules(&mut self, text: String, rules: Vec<UserRule>) {
        let old = self.read.as_ref().map_or("", |(old, _)| old);
        self.edited_at = old.bytes().zip(text.bytes()).take_while(|(a, b)| a == b).count();
        self.read = Some((text, rules));
    }

    fn take_review(&mut self, options: Options, id: String, reply: Reply) {
        if self.reviewed != options {
            (self.reviewed, self.reviews) = (options, Vec::new());
        }
        let review = match reply {
            Reply::Studied(Finding::Review(Some(review))) => Ok(*review),
            Reply::Failed(error) => Err(error),
            _ => Err(Diagnostic::new("it does not know this rule")),
        };
        self.reviews.push((id, review));
    }

    /// The list of another document must not stand in for this one's.
    pub(super) fn unless_about_other(self: &Rc<Self>, rules: &str) -> Rc<Self> {
        let is_same = self.read.as_ref().is_some_and(|(text, _)| text == rules);
        if is_same { self.clone() } else { Rc::default() }
    }
}
