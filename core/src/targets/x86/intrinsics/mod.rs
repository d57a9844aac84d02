//! x86's intrinsics. Each is one line of a list in the file on its topic, beside the operations that only it has.

mod bits;
mod crypto;
mod entry;
mod floats;
mod halves;
mod integers;
mod memory;
mod moves;
mod retired;
mod shifts;
mod strings;

pub use floats::{RECIPROCAL, RECIPROCAL_ROOT};
pub use integers::LEAST_WORD;
pub use moves::BLEND_BY_SIGN;

use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::text::intrinsics::{Found, Meaning, Site};
use entry::{Entry, Form, VOID};

static LISTS: &[&[Entry]] = &[
    integers::INTRINSICS,
    shifts::INTRINSICS,
    moves::INTRINSICS,
    memory::INTRINSICS,
    floats::INTRINSICS,
    halves::INTRINSICS,
    strings::INTRINSICS,
    crypto::INTRINSICS,
    bits::INTRINSICS,
    retired::INTRINSICS,
];

fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    LISTS.iter().copied().flatten()
}

fn forms() -> impl Iterator<Item = Form> + Clone {
    entries().flat_map(Entry::forms)
}

/// Those with this whole name differ only in the type of their immediate. The usual one is first.
fn named(name: &str) -> impl Iterator<Item = Form> + Clone {
    let short = name.strip_prefix("llvm.x86.");
    let candidates = short.into_iter().flat_map(|_| forms());
    candidates.filter(move |form| Some(form.name()) == short)
}

pub fn recognise(name: &str, site: &Site) -> Found {
    let Some(usual) = named(name).next() else { return Ok(None) };
    let returns = |result: Type| if result == VOID { site.results.is_empty() } else { site.results == [result] };
    let Some(form) = named(name).find(|form| returns(form.result()) && form.params().eq(site.params.iter().copied()))
    else {
        let params: Vec<String> = usual.params().map(|ty| ty.to_string()).collect();
        let result = if usual.result() == VOID { "void".into() } else { usual.result().to_string() };
        return Err(format!("({}), and returns {result}", params.join(", ")));
    };
    let entry = form.entry;
    if entry.has_immediate && site.last.is_none() {
        return Err("a constant as its last argument".into());
    }
    if entry.op() == Op::Simd(Simd::GatherBySign) && !matches!(site.last, Some(1 | 2 | 4 | 8)) {
        return Err("a scale of 1, 2, 4 or 8 as its last argument".into());
    }
    let intrinsic = Intrinsic { name: name.into(), op: entry.op(), needs: form.needs(), order: entry.order };
    Ok(Some(Meaning::of_target(intrinsic, site)))
}

pub fn open(cx: &mut Cx, root: NodeId) -> Option<Value> {
    let node = &cx.graph[root];
    let Op::Intrinsic(intrinsic) = &node.op else { return None };
    // The usual form's row serves the others too.
    let usual = named(&intrinsic.name).next()?.entry;
    usual.open(cx, node)
}

pub fn rows(table: &mut Table) {
    forms().filter(|form| !form.is_wide).for_each(|form| form.row(table));
    floats::rows(table);
    memory::rows(table);
}

pub fn avx_rows(table: &mut Table) {
    forms().filter(|form| form.is_wide).for_each(|form| form.row(table));
    floats::on_vectors(table, super::YMM_BITS);
}

/// The line of help on the first instruction of an intrinsic's own row.
pub fn help(mnemonic: &str) -> Option<&'static str> {
    entries().find_map(|entry| entry.help(mnemonic))
}
