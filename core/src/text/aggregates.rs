//! Structs and arrays as values. The graph has none: each is read as the list of its scalars and vectors.

use super::Result;
use super::body::{Operand, Source};
use super::constant::Constant;
use super::instruction::{Action, Instruction};
use super::parser::{Parser, shorten};
use super::types::{Shape, Ty};
use crate::graph::{Aggregate, Flags, Lane, Member};
use std::ops::Range;
use std::sync::Arc;

/// An aggregate with more members than this, at all depths, is only carried.
const MOST_MEMBERS: usize = 256;

impl Parser<'_> {
    /// The members of a struct or an array, if the graph has all their types.
    pub fn aggregate(&mut self, ty: Ty) -> Option<Arc<Aggregate>> {
        let is_array = match self.types.structure(ty)? {
            Shape::Array(..) => true,
            Shape::Struct { .. } => false,
            _ => return None,
        };
        if let Some(known) = self.aggregates.get(&ty) {
            return known.clone();
        }
        let size = self.extent(ty, self.at).ok().flatten().and_then(|extent| u32::try_from(extent.size).ok());
        let mut walk = Walk { members: Vec::new(), path: Vec::new(), budget: 2 * MOST_MEMBERS };
        let is_whole = size.is_some() && self.gather(ty, 0, &mut walk).is_some() && walk.members.len() <= MOST_MEMBERS;
        let text = || self.types.show(ty);
        let aggregate =
            size.filter(|_| is_whole).map(|size| Aggregate { text: text(), members: walk.members, size, is_array });
        self.aggregates.entry(ty).or_insert(aggregate.map(Arc::new)).clone()
    }

    fn gather(&mut self, ty: Ty, offset: u64, walk: &mut Walk) -> Option<()> {
        walk.budget = walk.budget.checked_sub(1)?;
        if let Ty::Plain(ty) = ty {
            walk.members.push(Member { ty, offset: offset as u32, path: walk.path.clone() });
            return Some(());
        }
        let (Shape::Struct { .. } | Shape::Array(..)) = self.types.structure(ty)? else { return None };
        let offsets = self.extent(ty, self.at).ok()??.offsets;
        for index in 0.. {
            let Some(member) = self.types.member(ty, index) else { break };
            let within = match &offsets {
                Some(offsets) => offsets[index as usize],
                None => index.wrapping_mul(self.extent(member, self.at).ok()??.size),
            };
            walk.path.push(index);
            self.gather(member, offset.wrapping_add(within), walk)?;
            walk.path.pop();
        }
        Some(())
    }

    pub fn extract_value(&mut self) -> Result<Instruction> {
        let whole = self.typed_operand()?;
        let (ty, path) = self.member_path(whole.ty)?;
        if let (&Source::Local(local), [_]) = (&whole.source, &path[..]) {
            self.body.locals[local as usize].whole_uses -= 1;
        }
        Ok(match self.members_at(whole.ty, &path) {
            Some(members) => Instruction::new(Action::Extract(members), ty, Flags::NONE, [whole]),
            None => Instruction::opaque(self.type_construct(whole.ty), ty),
        })
    }

    pub fn insert_value(&mut self) -> Result<Instruction> {
        let whole = self.typed_operand()?;
        self.expect(b',')?;
        let part = self.typed_operand()?;
        let (member, path) = self.member_path(whole.ty)?;
        if member != part.ty {
            return Err(self.mismatch(part.token..part.token + 1, "this", part.ty, member));
        }
        Ok(match self.members_at(whole.ty, &path) {
            Some(members) => Instruction::new(Action::Insert(members), whole.ty, Flags::NONE, [whole, part]),
            None => Instruction::opaque(self.type_construct(whole.ty), whole.ty),
        })
    }

    /// The places of the members that lie at or below a path.
    fn members_at(&mut self, ty: Ty, path: &[u64]) -> Option<Range<usize>> {
        let members = &self.aggregate(ty)?.members;
        let start = members.partition_point(|member| member.path[..] < *path);
        Some(start..start + members[start..].iter().take_while(|member| member.path.starts_with(path)).count())
    }

    /// The indices of an `extractvalue` or an `insertvalue`, and the type that they reach.
    fn member_path(&mut self, mut ty: Ty) -> Result<(Ty, Vec<u64>)> {
        let mut path = Vec::new();
        self.expect(b',')?;
        while path.is_empty() || self.more() {
            let index = self.count()?;
            let missing = || format!("{} has no member {index}", shorten(&self.types.show(ty)));
            ty = self.types.member(ty, index).ok_or_else(|| self.error(self.at - 1, missing()))?;
            path.push(index);
        }
        Ok((ty, path))
    }

    /// Reads a constant of a type that [`Self::aggregate`] takes, and appends its members.
    pub fn constant_members(&mut self, ty: Ty, members: &mut Vec<Operand>) -> Result<()> {
        let token = self.at;
        let Some(aggregate) = self.aggregate(ty) else {
            members.push(Operand { ty, source: self.constant_source(ty)?, token });
            return Ok(());
        };
        let lanes = match self.word() {
            "zeroinitializer" => vec![Lane::Bits(0); aggregate.members.len()],
            "undef" => vec![Lane::Undef; aggregate.members.len()],
            "poison" => vec![Lane::Poison; aggregate.members.len()],
            "c" => self.string_members(&aggregate)?,
            _ => return self.nested(|parser| parser.listed_members(ty, members)),
        };
        self.at += 1;
        let constant = |(member, lane): (&Member, Lane)| Operand {
            ty: Ty::Plain(member.ty),
            source: Source::Constant(Constant::Splat(lane)),
            token,
        };
        members.extend(aggregate.members.iter().zip(lanes).map(constant));
        Ok(())
    }

    /// It stops at the string itself.
    fn string_members(&mut self, aggregate: &Aggregate) -> Result<Vec<Lane>> {
        self.at += 1;
        let bytes = super::lexer::unescape(self.word());
        if bytes.len() != aggregate.members.len() || bytes.len() != aggregate.size as usize {
            return Err(self.expected(&format!("a value of type {}", shorten(&aggregate.text))));
        }
        Ok(bytes.iter().map(|&byte| Lane::Bits(byte.into())).collect())
    }

    fn listed_members(&mut self, ty: Ty, members: &mut Vec<Operand>) -> Result<()> {
        let (open, close): (&[u8], &[u8]) = match self.types.structure(ty) {
            Some(Shape::Struct { packed: true, .. }) => (b"<{", b"}>"),
            Some(Shape::Struct { .. }) => (b"{", b"}"),
            _ => (b"[", b"]"),
        };
        open.iter().try_for_each(|&bracket| self.expect(bracket))?;
        for index in 0.. {
            let Some(member) = self.types.member(ty, index) else { break };
            if index > 0 {
                self.expect(b',')?;
            }
            self.expect_type(member)?;
            self.constant_members(member, members)?;
        }
        close.iter().try_for_each(|&bracket| self.expect(bracket))
    }

    /// Whether the function's aggregates can be taken apart. An instruction that is only carried needs its operands
    /// whole, and so does a terminator its result, since nothing can follow it to take that apart.
    pub fn can_flatten(&mut self) -> bool {
        let mut needed = Vec::new();
        for instruction in self.body.instructions.iter().filter(|each| matches!(each.action, Action::Opaque(_))) {
            let mentions = &self.body.mentions[instruction.mentions.clone()];
            needed.extend(mentions.iter().map(|&(_, local)| self.body.locals[local as usize].ty));
            needed.extend(instruction.ends_block.then_some(instruction.ty));
        }
        !needed.into_iter().any(|ty| self.aggregate(ty).is_some())
    }
}

struct Walk {
    members: Vec<Member>,
    path: Vec<u64>,
    /// How many more types may be visited. Empty structs have no members to count.
    budget: usize,
}
