//! Turns a parsed body into a graph, and checks what needs the control flow: dominance, and the entries of phis.

mod members;

use super::body::{Definition, Operand, Source};
use super::constant::Constant;
use super::instruction::{Action, Instruction};
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::Ty;
use super::{Purpose, Result};
use crate::Diagnostic;
use crate::graph::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAX_JOINED: usize = 8;

/// What a phi takes from each predecessor.
type Entries<'i> = Vec<(BlockId, &'i Operand)>;

struct Builder<'p, 'a> {
    parser: &'p mut Parser<'a>,
    graph: Graph,
    cfg: Arc<Cfg>,
    /// The value of each local, once its node exists, and the block that defines it.
    values: Vec<Option<(Value, BlockId)>>,
    /// Aggregates are taken apart, and these are the values of the locals that are.
    flattens: bool,
    members: FxHashMap<u32, (Vec<members::Held>, BlockId)>,
    splats: FxHashMap<(Type, Lane), Value>,
    block: BlockId,
    /// The chain of the block's last effect, and those of the loads since.
    effect: Value,
    loads: Vec<Value>,
}

impl Parser<'_> {
    pub fn build(&mut self, signature: &Signature, flattens: bool) -> Result<Graph> {
        let instructions = std::mem::take(&mut self.body.instructions);
        let nodes = instructions.len() + self.body.blocks.len() + self.body.params.len();
        let mut graph = Graph::with_room(nodes, self.purpose == Purpose::Assembly);
        let mut successors = Vec::with_capacity(self.body.blocks.len());
        for (local, range) in &self.body.blocks {
            graph.add_block(self.body.locals[*local as usize].name.bare());
            let targets = self.targets(&instructions[range.end - 1]);
            if targets.contains(&BlockId::ENTRY) {
                let error =
                    Diagnostic::new("the entry block cannot be branched to").at(instructions[range.end - 1].span);
                return Err(error.hint("put a new block before it, which branches to it"));
            }
            successors.push(targets);
        }
        let (cfg, values) = (Cfg::new(successors), vec![None; self.body.locals.len()]);
        let (splats, loads, effect) = (FxHashMap::default(), Vec::new(), NodeId(0).value());
        let members = FxHashMap::default();
        let mut builder = Builder {
            parser: self,
            graph,
            cfg,
            values,
            flattens,
            members,
            splats,
            block: BlockId::ENTRY,
            effect,
            loads,
        };
        builder.blocks(&instructions, signature)?;
        let mut graph = builder.graph;
        graph.excluded = class::Excluded::of(signature);
        self.body.instructions = instructions;
        Ok(graph)
    }

    fn block_of(&self, local: u32) -> Option<BlockId> {
        if let Definition::Block(block) = self.body.locals[local as usize].definition { Some(block) } else { None }
    }

    fn targets(&self, terminator: &Instruction) -> Blocks {
        self.body.mentions[terminator.mentions.clone()].iter().filter_map(|&(_, local)| self.block_of(local)).collect()
    }
}

fn result_types(instruction: &Instruction, aggregate: Option<&Aggregate>) -> Types {
    match aggregate {
        Some(aggregate) => aggregate.members.iter().map(|member| member.ty).collect(),
        None => (instruction.ty != Ty::Void).then(|| instruction.ty.in_graph()).into_iter().collect(),
    }
}

/// A value after the nodes of its promises, which stand where it does in the source.
fn under_promises(graph: &mut Graph, mut value: Value, promises: Option<&Vec<Op>>, block: BlockId) -> Value {
    for op in promises.into_iter().flatten() {
        let mut node = Node::new(op.clone(), &[graph.ty(value)], &[value], Some(block));
        node.origin.span = graph[value.node].origin.span;
        value = graph.add(node).value();
    }
    value
}

impl Builder<'_, '_> {
    fn blocks(&mut self, instructions: &[Instruction], signature: &Signature) -> Result<()> {
        let mut phis = Vec::new();
        for place in 0..self.cfg.order.len() {
            self.block = self.cfg.order[place];
            self.effect = self.graph.add(Node::new(Op::Start, &[Type::CHAIN], &[], Some(self.block))).value();
            if place == 0 {
                self.params(instructions, signature);
            }
            let mut at_start = true;
            for instruction in &instructions[self.parser.body.blocks[self.block.index()].1.clone()] {
                match &instruction.action {
                    Action::Phi(blocks, head) if at_start => phis.push(self.phi(instruction, blocks, head.clone())?),
                    Action::Phi(..) => {
                        let message = "a `phi` must stand before the other instructions of its block";
                        return Err(Diagnostic::new(message).at(instruction.span));
                    }
                    _ => at_start = self.instruction(instruction).map(|()| false)?,
                }
            }
        }
        for (nodes, entries) in phis {
            let mut operands = vec![Values::new(); nodes.len()];
            for (from, operand) in entries {
                self.block = from;
                operands.iter_mut().zip(self.values_of(operand)?).for_each(|(all, value)| all.push(value));
            }
            nodes.into_iter().zip(operands).for_each(|(phi, operands)| self.graph.fill_phi(phi, &operands));
        }
        Ok(())
    }

    /// Adds the parameters that something uses.
    fn params(&mut self, instructions: &[Instruction], signature: &Signature) {
        let body = &self.parser.body;
        let mut used = vec![false; body.locals.len()];
        let reachable = self.cfg.order.iter().flat_map(|block| &instructions[body.blocks[block.index()].1.clone()]);
        for instruction in reachable {
            body.mentions[instruction.mentions.clone()].iter().for_each(|&(_, local)| used[local as usize] = true);
        }
        for ((places, aggregate), &index) in signature.arguments().into_iter().zip(&body.params) {
            if !used[index as usize] && !body.promises.contains_key(&index) {
                continue;
            }
            let local = &body.locals[index as usize];
            let (span, whole) = (Some(self.parser.token(local.token).span), local.name.written());
            let mut values = Vec::new();
            for (member, place) in places.enumerate() {
                let name = aggregate.map(|aggregate| aggregate.members[member].name(&whole));
                let mut node =
                    Node::new(Op::Param(place as u32), &[signature.params[place].ty], &[], Some(BlockId::ENTRY));
                node.origin = Origin { span, name: Some(self.graph.add_name(name.as_ref().unwrap_or(&whole))) };
                values.push(self.graph.add(node).value());
            }
            match aggregate {
                Some(_) => {
                    self.members
                        .insert(index, (values.into_iter().map(members::Held::Value).collect(), BlockId::ENTRY));
                }
                None => {
                    let value = under_promises(&mut self.graph, values[0], body.promises.get(&index), BlockId::ENTRY);
                    self.values[index as usize] = Some((value, BlockId::ENTRY));
                }
            }
        }
    }

    fn add(&mut self, instruction: &Instruction, op: Op, types: &[Type], operands: &[Value]) -> NodeId {
        let id = self.add_member(instruction, None, op, types, operands);
        self.define(instruction, id.value());
        id
    }

    /// A node for an instruction, or for one member of its result.
    fn add_member(
        &mut self,
        instruction: &Instruction,
        member: Option<&Member>,
        op: Op,
        types: &[Type],
        operands: &[Value],
    ) -> NodeId {
        let mut node = Node::new(op, types, operands, Some(self.block));
        let whole = instruction.local.map(|local| self.parser.body.locals[local as usize].name.written());
        let name = whole.map(|whole| member.map(|member| member.name(&whole)).unwrap_or(whole));
        node.origin = Origin { span: Some(instruction.span), name: name.map(|name| self.graph.add_name(&name)) };
        if !matches!(node.op, Op::Opaque(_)) {
            node.flags = instruction.flags;
        }
        self.graph.add(node)
    }

    fn define(&mut self, instruction: &Instruction, value: Value) {
        if let Some(local) = instruction.local {
            let value = under_promises(&mut self.graph, value, self.parser.body.promises.get(&local), self.block);
            self.values[local as usize] = Some((value, self.block));
        }
    }

    /// The chain that comes after the last effect and every load since.
    fn settle(&mut self, instruction: &Instruction) -> Value {
        while self.loads.len() > 1 {
            let loads = std::mem::take(&mut self.loads);
            for group in loads.chunks(MAX_JOINED) {
                let mut join = Node::new(Op::Join, &[Type::CHAIN], group, Some(self.block));
                join.origin.span = Some(instruction.span);
                self.loads.push(if let [only] = group { *only } else { self.graph.add(join).value() });
            }
        }
        self.loads.pop().unwrap_or(self.effect)
    }

    fn instruction(&mut self, instruction: &Instruction) -> Result<()> {
        let op = match &instruction.action {
            Action::Op(op) => self.with_blocks(op),
            Action::Opaque(construct) => return self.opaque(instruction, construct.clone()),
            Action::Same => return self.value(&instruction.operands[0]).map(|value| self.define(instruction, value)),
            Action::Extract(places) if self.flattens => return self.extract(instruction, places.clone()),
            Action::Insert(places) if self.flattens => return self.insert(instruction, places.clone()),
            Action::Extract(places) => return self.field(instruction, places.start),
            Action::Insert(_) => return self.opaque(instruction, self.parser.type_construct(instruction.ty)),
            Action::Dropped | Action::Phi(..) => return Ok(()),
        };
        if !self.flattens
            && let Some(ty) = self.needed_whole(instruction)
        {
            return self.opaque(instruction, self.parser.type_construct(ty));
        }
        let stored = instruction.operands.first().filter(|_| matches!(op, Op::Store(_))).map(|value| value.ty);
        let aggregate = self.parser.aggregate(stored.unwrap_or(instruction.ty));
        if let (Some(aggregate), Op::Load(_) | Op::Store(_) | Op::Select | Op::Freeze) = (&aggregate, &op) {
            return self.member_by_member(instruction, &op, aggregate);
        }
        let types = result_types(instruction, aggregate.as_deref());
        let chain = self.chain_before(instruction, &op);
        let mut operands = Values::from_iter(chain);
        for operand in &instruction.operands {
            operands.extend(self.values_of(operand)?);
        }
        let id = self.add_chained(instruction, None, op, &types, &operands);
        self.define(instruction, id.value());
        if aggregate.is_some() {
            self.define_members(instruction, (0..types.len()).map(|result| id.result(result)).collect());
        }
        Ok(())
    }

    /// In a function that keeps its aggregates whole, the type for which an operation must be carried.
    fn needed_whole(&mut self, instruction: &Instruction) -> Option<Ty> {
        let is_used_whole =
            instruction.local.is_some_and(|local| self.parser.body.locals[local as usize].whole_uses > 0);
        let result = Some(instruction.ty).filter(|ty| is_used_whole && ty.plain().is_none());
        self.parser.unmodelled_type(instruction, false).or(result)
    }

    /// The chain that an operation takes, if it has an effect.
    fn chain_before(&mut self, instruction: &Instruction, op: &Op) -> Option<Value> {
        match op.effect() {
            Effect::None => None,
            Effect::Reads => Some(self.effect),
            Effect::Ordered => Some(self.settle(instruction)),
        }
    }

    /// Adds a node whose operands begin with [`Self::chain_before`], and gives it a chain if it needs one.
    fn add_chained(
        &mut self,
        instruction: &Instruction,
        member: Option<&Member>,
        op: Op,
        types: &[Type],
        operands: &[Value],
    ) -> NodeId {
        let effect = op.effect();
        let mut all = Types::from_slice(types);
        if effect != Effect::None && !op.is_terminator() {
            all.push(Type::CHAIN);
        }
        let id = self.add_member(instruction, member, op, &all, operands);
        match effect {
            Effect::None => {}
            Effect::Reads => self.loads.push(id.result(types.len())),
            Effect::Ordered => self.effect = id.result(types.len()),
        }
        id
    }

    /// With aggregates kept whole, an `extractvalue` is a result of a node that has several, and otherwise opaque.
    fn field(&mut self, instruction: &Instruction, field: usize) -> Result<()> {
        let whole = self.value(&instruction.operands[0])?;
        if self.graph.ty(whole) == Type::OPAQUE {
            return self.opaque(instruction, self.parser.type_construct(instruction.operands[0].ty));
        }
        self.define(instruction, whole.node.result(field));
        Ok(())
    }

    fn block_id(&self, local: BlockId) -> BlockId {
        self.parser.block_of(local.0).expect("a label that is used is defined")
    }

    fn with_blocks(&self, op: &Op) -> Op {
        match op {
            Op::Jump(block) => Op::Jump(self.block_id(*block)),
            Op::Branch(blocks) => Op::Branch(blocks.map(|block| self.block_id(block))),
            Op::Switch(switch) => {
                let cases = switch.cases.iter().map(|&(case, block)| (case, self.block_id(block))).collect();
                Op::Switch(Arc::new(Switch { default: self.block_id(switch.default), cases }))
            }
            _ => op.clone(),
        }
    }

    fn opaque(&mut self, instruction: &Instruction, construct: String) -> Result<()> {
        let (mut operands, mut pieces, mut from) =
            (vec![self.settle(instruction)], Vec::new(), instruction.tokens.start);
        let spaced = |parser: &Parser, at: usize| {
            // A name may stand right after a word, but the number that replaces it may not.
            let (before, own) = (parser.token(at - 1), parser.token(at));
            if before.span.end < own.span.start || before.kind == Tok::Word { " " } else { "" }
        };
        for mention in instruction.mentions.clone().map(Some).chain([None]) {
            let mention = mention.map(|index| self.parser.body.mentions[index]);
            let end = mention.map_or(instruction.tokens.end, |(token, _)| token);
            let before = if from > instruction.tokens.start && from < end { spaced(self.parser, from) } else { "" };
            let after = if mention.is_some() { spaced(self.parser, end) } else { "" };
            pieces.push(Piece::Text([before, &self.parser.text(from..end), after].concat()));
            let Some((token, local)) = mention else { break };
            pieces.push(self.parser.block_of(local).map_or(Piece::Operand(operands.len() as u32), Piece::Block));
            if self.parser.block_of(local).is_none() {
                operands.push(self.local(local, token)?);
            }
            from = token + 1;
        }
        let opcode = self.parser.text_at(instruction.tokens.start);
        let label = if opcode.ends_with("tail") { "call" } else { opcode }.to_owned();
        let successors = instruction.ends_block.then(|| self.parser.targets(instruction).into_vec());
        let aggregate = self.parser.aggregate(instruction.ty).filter(|_| self.flattens);
        let mut types = result_types(instruction, aggregate.as_deref());
        let results = types.len();
        types.extend(successors.is_none().then_some(Type::CHAIN));
        let is_aggregate = aggregate.is_some();
        let op = Op::Opaque(Arc::new(Opaque { label, construct, pieces, successors, aggregate, ..Opaque::default() }));
        let id = self.add(instruction, op, &types, &operands);
        self.effect = id.result(types.len().saturating_sub(1));
        if is_aggregate {
            self.define_members(instruction, (0..results).map(|result| id.result(result)).collect());
        }
        Ok(())
    }

    /// Adds a phi without operands. Gives it, or one for each member, and its entries for the predecessors that can be reached.
    fn phi<'i>(
        &mut self,
        instruction: &'i Instruction,
        blocks: &[BlockId],
        head: std::ops::Range<usize>,
    ) -> Result<(Vec<NodeId>, Entries<'i>)> {
        let predecessors = &self.cfg.predecessors[self.block.index()];
        let mut seen: FxHashMap<BlockId, Option<&Operand>> = predecessors.iter().map(|&block| (block, None)).collect();
        let mut entries = Vec::with_capacity(predecessors.len());
        let name = |block: BlockId| shorten(&self.graph.block(block).name);
        for (from, operand) in blocks.iter().map(|&block| self.block_id(block)).zip(&instruction.operands) {
            let problem = match seen.get_mut(&from).map(|entry| entry.replace(operand)) {
                Some(None) => {
                    entries.push((from, operand));
                    continue;
                }
                Some(Some(earlier)) if self.parser.text_at(earlier.token) == self.parser.text_at(operand.token) => {
                    continue;
                }
                None if !self.cfg.is_reachable(from) => continue,
                Some(Some(_)) => format!("this `phi` has two different values for `%{}`", name(from)),
                None => format!("`%{}` does not branch to the block of this `phi`", name(from)),
            };
            return Err(self.parser.error(operand.token, problem));
        }
        if let Some(&missing) = predecessors.iter().find(|block| seen[block].is_none()) {
            let message = format!("this `phi` has no value for the predecessor `%{}`", name(missing));
            return Err(Diagnostic::new(message).at(instruction.span));
        } else if entries.is_empty() {
            return Err(Diagnostic::new("the entry block cannot hold a `phi`").at(instruction.span));
        }
        let blocks = entries.iter().map(|entry| entry.0);
        if let Some(aggregate) = self.parser.aggregate(instruction.ty).filter(|_| self.flattens) {
            return Ok((self.phis(instruction, &Op::Phi(blocks.collect()), &aggregate)?, entries));
        }
        let op = match instruction.ty {
            Ty::Plain(_) => Op::Phi(blocks.collect()),
            ty => Op::Opaque(Arc::new(Opaque {
                label: "phi".into(),
                construct: self.parser.type_construct(ty),
                pieces: vec![Piece::Text(self.parser.text(head))],
                predecessors: Some(blocks.collect()),
                ..Opaque::default()
            })),
        };
        Ok((vec![self.add(instruction, op, &[instruction.ty.in_graph()], &[])], entries))
    }

    fn value(&mut self, operand: &Operand) -> Result<Value> {
        match &operand.source {
            Source::Local(local) => self.local(*local, operand.token),
            Source::Constant(constant) => self.constant(constant, operand.ty.in_graph(), operand.token),
            Source::Members(_, tokens) => self.constant(&Constant::Opaque(tokens.clone()), Type::OPAQUE, operand.token),
            Source::Expression(expression) => self.expression(expression),
        }
    }

    /// It is computed in the block that uses it.
    fn expression(&mut self, expression: &Instruction) -> Result<Value> {
        let Action::Op(op) = &expression.action else { unreachable!("only an operation is read as an expression") };
        let operands = expression.operands.iter().map(|operand| self.value(operand)).collect::<Result<Values>>()?;
        Ok(self.add(expression, op.clone(), &[expression.ty.in_graph()], &operands).value())
    }

    fn local(&self, local: u32, token: usize) -> Result<Value> {
        match self.values[local as usize] {
            Some((value, block)) if self.cfg.dominates(block, self.block) => Ok(value),
            _ => Err(self.not_dominated(token)),
        }
    }

    fn not_dominated(&self, token: usize) -> Diagnostic {
        let name = shorten(self.parser.text_at(token));
        let error = self.parser.error(token, format!("the definition of `{name}` does not dominate this use"));
        error.hint("every path to a use must pass the definition first; join paths with a `phi`")
    }

    fn constant(&mut self, constant: &Constant, ty: Type, token: usize) -> Result<Value> {
        let (op, operands) = match constant {
            Constant::Splat(lane) if let Some(&value) = self.splats.get(&(ty, *lane)) => return Ok(value),
            Constant::Splat(lane) => {
                self.parser.spend_lanes(ty.lanes() - 1, token)?;
                let value = self.graph.constant(ty, std::iter::repeat_n(*lane, ty.lanes()).collect::<Arc<[Lane]>>());
                self.splats.insert((ty, *lane), value);
                return Ok(value);
            }
            Constant::Lanes(lanes) => return Ok(self.graph.constant(ty, lanes.clone())),
            Constant::Symbol(symbol, offset) => {
                (Op::Symbol(self.parser.global(*symbol).clone(), *offset), Values::new())
            }
            Constant::Build(lanes) => {
                (Op::Build, lanes.iter().map(|lane| self.constant(lane, ty.lane(), token)).collect::<Result<_>>()?)
            }
            Constant::Opaque(tokens) => {
                let (label, pieces) =
                    (shorten(self.parser.text_at(tokens.start)), vec![Piece::Text(self.parser.text(tokens.clone()))]);
                let construct = "a constant expression".into();
                let opaque = Opaque { label, construct, pieces, ..Opaque::default() };
                let mut node = Node::new(Op::Opaque(Arc::new(opaque)), &[ty], &[], None);
                node.origin.span = Some(self.parser.span(tokens.clone()));
                return Ok(self.graph.add(node).value());
            }
        };
        Ok(self.graph.add(Node::new(op, &[ty], &operands, None)).value())
    }
}
