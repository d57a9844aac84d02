//! Shuffles of bytes. They work within a segment of a register, which may be all of it.

use super::Type;

/// How many bytes a shuffle instruction can move a byte across. A wider register is several such segments.
pub const SEGMENT_BYTES: usize = 16;
pub const SEGMENT: Type = Type::I8.times(SEGMENT_BYTES);

/// For each byte of a segment: a byte of either input, as [`byte_of`] numbers them, or a marker.
pub type ByteMask = [u8; SEGMENT_BYTES];
pub const ZERO_BYTE: u8 = byte_of(2, 0);
pub const ANY_BYTE: u8 = ZERO_BYTE + 1;

/// The entry of a mask that takes this byte of that input.
pub const fn byte_of(input: usize, byte: usize) -> u8 {
    (SEGMENT_BYTES * input + byte) as u8
}

/// The input and the byte that an entry takes. It must be no marker.
pub const fn source_of(entry: u8) -> (usize, usize) {
    (entry as usize / SEGMENT_BYTES, entry as usize % SEGMENT_BYTES)
}

/// Packs and pairwise operations count the lanes of a segment of their first operand, then those of the same segment of
/// the second, and so on. This gives the operand and the lane that are so counted as number `at`.
pub fn counted_together(operand: Type, at: usize) -> (usize, usize) {
    let each = operand.lanes().min(SEGMENT.recut(operand).lanes());
    (at / each % 2, at / (2 * each) * each + at % each)
}
