//! Carries out a logged replacement.

use super::Dag;
use super::foresight::UNKNOWN;
use super::node::Argument;
use crate::log::line::Activity;
use crate::log::recorder::{Input, Key};
use rustc_hash::FxHashSet;

impl Dag<'_> {
    /// Moves the uses of `old` to `heirs`. The log names one for each result, or more often only the first.
    pub(super) fn replace(&mut self, old: Key, heirs: &[Key]) {
        let new = heirs[0];
        self.involved.insert(old);
        self.involved.extend(heirs);
        let results = self.recorder.items[old].types.len();
        let is_clear = results == 1 && heirs.iter().all(|&heir| self.recorder.items[heir].types.len() == 1);
        let successors: Vec<Option<Input>> = (0..results).map(|result| self.successor(old, result, heirs)).collect();

        let live = self.live();
        let mut users = live.clone();
        if self.visit.is_some_and(|(_, activity, _)| activity == Activity::LegaliseTypes) {
            self.unattached.retain(|&key| key != old && !self.recorder.is_shown(key));
            self.recorder.charge(self.unattached.len());
            users.extend(&self.unattached);
        }
        let mut changed = Vec::new();
        let mut is_cut = false;
        for user in users.into_iter().filter(|user| !heirs.contains(user)) {
            for index in 0..self.recorder.items[user].inputs.len() {
                let input = &self.recorder.items[user].inputs[index];
                let &Input::Result(key, result) = input else { continue };
                if key != old {
                    continue;
                }
                let printed = if is_clear { None } else { self.next_operand(user, index) };
                let successor = printed.or_else(|| successors.get(result as usize)?.clone());
                is_cut |= successor.is_none();
                let successor = successor.unwrap_or_else(|| Input::Leaf(UNKNOWN.into()));
                if successor != Input::Result(old, result) {
                    self.recorder.items[user].inputs[index] = successor;
                    changed.push(user);
                }
            }
        }
        // What the chain led to is still there, although the log does not say how it is reached.
        if let Some(&Input::Result(chain, _)) = self.recorder.items[old].inputs.first().filter(|_| is_cut) {
            self.loose.push(chain);
        }
        if self.root == Some(old) {
            self.root = Some(new);
        }
        if self.loose.contains(&old) {
            self.loose.retain(|&key| key != old);
            if !self.leaves.contains_key(&new) {
                self.loose.push(new);
            }
        }
        self.merge_duplicates(changed, &live);
    }

    /// An operand of `user` after this replacement, if the next line that prints the user settles it.
    fn next_operand(&mut self, user: Key, index: usize) -> Option<Input> {
        let printed = self.next_print(user)?;
        let item = &self.recorder.items[user];
        if printed.label != item.label || printed.arguments.len() != item.inputs.len() {
            return None;
        }
        let argument = printed.arguments[index];
        if matches!(argument, Argument::Leaf(UNKNOWN)) {
            return None;
        }
        let input = self.input(argument);
        if let Input::Result(key, _) = input {
            self.involved.insert(key);
            self.foresee(vec![key]);
        }
        Some(input)
    }

    /// What takes over one result of `old`, if the log shows it.
    fn successor(&self, old: Key, result: usize, heirs: &[Key]) -> Option<Input> {
        let items = &self.recorder.items;
        let ty = &items[old].types[result];
        let result_of = |key: Key| {
            let types = &items[key].types;
            let index = if types.get(result) == Some(ty) { Some(result) } else { types.iter().position(|it| it == ty) };
            index.map(|index| Input::Result(key, index as u32))
        };
        let incoming = items[old].inputs.first().filter(|_| ty == "ch").cloned();
        if let Some(&heir) = heirs.get(result) {
            let leaf = self.leaves.get(&heir).cloned().map(Input::Leaf);
            let first = (result == 0).then_some(Input::Result(heir, 0));
            return leaf.filter(|_| result == 0 || heir != heirs[0]).or(result_of(heir)).or(first);
        }
        let new = heirs[0];
        // `With chain:` names the node that the old one's chain came from.
        if matches!(incoming, Some(Input::Result(chain, _)) if chain == new) {
            return incoming;
        }
        if !self.shows_creations {
            return None;
        }
        // The log leaves out the other values. A chain goes on from a new node, or else from the old one's own.
        let is_twin = new != old && (items[new].label == items[old].label || incoming.is_none());
        let uses_old = |key: Key| key == old || items[key].keys().any(|it| it == old);
        let fresh = self.fresh.iter().rev().copied().filter(|&key| !uses_old(key));
        fresh.chain(is_twin.then_some(new)).find_map(result_of).or(incoming)
    }

    /// A user that now equals another node is merged into it, as LLVM does without saying so.
    fn merge_duplicates(&mut self, mut changed: Vec<Key>, live: &[Key]) {
        let mut merged = FxHashSet::default();
        while let Some(user) = changed.pop() {
            self.recorder.charge(live.len());
            let items = &mut self.recorder.items;
            let it = &items[user];
            if it.inputs.contains(&Input::Leaf(UNKNOWN.into())) {
                continue;
            }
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
}
