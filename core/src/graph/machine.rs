//! The description of a machine instruction. One description serves selection, interpretation and printing.

use super::{BlockId, Op, Type};
use std::hash::{Hash, Hasher};

/// A machine instruction in the graph.
///
/// Its operands are the chain if it has one, then one per slot, then the address's base and its index or step. Its
/// results are its values, then the stepped base of a post-indexed access, then the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    pub instruction: &'static Instruction,
    /// The immediate of a shuffle.
    pub immediate: u16,
    pub address: Option<Address>,
    /// Where a conditional branch goes if its condition is true, and if it is false.
    pub targets: Option<[BlockId; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// The base plus a constant.
    Offset(i32),
    /// The base, plus an index shifted left, plus a constant.
    Indexed { shift: u8, offset: i32 },
    /// The base, which is then stepped by a constant.
    PostConstant(i32),
    /// The base, which is then stepped by a register.
    PostRegister,
}

impl Address {
    pub fn operands(self) -> usize {
        1 + usize::from(matches!(self, Address::Indexed { .. } | Address::PostRegister))
    }

    pub fn is_post_indexed(self) -> bool {
        matches!(self, Address::PostConstant(_) | Address::PostRegister)
    }
}

/// One row of a target's table.
#[derive(Debug)]
pub struct Instruction {
    /// Its place in the table.
    pub number: u32,
    /// The assembly template; see `passes::emit`. It is empty if the result is already in its operand's register.
    pub text: String,
    /// What it computes from its slots.
    pub meaning: Pattern,
    pub slots: Vec<Slot>,
    /// The lowest feature level that has it.
    pub level: u8,
    /// Which addresses it takes, in the target's own terms.
    pub addressing: u8,
    pub registers: Constraints,
}

impl Instruction {
    pub fn is_free(&self) -> bool {
        self.text.is_empty()
    }

    /// The mnemonic of each line.
    pub fn mnemonics(&self) -> impl Iterator<Item = &str> {
        self.text.split("; ").filter_map(|line| line.split(' ').next()).filter(|word| !word.is_empty())
    }
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Instruction {}

impl Hash for Instruction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

/// An operand of an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub ty: Type,
    pub kind: SlotKind,
}

/// From the bits of a constant, or of each lane of a splat, and their width: the number to print, if it fits.
pub type Encoding = fn(u128, u32) -> Option<i128>;

#[derive(Clone, Copy, Debug)]
pub enum SlotKind {
    Register,
    Immediate(Encoding),
    /// A constant that is read from the constant pool.
    Pooled,
    /// The address of a global that is in the same linked object, or is not.
    Symbol { near: bool },
    /// The address of a stack slot.
    Frame,
}

/// An expression over an instruction's slots.
#[derive(Clone, Debug)]
pub enum Pattern {
    Slot(u8, Slot),
    /// This number in every lane.
    Number(Type, i128),
    /// A generic operation. Patterns leave out its chain.
    Node(Op, Type, Vec<Pattern>),
    /// The instruction's address, as the operand of a load or a store.
    Address,
    /// A shuffle of the bytes of the slots.
    Shuffle(Shuffle),
}

impl Pattern {
    pub fn ty(&self) -> Type {
        match self {
            Pattern::Slot(_, slot) => slot.ty,
            Pattern::Number(ty, _) | Pattern::Node(_, ty, _) => *ty,
            Pattern::Address => Type::I64,
            Pattern::Shuffle(_) => Type::I8.times(16),
        }
    }
}

/// For each byte of a register: a byte of the first input (0 to 15), one of the second (16 to 31), or a marker.
pub type ByteMask = [u8; 16];
pub const ZERO_BYTE: u8 = 32;
pub const ANY_BYTE: u8 = 33;

/// A shuffle instruction, as a function from its immediate to its mask.
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// The width of the lanes that it moves, in bytes.
    pub width: u8,
    /// The mask of each immediate that it has.
    pub masks: Vec<(u16, ByteMask)>,
    /// It runs in the floating-point domain.
    pub float: bool,
}

impl Shuffle {
    pub fn mask(&self, immediate: u16) -> &ByteMask {
        &self.masks[self.masks.partition_point(|(each, _)| *each < immediate)].1
    }
}

/// A register, numbered as its target encodes it. Vector registers count from `Register::VECTOR`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Register(pub u8);

impl Register {
    const VECTOR: u8 = 32;

    pub const fn vector(number: u8) -> Self {
        Self(Self::VECTOR + number)
    }

    pub const fn is_vector(self) -> bool {
        self.0 >= Self::VECTOR
    }

    pub const fn number(self) -> u8 {
        self.0 % Self::VECTOR
    }
}

/// What an instruction asks of the register allocator.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// The result overwrites this slot.
    pub tied: Option<u8>,
    /// The result is written before the last operand is read.
    pub early: bool,
    /// Slots that must be in a certain register.
    pub fixed: Vec<(u8, Register)>,
    /// The registers that its values come out in, if they are fixed.
    pub results: Vec<Register>,
    /// Registers that it destroys. No operand may be in one, unless it is fixed there.
    pub clobbers: Vec<Register>,
}
