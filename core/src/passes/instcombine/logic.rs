//! Bitwise logic on at most three values, rebuilt from its truth table.

use super::draft::{self, dying, if_shorter};
use super::has_holes;
use crate::analysis::facts::is_never_poison;
use crate::rewrite::prelude::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[Rule {
    id: "logic.table",
    title: "Find the shortest form of a truth table",
    why: "Each bit of the result is the same function of the bits of at most three values. \
          A search finds a form of that function with fewer operations.",
    llvm: "InstCombinerImpl::visitAnd, visitOr, visitXor",
    roots: &[Opcode::Binary, Opcode::Select],
    example: "%either = or i32 %x, %y\n%both = and i32 %x, %y\n%r = xor i32 %either, %both",
    apply: shortest,
    ..Rule::OPTIONAL
}];

/// No more operations than this are taken apart, and no more than this are put together.
const MOST_READ: usize = 10;
const MOST_MADE: usize = 4;

/// A bit for each of 64 cases. Bits 0 to 2 of a case's number are the leaves, and bits 3 to 5 say which are poison.
#[derive(Clone, Copy, PartialEq)]
struct Table {
    ones: u64,
    poison: u64,
}

/// The cases whose number has each bit set.
const CASES: [u64; 6] = [
    0xaaaa_aaaa_aaaa_aaaa,
    0xcccc_cccc_cccc_cccc,
    0xf0f0_f0f0_f0f0_f0f0,
    0xff00_ff00_ff00_ff00,
    0xffff_0000_ffff_0000,
    0xffff_ffff_0000_0000,
];

impl Table {
    fn binary(self, op: Binary, other: Table) -> Table {
        let ones = match op {
            Binary::And => self.ones & other.ones,
            Binary::Or => self.ones | other.ones,
            _ => self.ones ^ other.ones,
        };
        Table { ones, poison: self.poison | other.poison }
    }

    fn select(self, yes: Table, no: Table) -> Table {
        let pick = |yes: u64, no: u64| self.ones & yes | !self.ones & no;
        Table { ones: pick(yes.ones, no.ones), poison: self.poison | pick(yes.poison, no.poison) }
    }

    fn refines(self, other: Table) -> bool {
        (self.poison | self.ones ^ other.ones) & !other.poison == 0
    }
}

fn is_logic(graph: &Graph, value: Value) -> bool {
    let node = &graph[value.node];
    match node.op {
        Op::Binary(op) => op.is_bitwise(),
        Op::Select => node.ty().bits() == 1 && graph.ty(node.operands[0]) == node.ty(),
        _ => false,
    }
}

/// The table of a constant that is all zeros or all ones.
fn uniform(graph: &Graph, value: Value) -> Option<Table> {
    let bits = graph.splat(value).filter(|&bits| bits == 0 || bits == ones(graph.ty(value).bits()))?;
    Some(Table { ones: if bits == 0 { 0 } else { u64::MAX }, poison: 0 })
}

fn are_opposite(graph: &Graph, a: Value, b: Value) -> bool {
    graph.splat(a).zip(graph.splat(b)).is_some_and(|(x, y)| x ^ y == ones(graph.ty(a).bits()))
}

/// Some operations below the root, and the values that they start from.
#[derive(Clone, Default)]
struct Cone {
    inner: SmallVec<[Value; MOST_READ]>,
    leaves: SmallVec<[Value; 6]>,
}

impl Cone {
    fn lacks(&self, graph: &Graph, value: Value) -> bool {
        let is_leaf = self.leaves.iter().any(|&leaf| leaf == value || are_opposite(graph, leaf, value));
        !is_leaf && !self.inner.contains(&value) && uniform(graph, value).is_none()
    }

    /// The largest cone with at most three leaves, as found by always opening the leaf that brings the fewest new ones.
    fn of(graph: &Graph, root: Value) -> Self {
        let mut cone = Self { leaves: smallvec::smallvec![root], ..Self::default() };
        let mut best = Self::default();
        while cone.inner.len() < MOST_READ && cone.leaves.len() <= 4 {
            let growth =
                |leaf: Value| graph[leaf.node].operands.iter().filter(|&&each| cone.lacks(graph, each)).count();
            let closed = (0..cone.leaves.len()).filter(|&place| is_logic(graph, cone.leaves[place]));
            let Some(place) = closed.min_by_key(|&place| growth(cone.leaves[place])) else { break };
            let opened = cone.leaves.remove(place);
            cone.inner.push(opened);
            for &operand in &graph[opened.node].operands {
                if cone.lacks(graph, operand) {
                    cone.leaves.push(operand);
                }
            }
            if cone.leaves.len() <= 3 {
                best = cone.clone();
            }
        }
        best
    }

    fn table(&self, graph: &Graph, leaves: &[Table], value: Value) -> Table {
        for (&leaf, &table) in self.leaves.iter().zip(leaves) {
            if leaf == value {
                return table;
            }
            if are_opposite(graph, leaf, value) {
                return Table { ones: !table.ones, ..table };
            }
        }
        let node = &graph[value.node];
        let of = |operand: usize| self.table(graph, leaves, node.operands[operand]);
        match node.op {
            Op::Binary(op) => of(0).binary(op, of(1)),
            Op::Select => of(0).select(of(1), of(2)),
            _ => uniform(graph, value).expect("all else is a leaf"),
        }
    }
}

/// A way to compute a table, from the forms before it.
#[derive(Clone, Copy)]
enum Form {
    Given(Value),
    Binary(Binary, usize, usize),
    Select(usize, usize, usize),
}

/// All that can be computed, cheapest first. It starts with all zeros and all ones.
struct Search {
    forms: Vec<(Table, Form)>,
    /// For each function, the cases that are poison in the last form of it that was kept.
    seen: [Option<u64>; 256],
    goal: Table,
    found: Option<usize>,
}

impl Search {
    fn add(&mut self, table: Table, form: Form) {
        let seen = &mut self.seen[table.ones as u8 as usize];
        if self.found.is_some() {
            return;
        }
        if table.refines(self.goal) {
            self.found = Some(self.forms.len());
        } else if seen.is_some_and(|poison| poison & !table.poison == 0) || self.forms.len() >= 400 {
            return;
        }
        *seen = Some(table.poison);
        self.forms.push((table, form));
    }

    fn combine(&mut self, a: usize, b: usize, conditions: std::ops::Range<usize>) {
        let (p, q) = (self.forms[a].0, self.forms[b].0);
        for op in [Binary::And, Binary::Or, Binary::Xor].into_iter().filter(|_| a < b) {
            self.add(p.binary(op, q), Form::Binary(op, a, b));
        }
        if conditions.is_empty() {
            return;
        }
        for (c, yes, no) in conditions.map(|c| (c, a, b)).chain([(a, b, 0), (a, 1, b)]) {
            self.add(self.forms[c].0.select(self.forms[yes].0, self.forms[no].0), Form::Select(c, yes, no));
        }
    }

    fn run(&mut self, most: usize, has_selects: bool) {
        // Where the forms of each cost start.
        let mut starts = vec![0, self.forms.len()];
        let conditions = 2..if has_selects { self.forms.len() } else { 2 };
        for cost in 1..=most {
            for left in 0..cost {
                let right = cost - 1 - left;
                for a in starts[left]..starts[left + 1] {
                    if self.found.is_some() || !has_selects && left > right {
                        break;
                    }
                    (starts[right]..starts[right + 1]).for_each(|b| self.combine(a, b, conditions.clone()));
                }
            }
            starts.push(self.forms.len());
        }
    }

    fn draft(&self, cx: &mut Cx, index: usize) -> Value {
        match self.forms[index].1 {
            Form::Given(value) => value,
            Form::Binary(op, a, b) => {
                let (a, b) = (self.draft(cx, a), self.draft(cx, b));
                draft::binary(cx, op, a, b)
            }
            Form::Select(condition, yes, no) => {
                let [condition, yes, no] = [condition, yes, no].map(|each| self.draft(cx, each));
                cx.select(condition, yes, no)
            }
        }
    }
}

fn shortest(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    if !is_logic(graph, root.value()) {
        return None;
    }
    let cone = Cone::of(graph, root.value());
    let has_selects = cone.inner.iter().any(|inner| graph[inner.node].op == Op::Select);
    let constants = cone.leaves.iter().filter(|&&leaf| graph.is_constant(leaf)).count();
    // So many operations are needed just to bring the leaves together.
    let is_bare = cone.inner.len() < cone.leaves.len() && constants < 2 && !has_selects;
    if is_bare || cone.leaves.iter().any(|&leaf| has_holes(graph, leaf)) {
        return None;
    }
    let leaf = |(place, &leaf): (usize, &Value)| {
        let is_defined = !has_selects || is_never_poison(graph, leaf);
        Table { ones: CASES[place], poison: if is_defined { 0 } else { CASES[place + 3] } }
    };
    let leaves: SmallVec<[Table; 3]> = cone.leaves.iter().enumerate().map(leaf).collect();
    let goal = cone.table(graph, &leaves, root.value());
    let mut search = Search { forms: Vec::with_capacity(64), seen: [None; 256], goal, found: None };
    for (bits, ones) in [(0, 0), (u128::MAX, u64::MAX)] {
        search.add(Table { ones, poison: 0 }, Form::Given(cx.bits(ty, bits)));
    }
    cone.leaves.iter().zip(&leaves).for_each(|(&leaf, &table)| search.add(table, Form::Given(leaf)));
    let kept: SmallVec<[NodeId; 3]> = cone.leaves.iter().map(|leaf| leaf.node).collect();
    let dead = dying(cx, root, &kept);
    // The tables know nothing of the poison that a flag or a constant makes, which a select may hide.
    let is_plain = |inner: &Value| {
        let node = &graph[inner.node];
        node.flags == Flags::NONE
            && node.operands.iter().all(|&each| !graph.is_constant(each) || is_never_poison(graph, each))
    };
    if !has_selects || cone.inner.iter().all(is_plain) {
        for &inner in cone.inner.iter().filter(|inner| !dead.contains(&inner.node)) {
            search.add(cone.table(graph, &leaves, inner), Form::Given(inner));
        }
    } else if constants > 0 {
        return None;
    }
    add_constants(cx, &mut search);
    search.run((dead.len() - 1).min(MOST_MADE - usize::from(has_selects)), has_selects);
    let new = search.draft(cx, search.found?);
    if is_blend(graph, root.value()) && dead.len() == 4 && draft::saving(cx, root, new) == 1 {
        return None;
    }
    let new = if_shorter(cx, root, new)?;
    cx.replace(new, note!("{} has the same truth table as {}.", root, new))
}

/// Whatever is made of constants alone is free.
fn add_constants(cx: &mut Cx, search: &mut Search) {
    for b in 2..16 {
        for a in 1..b {
            let Some(&(q, Form::Given(y))) = search.forms.get(b) else { return };
            let (p, Form::Given(x)) = search.forms[a] else { return };
            if draft::lanes(cx, x).is_none() || draft::lanes(cx, y).is_none() {
                continue;
            }
            for op in [Binary::And, Binary::Or, Binary::Xor] {
                let table = p.binary(op, q);
                if search.seen[table.ones as u8 as usize].is_none() {
                    search.add(table, Form::Given(draft::binary(cx, op, x, y)));
                }
            }
        }
    }
}

/// `(a & m) | (b & ~m)`, which targets do better than its form with one operation fewer.
fn is_blend(graph: &Graph, value: Value) -> bool {
    let masked = |side: Value| graph.binary(side, Binary::And).map(|(a, b)| [a, b]);
    let inverts =
        |p: &[Value; 2], q: &[Value; 2]| p.iter().any(|&each| graph.not(each).is_some_and(|mask| q.contains(&mask)));
    let sides = graph.any_binary(value).and_then(|(_, a, b)| masked(a).zip(masked(b)));
    sides.is_some_and(|(p, q)| inverts(&p, &q) || inverts(&q, &p))
}
