//! Functions, globals, and how values cross a call.

use super::{Graph, Type};
use crate::{Diagnostic, Span};
use rustc_hash::FxHashMap;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub struct Function {
    /// Without the `@` and quotes, escapes undone.
    pub name: String,
    pub linkage: Linkage,
    pub signature: Signature,
    /// Each parameter's name with its `%`, as written.
    pub param_names: Vec<String>,
    /// The `define` line up to the brace, cut where each parameter's name goes.
    pub header: Vec<String>,
    /// Where its name stands.
    pub span: Span,
    /// Why no code may be made for it, whatever its body: a foreign calling convention, `byval`, a 32-bit layout.
    pub refusal: Option<Diagnostic>,
    /// Why its body may not even be rewritten or run: its data layout is not ours.
    pub foreign_layout: bool,
    pub graph: Graph,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Signature {
    pub params: Vec<Typed>,
    pub returns: Option<Typed>,
    /// If the callee takes a variable number of arguments, how many it names.
    pub variadic: Option<usize>,
}

/// A parameter or a result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Typed {
    pub ty: Type,
    pub extension: Extension,
    /// It has `noundef`.
    pub defined: bool,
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
    /// If it travels through memory, how many parts do not; the place after theirs holds the address. The other parts of
    /// an argument lie there one after the other. A result lies there whole, and the caller passes that address last.
    pub indirect: Option<u16>,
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Linkage {
    External,
    /// `weak`, `linkonce`, `common` and their kin.
    Weak,
    /// `internal` or `private`.
    Local,
}

/// A global variable, or a function seen as a symbol. Its name identifies it.
#[derive(Clone, Debug)]
pub struct Global {
    /// Without the `@` and quotes, escapes undone.
    pub name: String,
    pub linkage: Linkage,
    /// It is in the same linked object as its users, so they need no table of addresses.
    pub near: bool,
    pub constant: bool,
    pub align: u32,
    /// The initialiser of a variable that this module defines.
    pub data: Option<Vec<Datum>>,
    /// Why we cannot emit or address it: it is thread-local, or its initialiser is a constant expression.
    pub unsupported: Option<String>,
}

/// A module's variables, in order.
#[derive(Default)]
pub struct Variables {
    pub all: Vec<Arc<Global>>,
    places: FxHashMap<String, usize>,
}

impl Variables {
    pub fn push(&mut self, variable: Arc<Global>) {
        self.places.insert(variable.name.clone(), self.all.len());
        self.all.push(variable);
    }

    pub fn place_of(&self, name: &str) -> Option<usize> {
        self.places.get(name).copied()
    }
}

impl Global {
    /// A symbol that something else defines.
    pub fn external(name: &str) -> Self {
        let (name, linkage) = (name.to_owned(), Linkage::External);
        Self { name, linkage, near: false, constant: false, align: 1, data: None, unsupported: None }
    }

    /// A byte of a constant's initialiser, if it is plain data.
    pub fn constant_byte(&self, mut offset: u64) -> Option<u8> {
        for datum in self.data.as_ref().filter(|_| self.constant && self.linkage != Linkage::Weak)? {
            match datum {
                Datum::Bytes(bytes) if offset < datum.size() => return Some(bytes[offset as usize]),
                Datum::Zeros(_) if offset < datum.size() => return Some(0),
                _ => offset = offset.checked_sub(datum.size())?,
            }
        }
        None
    }
}

impl PartialEq for Global {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name
    }
}

impl Eq for Global {}

impl std::hash::Hash for Global {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Datum {
    Bytes(Vec<u8>),
    Zeros(u64),
    /// The address of the global with this name, plus an offset.
    Address(String, i64),
}

impl Datum {
    pub fn size(&self) -> u64 {
        match self {
            Datum::Bytes(bytes) => bytes.len() as u64,
            Datum::Zeros(count) => *count,
            Datum::Address(..) => 8,
        }
    }
}
