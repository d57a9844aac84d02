//! A module as a list of texts. Nothing here understands IR, so it also serves what our reader refuses.

use rustc_hash::{FxHashMap, FxHashSet};
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Definition,
    /// A declaration, a variable, a type, a comdat, a group of attributes or metadata.
    Named,
    /// The triple, the layout and their kin, which every part of the module needs.
    Setting,
    /// No IR begins like this.
    Stray,
}

#[derive(Clone, Copy, Debug)]
pub struct Item<'a> {
    pub kind: Kind,
    /// With its sigil. A setting and a stray line have none.
    pub name: &'a str,
    pub text: &'a str,
    /// How many lines stand before it.
    pub line: usize,
}

#[derive(Default)]
pub struct Listing<'a> {
    pub items: Vec<Item<'a>>,
    places: FxHashMap<&'a str, usize>,
}

impl<'a> Listing<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut listing = Self::default();
        let mut lines = lines_with_places(text).enumerate().peekable();
        while let Some((number, (start, line))) = lines.next() {
            let first = code(line).trim();
            if first.is_empty() {
                continue;
            }
            let (kind, name) = classify(first);
            let (mut end, mut depth, mut last) = (start + line.len(), nesting(line), first);
            while kind != Kind::Stray && (depth > 0 || kind == Kind::Definition && !last.ends_with('}')) {
                let is_inside = |(_, (_, line)): &(usize, (usize, &str))| !line.starts_with("define ");
                let Some((_, (start, line))) = lines.next_if(is_inside) else { break };
                end = start + line.len();
                depth += nesting(line);
                last = code(line).trim();
            }
            listing.push(Item { kind, name, text: text[start..end].trim_end(), line: number });
        }
        listing
    }

    fn push(&mut self, item: Item<'a>) {
        if !item.name.is_empty() {
            self.places.insert(item.name, self.items.len());
        }
        self.items.push(item);
    }

    pub fn get(&self, name: &str) -> Option<&Item<'a>> {
        self.places.get(name).map(|&place| &self.items[place])
    }

    pub fn of_kind(&self, kind: Kind) -> impl Iterator<Item = &Item<'a>> {
        self.items.iter().filter(move |item| item.kind == kind)
    }

    /// The items that a text needs, and those that they need, in their own order. Each comes with what `rewrite`
    /// makes of it, and is left out if that is nothing.
    pub fn needed_by(&self, text: &str, rewrite: impl Fn(&Item) -> Option<String>) -> Vec<(Item<'a>, String)> {
        let (mut seen, mut needed) = (FxHashSet::default(), Vec::new());
        let mut waiting = self.mentioned_in(text);
        while let Some(place) = waiting.pop() {
            if !seen.insert(place) {
                continue;
            }
            let item = self.items[place];
            let Some(text) = rewrite(&item) else { continue };
            waiting.extend(self.mentioned_in(&text));
            needed.push((item, text));
        }
        needed.sort_by_key(|(item, _)| item.line);
        needed
    }

    /// A global may be in a comdat of its own name, which it then does not spell out.
    fn mentioned_in(&self, text: &str) -> Vec<usize> {
        let mut places = Vec::new();
        for name in names(text).map(|range| &text[range]) {
            places.extend(self.places.get(name));
            if let Some(bare) = name.strip_prefix('@') {
                places.extend(self.places.get(&*format!("${bare}")));
            }
        }
        places
    }
}

/// Each line with its break, and where it starts.
pub fn lines_with_places(text: &str) -> impl Iterator<Item = (usize, &str)> {
    text.split_inclusive('\n').scan(0, |start, line| Some((std::mem::replace(start, *start + line.len()), line)))
}

fn classify(line: &str) -> (Kind, &str) {
    let first_name = |sigil: char| names(line).map(|range| &line[range]).find(|name| name.starts_with(sigil));
    let named = |kind, sigil| first_name(sigil).map_or((Kind::Stray, ""), |name| (kind, name));
    match line.split_whitespace().next().unwrap_or_default() {
        "define" => named(Kind::Definition, '@'),
        "declare" => named(Kind::Named, '@'),
        "attributes" => named(Kind::Named, '#'),
        "target" | "source_filename" | "module" => (Kind::Setting, ""),
        _ => match names(line).next().filter(|name| name.start == 0).map(|name| line.split_at(name.end)) {
            Some((name, rest)) if is_assignment(name, rest) => (Kind::Named, name),
            _ => (Kind::Stray, ""),
        },
    }
}

/// At the top level, only a type has a name with `%`.
fn is_assignment(name: &str, rest: &str) -> bool {
    let Some(value) = rest.trim_start().strip_prefix('=') else { return false };
    !name.starts_with('%') || value.trim_start().starts_with("type")
}

/// The bytes of a text that are in no string and no comment, with their places. A `;` stands for its comment.
pub fn plain_bytes(text: &str) -> impl Iterator<Item = (usize, u8)> {
    let mut closer = None;
    text.bytes().enumerate().filter(move |&(_, byte)| {
        let is_plain = closer.is_none();
        closer = match (closer, byte) {
            (_, b'\n') | (Some(b'"'), b'"') => None,
            (None, b'"') => Some(b'"'),
            (None, b';') => Some(b'\n'),
            _ => closer,
        };
        is_plain
    })
}

/// A line without its comment.
pub fn code(line: &str) -> &str {
    plain_bytes(line).find(|&(_, byte)| byte == b';').map_or(line, |(at, _)| &line[..at])
}

/// How many more brackets a line opens than it closes.
fn nesting(line: &str) -> isize {
    let change = |(_, byte)| match byte {
        b'(' | b'[' | b'{' => 1,
        b')' | b']' | b'}' => -1,
        _ => 0,
    };
    plain_bytes(line).map(change).sum()
}

/// Where each name stands, with its sigil: `%a`, `@"b c"`, `#0`, `!7` or `$d`.
pub fn names(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut done = 0;
    plain_bytes(text).filter_map(move |(at, byte)| {
        if at < done || !b"%@#!$".contains(&byte) {
            return None;
        }
        let rest = &text[at + 1..];
        let length = match rest.strip_prefix('"') {
            Some(quoted) => quoted.find('"')? + 2,
            None => rest.bytes().take_while(|&byte| byte.is_ascii_alphanumeric() || b"-$._".contains(&byte)).count(),
        };
        done = at + 1 + length;
        (length > 0).then_some(at..done)
    })
}

/// The text with each name for which `new` has another.
pub fn rename<'t>(text: &'t str, mut new: impl FnMut(&'t str) -> Option<String>) -> String {
    let (mut renamed, mut done) = (String::with_capacity(text.len()), 0);
    for range in names(text) {
        let Some(name) = new(&text[range.clone()]) else { continue };
        renamed += &text[done..range.start];
        renamed += &name;
        done = range.end;
    }
    renamed + &text[done..]
}

/// As in `%7`, `#0` and `!12`.
pub fn is_numbered(name: &str) -> bool {
    name.len() > 1 && name.bytes().skip(1).all(|byte| byte.is_ascii_digit())
}

/// Without the sigil and the quotes.
pub fn bare(name: &str) -> &str {
    name.get(1..).unwrap_or_default().trim_matches('"')
}
