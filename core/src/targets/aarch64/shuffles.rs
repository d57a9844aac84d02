//! The shuffle instructions, each as a function from its immediate to its mask.

use super::vector::{INTEGERS, half, letter, whole};
use crate::graph::Type;
use crate::isa::Table;
use crate::targets::shorthand::byte_mask;

pub fn rows(table: &mut Table) {
    for group in [permutes, inserts, resizes] {
        INTEGERS.into_iter().rev().for_each(|ty| group(table, ty));
    }
}

fn shape(ty: Type) -> (usize, usize) {
    (ty.bits() as usize / 8, ty.lanes())
}

fn permutes(table: &mut Table, ty: Type) {
    let ((width, lanes), all, size) = (shape(ty), whole(ty), letter(ty));
    table.shuffle(format!("dup $d{all}, $0.{size}[$i:n]"), (1, width, None), 0..lanes, |from| {
        byte_mask(width, |_| Some(from))
    });
    for group in [8, 4, 2].into_iter().filter(|&group| group > width) {
        table.shuffle(format!("rev{} $d{all}, $0{all}", 8 * group), (1, width, None), [0], |_| {
            byte_mask(width, |lane| Some(lane ^ (group / width - 1)))
        });
    }
    // The forms on half a register count the lanes of their inputs in halves too, and clear the rest.
    for (count, arrangement) in [(lanes, all), (lanes / 2, half(ty))].into_iter().filter(|form| form.0 > 1) {
        let mask = |from: &dyn Fn(usize) -> usize| {
            byte_mask(width, |lane| (lane < count).then(|| from(lane) / count * lanes + from(lane) % count))
        };
        let operands = format!("$d{arrangement}, $0{arrangement}, $1{arrangement}");
        for part in 0..2 {
            let zip = |lane: usize| lane % 2 * count + part * count / 2 + lane / 2;
            let forms: [(&str, &dyn Fn(usize) -> usize); 3] = [
                ("zip", &zip),
                ("uzp", &|lane| 2 * lane + part),
                ("trn", &|lane| lane % 2 * count + (lane & !1) + part),
            ];
            for (name, from) in forms.into_iter().take(if count == 2 { 1 } else { 3 }) {
                table.shuffle(format!("{name}{} {operands}", part + 1), (2, width, None), [0], |_| mask(from));
            }
        }
        if width == 1 {
            table.shuffle(format!("ext {operands}, $i"), (2, 4, None), 1..count, |by| mask(&|byte| byte + by));
        }
    }
}

fn inserts(table: &mut Table, ty: Type) {
    let ((width, lanes), size) = (shape(ty), letter(ty));
    let pairs = (0..lanes).flat_map(|to| (0..lanes).map(move |from| to << 4 | from));
    let insert =
        |fields: usize| byte_mask(width, |lane| Some(if lane == fields >> 4 { lanes + (fields & 15) } else { lane }));
    table.shuffle(format!("mov $d.{size}[$h:n], $1.{size}[$l:n]"), (2, width, None), pairs, insert).tied(0);
    let zero = if width == 8 { "xzr" } else { "wzr" };
    table
        .shuffle(format!("mov $d.{size}[$i:n], {zero}"), (1, width, None), 0..lanes, |to| {
            byte_mask(width, |lane| (lane != to).then_some(lane))
        })
        .tied(0);
    table.shuffle(format!("mov $d:{size}, $0.{size}[$i:n]"), (1, width, None), 0..lanes, |from| {
        byte_mask(width, |lane| (lane == 0).then_some(from))
    });
}

/// Shifts of lanes of type `ty`, and moves between those and lanes of half the width.
fn resizes(table: &mut Table, ty: Type) {
    let ((width, lanes), all) = (shape(ty), whole(ty));
    if width == 1 {
        return;
    }
    let left = |by: usize, byte: usize| (byte % width >= by / 8).then(|| byte - by / 8);
    let right = |by: usize, byte: usize| (byte % width + by / 8 < width).then(|| byte + by / 8);
    for (name, inserting) in [("shl", "sli"), ("ushr", "sri")] {
        let from = |by, byte| if name == "shl" { left(by, byte) } else { right(by, byte) };
        let counts = || (8..8 * width).step_by(8);
        table.shuffle(format!("{name} $d{all}, $0{all}, $i"), (1, 4, None), counts(), |by| {
            byte_mask(1, |byte| from(by, byte))
        });
        let insert = |by| byte_mask(1, |byte| Some(from(by, byte).map_or(byte, |from| 16 + from)));
        table.shuffle(format!("{inserting} $d{all}, $1{all}, $i"), (2, 4, None), counts(), insert).tied(0);
    }
    let (narrow, size) = (Type::int(ty.bits() / 2).times(2 * lanes), width / 2);
    for (high, arrangement, first) in [("", half(narrow), 0), ("2", whole(narrow), lanes)] {
        for (name, count, place) in [("ushll", 0, 0), ("shll", 4 * width, 1)] {
            let mask = |_| byte_mask(size, |lane| (lane % 2 == place).then_some(first + lane / 2));
            table.shuffle(format!("{name}{high} $d{all}, $0{arrangement}, #{count}"), (1, size, None), [0], mask);
        }
    }
    let narrowed = |by: usize, byte: usize| byte % 8 / size * width + by / 8 + byte % size;
    for (name, count, counts) in [("xtn", "", 0..1), ("shrn", ", $i", 1..size + 1)] {
        let counts = counts.map(|bytes| 8 * bytes);
        let low = |by| byte_mask(1, |byte| (byte < 8).then(|| narrowed(by, byte)));
        table.shuffle(format!("{name} $d{}, $0{all}{count}", half(narrow)), (1, size, None), counts.clone(), low);
        let high = |by| byte_mask(1, |byte| Some(if byte < 8 { byte } else { 16 + narrowed(by, byte) }));
        table.shuffle(format!("{name}2 $d{}, $1{all}{count}", whole(narrow)), (2, size, None), counts, high).tied(0);
    }
}
