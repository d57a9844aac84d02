//! The scalar instructions of BMI, BMI2 and LZCNT. They come first in the table, and so are preferred to the old ones.

use super::scalar::INTEGERS;
use super::{BMI, BMI2, LZCNT};
use crate::graph::{Binary::*, *};
use crate::isa::Table;
use crate::targets::shorthand::*;

pub fn rows(table: &mut Table) {
    for (ty, size) in INTEGERS {
        let (a, b, bytes) = (|| reg(0, ty), || reg(1, ty), ty.bytes());
        let less_one = || binary_with(Add, a(), -1);
        let of_one = [
            ("lzcnt", unary(Unary::Ctlz, a()), LZCNT),
            ("tzcnt", unary(Unary::Cttz, a()), BMI),
            ("blsr", binary(And, less_one(), a()), BMI),
            ("blsmsk", binary(Xor, less_one(), a()), BMI),
            ("blsi", binary(And, binary(Sub, num(ty, 0), a()), a()), BMI),
        ];
        for (name, meaning, feature) in of_one {
            table.add(format!("{name}_{size} $d, $0"), meaning).memory(0, bytes).needs(feature);
        }
        table.add(format!("andn_{size} $d, $0, $1"), binary(And, not(a()), b())).memory(1, bytes).needs(BMI);
        for (op, name) in [(Shl, "shlx"), (LShr, "shrx"), (AShr, "sarx")] {
            for by in [b(), binary_with(And, b(), (ty.bits() - 1).into())] {
                table.add(format!("{name}_{size} $d, $0, $1"), binary(op, a(), by)).memory(0, bytes).needs(BMI2);
            }
        }
        let low_bits = not(binary(Shl, num(ty, -1), b()));
        table.add(format!("bzhi_{size} $d, $0, $1"), binary(And, low_bits, a())).memory(0, bytes).needs(BMI2);
        let rightwards = imm(1, ty, |bits, width| Some((bits % u128::from(width)) as i128));
        let leftwards = imm(1, ty, |bits, width| Some((bits.wrapping_neg() % u128::from(width)) as i128));
        for (op, by) in [(Ternary::FShr, rightwards), (Ternary::FShl, leftwards)] {
            let rotation = node(Op::Ternary(op), ty, [a(), a(), by]);
            table.add(format!("rorx_{size} $d, $0, $1"), rotation).memory(0, bytes).needs(BMI2);
        }
    }
}
