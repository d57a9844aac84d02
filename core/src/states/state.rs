//! One state, read so that it can be run beside the others.

use super::banner::Banner;
use super::dumps::Version;
use super::isolate::is_local;
use super::listing::{Kind, Listing, names};
use crate::graph::Function;
use crate::text::shorten;
use crate::trace::Trace;
use crate::{Diagnostic, Exploration, Span, pipeline};
use rustc_hash::FxHashSet;

pub struct State {
    pub engine: Exploration,
    /// It uses a variable that no dump has declared.
    pub has_unknown_variable: bool,
    /// The pass that made it saw other functions too, and this one may depend on what they do.
    pub rests_on_others: bool,
}

/// Reads the states of one function.
pub struct Reader {
    /// Every global of any state. The interpreter places a global by its number, so each is to have one throughout.
    globals: Vec<String>,
    /// The words that the states' ignored promises point into.
    pub words: String,
}

impl Reader {
    pub fn new(versions: &[Version]) -> Self {
        let mut seen = FxHashSet::default();
        let all = versions.iter().flat_map(|version| globals_in(&version.module));
        Self { globals: all.filter(|name| seen.insert(*name)).map(Into::into).collect(), words: String::new() }
    }

    /// The error is a clause that says why it cannot be read.
    pub fn read(&mut self, version: &Version) -> Result<State, String> {
        let listing = Listing::of(&version.module);
        let text = self.with_all_globals(&listing);
        let mut module = pipeline::read_for_proof(&text).map_err(|error| with_line(&error, &text))?;
        let mut function = module.functions.pop().ok_or("it defines no function")?;
        self.keep_ignored_word(&mut function, &text);
        let is_unknown = |name: &str| listing.get(name).is_none() && !version.module.contains(&format!("{name}("));
        let is_wide = matches!(version.banner, Banner::After { unit, .. } if unit.starts_with(['[', '(']))
            || matches!(version.banner, Banner::Before { .. } | Banner::After { unit: "", .. } if !version.is_edit());
        let is_tied = listing.of_kind(Kind::Definition).any(is_local) || globals_in(&version.module).count() > 1;
        Ok(State {
            engine: Exploration::as_written(Trace::default(), function),
            has_unknown_variable: globals_in(&version.module).any(is_unknown),
            rests_on_others: is_wide && is_tied,
        })
    }

    fn with_all_globals(&self, listing: &Listing) -> String {
        let mut text = String::new();
        for name in &self.globals {
            match listing.get(name) {
                Some(item) => text += item.text,
                None => text += &format!("{name} = external global i8"),
            }
            text += "\n";
        }
        for item in listing.items.iter().filter(|item| !is_global(item.name)) {
            text += item.text;
            text += "\n";
        }
        text
    }

    fn keep_ignored_word(&mut self, function: &mut Function, text: &str) {
        let Some(span) = &mut function.promises.ignored else { return };
        let start = self.words.len() as u32;
        self.words += &text[span.start as usize..span.end as usize];
        *span = Span { start, end: self.words.len() as u32 };
    }
}

fn is_global(name: &str) -> bool {
    name.starts_with('@') && !name.starts_with("@llvm.")
}

fn globals_in(text: &str) -> impl Iterator<Item = &str> {
    names(text).map(|range| &text[range]).filter(|name| is_global(name))
}

fn with_line(error: &Diagnostic, text: &str) -> String {
    let line = error.span.and_then(|span| text.lines().nth(span.position(text).0 - 1));
    match line {
        Some(line) => format!("{}, in `{}`", error.message, shorten(line.trim())),
        None => error.message.clone(),
    }
}
