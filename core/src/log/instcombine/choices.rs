//! The ways in which one line can be read.

use super::instruction::Printed;
use super::reading::{Opening, Reading, Statement};
use super::values::{Name, Operand, Value, slot};
use crate::log::line::Line;
use crate::log::recorder::Key;

/// The most instructions that are tried as the one that has moved, or as the heir of a name.
const SUSPECTS: usize = 3;

/// What the instruction on a line is taken for.
#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    /// The line tells of no instruction.
    Nothing,
    /// One that we know, whatever it was called.
    Known(Key),
    /// One that we know, whose name has gone to the second.
    Disowned(Key, Key),
    /// One that we know, whose operand has lost its name to `heir` and has a number now.
    OperandDisowned { user: Key, operand: Key, slot: u32, heir: Key },
    /// One that we know, after something that was never printed has taken this number.
    Raised(Key, u32),
    /// One that we know, after whatever had this number has gone without a word.
    Lowered(Key, u32),
    /// One that has just been inserted.
    New,
    /// So has its operand with this number, which was never printed.
    NewWithOperand(u32),
    /// One that was there all along.
    Unseen,
}

impl<'a> Reading<'a> {
    /// The reading of a line of the first worklist, where every name is taken as it stands.
    pub fn listed(&self, statement: &Statement) -> Choice {
        match (statement.line, statement.name()) {
            // The second is listed again.
            (Line::New(_), _) | (Line::OperandFolded(_), Name::Void) => Choice::Nothing,
            (_, name) => self.values.holder(name).map_or(Choice::Unseen, |value| Choice::Known(value.key)),
        }
    }

    /// There is at least one. Of those that fit equally well, the first is taken.
    pub fn choices(&self, statement: &Statement<'a>) -> Vec<Choice> {
        let Some(printed) = &statement.printed else { return vec![Choice::Nothing] };
        let name = statement.name();
        match (statement.line, self.opening) {
            (Line::New(_), Opening::Old(_)) => return vec![Choice::New],
            (Line::Old(_), _) | (Line::New(_), Opening::Modified) => {
                if let Some(visited) = self.visited.and_then(|key| self.values.get(key)) {
                    return self.as_known(visited, name, printed);
                }
            }
            (Line::With(_), Opening::Replacing(_)) => {}
            (Line::New(_) | Line::With(_), _) => return vec![Choice::Nothing],
            // Older versions of LLVM print these between visits too, and then log the change again.
            (Line::Dead(_) | Line::Folded { .. }, _) if !self.filling => return vec![Choice::Nothing],
            _ => {}
        }

        let may_be_new = matches!(statement.line, Line::Deferred(_)) && self.visited.is_some();
        let holder = if name == Name::Void { self.same_void(printed) } else { self.values.holder(name) };
        let mut choices: Vec<Choice> = holder.iter().map(|value| Choice::Known(value.key)).collect();
        if holder.is_some_and(|value| self.values.fits(value, printed, 0)) {
            if may_be_new && !matches!(name, Name::Word(_)) {
                choices.push(Choice::New);
            }
            return choices;
        }
        choices.push(Choice::New);
        if holder.is_none() && matches!(name, Name::Slot(_)) {
            choices.push(Choice::Unseen);
        }
        if may_be_new {
            let operands = printed.arguments.iter().filter_map(|text| slot(text));
            choices.extend(operands.take(SUSPECTS).map(Choice::NewWithOperand));
        }
        if let Some(holder) = holder {
            choices.extend(self.with_disowned_operand(holder, printed));
        }
        for value in self.suspects(name, printed) {
            if holder.is_none_or(|holder| holder.key != value.key) {
                choices.extend(self.as_known(value, name, printed));
            }
        }
        choices
    }

    /// The nearest values that may be the printed one.
    fn suspects(&self, name: Name, printed: &Printed) -> Vec<&Value<'a>> {
        let distance = |value: &Value| match (value.name, name) {
            (Name::Slot(was), Name::Slot(now)) => was.abs_diff(now),
            _ => 0,
        };
        let mut nearest: Vec<&Value> = Vec::new();
        for value in self.values.all().iter().filter(|value| self.is_suspect(value, name, printed)) {
            nearest.insert(nearest.partition_point(|other| distance(other) <= distance(value)), value);
            nearest.truncate(SUSPECTS);
        }
        nearest
    }

    /// The unnamed instructions of this visit, which may have taken a name since they were printed.
    fn heirs(&self) -> impl Iterator<Item = Key> {
        let is_heir = |it: &&Value| it.key >= self.first_fresh && matches!(it.name, Name::Slot(_));
        self.values.all().iter().rev().filter(is_heir).take(SUSPECTS).map(|heir| heir.key)
    }

    /// The ways in which an operand that had a name may have come to be printed as a number.
    fn with_disowned_operand(&self, user: &Value, printed: &Printed) -> Vec<Choice> {
        for (&operand, text) in user.operands.iter().zip(&printed.arguments) {
            let (Operand::Value(operand), Some(slot)) = (operand, slot(text)) else { continue };
            if matches!(self.values.get(operand), Some(Value { name: Name::Word(_), .. })) {
                return self
                    .heirs()
                    .map(|heir| Choice::OperandDisowned { user: user.key, operand, slot, heir })
                    .collect();
            }
        }
        Vec::new()
    }

    /// The instruction without a result that is printed so. Of several, it is the visited one, or else the oldest.
    fn same_void(&self, printed: &Printed) -> Option<&Value<'a>> {
        let same = || self.values.voids().iter().filter(|value| self.values.fits(value, printed, 0));
        same().find(|value| self.visited == Some(value.key)).or_else(|| same().next())
    }

    /// Whether a value may be the printed one, although its name or its operands say otherwise.
    fn is_suspect(&self, value: &Value, name: Name, printed: &Printed) -> bool {
        if name != Name::Void || value.name != Name::Void {
            return name != Name::Void && value.name != Name::Void && self.values.fits(value, printed, 1);
        }
        let mut pairs = value.operands.iter().zip(&printed.arguments);
        let is_one_of_many = matches!(printed.label, "store" | "call") && self.visited != Some(value.key);
        value.is_like(printed) && (!is_one_of_many || pairs.any(|(&it, text)| self.values.is_called(it, text, 0)))
    }

    /// The ways in which a value that we know may have come by a name.
    fn as_known(&self, value: &Value, name: Name, printed: &Printed) -> Vec<Choice> {
        let mut choices = vec![Choice::Known(value.key)];
        choices.extend(self.with_disowned_operand(value, printed));
        match (value.name, name) {
            (Name::Word(_), Name::Slot(_)) => {
                choices.extend(self.heirs().map(|heir| Choice::Disowned(value.key, heir)))
            }
            (Name::Slot(was), Name::Slot(now)) if was.abs_diff(now) == 1 => {
                // The shift begins at the first number that is seen to differ.
                let pairs = value.operands.iter().zip(&printed.arguments);
                let moved =
                    pairs.filter(|(it, text)| matches!(it, Operand::Value(_)) && !self.values.is_called(**it, text, 0));
                let first = moved.filter_map(|(_, text)| slot(text)).fold(now, u32::min);
                choices.push(match now > was {
                    true => Choice::Raised(value.key, first.saturating_sub(1)),
                    false => Choice::Lowered(value.key, first),
                });
            }
            _ => {}
        }
        choices
    }
}
