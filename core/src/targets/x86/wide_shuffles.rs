//! The shuffles that AVX and AVX2 add, each as a function from its immediate to its mask.

use super::shuffles::{FLOAT, INT, SIZES, field};
use crate::graph::{Instruction, Pattern, Pick, Routing, SEGMENT, SEGMENT_BYTES, WIDEST_BYTES};
use crate::isa::Table;
use crate::targets::shorthand::byte_mask;

const XMM: usize = SEGMENT_BYTES;
const YMM: usize = WIDEST_BYTES;

/// How the mnemonics begin that do on each half of a `ymm` register what they do on an `xmm` register.
const REPEATING: &str =
    "vmovddup vmovsldup vmovshdup vpshuf vpsll vpsrl vunpck vpunpck vpblendw vshufps vpalignr vpermilps";

/// Those that are better than what SSE has, and so come before it.
pub fn preferred_rows(table: &mut Table) {
    for bytes in [XMM, YMM] {
        let immediates = || 1..(1 << (bytes / 4)) - 1;
        let blend = |picks| Routing::of_lanes(bytes, 4, |lane| Pick::From(field(picks, lane, 1), lane));
        table.shuffle("vpblendd $d, $0, $1, $i", (2, 4, INT), immediates(), blend).memory(1, bytes as u32);
        if bytes == YMM {
            table.shuffle("vblendps $d, $0, $1, $i", (2, 4, FLOAT), immediates(), blend).memory(1, 32);
        }
        let integers = SIZES.map(|(width, letter)| (format!("vpbroadcast{letter}"), width, INT));
        let floats = [("vbroadcastss".into(), 4, FLOAT), ("vbroadcastsd".into(), 8, FLOAT)];
        // There is no `vbroadcastsd` into an `xmm` register.
        for (name, width, domain) in integers.into_iter().chain(floats.into_iter().take(bytes / XMM)) {
            let first = |_| Routing::of_lanes(bytes, width, |_| Pick::From(0, 0));
            table
                .shuffle(format!("{name} $d, $0"), (1, width, domain), [0], first)
                .reading(0, SEGMENT)
                .memory(0, width as u32);
        }
        let doubles = |picks| Routing::of_lanes(bytes, 8, |lane| Pick::From(0, lane & 2 | field(picks, lane, 1)));
        table.shuffle("vpermilpd $d, $0, $i", (1, 8, FLOAT), 0..1 << (bytes / 8), doubles).memory(0, bytes as u32);
    }
    let floats = |picks| byte_mask(4, |lane| Some(field(picks, lane, 2)));
    table.shuffle("vpermilps $d, $0, $i", (1, 4, FLOAT), 0..256, floats).memory(0, 16);
}

/// The table must have the VEX forms of SSE's shuffles.
pub fn rows(table: &mut Table) {
    let repeated: Vec<Instruction> = table.instructions.iter().filter_map(on_both_halves).collect();
    repeated.into_iter().for_each(|row| table.push(row));
    let pairs = |picks| Routing::of_lanes(YMM, 8, |lane| Pick::From(lane % 2, lane & 2 | field(picks, lane, 1)));
    table.shuffle("vunpcklpd $d, $0, $1", (2, 8, FLOAT), [0], pairs).memory(1, 32);
    table.shuffle("vshufpd $d, $0, $1, $i", (2, 8, FLOAT), 1..15, pairs).memory(1, 32);
    let low_half = |_| Routing::of_lanes(YMM, XMM, |half| if half == 0 { Pick::From(0, 0) } else { Pick::Zero });
    table.shuffle("vmovaps $d:x, $0", (1, 8, None), [0], low_half).reading(0, SEGMENT);
    for (letter, domain) in [('i', INT), ('f', FLOAT)] {
        halves(table, letter, domain);
    }
    for (name, domain) in [("vpermq", INT), ("vpermpd", FLOAT)] {
        let quarters = |picks| Routing::of_lanes(YMM, 8, |lane| Pick::From(0, field(picks, lane, 2)));
        table.shuffle(format!("{name} $d, $0, $i"), (1, 8, domain), 0..256, quarters).memory(0, 32);
    }
    for (index, (wide, to)) in SIZES.into_iter().enumerate() {
        for (narrow, from) in SIZES.into_iter().skip(index + 1) {
            let ratio = wide / narrow;
            let pick = |lane: usize| if lane.is_multiple_of(ratio) { Pick::From(0, lane / ratio) } else { Pick::Zero };
            table
                .shuffle(format!("vpmovzx{from}{to} $d, $0"), (1, narrow, INT), [0], |_| {
                    Routing::of_lanes(YMM, narrow, pick)
                })
                .reading(0, SEGMENT)
                .memory(0, (YMM / ratio) as u32);
        }
    }
}

fn on_both_halves(row: &Instruction) -> Option<Instruction> {
    if !matches!(row.meaning, Pattern::Shuffle(_)) || !REPEATING.split(' ').any(|start| row.text.starts_with(start)) {
        return None;
    }
    let mut row = row.clone();
    if let Pattern::Shuffle(shuffle) = &mut row.meaning {
        shuffle.masks.iter_mut().for_each(|(_, mask)| *mask = Routing::repeating(&mask.half(0), YMM));
    }
    row.slots.iter_mut().for_each(|slot| slot.ty = SEGMENT.times(YMM));
    if let Some(form) = &mut row.memory {
        (form.bytes, form.text) = (YMM as u8, None);
    }
    Some(row)
}

/// The instructions that move whole halves.
fn halves(table: &mut Table, letter: char, domain: Option<bool>) {
    let upper = |_| Routing::of_lanes(XMM, XMM, |_| Pick::From(0, 1));
    table.shuffle(format!("vextract{letter}128 $d, $0, $i"), (1, 8, domain), [1], upper).reading(0, SEGMENT.times(YMM));
    let lower_halves = |_| Routing::of_lanes(YMM, XMM, |half| Pick::From(half, 0));
    table
        .shuffle(format!("vinsert{letter}128 $d, $0, $1, $i"), (2, 8, domain), [1], lower_halves)
        .reading(1, SEGMENT)
        .memory(1, 16);
    // Each half has four bits: 0 to 3 for a half of the operands, or 8 for zeros.
    const CHOICES: [usize; 5] = [0, 1, 2, 3, 8];
    let immediates = CHOICES.into_iter().flat_map(|high| CHOICES.map(|low| high << 4 | low));
    let any_halves = |picks| {
        Routing::of_lanes(YMM, XMM, |half| match field(picks, half, 4) {
            8 => Pick::Zero,
            from => Pick::From(from / 2, from % 2),
        })
    };
    table.shuffle(format!("vperm2{letter}128 $d, $0, $1, $i"), (2, 8, domain), immediates, any_halves).memory(1, 32);
}
