//! How values cross a call. The graph has no aggregates: each scalar or vector in one is a value of its own.

use super::Type;
use std::sync::Arc;

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Typed>,
    pub results: Vec<Typed>,
    /// For each argument as it is written, the aggregate that it is. Empty if none is one.
    pub aggregates: Vec<Option<Arc<Aggregate>>>,
    pub result_aggregate: Option<Arc<Aggregate>>,
    /// If the callee takes a variable number of arguments, how many it names.
    pub variadic: Option<usize>,
    /// It has `fastcc`.
    pub fast: bool,
}

impl Signature {
    pub fn types(&self) -> impl Iterator<Item = Type> {
        self.params.iter().chain(&self.results).map(|typed| typed.ty)
    }

    /// Each argument as it is written: the places of its values, and the aggregate that it is.
    pub fn arguments(&self) -> Vec<(std::ops::Range<usize>, Option<&Aggregate>)> {
        let count = self.params.iter().filter(|param| param.duty != Duty::Callee).count();
        let mut arguments = Vec::new();
        let mut next = 0;
        while next < count || arguments.len() < self.aggregates.len() {
            let aggregate = self.aggregates.get(arguments.len()).and_then(Option::as_deref);
            let length = aggregate.map_or(1, |aggregate| aggregate.members.len());
            arguments.push((next..next + length, aggregate));
            next += length;
        }
        arguments
    }
}

/// A struct or an array.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Aggregate {
    /// Its type, as IR has it.
    pub text: String,
    pub members: Vec<Member>,
    pub size: u32,
    pub is_array: bool,
}

/// A scalar or a vector, at any depth of an aggregate.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Member {
    pub ty: Type,
    /// In bytes.
    pub offset: u32,
    /// The indices that `extractvalue` reaches it by.
    pub path: Vec<u64>,
}

impl Member {
    /// A name like that of the whole: `%pair.1`, or `%m7.1` for the numbered `%7`.
    pub fn name(&self, whole: &str) -> String {
        let path = self.path(".");
        match whole.strip_suffix('"') {
            Some(open) => format!("{open}.{path}\""),
            None if whole[1..].starts_with(|first: char| first.is_ascii_digit()) => format!("%m{}.{path}", &whole[1..]),
            None => format!("{whole}.{path}"),
        }
    }

    pub fn path(&self, separator: &str) -> String {
        self.path.iter().map(u64::to_string).collect::<Vec<_>>().join(separator)
    }
}

/// What a parameter is for, where the calling convention cares.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Duty {
    Value,
    /// `sret`: it points to where the result goes.
    Result,
    /// `byval`: the callee gets a copy of what it points to.
    Copy {
        size: u16,
        align: u8,
    },
    /// The last of an indirect call, which is the function.
    Callee,
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub ty: Type,
    pub extension: Extension,
    /// It has `noundef`.
    pub defined: bool,
    /// The classes that its `nofpclass` makes poison. A proof has a node for them instead.
    pub excluded: u16,
    pub duty: Duty,
    /// Its `alignstack`, or zero.
    pub stack_align: u8,
}

impl Typed {
    pub const fn plain(ty: Type) -> Self {
        Self { ty, extension: Extension::Any, defined: false, excluded: 0, duty: Duty::Value, stack_align: 0 }
    }
}

/// What fills the rest of a register that holds a narrow integer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Extension {
    Any,
    Zero,
    Sign,
}

impl Extension {
    pub fn cast(self) -> super::Cast {
        match self {
            Extension::Any => super::Cast::AnyExt,
            Extension::Zero => super::Cast::ZExt,
            Extension::Sign => super::Cast::SExt,
        }
    }
}

/// How a calling convention cuts one value into registers.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Passing {
    pub whole: Type,
    /// Each lane is extended to this width first.
    pub lane_bits: u8,
    pub extension: Extension,
    /// The type of each register. The lanes fill them in order, and what is left over is undefined.
    pub part: Type,
    pub parts: u16,
    /// If an argument travels through memory, how many parts do not; the place after theirs holds the address. The
    /// other parts lie there one after the other.
    pub indirect: Option<u16>,
    /// The bits above a half are all set.
    pub is_boxed: bool,
}

/// How a function's results get to its caller.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Delivery {
    /// One for each result.
    Registers(Vec<Passing>),
    /// Each at its offset from an address that the caller passes last, in this many bytes.
    Memory(Vec<(u32, Type)>, u32),
}

impl Delivery {
    /// The types of the registers that come back. From memory, that is the address.
    pub fn parts(&self) -> Vec<Type> {
        match self {
            Delivery::Registers(all) => all.iter().flat_map(|each| vec![each.part; each.parts.into()]).collect(),
            Delivery::Memory(..) => vec![Type::I64],
        }
    }

    /// The result that the register with this index is a part of, and which part it is.
    pub fn part(&self, mut index: u32) -> Option<(Passing, u32)> {
        let Delivery::Registers(all) = self else { return None };
        for &passing in all {
            match index.checked_sub(passing.parts.into()) {
                Some(rest) => index = rest,
                None => return Some((passing, index)),
            }
        }
        None
    }
}

impl Default for Delivery {
    fn default() -> Self {
        Delivery::Registers(Vec::new())
    }
}

impl Passing {
    /// How many registers or stack slots it takes.
    pub fn places(self) -> u16 {
        self.indirect.map_or(self.parts, |direct| direct + 1)
    }

    /// The parts of an argument that lie in memory, each with its offset.
    pub fn in_memory(self) -> impl Iterator<Item = (u16, u32)> {
        (self.indirect.unwrap_or(self.parts)..self.parts).zip((0..).step_by(self.part.bytes() as usize))
    }
    /// The type of the value once its lanes are extended.
    pub fn extended(self) -> Type {
        if self.whole.is_float() { self.whole } else { self.whole.with_bits(self.lane_bits.into()) }
    }
}
