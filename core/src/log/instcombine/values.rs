//! The values of a function, under the names that LLVM would print for them now.

use super::instruction::{Printed, is_same_constant};
use crate::log::recorder::Key;
use std::cell::Cell;
use std::ops::Range;
use std::rc::Rc;

/// Roughly how much faster a plain loop over the values is than one that copies them or looks at their operands.
const PLAIN_SPEED: usize = 8;

/// The 7 of `%7`.
pub fn slot(name: &str) -> Option<u32> {
    name.strip_prefix('%')?.parse().ok()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Name<'a> {
    /// Unnamed arguments, blocks and instructions are numbered in the order of the function.
    Slot(u32),
    Word(&'a str),
    /// No line has shown what it is called now.
    Lost,
    /// It has no result.
    Void,
}

impl<'a> Name<'a> {
    pub fn new(text: &'a str) -> Self {
        slot(text).map_or(Self::Word(text), Self::Slot)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operand<'a> {
    Value(Key),
    Constant(&'a str),
}

impl Operand<'_> {
    pub fn is(self, other: Self) -> bool {
        match (self, other) {
            (Self::Constant(a), Self::Constant(b)) => is_same_constant(a, b),
            _ => self == other,
        }
    }
}

#[derive(Clone)]
pub struct Value<'a> {
    pub key: Key,
    pub name: Name<'a>,
    /// How it was last printed. An argument never is.
    pub printed: Option<Rc<Printed<'a>>>,
    pub operands: Rc<[Operand<'a>]>,
    pub was_visited: bool,
}

impl Value<'_> {
    pub fn is_like(&self, printed: &Printed) -> bool {
        self.printed.as_ref().is_some_and(|before| before.is_like(printed))
    }
}

#[derive(Clone, Default)]
pub struct Values<'a> {
    /// In the order of their names.
    list: Vec<Value<'a>>,
    /// How many values were searched or moved.
    work: Cell<u64>,
}

impl<'a> Values<'a> {
    pub fn take_work(&self) -> u64 {
        self.work.take()
    }

    pub fn len(&self) -> usize {
        self.list.len()
    }

    fn charge(&self, work: usize) {
        self.work.set(self.work.get() + work as u64);
    }

    pub fn all(&self) -> &[Value<'a>] {
        self.charge(self.list.len());
        &self.list
    }

    pub fn get(&self, key: Key) -> Option<&Value<'a>> {
        self.list.get(self.index(key)?)
    }

    pub fn get_mut(&mut self, key: Key, name: Name) -> Option<&mut Value<'a>> {
        let range = self.range(name);
        self.list[range].iter_mut().rfind(|value| value.key == key)
    }

    pub fn holder(&self, name: Name) -> Option<&Value<'a>> {
        self.list[self.range(name)].first().filter(|_| name < Name::Lost)
    }

    pub fn voids(&self) -> &[Value<'a>] {
        let voids = &self.list[self.range(Name::Void)];
        self.charge(voids.len());
        voids
    }

    /// Whether a line prints the value as we know it, if the numbers of its operands may be off by `slack`.
    pub fn fits(&self, value: &Value, printed: &Printed, slack: u32) -> bool {
        let mut pairs = value.operands.iter().zip(&printed.arguments);
        value.is_like(printed) && pairs.all(|(&operand, text)| self.is_called(operand, text, slack))
    }

    pub fn is_called(&self, operand: Operand, text: &str, slack: u32) -> bool {
        let holds = |name| self.holder(name).is_some_and(|value| operand == Operand::Value(value.key));
        match slot(text) {
            Some(slot) => (slot.saturating_sub(slack)..=slot.saturating_add(slack)).map(Name::Slot).any(holds),
            None if text.starts_with('%') => holds(Name::Word(text)),
            None => operand.is(Operand::Constant(text)),
        }
    }

    /// Adds a value under a name that is free.
    pub fn put(&mut self, value: Value<'a>) {
        let index = self.range(value.name).end;
        self.charge((self.list.len() - index) / PLAIN_SPEED);
        self.list.insert(index, value);
    }

    /// Takes a value out. If it has a number, the higher numbers go down by one.
    pub fn remove(&mut self, key: Key) -> Option<Value<'a>> {
        let index = self.index(key)?;
        let value = self.list.remove(index);
        if let Name::Slot(slot) = value.name {
            self.renumber(slot, -1);
        }
        Some(value)
    }

    /// Frees a number, by raising it and all higher ones.
    pub fn open_slot(&mut self, slot: u32) {
        self.renumber(slot, 1);
    }

    /// Lowers the numbers above this one. A value that has it is lost.
    pub fn close_slot(&mut self, slot: u32) {
        let holder = self.holder(Name::Slot(slot)).map(|value| value.key);
        match holder.and_then(|key| self.remove(key)) {
            Some(value) => self.put(Value { name: Name::Lost, ..value }),
            None => self.renumber(slot, -1),
        }
    }

    pub fn replace_uses(&mut self, old: Key, new: Operand<'a>) {
        self.charge(self.list.len());
        let old = Operand::Value(old);
        for user in self.list.iter_mut().filter(|user| user.operands.contains(&old)) {
            user.operands = user.operands.iter().map(|&operand| if operand == old { new } else { operand }).collect();
        }
    }

    fn index(&self, key: Key) -> Option<usize> {
        self.charge(self.list.len() / PLAIN_SPEED);
        self.list.iter().position(|value| value.key == key)
    }

    fn renumber(&mut self, from: u32, by: i32) {
        let higher = self.range(Name::Slot(from)).start..self.range(Name::Slot(u32::MAX)).end;
        self.charge(higher.len() / PLAIN_SPEED);
        for value in &mut self.list[higher] {
            if let Name::Slot(slot) = &mut value.name {
                *slot = slot.saturating_add_signed(by);
            }
        }
    }

    /// Where the values with this name are. Only `Lost` and `Void` have several.
    fn range(&self, name: Name) -> Range<usize> {
        self.list.partition_point(|value| value.name < name)..self.list.partition_point(|value| value.name <= name)
    }
}
