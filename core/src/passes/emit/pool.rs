//! The constant pool.

use super::{Line, numbers};
use crate::graph::{Lane, Type, regroup, signed};
use rustc_hash::FxHashMap;

/// The constants that one function reads from memory.
#[derive(Default)]
pub(super) struct Pool {
    entries: Vec<(Type, Vec<u128>)>,
    places: FxHashMap<(Type, Vec<u128>), usize>,
}

impl Pool {
    pub fn label(&mut self, function: usize, ty: Type, lanes: &[Lane]) -> String {
        if ty.is_flags() {
            let mut flags = lanes.to_vec();
            flags.resize(8 * ty.bytes() as usize, Lane::Bits(0));
            return self.label(function, Type::I8.times(ty.bytes() as usize), &regroup(&flags, 1, 8));
        }
        let entry = (ty, lanes.iter().map(|lane| lane.bits().unwrap_or(0)).collect());
        let place = *self.places.entry(entry).or_insert_with_key(|entry| {
            self.entries.push(entry.clone());
            self.entries.len() - 1
        });
        format!(".LCPI{function}_{place}")
    }

    /// Every entry is at least `least` bytes long and as aligned, since a bitwise operation on a scalar float reads a
    /// whole register.
    pub fn write(&self, function: usize, least: u32, comment: &str, out: &mut Vec<Line>) {
        if !self.entries.is_empty() {
            // The linker merges the entries of the first section at one size, which would tear a longer one apart.
            let section = match self.entries.iter().all(|entry| entry.0.bytes() <= least) {
                true => format!("\t.section\t.rodata.cst{least},\"aM\",@progbits,{least}"),
                false => "\t.section\t.rodata".into(),
            };
            out.extend([section, format!("\t.p2align\t{}", least.ilog2())].map(Line::other));
        }
        for (place, (ty, lanes)) in self.entries.iter().enumerate() {
            let number = |&bits: &u128| {
                if ty.is_int() && signed(bits, ty.bits()).abs() < 1000 {
                    signed(bits, ty.bits()).to_string()
                } else {
                    format!("{bits:#x}")
                }
            };
            let mut line = numbers(ty.bits(), lanes.iter().map(number));
            if let Some(format) = ty.format() {
                let show = |&bits: &u128| format.show(bits);
                line.text += &format!("\t{comment} {}", lanes.iter().map(show).collect::<Vec<_>>().join(", "));
            }
            out.extend([Line::other(format!(".LCPI{function}_{place}:")), line]);
            out.extend((ty.bytes() < least).then(|| Line::other(format!("\t.zero\t{}", least - ty.bytes()))));
        }
    }
}
