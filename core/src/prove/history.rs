//! What a run has done to the world since some point: its stores and its calls.

use super::claim::Claim;
use super::lanes::{Symbol, Symbolic, Symbols};
use super::terms::{Term, Unknown};
use crate::eval::exact::Bits;
use crate::graph::Call;
use std::sync::Arc;

/// An address as a sum, so that two with one base are told apart at a glance.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Address<'a> {
    pub base: Term<'a>,
    pub offset: u64,
}

impl<'a> Address<'a> {
    pub fn of(term: Term<'a>) -> Self {
        let (base, offset) = term.base_and_offset();
        Self { base, offset: offset as u64 }
    }

    pub fn plus(self, bytes: u32) -> Self {
        Self { offset: self.offset.wrapping_add(bytes.into()), ..self }
    }

    fn term(self) -> Term<'a> {
        self.base + self.base.like(self.offset.into())
    }

    pub fn equals(self, other: Self) -> Term<'a> {
        if self.base == other.base {
            return self.base.truth(self.offset == other.offset);
        }
        self.term().equals(other.term())
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Write<'a> {
    when: Term<'a>,
    address: Address<'a>,
    byte: Symbol<'a>,
}

/// Stores on top of a memory of which nothing is known.
#[derive(Clone, PartialEq)]
pub struct Memory<'a> {
    /// It only tells one unknown memory from another.
    name: Term<'a>,
    writes: Vec<Write<'a>>,
}

impl<'a> Memory<'a> {
    pub fn read(&self, lanes: Symbolic<'a>, address: Address<'a>) -> Symbol<'a> {
        let old = lanes.given([Unknown::Byte, Unknown::ByteIsPoison], 8, &[self.name, address.term()]);
        let may_hit = |write: &&Write| write.address.base != address.base || write.address == address;
        let overwrite =
            |byte, write: &Write<'a>| Symbol::choose(write.when & write.address.equals(address), write.byte, byte);
        self.writes.iter().filter(may_hit).fold(old, overwrite)
    }

    pub fn write(&mut self, when: Term<'a>, address: Address<'a>, byte: Symbol<'a>) {
        self.writes.push(Write { when, address, byte });
    }

    pub fn stored_bytes(&self) -> usize {
        self.writes.len()
    }

    /// Two memories differ at most where one of them was written.
    fn demand_refinement(&self, target: &Self, lanes: Symbolic<'a>, excuse: Term<'a>, claim: &mut Claim<'a>) {
        claim.demand_same(excuse, self.name, target.name);
        if self.writes == target.writes {
            return;
        }
        let mut addresses: Vec<Address> = self.writes.iter().chain(&target.writes).map(|write| write.address).collect();
        addresses.sort_unstable_by_key(|address| (address.base, address.offset));
        addresses.dedup();
        for address in addresses {
            claim.demand_lane(excuse, self.read(lanes, address), target.read(lanes, address));
        }
    }
}

#[derive(Clone)]
struct Event<'a> {
    when: Term<'a>,
    call: Arc<Call>,
    arguments: Vec<Symbols<'a>>,
    /// As the callee finds it.
    memory: Memory<'a>,
}

#[derive(Clone)]
pub struct History<'a> {
    /// The name of the memory at its beginning.
    start: Term<'a>,
    pub memory: Memory<'a>,
    calls: Vec<Event<'a>>,
}

impl<'a> History<'a> {
    pub fn since(name: Term<'a>) -> Self {
        Self { start: name, memory: Memory { name, writes: Vec::new() }, calls: Vec::new() }
    }

    pub fn has_calls(&self) -> bool {
        !self.calls.is_empty()
    }

    /// Whether the two end at the same effect.
    pub fn is_as_far_as(&self, other: &Self) -> bool {
        (self.start, self.calls.len(), &self.memory) == (other.start, other.calls.len(), &other.memory)
    }

    /// Records a call of an unknown function, which may change all memory. Gives its results and whether it returns.
    ///
    /// Those depend only on how many calls came before, since two sides must make the same calls to be compared at all.
    pub fn call(
        &mut self,
        lanes: Symbolic<'a>,
        when: Term<'a>,
        call: &Arc<Call>,
        arguments: Vec<Symbols<'a>>,
    ) -> (Vec<Symbols<'a>>, Term<'a>) {
        let terms = lanes.terms;
        self.calls.push(Event { when, call: call.clone(), arguments, memory: self.memory.clone() });
        let (start, count) = (self.start, terms.constant(32, self.calls.len() as u128));
        let afterwards = terms.unknown(Unknown::Memory, start.width(), &[start, count]);
        self.memory.name = when.choose(afterwards, self.memory.name);
        self.memory.writes.iter_mut().for_each(|write| write.when = write.when & !when);
        self.memory.writes.retain(|write| !write.when.is_zero());

        let mut place = 0;
        let mut lane = |width| {
            place += 1;
            let functions = [Unknown::CallResult, Unknown::CallResultIsPoison];
            lanes.given(functions, width, &[start, count, terms.constant(32, place)])
        };
        let results = call.signature.results.iter().map(|result| Symbols::new(result.ty, |_| lane(result.ty.bits())));
        (results.collect(), terms.unknown(Unknown::CallReturns, 1, &[start, count]))
    }

    /// The error says why the two cannot be compared.
    pub fn demand_refinement(
        &self,
        target: &Self,
        lanes: Symbolic<'a>,
        excuse: Term<'a>,
        claim: &mut Claim<'a>,
    ) -> Result<(), String> {
        let pairs = || self.calls.iter().zip(&target.calls);
        if self.calls.len() != target.calls.len() || !pairs().all(|(old, new)| is_same_call(&old.call, &new.call)) {
            return Err("the two sides do not make the same calls".into());
        }
        claim.demand_same(excuse, self.start, target.start);
        for (old, new) in pairs() {
            claim.demand_same(excuse, old.when, new.when);
            let excuse = excuse | !old.when;
            claim.demand_values(excuse, &old.arguments, &new.arguments);
            old.memory.demand_refinement(&new.memory, lanes, excuse, claim);
        }
        self.memory.demand_refinement(&target.memory, lanes, excuse, claim);
        Ok(())
    }
}

/// The words around the callee count too, since they may promise what we do not model.
fn is_same_call(old: &Call, new: &Call) -> bool {
    let types = |call: &Call| call.signature.types().map(|ty| ty.without_pointers()).collect::<Vec<_>>();
    let name = |call: &Call| call.callee.as_ref().map(|callee| callee.name.clone());
    let has_same_words = old.text.first() == new.text.first() && old.text.last() == new.text.last();
    name(old) == name(new) && types(old) == types(new) && (has_same_words || new.passing.is_some())
}
