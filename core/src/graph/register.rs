//! Machine registers, and the mode that a vector unit must be in.

/// A register, numbered within its bank as its target encodes it, or a group of neighbouring vector registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u8);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bank {
    General,
    Vector,
    /// Only on a target whose floats do not live in its vector registers.
    Float,
}

/// A set of single registers.
pub type RegisterSet = u128;

impl Register {
    const BANK: u8 = 32;
    /// A group is this, plus its place in the binary tree whose leaves, from 32 on, are the vector registers.
    const GROUPS: u8 = 96;

    pub const fn vector(number: u8) -> Self {
        Self(Self::BANK + number)
    }

    pub const fn float(number: u8) -> Self {
        Self(2 * Self::BANK + number)
    }

    /// `width` vector registers. It is a power of two, and `first` a multiple of it.
    pub const fn group(first: u8, width: u8) -> Self {
        debug_assert!(first.is_multiple_of(width));
        if width == 1 { Self::vector(first) } else { Self(Self::GROUPS + (Self::BANK + first) / width) }
    }

    pub const fn bank(self) -> Bank {
        match self.0 / Self::BANK {
            0 => Bank::General,
            2 => Bank::Float,
            _ => Bank::Vector,
        }
    }

    pub const fn is_vector(self) -> bool {
        matches!(self.bank(), Bank::Vector)
    }

    /// How many registers it takes.
    pub const fn width(self) -> u8 {
        if self.0 < Self::GROUPS { 1 } else { Self::BANK >> (self.0 - Self::GROUPS).ilog2() }
    }

    /// Of a group, that of its first register.
    pub const fn number(self) -> u8 {
        self.0 % Self::BANK * self.width() % Self::BANK
    }

    /// The group of this width that begins where it does. Only vector registers form groups.
    pub const fn widened(self, width: u8) -> Self {
        if self.is_vector() { Self::group(self.number(), width) } else { self }
    }

    pub const fn first(self) -> Self {
        if self.0 < Self::GROUPS { self } else { Self::vector(self.number()) }
    }

    /// The single register that is this many further on.
    pub const fn after(self, count: u8) -> Self {
        Self(self.0 + count)
    }

    pub const fn set(self) -> RegisterSet {
        ((1 << self.width()) - 1) << self.first().0
    }
}

/// A set of modes of a vector unit: those in which an instruction does its job, or those that the unit may be in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mode {
    /// One bit for each pairing of a lane width with a size of group, in the target's own numbering.
    pub shapes: u32,
    /// The shape that a reader would expect.
    pub natural: u8,
    /// The least and the greatest number of lanes that are worked on.
    pub lanes: (u8, u8),
    /// The register that holds that number instead, which is then known only as the code runs.
    pub length: Option<Register>,
    /// The lanes past those keep their values.
    pub keeps_tail: bool,
    /// The lanes that a mask leaves out keep their values.
    pub keeps_masked: bool,
}

impl Mode {
    /// The `lanes` of an instruction that pays their number no heed.
    pub const ANY_LANES: (u8, u8) = (0, u8::MAX);

    /// The modes that are in both sets. Only `self`, which is set first, can bring a length in a register.
    pub fn and(self, other: Self) -> Option<Self> {
        let (shapes, lanes) =
            (self.shapes & other.shapes, (self.lanes.0.max(other.lanes.0), self.lanes.1.min(other.lanes.1)));
        let mut naturals = [self.natural, other.natural, shapes.trailing_zeros() as u8].into_iter();
        let agree_on_length = self.length == other.length || other.lanes == Self::ANY_LANES;
        (shapes != 0 && lanes.0 <= lanes.1 && agree_on_length).then(|| Self {
            shapes,
            natural: naturals.find(|&shape| shapes >> shape & 1 != 0).unwrap_or_default(),
            lanes,
            length: self.length,
            keeps_tail: self.keeps_tail || other.keeps_tail,
            keeps_masked: self.keeps_masked || other.keeps_masked,
        })
    }

    /// Whether every mode of `other` is in this set.
    pub fn admits(self, other: Self) -> bool {
        other.and(self) == Some(other)
    }
}
