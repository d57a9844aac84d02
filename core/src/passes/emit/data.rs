//! Global variables and the constant pool.

use super::{Line, define, symbol};
use crate::graph::{Datum, Global, Lane, Type, Variables, regroup, signed, to_float};
use rustc_hash::{FxHashMap, FxHashSet};

/// The places of the variables in `wanted`, and of those that their initialisers point to, directly or not. Those that
/// are `known` are not followed again.
pub fn reachable<'a>(
    variables: &'a Variables,
    mut wanted: Vec<&'a str>,
    known: &FxHashSet<usize>,
) -> Result<FxHashSet<usize>, String> {
    let mut found = FxHashSet::default();
    while let Some(name) = wanted.pop() {
        let Some(place) = variables.place_of(name).filter(|&place| !known.contains(&place) && found.insert(place))
        else {
            continue;
        };
        let variable = &variables.all[place];
        if let Some(why) = &variable.unsupported {
            return Err(format!("cannot compile a use of @{name}: {why}"));
        }
        for datum in variable.data.iter().flatten() {
            if let Datum::Address(name, _) = datum {
                wanted.push(name);
            }
        }
    }
    Ok(found)
}

/// Writes a variable, if this module defines it.
pub fn variable(global: &Global, out: &mut Vec<Line>) {
    let Some(data) = &global.data else { return };
    let name = symbol(&global.name);
    out.push(Line::other(match global.constant {
        true if data.iter().any(|datum| matches!(datum, Datum::Address(..))) => "\t.section\t.data.rel.ro,\"aw\"",
        true => "\t.section\t.rodata",
        false if data.iter().all(|datum| matches!(datum, Datum::Zeros(_))) => "\t.bss",
        false => "\t.data",
    }));
    define(&name, global.linkage, "object", global.align.max(1), out);
    for datum in data {
        match datum {
            Datum::Bytes(bytes) => out.extend(bytes.chunks(16).map(|row| directive(8, row.iter().map(u8::to_string)))),
            Datum::Zeros(count) => out.push(Line::other(format!("\t.zero\t{count}"))),
            Datum::Address(name, offset) => {
                out.push(directive(64, [format!("{}{offset:+}", symbol(name))].into_iter()))
            }
        }
    }
    out.push(Line::other(format!("\t.size\t{name}, {}", data.iter().map(Datum::size).sum::<u64>())));
}

fn directive(bits: u32, items: impl Iterator<Item = String>) -> Line {
    let name = ["byte", "short", "long", "quad"][bits.ilog2() as usize - 3];
    Line::other(format!("\t.{name}\t{}", items.collect::<Vec<_>>().join(", ")))
}

/// The constants that one function reads from memory.
#[derive(Default)]
pub(super) struct Pool {
    entries: Vec<(Type, Vec<u128>)>,
    places: FxHashMap<(Type, Vec<u128>), usize>,
}

impl Pool {
    pub fn label(&mut self, function: usize, ty: Type, lanes: &[Lane]) -> String {
        if ty.is_flags() {
            return self.label(function, Type::I8.times(ty.bytes() as usize), &regroup(lanes, 1, 8));
        }
        let entry = (ty, lanes.iter().map(|lane| lane.bits().unwrap_or(0)).collect());
        let place = *self.places.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() - 1
        });
        format!(".LCPI{function}_{place}")
    }

    /// Every entry is at least 16 bytes long and as aligned, since a bitwise operation on a scalar float reads that many.
    pub fn write(&self, function: usize, comment: &str, out: &mut Vec<Line>) {
        if !self.entries.is_empty() {
            // The linker merges the entries of the first section 16 bytes at a time, which would tear a longer one apart.
            let section = match self.entries.iter().all(|entry| entry.0.bytes() <= 16) {
                true => "\t.section\t.rodata.cst16,\"aM\",@progbits,16",
                false => "\t.section\t.rodata",
            };
            out.extend([section, "\t.p2align\t4"].map(Line::other));
        }
        for (place, (ty, lanes)) in self.entries.iter().enumerate() {
            let number = |&bits: &u128| {
                if ty.is_int() && signed(bits, ty.bits()).abs() < 1000 {
                    signed(bits, ty.bits()).to_string()
                } else {
                    format!("{bits:#x}")
                }
            };
            let mut line = directive(ty.bits(), lanes.iter().map(number));
            if ty.is_float() {
                let show = |&bits: &u128| {
                    if ty.bits() == 32 {
                        format!("{:?}", f32::from_bits(bits as u32))
                    } else {
                        format!("{:?}", to_float(bits, 64))
                    }
                };
                line.text += &format!("\t{comment} {}", lanes.iter().map(show).collect::<Vec<_>>().join(", "));
            }
            out.extend([Line::other(format!(".LCPI{function}_{place}:")), line]);
            out.extend((ty.bytes() < 16).then(|| Line::other(format!("\t.zero\t{}", 16 - ty.bytes()))));
        }
    }
}
