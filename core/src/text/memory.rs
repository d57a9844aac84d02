//! The instructions and intrinsics that work on memory.

use super::Result;
use super::global::MAX_OBJECT_BYTES;
use super::instruction::Instruction;
use super::intrinsics::{Found, Meaning, Site};
use super::parser::Parser;
use super::types::{Class, Ty};
use crate::graph::*;
use std::sync::Arc;

impl Parser<'_> {
    pub fn access(&mut self, store: bool) -> Result<Instruction> {
        let (atomic, volatile) = (self.eat_word("atomic"), self.eat_word("volatile"));
        let (token, ty) = (self.at, self.value_type()?);
        let value = store.then(|| self.operand(ty)).transpose()?;
        self.expect(b',').map_err(|error| if store { error } else { error.hint("write `load i32, ptr %p`") })?;
        let address = self.scalar_of(Class::Pointer, if store { "store" } else { "load" })?;
        let result = if store { Ty::Void } else { ty };
        let forbidden = [Order::AcquireRelease, if store { Order::Acquire } else { Order::Release }];
        let order = atomic.then(|| self.order(&forbidden)).transpose()?;
        let align = match self.more() {
            true => self.expect_word("align").and_then(|()| self.alignment())?,
            false => self.extent(ty, token)?.map_or(1, |extent| extent.align as u32),
        };
        let is_indivisible = |ty: Type| !ty.is_vector() && matches!(ty.bits(), 8 | 16 | 32 | 64) && align >= ty.bytes();
        if atomic && !ty.plain().is_some_and(is_indivisible) {
            return Ok(Instruction::opaque(
                "an atomic access that is not of one aligned scalar of up to 64 bits",
                result,
            ));
        }
        let atomic = order.map(|order| Atomic { order, is_volatile: volatile });
        let access = Access { volatile: volatile || atomic.is_some(), atomic, ..Access::aligned(align) };
        let op = if store { Op::Store(access) } else { Op::Load(access) };
        Ok(Instruction::op(op, result, Flags::NONE, value.into_iter().chain([address])))
    }

    pub fn alloca(&mut self) -> Result<Instruction> {
        let special = self.eat_word("inalloca") | self.eat_word("swifterror");
        let (start, ty) = (self.at, self.value_type()?);
        let (extent, mut text) = (self.extent(ty, start)?, self.types.show(ty));
        let (mut count, mut align, mut pointer) = (Some(1), None, Ty::PTR);
        while self.more() {
            if self.eat_word("align") {
                align = Some(self.alignment()?);
            } else if self.word() == "addrspace" {
                pointer = self.pointer()?;
            } else {
                let from = self.at;
                count = self.scalar_of(Class::Int, "alloca")?.uniform();
                text = format!("{text}, {}", self.text(from..self.at));
            }
        }
        let construct = match (extent, count) {
            (Some(extent), Some(count)) if self.body.blocks.len() == 1 && !special => {
                let size = count.saturating_mul(extent.size.into());
                if size <= MAX_OBJECT_BYTES.into() {
                    let (number, align) =
                        (self.body.instructions.len() as u32, align.unwrap_or(extent.preferred as u32));
                    let slot = StackSlot { number, size: size as u64, align, text, incoming: None };
                    return Ok(Instruction::op(Op::Alloca(Arc::new(slot)), pointer, Flags::NONE, []));
                }
                "an alloca of more than 1 GiB"
            }
            _ => "an alloca that is dynamic or outside the entry block",
        };
        Ok(Instruction::opaque(construct, pointer))
    }

    pub fn fence(&mut self) -> Result<Instruction> {
        let order = self.order(&[Order::Unordered, Order::Monotonic])?;
        Ok(Instruction::op(Op::Fence(Fence::Ordering(order)), Ty::Void, Flags::NONE, []))
    }

    /// Any scope counts as the whole system, which orders no less.
    fn order(&mut self, forbidden: &[Order]) -> Result<Order> {
        if self.eat_word("syncscope") {
            self.skip()?;
        }
        let allowed = || Order::NAMES.into_iter().filter(|(order, _)| !forbidden.contains(order));
        let Some((order, _)) = allowed().find(|each| each.1 == self.word()) else {
            let names: Vec<&str> = allowed().map(|each| each.1).collect();
            return Err(self.expected("an ordering").hint(format!("here it is one of {}", names.join(", "))));
        };
        self.at += 1;
        Ok(order)
    }
}

/// `llvm.masked.*`. Before LLVM 22 the alignment was an argument, which followed the address.
pub fn masked(name: &str, site: &Site) -> Found {
    let spreads = [Spread::InPlace, Spread::Scattered, Spread::Packed].into_iter();
    let mut all = spreads.flat_map(|spread| [false, true].map(|is_store| Masked::new(is_store, spread, 1)));
    let Some(mut masked) = all.find(|masked| masked.name() == name) else { return Ok(None) };
    let address = usize::from(masked.is_store);
    let is_old = site.params.len() == 4 && site.params[address + 1] == Type::I32;
    let mask = address + 1 + usize::from(is_old);
    let operands = if masked.is_store { [0, address, mask] } else { [mask + 1, address, mask] };
    let needs = || "a vector, its address or addresses, and a mask with as many lanes".to_owned();
    if site.params.len() != 3 + usize::from(is_old) {
        return Err(needs());
    }
    let [vector, pointer, flags] = operands.map(|index| site.params[index]);
    let wanted = if masked.spread == Spread::Scattered { vector.of(Type::PTR) } else { Type::PTR };
    let results = if masked.is_store { &[][..] } else { &[vector] };
    if !vector.is_vector() || pointer != wanted || flags != vector.of(Type::I1) || site.results != results {
        return Err(needs());
    }
    // Lanes of other widths share bytes, or leave gaps.
    if vector.bits() < 8 || !vector.bits().is_power_of_two() {
        return Ok(None);
    }
    let stated = site.constants[address + 1].filter(|_| is_old).and_then(|align| u32::try_from(align).ok());
    masked.align = stated.filter(|align| align.is_power_of_two()).or(site.aligns[address]).unwrap_or(1);
    Ok(Some(Meaning { op: Some(Op::Masked(masked)), flags: Flags::NONE, operands: operands.into() }))
}

/// The accesses of `llvm.vp.*`.
pub fn predicated(name: &str) -> Option<Masked> {
    let spreads = [Spread::InPlace, Spread::Scattered, Spread::Strided].into_iter();
    let all = spreads.flat_map(|spread| [false, true].map(|is_store| Masked::new(is_store, spread, 1)));
    all.map(|masked| Masked { has_length: true, ..masked }).find(|masked| masked.name() == name)
}

pub fn with_length(masked: Masked, site: &Site) -> Found {
    let needs = || "any vector to store, its address or addresses, any stride, a mask and an i32".to_owned();
    let its = masked.operands(site.params).ok_or_else(needs)?;
    let vector = its.vector.or(site.results.first().copied()).ok_or_else(needs)?;
    let wanted = if masked.spread == Spread::Scattered { vector.of(Type::PTR) } else { Type::PTR };
    let fits = vector.is_vector()
        && site.results.len() == usize::from(!masked.is_store)
        && (its.address, its.mask, its.length) == (wanted, vector.of(Type::I1), Some(Type::I32))
        && its.stride.is_none_or(|stride| stride.is_int() && !stride.is_vector());
    if !fits {
        return Err(needs());
    }
    if vector.bits() < 8 || !vector.bits().is_power_of_two() || its.stride.is_some_and(|stride| stride.bits() > 64) {
        return Ok(None);
    }
    // Unlike other calls, one that states no alignment promises at least that of a lane.
    let align = site.aligns[usize::from(masked.is_store)].unwrap_or(vector.lane().bytes());
    let op = Op::Masked(Masked { align, ..masked });
    Ok(Some(Meaning { op: Some(op), flags: Flags::NONE, operands: (0..site.params.len()).collect() }))
}

pub fn prefetch(site: &Site) -> Found {
    let numbers: Option<Vec<u128>> = site.constants.iter().skip(1).copied().collect();
    let (Some(&[is_write @ 0..=1, locality @ 0..=3, is_data @ 0..=1]), [Type::PTR, ..], []) =
        (numbers.as_deref(), site.params, site.results)
    else {
        return Err("a pointer, then constants for writing (0 or 1), locality (0 to 3) and data (0 or 1)".into());
    };
    let prefetch = Prefetch { is_write: is_write == 1, locality: locality as u8, is_data: is_data == 1 };
    Ok(Some(Meaning { op: Some(Op::Prefetch(prefetch)), flags: Flags::NONE, operands: vec![0] }))
}

pub fn builtin(builtin: Builtin, site: &Site) -> Found {
    let (params, results) = (site.params, site.results);
    let (fits, needs) = match builtin {
        Builtin::Trap => (params.is_empty() && results.is_empty(), "nothing, and returns void"),
        Builtin::LoadRelative => {
            let fits = matches!(params, [Type::PTR, Type::I32 | Type::I64]) && results == [Type::PTR];
            (fits, "a pointer and an i32 or an i64, and returns a pointer")
        }
        Builtin::ListCopy => (params == [Type::PTR; 2] && results.is_empty(), "two pointers"),
        _ => (params == [Type::PTR] && results.is_empty(), "one pointer"),
    };
    if !fits {
        return Err(needs.into());
    }
    Ok(Some(Meaning { op: Some(Op::Builtin(builtin)), flags: Flags::NONE, operands: (0..site.params.len()).collect() }))
}
