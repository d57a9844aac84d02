//! The ways to make a function smaller. Each makes an edited copy, without what is then dead.

use crate::graph::*;
use rustc_hash::{FxHashMap, FxHashSet};

pub enum Edit {
    /// The values of these instructions become parameters, and their effects go.
    Cut(FxHashSet<NodeId>),
    /// The users of an instruction take this value instead.
    Bypass(NodeId, Value),
    /// The function returns this at the end of this block, and poison elsewhere.
    Return(BlockId, Option<Value>),
    /// A block goes to just this one of its successors.
    Jump(BlockId, BlockId),
    /// Only the unused parameters go.
    Tidy,
}

/// The nodes that can be cut, in the order of the text.
pub fn instructions(function: &Function) -> Vec<NodeId> {
    let graph = &function.graph;
    let can_cut = |node: &Node| {
        !matches!(node.op, Op::Start | Op::Param(_) | Op::Join) && !node.op.is_terminator() && node.ty() != Type::OPAQUE
    };
    graph.listing().into_iter().flatten().filter(|&id| can_cut(&graph[id])).collect()
}

/// Every edit must lower this, so that the search ends.
pub fn size(function: &Function) -> (usize, usize, usize) {
    let graph = &function.graph;
    let edges = graph.blocks().filter_map(|block| graph.terminator(block)).map(|id| graph[id].op.successors().len());
    (edges.sum(), instructions(function).len(), function.param_names.len())
}

pub fn small_edits(function: &Function) -> Vec<Edit> {
    let (graph, mut edits) = (&function.graph, vec![Edit::Tidy]);
    for block in graph.blocks() {
        edits.push(Edit::Return(block, None));
        let successors = graph.terminator(block).map(|id| graph[id].op.successors()).unwrap_or_default();
        edits.extend(successors.iter().filter(|_| successors.len() > 1).map(|&to| Edit::Jump(block, to)));
    }
    for id in instructions(function).into_iter().filter(|&id| graph[id].ty().is_data()) {
        let node = &graph[id];
        edits.extend(node.block.map(|block| Edit::Return(block, Some(id.value()))));
        let alike = node.operands.iter().filter(|&&operand| graph.ty(operand) == node.ty() && !node.op.is_phi());
        edits.extend(alike.map(|&operand| Edit::Bypass(id, operand)));
        if let (Op::Phi(_), [only]) = (&node.op, &node.operands[..]) {
            edits.push(Edit::Bypass(id, *only));
        }
    }
    edits
}

/// `None` if the function has a parameter or a result whose type cannot be written again.
pub fn apply(function: &Function, edit: &Edit) -> Option<Function> {
    let (old, mut signature) = (&function.graph, function.signature.clone());
    if signature.types().any(|ty| !ty.is_data()) {
        return None;
    }
    if let Edit::Return(_, value) = edit {
        signature.results = value.iter().map(|&value| Typed::plain(old.ty(value))).collect();
        signature.result_aggregate = None;
    }
    let mut copy = Copier { old, edit, graph: old.with_same_names(), values: FxHashMap::default(), params: Vec::new() };
    (0..old.block_count() as u32).for_each(|block| _ = copy.graph.add_block(old.block(BlockId(block)).name.clone()));
    let (order, mut phis) = (copy.live(), Vec::new());
    for id in order {
        let node = &old[id];
        match node.op {
            Op::Param(index) => copy.param(id.value(), signature.params[index as usize], old.name(id)),
            _ if copy.is_removed(id) => copy.remove(id),
            _ => phis.extend(
                copy.keep(id, signature.results.first().copied()).filter(|_| node.op.is_phi()).map(|new| (id, new)),
            ),
        }
    }
    for (id, new) in phis {
        let operands: Vec<Value> =
            old[id].operands.iter().map(|operand| copy.values.get(operand).copied()).collect::<Option<_>>()?;
        copy.graph.fill_phi(new, &operands);
    }
    let (params, param_names): (_, Vec<String>) = copy.params.into_iter().unzip();
    signature.params = params;
    signature.aggregates.clear();
    let header = header(&function.symbol.written, &signature);
    Some(Function {
        signature,
        written_names: param_names.clone(),
        param_names,
        header,
        graph: copy.graph,
        name: function.name.clone(),
        symbol: function.symbol.clone(),
        machine: function.machine.clone(),
        refusal: None,
        ..*function
    })
}

fn header(name: &str, signature: &Signature) -> Vec<String> {
    let attributes = |typed: &Typed| {
        let extension = match typed.extension {
            Extension::Any => "",
            Extension::Zero => "zeroext ",
            Extension::Sign => "signext ",
        };
        let copy = match typed.duty {
            Duty::Copy { size, align } => format!("byval([{size} x i8]) align {align} "),
            _ => String::new(),
        };
        format!("{}{extension}{copy}", if typed.defined { "noundef " } else { "" })
    };
    let returns = match (&signature.result_aggregate, signature.results.first()) {
        (Some(whole), _) => whole.text.clone(),
        (_, Some(typed)) => format!("{}{}", attributes(typed), typed.ty),
        _ => "void".into(),
    };
    let convention = if signature.fast { "fastcc " } else { "" };
    let mut header = vec![format!("define {convention}{returns} {name}(")];
    for (index, typed) in signature.params.iter().enumerate() {
        header[index] += &format!("{}{} {}", if index == 0 { "" } else { ", " }, typed.ty, attributes(typed));
        header.push(String::new());
    }
    header[signature.params.len()].push(')');
    header
}

struct Copier<'a> {
    old: &'a Graph,
    edit: &'a Edit,
    graph: Graph,
    values: FxHashMap<Value, Value>,
    params: Vec<(Typed, String)>,
}

impl Copier<'_> {
    fn is_removed(&self, id: NodeId) -> bool {
        match self.edit {
            Edit::Cut(nodes) => nodes.contains(&id),
            Edit::Bypass(node, _) => *node == id,
            _ => false,
        }
    }

    /// The operands that a node has after the edit, in the old graph.
    fn operands(&self, id: NodeId) -> Values {
        let node = &self.old[id];
        let chain = node.operands.first().copied().filter(|&first| self.old.ty(first) == Type::CHAIN);
        let returns = matches!(node.op, Op::Return(_));
        let rest = match *self.edit {
            Edit::Bypass(bypassed, value) if bypassed == id => Some(value),
            Edit::Return(block, value) if node.op.is_terminator() && node.block == Some(block) => value,
            Edit::Jump(block, _) if node.op.is_terminator() && node.block == Some(block) => None,
            Edit::Return(..) if returns => None,
            _ if self.is_removed(id) => None,
            _ => return node.operands.clone(),
        };
        chain.into_iter().chain(rest).collect()
    }

    /// The nodes that the terminators need after the edit, operands first.
    fn live(&self) -> Vec<NodeId> {
        let mut waiting: Vec<NodeId> = self.old.blocks().filter_map(|block| self.old.terminator(block)).collect();
        let mut live: FxHashSet<NodeId> = waiting.iter().copied().collect();
        while let Some(id) = waiting.pop() {
            waiting
                .extend(self.operands(id).iter().map(|operand| operand.node).filter(|&operand| live.insert(operand)));
        }
        // The reader adds each node after those that dominate it, so even a bypassed phi comes after its stand-in.
        self.old.nodes().filter(|id| live.contains(id)).collect()
    }

    fn param(&mut self, old: Value, typed: Typed, name: Option<&str>) {
        let named = name.filter(|name| !name[1..].starts_with(|first: char| first.is_ascii_digit()));
        let node = Node::new(Op::Param(self.params.len() as u32), &[typed.ty], &[], Some(BlockId::ENTRY));
        self.params.push((typed, named.map_or_else(|| format!("%in{}", self.params.len()), str::to_owned)));
        self.values.insert(old, self.graph.add(node).value());
    }

    fn remove(&mut self, id: NodeId) {
        let node = &self.old[id];
        for (index, &ty) in node.types.iter().enumerate() {
            let stand_in = match self.edit {
                _ if ty == Type::CHAIN => node.operands.first(),
                Edit::Bypass(_, value) if index == 0 => Some(value),
                _ => None,
            };
            match stand_in.and_then(|value| self.values.get(value)) {
                Some(&value) => _ = self.values.insert(id.result(index), value),
                None => self.param(id.result(index), Typed::plain(ty), self.old.name(id)),
            }
        }
    }

    fn keep(&mut self, id: NodeId, returns: Option<Typed>) -> Option<NodeId> {
        let mut node = self.old[id].clone();
        let operands = if node.op.is_phi() { Values::new() } else { self.operands(id) };
        node.operands = operands.iter().map(|operand| self.values.get(operand).copied()).collect::<Option<_>>()?;
        let ends = |block: BlockId| node.op.is_terminator() && node.block == Some(block);
        match *self.edit {
            Edit::Return(block, _) if ends(block) => node.op = Op::Return(None),
            Edit::Jump(block, to) if ends(block) => node.op = Op::Jump(to),
            Edit::Return(..) if matches!(node.op, Op::Return(_)) => {
                node.operands
                    .extend(returns.map(|typed| self.graph.constant(typed.ty, vec![Lane::Poison; typed.ty.lanes()])));
            }
            _ => {}
        }
        let (count, new) = (node.types.len(), self.graph.add(node));
        self.values.extend((0..count).map(|index| (id.result(index), new.result(index))));
        Some(new)
    }
}
