//! Small questions about the node behind a value. Each says "no" of a value that is only drafted.

use crate::graph::*;

impl Graph {
    pub fn one_use(&self, value: Value) -> bool {
        self.only_user(value).is_some()
    }

    /// The operands of the node that makes `value`, if it does `op`.
    #[inline]
    pub fn operands_of<const N: usize>(&self, value: Value, op: &Op) -> Option<[Value; N]> {
        // Comparing the opcodes first spares most questions a call.
        let node = self.def(value).filter(|node| node.op.opcode() == op.opcode() && value.result == 0)?;
        node.operands[..].try_into().ok().filter(|_| node.op == *op)
    }

    /// The lanes of a constant.
    pub fn lanes(&self, value: Value) -> Option<&[Lane]> {
        if let Op::Const(lanes) = &self.def(value)?.op { Some(lanes) } else { None }
    }

    pub fn is_constant(&self, value: Value) -> bool {
        self.lanes(value).is_some()
    }

    /// A constant's lanes at another width. A lane that is only partly undefined has zeros in those bits.
    pub fn lanes_as(&self, value: Value, ty: Type) -> Option<Vec<Lane>> {
        Some(regroup(self.lanes(value)?, self.ty(value).bits(), ty.bits()))
    }

    /// The number in a scalar constant, or in every defined lane of a vector constant.
    ///
    /// A rule that relies on it must not keep the constant, whose undefined lanes may be anything.
    pub fn number(&self, value: Value) -> Option<u128> {
        common_bits(self.lanes(value)?)
    }

    /// As [`Self::number`], but no lane is `undef`. So it says what the constant is, and not only what it may become.
    pub fn splat(&self, value: Value) -> Option<u128> {
        let lanes = self.lanes(value)?;
        common_bits(lanes).filter(|_| !lanes.contains(&Lane::Undef))
    }

    pub fn signed_number(&self, value: Value) -> Option<i128> {
        Some(signed(self.number(value)?, self.ty(value).bits()))
    }

    pub fn is_number(&self, value: Value, number: i128) -> bool {
        self.number(value).is_some_and(|bits| bits == number as u128 & ones(self.ty(value).bits()))
    }

    /// Every lane is undef or poison.
    pub fn is_undefined(&self, value: Value) -> bool {
        self.lanes(value).is_some_and(|lanes| lanes.iter().all(|lane| lane.bits().is_none()))
    }

    pub fn is_poison(&self, value: Value) -> bool {
        self.lanes(value).is_some_and(|lanes| lanes.iter().all(|lane| *lane == Lane::Poison))
    }

    pub fn any_binary(&self, value: Value) -> Option<(Binary, Value, Value)> {
        let node = self.def(value)?;
        if let Op::Binary(op) = node.op { Some((op, node.operands[0], node.operands[1])) } else { None }
    }

    pub fn binary(&self, value: Value, op: Binary) -> Option<(Value, Value)> {
        self.any_binary(value).filter(|found| found.0 == op).map(|(_, a, b)| (a, b))
    }

    /// `x op number`.
    pub fn binary_with(&self, value: Value, op: Binary) -> Option<(Value, u128)> {
        let (x, constant) = self.binary(value, op)?;
        Some((x, self.number(constant)?))
    }

    /// What is clamped to just the range of so many bits, and the cast that does the same.
    pub fn saturated(&self, value: Value, bits: u32) -> Option<(Cast, Value)> {
        let (top, half) = (ones(bits) as i128, sign_bit(bits) as i128);
        match self.clamped(value) {
            Some((x, least, most)) if (least, most) == (-half, half - 1) => Some((Cast::SSat, x)),
            Some((x, 0, most)) if most == top => Some((Cast::SUSat, x)),
            _ => self.limited(value, Binary::UMin).filter(|&(_, most)| most == top).map(|(x, _)| (Cast::USat, x)),
        }
    }

    /// A value that is held between two signed numbers, with the lesser and the greater.
    fn clamped(&self, value: Value) -> Option<(Value, i128, i128)> {
        // smax(smin(x, most), least)
        if let Some((inner, least)) = self.limited(value, Binary::SMax) {
            let (x, most) = self.limited(inner, Binary::SMin)?;
            return Some((x, least, most));
        }
        // smin(smax(x, least), most), for which umin will do if nothing is negative.
        let with_sign = self.limited(value, Binary::SMin);
        let (inner, most) = with_sign.or_else(|| self.limited(value, Binary::UMin))?;
        let (x, least) = self.limited(inner, Binary::SMax)?;
        (least >= 0 || with_sign.is_some()).then_some((x, least, most))
    }

    fn limited(&self, value: Value, op: Binary) -> Option<(Value, i128)> {
        let (x, limit) = self.binary_with(value, op)?;
        Some((x, signed(limit, self.ty(value).bits())))
    }

    /// The `x` of `xor x, -1`.
    pub fn not(&self, value: Value) -> Option<Value> {
        self.binary(value, Binary::Xor).filter(|&(_, mask)| self.is_number(mask, -1)).map(|(x, _)| x)
    }

    pub fn any_cast(&self, value: Value) -> Option<(Cast, Value)> {
        let node = self.def(value)?;
        if let Op::Cast(cast) = node.op { Some((cast, node.operands[0])) } else { None }
    }

    pub fn cast(&self, value: Value, cast: Cast) -> Option<Value> {
        self.operands_of(value, &Op::Cast(cast)).map(|[x]| x)
    }

    pub fn bitcast(&self, value: Value) -> Option<Value> {
        let node = self.def(value)?;
        if let Op::Bitcast = node.op { Some(node.operands[0]) } else { None }
    }

    /// The vector behind any bitcasts between vectors.
    pub fn through_bitcasts(&self, mut value: Value) -> Value {
        while let Some(inner) = self.bitcast(value).filter(|&x| self.ty(x).is_vector() && self.ty(value).is_vector()) {
            value = inner;
        }
        value
    }

    /// The operand of a `View`.
    pub fn viewed(&self, value: Value) -> Option<Value> {
        self.operands_of(value, &Op::Simd(Simd::View)).map(|[inner]| inner)
    }

    /// A `Compare` or a `Mask`.
    pub fn comparison(&self, value: Value) -> Option<(Predicate, Value, Value)> {
        let node = self.def(value)?;
        let (Op::Compare(predicate) | Op::Mask(predicate)) = node.op else { return None };
        Some((predicate, node.operands[0], node.operands[1]))
    }

    pub fn select(&self, value: Value) -> Option<[Value; 3]> {
        self.operands_of(value, &Op::Select)
    }

    /// An `and` or an `or` of flags, which may be written as a select: `a ? b : false`, `a ? true : b`.
    pub fn connective(&self, value: Value) -> Option<(Binary, Value, Value)> {
        let node = self.def(value).filter(|node| node.ty().bits() == 1)?;
        match (&node.op, &node.operands[..]) {
            (&Op::Binary(op @ (Binary::And | Binary::Or)), &[a, b]) => Some((op, a, b)),
            (Op::Select, &[a, ..]) if self.ty(a) != node.ty() => None,
            (Op::Select, &[a, b, no]) if self.splat(no) == Some(0) => Some((Binary::And, a, b)),
            (Op::Select, &[a, yes, b]) if self.splat(yes) == Some(1) => Some((Binary::Or, a, b)),
            _ => None,
        }
    }

    pub fn shuffle(&self, value: Value) -> Option<(Value, Value, &[i32])> {
        let node = self.def(value)?;
        if let Op::Shuffle(mask) = &node.op { Some((node.operands[0], node.operands[1], mask)) } else { None }
    }

    /// The vector and the lane of an extract whose index is a constant in range.
    pub fn extract(&self, value: Value) -> Option<(Value, usize)> {
        let [vector, index] = self.operands_of(value, &Op::Extract)?;
        Some((vector, self.lane_index(vector, index)?))
    }

    /// The vector, the scalar and the lane of an insert whose index is a constant in range.
    pub fn insert_of(&self, value: Value) -> Option<(Value, Value, usize)> {
        let [vector, scalar, index] = self.operands_of(value, &Op::Insert)?;
        Some((vector, scalar, self.lane_index(vector, index)?))
    }

    fn lane_index(&self, vector: Value, index: Value) -> Option<usize> {
        self.number(index).filter(|&lane| lane < self.ty(vector).lanes() as u128).map(|lane| lane as usize)
    }

    /// The chain, the address and the access of a load that is not volatile.
    pub fn plain_load(&self, value: Value) -> Option<(Value, Value, Access)> {
        let node = self.def(value).filter(|_| value.result == 0)?;
        match node.op {
            Op::Load(access) if !access.volatile => Some((node.operands[0], node.operands[1], access)),
            _ => None,
        }
    }

    /// An integer address as a base and a constant offset.
    pub fn base_and_offset(&self, address: Value) -> (Value, i64) {
        self.binary_with(address, Binary::Add).map_or((address, 0), |(base, offset)| (base, offset as i64))
    }
}
