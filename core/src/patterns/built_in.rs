//! The rules of `core/rules`. The build script has checked and indexed them, and a case is read when it may first match.

use super::apply::{Attempt, Policy};
use super::binding::Binding;
use super::plan::Plan;
use crate::graph::{NodeId, Opcode};
use crate::notation::{Case, Key, head, key, parse};
use crate::rewrite::{Answer, Apply, Cx, OwnedRule, Rule, note};
use std::ops::Range;
use std::sync::OnceLock;

struct Compiled {
    id: &'static str,
    title: &'static str,
    why: &'static str,
    llvm: &'static str,
    example: &'static str,
    near_miss: &'static str,
    /// Its cases as they are written.
    pattern: &'static str,
    roots: &'static [Opcode],
    /// A bit for the head of each root.
    heads: u128,
    /// A part of `ENTRIES`, in the order of their heads.
    entries: Range<usize>,
}

/// The head of a root and its key, then where its case is in the pattern, and which variant of it.
struct Entry(u8, Key, u16, u16, u8);

include!(concat!(env!("OUT_DIR"), "/rules.rs"));

static CASES: [OnceLock<Box<Case>>; ENTRIES.len()] = [const { OnceLock::new() }; ENTRIES.len()];

pub fn built_in() -> impl Iterator<Item = OwnedRule> {
    RULES.iter().map(|rule| {
        let Compiled { id, title, why, llvm, example, near_miss, roots, .. } = *rule;
        let declared = Rule { id, title, why, llvm, example, near_miss, roots, ..Rule::OPTIONAL };
        OwnedRule {
            pattern: rule.pattern.into(),
            apply: Apply::closure(|cx, root| rule.apply(cx, root)),
            ..declared.into()
        }
    })
}

/// Each case, with the id of its rule.
#[cfg(test)]
pub fn cases() -> impl Iterator<Item = (&'static str, &'static Case)> {
    let place = |index: usize| (ENTRIES[index].2, ENTRIES[index].4);
    RULES.iter().flat_map(move |rule| {
        let is_new = move |&index: &usize| (rule.entries.start..index).all(|earlier| place(earlier) != place(index));
        rule.entries.clone().filter(is_new).map(|index| (rule.id, rule.case(index)))
    })
}

impl Compiled {
    fn case(&self, index: usize) -> &'static Case {
        let Entry(_, _, start, end, variant) = ENTRIES[index];
        let read = || parse(self.pattern, start.into()..end.into(), variant.into());
        CASES[index].get_or_init(|| Box::new(read().expect("the build script has read it")))
    }

    fn apply(&self, cx: &mut Cx, root: NodeId) -> Answer {
        let (graph, node) = (cx.graph, &cx.graph[root]);
        let (own, marks) = *cx.index.get_or_insert_with(|| (head(&node.op), key(graph, node)));
        if self.heads >> own & 1 == 0 {
            return None;
        }
        let marks = if cx.is_asked() { Key::MAX } else { marks };
        let start = self.entries.start + ENTRIES[self.entries.clone()].partition_point(|entry| entry.0 < own);
        let with_head = (start..self.entries.end).take_while(|&index| ENTRIES[index].0 == own);
        let mut fitting = with_head.filter(|&index| ENTRIES[index].1 & !marks == 0).peekable();
        fitting.peek()?;
        apply(cx, root, fitting.map(|index| self.case(index)))
    }
}

/// No built-in case may leave more instructions than it found, so none needs to ask who else uses an operand.
pub fn apply<'c>(cx: &mut Cx, root: NodeId, cases: impl Iterator<Item = &'c Case>) -> Answer {
    let objection = |cx: &Cx, binding: &Binding, plan: &Plan| {
        let survivor = plan.survivor(cx, binding, root)?;
        Some(note!("It would add an instruction, since {} is still needed.", survivor))
    };
    let mut attempt = Attempt::default();
    for case in cases {
        attempt.add(cx, root, case, &Policy { intrinsics: |_, _| Ok(None), objection: &objection });
    }
    attempt.finish(cx)
}
