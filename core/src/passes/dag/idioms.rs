//! Operations that IR has no name for, and that programs write in wider lanes: distances, averages, high products and
//! saturating truncations.

use super::COMBINE;
use crate::analysis::bits;
use crate::rewrite::prelude::*;
use Binary::*;

const IDIOM: Rule = Rule { phases: &[Phase::Combine1], ..COMBINE };

pub static RULES: &[Rule] = &[
    Rule {
        id: "dag.distance",
        title: "Recognise an absolute difference",
        why: "The result is the greater operand minus the lesser, which fits the operands' own width. So it needs \
              neither wider lanes nor a choice between two differences.",
        llvm: "DAGCombiner::foldABSToABD, foldSelectToABD",
        roots: &[Opcode::Unary, Opcode::Select, Opcode::Binary],
        example: "%a = zext <16 x i8> %x to <16 x i16>\n%b = zext <16 x i8> %y to <16 x i16>\n%d = sub <16 x i16> %a, %b\n\
                  %size = call <16 x i16> @llvm.abs.v16i16(<16 x i16> %d, i1 false)\n%r = trunc <16 x i16> %size to <16 x i8>",
        apply: distance,
        ..IDIOM
    },
    Rule {
        id: "dag.average",
        title: "Recognise an average",
        why: "The sum cannot overflow, and half of it fits the operands' own width. An averaging instruction keeps \
              the carry itself, and needs no wider lanes.",
        llvm: "TargetLowering's combineShiftToAVG",
        roots: &[Opcode::Binary],
        example: "%a = zext <16 x i8> %x to <16 x i16>\n%b = zext <16 x i8> %y to <16 x i16>\n%sum = add <16 x i16> %a, %b\n\
                  %up = add <16 x i16> %sum, splat (i16 1)\n%half = lshr <16 x i16> %up, splat (i16 1)\n\
                  %r = trunc <16 x i16> %half to <16 x i8>",
        apply: average,
        ..IDIOM
    },
    Rule {
        id: "dag.multiply-high",
        title: "Recognise a high product",
        why: "Of a product at twice the width, only the high half is kept. One instruction gives that half in the \
              factors' own lanes.",
        llvm: "combineShiftToMULH",
        roots: &[Opcode::Binary],
        example: "%a = zext <8 x i16> %x to <8 x i32>\n%b = zext <8 x i16> %y to <8 x i32>\n%p = mul <8 x i32> %a, %b\n\
                  %high = lshr <8 x i32> %p, splat (i32 16)\n%r = trunc <8 x i32> %high to <8 x i16>",
        apply: multiply_high,
        ..IDIOM
    },
    Rule {
        id: "dag.saturate",
        title: "Recognise a saturating truncation",
        why: "The lanes are clamped to just what the narrow type can hold, and then truncated. An instruction that \
              narrows with saturation does both.",
        llvm: "foldToSaturated, X86's combineTruncateWithSat",
        roots: &[Opcode::Cast],
        example: "%low = call <8 x i32> @llvm.smax.v8i32(<8 x i32> %x, <8 x i32> splat (i32 -32768))\n\
                  %both = call <8 x i32> @llvm.smin.v8i32(<8 x i32> %low, <8 x i32> splat (i32 32767))\n\
                  %r = trunc <8 x i32> %both to <8 x i16>",
        apply: saturate,
        ..IDIOM
    },
    Rule {
        id: "dag.extend-late",
        title: "Compute first, and extend afterwards",
        why: "The exact result fits in twice the width of the operands, so it can be computed there and extended the \
              rest of the way. Narrower lanes fill fewer registers.",
        llvm: "AArch64's performVectorExtCombine, X86's reduceVMULWidth",
        roots: &[Opcode::Binary],
        example: "%a = zext <16 x i8> %x to <16 x i32>\n%b = zext <16 x i8> %y to <16 x i32>\n%r = mul <16 x i32> %a, %b",
        target: Target::Neon,
        apply: extend_late,
        ..IDIOM
    },
];

/// Two operands that are extensions of the same kind, or constants that could be.
#[derive(Clone, Copy)]
pub struct Narrow {
    pub extension: Cast,
    /// The width of the wider of the two, before its extension.
    pub bits: u32,
    operands: [Value; 2],
}

impl Narrow {
    pub fn of(graph: &Graph, a: Value, b: Value) -> Option<Self> {
        let width = graph.ty(a).bits();
        let extended = |value| graph.any_cast(value).filter(|found| matches!(found.0, Cast::ZExt | Cast::SExt));
        let bits = [a, b].into_iter().filter_map(extended).map(|(_, x)| graph.ty(x).bits()).max()?;
        let is_free = |value| extended(value).is_some() || graph.is_constant(value);
        if !graph.ty(a).is_vector() || !matches!(bits, 8 | 16 | 32 | 64) || !is_free(a) || !is_free(b) {
            return None;
        }
        let extension = if [a, b].iter().all(|&value| bits::known(graph, value).max(width) <= ones(bits)) {
            Cast::ZExt
        } else if [a, b].iter().all(|&value| bits::sign_bits(graph, value) > width - bits) {
            Cast::SExt
        } else {
            return None;
        };
        Some(Self { extension, bits, operands: [a, b] })
    }

    fn pick(self, if_signed: Binary, if_unsigned: Binary) -> Binary {
        if self.extension == Cast::SExt { if_signed } else { if_unsigned }
    }

    /// The operands in lanes of this width, which holds them.
    pub fn at(self, cx: &mut Cx, bits: u32) -> [Value; 2] {
        self.operands.map(|value| match cx.graph.any_cast(value) {
            Some((extension, x)) => cx.resize(extension, x, bits),
            None => cx.resize(Cast::Trunc, value, bits),
        })
    }

    fn apply(self, cx: &mut Cx, op: Binary) -> Value {
        let [a, b] = self.at(cx, self.bits);
        cx.binary(op, a, b)
    }
}

/// Whether one instruction does `op` on registers with lanes of this width.
fn has(cx: &Cx, op: Binary, bits: u32) -> bool {
    matches!(bits, 8 | 16 | 32 | 64) && cx.table().has_binary(op, cx.target().vectors().shortest(Type::int(bits)))
}

fn distance(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    let width = Some(node.ty()).filter(|ty| ty.is_vector())?.bits();
    let (is_signed, a, b) = match node.op {
        Op::Unary(Unary::Abs) => {
            let (a, b) = graph.binary(node.operands[0], Sub).filter(|_| graph.one_use(node.operands[0]))?;
            let cannot_wrap = Narrow::of(graph, a, b).is_some()
                || (has(cx, SDistance, width) && graph[node.operands[0].node].flags.has(Flags::NSW));
            cannot_wrap.then_some((true, a, b))?
        }
        Op::Select => chosen_difference(graph, node)?,
        // max(a, b) − min(a, b)
        Op::Binary(Sub) => {
            let (greater @ (SMax | UMax), a, b) = graph.any_binary(node.operands[0])? else { return None };
            let lesser = graph.binary(node.operands[1], if greater == SMax { SMin } else { UMin })?;
            [(a, b), (b, a)].contains(&lesser).then_some((greater == SMax, a, b))?
        }
        _ => return None,
    };
    let value = match Narrow::of(graph, a, b).filter(|narrow| is_signed || narrow.extension == Cast::ZExt) {
        Some(narrow) => {
            let distance = narrow.apply(cx, narrow.pick(SDistance, UDistance));
            cx.resize(Cast::ZExt, distance, width)
        }
        None => cx.binary(if is_signed { SDistance } else { UDistance }, a, b),
    };
    cx.replace(value, note!("{} is the distance between {} and {}.", root, a, b))
}

/// For `a > b ? a − b : b − a`: whether the order is the signed one, and the operands.
fn chosen_difference(graph: &Graph, node: &Node) -> Option<(bool, Value, Value)> {
    let (predicate, x, y) = graph.comparison(node.operands[0]).filter(|found| !found.0.is_equality())?;
    let (a, b) = if predicate.accepts(Some(std::cmp::Ordering::Greater)) { (x, y) } else { (y, x) };
    let differences = [1, 2].map(|arm| graph.binary(node.operands[arm], Sub));
    (differences == [Some((a, b)), Some((b, a))]).then_some((predicate.is_signed(), a, b))
}

/// For `a + b` or `a + b + 1` in any grouping: the operands, and whether one is added.
fn sum(graph: &Graph, value: Value) -> Option<(Value, Value, bool)> {
    let (op, x, y) = graph.any_binary(value).filter(|_| graph.one_use(value))?;
    let incremented = |value| graph.binary_with(value, Add).filter(|&(_, one)| one == 1).map(|(x, _)| x);
    match op {
        // a − ~b = a + b + 1
        Sub => Some((x, graph.not(y)?, true)),
        Add if graph.is_number(y, 1) => graph.binary(x, Add).map(|(a, b)| (a, b, true)),
        Add => Some(match (incremented(x), incremented(y)) {
            (Some(a), _) => (a, y, true),
            (_, Some(b)) => (x, b, true),
            _ => (x, y, false),
        }),
        _ => None,
    }
}

/// No user sees more than the low `bits` bits of the node.
fn is_cut_to(graph: &Graph, root: NodeId, bits: u32) -> bool {
    let truncates = |user: NodeId| graph[user].op == Op::Cast(Cast::Trunc) && graph[user].ty().bits() <= bits;
    graph.only_user(root.value()).is_some_and(truncates)
}

fn averaging(is_signed: bool, rounds_up: bool) -> Binary {
    [[UAverage, UAverageUp], [SAverage, SAverageUp]][usize::from(is_signed)][usize::from(rounds_up)]
}

fn average(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op, x, y) = graph.any_binary(root.value()).filter(|_| ty.is_vector())?;
    if matches!(op, Add | Sub) {
        return average_by_logic(cx, root);
    }
    if matches!(op, SAverage | UAverage | SAverageUp | UAverageUp) {
        let narrow = Narrow::of(graph, x, y)?;
        let is_signed = narrow.extension == Cast::SExt;
        if is_signed && matches!(op, UAverage | UAverageUp) && !is_cut_to(graph, root, narrow.bits) {
            return None;
        }
        let mean = narrow.apply(cx, averaging(is_signed, matches!(op, SAverageUp | UAverageUp)));
        let value = cx.resize(narrow.extension, mean, ty.bits());
        return cx.replace(value, note!("{} and {} fit in {} bits, and so does their average.", x, y, narrow.bits));
    }
    if !matches!(op, LShr | AShr) || !graph.is_number(y, 1) {
        return None;
    }
    let ((a, b, rounds_up), width) = (sum(graph, x)?, ty.bits());
    let value = if let Some(narrow) = Narrow::of(graph, a, b) {
        let is_signed = narrow.extension == Cast::SExt;
        let fills_rightly = if is_signed { op == AShr } else { op == LShr || width > narrow.bits + 1 };
        if !fills_rightly && !is_cut_to(graph, root, width - 1) {
            return None;
        }
        let mean = narrow.apply(cx, averaging(is_signed, rounds_up));
        cx.resize(narrow.extension, mean, width)
    } else {
        let has_room = |&value: &Value| match op {
            AShr => bits::sign_bits(graph, value) > 1,
            _ => bits::known(graph, value).is_non_negative(width),
        };
        let averaging = averaging(op == AShr, rounds_up);
        (has(cx, averaging, width) && [a, b].iter().all(has_room)).then(|| cx.binary(averaging, a, b))?
    };
    cx.replace(value, note!("{} is the average of {} and {}.", root, a, b))
}

// (a & b) + ((a ^ b) >> 1) rounds down, and (a | b) − ((a ^ b) >> 1) rounds up.
fn average_by_logic(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (op, x, y) = graph.any_binary(root.value())?;
    let (shared, half) = if op == Add && graph.binary(y, And).is_some() { (y, x) } else { (x, y) };
    let (a, b) = graph.binary(shared, if op == Add { And } else { Or })?;
    let (shift @ (LShr | AShr), differing, by) = graph.any_binary(half)? else { return None };
    let averaging = averaging(shift == AShr, op == Sub);
    let is_same_pair = [(a, b), (b, a)].contains(&graph.binary(differing, Xor)?);
    if !is_same_pair || !graph.is_number(by, 1) || !has(cx, averaging, graph.ty(a).bits()) {
        return None;
    }
    let mean = cx.binary(averaging, a, b);
    cx.replace(mean, note!("{} is the average of {} and {}.", root, a, b))
}

fn multiply_high(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, width) = (cx.graph, cx.graph[root].ty().bits());
    let (shift @ (LShr | AShr), product, by) = graph.any_binary(root.value())? else { return None };
    let (a, b) = graph.binary(product, Mul).filter(|_| graph.one_use(product))?;
    let narrow = Narrow::of(graph, a, b)?;
    let op = narrow.pick(SMulHigh, UMulHigh);
    let further = graph.number(by)?.checked_sub(narrow.bits.into()).filter(|&further| further < narrow.bits.into())?;
    if width < 2 * narrow.bits || !has(cx, op, narrow.bits) {
        return None;
    }
    // Above a product of twice the width, there are only copies of its own sign, or zeros.
    let is_arithmetic = if width == 2 * narrow.bits { shift == AShr } else { op == SMulHigh };
    let below_fill = width - narrow.bits - further as u32;
    if width > 2 * narrow.bits && is_arithmetic && shift == LShr && !is_cut_to(graph, root, below_fill) {
        return None;
    }
    let high = narrow.apply(cx, op);
    let high = cx.binary_with(if is_arithmetic { AShr } else { LShr }, high, further);
    let value = cx.resize(if is_arithmetic { Cast::SExt } else { Cast::ZExt }, high, width);
    cx.replace(value, note!("{} keeps only the high half of {}.", root, product))
}

fn saturate(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let wide = graph.cast(root.value(), Cast::Trunc).filter(|_| ty.is_vector())?;
    let (from, to) = (graph.ty(wide).bits(), ty.bits());
    if !matches!(from, 16 | 32 | 64) || !matches!(to, 8 | 16 | 32) {
        return None;
    }
    let (cast, x) = graph.saturated(wide, to)?;
    // Each stage halves the width. Until the last, a signed number stays signed.
    let (mut value, mut width) = (x, from);
    while width > to {
        let stage = if cast == Cast::SUSat && width > 2 * to { Cast::SSat } else { cast };
        let source = cx.target().vectors().shortest(Type::int(width));
        width /= 2;
        if !cx.table().has(Op::Simd(Simd::Pack(stage)), source, source.recut(Type::int(width))) {
            return None;
        }
        value = cx.cast(stage, value, ty.with_bits(width));
    }
    cx.replace(value, note!("{} is {} clamped to what {} bits hold.", wide, x, to))
}

fn extend_late(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (op @ (Add | Sub | Mul), a, b) = graph.any_binary(root.value())? else { return None };
    let narrow = Narrow::of(graph, a, b)?;
    let middle = 2 * narrow.bits;
    // An idiom that begins further on would no longer be seen.
    let goes_on = |each: &Use| matches!(graph[each.user].op, Op::Unary(Unary::Abs) | Op::Binary(LShr | AShr));
    let is_summed = || graph.only_user(root.value()).is_some_and(|sum| graph.uses(sum).iter().any(goes_on));
    if ty.bits() <= middle
        || ty.size() <= cx.target().vectors().most
        || graph.is_constant(b)
        || !has(cx, op, middle)
        || graph.uses(root).iter().any(goes_on)
        || is_summed()
    {
        return None;
    }
    let [x, y] = narrow.at(cx, middle);
    let exact = cx.binary(op, x, y);
    let value = cx.resize(if op == Sub { Cast::SExt } else { narrow.extension }, exact, ty.bits());
    cx.replace(value, note!("{} of {} and {} fits in {} bits.", op, a, b, middle))
}
