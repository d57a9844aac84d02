//! NEON's intrinsics. Each is one line of a list in the file on its topic, beside the operations and the instructions
//! that only it has.

mod across;
mod crypto;
mod entry;
mod floats;
mod integers;
mod lookups;
mod open;
mod products;
mod shape;
mod shifts;
mod transfers;

pub use across::add_across_long;
pub use floats::TO_ODD;
pub use lookups::TABLE;
pub use open::{low_part, open, padded};
pub use products::dot_product;
pub use transfers::on_halves;

use crate::graph::Intrinsic;
use crate::graph::suffix;
use crate::isa::Table;
use crate::text::intrinsics::{Found, Meaning, Site, stem};
use entry::Entry;
use shape::Call;

const PREFIX: &str = "llvm.aarch64.";

/// Each list, with what its names begin with after the prefix.
static LISTS: &[(&str, &[Entry])] = &[
    ("neon.", integers::INTRINSICS),
    ("neon.", across::INTRINSICS),
    ("neon.", shifts::INTRINSICS),
    ("neon.", products::INTRINSICS),
    ("neon.", floats::INTRINSICS),
    ("neon.", lookups::INTRINSICS),
    ("neon.", transfers::INTRINSICS),
    ("sisd.", floats::SCALAR_INTRINSICS),
    ("crypto.", crypto::CIPHERS),
    ("", crypto::CHECKSUMS),
];

fn entries() -> impl Iterator<Item = &'static Entry> {
    LISTS.iter().flat_map(|(_, list)| *list)
}

/// The entry for an intrinsic's whole name, and what its list's names begin with.
fn find(name: &str) -> Option<(&'static str, &'static Entry)> {
    let name = stem(name.strip_prefix(PREFIX)?);
    LISTS.iter().find_map(|&(start, list)| {
        let short = name.strip_prefix(start)?;
        let entry = list.iter().find(|entry| entry.name.starts_with(short) && stem(entry.name) == short)?;
        Some((start, entry))
    })
}

pub fn recognise(name: &str, site: &Site) -> Found {
    let call = Call::new(site);
    let found = match find(name) {
        // Before LLVM 9, `addp` took floats too.
        Some((_, entry)) if entry.name == "addp" && call.result.is_float() => find("llvm.aarch64.neon.faddp"),
        found => found,
    };
    let Some((start, entry)) = found else { return Ok(None) };
    entry.check_signature(&call)?;
    if !entry.has_types_of(&call) {
        return Ok(None);
    }
    entry.shape.check_immediate(&call)?;
    let suffixes: String = entry.shape.suffixes(&call).into_iter().map(suffix).collect();
    let name = format!("{PREFIX}{start}{}{suffixes}", entry.name);
    Ok(Some(Meaning::of_target(Intrinsic { name, op: entry.op(call.first), needs: entry.needs, order: &[] }, site)))
}

pub fn rows(table: &mut Table) {
    entries().for_each(|entry| entry.rows(table));
    for rows in [shifts::rows, products::rows, floats::rows, lookups::rows, transfers::rows] {
        rows(table);
    }
}

pub fn help(mnemonic: &str) -> Option<&'static str> {
    entries().find_map(|entry| entry.help(mnemonic))
}
