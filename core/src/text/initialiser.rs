//! The initialiser of a global variable, as the data of an object file.

use super::Result;
use super::constant::{Constant, bytes_of};
use super::global::MAX_OBJECT_BYTES;
use super::lexer::{Tok, unescape};
use super::parser::Parser;
use super::types::{Shape, Ty};
use crate::graph::{Datum, Lane, Type};

impl Parser<'_> {
    /// `ptrtoint (ptr @symbol to i64)`, with an offset.
    fn address_as_number(&mut self) -> Result<Option<(u32, i64)>> {
        if !self.eat_word("ptrtoint") {
            return Ok(None);
        }
        self.expect(b'(')?;
        let pointer = self.value_type()?;
        let address = self.constant(pointer)?;
        self.expect_word("to")?;
        self.expect_type(Ty::Plain(Type::I64))?;
        self.expect(b')')?;
        Ok(if let Constant::Symbol(symbol, offset) = address { Some((symbol, offset)) } else { None })
    }

    /// `(i64 sub (i64 address, i64 address) to i32)` after `trunc`, where the second address is in the variable `own`.
    fn distance(&mut self, own: u32) -> Result<Option<Datum>> {
        if !(self.eat(b'(') && self.eat_word("i64") && self.eat_word("sub") && self.eat(b'(') && self.eat_word("i64")) {
            return Ok(None);
        }
        let Some((target, to)) = self.address_as_number()? else { return Ok(None) };
        self.expect(b',')?;
        self.expect_word("i64")?;
        let Some((_, from)) = self.address_as_number()?.filter(|&(base, _)| base == own) else { return Ok(None) };
        self.expect(b')')?;
        self.expect_word("to")?;
        self.expect_word("i32")?;
        self.expect(b')')?;
        Ok(Some(Datum::Distance(self.global(target).clone(), to.wrapping_sub(from))))
    }

    /// Appends a constant of the variable `own`, with its padding. False if it holds something that we cannot emit.
    pub fn initialiser(&mut self, own: u32, ty: Ty, data: &mut Vec<Datum>) -> Result<bool> {
        let Some(extent) = self.extent(ty, self.at)?.filter(|each| each.size <= MAX_OBJECT_BYTES) else {
            return Ok(false);
        };
        let start = self.at;
        let written = match (ty, self.types.structure(ty).cloned()) {
            _ if ["zeroinitializer", "undef", "poison"].iter().any(|word| self.eat_word(word)) => Some(0),
            (Ty::Plain(Type::I64), _) if self.word() == "ptrtoint" => {
                self.address_as_number()?.map(|(symbol, offset)| {
                    data.push(Datum::Address(self.global(symbol).clone(), offset));
                    8
                })
            }
            (Ty::Plain(Type::I32), _) if self.word() == "trunc" && self.text_at(self.at + 3) == "sub" => {
                self.at += 1;
                self.distance(own)?.map(|distance| {
                    data.push(distance);
                    4
                })
            }
            (_, Some(Shape::Float(name, bits))) => float_bits(name, self.take()).map(|number| {
                push_bytes(data, &number.to_le_bytes()[..bits as usize / 8]);
                (bits / 8).into()
            }),
            (Ty::Plain(plain), _) => {
                let constant = self.constant(ty)?;
                self.spend_lanes(if matches!(constant, Constant::Splat(_)) { plain.lanes() - 1 } else { 0 }, start)?;
                self.scalar_data(&constant, plain, data).then_some(plain.bytes().into())
            }
            (_, Some(Shape::Array(..))) if self.eat_word("c") => {
                let bytes = unescape(self.expect_kind(Tok::String, "a string")?);
                if bytes.len() as u64 != extent.size {
                    let message = format!("this string has {} bytes, but its type has {}", bytes.len(), extent.size);
                    return Err(self.error(self.at - 1, message));
                }
                push_bytes(data, &bytes);
                Some(extent.size)
            }
            (_, Some(Shape::Array(count, _))) => {
                self.expect(b'[')?;
                self.nested(|parser| parser.members(own, ty, count, None, b']', data))?
            }
            (_, Some(Shape::Struct { fields, packed })) => {
                let angled = packed && self.eat(b'<');
                self.expect(b'{')?;
                let offsets = extent.offsets.as_deref();
                let written =
                    self.nested(|parser| parser.members(own, ty, fields.len() as u64, offsets, b'}', data))?;
                if angled && written.is_some() {
                    self.expect(b'>')?;
                }
                written
            }
            _ => None,
        };
        Ok(written.map(|written| push_zeros(data, extent.size.saturating_sub(written))).is_some())
    }

    /// The members of an array or a struct. Gives the number of bytes written.
    fn members(
        &mut self,
        own: u32,
        ty: Ty,
        count: u64,
        offsets: Option<&[u64]>,
        close: u8,
        data: &mut Vec<Datum>,
    ) -> Result<Option<u64>> {
        let mut written = 0;
        for index in 0..count {
            let Some(member) = self.types.member(ty, index) else { return Ok(None) };
            if index > 0 && !self.eat(b',') {
                return Err(self.expected(&format!("`,` and the rest of the {count} elements")));
            }
            let offset = offsets.map_or(written, |offsets| offsets[index as usize]);
            push_zeros(data, offset.saturating_sub(written));
            self.expect_type(member)?;
            if !self.initialiser(own, member, data)? {
                return Ok(None);
            }
            written = offset.saturating_add(self.extent(member, self.at)?.map_or(0, |extent| extent.size));
        }
        self.expect(close)?;
        Ok(Some(written))
    }

    fn scalar_data(&self, constant: &Constant, ty: Type, data: &mut Vec<Datum>) -> bool {
        let defined = |lane: &Lane| Lane::Bits(lane.bits().unwrap_or(0));
        let numbers = match constant {
            Constant::Splat(lane) => Constant::Splat(defined(lane)),
            Constant::Lanes(lanes) => Constant::Lanes(lanes.iter().map(defined).collect()),
            Constant::Symbol(symbol, offset) => {
                data.push(Datum::Address(self.global(*symbol).clone(), *offset));
                return true;
            }
            Constant::Build(lanes) => return lanes.iter().all(|lane| self.scalar_data(lane, ty.lane(), data)),
            Constant::Opaque(_) => return false,
        };
        bytes_of(&numbers, ty).map(|bytes| push_bytes(data, &bytes)).is_some()
    }
}

/// The bits of a float of a type that is only carried, written in hexadecimal as LLVM prints it.
fn float_bits(ty: &str, word: &str) -> Option<u128> {
    let (letter, digits) = word.strip_prefix("0x")?.split_at_checked(1)?;
    let bits = u128::from_str_radix(digits, 16).ok()?;
    match (ty, letter, digits.len()) {
        ("bfloat", "R", 4) | ("x86_fp80", "K", 20) => Some(bits),
        // The low half is written first.
        ("fp128", "L", 32) => Some(bits.rotate_left(64)),
        _ => None,
    }
}

fn push_bytes(data: &mut Vec<Datum>, bytes: &[u8]) {
    match data.last_mut() {
        Some(Datum::Bytes(last)) => last.extend_from_slice(bytes),
        _ => data.push(Datum::Bytes(bytes.to_vec())),
    }
}

fn push_zeros(data: &mut Vec<Datum>, count: u64) {
    match data.last_mut() {
        _ if count == 0 => {}
        Some(Datum::Zeros(last)) => *last = last.saturating_add(count),
        _ => data.push(Datum::Zeros(count)),
    }
}
