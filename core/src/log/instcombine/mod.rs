//! Follows an InstCombine log. The graph starts as the first worklist.

mod choices;
mod identify;
mod instruction;
mod names;
mod reading;
mod values;

use super::line::Line;
use super::loops::Visit;
use super::recorder::{Input, Item, Key, Kind, Pending, Recorder, UNLOGGED};
use identify::identify;
use instruction::{Printed, is_same_constant};
use reading::Mention;
use values::Operand;

const REPLACE: Kind = Kind {
    id: "llvm.replace",
    title: "Replace",
    why: "InstCombine put another value in its place. The log does not name the fold.",
    routine: false,
};
const MODIFY: Kind = Kind {
    id: "llvm.modify",
    title: "Change in place",
    why: "InstCombine changed the instruction, or those that feed it.",
    routine: false,
};
const ERASE: Kind =
    Kind { id: "llvm.erase", title: "Erase", why: "Nothing uses the instruction any more.", routine: true };

pub fn import(lines: &[(u32, Line)]) -> Recorder {
    let mentions = identify(lines);
    let mut function = Function { names: names::choose(lines, &mentions), ..Function::default() };
    function.recorder.items.resize(function.names.len(), Item::default());
    let worklist = identify::first_worklist(lines).min(mentions.len());
    function.start(&lines[..worklist], &mentions[..worklist]);
    for (index, &(number, line)) in lines.iter().enumerate().skip(worklist) {
        let Some(mention) = mentions.get(index) else {
            function.recorder.stopped_at = Some(number);
            break;
        };
        if function.recorder.gives_up_at(number) {
            break;
        }
        function.follow(number, line, mention.as_ref());
    }
    function.commit();
    function.recorder.close_phase("instcombine".into(), "InstCombine".into());
    function.recorder
}

pub fn visits(lines: &[(u32, Line)]) -> Vec<Visit> {
    let mut visits = Vec::new();
    let mut newest = 0;
    for (&(number, line), mention) in lines.iter().zip(identify(lines)) {
        let Some(mention) = mention else { continue };
        newest = mention.values().fold(newest, Key::max);
        if let (Line::Visit(..), Operand::Value(node)) = (line, mention.subject) {
            visits.push(Visit { line: number, node, newest });
        }
    }
    visits
}

#[derive(Default)]
struct Function {
    recorder: Recorder,
    /// What each value is called in the graph.
    names: Vec<Option<String>>,
    live: Vec<Key>,
    /// The line of the visit, until it has had its result.
    visit: Option<u32>,
    /// The value that the next line replaces, and what this line calls it.
    replacing: Option<(Key, String)>,
    /// The last value that was replaced. That it is then erased goes without saying.
    replaced: Option<Key>,
    pending: Option<Pending>,
    /// The first line since the last step that showed something new.
    revealed: Option<u32>,
}

impl Function {
    /// Makes the first worklist the first state. It is printed backwards.
    fn start(&mut self, lines: &[(u32, Line)], mentions: &[Option<Mention>]) {
        let mut early = Vec::new();
        for (&(number, line), mention) in lines.iter().zip(mentions).rev() {
            match (line, mention) {
                (Line::Queued(text), Some(Mention { subject: Operand::Value(key), operands })) => {
                    let item = self.item(*key, &Printed::parse(text), operands);
                    self.define(*key, item);
                }
                (Line::Dead(_) | Line::Folded { .. } | Line::OperandFolded(_), _) => early.push(number),
                _ => {}
            }
        }
        self.recorder.record(&self.live, None);
        if let Some(first) = early.last() {
            let (count, plural) = (early.len(), if early.len() == 1 { "" } else { "s" });
            self.recorder.trace.notes.push(format!(
                "The graph starts as the first worklist. While filling it, LLVM folded or erased {count} \
                 instruction{plural}, from line {first} on."
            ));
        }
    }

    fn follow(&mut self, number: u32, line: Line, mention: Option<&Mention>) {
        if let Line::Iteration(_) | Line::Visit(..) | Line::Folded { .. } | Line::OperandFolded(_) = line {
            self.commit();
            self.visit = None;
        }
        let (Some(mention), Some(text)) = (mention, line.text()) else { return };
        let printed = Printed::parse(text);
        let key = match mention.subject {
            Operand::Value(key) if !matches!(line, Line::With(_)) || printed.name.is_some() => key,
            // An argument or a constant.
            operand => {
                let value = instruction::value(text, false).unwrap_or(text);
                return self.replace(number, operand, value);
            }
        };
        let item = self.item(key, &printed, &mention.operands);
        let title = self.title(key, &printed);
        match line {
            Line::New(_) if self.replacing.is_some() => {
                let new = format!("a new {}", item.label);
                self.define(key, item);
                self.replace(number, mention.subject, &new);
                self.visit = None;
            }
            Line::New(_) => {
                self.define(key, item);
                if self.pending.as_ref().is_none_or(|step| step.kind == ERASE) {
                    let sentence = format!("{title} or its operands are changed in place.");
                    self.step(MODIFY, number, key).sentences.push(sentence);
                }
                self.visit = None;
            }
            Line::Erased(_) | Line::Dead(_) => self.erase(number, key, &title),
            _ => self.observe(number, key, item),
        }
        match line {
            Line::Visit(..) => {
                self.commit();
                self.visit = Some(number);
            }
            Line::Old(_) | Line::Replacing(_) => self.replacing = Some((key, title)),
            Line::With(_) => self.replace(number, mention.subject, &title),
            Line::Folded { constant, .. } => {
                let constant = instruction::value(constant, false).unwrap_or(constant);
                self.replacing = Some((key, title.clone()));
                self.replace(number, Operand::Constant(constant), constant);
                self.erase(number, key, &title);
            }
            Line::OperandFolded(_) => {
                self.step(MODIFY, number, key).sentences.push(format!("A constant operand of {title} is folded."));
            }
            _ => {}
        }
    }

    /// What a sentence calls an instruction: first what the line calls it, then what the graph does.
    fn title(&self, key: Key, printed: &Printed) -> String {
        let label = printed.label;
        match (printed.name, &self.names[key]) {
            (Some(name), Some(drawn)) if name != drawn => format!("{name} ({label}, drawn as {drawn})"),
            (Some(name), _) => format!("{name} ({label})"),
            (None, _) => label.into(),
        }
    }

    fn replace(&mut self, number: u32, new: Operand, new_title: &str) {
        let Some((old, old_title)) = self.replacing.take() else { return };
        let new = self.input(new);
        for &user in &self.live {
            let inputs = self.recorder.items[user].inputs.iter_mut();
            inputs.filter(|input| **input == Input::Result(old, 0)).for_each(|input| *input = new.clone());
        }
        self.replaced = Some(old);
        let step = self.step(REPLACE, number, old);
        step.sentences.push(format!("{old_title} is replaced by {new_title}."));
        if let Input::Result(new, _) = new {
            step.replaced.push((old, new));
        }
    }

    fn erase(&mut self, number: u32, key: Key, title: &str) {
        let part_of_step =
            self.visit.is_some() || self.pending.as_ref().is_some_and(|step| step.matched.contains(&key));
        if !part_of_step {
            self.commit();
        }
        let goes_without_saying = self.replaced == Some(key) && self.pending.is_some();
        let step = self.step(ERASE, number, key);
        if !goes_without_saying {
            step.sentences.push(format!("{title} is erased."));
        }
        self.live.retain(|&other| other != key);
    }

    /// The open step, or a new one.
    fn step(&mut self, kind: Kind, number: u32, subject: Key) -> &mut Pending {
        let first = self.visit.unwrap_or(number);
        let step = self.pending.get_or_insert_with(|| Pending::new(kind, first));
        if step.kind == ERASE {
            step.kind = kind;
        }
        step.lines.1 = number;
        step.matched.extend((!step.matched.contains(&subject)).then_some(subject));
        step
    }

    fn commit(&mut self) {
        let unlogged = self.revealed.take().map(|line| Pending {
            sentences: vec!["LLVM prints instructions that no logged change accounts for.".into()],
            ..Pending::new(UNLOGGED, line)
        });
        if let Some(step) = self.pending.take().or(unlogged) {
            self.recorder.record(&self.live, Some(step));
        }
        self.replaced = None;
    }

    /// Takes in an instruction that was printed in passing: one that we know, perhaps changed, or a new one.
    fn observe(&mut self, number: u32, key: Key, seen: Item) {
        let ours = &self.recorder.items[key];
        let agree = |pair: (&Input, &Input)| match pair {
            (Input::Leaf(ours), Input::Leaf(seen)) => is_same_constant(ours, seen),
            (ours, seen) => ours == seen,
        };
        if ours.same_operation(&seen) && ours.inputs.iter().zip(&seen.inputs).all(agree) {
            return;
        }
        self.revealed.get_or_insert(number);
        self.define(key, seen);
    }

    fn define(&mut self, key: Key, item: Item) {
        if self.recorder.items[key].label.is_empty() {
            self.live.push(key);
        }
        self.recorder.items[key] = item;
    }

    /// A value that no line has defined is an argument, or an instruction that the log has yet to show.
    fn input(&mut self, operand: Operand) -> Input {
        match operand {
            Operand::Constant(text) => Input::Leaf(text.into()),
            Operand::Value(key) => {
                if self.recorder.items[key].label.is_empty() {
                    self.define(key, Item { name: self.names[key].clone(), label: "value".into(), ..Item::default() });
                }
                Input::Result(key, 0)
            }
        }
    }

    fn item(&mut self, key: Key, printed: &Printed, operands: &[Operand]) -> Item {
        Item {
            name: self.names[key].clone(),
            label: printed.label.into(),
            detail: printed.detail.clone(),
            types: self.names[key].iter().map(|_| printed.ty.clone().unwrap_or_default()).collect(),
            mask: printed.mask.clone(),
            inputs: operands.iter().map(|&operand| self.input(operand)).collect(),
        }
    }
}
