//! Bit vectors as expressions over variables. Equal expressions are one term, and each is simplified as it is made.

mod bits;
mod floats;
mod logic;
mod sums;
mod walk;
mod wiring;

pub use floats::FloatOp;
pub use walk::{Assignment, Shape};

use crate::eval::exact::{Bits, Number};
use crate::graph::ones;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::cell::{Cell, RefCell};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Side {
    #[default]
    Source,
    Target,
}

/// Who picks the value of a variable. A proof may pick the source's choices, and must hold for all of the rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    Input,
    /// Undefined bits, which each use may see differently.
    Undefined(Side),
    /// Bits that are picked once, as by `freeze`.
    Frozen(Side),
}

impl Role {
    fn mark(self) -> u8 {
        match self {
            Role::Input => 0,
            Role::Undefined(side) => 1 << side as u8,
            Role::Frozen(side) => 4 << side as u8,
        }
    }
}

/// A function of which only one thing is known: the same operands give the same result.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Unknown {
    /// Of a memory and an address.
    Byte,
    ByteIsPoison,
    /// Of a memory and a count: what that many calls leave of it.
    Memory,
    /// Of a memory, a count of calls, and the place of a lane among the last one's results.
    CallResult,
    CallResultIsPoison,
    /// Of a memory and a count of calls.
    CallReturns,
    Instruction(u32),
    Library(crate::graph::Math),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Kind {
    Constant(u128),
    /// With a serial number.
    Variable(Role, u32),
    Unknown(Unknown),
    /// The bits from this one on.
    Extract(u32),
    /// Lowest first.
    Concat,
    /// One bit, many times.
    Repeat,
    Not,
    And,
    Or,
    Xor,
    Choose,
    Equal,
    Less {
        with_sign: bool,
    },
    /// Of two or more. A constant comes first.
    Sum,
    Product,
    /// Unsigned, and only where no term is twice as wide.
    MulHigh,
    Quotient,
    Remainder,
    ShiftLeft,
    ShiftRight {
        with_sign: bool,
    },
    Float(FloatOp),
}

impl Kind {
    /// Its first two operands can trade places.
    pub fn commutes(self) -> bool {
        match self {
            Kind::And | Kind::Or | Kind::Xor | Kind::Equal | Kind::Sum | Kind::Product | Kind::MulHigh => true,
            Kind::Float(op) => op.commutes(),
            _ => false,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Node {
    kind: Kind,
    width: u32,
    operands: SmallVec<[u32; 4]>,
}

#[derive(Default)]
struct Store {
    nodes: Vec<Node>,
    /// For each node, the roles of the variables in it.
    marks: Vec<u8>,
    known: FxHashMap<Node, u32>,
}

/// All the terms of one proof.
#[derive(Default)]
pub struct Terms {
    store: RefCell<Store>,
    /// Whose undefined bits are being made.
    pub side: Cell<Side>,
    /// How many terms have been gone through.
    visits: Cell<u64>,
}

/// Past so many terms, or so many visits to them, a proof is given up.
const MOST_TERMS: usize = 1_000_000;
const MOST_VISITS: u64 = 20_000_000;

impl Terms {
    pub fn constant(&self, width: u32, bits: u128) -> Term<'_> {
        self.intern(Kind::Constant(bits & ones(width)), width, &[])
    }

    pub fn truth(&self, holds: bool) -> Term<'_> {
        self.constant(1, holds.into())
    }

    /// A new variable.
    pub fn variable(&self, role: Role, width: u32) -> Term<'_> {
        let serial = self.store.borrow().nodes.len() as u32;
        self.intern(Kind::Variable(role, serial), width, &[])
    }

    pub fn undefined(&self, width: u32) -> Term<'_> {
        self.variable(Role::Undefined(self.side.get()), width)
    }

    pub fn frozen(&self, width: u32) -> Term<'_> {
        self.variable(Role::Frozen(self.side.get()), width)
    }

    pub fn unknown<'a>(&'a self, function: Unknown, width: u32, operands: &[Term<'a>]) -> Term<'a> {
        self.intern(Kind::Unknown(function), width, operands)
    }

    pub fn any<'a>(&'a self, truths: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        truths.into_iter().fold(self.truth(false), |any, truth| any | truth)
    }

    pub fn all<'a>(&'a self, truths: impl IntoIterator<Item = Term<'a>>) -> Term<'a> {
        truths.into_iter().fold(self.truth(true), |all, truth| all & truth)
    }

    pub fn are_spent(&self) -> bool {
        self.store.borrow().nodes.len() > MOST_TERMS || self.visits.get() > MOST_VISITS
    }

    /// A term of exactly this form, or its value if the operands are constants.
    fn make<'a>(&'a self, kind: Kind, width: u32, operands: &[Term<'a>]) -> Term<'a> {
        let numbers: Option<SmallVec<[Number; 4]>> = operands.iter().map(|operand| operand.number()).collect();
        if let Some(numbers) = numbers {
            return self.constant(width, walk::compute(kind, width, &numbers).bits);
        }
        let mut operands = Operands::from_slice(operands);
        if kind.commutes() && operands[0].rank() > operands[1].rank() {
            operands.swap(0, 1);
        }
        self.intern(kind, width, &operands)
    }

    fn intern<'a>(&'a self, kind: Kind, width: u32, operands: &[Term<'a>]) -> Term<'a> {
        let node = Node { kind, width, operands: operands.iter().map(|operand| operand.id).collect() };
        let Store { nodes, marks, known } = &mut *self.store.borrow_mut();
        let id = *known.entry(node).or_insert_with_key(|node| {
            let own = if let Kind::Variable(role, _) = kind { role.mark() } else { 0 };
            marks.push(node.operands.iter().fold(own, |all, &operand| all | marks[operand as usize]));
            nodes.push(node.clone());
            nodes.len() as u32 - 1
        });
        Term { terms: self, id }
    }
}

pub type Operands<'a> = SmallVec<[Term<'a>; 4]>;

#[derive(Clone, Copy)]
pub struct Term<'a> {
    pub terms: &'a Terms,
    /// It is greater than those of its operands.
    id: u32,
}

impl<'a> Term<'a> {
    pub fn kind(self) -> Kind {
        self.terms.store.borrow().nodes[self.id as usize].kind
    }

    pub fn operands(self) -> Operands<'a> {
        self.terms.store.borrow().nodes[self.id as usize].operands.iter().map(|&id| Term { id, ..self }).collect()
    }

    pub fn operand(self, index: usize) -> Self {
        Term { id: self.terms.store.borrow().nodes[self.id as usize].operands[index], ..self }
    }

    /// Its bits, if it is a constant.
    pub fn value(self) -> Option<u128> {
        if let Kind::Constant(bits) = self.kind() { Some(bits) } else { None }
    }

    fn number(self) -> Option<Number> {
        Some(Number::new(self.width(), self.value()?))
    }

    pub fn is_zero(self) -> bool {
        self.value() == Some(0)
    }

    pub fn is_all_ones(self) -> bool {
        self.value() == Some(ones(self.width()))
    }

    /// It holds a variable of this role.
    pub fn has(self, role: Role) -> bool {
        self.terms.store.borrow().marks[self.id as usize] & role.mark() != 0
    }

    /// It holds a variable that a proof may pick.
    pub fn has_choice(self) -> bool {
        self.has(Role::Undefined(Side::Source)) || self.has(Role::Frozen(Side::Source))
    }

    /// The order of operands that commute: constants, then the oldest.
    fn rank(self) -> (bool, u32) {
        (self.value().is_none(), self.id)
    }
}

impl PartialEq for Term<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.id == other.id
    }
}

impl Eq for Term<'_> {}

impl PartialOrd for Term<'_> {
    fn partial_cmp(&self, other: &Self) -> Option<std::cmp::Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for Term<'_> {
    fn cmp(&self, other: &Self) -> std::cmp::Ordering {
        self.id.cmp(&other.id)
    }
}

impl std::hash::Hash for Term<'_> {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

impl std::fmt::Display for Term<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "t{}", self.id)
    }
}
