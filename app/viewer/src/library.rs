//! The examples and lessons of `static/`, which the build script turns into tables.

use crate::protocol::Place;
use lanescope_core::{Options, Replay, Target};

#[derive(Debug, PartialEq)]
pub struct Example {
    pub title: &'static str,
    pub topic: &'static str,
    pub setup: Setup,
}

/// A file of `static/examples`, and how to open it.
#[derive(Debug, PartialEq)]
pub struct Setup {
    pub file: &'static str,
    /// Such as `target=neon replay=gep-zero-loop at=gep.zero-size-index`.
    pub settings: &'static str,
}

#[derive(Debug, PartialEq)]
pub struct Lesson {
    pub id: &'static str,
    pub title: &'static str,
    pub summary: &'static str,
    pub pages: &'static [Page],
}

#[derive(Debug, PartialEq)]
pub struct Page {
    pub title: &'static str,
    pub html: &'static str,
    pub setup: Setup,
}

include!(concat!(env!("OUT_DIR"), "/library.rs"));

impl Setup {
    pub fn source(&self) -> &'static str {
        FILES.iter().find(|(name, _)| *name == self.file).map_or("", |(_, text)| text)
    }

    fn values(&self, key: &str) -> impl Iterator<Item = &'static str> {
        self.settings.split(' ').filter_map(move |setting| setting.strip_prefix(key)?.strip_prefix('='))
    }

    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.target = self.values("target").find_map(Target::named);
        options.replays = self.values("replay").filter_map(Replay::named).collect();
        options.disabled = self.values("disable").map(Into::into).collect();
        options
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
            (None, None) => Place::Highlight,
        }
    }

    /// The parts of the page that a lesson's text refers to, which presentation mode keeps on screen.
    pub fn shows(&self) -> Vec<&'static str> {
        self.values("show").collect()
    }

    /// The same words as a link's view.
    pub fn view(&self) -> Vec<String> {
        self.values("view").map(Into::into).collect()
    }
}
