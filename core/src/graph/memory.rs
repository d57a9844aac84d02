//! The details of the operations on memory.

use super::Type;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StackSlot {
    /// Unique in its function.
    pub number: u32,
    pub size: u64,
    pub align: u32,
    /// What follows `alloca`, up to the alignment.
    pub text: String,
    /// For a `byval` parameter, its index, and its offset among the arguments on the stack. Variable arguments have
    /// the index of no parameter.
    pub incoming: Option<(u32, u32)>,
}

impl StackSlot {
    /// The alignment that the stack pointer has in every convention.
    pub const ALIGN: u32 = 16;

    /// Numbers from this one on are for the slots that the compiler adds, and no function's own slots reach it.
    const ADDED: u32 = 1 << 19;

    /// A slot that the compiler adds. The interpreter gives each number an address, so `serial` tells it from others.
    pub fn added(serial: u32, size: u32, text: String) -> Self {
        Self { number: Self::ADDED + serial % Self::ADDED, size: size.into(), align: Self::ALIGN, text, incoming: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Access {
    pub align: u32,
    pub volatile: bool,
    /// Once types are legal: memory holds only this many bits of a scalar integer. Zero if it holds them all.
    pub narrow: u8,
    /// A narrow load extends the sign.
    pub signed: bool,
    /// Only in IR.
    pub atomic: Option<Atomic>,
}

impl Access {
    pub const fn aligned(align: u32) -> Self {
        Self { align, volatile: false, narrow: 0, signed: false, atomic: None }
    }

    /// The same access, `offset` bytes further on.
    pub fn offset(self, offset: u32) -> Self {
        Self { align: 1 << (self.align | offset).trailing_zeros(), ..self }
    }

    /// The type in memory, for a register of type `ty`.
    pub fn memory(self, ty: Type) -> Type {
        if self.narrow == 0 { ty } else { Type::int(self.narrow.into()) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Bulk {
    Copy,
    Move,
    Set,
}

/// How an atomic access, or a fence, is ordered with other threads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Order {
    Unordered,
    Monotonic,
    Acquire,
    Release,
    AcquireRelease,
    Sequential,
}

impl Order {
    pub const NAMES: [(Order, &str); 6] = [
        (Order::Unordered, "unordered"),
        (Order::Monotonic, "monotonic"),
        (Order::Acquire, "acquire"),
        (Order::Release, "release"),
        (Order::AcquireRelease, "acq_rel"),
        (Order::Sequential, "seq_cst"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}

/// An atomic access counts as volatile, so that no rule moves, merges or drops it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Atomic {
    pub order: Order,
    /// It was written `volatile`.
    pub is_volatile: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Fence {
    Ordering(Order),
    /// No instruction. It holds the compiler alone to the order, and has any registers as operands after its chain.
    Barrier,
    /// Nothing after it runs.
    Trap,
    /// Keeps a sequentially consistent load behind any such store, however that was compiled.
    BeforeLoad,
    /// Exactly the instruction with this mnemonic, which an intrinsic asks for.
    Named(&'static str),
    /// The same, for one that destroys every vector register.
    Clearing(&'static str),
}

/// A hint that memory will be wanted soon.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Prefetch {
    pub is_write: bool,
    /// From 0, for data that is used once, to 3.
    pub locality: u8,
    /// It is for data, not for code.
    pub is_data: bool,
}

/// An access that touches only the lanes that a mask of `i1`s selects. Its operands are `[chain, vector, address,
/// mask]`, where a load's vector fills the other lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Masked {
    pub is_store: bool,
    pub spread: Spread,
    pub align: u32,
    /// It is one of `llvm.vp.*`, and has the operands of its call: see [`Self::operands`]. Lanes that it does not load
    /// are poison.
    pub has_length: bool,
}

/// What a masked access takes after its chain.
pub struct MaskedOperands<T> {
    pub vector: Option<T>,
    pub address: T,
    pub stride: Option<T>,
    pub mask: T,
    /// No lane from this one on is touched. More than the vector has is undefined behaviour.
    pub length: Option<T>,
}

/// Where the lanes of a masked access lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spread {
    /// Each at its own place in a vector.
    InPlace,
    /// Each at its own address.
    Scattered,
    /// The selected ones follow each other with no gaps.
    Packed,
    /// Each a fixed number of bytes after the one before.
    Strided,
}

impl Spread {
    pub fn name(self) -> &'static str {
        ["chosen lanes", "indexed", "packed", "strided"][self as usize]
    }
}

impl Masked {
    pub const fn new(is_store: bool, spread: Spread, align: u32) -> Self {
        Self { is_store, spread, align, has_length: false }
    }

    /// `None` if there are too few or too many.
    pub fn operands<T: Copy>(self, all: &[T]) -> Option<MaskedOperands<T>> {
        let mut rest = all.iter().copied();
        let mut take = |is_there: bool| if is_there { rest.next().map(Some) } else { Some(None) };
        let operands = MaskedOperands {
            vector: take(self.is_store || !self.has_length)?,
            address: take(true)??,
            stride: take(self.spread == Spread::Strided)?,
            mask: take(true)??,
            length: take(self.has_length)?,
        };
        rest.next().is_none().then_some(operands)
    }

    /// The intrinsic's name, after `llvm.`.
    pub fn name(self) -> &'static str {
        match (self.spread, self.is_store) {
            (Spread::InPlace, false) if self.has_length => "vp.load",
            (Spread::InPlace, true) if self.has_length => "vp.store",
            (Spread::Scattered, false) if self.has_length => "vp.gather",
            (Spread::Scattered, true) if self.has_length => "vp.scatter",
            (Spread::Strided, false) => "experimental.vp.strided.load",
            (Spread::Strided, true) => "experimental.vp.strided.store",
            (Spread::InPlace, false) => "masked.load",
            (Spread::InPlace, true) => "masked.store",
            (Spread::Scattered, false) => "masked.gather",
            (Spread::Scattered, true) => "masked.scatter",
            (Spread::Packed, false) => "masked.expandload",
            (Spread::Packed, true) => "masked.compressstore",
        }
    }
}

/// An intrinsic with an effect, which building the DAG spells out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Builtin {
    Trap,
    /// `[chain, table, offset]` gives the table's address plus the `i32` at that offset in it.
    LoadRelative,
    /// These work on a list of variable arguments. A copy's source is its last operand.
    ListStart,
    ListCopy,
    ListEnd,
}

impl Builtin {
    /// Each with its name after `llvm.`.
    pub const NAMES: &[(Builtin, &str)] = &[
        (Builtin::Trap, "trap"),
        (Builtin::LoadRelative, "load.relative"),
        (Builtin::ListStart, "va_start"),
        (Builtin::ListCopy, "va_copy"),
        (Builtin::ListEnd, "va_end"),
    ];

    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize].1
    }
}
