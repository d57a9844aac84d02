//! Showing a pair of functions in place of the steps of one, and the verdicts on the pairs of an input.

use super::document::defined_names;
use super::view::setting;
use super::{Halt, Kind, State, Status};
use crate::protocol::{Analysis, Format, Half, Overview, PairPicture, PairQuery, Place, Verified};
use crate::verdict;
use lanescope_core::Diagnostic;
use lanescope_core::trace::{Counterexample, Inputs, Pair, Proof, Verification};

/// Of an input with more pairs than this, the others are decided only when they are chosen.
const MOST_VERIFIED_UNASKED: usize = 100;

/// What is to be shown of an input that has a pair.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Focus {
    #[default]
    FirstPair,
    /// By the name of its source.
    Pair(String),
    Steps,
}

impl Focus {
    /// A link from before there were pairs has neither word, and so opens at its step.
    pub(super) fn from_words(words: &[String]) -> Self {
        match setting(words, "pair") {
            Some(source) => Self::Pair(source.into()),
            None if words.iter().any(|word| word == "pair") => Self::FirstPair,
            None => Self::Steps,
        }
    }

    pub(super) fn word(&self) -> Option<String> {
        match self {
            Self::FirstPair => Some("pair".into()),
            Self::Pair(source) => Some(format!("pair={source}")),
            Self::Steps => None,
        }
    }
}

/// What can be said of the pair on screen, as the editor has it now.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Standing<'a> {
    Pending,
    /// The editor's text was not compiled, so the pair on screen is an older one.
    Outdated,
    Halted(&'a Halt),
    Refused(&'a Diagnostic),
    Decided(&'a Verification),
}

impl State {
    pub fn pairs(&self) -> &[Pair] {
        self.overview().map_or(&[], |overview| &overview.pairs)
    }

    /// The pair on screen, if it is not a step that is there.
    pub fn pair(&self) -> Option<&PairPicture> {
        self.frame()?.pair.as_deref()
    }

    /// The run whose steps are on screen. While a pair is there, nothing about them is wanted.
    pub(super) fn stepped(&self) -> Option<&Overview> {
        self.overview().filter(|_| self.pair().is_none())
    }

    /// Until a document has been compiled, its text decides, so that the panes do not come and go.
    pub fn is_laid_out_for_pair(&self) -> bool {
        if self.shown.is_some() || !self.status.is_busy() || self.focus == Focus::Steps {
            return self.pair().is_some();
        }
        let names: Vec<String> = defined_names(&self.document.text).map(Into::into).collect();
        self.document.recording().is_none() && !Pair::among(&names).is_empty()
    }

    /// Its source for the index 0, and its target for 1.
    pub fn half(&self, index: usize) -> Option<&Half> {
        self.pair()?.halves.as_ref().ok()?.get(index)
    }

    /// The pair that is on screen, or will be with the next frame.
    fn chosen_pair(&self) -> Option<&Pair> {
        let pairs = self.pairs();
        match &self.focus {
            Focus::FirstPair => pairs.first(),
            Focus::Pair(source) => pairs.iter().find(|pair| pair.source == *source).or(pairs.first()),
            Focus::Steps => None,
        }
    }

    /// The prover's answer for the run on screen, which may be older than the editor's text.
    fn verified_in_run(&self, pair: &Pair) -> Option<&Verified> {
        self.shown.as_ref()?.proofs.pairs.get(&pair.source)
    }

    /// The prover's answer for the editor's text.
    pub fn verified(&self, pair: &Pair) -> Option<&Verified> {
        self.verified_in_run(pair).filter(|_| self.is_current())
    }

    pub fn standing(&self, picture: &PairPicture) -> Standing<'_> {
        match (&self.status, self.verified(&picture.pair), self.halt()) {
            (Status::Failed(_) | Status::Cancelled, ..) => Standing::Outdated,
            (_, Some(Ok(verification)), _) => Standing::Decided(verification),
            (_, Some(Err(error)), _) => Standing::Refused(error),
            (Status::Done, None, Some(halt)) => Standing::Halted(halt),
            _ => Standing::Pending,
        }
    }

    fn pair_counterexample(&self, pair: &Pair) -> Option<&Counterexample> {
        let Ok(Verification { proof: Proof::Wrong(example), .. }) = self.verified_in_run(pair)? else { return None };
        Some(example)
    }

    /// The counterexample. Until the prover has answered, that of a link stands in for it.
    pub(super) fn pair_inputs(&self, pair: &Pair) -> Option<&Inputs> {
        if self.verified_in_run(pair).is_none() && self.document.kind == Kind::Link {
            return self.document.values.get(&pair.source);
        }
        self.pair_counterexample(pair).map(|example| &example.inputs)
    }

    /// It asks for no values, so it suits a run that is still to be opened.
    pub(super) fn bare_pair_query(&self) -> Option<PairQuery> {
        let source = match &self.focus {
            Focus::FirstPair => None,
            Focus::Pair(source) => Some(source.clone()),
            Focus::Steps => return None,
        };
        Some(PairQuery { source, screen: self.column, ..PairQuery::default() })
    }

    pub(super) fn pair_query(&self) -> Option<PairQuery> {
        let mut query = self.bare_pair_query()?;
        if let Some(pair) = self.chosen_pair() {
            query.inputs = self.pair_inputs(pair).cloned();
            query.lane = self.pair_counterexample(pair).and_then(verdict::wrong_lane);
        }
        Some(query)
    }

    /// The pair on screen, then the others in order.
    pub(super) fn pair_to_verify(&self) -> Option<Analysis> {
        let others = self.pairs().iter().take(MOST_VERIFIED_UNASKED);
        let pair = self.chosen_pair().into_iter().chain(others).find(|pair| self.verified_in_run(pair).is_none())?;
        Some(Analysis::Verify(pair.clone()))
    }

    /// The Markdown on what is on screen.
    pub fn report(&self, url: String) -> Format {
        let Some(PairPicture { pair, .. }) = self.pair() else { return Format::Markdown { url } };
        Format::PairReport { url, pair: pair.clone(), verified: self.verified_in_run(pair).cloned().map(Box::new) }
    }

    /// The pair that the function on screen belongs to, or else the first.
    pub fn nearest_pair(&self) -> Option<&Pair> {
        let function = self.overview()?.options.function.as_ref()?;
        let own = self.pairs().iter().find(|pair| pair.source == *function || pair.target == *function);
        own.or(self.pairs().first())
    }

    /// Coming from the steps makes a history entry, so that Back returns to them.
    pub(super) fn show_pair(&mut self, source: String) {
        if self.focus == Focus::Steps {
            self.leave();
        }
        self.focus = Focus::Pair(source);
        (self.selected, self.playing) = (None, false);
        self.set_halt(None);
    }

    /// The counterexample comes along as the function's values.
    pub(super) fn step_through(&mut self, function: String) {
        self.leave();
        if let Some(inputs) = self.chosen_pair().and_then(|pair| self.pair_inputs(pair)).cloned() {
            self.document.values.insert(function.clone(), inputs);
            self.shows_values = true;
        }
        self.focus = Focus::Steps;
        self.change_options(Place::Start, |options| options.function = Some(function));
    }
}
