//! Follows a SelectionDAG log.
//!
//! A step stays open until the next change begins. The log names the node that replaces another but not which of its
//! results, and the lines that follow often settle that.

use super::dag_node::{Argument, Printed};
use super::line::{Activity, Line};
use super::recorder::{Input, Item, Key, Kind, Pending, Recorder, UNLOGGED};
use crate::trace::Trace;
use rustc_hash::{FxHashMap, FxHashSet};

const COMBINE: Kind = Kind {
    id: "llvm.combine",
    title: "Combine",
    why: "LLVM's DAG combiner rewrote this node. The log does not name the fold.",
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
const BUILD: Kind = Kind {
    id: "llvm.build",
    title: "Build the next block",
    why: "LLVM builds and selects one basic block at a time.",
    routine: false,
};

/// The title of each dump, then the id and the title of the phase that it ends.
const PHASES: &[(&str, &str, &str)] = &[
    ("Initial", "build", "Build DAG"),
    ("Optimized lowered", "combine-1", "Combine 1"),
    ("Type-legalized", "legalise-types", "Legalise types"),
    ("Optimized type-legalized", "combine-types", "Combine after types"),
    ("Vector-legalized", "legalise-vectors", "Legalise vectors"),
    ("Vector/type-legalized", "legalise-types-2", "Legalise types again"),
    ("Optimized vector-legalized", "combine-vectors", "Combine after vectors"),
    ("Legalized", "legalise-ops", "Legalise operations"),
    ("Optimized legalized", "combine-2", "Combine 2"),
    ("Selected", "select", "Select"),
];

pub fn import<'a>(lines: impl Iterator<Item = (u32, Line<'a>)>) -> Trace {
    let mut dag = Dag::default();
    let mut lines = lines.peekable();
    while let Some((number, line)) = lines.next() {
        if dag.recorder.gives_up_at(number) {
            break;
        }
        if let Line::Dump { title, block, .. } = line {
            let nodes = std::iter::from_fn(|| lines.next_if(|(_, line)| matches!(line, Line::Node(_))));
            let nodes = nodes.filter_map(|(number, line)| match line {
                Line::Node(text) => Some((number, Printed::parse(text)?)),
                _ => None,
            });
            dag.dump(number, title, block, &nodes.collect::<Vec<_>>());
        } else {
            dag.follow(number, line);
        }
    }
    dag.commit();
    let next = PHASES.iter().position(|phase| phase.0 == dag.last_dump).and_then(|index| PHASES.get(index + 1));
    dag.close_phase(next.map_or("", |phase| phase.0));
    if dag.root.is_none() {
        let note = "The log has no full dumps, so the graph holds only the nodes that it mentions. Add the channel `isel-dump`.";
        dag.recorder.trace.notes.push(note.into());
    }
    dag.recorder.finish()
}

#[derive(Default)]
struct Dag<'a> {
    recorder: Recorder,
    keys: FxHashMap<u32, Key>,
    /// The nodes that their users print inline.
    leaves: FxHashMap<Key, String>,
    root: Option<Key>,
    /// With no dump to name the root, the nodes that were seen and not replaced.
    loose: Vec<Key>,
    block: &'a str,
    last_dump: &'a str,
    visit: Option<(u32, Activity, Key)>,
    /// The nodes made during this visit.
    fresh: Vec<Key>,
    replacing: Option<Key>,
    pending: Option<Pending>,
    /// The nodes that the open step made, replaced or used as replacements.
    involved: FxHashSet<Key>,
}

impl<'a> Dag<'a> {
    fn follow(&mut self, number: u32, line: Line) {
        let (Line::Visit(_, text)
        | Line::Created(text)
        | Line::Into(text)
        | Line::Morphed(text)
        | Line::Replacing(text)
        | Line::With(text)) = line
        else {
            return;
        };
        let Some(printed) = Printed::parse(text) else { return };
        match line {
            Line::Visit(activity, _) => {
                self.visit = Some((number, activity, self.observe(number, &printed)));
                self.fresh.clear();
            }
            Line::Created(_) => {
                self.keys.remove(&printed.number);
                let key = self.define(&printed);
                self.fresh.push(key);
            }
            Line::Replacing(_) => {
                self.open_step(number);
                self.replacing = Some(self.define(&printed));
            }
            _ => {
                self.open_step(number);
                let visited = self.visit.map(|(_, _, key)| key);
                let old = if matches!(line, Line::With(_)) { self.replacing.take() } else { visited };
                let Some(old) = old else { return };
                let was = self.recorder.items[old].title();
                let new = self.define(&printed);
                let now = self.leaves.get(&new).cloned().unwrap_or_else(|| self.recorder.items[new].title());
                self.replace(old, new);
                if let Some(pending) = &mut self.pending {
                    pending.sentences.push(if was == now {
                        format!("{was} hands over its other results.")
                    } else {
                        format!("{was} becomes {now}.")
                    });
                    pending.matched.extend((!pending.matched.contains(&old)).then_some(old));
                    pending.replaced.extend((old != new).then_some((old, new)));
                }
            }
        }
    }

    /// All the changes of one visit are one step.
    fn open_step(&mut self, number: u32) {
        let Some((line, activity, root)) = self.visit else { return };
        if self.pending.as_ref().is_none_or(|pending| pending.lines.0 != line) {
            self.commit();
            if self.root.is_none() {
                self.loose.push(root);
                self.record_unlogged(line, line, "The log mentions these nodes for the first time.".into());
            }
            let kind = match activity {
                Activity::Legalise => LEGALISE,
                Activity::Select => SELECT,
                Activity::Combine | Activity::InstCombine => COMBINE,
            };
            self.pending = Some(Pending { matched: vec![root], ..Pending::new(kind, line) });
        }
        self.involved.extend(&self.fresh);
        if let Some(pending) = &mut self.pending {
            pending.lines.1 = number;
        }
    }

    fn key(&mut self, number: u32) -> Key {
        let unknown = || Item { name: Some(format!("t{number}")), ..Item::default() };
        *self.keys.entry(number).or_insert_with(|| self.recorder.add(unknown()))
    }

    fn item(&mut self, printed: &Printed) -> Item {
        let inputs = printed.arguments.iter().map(|argument| match *argument {
            Argument::Result(number, result) => Input::Result(self.key(number), result),
            Argument::Leaf(text) => Input::Leaf(text.into()),
        });
        let mask = printed.mask();
        Item {
            inputs: inputs.collect(),
            name: Some(format!("t{}", printed.number)),
            label: printed.label.into(),
            detail: if mask.is_some() { String::new() } else { printed.detail.trim().into() },
            types: printed.types.split(',').map(Into::into).collect(),
            mask,
        }
    }

    fn define(&mut self, printed: &Printed) -> Key {
        let key = self.key(printed.number);
        self.recorder.items[key] = self.item(printed);
        match printed.as_leaf() {
            Some(leaf) => self.leaves.insert(key, leaf),
            None => self.leaves.remove(&key),
        };
        key
    }

    /// Takes in a node that LLVM printed in passing. Where it differs from ours, the difference either completes the
    /// open step or was never logged.
    fn observe(&mut self, line: u32, printed: &Printed) -> Key {
        let key = self.key(printed.number);
        let seen = self.item(printed);
        let ours = &self.recorder.items[key];
        let is_involved = |input: &Input| matches!(input, Input::Result(key, _) if self.involved.contains(key));
        let explained = ours.same_operation(&seen)
            && ours
                .inputs
                .iter()
                .zip(&seen.inputs)
                .all(|(ours, seen)| ours == seen || is_involved(ours) || is_involved(seen));
        if explained || ours.label.is_empty() || !(self.recorder.is_shown(key) || self.involved.contains(&key)) {
            return self.define(printed);
        }
        self.commit();
        self.define(printed);
        self.record_unlogged(line, line, format!("LLVM prints {} with other operands than it had.", seen.title()));
        key
    }

    /// Moves the uses of each result of `old` to the result of `new` that has its type.
    fn replace(&mut self, old: Key, new: Key) {
        self.involved.extend([old, new]);
        let items = &self.recorder.items;
        let in_place = old == new && self.visit.is_some_and(|(_, activity, _)| activity == Activity::Select);
        let successor = |(result, ty): (usize, &String)| {
            let result_of = |key: Key| {
                let types = &items[key].types;
                let index =
                    if types.get(result) == Some(ty) { Some(result) } else { types.iter().position(|it| it == ty) };
                index.map(|index| Input::Result(key, index as u32))
            };
            if result == 0 || in_place {
                return self
                    .leaves
                    .get(&new)
                    .cloned()
                    .map(Input::Leaf)
                    .or(result_of(new))
                    .or(Some(Input::Result(new, 0)));
            }
            // The log leaves out the other values. A chain goes on from a new node, or else from the old one's own.
            let incoming = items[old].inputs.first().filter(|_| ty == "ch").cloned();
            let fresh =
                self.fresh.iter().rev().copied().filter(|&key| key != old && !items[key].keys().any(|it| it == old));
            (new != old).then_some(new).into_iter().chain(fresh).find_map(result_of).or(incoming)
        };
        let successors: Vec<Option<Input>> = items[old].types.iter().enumerate().map(successor).collect();
        let live = self.live();
        let mut changed = Vec::new();
        for &user in live.iter().filter(|&&user| user != new) {
            for input in &mut self.recorder.items[user].inputs {
                if let Input::Result(key, result) = *input
                    && key == old
                    && let Some(Some(successor)) = successors.get(result as usize)
                    && input != successor
                {
                    *input = successor.clone();
                    changed.push(user);
                }
            }
        }
        if self.root == Some(old) {
            self.root = Some(new);
        } else if self.root.is_none() {
            self.loose.retain(|&key| key != old);
            self.loose.push(new);
        }
        self.merge_duplicates(changed, &live);
    }

    /// A user that now equals another node is merged into it, as LLVM does without saying so.
    fn merge_duplicates(&mut self, mut changed: Vec<Key>, live: &[Key]) {
        let mut merged = FxHashSet::default();
        while let Some(user) = changed.pop() {
            self.recorder.charge(live.len());
            let items = &mut self.recorder.items;
            let it = &items[user];
            let is_twin = |&key: &Key| {
                key != user
                    && items[key].inputs == it.inputs
                    && items[key].same_operation(it)
                    && items[key].detail == it.detail
                    && !merged.contains(&key)
            };
            let Some(twin) = live.iter().copied().find(is_twin).filter(|_| !it.types.iter().any(|ty| ty == "glue"))
            else {
                continue;
            };
            if !merged.insert(user) {
                continue;
            }
            for &other in live {
                for input in &mut items[other].inputs {
                    if let Input::Result(key, _) = input
                        && *key == user
                    {
                        *key = twin;
                        changed.push(other);
                    }
                }
            }
            self.involved.extend([user, twin]);
        }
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

    fn commit(&mut self) {
        if let Some(pending) = self.pending.take() {
            let live = self.live();
            self.recorder.record(&live, Some(pending));
        }
        self.involved.clear();
    }

    fn record_unlogged(&mut self, first: u32, last: u32, sentence: String) {
        self.record_whole(Pending { lines: (first, last), sentences: vec![sentence], ..Pending::new(UNLOGGED, first) });
    }

    fn record_whole(&mut self, pending: Pending) {
        let live = self.live();
        let step = (!self.recorder.is_empty()).then_some(pending);
        self.recorder.record(&live, step);
    }

    fn dump(&mut self, line: u32, title: &'a str, block: &'a str, nodes: &[(u32, Printed)]) {
        let Some((last, root)) = nodes.last() else { return };
        self.commit();
        let new_block = title == "Initial" || block != self.block;
        if new_block {
            self.close_phase("");
            self.keys.clear();
        }
        // A dump that is cut off does not end in the root, and says nothing about the nodes that are missing.
        let printed: FxHashSet<u32> = nodes.iter().map(|(_, node)| node.number).collect();
        let is_printed =
            |argument: &Argument| !matches!(argument, Argument::Result(number, _) if !printed.contains(number));
        let whole = root.types.contains("ch") && nodes.iter().all(|(_, node)| node.arguments.iter().all(is_printed));
        if whole || new_block {
            for (_, node) in nodes {
                self.define(node);
            }
            self.root = Some(self.key(root.number));
            self.loose.clear();
        }
        (self.block, self.last_dump, self.visit) = (block, title, None);
        if new_block {
            let sentences = vec![format!("The DAG of {block} takes the place of the last block's.")];
            self.record_whole(Pending { lines: (line, *last), sentences, ..Pending::new(BUILD, line) });
        } else {
            self.record_unlogged(
                line,
                *last,
                format!("The dump “{title} selection DAG” differs from what the log led to."),
            );
        }
        self.close_phase(title);
    }

    fn close_phase(&mut self, dump: &str) {
        let (id, title) =
            PHASES.iter().find(|phase| phase.0 == dump).map_or(("steps", "Steps"), |phase| (phase.1, phase.2));
        match self.block {
            "" | "bb.0" => self.recorder.close_phase(id.into(), title.into()),
            block => self.recorder.close_phase(format!("{block}/{id}"), format!("{title} · {block}")),
        }
    }
}
