//! Constants, as operands of instructions.

use super::Result;
use super::lexer::Tok;
use super::parser::{Parser, shorten};
use super::types::{Class, Shape, Ty};
use crate::Diagnostic;
use crate::graph::{Format, GepStep, Lane, Type, ones, signed};
use std::ops::Range;
use std::sync::Arc;

#[derive(Clone, Debug)]
pub enum Constant {
    /// A scalar, or the same in every lane.
    Splat(Lane),
    Lanes(Arc<[Lane]>),
    /// An index into the symbols, and an offset.
    Symbol(u32, i64),
    /// A vector in which some lanes are symbols.
    Build(Vec<Constant>),
    /// The tokens of a constant that we do not model.
    Opaque(Range<usize>),
}

impl Constant {
    /// The number in every lane.
    pub fn uniform(&self) -> Option<u128> {
        match self {
            Constant::Splat(lane) => lane.bits(),
            Constant::Lanes(lanes) => lanes[0].bits().filter(|_| lanes.iter().all(|lane| *lane == lanes[0])),
            _ => None,
        }
    }
}

/// The words that start a constant expression. Most are gone from LLVM 22, but older output has them.
const EXPRESSIONS: &str = "getelementptr bitcast inttoptr ptrtoint ptrtoaddr addrspacecast trunc zext sext fptrunc fpext \
    fptoui fptosi uitofp sitofp add sub mul shl lshr ashr and or xor udiv sdiv urem srem fadd fsub fmul fdiv frem fneg \
    icmp fcmp select extractelement insertelement shufflevector extractvalue insertvalue blockaddress ptrauth splat";

fn starts_expression(word: &str) -> bool {
    // Most words are types such as `i32`, or the marks around them, which need no search.
    let is_plain = matches!(word, "float" | "double" | "ptr" | "poison" | "undef" | "zeroinitializer");
    !is_plain
        && word.len() > 1
        && word.bytes().all(|byte| byte.is_ascii_lowercase())
        && EXPRESSIONS.split(' ').any(|each| each == word)
}

/// A word that starts a value, and so is no attribute.
pub fn starts_constant(word: &str) -> bool {
    matches!(word, "true" | "false" | "null" | "none" | "undef" | "poison" | "zeroinitializer" | "c" | "asm")
        || matches!(word, "dso_local_equivalent" | "no_cfi")
        || word.get(1..3) == Some("0x")
        || starts_expression(word)
}

impl Parser<'_> {
    pub fn constant(&mut self, ty: Ty) -> Result<Constant> {
        let start = self.at;
        let Ty::Plain(plain) = ty else { return self.opaque_constant(ty) };
        let lane = match (self.peek().kind, self.word()) {
            (Tok::Number, word) if !plain.is_vector() => Lane::Bits(self.number(word, plain)?),
            (Tok::Word, "poison") => Lane::Poison,
            (Tok::Word, "undef") => Lane::Undef,
            (Tok::Word, "zeroinitializer") => Lane::Bits(0),
            (Tok::Word, "null") if plain == Type::PTR => Lane::Bits(0),
            (Tok::Word, word @ ("true" | "false")) if plain == Type::I1 => Lane::Bits((word == "true").into()),
            (Tok::Word, word) if word.get(1..3) == Some("0x") && !plain.is_vector() => {
                Lane::Bits(self.number(word, plain)?)
            }
            (Tok::Global, _) if plain == Type::PTR => {
                self.at += 1;
                return Ok(Constant::Symbol(self.symbol(start), 0));
            }
            (Tok::Open, "<") if plain.is_vector() => return self.nested(|parser| parser.vector_constant(plain)),
            (Tok::Word, "true" | "false" | "null" | "none" | "c" | "asm") => return Err(self.not_of_type(ty)),
            (Tok::Word, word) if starts_constant(word) => {
                if let Some(folded) = self.nested(|parser| parser.expression(plain))? {
                    return Ok(folded);
                }
                self.at = start;
                return self.opaque_constant(ty);
            }
            _ => return Err(self.not_of_type(ty)),
        };
        self.at += 1;
        Ok(Constant::Splat(lane))
    }

    fn not_of_type(&self, ty: Ty) -> Diagnostic {
        let error = self.expected(&format!("a value of type {}", shorten(&self.types.show(ty))));
        match (self.peek().kind, ty) {
            (Tok::Number, Ty::Plain(ty)) if ty.is_vector() => {
                error.hint(format!("for the same number in every lane, write `splat ({} {})`", ty.lane(), self.word()))
            }
            (Tok::Number, Ty::PTR) => error.hint("the null pointer is `null`"),
            (Tok::Word, _) if self.body.knows(&format!("%{}", self.word())) => {
                error.hint(format!("did you mean `%{}`?", self.word()))
            }
            _ => error,
        }
    }

    pub fn number(&self, word: &str, ty: Type) -> Result<u128> {
        let wrong = || self.not_of_type(Ty::Plain(ty));
        let hex = |digits: &str| u128::from_str_radix(digits, 16).map_err(|_| wrong());
        if ty.is_int() {
            let digits = word.strip_prefix('-').unwrap_or(word);
            let value = match word.split_at_checked(3) {
                Some(("u0x", digits)) => hex(digits)?,
                Some(("s0x", digits)) => {
                    hex(digits).map(|bits| signed(bits, (128 - bits.leading_zeros()).max(1)))? as u128
                }
                _ if digits.is_empty() || !digits.bytes().all(|byte| byte.is_ascii_digit()) => return Err(wrong()),
                _ => digits.bytes().fold(0u128, |sum, digit| sum.wrapping_mul(10).wrapping_add((digit - b'0').into())),
            };
            return Ok(if digits.len() < word.len() { value.wrapping_neg() } else { value } & ones(ty.bits()));
        }
        let double = match word {
            _ if !ty.is_float() => return Err(wrong()),
            _ if let Some(digits) = word.strip_prefix("f0x") => return Ok(hex(digits)? & ones(ty.bits())),
            _ if let Some(digits) = word.strip_prefix("0xH").filter(|_| ty == Type::F16) => {
                return u16::try_from(hex(digits)?).map(u128::from).map_err(|_| wrong());
            }
            _ if let Some(digits) = word.strip_prefix("0x") => u64::try_from(hex(digits)?).map_err(|_| wrong())?,
            "+qnan" => 0x7ff8 << 48,
            "-qnan" => 0xfff8 << 48,
            _ if word.contains('.') || word.ends_with("inf") => word.parse::<f64>().map_err(|_| wrong())?.to_bits(),
            _ => return Err(wrong().hint("a float needs a decimal point, as in `1.0`")),
        };
        if ty.bits() == 64 {
            return Ok(double.into());
        }
        let value = f64::from_bits(double);
        if ty == Type::F16 {
            return self.half(word, value);
        }
        let nan = (double >> 32) as u32 & 1 << 31 | 0x7f80_0000 | (double >> 29) as u32 & 0x7f_ffff;
        let single = if value.is_nan() { nan } else { (value as f32).to_bits() };
        if widen_float(single) != double {
            let error = self.error(self.at, format!("a float cannot hold {} exactly", shorten(word)));
            return Err(error.hint(format!("the nearest float is written `0x{:016X}`", widen_float(single))));
        }
        Ok(single.into())
    }

    fn half(&self, word: &str, value: f64) -> Result<u128> {
        let format = Format::Half;
        if value.is_nan() {
            let payload = u128::from(value.to_bits() >> 42) & ones(format.fraction_bits());
            let sign = if value.is_sign_negative() { format.sign() } else { 0 };
            return Ok(sign | if payload == 0 { format.quiet_nan() } else { format.infinity() | payload });
        }
        let bits = format.nearest(value);
        if format.number(bits) != value {
            let error = self.error(self.at, format!("a half cannot hold {} exactly", shorten(word)));
            return Err(error.hint(format!("the nearest half is written `0xH{bits:04X}`")));
        }
        Ok(bits)
    }

    /// A constant with its type before it, which must be `ty`.
    pub fn constant_of(&mut self, ty: Ty) -> Result<Constant> {
        self.expect_type(ty)?;
        self.constant(ty)
    }

    pub fn expect_type(&mut self, ty: Ty) -> Result<()> {
        let start = self.at;
        match self.ty()? {
            found if found == ty => Ok(()),
            found => Err(self.mismatch(start..self.at, "this", found, ty)),
        }
    }

    pub fn mismatch(&self, tokens: Range<usize>, what: &str, found: Ty, expected: Ty) -> Diagnostic {
        let (found, expected) = (shorten(&self.types.show(found)), shorten(&self.types.show(expected)));
        Diagnostic::new(format!("{what} has the type {found}, but {expected} is expected here")).at(self.span(tokens))
    }

    fn vector_constant(&mut self, ty: Type) -> Result<Constant> {
        let start = self.at;
        let (mut lanes, mut others) = (Vec::with_capacity(ty.lanes()), Vec::new());
        self.at += 1;
        self.list(b'>', |parser| {
            match parser.constant_of(Ty::Plain(ty.lane()))? {
                Constant::Splat(lane) if others.is_empty() => lanes.push(lane),
                other => others.push(other),
            }
            Ok(())
        })?;
        let count = lanes.len() + others.len();
        if count != ty.lanes() {
            let message = format!("this constant has {count} lanes, but its type {ty} has {}", ty.lanes());
            return Err(Diagnostic::new(message).at(self.span(start..self.at)));
        }
        Ok(match others.iter().any(|lane| matches!(lane, Constant::Opaque(_))) {
            true => Constant::Opaque(start..self.at),
            false if others.is_empty() => Constant::Lanes(lanes.into()),
            false => Constant::Build(lanes.into_iter().map(Constant::Splat).chain(others).collect()),
        })
    }

    /// The value of a constant expression, if it is a plain constant in disguise.
    fn expression(&mut self, ty: Type) -> Result<Option<Constant>> {
        let word = self.take();
        if word == "getelementptr" && ty == Type::PTR {
            return self.constant_address();
        } else if !matches!(word, "splat" | "bitcast" | "inttoptr") {
            return Ok(None);
        }
        self.expect(b'(')?;
        if word == "splat" && ty.is_vector() {
            let lane = self.constant_of(Ty::Plain(ty.lane()))?;
            self.expect(b')')?;
            return Ok(match lane {
                Constant::Symbol(..) => {
                    self.spend_lanes(ty.lanes(), self.at)?;
                    Some(Constant::Build(vec![lane; ty.lanes()]))
                }
                Constant::Opaque(_) => None,
                _ => Some(lane),
            });
        }
        let from = self.value_type()?;
        let value = self.constant(from)?;
        self.expect_word("to")?;
        self.expect_type(Ty::Plain(ty))?;
        self.expect(b')')?;
        let Ty::Plain(from) = from else { return Ok(None) };
        Ok(match value {
            Constant::Opaque(_) => None,
            _ if word == "bitcast" && from == ty => Some(value),
            Constant::Splat(lane) if word == "inttoptr" && ty.is_ptr() && from.is_int() => {
                lane.bits().map(|bits| Constant::Splat(Lane::Bits(bits & ones(64))))
            }
            _ if word == "bitcast" && from.size() == ty.size() && !from.is_ptr() && !ty.is_ptr() => {
                self.spend_lanes(from.lanes() + ty.lanes(), self.at)?;
                bytes_of(&value, from).map(|bytes| lanes_of(&bytes, ty))
            }
            _ => None,
        })
    }

    fn constant_address(&mut self) -> Result<Option<Constant>> {
        while self.peek().kind == Tok::Word {
            if self.take() == "inrange" {
                self.skip()?;
            }
        }
        self.expect(b'(')?;
        let (token, mut element) = (self.at, self.value_type()?);
        self.expect(b',')?;
        let base_type = self.value_type()?;
        let (base, mut offset, mut first) = (self.constant(base_type)?, 0u64, true);
        while self.eat(b',') {
            self.eat_word("inrange");
            let ty = self.value_type()?;
            let index = self.constant(ty)?.uniform().filter(|_| self.types.class(ty).0 == Class::Int);
            let (Some(index), Ty::Plain(ty)) = (index, ty) else { return Ok(None) };
            offset = offset.wrapping_add(match self.gep_step(&mut element, first, Some(index), token)? {
                Some(GepStep::Stride(stride)) => stride.wrapping_mul(signed(index, ty.bits()) as u64),
                Some(GepStep::Field(offset)) => offset,
                None => return Ok(None),
            });
            first = false;
        }
        self.expect(b')')?;
        Ok(match base {
            Constant::Symbol(symbol, base) => Some(Constant::Symbol(symbol, base.wrapping_add(offset as i64))),
            _ => None,
        })
    }

    /// What one index of a `getelementptr` does. `ty` goes from the type that it indexes to the type that it reaches.
    pub fn gep_step(&mut self, ty: &mut Ty, first: bool, index: Option<u128>, token: usize) -> Result<Option<GepStep>> {
        match self.types.structure(*ty) {
            _ if first => {}
            Some(&Shape::Array(_, element)) => *ty = element,
            Some(Shape::Struct { fields, .. }) => {
                let Some(field) = index.filter(|&field| field < fields.len() as u128).map(|field| field as usize)
                else {
                    let message =
                        format!("a struct's index must be a constant below {}, its field count", fields.len());
                    return Err(self.error(self.at - 1, message));
                };
                let outer = std::mem::replace(ty, fields[field]);
                let offsets = self.extent(outer, token)?.and_then(|extent| extent.offsets);
                return Ok(offsets.map(|offsets| GepStep::Field(offsets[field])));
            }
            _ if self.types.lanes(*ty).is_some() => {
                *ty = self.types.lane(*ty);
                let bits = self.types.class(*ty).1;
                return Ok((bits >= 8 && bits.is_power_of_two()).then_some(GepStep::Stride((bits / 8).into())));
            }
            _ => {
                let message = format!("one index too many: {} has no elements", shorten(&self.types.show(*ty)));
                return Err(self.error(self.at - 1, message));
            }
        }
        Ok(self.extent(*ty, token)?.map(|extent| GepStep::Stride(extent.size)))
    }

    /// Skips a constant, and keeps its tokens.
    pub fn opaque_constant(&mut self, ty: Ty) -> Result<Constant> {
        let start = self.at;
        match (self.peek().kind, self.word()) {
            (Tok::Word, "c" | "dso_local_equivalent" | "no_cfi") => self.at += 1,
            (Tok::Word, word) if starts_expression(word) => {
                while self.peek().kind == Tok::Word {
                    if self.take() == "inrange" {
                        self.skip()?;
                    }
                }
                if !self.sees(b'(') {
                    return Err(self.expected("`(`"));
                }
            }
            (Tok::Word, word) if starts_constant(word) => {}
            (Tok::Number | Tok::Global | Tok::Open, _) => {}
            _ => return Err(self.not_of_type(ty)),
        }
        self.skip()?;
        Ok(Constant::Opaque(start..self.at))
    }
}

/// The bits of the double that LLVM writes for a float. A signalling NaN stays one.
pub fn widen_float(bits: u32) -> u64 {
    match f32::from_bits(bits) {
        value if value.is_nan() => u64::from(bits >> 31) << 63 | 0x7ff << 52 | u64::from(bits & 0x7f_ffff) << 29,
        value => f64::from(value).to_bits(),
    }
}

/// A constant as it lies in memory, if all its lanes are numbers.
pub fn bytes_of(constant: &Constant, ty: Type) -> Option<Vec<u8>> {
    let (mut bytes, width) = (vec![0; ty.bytes() as usize], ty.bits() as usize);
    for index in 0..ty.lanes() {
        let bits = match constant {
            Constant::Splat(lane) => lane.bits()?,
            Constant::Lanes(lanes) => lanes[index].bits()?,
            _ => return None,
        };
        if width % 8 == 0 {
            bytes[index * width / 8..][..width / 8].copy_from_slice(&bits.to_le_bytes()[..width / 8]);
            continue;
        }
        for (bit, place) in (index * width..).take(width).enumerate() {
            bytes[place / 8] |= ((bits >> bit) as u8 & 1) << (place % 8);
        }
    }
    Some(bytes)
}

fn lanes_of(bytes: &[u8], ty: Type) -> Constant {
    let width = ty.bits() as usize;
    let bit = |place: usize| u128::from(bytes[place / 8] >> (place % 8) & 1);
    let lane = |index: usize| Lane::Bits((0..width).fold(0, |bits, each| bits | bit(index * width + each) << each));
    if ty.is_vector() { Constant::Lanes((0..ty.lanes()).map(lane).collect()) } else { Constant::Splat(lane(0)) }
}
