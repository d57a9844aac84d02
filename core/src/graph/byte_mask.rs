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

/// The first byte of each lane of this width, or a marker. A lane must be whole: see [`widest_lanes`].
pub fn lanes_of(mask: &ByteMask, width: usize) -> impl ExactSizeIterator<Item = u8> {
    mask.chunks(width).map(first_byte)
}

/// What a lane's first entry is, or would be if it were not free.
fn first_byte(lane: &[u8]) -> u8 {
    match lane.iter().position(|&byte| byte != ANY_BYTE) {
        None => ANY_BYTE,
        Some(at) if lane[at] == ZERO_BYTE => ZERO_BYTE,
        Some(at) => lane[at].wrapping_sub(at as u8),
    }
}

/// The greatest width in bytes, up to 8, at which a mask moves only whole lanes.
pub fn widest_lanes(mask: &ByteMask) -> usize {
    [8, 4, 2].into_iter().find(|&width| mask.chunks(width).all(is_whole)).unwrap_or(1)
}

/// Whether the entries of a lane are free, zero, or the bytes of one lane in order.
fn is_whole(lane: &[u8]) -> bool {
    let first = first_byte(lane);
    let is_aligned = usize::from(first) % lane.len() == 0;
    let expected = |at: u8| if first == ZERO_BYTE { first } else { first.wrapping_add(at) };
    lane.iter().zip(0..).all(|(&byte, at)| byte == ANY_BYTE || (is_aligned && byte == expected(at)))
}
