//! A hash that is the same natively and in wasm, so that the same input takes the same steps.

use std::hash::{Hash, Hasher};

pub fn stable_hash(value: impl Hash) -> u64 {
    let mut hasher = Stable(0x9e37_79b9_7f4a_7c15);
    value.hash(&mut hasher);
    hasher.finish()
}

/// Spreads every bit of `x` over the whole result (the finaliser of SplitMix64).
pub fn mix(mut x: u64) -> u64 {
    x = (x ^ x >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    x = (x ^ x >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    x ^ x >> 31
}

struct Stable(u64);

macro_rules! as_one_word {
    ($($method:ident: $ty:ty),*) => { $(fn $method(&mut self, value: $ty) { self.write_u64(value as u64) })* };
}

impl Hasher for Stable {
    fn finish(&self) -> u64 {
        mix(self.0)
    }

    fn write(&mut self, bytes: &[u8]) {
        let (words, rest) = bytes.as_chunks();
        for &word in words {
            self.write_u64(u64::from_be_bytes(word));
        }
        if !rest.is_empty() {
            self.write_u64(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
    }

    fn write_u64(&mut self, word: u64) {
        let product = (self.0 ^ word).wrapping_mul(0xf135_7aea_2e62_a9c5);
        self.0 = product ^ product >> 29;
    }

    as_one_word!(write_u8: u8, write_u16: u16, write_u32: u32, write_usize: usize, write_isize: isize);
}
