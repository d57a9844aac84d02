//! What a rule is given: the graph to read, and a place to draft a change. It cannot change the graph itself.

use super::{Note, Phase, RuleIndex, RuleTable};
use crate::Replay;
use crate::graph::*;
use crate::isa::{Backend, Convention, Table};

/// `None` is "no match".
pub type Answer = Option<Decision>;

/// Only a [`Cx`] makes one.
pub struct Decision(pub(super) Ruling);

pub(super) enum Ruling {
    Rewrite(Note),
    Declined(Note),
    Refused(String),
}

/// What stays the same throughout a phase.
#[derive(Clone, Copy)]
pub struct Setting<'a> {
    pub phase: Phase,
    /// InstCombine knows no target.
    pub target: Option<&'a dyn Backend>,
    pub replays: &'a [Replay],
    pub rules: &'a RuleTable,
    pub signature: &'a Signature,
    /// See [`Demands::odd_floats`].
    pub odd_floats: bool,
    /// Empty in InstCombine.
    pub convention: &'a Convention,
    /// The control flow as it was when the phase began.
    pub cfg: &'a Cfg,
}

pub struct Cx<'a> {
    /// Copy it out (`let graph = cx.graph`) to go on reading it while drafting.
    pub graph: &'a Graph,
    pub setting: &'a Setting<'a>,
    edit: &'a mut Edit,
    pub(super) alternatives: Vec<(Vec<&'static str>, u32)>,
    /// The rule whose step it is, if that is not the one that is being applied.
    pub(super) credited: Option<RuleIndex>,
    pub(super) root: NodeId,
    /// Drafts take their block, source position and place in the order from this node.
    pub(super) anchor: NodeId,
    pub(super) block: Option<BlockId>,
    /// A rule has drafted something, or moved `anchor` or `block`. Most do neither, and need no tidying up after.
    is_used: bool,
    illegal: Option<bool>,
    /// What the built-in patterns look the root up by. The first of them works it out for all.
    pub index: Option<(u8, u64)>,
    /// Someone wants to know why the rule does not match, so it should not skip what cannot.
    pub(super) is_asked: bool,
    /// The nearest miss, with how far it came.
    pub(super) miss: Option<(u32, Note)>,
}

impl<'a> Cx<'a> {
    #[inline(always)]
    pub(super) fn new(graph: &'a Graph, setting: &'a Setting<'a>, edit: &'a mut Edit, root: NodeId) -> Self {
        edit.clear();
        Self {
            graph,
            setting,
            edit,
            alternatives: Vec::new(),
            credited: None,
            root,
            anchor: root,
            block: graph[root].block,
            is_used: false,
            illegal: None,
            index: None,
            is_asked: false,
            miss: None,
        }
    }

    /// Forgets what a rule that did not rewrite has drafted.
    #[inline(always)]
    pub(super) fn reset(&mut self) {
        if self.is_used {
            self.clear();
        }
    }

    fn clear(&mut self) {
        self.edit.clear();
        self.alternatives.clear();
        self.credited = None;
        self.at(self.root);
        self.is_used = false;
    }

    /// The only way to write to the edit.
    fn edit(&mut self) -> &mut Edit {
        self.is_used = true;
        self.edit
    }

    /// The graph is still IR, in which poison is worse than undef. In the DAG both are merely undefined bits.
    pub fn is_ir(&self) -> bool {
        self.setting.phase == Phase::InstCombine
    }

    pub fn replays(&self, replay: Replay) -> bool {
        self.setting.replays.contains(&replay)
    }

    pub fn target(&self) -> &'a dyn Backend {
        self.setting.target.expect("only a rule of the DAG asks for the target")
    }

    pub fn table(&self) -> &'static Table {
        self.target().table()
    }

    /// No instruction of the target covers the root.
    pub fn is_illegal(&mut self) -> bool {
        match self.illegal {
            Some(known) => known,
            None => *self.illegal.insert(!self.table().covers(self.graph, self.root)),
        }
    }

    /// A node of the graph, or a draft.
    pub fn node(&self, id: NodeId) -> &Node {
        match id.index().checked_sub(self.graph.len()) {
            Some(draft) => &self.edit.drafts[draft].0,
            None => &self.graph[id],
        }
    }

    pub fn ty(&self, value: Value) -> Type {
        self.node(value.node).types[value.result as usize]
    }

    /// From here on, drafts stand in for `anchor`, in its block. At first they stand in for the root.
    pub fn at(&mut self, anchor: NodeId) {
        (self.anchor, self.block, self.is_used) = (anchor, self.graph[anchor].block, true);
    }

    /// The block that drafts go into.
    pub fn block(&self) -> Option<BlockId> {
        self.block
    }

    /// From here on, drafts go into `block`.
    pub fn in_block(&mut self, block: BlockId) {
        (self.block, self.is_used) = (Some(block), true);
    }

    pub fn new_block(&mut self, name: String) -> BlockId {
        self.edit().blocks.push(name);
        BlockId((self.graph.block_count() + self.edit.blocks.len() - 1) as u32)
    }

    /// Drafts a node. It costs nothing unless the rewrite ends up needing it.
    pub fn draft(&mut self, op: Op, flags: Flags, types: &[Type], operands: &[Value]) -> NodeId {
        let block = self.block.filter(|_| !matches!(op, Op::Const(_) | Op::Symbol(..)));
        let origin = Origin { span: block.and(self.graph[self.anchor].origin.span), name: None };
        let draft = (Node { flags, origin, ..Node::new(op, types, operands, block) }, self.anchor);
        self.edit().drafts.push(draft);
        NodeId((self.graph.len() + self.edit.drafts.len() - 1) as u32)
    }

    /// The id that a draft will have, after `skip` others from now. Only a phi may use it before then.
    pub fn next_draft(&self, skip: usize) -> NodeId {
        NodeId((self.graph.len() + self.edit.drafts.len() + skip) as u32)
    }

    /// As part of the rewrite, sends every use of `old` to `new`. A new node takes over the old one's name.
    pub fn redirect(&mut self, old: Value, new: Value) {
        let draft = new.node.index().checked_sub(self.graph.len()).map(|draft| &mut self.edit.drafts[draft].0);
        if let Some(node) = draft.filter(|node| old.result == 0 && new.result == 0 && node.block.is_some()) {
            node.origin.name = node.origin.name.or(self.graph[old.node].origin.name);
        }
        self.edit().replace.push((old, new));
    }

    /// As part of the rewrite, replaces a node by one that has the same results. Terminators are replaced so.
    pub fn redirect_node(&mut self, old: NodeId, new: NodeId) {
        (0..self.graph[old].types.len()).for_each(|result| self.redirect(old.result(result), new.result(result)));
        if self.graph[old].is_root() {
            self.remove(old);
        }
    }

    /// As part of the rewrite, takes out a node that nothing uses, or will use once the rest of it is done.
    pub fn remove(&mut self, id: NodeId) {
        self.edit().remove.push(id);
    }

    /// Records a sequence of instructions that was weighed, with its cost.
    pub fn weighed(&mut self, what: Vec<&'static str>, cost: u32) {
        self.is_used = true;
        self.alternatives.push((what, cost));
    }

    /// Makes the rewrite a step of another rule, so that two rules can share one search.
    pub fn credit(&mut self, rule: RuleIndex) {
        self.is_used = true;
        self.credited = Some(rule);
    }

    pub fn is_asked(&self) -> bool {
        self.is_asked
    }

    /// Records where a pattern stopped, after so many of its terms had matched.
    pub fn missed(&mut self, progress: u32, why: Note) {
        if self.miss.as_ref().is_none_or(|nearest| nearest.0 < progress) {
            self.miss = Some((progress, why));
        }
    }

    /// Commits to the redirections and removals so far.
    pub fn finish(&mut self, why: Note) -> Answer {
        Some(Decision(Ruling::Rewrite(why)))
    }

    /// Commits to replacing the root's first result. If `new` turns out to be the root, it counts as no match.
    pub fn replace(&mut self, new: Value, why: Note) -> Answer {
        debug_assert_eq!(self.ty(new).is_vector(), self.graph[self.root].ty().is_vector());
        self.redirect(self.root.value(), new);
        self.finish(why)
    }

    /// Commits to replacing the whole root.
    pub fn replace_node(&mut self, new: NodeId, why: Note) -> Answer {
        self.redirect_node(self.root, new);
        self.finish(why)
    }

    /// The rule matched, and its guard says no.
    pub fn decline(&mut self, why: Note) -> Answer {
        Some(Decision(Ruling::Declined(why)))
    }

    /// The function cannot be compiled, because of the root.
    pub fn refuse(&mut self, why: String) -> Answer {
        Some(Decision(Ruling::Refused(why)))
    }
}
