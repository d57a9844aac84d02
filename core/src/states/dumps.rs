//! Cuts a text into dumps, and gathers from them the states of one function.

use super::banner::{Banner, Fault};
use super::isolate::{with_earlier_context, with_own_context};
use super::listing::{Item, Kind, Listing, bare, is_numbered, lines_with_places, rename};
use crate::text;
use rustc_hash::{FxHashMap, FxHashSet};

/// What stands between one banner and the next.
struct Dump<'a> {
    banner: Banner<'a>,
    text: &'a str,
    listing: Listing<'a>,
}

pub struct Dumps<'a>(Vec<Dump<'a>>);

/// One state of a function, as text.
pub struct Version<'a> {
    pub banner: Banner<'a>,
    /// The passes since the last state that printed only a loop.
    pub unseen: Vec<&'a str>,
    /// A module that defines only this function.
    pub module: String,
}

/// All that the dumps say of one function.
#[derive(Default)]
pub struct Course<'a> {
    pub program: Option<&'a str>,
    pub versions: Vec<Version<'a>>,
    /// The passes after the last state that printed only a loop.
    pub unseen: Vec<&'a str>,
    pub deleted_by: Option<&'a str>,
    pub fault: Option<(Fault, &'a str)>,
}

/// What a step of a report, and a step of `lanescope llvm`, have in place of a pass.
pub const REPORT: &str = "an edit";
pub const VISIT: &str = "visit";

const A_LOOP: &str = "loop";

/// The text in the form of dumps. Each block of code in a report becomes one.
pub fn as_dumps(source: &str) -> String {
    if source.lines().any(|line| Banner::read(line).is_some()) {
        return source.replace("\r\n", "\n");
    }
    let (ir, mut blocks) = text::ir_and_blocks(source);
    if blocks.is_empty() {
        blocks.push(0..ir.len());
    }
    let banner = Banner::After { cause: REPORT, unit: "" };
    blocks.into_iter().map(|block| format!("{banner}{}\n", ir[block].replace("\r\n", "\n"))).collect()
}

impl<'a> Dumps<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut dumps = Vec::new();
        let (mut banner, mut start) = (Banner::Start, 0);
        let banners = lines_with_places(text).filter_map(|(at, line)| Some((Banner::read(line)?, at..at + line.len())));
        for (next, line) in banners.chain([(Banner::Quiet, text.len()..text.len())]) {
            let text = &text[start..line.start];
            let mut dump = Dump { banner, text, listing: Listing::default() };
            if !dump.is_loop() && !dump.is_machine_code() {
                dump.listing = Listing::of(text);
            }
            dumps.push(dump);
            (banner, start) = (next, line.end);
        }
        Self(dumps)
    }

    fn definitions(&self) -> impl Iterator<Item = &Item<'a>> {
        self.0.iter().flat_map(|dump| dump.listing.of_kind(Kind::Definition))
    }

    /// In the order in which they first come.
    pub fn functions(&self) -> Vec<String> {
        let mut seen = FxHashSet::default();
        self.definitions().map(|item| bare(item.name)).filter(|name| seen.insert(*name)).map(Into::into).collect()
    }

    /// The first function that is not the same in all dumps.
    pub fn first_that_changes(&self) -> Option<&'a str> {
        let (mut first, mut changing) = (FxHashMap::default(), FxHashSet::default());
        for item in self.definitions() {
            let text = without_numbers(item.text);
            if *first.entry(item.name).or_insert_with(|| text.clone()) != text {
                changing.insert(item.name);
            }
        }
        self.definitions().find(|item| changing.contains(item.name)).map(|item| bare(item.name))
    }

    pub fn course(&self, function: &str) -> Course<'a> {
        let mut course = Course::default();
        let (no_module, mut last_text, mut was_last) = (Listing::default(), String::new(), false);
        let mut module = &no_module;
        for dump in &self.0 {
            match dump.banner {
                Banner::Version(program) => course.program = Some(program),
                Banner::Fault(fault, report) if was_last => course.fault = Some((fault, report)),
                Banner::Deleted { cause, unit } if unit == function => course.deleted_by = Some(cause),
                Banner::After { cause, unit } if dump.is_loop() => {
                    let named = unit.split_once(" in function ").map(|(_, name)| name);
                    if named.map_or(was_last, |name| name == function) && !course.unseen.contains(&cause) {
                        course.unseen.push(cause);
                    }
                }
                _ => {}
            }
            if dump.is_module() {
                module = &dump.listing;
            }
            for item in dump.listing.of_kind(Kind::Definition) {
                was_last = bare(item.name) == function;
                if !was_last {
                    continue;
                }
                let (text, unseen) = (without_numbers(item.text), std::mem::take(&mut course.unseen));
                if text == last_text && !dump.is_always_a_step() {
                    continue;
                }
                last_text = text;
                let context = if dump.is_module() { with_own_context } else { with_earlier_context };
                course.versions.push(Version { banner: dump.banner, unseen, module: context(module, item) });
            }
        }
        course
    }

    /// What is in the text and in no function's states.
    pub fn notes(&self) -> Vec<String> {
        let mut notes = Vec::new();
        let machine_code = self.0.iter().filter(|dump| dump.is_machine_code()).count();
        if machine_code > 0 {
            notes.push(format!("Left out the dumps of machine code ({machine_code})."));
        }
        let is_of_banner = |item: &&Item| ["(loop: ", "(function: "].iter().any(|it| item.text.trim().starts_with(it));
        let strays = self.0.iter().flat_map(|dump| dump.listing.of_kind(Kind::Stray));
        let mut strays = strays.filter(|item| !is_of_banner(item));
        if let Some(first) = strays.next() {
            let (first, count) = (text::shorten(first.text.trim()), strays.count() + 1);
            notes.push(format!("Left out the lines that are in no function or module ({count}), such as `{first}`."));
        }
        notes
    }
}

impl Dump<'_> {
    fn is_loop(&self) -> bool {
        let is_marked = matches!(self.banner, Banner::After { unit: A_LOOP, .. });
        let first = self.text.trim_start();
        is_marked || first.starts_with("; Preheader:") || first.starts_with("; Loop:")
    }

    fn is_machine_code(&self) -> bool {
        self.text.trim_start().starts_with("# Machine code")
    }

    /// It has more than functions.
    fn is_module(&self) -> bool {
        self.listing.items.iter().any(|item| matches!(item.kind, Kind::Named | Kind::Setting))
    }

    /// Whoever wrote it meant that something has changed, if only outside the function's own text.
    fn is_always_a_step(&self) -> bool {
        matches!(self.banner, Banner::After { cause, .. } if cause == REPORT || cause.starts_with(VISIT))
    }
}

/// LLVM numbers attributes and metadata anew for each dump.
pub fn without_numbers(function: &str) -> String {
    rename(function, |name| (name.starts_with(['#', '!']) && is_numbered(name)).then(|| name[..1].into()))
}

impl Version<'_> {
    /// It is a later version in a report.
    pub fn is_edit(&self) -> bool {
        matches!(self.banner, Banner::After { cause: REPORT, .. })
    }
}

impl Course<'_> {
    /// The dumps of this function alone. They give the same course again.
    pub fn excerpt(&self, function: &str) -> String {
        let loops = |causes: &[&str]| -> String {
            causes.iter().map(|&cause| Banner::After { cause, unit: A_LOOP }.to_string()).collect()
        };
        let mut text: String = self.program.map(|program| Banner::Version(program).to_string()).unwrap_or_default();
        for version in &self.versions {
            text += &format!("{}{}{}\n", loops(&version.unseen), version.banner, version.module);
        }
        text += &loops(&self.unseen);
        text.extend(self.deleted_by.map(|cause| Banner::Deleted { cause, unit: function }.to_string()));
        text.extend(self.fault.map(|(fault, report)| Banner::Fault(fault, report).to_string()));
        text
    }
}
