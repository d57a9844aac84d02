//! What the files of rows share.

use super::operations::ENABLED;
use super::{V0, VECTORS, modes};
use crate::graph::*;
use crate::isa::patterns::*;
use crate::isa::{Row, Table};

pub const INTEGERS: [Type; 2] = [Type::I32, Type::I64];
pub const FLOATS: [Type; 2] = [Type::F32, Type::F64];

/// The operations that come in a signed and an unsigned form.
#[derive(Clone, Copy)]
pub struct Sign {
    pub suffix: &'static str,
    pub extend: Cast,
    pub to_float: Cast,
    pub to_int: Cast,
    pub saturating: Cast,
}

pub const SIGNED: Sign =
    Sign { suffix: "", extend: Cast::SExt, to_float: Cast::SiToFp, to_int: Cast::FpToSi, saturating: Cast::FpToSiSat };
pub const UNSIGNED: Sign =
    Sign { suffix: "u", extend: Cast::ZExt, to_float: Cast::UiToFp, to_int: Cast::FpToUi, saturating: Cast::FpToUiSat };

/// The fused multiplications: the names that overwrite the sum and a factor, and whether product and sum are negated.
pub const FUSED: [(&str, &str, bool, bool); 4] = [
    ("macc", "madd", false, false),
    ("nmsac", "nmsub", true, false),
    ("msac", "msub", false, true),
    ("nmacc", "nmadd", true, true),
];

pub fn negated_if(negates: bool, x: Pattern) -> Pattern {
    if negates { unary(Unary::FNeg, x) } else { x }
}

/// The ways to write the factors of a fused product, or of its negation. Only `x` may be a scalar.
pub fn factors(x: Pattern, y: Pattern, is_negated: bool) -> Vec<[Pattern; 2]> {
    let mut ways = vec![[negated_if(is_negated, x.clone()), y.clone()]];
    ways.extend(is_negated.then(|| [x.clone(), negated_if(true, y)]));
    if x.has(&|op| *op == Op::Splat) {
        ways.extend(ways.clone().into_iter().map(|[x, y]| [y, x]));
    }
    ways
}

/// The legal vectors with lanes of this type.
pub fn lengths(lane: Type) -> impl Iterator<Item = Type> {
    (0..8).map(move |power| lane.times(1 << power)).filter(|ty| ty.size() <= VECTORS.most)
}

pub fn vectors() -> impl Iterator<Item = Type> {
    [Type::I8, Type::I16].into_iter().chain(INTEGERS).chain(FLOATS).flat_map(lengths)
}

/// As many floats of this width as `ty` has lanes.
pub fn float(ty: Type, bits: u32) -> Type {
    ty.of(if bits == 32 { Type::F32 } else { Type::F64 })
}

pub fn five_bits(bits: u128, width: u32) -> Option<i128> {
    Some(signed(bits, width)).filter(|number| (-16..16).contains(number))
}

pub fn five_unsigned_bits(bits: u128, _: u32) -> Option<i128> {
    (bits < 32).then_some(bits as i128)
}

pub fn lane_count(index: u8) -> Pattern {
    imm(index, Type::I64, |bits, _| Some(bits as i128))
}

/// A scalar register in every lane.
pub fn scalar(index: u8, ty: Type) -> Pattern {
    node(Op::Splat, ty, [reg(index, holder(ty))])
}

/// The bits of a general register in every lane, be that a float.
pub fn general(index: u8, ty: Type) -> Pattern {
    node(Op::Splat, ty, [reg(index, holder(ty).as_int())])
}

/// An immediate in every lane.
pub fn immediate(index: u8, ty: Type, encoding: Encoding) -> Pattern {
    node(Op::Splat, ty, [imm(index, holder(ty).as_int(), encoding)])
}

/// An integer predicate as mnemonics spell it: `lt`, `ltu`.
pub fn condition(predicate: Predicate) -> String {
    let (sign, order) = predicate.name().split_at(predicate.name().len() - 2);
    format!("{order}{}", if sign == "u" { sign } else { "" })
}

/// The letter for a scalar operand, and the one that the mnemonics of floats have after their `v`.
pub fn letters(ty: Type) -> (char, &'static str) {
    if ty.is_float() { ('f', "f") } else { ('x', "") }
}

/// A vector and a scalar in a slot, each with its letter.
pub fn vector_or_scalar(index: u8, ty: Type) -> [(char, Pattern); 2] {
    [('v', reg(index, ty)), (letters(ty).0, scalar(index, ty))]
}

/// The rows whose result is of one vector type.
pub struct Rows<'a> {
    pub table: &'a mut Table,
    pub ty: Type,
    pub mode: Mode,
    /// The result may not overlap an operand.
    pub early: bool,
}

impl<'a> Rows<'a> {
    pub fn new(table: &'a mut Table, ty: Type) -> Self {
        Self { table, ty, mode: modes::lanewise(ty), early: false }
    }

    pub fn with(&mut self, mode: Mode, early: bool) -> Rows<'_> {
        Rows { table: self.table, ty: self.ty, mode, early }
    }

    pub fn unmasked(&mut self, text: impl Into<String>, meaning: Pattern) -> Row<'_> {
        let row = self.table.add(text, meaning).mode(self.mode);
        if self.early { row.early() } else { row }
    }

    /// An instruction that overwrites slot 0.
    pub fn overwriting(&mut self, text: String, meaning: Pattern) {
        self.unmasked(text, meaning).tied(0);
    }

    /// An instruction on slots 0 to 2 that changes slot 0 only where a mask is set, and its form with a length too.
    pub fn accumulating(&mut self, text: &str, meaning: Pattern) {
        let (ty, text) = (self.ty, format!("{text}, v0.t"));
        let (kept, flags, mode) = (reg(0, ty), reg(3, ty.of(Type::FLAG)), Mode { keeps_masked: true, ..self.mode });
        self.unmasked(&text, select(flags.clone(), meaning.clone(), kept.clone())).mode(mode).tied(0).fixed(3, V0);
        let counted = self.unmasked(text, own(&ENABLED, ty, [kept, meaning, flags, reg(4, Type::I64)]));
        counted.mode(Mode { keeps_tail: true, ..mode }).tied(0).fixed(3, V0).counted(4);
    }

    /// An instruction that works on as many lanes as slot 0 says, and its masked form. `meaning` is given the flags.
    pub fn counted(&mut self, text: &str, tied: Option<u8>, meaning: &dyn Fn(Pattern) -> Pattern) {
        let flags = self.ty.of(Type::FLAG);
        let unmasked = meaning(num(flags, 1));
        let next = slot_count(&unmasked);
        let masked = self.unmasked(format!("{text}, v0.t"), meaning(reg(next, flags))).counted(0).fixed(next, V0);
        if let Some(slot) = tied {
            masked.tied(slot);
        }
        let plain = self.unmasked(text, unmasked).counted(0);
        if let Some(slot) = tied {
            plain.tied(slot);
        }
    }

    /// An instruction, and its masked form, which leaves the other lanes of its result as they were.
    pub fn add(&mut self, text: impl Into<String>, meaning: Pattern) {
        let (text, next, ty) = (text.into(), slot_count(&meaning), self.ty);
        let masked = select(reg(next + 1, ty.of(Type::FLAG)), meaning.clone(), reg(next, ty));
        let mode = Mode { keeps_masked: true, ..self.mode };
        self.unmasked(format!("{text}, v0.t"), masked).mode(mode).tied(next).fixed(next + 1, V0);
        self.unmasked(text, meaning);
    }
}
