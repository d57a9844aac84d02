//! Turns a parsed body into a graph, and checks what needs the control flow: dominance, and the entries of phis.

use super::Result;
use super::body::{Definition, Operand, Source};
use super::constant::Constant;
use super::instruction::{Action, Instruction};
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::{Shape, Ty};
use crate::Diagnostic;
use crate::graph::*;
use rustc_hash::FxHashMap;
use std::sync::Arc;

const MAX_JOINED: usize = 8;

struct Builder<'p, 'a> {
    parser: &'p mut Parser<'a>,
    graph: Graph,
    cfg: Arc<Cfg>,
    /// The value of each local, once its node exists, and the block that defines it.
    values: Vec<Option<(Value, BlockId)>>,
    splats: FxHashMap<(Type, Lane), Value>,
    block: BlockId,
    /// The chain of the block's last effect, and those of the loads since.
    effect: Value,
    loads: Vec<Value>,
}

impl Parser<'_> {
    pub fn build(&mut self) -> Result<Graph> {
        let instructions = std::mem::take(&mut self.body.instructions);
        let mut graph = Graph::with_room(instructions.len() + self.body.blocks.len() + self.body.params.len());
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
        let mut builder = Builder { parser: self, graph, cfg, values, splats, block: BlockId::ENTRY, effect, loads };
        builder.blocks(&instructions)?;
        let graph = builder.graph;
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

impl Builder<'_, '_> {
    fn blocks(&mut self, instructions: &[Instruction]) -> Result<()> {
        let mut phis = Vec::new();
        for place in 0..self.cfg.order.len() {
            self.block = self.cfg.order[place];
            self.effect = self.graph.add(Node::new(Op::Start, &[Type::CHAIN], &[], Some(self.block))).value();
            if place == 0 {
                self.params(instructions);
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
        for (phi, entries) in phis {
            let mut operands = Values::new();
            for (from, operand) in entries {
                self.block = from;
                operands.push(self.value(operand)?);
            }
            self.graph.fill_phi(phi, &operands);
        }
        Ok(())
    }

    /// Adds the parameters that something uses.
    fn params(&mut self, instructions: &[Instruction]) {
        let body = &self.parser.body;
        let mut used = vec![false; body.locals.len()];
        let reachable = self.cfg.order.iter().flat_map(|block| &instructions[body.blocks[block.index()].1.clone()]);
        for instruction in reachable {
            body.mentions[instruction.mentions.clone()].iter().for_each(|&(_, local)| used[local as usize] = true);
        }
        for (number, &index) in (0..).zip(&body.params).filter(|(_, index)| used[**index as usize]) {
            let local = &body.locals[index as usize];
            let mut node = Node::new(Op::Param(number), &[local.ty.in_graph()], &[], Some(BlockId::ENTRY));
            node.origin = Origin {
                span: Some(self.parser.token(local.token).span),
                name: Some(self.graph.add_name(&local.name.written())),
            };
            self.values[index as usize] = Some((self.graph.add(node).value(), BlockId::ENTRY));
        }
    }

    fn add(&mut self, instruction: &Instruction, op: Op, types: &[Type], operands: &[Value]) -> NodeId {
        let mut node = Node::new(op, types, operands, Some(self.block));
        let name =
            instruction.local.map(|local| self.graph.add_name(&self.parser.body.locals[local as usize].name.written()));
        node.origin = Origin { span: Some(instruction.span), name };
        if !matches!(node.op, Op::Opaque(_)) {
            node.flags = instruction.flags;
        }
        let id = self.graph.add(node);
        self.define(instruction, id.value());
        id
    }

    fn define(&mut self, instruction: &Instruction, value: Value) {
        if let Some(local) = instruction.local {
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
        let mut types = Types::from_iter((instruction.ty != Ty::Void).then(|| instruction.ty.in_graph()));
        let op = match &instruction.action {
            Action::Op(op) => self.with_blocks(op),
            Action::Opaque(construct) => return self.opaque(instruction, construct.clone()),
            Action::Same => return self.value(&instruction.operands[0]).map(|value| self.define(instruction, value)),
            Action::Field(field) => return self.field(instruction, *field),
            Action::Dropped | Action::Phi(..) => return Ok(()),
        };
        if let Some(Shape::Struct { fields, .. }) = self.parser.types.shape(instruction.ty) {
            if instruction.local.is_some_and(|local| self.parser.body.locals[local as usize].whole_uses > 0) {
                return self.opaque(instruction, "an interleaved load whose result is used as a struct".into());
            }
            types = fields.iter().map(|field| field.in_graph()).collect();
        }
        let (is_load, is_effect) = (op.effect() == Effect::Reads, op.effect() == Effect::Ordered);
        let mut operands = Values::new();
        if is_load || is_effect {
            operands.push(if is_load { self.effect } else { self.settle(instruction) });
            types.extend((!op.is_terminator()).then_some(Type::CHAIN));
        }
        for operand in &instruction.operands {
            operands.push(self.value(operand)?);
        }
        let chain = self.add(instruction, op, &types, &operands).result(types.len().saturating_sub(1));
        if is_load {
            self.loads.push(chain);
        } else if is_effect {
            self.effect = chain;
        }
        Ok(())
    }

    /// An `extractvalue` is a result of a node that has several, and otherwise opaque.
    fn field(&mut self, instruction: &Instruction, field: u32) -> Result<()> {
        let whole = self.value(&instruction.operands[0])?;
        if self.graph.ty(whole) == Type::OPAQUE {
            return self.opaque(instruction, self.parser.type_construct(instruction.operands[0].ty));
        }
        self.define(instruction, whole.node.result(field as usize));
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
        let mut types = Types::from_iter((instruction.ty != Ty::Void).then(|| instruction.ty.in_graph()));
        types.extend(successors.is_none().then_some(Type::CHAIN));
        let op = Op::Opaque(Arc::new(Opaque { label, construct, pieces, successors, predecessors: None }));
        self.effect = self.add(instruction, op, &types, &operands).result(types.len().saturating_sub(1));
        Ok(())
    }

    /// Adds a phi without operands. Gives it, and its entries for the predecessors that can be reached.
    fn phi<'i>(
        &mut self,
        instruction: &'i Instruction,
        blocks: &[BlockId],
        head: std::ops::Range<usize>,
    ) -> Result<(NodeId, Vec<(BlockId, &'i Operand)>)> {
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
        let op = match instruction.ty {
            Ty::Plain(_) => Op::Phi(blocks.collect()),
            ty => Op::Opaque(Arc::new(Opaque {
                label: "phi".into(),
                construct: self.parser.type_construct(ty),
                pieces: vec![Piece::Text(self.parser.text(head))],
                successors: None,
                predecessors: Some(blocks.collect()),
            })),
        };
        Ok((self.add(instruction, op, &[instruction.ty.in_graph()], &[]), entries))
    }

    fn value(&mut self, operand: &Operand) -> Result<Value> {
        match &operand.source {
            Source::Local(local) => self.local(*local, operand.token),
            Source::Constant(constant) => self.constant(constant, operand.ty.in_graph(), operand.token),
        }
    }

    fn local(&self, local: u32, token: usize) -> Result<Value> {
        match self.values[local as usize] {
            Some((value, block)) if self.cfg.dominates(block, self.block) => Ok(value),
            _ => {
                let name = shorten(self.parser.text_at(token));
                let error = self.parser.error(token, format!("the definition of `{name}` does not dominate this use"));
                Err(error.hint("every path to a use must pass the definition first; join paths with a `phi`"))
            }
        }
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
                let opaque = Opaque { label, construct, pieces, successors: None, predecessors: None };
                let mut node = Node::new(Op::Opaque(Arc::new(opaque)), &[ty], &[], None);
                node.origin.span = Some(self.parser.span(tokens.clone()));
                return Ok(self.graph.add(node).value());
            }
        };
        Ok(self.graph.add(Node::new(op, &[ty], &operands, None)).value())
    }
}
