//! Checksums, products without carries, and the rounds of AES.

use super::entry::*;
use crate::graph::{Binary::*, *};
use crate::isa::Row;
use crate::targets::meanings::{CASTAGNOLI, carryless, remainder, scrambled};
use crate::targets::shorthand::*;

const CHECKSUM: &str = "Takes more bytes into a CRC-32C checksum";
const ROUND: &str = "Does a round of AES, or of its inverse, and adds the round key";
const LAST_ROUND: &str = "Does the last round of AES, or of its inverse, which mixes no columns";

pub static INTRINSICS: &[Entry] = &[
    opaque("sse42.crc32.32.8", I32, &[I32, I8], checksum::<8>).by("crc32_b $d, $1:b", taking::<8>, CHECKSUM),
    opaque("sse42.crc32.32.16", I32, &[I32, Type::I16], checksum::<16>).by("crc32_w $d, $1:w", taking::<16>, CHECKSUM),
    opaque("sse42.crc32.32.32", I32, &[I32, I32], checksum::<32>).by("crc32_l $d, $1", taking::<32>, CHECKSUM),
    opaque("sse42.crc32.64.64", I64, &[I64, I64], checksum::<64>).at_most(u32::MAX).by(
        "crc32_q $d, $1",
        taking::<64>,
        CHECKSUM,
    ),
    opaque("pclmulqdq", Q, &[Q, Q, I8], carryless_product).immediate().by(
        "pclmulqdq $d, $1, $2",
        usual,
        "Multiplies one half of each operand without carries; bits 0 and 4 of the immediate pick the halves",
    ),
    opaque("aesni.aesenc", Q, &[Q, Q], |_, x| round("aesenc", x)).by("aesenc $d, $1", usual, ROUND),
    opaque("aesni.aesdec", Q, &[Q, Q], |_, x| round("aesdec", x)).by("aesdec $d, $1", usual, ROUND),
    opaque("aesni.aesenclast", Q, &[Q, Q], |_, x| round("aesenclast", x)).by("aesenclast $d, $1", usual, LAST_ROUND),
    opaque("aesni.aesdeclast", Q, &[Q, Q], |_, x| round("aesdeclast", x)).by("aesdeclast $d, $1", usual, LAST_ROUND),
    opaque("aesni.aesimc", Q, &[Q], |ty, x| scrambled("aesimc", ty, x)).by(
        "aesimc $d, $0",
        of_one,
        "Undoes the mixing of the columns of an AES state",
    ),
    opaque("aesni.aeskeygenassist", Q, &[Q, I8], key_step).immediate().by(
        "aeskeygenassist $d, $0, $1",
        of_one,
        "Substitutes and rotates two words of an AES key, and adds the round constant",
    ),
];

fn taking<const BITS: u32>(row: Row) -> Row {
    row.tied(0).memory(1, BITS / 8)
}

/// Only the low 32 bits of the sum so far count.
fn checksum<const BITS: u32>(ty: Type, operands: &[Pattern]) -> Pattern {
    let [sum, data] = unpack(operands);
    cast(Cast::ZExt, remainder(CASTAGNOLI, BITS, &[view(sum, I32), data]), ty)
}

fn carryless_product(ty: Type, operands: &[Pattern]) -> Pattern {
    let immediate = immediate_of(operands);
    let factor = |index: usize| {
        let half = immediate >> (4 * index) & 1;
        cast(Cast::ZExt, extract(operands[index].clone(), num(I64, half as i128)), Type::int(128))
    };
    view(carryless([factor(0), factor(1)], 64), ty)
}

fn round(name: &str, operands: &[Pattern]) -> Pattern {
    let [state, key] = unpack(operands);
    binary(Xor, scrambled(name, Q, &[state]), key)
}

fn key_step(ty: Type, operands: &[Pattern]) -> Pattern {
    let constant = num(I8, immediate_of(operands) as i128);
    scrambled("aeskeygenassist", ty, &[operands[0].clone(), constant])
}
