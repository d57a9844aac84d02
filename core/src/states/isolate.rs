//! One function of a module, with just what it needs, as a module of its own.

use super::listing::{Item, Kind, Listing, bare, is_numbered, names, plain_bytes, rename};
use crate::text::{self, Purpose};
use crate::{Diagnostic, Options, pipeline};

const LOCAL_LINKAGES: [&str; 2] = ["private", "internal"];
const OTHER_LINKAGES: [&str; 5] = ["available_externally", "linkonce", "linkonce_odr", "weak", "weak_odr"];

/// What nothing mentions, and LLVM still reads.
const ROOTS: &str = "!llvm.module.flags !llvm.dbg.cu";

/// One function, ready for LLVM's own tools.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Isolated {
    /// Without the `@`.
    pub name: String,
    /// A module that defines no other function. Each line is where it is in the input.
    pub module: String,
}

/// The flags of the `llc` or `opt` command in the source that says which machine it is for.
pub fn machine_flags(source: &str) -> Vec<String> {
    let line = pipeline::run_line(source, &Options::default()).unwrap_or_default();
    line.split_whitespace().filter(|word| word.starts_with('-')).map(Into::into).collect()
}

/// The function with this name, or else each in turn. The IR may be pasted in any way that [`crate::explore`] takes.
/// It need not be valid, unless it is only a body, or its metadata has been filtered out.
pub fn isolate(source: &str, function: Option<&str>) -> Result<Vec<Isolated>, Diagnostic> {
    let (mut ir, _) = text::ir_and_blocks(source);
    if needs_repair(&Listing::of(&ir)) {
        ir = text::print(&pipeline::reader(Purpose::Ir).read(source)?);
    }
    let listing = Listing::of(&ir);
    let defined: Vec<&Item> = listing.of_kind(Kind::Definition).collect();
    let is_chosen = |item: &&&Item| function.is_none_or(|name| name == bare(item.name));
    let isolated = |item: &&Item| Isolated {
        name: bare(item.name).into(),
        module: if defined.len() == 1 { ir.clone() } else { alone_in_place(&listing, item) },
    };
    let chosen: Vec<Isolated> = defined.iter().filter(is_chosen).map(isolated).collect();
    match function {
        _ if !chosen.is_empty() => Ok(chosen),
        Some(name) => {
            let names: Vec<String> = defined.iter().map(|item| bare(item.name).into()).collect();
            Err(pipeline::no_such_function(&names, name))
        }
        None => Err(Diagnostic::new("the input defines no function")),
    }
}

/// LLVM would refuse it for something that our reader makes up for.
fn needs_repair(listing: &Listing) -> bool {
    let is_missing = |name: &str| name.starts_with('!') && is_numbered(name) && listing.get(name).is_none();
    let lacks_metadata = |item: &Item| names(item.text).any(|range| is_missing(&item.text[range]));
    let mut definitions = listing.of_kind(Kind::Definition).peekable();
    definitions.peek().is_none() || definitions.any(lacks_metadata)
}

fn alone_in_place(listing: &Listing, function: &Item) -> String {
    let outside = |item: &Item| (item.name != function.name).then(|| seen_from_outside(listing, item));
    let mut items = listing.needed_by(&format!("{}\n{ROOTS}", function.text), outside);
    let unnamed = listing.of_kind(Kind::Setting).chain(listing.of_kind(Kind::Stray));
    items.extend(unnamed.chain([function]).map(|item| (*item, item.text.into())));
    items.sort_by_key(|(item, _)| item.line);
    let (mut module, mut lines) = (String::new(), 0);
    for (item, text) in items {
        module += &"\n".repeat(item.line - lines);
        module += &text;
        lines = item.line + text.matches('\n').count();
    }
    module + "\n"
}

/// A function as a state: with what it needs of the module that it was printed in, but for debug information.
pub fn with_own_context(listing: &Listing, function: &Item) -> String {
    let outside = |item: &Item| {
        let is_debug = item.name.starts_with('!') && item.text.contains("!DI");
        (item.name != function.name && !is_debug).then(|| seen_from_outside(listing, item))
    };
    join(listing, function, listing.needed_by(function.text, outside))
}

/// A function that was printed alone, with what it needs of an earlier module. Attributes and metadata have been
/// numbered anew since, so of those it gets only the attributes that it had itself.
pub fn with_earlier_context(earlier: &Listing, function: &Item) -> String {
    let is_numbered_anew = |name: &str| name.starts_with(['#', '!']) && is_numbered(name);
    let outside = |item: &Item| {
        if item.name == function.name || is_numbered_anew(item.name) {
            return None;
        }
        Some(rename(&seen_from_outside(earlier, item), |name| name.starts_with('#').then(String::new)))
    };
    let mut module = join(earlier, function, earlier.needed_by(function.text, outside));
    let old_group = earlier.get(function.name).and_then(group_of).and_then(|group| earlier.get(group));
    if let Some((old, new)) = old_group.zip(group_of(function)) {
        module += &format!("\n{}\n", old.text.replacen(old.name, new, 1));
    }
    module
}

fn group_of<'a>(function: &Item<'a>) -> Option<&'a str> {
    let header = function.text.lines().next()?;
    names(header).map(|range| &header[range]).find(|name| name.starts_with('#'))
}

/// In the order in which LLVM prints them.
fn join(listing: &Listing, function: &Item, needed: Vec<(Item, String)>) -> String {
    let settings = listing.of_kind(Kind::Setting).filter(|item| item.text.starts_with("target"));
    let mut above: String = settings.map(|item| format!("{}\n", item.text)).collect();
    let mut below = String::new();
    for (_, text) in needed {
        let part = if text.starts_with(['%', '@', '$']) { &mut above } else { &mut below };
        *part += text.trim_end();
        *part += "\n";
    }
    let parts = [above, format!("{}\n", function.text), below];
    parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join("\n")
}

/// The item as it must stand in a module that defines only another function.
fn seen_from_outside(listing: &Listing, item: &Item) -> String {
    if item.kind == Kind::Definition {
        return declaration(item);
    }
    let is_alias = item.text.split_whitespace().take(8).any(|word| matches!(word, "alias" | "ifunc"));
    let is_function = |name: &str| listing.get(name).is_some_and(|it| it.kind == Kind::Definition);
    if is_alias && names(item.text).any(|range| is_function(&item.text[range])) {
        return format!("{} = external global i8", item.name);
    }
    item.text.into()
}

/// `define internal i8 @f(i8 %x) #0 section "s" {` gives `declare dso_local i8 @f(i8 %x) #0`.
fn declaration(function: &Item) -> String {
    let (before, rest) = function.text.split_once(function.name).unwrap_or_default();
    let mut depth = 0;
    let closes_parameters = |&(_, byte): &(usize, u8)| {
        depth += i32::from(byte == b'(') - i32::from(byte == b')');
        byte == b')' && depth == 0
    };
    let (parameters, after) = rest.split_at(plain_bytes(rest).find(closes_parameters).map_or(0, |(at, _)| at + 1));
    let is_local = before.split_whitespace().any(|word| LOCAL_LINKAGES.contains(&word));
    let is_kept = |word: &&str| !LOCAL_LINKAGES.contains(word) && !OTHER_LINKAGES.contains(word);
    let mut words = vec!["declare"];
    if is_local && !before.contains("dso_local") {
        words.push("dso_local");
    }
    words.extend(before.split_whitespace().skip(1).filter(is_kept));
    let ends_attributes = |word: &str| {
        word.starts_with(['{', '!', ';'])
            || word.starts_with("comdat")
            || ["section", "partition", "align", "gc", "prefix", "prologue", "personality"].contains(&word)
    };
    let attributes = after.split_whitespace().take_while(|word| !ends_attributes(word));
    let attributes: String = attributes.map(|word| format!(" {}", word.trim_end_matches('{'))).collect();
    format!("{} {}{parameters}{attributes}", words.join(" "), function.name)
}

/// Whether other functions know all about the callers of this one.
pub fn is_local(function: &Item) -> bool {
    function.text.split_whitespace().nth(1).is_some_and(|word| LOCAL_LINKAGES.contains(&word))
}
