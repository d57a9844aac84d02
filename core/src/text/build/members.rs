//! Building the nodes for the members of aggregates.

use super::Builder;
use crate::graph::*;
use crate::text::Result;
use crate::text::body::{Operand, Source};
use crate::text::constant::Constant;
use crate::text::instruction::Instruction;
use std::ops::Range;
use std::sync::Arc;

/// A few bytes of text can stand for hundreds of nodes, so each is counted as this many lanes of constants.
const LANES_PER_MEMBER: usize = 8;

/// A member of an aggregate. Most constant ones are overwritten, so they get a node only when they are read.
#[derive(Clone)]
pub(super) enum Held {
    Value(Value),
    Constant(Operand),
}

impl Builder<'_, '_> {
    /// The value of an operand, or those of its members.
    pub(super) fn values_of(&mut self, operand: &Operand) -> Result<Values> {
        if self.parser.aggregate(operand.ty).filter(|_| self.flattens).is_none() {
            return Ok(Values::from_slice(&[self.value(operand)?]));
        }
        self.held_in(operand)?.iter().map(|held| self.read(held)).collect()
    }

    fn read(&mut self, held: &Held) -> Result<Value> {
        match held {
            Held::Value(value) => Ok(*value),
            Held::Constant(operand) => self.value(operand),
        }
    }

    fn held_in(&mut self, operand: &Operand) -> Result<Vec<Held>> {
        let Some(aggregate) = self.parser.aggregate(operand.ty) else {
            return Ok(vec![Held::Value(self.value(operand)?)]);
        };
        self.parser.spend_lanes(aggregate.members.len(), operand.token)?;
        match &operand.source {
            Source::Members(members, _) => Ok(members.iter().cloned().map(Held::Constant).collect()),
            Source::Local(local) => match self.members.get(local) {
                Some((members, block)) if self.cfg.dominates(*block, self.block) => Ok(members.clone()),
                _ => Err(self.not_dominated(operand.token)),
            },
            _ => unreachable!("an aggregate is a local or a list of members"),
        }
    }

    pub(super) fn define_members(&mut self, instruction: &Instruction, values: Vec<Value>) {
        self.hold(instruction, values.into_iter().map(Held::Value).collect());
    }

    fn hold(&mut self, instruction: &Instruction, members: Vec<Held>) {
        if let Some(local) = instruction.local {
            self.members.insert(local, (members, self.block));
        }
    }

    pub(super) fn extract(&mut self, instruction: &Instruction, places: Range<usize>) -> Result<()> {
        let members = &self.held_in(&instruction.operands[0])?[places];
        if instruction.ty.plain().is_none() {
            self.hold(instruction, members.into());
            return Ok(());
        }
        let value = self.read(&members[0])?;
        self.define(instruction, value);
        Ok(())
    }

    pub(super) fn insert(&mut self, instruction: &Instruction, places: Range<usize>) -> Result<()> {
        let mut members = self.held_in(&instruction.operands[0])?;
        members.splice(places, self.held_in(&instruction.operands[1])?);
        self.hold(instruction, members);
        Ok(())
    }

    pub(super) fn phis(&mut self, instruction: &Instruction, op: &Op, aggregate: &Aggregate) -> Result<Vec<NodeId>> {
        self.spend(instruction, aggregate)?;
        let phi = |member: &Member| self.add_member(instruction, Some(member), op.clone(), &[member.ty], &[]);
        let phis: Vec<NodeId> = aggregate.members.iter().map(phi).collect();
        self.define_members(instruction, phis.iter().map(|phi| phi.value()).collect());
        Ok(phis)
    }

    fn spend(&mut self, instruction: &Instruction, aggregate: &Aggregate) -> Result<()> {
        self.parser.spend_lanes(LANES_PER_MEMBER * aggregate.members.len(), instruction.tokens.start)
    }

    /// A load, a store, a `select` or a `freeze` of an aggregate.
    pub(super) fn member_by_member(&mut self, instruction: &Instruction, op: &Op, aggregate: &Aggregate) -> Result<()> {
        self.spend(instruction, aggregate)?;
        let lists = instruction.operands.iter().map(|operand| self.values_of(operand)).collect::<Result<Vec<_>>>()?;
        let mut results = Vec::new();
        for (index, member) in aggregate.members.iter().enumerate() {
            let own = |(operand, list): (&Operand, &Values)| list[if operand.ty.plain().is_some() { 0 } else { index }];
            let mut operands: Values = instruction.operands.iter().zip(&lists).map(own).collect();
            let op = match *op {
                Op::Load(access) => Op::Load(access.offset(member.offset)),
                Op::Store(access) => Op::Store(access.offset(member.offset)),
                _ => op.clone(),
            };
            if let Some(chain) = self.chain_before(instruction, &op) {
                let last = operands.len() - 1;
                operands[last] = self.address(instruction, operands[last], member.offset)?;
                operands.insert(0, chain);
            }
            let types = if matches!(op, Op::Store(_)) { &[][..] } else { &[member.ty] };
            results.push(self.add_chained(instruction, Some(member), op, types, &operands).value());
        }
        self.define_members(instruction, results);
        Ok(())
    }

    fn address(&mut self, instruction: &Instruction, base: Value, offset: u32) -> Result<Value> {
        if offset == 0 {
            return Ok(base);
        }
        let bytes = self.constant(&Constant::Splat(Lane::Bits(offset.into())), Type::I64, instruction.tokens.start)?;
        let gep = Op::Gep(Arc::new(Gep { element: "i8".into(), steps: vec![GepStep::Stride(1)] }));
        let mut node = Node::new(gep, &[Type::PTR], &[base, bytes], Some(self.block));
        node.origin.span = Some(instruction.span);
        Ok(self.graph.add(node).value())
    }
}
