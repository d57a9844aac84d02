//! Taking work out of loops.

use super::select::fits;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "loop.walk",
        title: "Step pointers in place of a counter",
        why: "Each address grows by a constant on every round, and the loop ends just when one of them reaches its own \
              end, since an object cannot wrap round memory. The counter and the arithmetic on it leave the loop.",
        llvm: "LoopStrengthReduce",
        phases: &[Phase::Combine2, Phase::Combine3],
        roots: &[Opcode::Phi],
        example: "define void @f(ptr %p, i32 %x) {\nentry:\n  br label %loop\nloop:\n  \
                  %i = phi i64 [ 0, %entry ], [ %next, %loop ]\n  %at = getelementptr i32, ptr %p, i64 %i\n  \
                  store i32 %x, ptr %at\n  %next = add i64 %i, 1\n  %done = icmp eq i64 %next, 5\n  \
                  br i1 %done, label %end, label %loop\nend:\n  ret void\n}",
        target: Target::Rvv,
        apply: walk,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "loop.hoist",
        title: "Compute a value before its loop",
        why: "The instruction has no effect, and its operands are the same on every round, so its result is too. Once \
              is enough.",
        llvm: "MachineLICM",
        phases: &[Phase::Select],
        roots: &[Opcode::Machine],
        example: "define i32 @f(i32 %x, i32 %y) {\nentry:\n  br label %loop\nloop:\n  \
                  %i = phi i32 [ 0, %entry ], [ %next, %loop ]\n  %sum = phi i32 [ 1, %entry ], [ %more, %loop ]\n  \
                  %same = mul i32 %x, %y\n  %twice = shl i32 %sum, 1\n  %more = xor i32 %twice, %same\n  \
                  %next = add i32 %i, 1\n  %done = icmp eq i32 %next, 5\n  br i1 %done, label %end, label %loop\n\
                  end:\n  ret i32 %more\n}",
        apply: hoist,
        ..Rule::OPTIONAL
    },
];

/// How many nodes one question about a loop looks at.
const MOST_NODES: usize = 64;
/// How deep the arithmetic on a counter may be.
const DEPTH: u32 = 5;
/// A pointer that moves by more on each round is left alone.
const LONGEST_STEP: u64 = 1 << 20;

fn hoist(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, cfg, node) = (cx.graph, cx.setting.cfg, &cx.graph[root]);
    let block = node.block?;
    let outside = *cfg.outside_loops.get(block.index())?;
    if outside == block
        || node.is_root()
        || node.chain_result().is_some()
        || node.op.can_trap()
        || cx.setting.odd_floats
    {
        return None;
    }
    // Any other block of the loop may run only rarely.
    let ends_round = cfg.successors[block.index()].iter().any(|&next| cfg.dominates(next, block));
    let is_there = |value: &Value| graph[value.node].block.is_none_or(|made_in| cfg.dominates(made_in, outside));
    if !ends_round || !node.operands.iter().all(is_there) || node.operands.is_empty() {
        return None;
    }
    cx.in_block(outside);
    let moved = cx.rebuild(root, &node.operands);
    cx.replace_node(moved, note!("{} is the same on every round of its loop.", root))
}

/// The variable of a loop of one block, which starts at a constant and grows by another.
struct Counter<'a> {
    graph: &'a Graph,
    phi: NodeId,
    block: BlockId,
    /// Which operand of the phi comes round the loop.
    side: usize,
    step: i64,
}

/// `base + slope × counter + constant`, where the base is the same on every round.
#[derive(Clone, Copy)]
struct Pointer {
    value: Value,
    slope: i64,
}

impl<'a> Counter<'a> {
    fn of(graph: &'a Graph, phi: NodeId) -> Option<Self> {
        let (node, block) = (&graph[phi], graph[phi].block?);
        let blocks = node.op.predecessors().filter(|blocks| blocks.len() == 2 && node.ty() == Type::I64)?;
        let side = blocks.iter().position(|&from| from == block)?;
        let (stepped, step) = graph.binary_with(node.operands[side], Add)?;
        graph.number(node.operands[1 - side])?;
        (stepped == phi.value()).then_some(Self { graph, phi, block, side, step: step as i64 })
    }

    fn is_outside(&self, value: Value) -> bool {
        self.graph[value.node].block != Some(self.block)
    }

    /// By how much a value of only the counter and constants grows when the counter grows by one.
    fn slope(&self, value: Value, depth: u32) -> Option<i64> {
        if value == self.phi.value() || self.graph.number(value).is_some() {
            return Some((value == self.phi.value()).into());
        }
        let ((op, a, b), depth) = (self.graph.any_binary(value)?, depth.checked_sub(1)?);
        let slope = self.slope(a, depth)?;
        Some(match op {
            Add => slope.wrapping_add(self.slope(b, depth)?),
            Sub => slope.wrapping_sub(self.slope(b, depth)?),
            Mul => slope.wrapping_mul(self.graph.number(b)? as i64),
            Shl => slope << self.graph.number(b).filter(|&by| by < 64)?,
            _ => return None,
        })
    }

    fn pointer(&self, value: Value) -> Option<Pointer> {
        let (a, b) = self.graph.binary(value, Add)?;
        let is_base = |value: Value| self.is_outside(value) && !self.graph.is_constant(value);
        let (_, offset) = [(a, b), (b, a)].into_iter().find(|sides| is_base(sides.0))?;
        Some(Pointer { value, slope: self.slope(offset, DEPTH)? })
    }

    /// The comparison with a fixed end on which the loop goes round, and that end.
    fn test(&self) -> Option<(NodeId, Predicate, Value)> {
        let graph = self.graph;
        let condition = *graph[graph.terminator(self.block)?].operands.get(1)?;
        let (predicate, a, b) = graph.comparison(condition).filter(|_| graph.one_use(condition))?;
        let next = graph[self.phi].operands[self.side];
        let (_, end) = [(a, b), (b, a)].into_iter().find(|&(tested, end)| tested == next && self.is_outside(end))?;
        [Predicate::EQ, Predicate::NE].contains(&predicate).then_some((condition.node, predicate, end))
    }

    /// The pointers that are made from it, if nothing else is but `test`.
    fn pointers(&self, test: Option<NodeId>) -> Option<Vec<Pointer>> {
        let (mut seen, mut waiting, mut pointers) = (vec![self.phi], vec![self.phi], Vec::new());
        while let Some(id) = waiting.pop() {
            for user in self.graph.uses(id).iter().map(|each| each.user) {
                if seen.contains(&user) || Some(user) == test {
                    continue;
                }
                if seen.len() == MOST_NODES || self.is_outside(user.value()) {
                    return None;
                }
                seen.push(user);
                match self.pointer(user.value()) {
                    Some(pointer) => pointers.push(pointer),
                    None => waiting.push(self.slope(user.value(), DEPTH).map(|_| user)?),
                }
            }
        }
        Some(pointers)
    }

    /// The loads and stores of the loop at a pointer, or at a constant offset from it.
    fn accesses(&self, pointer: Value) -> Vec<NodeId> {
        let graph = self.graph;
        let users = |value: Value| graph.uses_of(value).take(MOST_NODES).map(|each| each.user);
        let is_access = |&id: &NodeId| {
            let node = &graph[id];
            let is_at_pointer = || graph.base_and_offset(node.operands[node.operands.len() - 1]).0 == pointer;
            matches!(node.op, Op::Load(_) | Op::Store(_)) && node.block == Some(self.block) && is_at_pointer()
        };
        let offsets = users(pointer).filter(|user| graph.binary_with(user.value(), Add).is_some());
        offsets.flat_map(|offset| users(offset.value())).chain(users(pointer)).filter(is_access).collect()
    }

    /// Only its test can end the loop, as far as a short look shows.
    fn has_no_call(&self) -> bool {
        let mut chain = Vec::from_iter(self.graph.terminator(self.block));
        for at in 0..MOST_NODES {
            let Some(node) = chain.get(at).map(|&id| &self.graph[id]) else { return true };
            if node.op.may_not_return() {
                return false;
            }
            for before in node.operands.iter().filter(|&&value| self.graph.ty(value) == Type::CHAIN) {
                if !chain.contains(&before.node) {
                    chain.push(before.node);
                }
            }
        }
        false
    }

    /// Drafts what a pointer, or a part of one, is when the counter is `count`.
    fn at(&self, cx: &mut Cx, value: Value, count: Value) -> Value {
        match self.graph.any_binary(value) {
            _ if value == self.phi.value() => count,
            Some((op, a, b)) if !self.is_outside(value) => {
                let [a, b] = [a, b].map(|operand| self.at(cx, operand, count));
                cx.binary(op, a, b)
            }
            _ => value,
        }
    }
}

fn walk(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let counter = Counter::of(graph, root)?;
    let test = counter.test();
    let pointers = counter.pointers(test.map(|test| test.0)).filter(|pointers| !pointers.is_empty())?;
    // An access that adds the index by itself leaves nothing to save.
    let takes_index =
        |&access: &NodeId| fits(graph, cx.target(), access).any(|fit| fit.1.is_some_and(|at| at.index.is_some()));
    let is_free = |accesses: Vec<NodeId>| !accesses.is_empty() && accesses.iter().all(takes_index);
    if pointers.iter().any(|pointer| is_free(counter.accesses(pointer.value))) {
        return None;
    }
    let step = |pointer: &Pointer| pointer.slope.wrapping_mul(counter.step);
    let is_walked = |pointer: &Pointer| {
        (1..=LONGEST_STEP).contains(&step(pointer).unsigned_abs()) && !counter.accesses(pointer.value).is_empty()
    };
    let tested = pointers.iter().position(is_walked);
    if test.is_some() && (tested.is_none() || !counter.has_no_call()) {
        return None;
    }
    let before = graph.terminator(node.op.predecessors()?[1 - counter.side])?;
    for (index, pointer) in pointers.iter().enumerate() {
        cx.at(before);
        let mut incoming = [counter.at(cx, pointer.value, node.operands[1 - counter.side]); 2];
        let step = cx.int(Type::I64, step(pointer));
        cx.at(root);
        incoming[counter.side] = cx.next_draft(1).value();
        let phi = cx.make(node.op.clone(), Type::I64, &incoming);
        cx.at(node.operands[counter.side].node);
        let next = cx.binary(Add, phi, step);
        cx.redirect(pointer.value, phi);
        if let Some((test, predicate, end)) = test.filter(|_| tested == Some(index)) {
            cx.at(before);
            let end = counter.at(cx, pointer.value, end);
            cx.at(test);
            let reached = cx.make(Op::Compare(predicate), graph[test].ty(), &[next, end]);
            cx.redirect(test.value(), reached);
        }
    }
    let nothing = cx.poison(Type::I64);
    cx.replace(
        nothing,
        note!("{} only leads to addresses, which now step by themselves: {} in all.", root, pointers.len()),
    )
}
