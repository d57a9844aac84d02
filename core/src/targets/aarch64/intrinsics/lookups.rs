//! Picking bytes from a table of up to four registers.

use super::entry::*;
use super::shape::Shape::*;
use crate::graph::*;
use crate::isa::Table;
use crate::targets::shorthand::*;

pub static INTRINSICS: &[Entry] = &[
    entry("tbl1", LookUp(1), &[V16I8], Does::Simd(TABLE.simd())),
    entry("tbl2", LookUp(2), &[V16I8], Does::Simd(TABLE.simd())),
    entry("tbl3", LookUp(3), &[V16I8], Does::Simd(TABLE.simd())),
    entry("tbl4", LookUp(4), &[V16I8], Does::Simd(TABLE.simd())),
    entry("tbx1", LookUpOr(1), &[V16I8], Does::Simd(EXTENSION.simd())),
    entry("tbx2", LookUpOr(2), &[V16I8], Does::Simd(EXTENSION.simd())),
    entry("tbx3", LookUpOr(3), &[V16I8], Does::Simd(EXTENSION.simd())),
    entry("tbx4", LookUpOr(4), &[V16I8], Does::Simd(EXTENSION.simd())),
];

/// `[tables…, indices]`: the byte at each index, or zero past the end.
pub static TABLE: Operation =
    Operation { moves: Moves::Lookup(looked_up), ..Operation::new("tbl", "", |ty, x| look_up(x, num(ty, 0))) };

/// `[others, tables…, indices]`: the byte at each index, or that of `others` past the end.
static EXTENSION: Operation = Operation::new("tbx", "", |_, x| look_up(&x[1..], x[0].clone()));

fn look_up(operands: &[Pattern], others: Pattern) -> Pattern {
    let (tables, indices) = operands.split_at(operands.len() - 1);
    let (ty, bytes) = (others.ty(), Type::I8.times(16 * tables.len()));
    let all = Pattern::Node(Op::Parts, bytes, tables.into());
    let is_inside = compare(Predicate::ULT, indices[0].clone(), num(ty, bytes.lanes() as i128));
    select(is_inside, simd(Simd::Gather, ty, [all, indices[0].clone()]), others)
}

fn looked_up(steering: &Steering, byte: usize) -> Pick {
    match steering.controls[0][byte] {
        Lane::Bits(index) if (index as usize) < 16 * steering.sources => {
            Pick::From(index as usize / 16, index as usize % 16)
        }
        Lane::Poison => Pick::Nothing,
        // An undef index may be one that gives zero, but cannot give just any byte.
        _ => Pick::Zero,
    }
}

pub fn rows(table: &mut Table) {
    for (name, operation, first) in [("tbl", &TABLE, 0), ("tbx", &EXTENSION, 1)] {
        for indices in first + 1..=first + 4 {
            let list: Vec<String> = (first..indices).map(|slot| format!("${slot}.16b")).collect();
            let text = format!("{name} $d.16b, {{ {} }}, ${indices}.16b", list.join(", "));
            let slots = (0..=indices).map(|slot| reg(slot, V16I8)).collect();
            let mut row = table.add(text, Pattern::Node(Op::Simd(operation.simd()), V16I8, slots));
            if list.len() > 1 {
                row = row.run(Run { slots: first..indices, results: 0 });
            }
            if first > 0 {
                row.tied(0);
            }
        }
    }
}
