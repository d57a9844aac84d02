//! Masked accesses, on a target that has instructions for them.

use super::BUILD;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "build.masked-by-sign",
    title: "Use a masked move or a gather",
    why: "The instruction touches only the lanes in which a mask is negative, so the flags become such a mask. It does \
          a whole register at once, where each lane would take several instructions.",
    llvm: "X86's LowerMLOAD, LowerMGATHER",
    roots: &[Opcode::Masked],
    example: "%r = call <8 x i32> @llvm.masked.load.v8i32.p0(ptr %p, <8 x i1> %m, <8 x i32> %x)",
    target: Target::Avx2,
    apply: by_sign,
    phases: BUILD.phases,
    ..Rule::OPTIONAL
}];

fn by_sign(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&Op::Masked(masked), &[mut chain, vector, base, flags]) = (&node.op, &node.operands[..]) else { return None };
    let (vectors, ty) = (cx.target().vectors(), cx.ty(vector));
    let op = match (masked.spread, masked.is_store) {
        _ if masked.has_length => return None,
        (Spread::InPlace, true) => Simd::StoreBySign,
        (Spread::InPlace, false) => Simd::LoadBySign,
        (Spread::Scattered, false) => Simd::GatherBySign,
        _ => return None,
    };
    // Plain accesses do better for one or two known lanes, and for a load that may as well read all.
    let is_plain = |flags: &[Lane]| {
        let is_set = |flag: &Lane| *flag == Lane::Bits(1);
        let count = flags.iter().filter(|flag| is_set(flag)).count();
        count <= 2 || count == flags.len() || (!masked.is_store && is_set(&flags[0]) && is_set(&flags[flags.len() - 1]))
    };
    if (masked.spread == Spread::InPlace && cx.graph.lanes(flags).is_some_and(is_plain))
        || !matches!(ty.bits(), 32 | 64)
        || ty.lanes() == 1
    {
        return None;
    }
    // A gather takes as many lanes as one register has addresses.
    let count = vectors.register(if op == Simd::GatherBySign { cx.ty(base) } else { ty }).lanes();
    let register = vectors.register(ty.times(count));
    cx.table().rows(&Op::Simd(Simd::LoadBySign), register).next()?;

    // An undefined flag must not select its lane.
    let flags = match cx.graph.lanes(flags) {
        Some(lanes) => cx.constant(cx.ty(flags), lanes.iter().map(|lane| Lane::Bits(lane.bits().unwrap_or(0)))),
        None => flags,
    };
    let signs = cx.cast(Cast::SExt, flags, ty.as_int());
    let (mut loaded, mut chains) = (cx.poison(ty), Vec::new());
    for first in (0..ty.lanes()).step_by(count) {
        let [data, mask] = [vector, signs].map(|whole| cx.run_of(whole, first, register.lanes()));
        let operands = if op == Simd::GatherBySign {
            let addresses = cx.run_of(base, first, count);
            vec![chain, data, addresses, mask, cx.int(Type::I32, 1), cx.int(Type::I64, 0)]
        } else {
            let address = cx.offset(base, first as i64 * i64::from(ty.lane().bytes()));
            if masked.is_store { vec![chain, data, mask, address] } else { vec![chain, mask, address] }
        };
        if masked.is_store {
            chain = cx.simd(op, Type::CHAIN, &operands);
            continue;
        }
        let access = cx.draft(Op::Simd(op), Flags::NONE, &[register, Type::CHAIN], &operands);
        loaded = cx.with_run(loaded, access.value(), first, count);
        chains.push(access.result(1));
    }
    let why = note!("{} reaches {} lanes at a time, where {} is set.", root, count, flags);
    if masked.is_store {
        return cx.replace(chain, why);
    }
    let after = cx.join(&chains);
    cx.redirect(root.result(1), after);
    let has_others = op == Simd::GatherBySign || cx.graph.is_undefined(vector) || cx.graph.is_number(vector, 0);
    let result = if has_others { loaded } else { cx.select(flags, loaded, vector) };
    cx.replace(result, why)
}
