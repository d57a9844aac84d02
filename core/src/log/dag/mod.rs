//! Follows a SelectionDAG log.
//!
//! A step stays open until the next change begins. The log names the node that replaces another but not which of its
//! results, and the lines that follow often settle that.

mod blocks;
mod foresight;
mod listing;
mod node;
mod replace;

pub use blocks::{Block, blocks};
pub use node::{ABOUT_TO_WRAP, short_leaf};

use super::line::{Activity, Line};
use super::loops::Visit;
use super::recorder::{Input, Item, Key, Kind, Pending, Recorder, UNLOGGED};
use foresight::{Foresight, UNKNOWN};
use node::{Argument, HANDLE, Printed, number_of};
use rustc_hash::{FxHashMap, FxHashSet};

const COMBINE: Kind = Kind {
    id: "llvm.combine",
    title: "Combine",
    why: "LLVM's DAG combiner rewrote this node. The log does not name the fold.",
    routine: false,
};
const LEGALISE_TYPES: Kind = Kind {
    id: "llvm.legalise-types",
    title: "Legalise types",
    why: "The target has no register for a type that this node uses, so LLVM rewrote it with types that it has.",
    routine: false,
};
const LEGALISE: Kind = Kind {
    id: "llvm.legalise",
    title: "Legalise",
    why: "The target cannot do this operation as it stands, so LLVM lowered it.",
    routine: false,
};
const SELECT: Kind = Kind {
    id: "llvm.select",
    title: "Select",
    why: "LLVM matched a pattern, and chose a machine instruction.",
    routine: false,
};

/// The label of a node that the log uses and never prints.
const NOT_PRINTED: &str = "(not printed)";

type Lines<'l, 'a> = &'l [(u32, Line<'a>)];

pub fn import(lines: Lines, blocks: &[Block]) -> Recorder {
    let mut dag = Dag::default();
    let undumped = blocks.iter().filter(|block| !block.passes.is_empty());
    let mut starts = undumped.clone().peekable();
    let mut passes = undumped.clone().flat_map(|block| &block.passes).peekable();
    let mut rest = lines;
    while let [(number, line), later @ ..] = rest {
        if dag.recorder.gives_up_at(*number) {
            break;
        }
        if let Some(block) = starts.next_if(|block| block.first_line <= *number) {
            dag.begin_undumped(&block.name);
        }
        if passes.next_if(|&first| first <= number).is_some() {
            let next_block = starts.peek().map_or(u32::MAX, |block| block.first_line);
            let end = passes.peek().map_or(next_block, |&&next_pass| next_pass.min(next_block));
            let length = rest.iter().take_while(|(number, line)| *number < end && !matches!(line, Line::Dump { .. }));
            dag.pass(&rest[..length.count()]);
        }
        rest = match *line {
            Line::Dump { title, block, .. } => dag.dump(*number, title, block, later),
            _ => {
                dag.follow(*number, *line, later);
                later
            }
        };
    }
    dag.finish(undumped.count())
}

pub fn visits(lines: Lines) -> Vec<Visit> {
    let mut visits = Vec::new();
    let mut newest = 0;
    for &(number, line) in lines {
        let Some(node) = line.text().and_then(number_of).filter(|&node| node != HANDLE) else { continue };
        newest = newest.max(node);
        if let Line::Visit(..) = line {
            visits.push(Visit { line: number, node: node as usize, newest: newest as usize });
        }
    }
    visits
}

#[derive(Default)]
struct Dag<'a> {
    recorder: Recorder,
    keys: FxHashMap<u32, Key>,
    /// The nodes that their users print inline.
    leaves: FxHashMap<Key, String>,
    root: Option<Key>,
    /// The nodes that are shown although nothing is known to use them. With no dump, the root is among them.
    loose: Vec<Key>,
    /// The nodes that were printed since the last listing, at a time when they were not shown.
    unattached: Vec<Key>,
    block: &'a str,
    last_dump: &'a str,
    /// The name of a DAG without dumps that has begun, until its first pass shows it.
    coming: Option<String>,
    foresight: Foresight<'a>,
    /// The line that is being read, and the highest number that is known to be in use.
    now: u32,
    newest: u32,
    visit: Option<(u32, Activity, Key)>,
    /// The nodes made during this visit.
    fresh: Vec<Key>,
    /// The log prints nodes as they are made.
    shows_creations: bool,
    replacing: Option<Key>,
    pending: Option<Pending>,
    /// The nodes that the open step made, replaced or used as replacements.
    involved: FxHashSet<Key>,
    /// The first line since the last step on which the type legaliser showed a change that it did not log.
    revealed: Option<u32>,
}

impl<'a> Dag<'a> {
    fn follow(&mut self, number: u32, line: Line, later: Lines) {
        let Some(printed) = line.text().and_then(Printed::parse).filter(|it| it.number != HANDLE) else { return };
        self.now = number;
        self.newest = self.newest.max(printed.number);
        match line {
            Line::Visit(activity, _) => {
                self.visit = Some((number, activity, self.observe(activity, &printed)));
                self.fresh.clear();
            }
            Line::Created(_) => self.create(&printed),
            Line::Replacing(_) => {
                let old = self.key(printed.number);
                // An excerpt may lack the type legaliser's visits, and no other pass replaces without one.
                if self.visit.is_none_or(|(_, activity, node)| activity == Activity::LegaliseTypes && node != old) {
                    self.visit =
                        Some((number, Activity::LegaliseTypes, self.observe(Activity::LegaliseTypes, &printed)));
                }
                if !self.recorder.items[old].is_printed() {
                    self.define(&printed);
                }
                self.open_step(old);
                self.replacing = Some(self.define(&printed));
            }
            Line::With(_) => {
                if let Some(old) = self.replacing.take() {
                    self.change(old, line, &printed, later);
                }
            }
            Line::Into(_) | Line::Morphed(_) => {
                if let Some((_, _, old)) = self.visit {
                    self.change(old, line, &printed, later);
                }
            }
            _ => {}
        }
    }

    fn create(&mut self, printed: &Printed) {
        // Selection also calls a node created when it finds that it exists. Otherwise the numbers have wrapped.
        let known = self.keys.get(&printed.number).map(|&key| &self.recorder.items[key]);
        if known.is_some_and(|known| known.label != printed.label) {
            self.keys.remove(&printed.number);
        }
        let key = self.define(printed);
        self.shows_creations = true;
        self.fresh.push(key);
        self.unattached.push(key);
    }

    /// `later` may begin with the nodes that take over the other results.
    fn change(&mut self, old: Key, line: Line, printed: &Printed, later: Lines) {
        self.open_step(old);
        let was = self.recorder.items[old].title();
        let mut heirs = vec![self.define(printed)];
        for &(number, line) in later {
            let Line::And(text) = line else { break };
            let Some(printed) = Printed::parse(text) else { break };
            self.now = number;
            heirs.push(self.define(&printed));
        }
        let new = heirs[0];
        let now = self.leaves.get(&new).cloned().unwrap_or_else(|| self.recorder.items[new].title());
        // Only the combiner's `With:` stands for the first of several nodes. Elsewhere, one takes over every result.
        let is_combine = self.visit.is_some_and(|(_, activity, _)| activity == Activity::Combine);
        if heirs.len() == 1 && !(is_combine && matches!(line, Line::With(_))) {
            heirs.resize(self.recorder.items[old].types.len().max(1), new);
        }
        self.replace(old, &heirs);
        let Some(pending) = &mut self.pending else { return };
        pending.lines.1 = self.now;
        pending.sentences.push(if was == now {
            format!("{was} hands over its other results.")
        } else {
            format!("{was} becomes {now}.")
        });
        if !pending.matched.contains(&old) {
            pending.matched.push(old);
        }
        if old != new {
            pending.replaced.push((old, new));
        }
    }

    /// All the changes of one visit are one step.
    fn open_step(&mut self, subject: Key) {
        let Some((line, activity, root)) = self.visit else { return };
        if self.pending.as_ref().is_none_or(|pending| pending.lines.0 != line) {
            self.commit();
            if self.root.is_none() || activity == Activity::LegaliseTypes {
                self.bring_in(root);
                self.bring_in(subject);
                self.record_revealed(line);
            }
            let kind = match activity {
                Activity::LegaliseTypes => LEGALISE_TYPES,
                Activity::Legalise => LEGALISE,
                Activity::Select => SELECT,
                Activity::Combine | Activity::InstCombine => COMBINE,
            };
            self.pending = Some(Pending { matched: vec![root], ..Pending::new(kind, line) });
        }
        self.involved.extend(&self.fresh);
    }

    /// Shows a node that no logged change has connected to the graph, with what is known to use it.
    fn bring_in(&mut self, key: Key) {
        if self.live().contains(&key) {
            return;
        }
        let mut brought = FxHashSet::from_iter([key]);
        self.loose.push(key);
        self.recorder.charge(self.unattached.len());
        for &user in &self.unattached {
            if self.recorder.items[user].keys().any(|operand| brought.contains(&operand)) && brought.insert(user) {
                self.loose.push(user);
            }
        }
    }

    fn key(&mut self, number: u32) -> Key {
        let unknown = || Item { name: Some(format!("t{number}")), label: NOT_PRINTED.into(), ..Item::default() };
        *self.keys.entry(number).or_insert_with(|| self.recorder.add(unknown()))
    }

    fn input(&mut self, argument: Argument) -> Input {
        match argument {
            Argument::Result(number, result) => Input::Result(self.key(number), result),
            Argument::Leaf(text) => Input::Leaf(text.into()),
        }
    }

    fn item(&mut self, printed: &Printed) -> Item {
        let mask = printed.mask();
        Item {
            inputs: printed.arguments.iter().map(|&argument| self.input(argument)).collect(),
            name: Some(format!("t{}", printed.number)),
            label: printed.label.into(),
            detail: if mask.is_some() { String::new() } else { printed.detail.trim().into() },
            types: printed.types.split(',').map(Into::into).collect(),
            mask,
        }
    }

    /// Takes in a node as it is printed, and from later lines those of its operands that are not known yet.
    fn define(&mut self, printed: &Printed) -> Key {
        let key = self.define_alone(printed);
        self.foresee(self.recorder.items[key].keys().collect());
        key
    }

    fn define_alone(&mut self, printed: &Printed) -> Key {
        let key = self.key(printed.number);
        self.recorder.items[key] = self.item(printed);
        match printed.as_leaf() {
            Some(leaf) => self.leaves.insert(key, leaf),
            None => self.leaves.remove(&key),
        };
        key
    }

    /// Fills in those of the nodes that no line has printed yet, and so on for their operands.
    fn foresee(&mut self, mut keys: Vec<Key>) {
        while let Some(key) = keys.pop() {
            if self.recorder.items[key].is_printed() {
                continue;
            }
            if let Some(printed) = self.next_print(key) {
                self.define_alone(&printed);
                keys.extend(self.recorder.items[key].keys());
            }
        }
    }

    /// The node as it is now, going by the next line that prints it.
    fn next_print(&self, key: Key) -> Option<Printed<'a>> {
        self.foresight.node(self.recorder.items[key].name.as_ref()?, self.now, self.newest)
    }

    /// Takes in a node that LLVM printed in passing. Where it differs from ours, the difference either completes the
    /// open step or was never logged.
    fn observe(&mut self, activity: Activity, printed: &Printed) -> Key {
        let key = self.key(printed.number);
        if !self.recorder.is_shown(key) && !self.involved.contains(&key) {
            self.unattached.push(key);
            return self.define(printed);
        }
        let seen = self.item(printed);
        let ours = &self.recorder.items[key];
        let is_open = |input: &Input| match input {
            Input::Result(key, _) => self.involved.contains(key),
            Input::Leaf(text) => text == UNKNOWN && self.pending.is_some(),
        };
        let agree = |(ours, seen): (&Input, &Input)| ours == seen || is_open(ours) || is_open(seen);
        if ours.same_operation(&seen) && ours.inputs.iter().zip(&seen.inputs).all(agree) {
            return self.define(printed);
        }
        self.commit();
        self.define(printed);
        if activity == Activity::LegaliseTypes {
            self.revealed.get_or_insert(self.now);
        } else {
            let sentence = format!("LLVM prints {} with other operands than it had.", seen.title());
            self.record_unlogged(self.now, self.now, sentence);
        }
        key
    }

    /// What the root depends on, operands first.
    fn live(&mut self) -> Vec<Key> {
        let mut seen = FxHashSet::default();
        let mut order = Vec::new();
        let mut stack: Vec<(Key, bool)> = self.root.iter().chain(&self.loose).map(|&key| (key, false)).collect();
        while let Some((key, expanded)) = stack.pop() {
            if expanded {
                order.push(key);
            } else if seen.insert(key) {
                stack.push((key, true));
                stack.extend(self.recorder.items[key].keys().map(|key| (key, false)));
            }
        }
        self.recorder.charge(order.len());
        order
    }

    /// Makes the graph as it now stands the next state.
    fn record(&mut self, step: Option<Pending>) {
        let live = self.live();
        if !self.loose.is_empty() {
            let used: FxHashSet<Key> = live.iter().flat_map(|&key| self.recorder.items[key].keys()).collect();
            self.loose.retain(|key| !used.contains(key));
        }
        self.recorder.record(&live, step);
    }

    fn commit(&mut self) {
        if let Some(pending) = self.pending.take() {
            self.record(Some(pending));
        }
        self.involved.clear();
    }

    fn record_revealed(&mut self, last: u32) {
        let sentence = "LLVM prints nodes and operands that no logged change accounts for.";
        self.record_unlogged(self.revealed.unwrap_or(last), last, sentence.into());
    }

    fn record_unlogged(&mut self, first: u32, last: u32, sentence: String) {
        self.record_whole(Pending { lines: (first, last), sentences: vec![sentence], ..Pending::new(UNLOGGED, first) });
    }

    fn record_whole(&mut self, pending: Pending) {
        self.revealed = None;
        let is_first_state = self.recorder.is_empty();
        self.record((!is_first_state).then_some(pending));
    }
}
