//! Names that last. LLVM's `%5` may be `%3` in the next dump, so it is shown as `%v5` in both.

use super::listing::{Kind, Listing, code, is_numbered, names, rename};
use rustc_hash::{FxHashMap, FxHashSet};

/// What the numbered values and blocks of one state are shown as. Both names have their `%`.
pub type Aliases = FxHashMap<String, String>;

/// Hands out each name once.
pub struct Namer {
    taken: FxHashSet<String>,
    next: usize,
    /// The names of values that have no node, by their text.
    by_text: FxHashMap<String, String>,
    /// A numbered type could not be told from a value, so nothing is renamed.
    pub is_off: bool,
}

impl Namer {
    pub fn new<'a>(modules: impl Iterator<Item = &'a str>) -> Self {
        let mut namer = Self { taken: FxHashSet::default(), next: 0, by_text: FxHashMap::default(), is_off: false };
        for module in modules {
            namer.is_off |= Listing::of(module).items.iter().any(|item| is_numbered_local(item.name));
            for name in names(module).map(|range| &module[range]).filter(|name| name.starts_with('%')) {
                if let Ok(number) = name[1..].parse::<u32>() {
                    namer.next = namer.next.max(number as usize);
                } else if !namer.taken.contains(name) {
                    namer.taken.insert(name.into());
                }
            }
        }
        namer
    }

    /// A name for what LLVM calls `numbered`, with that number if it is free.
    pub fn fresh(&mut self, letter: char, numbered: &str) -> String {
        if self.is_off {
            return numbered.into();
        }
        let mut name = format!("%{letter}{}", &numbered[1..]);
        while !self.taken.insert(name.clone()) {
            self.next += 1;
            name = format!("%{letter}{}", self.next);
        }
        name
    }

    /// Names what is left, such as an `extractvalue`. It keeps its name for as long as its text stays the same.
    pub fn name_the_rest(&mut self, module: &str, aliases: &mut Aliases) {
        let mut earlier = std::mem::take(&mut self.by_text);
        for (number, rest) in around_function(module)[1].lines().filter_map(definition) {
            if aliases.contains_key(&number) {
                continue;
            }
            let text = rename(rest, |name| aliases.get(name).cloned());
            let name = earlier.remove(&text).filter(|_| !self.is_off).unwrap_or_else(|| self.fresh('v', &number));
            self.by_text.insert(text, name.clone());
            aliases.insert(number, name);
        }
    }
}

pub fn is_numbered_local(name: &str) -> bool {
    name.starts_with('%') && is_numbered(name)
}

fn label(line: &str) -> Option<&str> {
    line.strip_suffix(':').filter(|label| !label.contains(' '))
}

/// The function of a module, and what stands above and below it.
pub fn around_function(module: &str) -> [&str; 3] {
    let listing = Listing::of(module);
    let function = listing.of_kind(Kind::Definition).next().map_or("", |item| item.text);
    let (above, below) = module.split_once(function).unwrap_or_default();
    [above, function, below]
}

/// The numbered value or block that a line defines, and the rest of the line.
fn definition(line: &str) -> Option<(String, &str)> {
    let line = code(line).trim();
    let (name, rest) = match label(line) {
        Some(label) => (format!("%{label}"), ""),
        None => line.split_once(" = ").map(|(name, rest)| (name.to_owned(), rest))?,
    };
    is_numbered_local(&name).then_some((name, rest))
}

/// A function with each local name for which `new` has another, and without comments, which would hold the old ones.
fn with_names(function: &str, mut new: impl FnMut(&str) -> Option<String>) -> String {
    let mut lines = Vec::new();
    for line in function.lines().map(|line| code(line).trim_end()) {
        lines.push(match label(line.trim_start()) {
            Some(label) => new(&format!("%{label}")).map_or_else(|| line.into(), |name| format!("{}:", &name[1..])),
            None => rename(line, &mut new),
        });
    }
    lines.join("\n")
}

pub fn with_aliases(module: &str, aliases: &Aliases) -> String {
    let [above, function, below] = around_function(module);
    format!("{above}{}{below}", with_names(function, |name| aliases.get(name).cloned()))
}

/// The function of a module, with its values and blocks numbered in the order in which they come. It is the same for
/// two states that differ only in those names.
pub fn canonical(module: &str) -> String {
    let listing = Listing::of(module);
    let mut numbers = FxHashMap::<String, usize>::default();
    let number = |name: &str| {
        if !name.starts_with('%') || listing.get(name).is_some() {
            return None;
        }
        let next = numbers.len();
        Some(format!("%{}", numbers.entry(name.into()).or_insert(next)))
    };
    with_names(around_function(module)[1], number)
}
