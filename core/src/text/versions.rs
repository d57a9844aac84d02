//! A report often shows a function before and after. Each later version gets a name of its own, so that all can be read.

use super::lexer::{Tok, Token};
use super::parser::shorten;
use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Versions {
    /// What each token that [`Token::is_renamed`] now says, by its index.
    pub names: FxHashMap<usize, String>,
    /// The new names of functions and variables.
    symbols: Vec<String>,
}

impl Versions {
    /// A name means the version in its own block, or else the last one before it.
    pub fn separate(text: &str, tokens: &mut [Token], blocks: &[Range<usize>]) -> Self {
        let mut versions = Self::default();
        if blocks.len() < 2 {
            return versions;
        }
        let words: Vec<&str> =
            tokens.iter().map(|each| &text[each.span.start as usize..each.span.end as usize]).collect();
        let mut namer = Namer { taken: words.iter().copied().collect(), counts: FxHashMap::default() };
        let (mut earlier, mut current) = (FxHashSet::default(), FxHashMap::default());
        for block in blocks {
            let [start, end] =
                [block.start, block.end].map(|at| tokens.partition_point(|each| (each.span.start as usize) < at));
            let defined: Vec<&str> =
                (start..end).filter_map(|at| defined_name(&tokens[at..end], &words[at..end])).collect();
            for &name in defined.iter().filter(|name| earlier.contains(*name)) {
                let new = namer.next_version(name);
                if name.starts_with('@') {
                    versions.symbols.push(new.clone());
                }
                current.insert(name, new);
            }
            earlier.extend(defined);
            for at in start..end {
                let Some(new) = current.get(words[at]) else { continue };
                tokens[at].is_renamed = true;
                versions.names.insert(at, new.clone());
            }
        }
        versions
    }

    pub fn note(&self) -> Option<String> {
        if self.symbols.is_empty() {
            return None;
        }
        let names = shorten(&self.symbols.join(", "));
        Some(format!("Several blocks of code define the same name, so the later versions are called {names}."))
    }
}

/// The name whose definition starts with these tokens.
fn defined_name<'a>(tokens: &[Token], words: &[&'a str]) -> Option<&'a str> {
    let is_numbered = |name: &str| name[1..].starts_with(|first: char| first.is_ascii_digit());
    match (tokens[0].kind, words) {
        (Tok::Word, ["define", ..]) => words.iter().copied().take(MOST_BEFORE_NAME).find(|word| word.starts_with('@')),
        (Tok::Word, ["attributes", name, "=", ..]) if name.starts_with('#') => Some(name),
        (Tok::Global, [_, "=", "external" | "extern_weak", ..]) => None,
        (Tok::Global | Tok::Comdat, [name, "=", ..]) => Some(name),
        // A type with a number could not be told from a value.
        (Tok::Local, [name, "=", "type", ..]) if !is_numbered(name) => Some(name),
        (Tok::Metadata, [name, "=", ..]) if is_numbered(name) => Some(name),
        _ => None,
    }
}

/// How many tokens are searched for a function's name. The bound keeps a text of nothing but `define` quick to refuse.
const MOST_BEFORE_NAME: usize = 256;

struct Namer<'a> {
    /// Every word of the input.
    taken: FxHashSet<&'a str>,
    /// The last number given out, for a name or for all that have one sigil.
    counts: FxHashMap<&'a str, u32>,
}

impl<'a> Namer<'a> {
    /// `@f` becomes `@f.2`, and `#0` another number.
    fn next_version(&mut self, name: &'a str) -> String {
        let (sigil, bare) = name.split_at(1);
        let is_number = matches!(sigil, "#" | "!");
        let needs_quotes = bare.starts_with(|first: char| first == '"' || first.is_ascii_digit());
        let count = self.counts.entry(if is_number { sigil } else { name }).or_insert(1);
        loop {
            *count += 1;
            let new = match () {
                () if is_number => format!("{sigil}{count}"),
                () if needs_quotes => format!("{sigil}\"{}.{count}\"", bare.trim_matches('"')),
                () => format!("{name}.{count}"),
            };
            if !self.taken.contains(new.as_str()) {
                return new;
            }
        }
    }
}
