//! Follows an InstCombine log.
//!
//! The graph starts as the first worklist. LLVM numbers unnamed values afresh for each line, so `%7` is renumbered
//! here whenever an unnamed instruction comes or goes.

use super::instruction::{self, Printed};
use super::line::Line;
use super::recorder::{Input, Item, Key, Kind, Pending, Recorder, UNLOGGED};
use crate::trace::Trace;
use rustc_hash::FxHashMap;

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

pub fn import<'a>(lines: impl Iterator<Item = (u32, Line<'a>)>) -> Trace {
    let mut function = Function::default();
    let mut lines = lines.skip_while(|(_, line)| matches!(line, Line::Iteration(_))).peekable();
    let worklist: Vec<_> = std::iter::from_fn(|| lines.next_if(|(_, line)| matches!(line, Line::Queued(_)))).collect();
    for (_, line) in worklist.into_iter().rev() {
        if let Line::Queued(text) = line {
            function.insert(&Printed::parse(text));
        }
    }
    function.recorder.record(&function.live, None);
    for (number, line) in lines {
        if function.recorder.gives_up_at(number) {
            break;
        }
        function.follow(number, line);
    }
    function.commit();
    function.recorder.close_phase("instcombine".into(), "InstCombine".into());
    function.recorder.finish()
}

#[derive(Default)]
struct Function {
    recorder: Recorder,
    live: Vec<Key>,
    names: FxHashMap<String, Key>,
    /// The line and the instruction of the visit, until it has had its result.
    visit: Option<(u32, Key)>,
    /// The subject of the line that the next one completes, and whether it is replaced.
    subject: Option<(Key, bool)>,
    /// An instruction that has lost its name to its replacement, and is about to be erased.
    nameless: Option<Key>,
    pending: Option<Pending>,
    /// The first line since the last step that showed something new.
    revealed: Option<u32>,
}

fn slot(name: &str) -> Option<u32> {
    name.strip_prefix('%')?.parse().ok()
}

impl Function {
    fn follow(&mut self, number: u32, line: Line) {
        match line {
            Line::Visit(_, text) => {
                self.commit();
                self.visit = None;
                let key = self.observe(number, &Printed::parse(text));
                self.commit();
                self.visit = Some((number, key));
            }
            Line::Queued(text) if self.nameless.is_none() => drop(self.observe(number, &Printed::parse(text))),
            Line::Old(_) => self.subject = self.visit.map(|(_, key)| (key, true)),
            Line::Modified(_) => self.subject = self.visit.map(|(_, key)| (key, false)),
            Line::Replacing(text) => self.subject = self.find(&Printed::parse(text)).map(|key| (key, true)),
            Line::New(text) => self.take_result(number, &Printed::parse(text)),
            Line::With(text) => self.take_replacement(number, text),
            Line::Erased(text) => self.erase(number, &Printed::parse(text)),
            _ => {}
        }
    }

    fn take_result(&mut self, number: u32, printed: &Printed) {
        let Some((old, replaced)) = self.subject.take() else { return };
        let was = self.recorder.items[old].title();
        let item = Item { name: self.recorder.items[old].name.clone(), ..self.item(printed) };
        if replaced {
            let sentence = format!("{was} is replaced by a new {}.", item.label);
            let new = self.recorder.add(item);
            self.live.push(new);
            self.hand_over_name(old, new);
            self.replace(number, old, Input::Result(new, 0), sentence);
        } else {
            self.recorder.items[old] = item;
            if self.pending.is_none() {
                self.step(MODIFY, number, old).sentences.push(format!("{was} or its operands are changed in place."));
            }
        }
        self.visit = None;
    }

    fn take_replacement(&mut self, number: u32, text: &str) {
        let Some((old, _)) = self.subject.take() else { return };
        let value = if text.contains(" = ") { Printed::parse(text).name } else { instruction::value(text, false) };
        let value = value.unwrap_or(text);
        let input = self.input(value);
        let sentence = format!("{} is replaced by {value}.", self.recorder.items[old].title());
        // A new, unnamed instruction inherits the name.
        if let (Input::Result(new, _), Some(freed)) = (&input, slot(value))
            && !self.recorder.is_shown(*new)
            && self.recorder.items[old].name.as_deref().is_some_and(|name| slot(name).is_none())
        {
            self.names.remove(value);
            self.renumber(freed, -1);
            self.hand_over_name(old, *new);
        }
        self.replace(number, old, input, sentence);
    }

    fn hand_over_name(&mut self, old: Key, new: Key) {
        if let Some((name, key)) = self.names.iter_mut().find(|(_, key)| **key == old) {
            *key = new;
            self.recorder.items[new].name = Some(name.clone());
        }
        self.nameless = Some(old);
    }

    fn replace(&mut self, number: u32, old: Key, new: Input, sentence: String) {
        for &user in &self.live {
            let inputs = self.recorder.items[user].inputs.iter_mut();
            inputs.filter(|input| **input == Input::Result(old, 0)).for_each(|input| *input = new.clone());
        }
        let step = self.step(REPLACE, number, old);
        step.sentences.push(sentence);
        if let Input::Result(new, _) = new {
            step.replaced.push((old, new));
        }
    }

    fn erase(&mut self, number: u32, printed: &Printed) {
        let nameless = self.nameless.take();
        let Some(key) = nameless.or_else(|| self.find(printed)) else { return };
        if let Some(name) = printed.name.filter(|_| nameless.is_none()) {
            self.names.remove(name);
            slot(name).inspect(|&freed| self.renumber(freed, -1));
        }
        let part_of_step =
            self.visit.is_some() || self.pending.as_ref().is_some_and(|step| step.matched.contains(&key));
        if !part_of_step {
            self.commit();
        }
        let sentence = format!("{} is erased.", self.recorder.items[key].title());
        self.step(ERASE, number, key).sentences.extend(nameless.is_none().then_some(sentence));
        self.live.retain(|&other| other != key);
    }

    /// The open step, or a new one.
    fn step(&mut self, kind: Kind, number: u32, subject: Key) -> &mut Pending {
        let first = self.visit.map_or(number, |(line, _)| line);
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
    }

    /// Takes in an instruction that was printed in passing: one that we know, perhaps changed, or a new one.
    fn observe(&mut self, number: u32, printed: &Printed) -> Key {
        let seen = self.item(printed);
        let known = self.find(printed);
        let unchanged = |ours: &Item| ours.same_operation(&seen) && ours.inputs == seen.inputs;
        if let Some(key) = known.filter(|&key| unchanged(&self.recorder.items[key])) {
            return key;
        }
        self.revealed.get_or_insert(number);
        // In the middle of a visit, a number that we know for another instruction has just been given to a new one.
        let taken = printed.name.and_then(slot).filter(|_| self.visit.is_some() && self.pending.is_none());
        match (known, taken) {
            (Some(key), None) => {
                self.recorder.items[key] = seen;
                key
            }
            _ => {
                taken.inspect(|&taken| self.renumber(taken, 1));
                self.insert(printed)
            }
        }
    }

    fn find(&mut self, printed: &Printed) -> Option<Key> {
        if let Some(name) = printed.name {
            return self.names.get(name).copied();
        }
        let seen = self.item(printed);
        self.recorder.charge(self.live.len());
        let items = &self.recorder.items;
        let alike =
            || self.live.iter().copied().filter(|&key| items[key].name.is_none() && items[key].same_operation(&seen));
        alike()
            .find(|&key| items[key].inputs == seen.inputs)
            .or_else(|| alike().find(|&key| items[key].inputs.last() == seen.inputs.last()))
    }

    fn insert(&mut self, printed: &Printed) -> Key {
        let item = self.item(printed);
        let key = match printed.name {
            Some(name) => self.key(name),
            None => {
                self.live.push(self.recorder.items.len());
                self.recorder.add(Item::default())
            }
        };
        self.recorder.items[key] = item;
        key
    }

    /// A name that no line has defined is an argument, or an instruction that the log has yet to show.
    fn key(&mut self, name: &str) -> Key {
        *self.names.entry(name.into()).or_insert_with(|| {
            let key = self.recorder.add(Item { name: Some(name.into()), label: "value".into(), ..Item::default() });
            self.live.push(key);
            key
        })
    }

    fn input(&mut self, value: &str) -> Input {
        if value.starts_with('%') { Input::Result(self.key(value), 0) } else { Input::Leaf(value.into()) }
    }

    fn item(&mut self, printed: &Printed) -> Item {
        Item {
            name: printed.name.map(Into::into),
            label: printed.label.into(),
            detail: printed.detail.clone(),
            types: printed.name.map(|_| printed.ty.clone().unwrap_or_default()).into_iter().collect(),
            mask: printed.mask.clone(),
            inputs: printed.arguments.iter().map(|value| self.input(value)).collect(),
        }
    }

    fn renumber(&mut self, from: u32, by: i32) {
        self.recorder.charge(self.names.len() * 4);
        let moved: Vec<_> = self.names.extract_if(|name, _| slot(name).is_some_and(|slot| slot >= from)).collect();
        for (name, key) in moved {
            self.names.extend(slot(&name).map(|slot| (format!("%{}", slot.wrapping_add_signed(by)), key)));
        }
    }
}
