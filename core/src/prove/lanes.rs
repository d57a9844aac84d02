//! The prover's lanes: the exact meaning on terms, with a variable for each choice that the language leaves.

use super::terms::{Assignment, Role, Side, Term, Terms, Unknown};
use crate::eval::exact::{Bits, Exact, Formula, Lanes, Slice, Vector, is_nan};
use crate::graph::{Flags, Format, Math, Type};
use smallvec::SmallVec;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Symbol<'a> {
    pub bits: Term<'a>,
    /// One bit. From the DAG on, it is never set.
    pub poison: Term<'a>,
}

pub type Symbols<'a> = Vector<Symbol<'a>>;

impl<'a> Symbol<'a> {
    pub fn plain(bits: Term<'a>) -> Self {
        Self { bits, poison: bits.truth(false) }
    }

    pub fn choose(condition: Term<'a>, a: Self, b: Self) -> Self {
        Self { bits: condition.choose(a.bits, b.bits), poison: condition.choose(a.poison, b.poison) }
    }

    pub fn has_undefined(self) -> bool {
        let role = Role::Undefined(self.bits.terms.side.get());
        self.bits.has(role) || self.poison.has(role)
    }

    /// The same with a new variable of this role for each of its undefined ones. `done` ties several lanes together.
    pub fn repicked(self, role: Role, done: &mut Assignment<'a>) -> Self {
        let terms = self.bits.terms;
        let old = Role::Undefined(terms.side.get());
        let new = |leaf: Term<'a>| if leaf.is_variable() { terms.variable(role, leaf.width()) } else { leaf };
        let [bits, poison] = [self.bits, self.poison].map(|term| term.substitute(done, |part| part.has(old), new));
        Self { bits, poison }
    }

    /// What another use of it may see.
    pub fn again(self, done: &mut Assignment<'a>) -> Self {
        self.repicked(Role::Undefined(self.bits.terms.side.get()), done)
    }
}

impl<'a> Slice for Symbol<'a> {
    fn slice(vector: &Symbols<'a>, start: u32, width: u32) -> Self {
        let (own, terms) = (vector.ty.bits(), vector.cells[0].bits.terms);
        let (mut pieces, mut poison, mut done) = (SmallVec::<[Term; 8]>::new(), terms.truth(false), 0);
        while done < width {
            let (lane, skip) = ((start + done) / own, (start + done) % own);
            let Some(symbol) = vector.cells.get(lane as usize) else {
                pieces.push(terms.undefined(width - done));
                break;
            };
            let taken = (own - skip).min(width - done);
            pieces.push(symbol.bits.extract(skip, taken));
            poison = poison | symbol.poison;
            done += taken;
        }
        Self { bits: terms.concat(pieces), poison }
    }
}

#[derive(Clone, Copy)]
pub struct Symbolic<'a> {
    pub terms: &'a Terms,
    /// In IR, poison is a state of a whole lane. From the DAG on, it is merely undefined bits.
    pub ir: bool,
}

impl<'a> Symbolic<'a> {
    /// Any value of a type, which both sides are given.
    pub fn input(self, ty: Type) -> Symbols<'a> {
        Vector::new(ty, |_| {
            let bits = self.terms.variable(Role::Input, ty.bits());
            if self.ir { Symbol { bits, poison: self.terms.variable(Role::Input, 1) } } else { Symbol::plain(bits) }
        })
    }

    /// A lane that an unknown function gives. `poison` says whether it is that.
    pub fn given(self, [bits, poison]: [Unknown; 2], width: u32, operands: &[Term<'a>]) -> Symbol<'a> {
        let poison = if self.ir { self.terms.unknown(poison, 1, operands) } else { self.terms.truth(false) };
        Symbol { bits: self.terms.unknown(bits, width, operands), poison }
    }

    fn poisoned_by(self, operands: &[Symbol<'a>]) -> Term<'a> {
        self.terms.any(operands.iter().map(|operand| operand.poison))
    }

    fn function(self, function: Unknown, width: u32, operands: &[Symbol<'a>]) -> Symbol<'a> {
        let bits: SmallVec<[Term; 3]> = operands.iter().map(|operand| operand.bits).collect();
        Symbol { bits: self.terms.unknown(function, width, &bits), poison: self.poisoned_by(operands) }
    }

    /// Bits that an operation picks once, unless each use may see other operands.
    fn choice(self, width: u32, operands: &[Term<'a>]) -> Term<'a> {
        let is_open = operands.iter().any(|operand| operand.has(Role::Undefined(self.terms.side.get())));
        if is_open { self.terms.undefined(width) } else { self.terms.frozen(width) }
    }

    /// One of the results that the language allows.
    fn pick_result(self, formula: Formula, exact: Exact<Term<'a>>, operands: &[Term<'a>]) -> Term<'a> {
        let mut bits = exact.bits;
        if exact.other != bits {
            bits = self.choice(1, operands).choose(exact.other, bits);
        }
        if let Some(format) = formula.to.format().filter(|_| !exact.any_nan.is_zero()) {
            let is_nan = if exact.other == exact.bits { exact.any_nan } else { is_nan(bits, format) };
            bits = is_nan.choose(self.pick_nan(formula, format, operands), bits);
        }
        if !exact.free.is_zero() {
            bits = (bits & !exact.free) | (self.choice(bits.width(), operands) & exact.free);
        }
        bits
    }

    /// Of either sign, with no payload or with that of an operand. It is quiet unless that operand is not.
    fn pick_nan(self, formula: Formula, format: Format, operands: &[Term<'a>]) -> Term<'a> {
        let picked = self.choice(format.bits(), operands);
        let magnitude = picked.extract(0, format.bits() - 1);
        let mut is_allowed = magnitude.is(format.quiet_nan());
        let from = formula.from.format().unwrap_or(format);
        for &operand in operands {
            let passed = passed_on(operand, from, format);
            let is_passed = magnitude.equals(passed) | magnitude.equals(passed | passed.like(format.quiet_bit()));
            is_allowed = is_allowed | (is_nan(operand, from) & is_passed & is_nan(picked, format));
        }
        is_allowed.choose(picked, picked.like(format.quiet_nan()))
    }
}

/// The magnitude of a NaN in another format, which keeps the top of its payload.
pub fn passed_on<'a>(nan: Term<'a>, from: Format, to: Format) -> Term<'a> {
    let (terms, kept) = (nan.terms, from.fraction_bits().min(to.fraction_bits()));
    let payload = nan.extract(from.fraction_bits() - kept, kept).resize(to.bits() - 1, false);
    let below = payload.like((to.fraction_bits() - kept).into());
    payload.shift_left(below) | terms.constant(to.bits() - 1, to.infinity())
}

impl<'a> Lanes for Symbolic<'a> {
    type Lane = Symbol<'a>;

    fn number(&self, width: u32, bits: u128) -> Symbol<'a> {
        Symbol::plain(self.terms.constant(width, bits))
    }

    fn undefined(&self, width: u32, _: usize) -> Symbol<'a> {
        Symbol::plain(self.terms.undefined(width))
    }

    fn poison(&self, width: u32, salt: usize) -> Symbol<'a> {
        if !self.ir {
            return self.undefined(width, salt);
        }
        Symbol { bits: self.terms.constant(width, 0), poison: self.terms.truth(true) }
    }

    fn as_number(&self, lane: Symbol<'a>) -> Option<u128> {
        lane.bits.value().filter(|_| lane.poison.is_zero())
    }

    fn compute(&self, formula: Formula, operands: &[Symbol<'a>]) -> Symbol<'a> {
        let (formula, width) = (formula.with_halves(), formula.to.bits());
        let arguments: SmallVec<[Term; 3]> = operands.iter().map(|operand| operand.bits).collect();
        let exact = formula.compute(&arguments);
        let (mut bits, mut is_broken) = (self.pick_result(formula, exact, &arguments), exact.poison);
        // A source may round as IEEE 754 says. What a target may do instead is not modelled, so it may do anything.
        if formula.is_loose() && self.terms.side.get() == Side::Target {
            bits = self.terms.frozen(width);
            if formula.flags & (Flags::NNAN | Flags::NINF) != Flags::NONE {
                is_broken = self.terms.frozen(1);
            }
        }
        match () {
            () if self.ir => Symbol { bits, poison: self.poisoned_by(operands) | is_broken },
            () if is_broken.is_zero() => Symbol::plain(bits),
            () => Symbol::plain(is_broken.choose(self.terms.undefined(width), bits)),
        }
    }

    fn select(&self, _: u32, condition: Symbol<'a>, a: Symbol<'a>, b: Symbol<'a>) -> Symbol<'a> {
        let picked = Symbol::choose(!condition.bits.is(0), a, b);
        Symbol { poison: condition.poison | picked.poison, ..picked }
    }

    fn unknown(&self, function: u32, width: u32, operands: &[Symbol<'a>]) -> Option<Symbol<'a>> {
        Some(self.function(Unknown::Instruction(function), width, operands))
    }

    fn math(&self, op: Math, format: Format, operands: &[Symbol<'a>]) -> Option<Symbol<'a>> {
        Some(self.function(Unknown::Library(op), format.bits(), operands))
    }

    fn freeze(&self, lane: Symbol<'a>) -> Symbol<'a> {
        let lane = lane.repicked(Role::Frozen(self.terms.side.get()), &mut Assignment::default());
        if lane.poison.is_zero() {
            return lane;
        }
        Symbol::plain(lane.poison.choose(self.terms.frozen(lane.bits.width()), lane.bits))
    }
}
