//! Constants and shuffle masks, drawn towards the ones that rules and instructions look for.

use super::Body;
use crate::types::Ty;

impl Body<'_> {
    pub fn number(&mut self, ty: Ty) -> String {
        if ty.is_float() {
            let number = match self.random.u32(..3) {
                0 => f64::from(self.random.i32(-40..40)) / 4.0,
                1 => self.pick(&[0.0, -0.0, 1.0]),
                _ => self.pick(&[
                    -1.0,
                    2.0,
                    0.5,
                    f64::INFINITY,
                    f64::NEG_INFINITY,
                    f64::NAN,
                    16_777_216.0,
                    4_294_967_296.0,
                ]),
            };
            return format!("0x{:016X}", number.to_bits());
        }
        let (sign, power) = (1u128 << (ty.bits - 1), 1u128 << self.random.u32(..ty.bits));
        let (any, small, bytes) =
            (self.random.u128(..), self.random.u128(..20), 0xff << (8 * self.random.u32(..ty.bits.div_ceil(8))));
        let bits = self.pick(&[
            0,
            0,
            1,
            u128::MAX,
            u128::MAX,
            sign,
            sign - 1,
            power,
            power - 1,
            any,
            small,
            small.wrapping_neg(),
            bytes,
        ]);
        (((bits << (128 - ty.bits)) as i128) >> (128 - ty.bits)).to_string()
    }

    pub fn constant(&mut self, ty: Ty) -> String {
        match self.random.u32(..40) {
            0 => self.pick(&["undef", "poison"]).into(),
            1..4 => "zeroinitializer".into(),
            _ => self.lanes(ty, true, |body| body.number(ty)),
        }
    }

    /// A constant with lanes from `lane`: all the same, two mixed, or each its own.
    pub fn lanes(&mut self, ty: Ty, may_have_holes: bool, mut lane: impl FnMut(&mut Self) -> String) -> String {
        let pair = [lane(self), lane(self)];
        if ty.count == 0 {
            return pair[0].clone();
        }
        let (style, holes) = (self.random.u32(..4), may_have_holes && self.one_in(5));
        let lanes = (0..ty.count).map(|_| match style {
            _ if holes && self.one_in(4) => self.pick(&["undef", "poison"]).to_owned(),
            0 | 1 => pair[0].clone(),
            2 => pair[self.random.usize(..2)].clone(),
            _ => lane(self),
        });
        format!("<{}>", lanes.map(|each| format!("{} {each}", ty.lane())).collect::<Vec<_>>().join(", "))
    }

    /// A mask of `count` lanes for two inputs of `from` lanes each.
    pub fn mask(&mut self, count: u32, from: u32) -> String {
        let (style, start, holes) = (self.random.u32(..14), self.random.u32(..from), self.one_in(4));
        let (group, half) = (1 << self.random.u32(..3), self.random.u32(..2));
        let groups: Vec<u32> = (0..count).map(|_| self.random.u32(..2 * from)).collect();
        let lanes = (0..count).map(|lane| {
            let index = match style {
                _ if holes && self.one_in(5) => return "i32 poison".to_owned(),
                0 => start,
                1 => lane + start,
                2 => lane % from + from * self.random.u32(..2),
                3 => lane / 2 + lane % 2 * from + half * from / 2,
                4 => 2 * lane + half,
                5 => lane ^ (2 * group - 1),
                6 => (lane & !1) + half + lane % 2 * from,
                7 => lane + half * count,
                8 => self.random.u32(..from),
                9 if lane != start => lane,
                10 if lane % (2 * group) == 0 => lane / (2 * group),
                10 => from,
                _ => groups[(lane / group) as usize] / group * group + lane % group,
            };
            format!("i32 {}", index % (2 * from))
        });
        format!("<{count} x i32> <{}>", lanes.collect::<Vec<_>>().join(", "))
    }
}
