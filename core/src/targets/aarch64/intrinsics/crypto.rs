//! Checksums, and the rounds of ciphers and hashes.

use super::super::features::{AES, CRC, SHA2};
use super::entry::*;
use super::shape::Shape::*;
use crate::graph::*;
use crate::targets::meanings::{CASTAGNOLI, ISO, remainder, scrambled};
use crate::targets::shorthand::*;

const WORDS: &[Type] = &[Type::I32; 2];
const WORD_AND_LONG: &[Type] = &[Type::I32, Type::I64];

pub static CHECKSUMS: &[Entry] = &[
    checksum("crc32b", WORDS, "crc32b $d, $0, $1", |_, x| remainder(ISO, 8, x)),
    checksum("crc32h", WORDS, "crc32h $d, $0, $1", |_, x| remainder(ISO, 16, x)),
    checksum("crc32w", WORDS, "crc32w $d, $0, $1", |_, x| remainder(ISO, 32, x)),
    checksum("crc32x", WORD_AND_LONG, "crc32x $d, $0, $1", |_, x| remainder(ISO, 64, x)),
    checksum("crc32cb", WORDS, "crc32cb $d, $0, $1", |_, x| remainder(CASTAGNOLI, 8, x)),
    checksum("crc32ch", WORDS, "crc32ch $d, $0, $1", |_, x| remainder(CASTAGNOLI, 16, x)),
    checksum("crc32cw", WORDS, "crc32cw $d, $0, $1", |_, x| remainder(CASTAGNOLI, 32, x)),
    checksum("crc32cx", WORD_AND_LONG, "crc32cx $d, $0, $1", |_, x| remainder(CASTAGNOLI, 64, x)),
];

const SHA1_ROUNDS: &[Type] = &[V4I32, Type::I32, V4I32];
const SCHEDULE: &str = "Does one of the two steps that extend the message of a SHA hash";

pub static CIPHERS: &[Entry] = &[
    aes("aese", &[V16I8; 2], |ty, x| scrambled("aese", ty, x))
        .by("aese $d.16b, $1.16b", "Adds an AES round key, shifts the rows and substitutes the bytes"),
    aes("aesd", &[V16I8; 2], |ty, x| scrambled("aesd", ty, x))
        .by("aesd $d.16b, $1.16b", "Adds an AES round key, and undoes the shift of the rows and the substitution"),
    aes("aesmc", &[V16I8], |ty, x| scrambled("aesmc", ty, x))
        .by("aesmc $d.16b, $0.16b", "Mixes the columns of an AES state"),
    aes("aesimc", &[V16I8], |ty, x| scrambled("aesimc", ty, x))
        .by("aesimc $d.16b, $0.16b", "Undoes the mixing of the columns of an AES state"),
    sha("sha1c", SHA1_ROUNDS, |ty, x| sha1_rounds("sha1c", ty, x))
        .by("sha1c $d:q, $1:s, $2.4s", "Does four rounds of SHA-1 that choose"),
    sha("sha1m", SHA1_ROUNDS, |ty, x| sha1_rounds("sha1m", ty, x))
        .by("sha1m $d:q, $1:s, $2.4s", "Does four rounds of SHA-1 that take the majority"),
    sha("sha1p", SHA1_ROUNDS, |ty, x| sha1_rounds("sha1p", ty, x))
        .by("sha1p $d:q, $1:s, $2.4s", "Does four rounds of SHA-1 that take the parity"),
    opaque("sha1h", Exactly(Type::I32, &[Type::I32]), &[], sha1_rotation)
        .by("sha1h $d:s, $0:s", "Rotates a word left by 30 bits, as SHA-1 does")
        .needs(SHA2),
    sha("sha1su0", &[V4I32; 3], |ty, x| scrambled("sha1su0", ty, x)).by("sha1su0 $d.4s, $1.4s, $2.4s", SCHEDULE),
    sha("sha1su1", &[V4I32; 2], |ty, x| scrambled("sha1su1", ty, x)).by("sha1su1 $d.4s, $1.4s", SCHEDULE),
    sha("sha256h", &[V4I32; 3], |ty, x| scrambled("sha256h", ty, x))
        .by("sha256h $d:q, $1:q, $2.4s", "Gives the first half of the state after four rounds of SHA-256"),
    sha("sha256h2", &[V4I32; 3], |ty, x| scrambled("sha256h2", ty, x))
        .by("sha256h2 $d:q, $1:q, $2.4s", "Gives the second half of the state after four rounds of SHA-256"),
    sha("sha256su0", &[V4I32; 2], |ty, x| scrambled("sha256su0", ty, x)).by("sha256su0 $d.4s, $1.4s", SCHEDULE),
    sha("sha256su1", &[V4I32; 3], |ty, x| scrambled("sha256su1", ty, x)).by("sha256su1 $d.4s, $1.4s, $2.4s", SCHEDULE),
];

const fn checksum(name: &'static str, params: &'static [Type], text: &'static str, meaning: Definition) -> Entry {
    let entry = opaque(name, Exactly(Type::I32, params), &[], meaning);
    entry.by(text, "Takes more bytes into a CRC-32 checksum").keeping_scalars().needs(CRC)
}

const fn aes(name: &'static str, params: &'static [Type], meaning: Definition) -> Entry {
    opaque(name, Exactly(V16I8, params), &[], meaning).needs(AES)
}

const fn sha(name: &'static str, params: &'static [Type], meaning: Definition) -> Entry {
    opaque(name, Exactly(V4I32, params), &[], meaning).needs(SHA2)
}

/// Only one word of the second operand counts.
fn sha1_rounds(name: &str, ty: Type, operands: &[Pattern]) -> Pattern {
    let [state, word, message] = unpack(operands);
    scrambled(name, ty, &[state, view(word, Type::I32), message])
}

fn sha1_rotation(ty: Type, operands: &[Pattern]) -> Pattern {
    let word = view(operands[0].clone(), Type::I32);
    view(node(Op::Ternary(Ternary::FShl), Type::I32, [word.clone(), word, num(Type::I32, 30)]), ty)
}
