//! Questions about a mask, answered for all sixteen bytes at once. The search asks them millions of times.
//!
//! A byte is below 32 if it has a source, so bit 4 says which; bit 5 marks `ZERO_BYTE`, or with bit 0 `ANY_BYTE`.

use crate::graph::{ANY_BYTE, ByteMask, ZERO_BYTE};

const _: () = assert!(ZERO_BYTE == 32 && ANY_BYTE == 33);

/// A set of places, one bit each.
pub type Places = u16;

const ONES: u128 = u128::MAX / 255;
const IN_PLACE: u128 = 0x0f0e_0d0c_0b0a_0908_0706_0504_0302_0100;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Packed(u128);

/// The places whose bytes have bit 0 set.
#[inline(always)]
fn odd(bytes: u128) -> Places {
    let gather = |half: u64| (half & ONES as u64).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    (gather(bytes as u64) | gather((bytes >> 64) as u64) << 8) as Places
}

/// The places whose bytes, which are below 64, are not 0.
#[inline(always)]
fn nonzero(bytes: u128) -> Places {
    odd((bytes + 63 * ONES) >> 6)
}

impl Packed {
    #[inline(always)]
    pub fn of(mask: &ByteMask) -> Self {
        Self(u128::from_le_bytes(*mask))
    }

    /// The places that take a byte of a source.
    #[inline(always)]
    pub fn filled(self) -> Places {
        odd(!self.0 >> 5)
    }

    pub fn filled_by_second(self) -> Places {
        odd(self.0 >> 4)
    }

    #[inline(always)]
    pub fn zeros(self) -> Places {
        odd(self.0 >> 5 & !self.0)
    }

    #[inline(always)]
    pub fn free(self) -> Places {
        odd(self.0 >> 5 & self.0)
    }

    #[inline(always)]
    pub fn reads(self, source: usize) -> bool {
        (if source == 0 { !(self.0 | self.0 >> 1) } else { self.0 }) & (16 * ONES) != 0
    }

    /// No byte leaves its place, whichever source it comes from.
    #[inline(always)]
    pub fn is_in_place(self) -> bool {
        nonzero((self.0 ^ IN_PLACE) & (15 * ONES)) & self.filled() == 0
    }

    /// Its place in a table of `size` slots.
    #[inline(always)]
    pub fn slot(self, size: usize) -> usize {
        const ODD: u64 = 0x9e37_79b9_7f4a_7c15;
        let folded = (self.0 as u64).wrapping_mul(ODD).rotate_left(32) ^ (self.0 >> 64) as u64;
        (folded.wrapping_mul(ODD) >> 48) as usize % size
    }

    /// With `ANY_BYTE` for `ZERO_BYTE`.
    pub fn without_zeros(self) -> ByteMask {
        (self.0 | self.0 >> 5 & ONES).to_le_bytes()
    }

    /// Turns `ANY_BYTE` into 0, and back.
    #[inline(always)]
    pub fn toggle_free(self) -> ByteMask {
        (self.0 ^ (ANY_BYTE as u128 * ONES)).to_le_bytes()
    }

    /// With both sources read as source 0.
    pub fn of_first_source(self) -> ByteMask {
        (self.0 & !(16 * ONES)).to_le_bytes()
    }

    pub fn differences(self, other: Self) -> Places {
        nonzero(self.0 ^ other.0)
    }

    /// The one mask that gives both, if they want the same wherever both want something.
    pub fn merged(self, other: Self) -> Option<ByteMask> {
        let free = (self.0 >> 5 & self.0 & ONES) * 255;
        let agree = self.differences(other) & !self.free() & !other.free() == 0;
        agree.then(|| (self.0 & !free | other.0 & free).to_le_bytes())
    }

    /// The pairs of places in `among` whose bytes are the same, and those whose bytes differ. A pair is a distance
    /// from 1 to 8 and a place.
    pub fn pairs(self, among: Places) -> (u128, u128) {
        let (mut same, mut different, mut turned) = (0, 0, self.0);
        for distance in 1..=8 {
            turned = turned.rotate_right(8);
            let (both, differ) = (among & among.rotate_right(distance), nonzero(self.0 ^ turned));
            same = same << 16 | u128::from(both & !differ);
            different = different << 16 | u128::from(both & differ);
        }
        (same, different)
    }

    /// As [`crate::graph::widest_lanes`].
    pub fn widest_lanes(self) -> usize {
        let (filled, free) = ((!self.0 >> 5 & ONES) * 255, (self.0 >> 5 & self.0 & ONES) * 255);
        let misplaced = (self.0 ^ IN_PLACE) & filled;
        // The bits that some byte of a lane has, and those that all have. They may differ only within the lane.
        let (mut some, mut all, mut width) = (self.0 & !free, self.0 | free, 1);
        while width < 8 {
            (some, all) = (some | some >> (8 * width), all & all >> (8 * width));
            let within = (2 * width as u128 - 1) * ONES;
            let firsts = [u128::MAX / 0xffff, u128::MAX / 0xffff_ffff, 1 << 64 | 1][width / 2] * 255;
            if misplaced & within != 0 || some & !all & !within & firsts != 0 {
                break;
            }
            width *= 2;
        }
        width
    }
}

/// The set of the sources' bytes that a mask reads.
pub fn bytes_read(mask: &ByteMask) -> u32 {
    let mut set = 0u64;
    for &byte in mask {
        set |= 1 << byte;
    }
    set as u32
}

/// Removes the lowest member of a set.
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
