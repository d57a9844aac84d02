//! Float operations that the DAG has in another form.

use super::BUILD;
use super::calls::pure_call;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "build.rint",
        title: "Round in the default mode",
        why: "`rint` and `nearbyint` round as the mode says, and code that is not `strictfp` may take that to be the \
              default. Both then mean `roundeven`.",
        roots: &[Opcode::Unary],
        routine: true,
        example: "%r = call <4 x float> @llvm.rint.v4f32(<4 x float> %x)",
        apply: round_to_even,
        ..BUILD
    },
    Rule {
        id: "build.math",
        title: "Call the maths library",
        why: "No instruction computes this function. The C library does, for one number at a time.",
        llvm: "SelectionDAGLegalize::ExpandFPLibCall",
        roots: &[Opcode::Math],
        example: "%r = call <2 x float> @llvm.sin.v2f32(<2 x float> %x)",
        apply: call_math,
        ..BUILD
    },
    Rule {
        id: "build.saturating-conversion",
        title: "Clamp a conversion to an integer",
        why: "Inside the integer's range, a plain conversion is right. The numbers on either side of it get the \
              limits, and a NaN gets zero.",
        llvm: "TargetLowering::expandFP_TO_INT_SAT",
        roots: &[Opcode::Cast],
        example: "%r = call <4 x i8> @llvm.fptosi.sat.v4i8.v4f32(<4 x float> %x)",
        apply: saturating_conversion,
        ..BUILD
    },
];

fn round_to_even(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let Op::Unary(Unary::Rint | Unary::NearbyInt) = node.op else { return None };
    let even = cx.make_with(Op::Unary(Unary::RoundEven), node.flags, node.ty(), &node.operands);
    cx.replace(even, note!("{} rounds ties to even.", root))
}

fn call_math(cx: &mut Cx, root: NodeId) -> Answer {
    let node = &cx.graph[root];
    let (&Op::Math(math), ty) = (&node.op, node.ty()) else { return None };
    let name = match (math, ty.format()?) {
        (_, Format::Half) => return None,
        (Math::Powi, Format::Single) => "__powisf2".into(),
        (Math::Powi, Format::Double) => "__powidf2".into(),
        (_, Format::Single) => format!("{}f", math.name()),
        (_, Format::Double) => math.name().to_owned(),
    };
    let mut lanes = Vec::new();
    for lane in 0..ty.lanes() {
        let own = |&value: &Value| if cx.ty(value).is_vector() { cx.extract(value, lane) } else { value };
        let arguments: Values = node.operands.iter().map(own).collect();
        lanes.push(pure_call(cx, &name, &node.op, &arguments, ty.lane())?);
    }
    let result = if ty.is_vector() { cx.make(Op::Build, ty, &lanes) } else { lanes[0] };
    cx.replace(result, note!("{} is left to `{}`.", root, name))
}

fn saturating_conversion(cx: &mut Cx, root: NodeId) -> Answer {
    let (cast @ (Cast::FpToSiSat | Cast::FpToUiSat), x) = cx.graph.any_cast(root.value())? else { return None };
    let (ty, source) = (cx.graph[root].ty(), cx.ty(x));
    if source.lane() == Type::F16 {
        return None;
    }
    let Some((float, integer)) = own_conversion(cx, cast, source, ty) else {
        let chosen = by_comparisons(cx, x, ty, cast == Cast::FpToSiSat)?;
        return cx.replace(chosen, note!("{} converts {}, and chooses a limit if that is out of range.", root, x));
    };
    if (float, integer) == (source, ty) {
        return None;
    }
    let x = if float == source { x } else { cx.cast(Cast::FpExt, x, float) };
    let mut number = cx.cast(cast, x, integer);
    if integer != ty && cast == Cast::FpToSiSat {
        number = cx.binary_with(Binary::SMin, number, ones(ty.bits() - 1));
        number = cx.binary_with(Binary::SMax, number, !ones(ty.bits() - 1));
    } else if integer != ty {
        number = cx.binary_with(Binary::UMin, number, ones(ty.bits()));
    }
    let narrow = cx.resize(Cast::Trunc, number, ty.bits());
    cx.replace(narrow, note!("The target's own conversion gives {}, which is clamped to {}.", integer, ty))
}

/// The types, at least as wide as these, between which one instruction converts with saturation.
fn own_conversion(cx: &Cx, cast: Cast, source: Type, ty: Type) -> Option<(Type, Type)> {
    let width = ty.bits().next_power_of_two().max(if ty.is_vector() { source.bits() } else { 32 });
    if width > 64 {
        return None;
    }
    let float = if ty.is_vector() && width == 64 { source.of(Type::F64) } else { source };
    let integer = ty.with_bits(width);
    let held = |ty: Type| if ty.is_vector() { cx.target().vectors().register(ty) } else { ty };
    cx.table().has(Op::Cast(cast), held(float), held(integer)).then_some((float, integer))
}

fn by_comparisons(cx: &mut Cx, x: Value, ty: Type, with_sign: bool) -> Option<Value> {
    let (source, digits) = (cx.ty(x), ty.bits() - u32::from(with_sign));
    let format = source.format()?;
    // The first number that is too large is a power of two, so a float holds it exactly.
    let limit = 2f64.powi(digits as i32);
    let mut number = cx.cast(if with_sign { Cast::FpToSi } else { Cast::FpToUi }, x, ty);
    let mut cases = vec![(Predicate::OGE, limit, ones(digits))];
    if with_sign {
        cases.extend([(Predicate::OLT, -limit, !ones(digits)), (Predicate::UNO, 0.0, 0)]);
    } else {
        cases.push((Predicate::OGE.inverse(), 0.0, 0));
    }
    for (predicate, bound, result) in cases {
        let bound = cx.bits(source, format.nearest(bound));
        let holds = cx.compare(predicate, x, bound);
        let result = cx.bits(ty, result);
        number = cx.select(holds, result, number);
    }
    Some(number)
}
