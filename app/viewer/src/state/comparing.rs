//! What Compare shows beside the run's own code.

use super::view::setting;
use super::{Against, Pane, State};
use crate::protocol::{Analysis, Request, Rival};
use crate::{machine, what_if};
use lanescope_core::Target;
use serde::{Deserialize, Serialize};

/// The code that the user has brought to compare with. It stays through edits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Rivals {
    pub pasted: String,
    pub pinned: String,
    /// Of the `CHECK` lines. Left out, it is the one whose code is most like ours.
    pub prefix: Option<String>,
}

impl Rivals {
    pub(super) fn of_link(words: &[String], assembly: Option<String>) -> Self {
        let mut rivals = Self { prefix: setting(words, "prefix").map(Into::into), ..Self::default() };
        let is_pinned = setting(words, "versus") == Some(Against::Pinned.name());
        let text = if is_pinned { &mut rivals.pinned } else { &mut rivals.pasted };
        *text = assembly.unwrap_or_default();
        rivals
    }
}

impl State {
    /// The source looks like one of LLVM's tests of code generation.
    pub fn has_checks(&self) -> bool {
        let source = self.run().map_or("", |run| run.source());
        let is_of_opt = source.contains("RUN:") && !source.contains("llc");
        (source.contains("-NEXT:") || source.contains("CHECK:") || source.contains("-LABEL:")) && !is_of_opt
    }

    /// The code from elsewhere that Compare shows, if it shows none of our own.
    pub fn against(&self) -> Option<Against> {
        let is_unchosen = self.view.versus.is_none() && !self.is_varied();
        self.view.against.or_else(|| (is_unchosen && self.has_checks()).then_some(Against::Checks))
    }

    /// The target that Compare shows otherwise. With none, it shows the default rules.
    pub fn versus(&self) -> Option<Target> {
        let ours = &self.overview()?.options;
        let architecture = ours.target.unwrap_or(Target::DEFAULT).architecture();
        let mut choices = [Target::DEFAULT].into_iter().chain(Target::ALL.iter().copied());
        let other_family = choices.find(|target| target.architecture() != architecture);
        self.view.versus.or(other_family.filter(|_| !what_if::is_varied(ours)))
    }

    /// The text of that code, unless it is in the source.
    pub(super) fn rival_text(&self) -> Option<String> {
        match self.view.against? {
            Against::Checks => None,
            Against::Pasted => Some(self.document.rivals.pasted.clone()),
            Against::Pinned => Some(self.document.rivals.pinned.clone()),
        }
    }

    pub fn wanted_comparison(&self) -> Option<Request> {
        let ours = &self.stepped().filter(|_| self.pane() == Pane::Compare)?.options;
        if self.against().is_some() {
            let rival = Rival { text: self.rival_text(), prefix: self.document.rivals.prefix.clone() };
            return (rival.text.as_deref() != Some("")).then(|| Analysis::Against(rival).into());
        }
        let other = match self.versus() {
            Some(target) => machine::with_target(ours, target),
            None => what_if::with_default_rules(ours),
        };
        Some(Analysis::Compare(other).into())
    }

    /// A loop calls for the estimate. For other code the user does.
    pub fn shows_cost(&self) -> bool {
        self.stepped().is_some_and(|it| !it.assembly.is_empty() && (it.loop_rows.is_some() || self.view.cost))
    }

    pub fn wanted_cost(&self) -> Option<Request> {
        (self.shows_cost() || self.pane() == Pane::Compare).then_some(Analysis::Cost.into())
    }

    pub(super) fn pin(&mut self) {
        let rows = self.overview().map_or(&[][..], |overview| &overview.assembly);
        self.document.rivals.pinned = what_if::assembly_text(rows.iter().map(|row| &row.line));
        self.view.against = Some(Against::Pinned);
    }
}
