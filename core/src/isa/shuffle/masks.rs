//! Questions about a mask, answered for all sixteen bytes at once. The search asks them millions of times.
//!
//! | Entry | Bit 5 | Bit 4 | Bits 3 to 0 |
//! |---|---|---|---|
//! | A byte of a source | 0 | Which source | Which byte |
//! | `ZERO_BYTE`, 0x20 | 1 | 0 | 0 |
//! | `ANY_BYTE`, 0x21 | 1 | 0 | 1 |
//!
//! The examples show the first few entries in hexadecimal, and sets of places in binary, with place 0 last.

use crate::graph::{ANY_BYTE, ByteMask, SEGMENT_BYTES, ZERO_BYTE, byte_of};

const SOURCE_BIT: u32 = 4;
const MARKER_BIT: u32 = 5;

const _: () = assert!(byte_of(1, 0) == 1 << SOURCE_BIT && ZERO_BYTE == 1 << MARKER_BIT && ANY_BYTE == ZERO_BYTE + 1);

/// A set of places, one bit each.
pub type Places = u16;

/// 0x01 in every byte, so that `n * ONES` has `n` in every byte.
const ONES: u128 = u128::MAX / 255;
/// In every entry, the bit that names the source, and the bits that name a byte of it.
const SOURCE_BITS: u128 = ONES << SOURCE_BIT;
const BYTE_BITS: u128 = SOURCE_BITS - ONES;
/// The mask that leaves source 0 as it is.
const IN_PLACE: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed(u128);

/// The places whose bytes have bit 0 set: `01 00 03 02` gives 0b0101.
#[inline(always)]
fn odd(bytes: u128) -> Places {
    let low = odd_of_eight(bytes as u64);
    let high = odd_of_eight((bytes >> 64) as u64);
    (low | high << 8) as Places
}

/// The product is a sum of shifted copies, one of which takes bit 0 of byte n to bit 56 + n. For byte 2 it is that by
/// 0x04 << 40: 1 << 16 becomes 1 << 58. No two copies meet, so nothing carries.
#[inline(always)]
fn odd_of_eight(bytes: u64) -> u64 {
    (bytes & ONES as u64).wrapping_mul(0x0102_0408_1020_4080) >> 56
}

/// The places whose bytes, which are below 64, are not 0. Adding 63 carries those into bit 6: `00 01 21` becomes
/// `3f 40 60`, and gives 0b110.
#[inline(always)]
fn nonzero(bytes: u128) -> Places {
    odd((bytes + 63 * ONES) >> 6)
}

impl Packed {
    #[inline(always)]
    pub fn of(mask: &ByteMask) -> Self {
        Self(u128::from_le_bytes(*mask))
    }

    /// Each entry's marker bit, moved to its bit 0. The other bits are junk.
    #[inline(always)]
    fn markers(self) -> u128 {
        self.0 >> MARKER_BIT
    }

    /// 0xff in each entry that is `ANY_BYTE`: `13 20 21` gives `00 00 ff`.
    #[inline(always)]
    fn free_bytes(self) -> u128 {
        (self.markers() & self.0 & ONES) * 255
    }

    /// The places that take a byte of a source: `13 20 21` gives 0b001.
    #[inline(always)]
    pub fn filled(self) -> Places {
        odd(!self.markers())
    }

    /// The places that take a byte of source 1: `13 03 20` gives 0b001.
    pub fn filled_by_second(self) -> Places {
        odd(self.0 >> SOURCE_BIT)
    }

    /// The places of even markers: `13 20 21` gives 0b010.
    #[inline(always)]
    pub fn zeros(self) -> Places {
        odd(self.markers() & !self.0)
    }

    /// The places of odd markers: `13 20 21` gives 0b100.
    #[inline(always)]
    pub fn free(self) -> Places {
        odd(self.markers() & self.0)
    }

    #[inline(always)]
    pub fn reads(self, source: usize) -> bool {
        // With the marker bit shifted onto it, the source bit is clear only for source 0: `02 12 20` is `03 1b 30`.
        let second_or_marker = self.0 | self.0 >> (MARKER_BIT - SOURCE_BIT);
        let reading = if source == 0 { !second_or_marker } else { self.0 };
        reading & SOURCE_BITS != 0
    }

    /// No byte leaves its place, whichever source it comes from, as in `00 11 20 03`.
    #[inline(always)]
    pub fn is_in_place(self) -> bool {
        let moved = nonzero((self.0 ^ IN_PLACE) & BYTE_BITS);
        moved & self.filled() == 0
    }

    /// Its place in a table of `size` slots.
    #[inline(always)]
    pub fn slot(self, size: usize) -> usize {
        // Fibonacci hashing: this is 2⁶⁴ over the golden ratio, and the top bits of a product depend on all below.
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = (self.0 as u64).wrapping_mul(ODD).rotate_left(32) ^ (self.0 >> 64) as u64;
        (folded.wrapping_mul(ODD) >> 48) as usize % size
    }

    /// With `ANY_BYTE` for `ZERO_BYTE`, by making markers odd: `12 20 21` gives `12 21 21`.
    pub fn without_zeros(self) -> ByteMask {
        (self.0 | (self.markers() & ONES)).to_le_bytes()
    }

    /// Turns `ANY_BYTE` into 0, and back: `21 03` gives `00 22`, which gives `21 03`.
    #[inline(always)]
    pub fn toggle_free(self) -> ByteMask {
        (self.0 ^ (ANY_BYTE as u128 * ONES)).to_le_bytes()
    }

    /// With both sources read as source 0: `13 03 20` gives `03 03 20`.
    pub fn of_first_source(self) -> ByteMask {
        (self.0 & !SOURCE_BITS).to_le_bytes()
    }

    pub fn differences(self, other: Self) -> Places {
        nonzero(self.0 ^ other.0)
    }

    /// The one mask that gives both, if they want the same wherever both want something: `03 21 05` and
    /// `21 14 05` give `03 14 05`.
    pub fn merged(self, other: Self) -> Option<ByteMask> {
        let conflicts = self.differences(other) & !self.free() & !other.free();
        if conflicts != 0 {
            return None;
        }
        let free = self.free_bytes();
        Some(((self.0 & !free) | (other.0 & free)).to_le_bytes())
    }

    /// The pairs of places in `among` whose bytes are the same, and those whose bytes differ. A pair is a distance
    /// from 1 to 8 and a place, and each distance has a set of places. In `03 05 03`, place 0 is among the same at
    /// distance 2, and places 0 and 1 are among the different at distance 1. Distances wrap around, so 8 reach all.
    pub fn pairs(self, among: Places) -> (u128, u128) {
        let (mut same, mut different) = (0, 0);
        let mut turned = self.0;
        for distance in 1..=Places::BITS / 2 {
            turned = turned.rotate_right(u8::BITS);
            let both = among & among.rotate_right(distance);
            let differ = nonzero(self.0 ^ turned);
            same = same << Places::BITS | u128::from(both & !differ);
            different = different << Places::BITS | u128::from(both & differ);
        }
        (same, different)
    }

    /// As [`crate::graph::Routing::widest_lanes`]. It doubles the width for as long as two things hold of every lane:
    ///
    /// - Each byte keeps its offset in the lane. `06 07` has offsets 0 and 1 in a lane of 2, but `07 06` has not.
    /// - The entries agree in all bits above the offset. `06 07` do, but `06 09` are of two lanes.
    pub fn widest_lanes(self) -> usize {
        /// 0xff in the first byte of each lane of 2, 4 and 8 bytes.
        const FIRSTS: [u128; 3] = [u128::MAX / 0xffff * 255, u128::MAX / 0xffff_ffff * 255, (1 << 64 | 1) * 255];
        let filled = (!self.markers() & ONES) * 255;
        let misplaced = (self.0 ^ IN_PLACE) & filled;
        // A lane's first byte gathers the bits that some entry has, and those that all have. Free entries have no say.
        let mut some = self.0 & !self.free_bytes();
        let mut all = self.0 | self.free_bytes();
        let mut width = 1;
        for firsts in FIRSTS {
            some |= some >> (8 * width);
            all &= all >> (8 * width);
            let offset_bits = (2 * width as u128 - 1) * ONES;
            let disputed = some & !all & firsts;
            if misplaced & offset_bits != 0 || disputed & !offset_bits != 0 {
                break;
            }
            width *= 2;
        }
        width
    }
}

/// The set of the sources' bytes that a mask reads: `00 02 20` gives 0b101. The markers' bits are cut off.
pub fn bytes_read(mask: &ByteMask) -> u32 {
    let mut set = 0u64;
    for &byte in mask {
        set |= 1 << byte;
    }
    set as u32
}

/// One source's part of a set of the sources' bytes: for source 1, 0x0003_0100 gives 0x0003.
#[inline(always)]
pub fn bytes_of_source(set: u32, source: usize) -> Places {
    (set >> (SEGMENT_BYTES * source)) as Places
}

/// Removes the lowest member of a set. Subtracting 1 flips the bits up to it: 0b1100 & 0b1011 is 0b1000.
#[inline(always)]
pub fn take_lowest(set: &mut u64) -> Option<usize> {
    if *set == 0 {
        return None;
    }
    let member = set.trailing_zeros() as usize;
    *set &= *set - 1;
    Some(member)
}

/// A lane of up to four bytes, as one number.
#[inline(always)]
pub fn word<const N: usize>(bytes: &[u8; N]) -> u32 {
    let mut word = [0; 4];
    word[..N].copy_from_slice(bytes);
    u32::from_le_bytes(word)
}
