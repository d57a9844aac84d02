//! x86's intrinsics. Each is one line of a list in the file on its topic, beside the operations that only it has.

mod crypto;
mod entry;
mod floats;
mod integers;
mod memory;
mod moves;
mod retired;
mod shifts;
mod strings;

pub use floats::{RECIPROCAL, RECIPROCAL_ROOT};
pub use moves::BLEND_BY_SIGN;

use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::text::intrinsics::{Found, Meaning, Site};
use entry::{Entry, VOID};

static LISTS: &[&[Entry]] = &[
    integers::INTRINSICS,
    shifts::INTRINSICS,
    moves::INTRINSICS,
    memory::INTRINSICS,
    floats::INTRINSICS,
    strings::INTRINSICS,
    crypto::INTRINSICS,
    retired::INTRINSICS,
];

fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    LISTS.iter().copied().flatten()
}

/// Those with this whole name differ only in the type of their immediate. The usual one is first.
fn named(name: &str) -> impl Iterator<Item = &'static Entry> + Clone {
    let short = name.strip_prefix("llvm.x86.");
    let candidates = short.into_iter().flat_map(|_| entries());
    candidates.filter(move |entry| Some(entry.name) == short)
}

pub fn recognise(name: &str, site: &Site) -> Found {
    let Some(usual) = named(name).next() else { return Ok(None) };
    let returns = |result: Type| if result == VOID { site.results.is_empty() } else { site.results == [result] };
    let Some(entry) = named(name).find(|entry| returns(entry.result) && site.params == entry.params) else {
        let params: Vec<String> = usual.params.iter().map(Type::to_string).collect();
        let result = if usual.result == VOID { "void".into() } else { usual.result.to_string() };
        return Err(format!("({}), and returns {result}", params.join(", ")));
    };
    if entry.has_immediate && site.last.is_none() {
        return Err("a constant as its last argument".into());
    }
    let intrinsic = Intrinsic { name: name.into(), op: entry.op(), needs: entry.needs() };
    Ok(Some(Meaning::of_target(intrinsic, site)))
}

pub fn open(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let node = &cx.graph[root];
    let Op::Intrinsic(intrinsic) = &node.op else { return None };
    named(&intrinsic.name).next()?.open(cx, node)
}

pub fn rows(table: &mut Table) {
    entries().for_each(|entry| entry.row(table));
    floats::rows(table);
    memory::rows(table);
}

/// The line of help on the first instruction of an intrinsic's own row.
pub fn help(mnemonic: &str) -> Option<&'static str> {
    entries().find_map(|entry| entry.help(mnemonic))
}
