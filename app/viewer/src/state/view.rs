//! The modes of the page.

use crate::protocol::{Hidden, Side, Symptom};
use crate::radix::Radix;
use lanescope_core::Target;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pane {
    #[default]
    Graph,
    Diff,
    Compare,
}

/// Code that Compare can show, and that this run's source is not compiled to get.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Against {
    /// The source's `CHECK` lines.
    Checks,
    Pasted,
    Pinned,
}

impl Against {
    pub const ALL: [Self; 3] = [Self::Checks, Self::Pasted, Self::Pinned];

    pub fn name(self) -> &'static str {
        ["checks", "pasted", "pinned"][self as usize]
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|against| against.name() == name)
    }
}

/// The modes that a link records.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct View {
    pub pane: Pane,
    pub side: Side,
    /// Routine and repeated steps are unfolded.
    pub routine: bool,
    /// The camera does not follow the step.
    pub free_camera: bool,
    /// The whole graph is drawn even if it does not fit.
    pub whole: bool,
    pub widened: u32,
    pub hidden: Hidden,
    pub radix: Radix,
    /// Each step is shown as a question first.
    pub predict: bool,
    /// The target to compare with, in place of the default rules.
    pub versus: Option<Target>,
    /// What to compare with in place of either.
    pub against: Option<Against>,
    /// The estimate of the code's cost is asked for.
    pub cost: bool,
}

impl View {
    pub fn words(self) -> Vec<String> {
        let flags = [
            ("diff", self.pane == Pane::Diff),
            ("compare", self.pane == Pane::Compare),
            ("before", self.side == Side::Before),
            ("after", self.side == Side::After),
            ("routine", self.routine),
            ("free-camera", self.free_camera),
            ("whole", self.whole),
            ("no-bitcasts", self.hidden.bitcasts),
            ("no-addresses", self.hidden.addresses),
            ("no-chains", self.hidden.chains),
            ("predict", self.predict),
            ("cost", self.cost),
        ];
        let mut words: Vec<String> = flags.into_iter().filter(|(_, on)| *on).map(|(word, _)| word.into()).collect();
        let versus = self.against.map(Against::name).or(self.versus.map(Target::name));
        words.extend(versus.map(|name| format!("versus={name}")));
        words.extend((self.widened > 0).then(|| format!("widened={}", self.widened)));
        words.extend((self.radix != Radix::Auto).then(|| format!("lanes={}", self.radix.name())));
        words
    }

    pub fn from_words(words: &[String]) -> Self {
        let has = |word: &str| words.iter().any(|it| it == word);
        let widened = setting(words, "widened").and_then(|count| count.parse().ok()).unwrap_or(0);
        Self {
            pane: chosen(words, [("diff", Pane::Diff), ("compare", Pane::Compare)]),
            side: chosen(words, [("before", Side::Before), ("after", Side::After)]),
            routine: has("routine"),
            free_camera: has("free-camera"),
            whole: has("whole"),
            widened: crate::scene::WIDEST.min(widened),
            hidden: Hidden { bitcasts: has("no-bitcasts"), addresses: has("no-addresses"), chains: has("no-chains") },
            radix: setting(words, "lanes").and_then(Radix::named).unwrap_or_default(),
            predict: has("predict"),
            versus: setting(words, "versus").and_then(Target::named),
            against: setting(words, "versus").and_then(Against::named),
            cost: has("cost"),
        }
    }
}

/// The mode whose word is there, or else the default.
fn chosen<T: Default>(words: &[String], modes: [(&str, T); 2]) -> T {
    let is_named = |(word, _): &(&str, T)| words.iter().any(|it| it == word);
    modes.into_iter().find(is_named).map(|(_, mode)| mode).unwrap_or_default()
}

/// The value of the word `key=value`.
pub(super) fn setting<'a>(words: &'a [String], key: &str) -> Option<&'a str> {
    words.iter().find_map(|word| word.strip_prefix(key)?.strip_prefix('='))
}

/// How the user has arranged the page. The browser remembers each, by its key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Preference {
    FoldLeft,
    FoldRight,
    WrapSource,
}

impl Preference {
    pub const ALL: [Self; 3] = [Self::FoldLeft, Self::FoldRight, Self::WrapSource];

    pub fn key(self) -> &'static str {
        match self {
            Self::FoldLeft => "fold-left",
            Self::FoldRight => "fold-right",
            Self::WrapSource => "wrap-source",
        }
    }
}

/// The part of the page that the pointer is in.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Part {
    Source,
    Graph,
    Assembly,
    Step,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Rules,
    Learn,
    Share,
    Keys,
    Drafts,
    Reduce(Symptom),
}
