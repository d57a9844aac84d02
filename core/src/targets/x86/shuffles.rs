//! The shuffle instructions, each as a function from its immediate to its mask.

use super::{SSE41, SSSE3};
use crate::isa::Table;
use crate::targets::shorthand::byte_mask;

pub const INT: Option<bool> = Some(false);
pub const FLOAT: Option<bool> = Some(true);
pub const SIZES: [(usize, char); 4] = [(8, 'q'), (4, 'd'), (2, 'w'), (1, 'b')];

/// Field number `index` of an immediate whose fields have `bits` bits.
pub fn field(immediate: usize, index: usize, bits: usize) -> usize {
    immediate >> (index * bits) & ((1 << bits) - 1)
}

pub fn rows(table: &mut Table) {
    of_one(table);
    of_two(table);
}

fn of_one(table: &mut Table) {
    table.shuffle("movq $d, $0", (1, 8, None), [0], |_| byte_mask(8, |lane| (lane == 0).then_some(0))).memory(0, 8);
    table.shuffle("movddup $d, $0", (1, 8, FLOAT), [0], |_| byte_mask(8, |_| Some(0))).memory(0, 8).needs(SSSE3);
    for (name, odd) in [("movsldup", 0), ("movshdup", 1)] {
        table
            .shuffle(format!("{name} $d, $0"), (1, 4, FLOAT), [0], |_| byte_mask(4, |lane| Some(lane & 2 | odd)))
            .memory(0, 16)
            .needs(SSSE3);
    }
    table
        .shuffle("pshufd $d, $0, $i", (1, 4, INT), 0..256, |picks| byte_mask(4, |lane| Some(field(picks, lane, 2))))
        .memory(0, 16);
    for (name, half) in [("pshuflw", 0), ("pshufhw", 1)] {
        let mask = |picks| {
            byte_mask(2, |lane| Some(if lane / 4 == half { 4 * half + field(picks, lane % 4, 2) } else { lane }))
        };
        table.shuffle(format!("{name} $d, $0, $i"), (1, 2, INT), 0..256, mask).memory(0, 16);
    }
    for (index, (wide, to)) in SIZES.into_iter().enumerate() {
        for (narrow, from) in SIZES.into_iter().skip(index + 1) {
            let mask = |_| byte_mask(narrow, |lane| (lane % (wide / narrow) == 0).then_some(lane / (wide / narrow)));
            table
                .shuffle(format!("pmovzx{from}{to} $d, $0"), (1, narrow, INT), [0], mask)
                .memory(0, (16 / wide * narrow) as u32)
                .needs(SSE41);
        }
    }
    // A shift within lanes counts bits, and one of the whole register counts bytes.
    for (width, size, unit) in [(8, "q", 8), (4, "d", 8), (2, "w", 8), (16, "dq", 1)] {
        let counts = || (1..width).map(move |bytes| bytes * unit);
        let left = |by: usize| byte_mask(1, |byte| (byte % width >= by / unit).then(|| byte - by / unit));
        let right = |by: usize| byte_mask(1, |byte| (byte % width + by / unit < width).then(|| byte + by / unit));
        table.shuffle(format!("psll{size} $d, $i"), (1, 4, INT), counts(), left).tied(0);
        table.shuffle(format!("psrl{size} $d, $i"), (1, 4, INT), counts(), right).tied(0);
    }
}

fn of_two(table: &mut Table) {
    let unpack = |width: usize, high: usize| {
        byte_mask(width, move |lane| Some(lane % 2 * (16 / width) + high * 8 / width + lane / 2))
    };
    let blend =
        |width: usize, picks: usize| byte_mask(width, move |lane| Some(lane + field(picks, lane, 1) * 16 / width));
    table.shuffle("movlhps $d, $1", (2, 8, FLOAT), [0], |_| unpack(8, 0)).tied(0).memory_as(1, 8, "movhps $d, $1");
    table.shuffle("movhlps $d, $1", (2, 8, FLOAT), [0], |_| byte_mask(8, |lane| Some(3 - 2 * lane))).tied(0);
    table.shuffle("movsd $d, $1", (2, 8, FLOAT), [0], |_| blend(8, 1)).tied(0).memory_as(1, 8, "movlps $d, $1");
    table
        .shuffle("blendps $d, $1, $i", (2, 4, FLOAT), 1..15, |picks| blend(4, picks))
        .tied(0)
        .memory(1, 16)
        .needs(SSE41);
    table.shuffle("movss $d, $1", (2, 4, FLOAT), [0], |_| blend(4, 1)).tied(0);
    for (name, width, high) in [("unpckhpd", 8, 1), ("unpcklps", 4, 0), ("unpckhps", 4, 1)] {
        table.shuffle(format!("{name} $d, $1"), (2, width, FLOAT), [0], |_| unpack(width, high)).tied(0).memory(1, 16);
    }
    for (width, sizes) in [(8, "qdq"), (4, "dq"), (2, "wd"), (1, "bw")] {
        for (high, half) in ["l", "h"].into_iter().enumerate() {
            let row = table
                .shuffle(format!("punpck{half}{sizes} $d, $1"), (2, width, INT), [0], |_| unpack(width, high))
                .tied(0);
            if (width, high) == (8, 0) {
                row.memory_as(1, 8, "movhps $d, $1")
            } else {
                row.memory(1, 16)
            };
        }
    }
    table
        .shuffle("pblendw $d, $1, $i", (2, 2, INT), 1..255, |picks| blend(2, picks))
        .tied(0)
        .memory(1, 16)
        .needs(SSE41);
    let pick_halves = |picks| byte_mask(8, |lane| Some(2 * lane + field(picks, lane, 1)));
    table.shuffle("shufpd $d, $1, $i", (2, 8, FLOAT), 0..4, pick_halves).tied(0).memory(1, 16);
    let pick_quarters = |picks| byte_mask(4, |lane| Some(lane / 2 * 4 + field(picks, lane, 2)));
    table.shuffle("shufps $d, $1, $i", (2, 4, FLOAT), 0..256, pick_quarters).tied(0).memory(1, 16);
    let align = |by: usize| byte_mask(1, |byte| Some((byte + by + 16) % 32));
    table.shuffle("palignr $d, $1, $i", (2, 4, INT), 1..16, align).tied(0).memory(1, 16).needs(SSSE3);
    let insert = |fields: usize| {
        let moved = |lane| if lane == field(fields, 2, 2) { 4 + field(fields, 3, 2) } else { lane };
        byte_mask(4, |lane| (field(fields, lane, 1) == 0).then(|| moved(lane)))
    };
    table.shuffle("insertps $d, $1, $i", (2, 4, FLOAT), 0..256, insert).tied(0).memory(1, 4).needs(SSE41);
}
