//! Where each byte of a register comes from, among any number of vectors.

use crate::analysis::lanes::KnownBytes;
use crate::graph::{Value, WIDEST_BYTES};
use smallvec::SmallVec;
use std::ops::{Deref, DerefMut};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Byte {
    Any,
    Zero,
    /// The number of a source, and a byte of it.
    Of(u8, u8),
}

impl Byte {
    pub fn of(source: usize, byte: usize) -> Self {
        Self::Of(source as u8, byte as u8)
    }
}

pub type Inputs = SmallVec<[Value; 4]>;

/// Those of a register of one segment, or of two.
#[derive(Clone, PartialEq)]
pub struct Bytes {
    all: [Byte; WIDEST_BYTES],
    count: u8,
    /// Vectors that are not bitcasts. Some may not be read, and of two that are the same only the first is.
    sources: Inputs,
}

impl Bytes {
    #[inline(always)]
    pub fn new(count: usize, sources: Inputs, mut byte: impl FnMut(usize) -> Byte) -> Self {
        let mut bytes = Self { all: [Byte::Any; WIDEST_BYTES], count: count as u8, sources };
        bytes.iter_mut().enumerate().for_each(|(place, each)| *each = byte(place));
        for later in 1..bytes.sources.len() {
            let first = bytes.number(bytes.sources[later]);
            if usize::from(first) != later {
                bytes.replace(later as u8, |at| Byte::Of(first, at));
            }
        }
        bytes
    }

    /// That of a source, or the next if the vector is none.
    pub fn number(&self, vector: Value) -> u8 {
        self.sources.iter().take_while(|&&source| source != vector).count() as u8
    }

    /// Gives the places that read a source what `new` makes of the byte that they read.
    fn replace(&mut self, source: u8, new: impl Fn(u8) -> Byte) {
        for byte in self.iter_mut() {
            if let Byte::Of(own, at) = *byte
                && own == source
            {
                *byte = new(at);
            }
        }
    }

    /// The vectors that are read, oldest first.
    pub fn inputs(&self) -> Inputs {
        let mut read = 0u64;
        for byte in self.iter() {
            if let Byte::Of(source, _) = *byte {
                read |= 1 << source;
            }
        }
        let mut inputs = Inputs::new();
        for (number, &source) in self.sources.iter().enumerate() {
            if read >> number & 1 != 0 {
                inputs.insert(inputs.partition_point(|&older| older < source), source);
            }
        }
        inputs
    }

    /// One bit for each byte of the input that is read.
    pub fn read_of(&self, input: Value) -> u32 {
        let (source, mut read) = (self.number(input), 0);
        for byte in self.iter() {
            if let Byte::Of(own, at) = *byte {
                read |= u32::from(own == source) << at;
            }
        }
        read
    }

    /// No longer reads the bytes of an input that are known.
    pub fn forget(&mut self, input: Value, known: KnownBytes) {
        let source = self.number(input);
        self.replace(source, |at| match () {
            () if known.zero >> at & 1 != 0 => Byte::Zero,
            () if known.undefined >> at & 1 != 0 => Byte::Any,
            () => Byte::Of(source, at),
        });
    }

    /// Reads what an input is made of, in place of that input.
    pub fn look_through(&mut self, input: Value, below: &Bytes) {
        let mut numbers = SmallVec::<[u8; 8]>::new();
        for &source in &below.sources {
            numbers.push(self.number(source));
            if !self.sources.contains(&source) {
                self.sources.push(source);
            }
        }
        self.replace(self.number(input), |at| match below[usize::from(at)] {
            Byte::Of(source, at) => Byte::Of(numbers[usize::from(source)], at),
            marker => marker,
        });
    }
}

impl Deref for Bytes {
    type Target = [Byte];

    fn deref(&self) -> &[Byte] {
        &self.all[..self.count.into()]
    }
}

impl DerefMut for Bytes {
    fn deref_mut(&mut self) -> &mut [Byte] {
        &mut self.all[..self.count.into()]
    }
}
