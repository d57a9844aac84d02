//! One way to read the lines so far: which value has which name, and how well that fits what LLVM printed.

use super::choices::Choice;
use super::instruction::{self, Printed};
use super::values::{Name, Operand, Value, Values};
use crate::log::line::Line;
use crate::log::recorder::Key;
use std::rc::Rc;

/// How surprising it is that something happened without a line to say so.
const USUAL: u32 = 1;
const UNUSUAL: u32 = 2;
const RARE: u32 = 4;

/// The values that a line prints.
pub struct Mention<'a> {
    pub subject: Operand<'a>,
    pub operands: Rc<[Operand<'a>]>,
}

impl Mention<'_> {
    pub fn values(&self) -> impl Iterator<Item = Key> {
        self.operands.iter().chain([&self.subject]).filter_map(|operand| match operand {
            Operand::Value(key) => Some(*key),
            Operand::Constant(_) => None,
        })
    }
}

/// A line, with its instruction taken apart.
pub struct Statement<'a> {
    pub line: Line<'a>,
    pub printed: Option<Rc<Printed<'a>>>,
}

impl<'a> Statement<'a> {
    pub fn new(line: Line<'a>) -> Self {
        let text = match line {
            // This is the text from before the visit, with the numbers of that time.
            Line::Modified(_) => None,
            Line::With(text) if !text.contains(" = ") => None,
            _ => line.text(),
        };
        Self { line, printed: text.map(|text| Rc::new(Printed::parse(text))) }
    }

    pub fn name(&self) -> Name<'a> {
        self.printed.as_ref().and_then(|printed| printed.name).map_or(Name::Void, Name::new)
    }
}

/// The first half of something that the next line completes.
#[derive(Clone, Copy, Default)]
pub enum Opening {
    #[default]
    None,
    Old(Key),
    Modified,
    Replacing(Key),
}

#[derive(Clone, Default)]
pub struct Reading<'a> {
    pub surprises: u32,
    pub values: Values<'a>,
    next_key: Key,
    /// The instruction of the visit, until it has had its result.
    pub visited: Option<Key>,
    /// The keys from this one on were made during the visit.
    pub first_fresh: Key,
    pub opening: Opening,
    /// InstCombine is filling its worklist.
    pub filling: bool,
}

impl<'a> Reading<'a> {
    /// Reads the first of the statements. The others may tell where an instruction has gone.
    pub fn take(&mut self, statements: &[Statement<'a>], choice: Choice) -> Option<Mention<'a>> {
        let (statement, later) = statements.split_first()?;
        let opening = std::mem::take(&mut self.opening);
        let mention = match (statement.line, opening, &statement.printed) {
            (Line::With(text), Opening::Replacing(_), None) => {
                let subject = self.operand(instruction::value(text, false).unwrap_or(text));
                Some(Mention { subject, operands: Rc::default() })
            }
            (Line::New(_), Opening::Old(old), Some(printed)) => Some(self.insert_in_place_of(old, printed, later)),
            (_, _, Some(printed)) => self.observe(statement, printed, choice, later),
            _ => None,
        };
        match (statement.line, opening, mention.as_ref().map(|mention| mention.subject)) {
            (Line::Iteration(_), ..) => (self.filling, self.visited) = (true, None),
            (Line::Modified(_), ..) => self.opening = Opening::Modified,
            (Line::With(_), Opening::Replacing(old), Some(new)) => {
                self.inherit_name(old, new, later);
                self.values.replace_uses(old, new);
            }
            (line, _, Some(Operand::Value(key))) => self.follow(line, key),
            _ => {}
        }
        mention
    }

    fn follow(&mut self, line: Line<'a>, key: Key) {
        match line {
            Line::Visit(..) => {
                self.visited = Some(key);
                self.first_fresh = self.next_key;
                self.filling = false;
            }
            Line::Old(_) => self.opening = Opening::Old(key),
            Line::Replacing(_) => self.opening = Opening::Replacing(key),
            Line::New(_) => self.visited = None,
            Line::Folded { constant, .. } => {
                let constant = instruction::value(constant, false).unwrap_or(constant);
                self.values.replace_uses(key, Operand::Constant(constant));
                self.values.remove(key);
            }
            Line::Erased(_) | Line::Dead(_) => drop(self.values.remove(key)),
            _ => {}
        }
    }

    /// Takes in the instruction on a line, and counts what is surprising about it.
    fn observe(
        &mut self,
        statement: &Statement<'a>,
        printed: &Rc<Printed<'a>>,
        choice: Choice,
        later: &[Statement<'a>],
    ) -> Option<Mention<'a>> {
        let key = self.place(statement, choice, later)?;
        let operands: Rc<[Operand]> = printed.arguments.iter().map(|text| self.operand(text)).collect();
        let value = self.values.get_mut(key, statement.name())?;
        // A visit changes its operands, which have been visited, and inserts in front of those that have not.
        let may_change = value.was_visited || !matches!(statement.line, Line::Deferred(_));
        let same_operands = value.operands.iter().zip(operands.iter()).all(|(a, b)| a.is(*b));
        self.surprises += match &value.printed {
            None if matches!(choice, Choice::Known(_)) => USUAL,
            None => 0,
            Some(before) if before.is_like(printed) && same_operands => 0,
            Some(before) if may_change && (before.label, &before.ty) == (printed.label, &printed.ty) => USUAL,
            Some(_) => RARE,
        };
        if printed.label != "phi" && operands.contains(&Operand::Value(key)) {
            self.surprises += RARE;
        }
        value.printed = Some(printed.clone());
        value.operands = operands.clone();
        value.was_visited |= matches!(statement.line, Line::Visit(..));
        Some(Mention { subject: Operand::Value(key), operands })
    }

    /// Gives the chosen value the name that the line prints.
    fn place(&mut self, statement: &Statement<'a>, choice: Choice, later: &[Statement<'a>]) -> Option<Key> {
        let name = statement.name();
        match choice {
            Choice::Nothing => None,
            Choice::Known(key) if self.values.get_mut(key, name).is_some() => Some(key),
            Choice::Known(key) => {
                let value = self.values.remove(key)?;
                if value.name != Name::Lost && !matches!(statement.line, Line::Sunk(_)) {
                    self.surprises += UNUSUAL;
                }
                Some(self.insert(Value { name, ..value }, later))
            }
            Choice::Disowned(key, heir) => {
                self.bequeath(key, heir, name, later);
                Some(key)
            }
            Choice::OperandDisowned { user, operand, slot, heir } => {
                self.bequeath(operand, heir, Name::Slot(slot), later);
                self.place(statement, Choice::Known(user), later)
            }
            Choice::Raised(key, slot) => {
                self.surprises += UNUSUAL;
                self.values.open_slot(slot);
                self.place(statement, Choice::Known(key), later)
            }
            Choice::Lowered(key, slot) => {
                self.surprises += UNUSUAL;
                self.values.close_slot(slot);
                self.place(statement, Choice::Known(key), later)
            }
            Choice::NewWithOperand(slot) => {
                self.values.open_slot(slot);
                self.place(statement, Choice::New, later)
            }
            Choice::New => {
                let takes_a_name = matches!(name, Name::Word(_)) && self.values.holder(name).is_some();
                self.surprises += match statement.line {
                    Line::Deferred(_) if !takes_a_name => USUAL,
                    _ => USUAL + UNUSUAL,
                };
                let value = self.new_value(name);
                Some(self.insert(value, later))
            }
            Choice::Unseen => Some(self.unseen(name)),
        }
    }

    /// Hands the name of a value to its heir, and gives it another.
    fn bequeath(&mut self, key: Key, heir: Key, name: Name<'a>, later: &[Statement<'a>]) {
        self.surprises += USUAL;
        let Some(value) = self.values.remove(key) else { return };
        if let Some(heir) = self.values.remove(heir) {
            self.insert(Value { name: value.name, ..heir }, later);
        }
        self.insert(Value { name, ..value }, later);
    }

    /// A visit's new instruction is printed before it is inserted. It takes the name of the old one, or its number.
    fn insert_in_place_of(&mut self, old: Key, printed: &Rc<Printed<'a>>, later: &[Statement<'a>]) -> Mention<'a> {
        let operands: Rc<[Operand]> = printed.arguments.iter().map(|text| self.operand(text)).collect();
        // It is queued just before the old one is erased. If it replaces a phi, it has gone past the other phis.
        let queued = later.windows(2).find(|pair| matches!(pair[1].line, Line::Erased(_))).map(|pair| &pair[0]);
        let queued = queued.filter(|it| it.printed.as_ref().is_some_and(|it| it.is_like(printed)));
        let old_name = self.values.get(old).map_or(Name::Lost, |value| value.name);
        let name = queued.map_or(old_name, Statement::name);
        let value = Value { printed: Some(printed.clone()), operands: operands.clone(), ..self.new_value(name) };
        let subject = Operand::Value(value.key);
        self.values.replace_uses(old, subject);
        self.insert(value, later);
        Mention { subject, operands }
    }

    /// An unnamed instruction that nothing uses yet takes the name of the one that it replaces.
    fn inherit_name(&mut self, old: Key, new: Operand, later: &[Statement<'a>]) {
        let Operand::Value(key) = new else { return };
        let Some(&Value { name: name @ Name::Word(_), .. }) = self.values.get(old) else { return };
        let is_unnamed = matches!(self.values.get(key), Some(Value { name: Name::Slot(_), printed: Some(_), .. }));
        if !is_unnamed || self.values.all().iter().any(|user| user.operands.contains(&new)) {
            return;
        }
        if let Some(heir) = self.values.remove(key) {
            self.insert(Value { name, ..heir }, later);
        }
    }

    fn operand(&mut self, text: &'a str) -> Operand<'a> {
        if !text.starts_with('%') {
            return Operand::Constant(text);
        }
        let name = Name::new(text);
        let holder = self.values.holder(name).map(|value| value.key);
        Operand::Value(holder.unwrap_or_else(|| self.unseen(name)))
    }

    fn unseen(&mut self, name: Name<'a>) -> Key {
        self.surprises += UNUSUAL;
        let value = self.new_value(name);
        let key = value.key;
        self.values.put(value);
        key
    }

    fn new_value(&mut self, name: Name<'a>) -> Value<'a> {
        let key = self.next_key;
        self.next_key += 1;
        Value { key, name, printed: None, operands: Rc::default(), was_visited: false }
    }

    /// Adds a value, and makes room for its name.
    fn insert(&mut self, value: Value<'a>, later: &[Statement<'a>]) -> Key {
        match value.name {
            Name::Slot(slot) => self.values.open_slot(slot),
            Name::Word(_) => self.disown(value.name, later),
            Name::Lost | Name::Void => {}
        }
        let key = value.key;
        self.values.put(value);
        key
    }

    /// Takes a name from its holder. That is about to be replaced or erased, on a line that shows its number.
    fn disown(&mut self, name: Name, later: &[Statement<'a>]) {
        let Some(key) = self.values.holder(name).map(|value| value.key) else { return };
        let Some(value) = self.values.remove(key) else { return };
        let label = value.printed.as_ref().map(|printed| printed.label);
        let shows_number = |statement: &&Statement| {
            matches!(statement.line, Line::Old(_) | Line::Replacing(_) | Line::New(_) | Line::Erased(_))
                && matches!(statement.name(), Name::Slot(_))
                && statement.printed.as_ref().map(|printed| printed.label) == label
        };
        let name = later.iter().find(shows_number).map_or(Name::Lost, Statement::name);
        self.insert(Value { name, ..value }, later);
    }
}
