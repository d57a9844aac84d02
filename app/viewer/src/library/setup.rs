//! What an example or a lesson's page opens, and how.

use crate::protocol::{Exercise, Goal, Place};
use lanescope_core::states::has_dumps;
use lanescope_core::trace::Rule;
use lanescope_core::{Diagnostic, Options, Replay, Target};
use std::sync::LazyLock;

static RULES: LazyLock<Vec<Rule>> = LazyLock::new(lanescope_core::rules);

const KEYS: &[&str] = &["target", "replay", "disable", "builtin", "at", "skip", "declined", "view", "show", "goal"];
const PARTS: &[&str] = &["source", "assembly", "steps", "wires", "rows", "reason", "verdict", "worklist"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Setup {
    /// The file of `static/examples` that has the source, if one does.
    pub file: String,
    /// Such as `target=neon replay=gep-zero-loop at=gep.zero-size-index`.
    pub settings: String,
    pub(super) source: String,
    /// The user's rules to start with.
    pub(super) rules: String,
}

impl Setup {
    /// From the words of a comment: `key=value`, or the name of an example's file.
    pub(super) fn read(words: &str) -> Result<Self, Diagnostic> {
        let mut setup = Self::default();
        let mut settings = Vec::new();
        for word in words.split_whitespace() {
            if let Some((key, value)) = word.split_once('=') {
                check(key, value)?;
                settings.push(word);
            } else if let Some(source) = super::example_file(word) {
                (setup.file, setup.source) = (word.into(), source.into());
            } else {
                let error = Diagnostic::new(format!("`{}` is neither a setting nor an example", crate::clip(word, 40)));
                return Err(error.hint("a setting is `key=value`, and the IR goes in a block marked `llvm`"));
            }
        }
        setup.settings = settings.join(" ");
        Ok(setup)
    }

    pub fn source(&self) -> &str {
        &self.source
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &str> {
        self.settings.split(' ').filter_map(move |setting| setting.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.values("target").find_map(Target::named);
        options.replays = self.values("replay").filter_map(Replay::named).collect();
        options.disabled = self.values("disable").map(Into::into).collect();
        options.disabled.extend(self.withheld_rules());
        options.rules = self.rules.clone();
        options.states = has_dumps(&self.source);
        options
    }

    /// The rules of InstCombine that `builtin` does not name. Those of a later version are among them.
    fn withheld_rules(&self) -> Vec<String> {
        let kept: Vec<&str> = self.values("builtin").collect();
        if kept.is_empty() {
            return Vec::new();
        }
        let is_withheld = |rule: &&Rule| {
            let is_in_instcombine = rule.phases.iter().any(|phase| phase == "instcombine");
            rule.optional && is_in_instcombine && !kept.contains(&rule.id.as_str())
        };
        RULES.iter().filter(is_withheld).map(|rule| rule.id.clone()).collect()
    }

    pub fn place(&self) -> Place {
        match (self.values("at").next(), self.values("declined").next()) {
            (Some("input"), _) => Place::Input,
            (Some("end"), _) => Place::End,
            (Some(rule), _) => match self.values("skip").find_map(|count| count.parse().ok()) {
                Some(count) => Place::Repeat(rule.into(), count),
                None => Place::Rule(rule.into()),
            },
            (None, Some(rule)) => Place::Declined(rule.into()),
            (None, None) if self.is_exercise() => Place::Input,
            (None, None) => Place::Highlight,
        }
    }

    /// The parts of the page that a lesson's text refers to, which presentation mode keeps on screen.
    pub fn shows(&self) -> Vec<&'static str> {
        self.values("show").filter_map(|name| PARTS.iter().copied().find(|part| *part == name)).collect()
    }

    /// The same words as a link's view.
    pub fn view(&self) -> Vec<String> {
        self.values("view").map(Into::into).collect()
    }

    pub fn is_exercise(&self) -> bool {
        self.values("goal").next().is_some()
    }

    /// The task, with its starting rules.
    pub fn exercise(&self) -> Option<Exercise> {
        if !self.is_exercise() {
            return None;
        }
        let goals = self.values("goal").filter_map(goal).collect();
        Some(Exercise { source: self.source.clone(), options: self.options(), goals })
    }
}

fn goal(text: &str) -> Option<Goal> {
    match text.split_once(':') {
        Some(("instructions", most)) => most.parse().ok().map(Goal::Instructions),
        Some(("assembly", most)) => most.parse().ok().map(Goal::Assembly),
        Some(("no", operation)) if !operation.is_empty() => Some(Goal::Without(operation.into())),
        None if text == "no-loop" => Some(Goal::NoLoop),
        _ => None,
    }
}

fn check(key: &str, value: &str) -> Result<(), Diagnostic> {
    let is_optional_rule = || RULES.iter().any(|rule| rule.optional && rule.id == value);
    let one_of = |names: Vec<&str>| format!("it takes one of {}", names.join(", "));
    let hint = match key {
        "target" if Target::named(value).is_none() => one_of(Target::ALL.iter().map(|it| it.name()).collect()),
        "replay" if Replay::named(value).is_none() => one_of(Replay::ALL.iter().map(|it| it.name()).collect()),
        "show" if !PARTS.contains(&value) => one_of(PARTS.to_vec()),
        "goal" if goal(value).is_none() => one_of(vec!["instructions:N", "assembly:N", "no:OPERATION", "no-loop"]),
        "skip" if value.parse::<usize>().is_err() => "it takes a number".into(),
        "disable" if !crate::what_if::is_users(value) && !is_optional_rule() => "it takes an optional rule's id".into(),
        "builtin" if value != "none" && !is_optional_rule() => "it takes `none`, or an optional rule's id".into(),
        _ if !KEYS.contains(&key) => format!("the settings are {}", KEYS.join(", ")),
        _ => return Ok(()),
    };
    let setting = crate::clip(&format!("{key}={value}"), 60);
    Err(Diagnostic::new(format!("`{setting}` is not understood")).hint(hint))
}
