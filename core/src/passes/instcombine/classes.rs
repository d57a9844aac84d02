//! The classes that a float can be of, and those of its classes that anyone can see.
//!
//! Each operation is monotonic while its operands stay in one class, so the corners of the classes tell the rest.

use super::draft;
use crate::analysis::range::range;
use crate::eval::fold_lane;
use crate::graph::class::*;
use crate::rewrite::prelude::*;
use Binary::*;

pub static RULES: &[Rule] = &[Rule {
    id: "float.classes",
    title: "Use the classes that a float can have",
    why: "Some classes, such as NaN or infinity, cannot occur here, or would make the result poison. \
          On the others, something simpler gives the same.",
    llvm: "InstCombinerImpl::SimplifyDemandedUseFPClass",
    roots: &[
        Opcode::Return,
        Opcode::Unary,
        Opcode::Binary,
        Opcode::Cast,
        Opcode::Composite,
        Opcode::Select,
        Opcode::Math,
    ],
    example: "define float @f(float nofpclass(nan ninf nnorm nsub nzero) %x) {\n\
                  %r = call float @llvm.maximum.f32(float %x, float -1.0)\nret float %r\n}",
    apply: simplify,
    ..Rule::OPTIONAL
}];

const DEPTH: u32 = 4;
const NEGATIVE_INFINITY: u16 = NEGATIVE & INFINITE;
const POSITIVE_INFINITY: u16 = POSITIVE & INFINITE;

/// The classes of a float's lanes that are not poison. The two kinds of NaN are not told apart.
pub fn classes(cx: &Cx, value: Value) -> u16 {
    if cx.setting.odd_floats { ALL } else { classes_within(cx.graph, value, DEPTH) }
}

fn class_of(format: Format, bits: u128) -> u16 {
    if format.is_nan(bits) { NAN } else { format.class(bits) }
}

/// What the flags do not make poison.
pub fn allowed(flags: Flags) -> u16 {
    let unless = |flag: Flags, classes: u16| if flags.has(flag) { classes } else { 0 };
    ALL & !unless(Flags::NNAN, NAN) & !unless(Flags::NINF, INFINITE)
}

/// From the least to the greatest of some classes of numbers.
fn span(classes: u16) -> u16 {
    let numbers = classes & !NAN;
    let below = |bit: u32| (1u32 << bit) - 1;
    classes | (below(16 - numbers.leading_zeros()) & !below(numbers.trailing_zeros())) as u16
}

fn with_either_zero(classes: u16, flags: Flags) -> u16 {
    if flags.has(Flags::NSZ) && classes & ZERO != 0 { classes | ZERO } else { classes }
}

/// The operands whose lanes a node only hands on.
fn handed_on(node: &Node) -> std::ops::Range<usize> {
    match node.op {
        Op::Select => 1..3,
        Op::Insert | Op::Shuffle(_) => 0..2,
        Op::Extract => 0..1,
        Op::Phi(_) if node.operands.len() <= 4 => 0..node.operands.len(),
        _ => 0..0,
    }
}

fn classes_within(graph: &Graph, value: Value, depth: u32) -> u16 {
    let node = &graph[value.node];
    let Some(format) = graph.ty(value).format() else { return ALL };
    let found = match &node.op {
        Op::Const(lanes) => lanes.iter().fold(0, |all, &lane| match lane {
            Lane::Bits(bits) => all | class_of(format, bits),
            Lane::Undef => ALL,
            Lane::Poison => all,
        }),
        &Op::Param(index) => !graph.excluded.of_param(index),
        Op::Call(call) => return ALL & !call.signature.results[value.result as usize].excluded,
        _ if depth == 0 => ALL,
        &Op::Cast(cast @ (Cast::UiToFp | Cast::SiToFp)) => {
            let range = range(graph, node.operands[0]);
            let ends = match cast {
                Cast::UiToFp => [range.umin() as f64, range.umax() as f64],
                _ => [range.smin() as f64, range.smax() as f64],
            };
            let between = span(format.class(format.nearest(ends[0])) | format.class(format.nearest(ends[1])));
            between & (NORMAL | INFINITE | if range.contains(0) { POSITIVE & ZERO } else { 0 })
        }
        _ if !handed_on(node).is_empty() => node.operands[handed_on(node)]
            .iter()
            .fold(0, |all, &operand| all | classes_within(graph, operand, depth - 1)),
        _ => {
            cases(graph, node, depth - 1, false).map_or(ALL, |cases| cases.iter().fold(0, |all, case| all | case.gives))
        }
    };
    with_either_zero(found, node.flags) & allowed(node.flags)
}

/// One class of an operand, with the bits at its two ends.
#[derive(Clone, Copy)]
struct Piece {
    class: u16,
    ends: [u128; 2],
}

fn pieces(graph: &Graph, value: Value, classes: u16) -> Vec<Piece> {
    let Some(format) = graph.ty(value).format() else { return Vec::new() };
    if let Some(bits) = graph.splat(value) {
        return vec![Piece { class: class_of(format, bits), ends: [bits; 2] }];
    }
    // The quiet NaNs of each sign stand for those that signal.
    let stretches = [0, 1, 2, 3, 5, 6, 7, 8, 9, 11].map(|index| format.stretch(index));
    let all = stretches.map(|(first, last)| Piece { class: class_of(format, first), ends: [first, last] });
    all.into_iter().filter(|piece| piece.class & classes != 0).collect()
}

/// What an operation does with one class of each operand.
struct Case {
    takes: [u16; 2],
    gives: u16,
    /// The result is that operand.
    keeps: [bool; 2],
}

fn is_composite(node: &Node, name: &str) -> bool {
    matches!(&node.op, Op::Composite(composite) if composite.is(name))
}

/// It only sets or moves the sign, even of a NaN.
fn is_bitwise(node: &Node) -> bool {
    matches!(node.op, Op::Unary(Unary::FAbs | Unary::FNeg) | Op::Binary(CopySign))
}

/// Every case of a node. Unless `is_wanted`, it gives up on arithmetic that can obviously give anything.
fn cases(graph: &Graph, node: &Node, depth: u32, is_wanted: bool) -> Option<Vec<Case>> {
    let is_known = match node.op {
        Op::Binary(op) => op != FRem,
        Op::Unary(_) | Op::Cast(Cast::FpExt | Cast::FpTrunc) | Op::Math(_) => true,
        _ => ["minimumnum", "maximumnum", "canonicalize"].iter().any(|name| is_composite(node, name)),
    };
    if !is_known {
        return None;
    }
    let (a, b) = (node.operands[0], *node.operands.last()?);
    let first = classes_within(graph, a, depth);
    let second = if a == b { first } else { classes_within(graph, b, depth) };
    if !is_wanted
        && a != b
        && (first == ALL || second == ALL)
        && matches!(node.op, Op::Binary(FAdd | FSub | FMul | FDiv))
    {
        return None;
    }
    let mut all = Vec::new();
    let seconds = pieces(graph, b, second & allowed(node.flags));
    for x in pieces(graph, a, first & allowed(node.flags)) {
        for &y in seconds.iter().filter(|y| a != b || y.ends == x.ends) {
            all.push(case(node, graph.ty(a), x, y, a == b)?);
        }
    }
    graph.ty(b).is_float().then_some(all)
}

fn case(node: &Node, from: Type, x: Piece, y: Piece, is_one_value: bool) -> Option<Case> {
    let format = node.ty().format()?;
    let mut case = Case { takes: [x.class, y.class], gives: 0, keeps: [from == node.ty(); 2] };
    if let Op::Math(op) = node.op {
        let keeps = x.class == NAN;
        return Some(Case { gives: of_math(op, x.class)? & allowed(node.flags), keeps: [keeps; 2], ..case });
    }
    let is_number = is_composite(node, "minimumnum") || is_composite(node, "maximumnum");
    let op = match node.op {
        Op::Composite(_) if is_number => Op::Binary(if is_composite(node, "minimumnum") { Minimum } else { Maximum }),
        Op::Composite(_) => Op::Binary(Maximum),
        _ => node.op.clone(),
    };
    let is_same = |result: u128, operand: u128| {
        let are_nans = format.is_nan(result) && format.is_nan(operand) && !is_bitwise(node);
        let is_sign_free =
            node.flags.has(Flags::NSZ) || matches!(op, Op::Binary(MinNum | MaxNum)) && (x.class | y.class) & !ZERO == 0;
        result == operand || are_nans || is_sign_free && (result | operand) & !format.sign() == 0
    };
    let corners = [(0, 0), (1, 1), (0, 1), (1, 0)].map(|(i, j)| (x.ends[i], y.ends[j]));
    for &(a, b) in &corners[..if is_one_value { 2 } else { 4 }] {
        // A NaN gives way to the other operand.
        let p = if is_number && x.class == NAN { b } else { a };
        let q = if is_number && y.class == NAN { a } else { b };
        let operands = [(from, Lane::Bits(p)), (from, Lane::Bits(q))];
        let result = fold_lane(&op, Flags::NONE, node.ty(), &operands)?.bits()?;
        case.gives |= class_of(format, result);
        case.keeps = [case.keeps[0] && is_same(result, a), case.keeps[1] && is_same(result, b)];
    }
    let corners = case.gives;
    case.gives = span(corners);
    match op {
        // Terms that cancel give +0.
        Op::Binary(FAdd | FSub) => case.gives &= corners | !(NEGATIVE & ZERO),
        // Either of two zeros will do, and a NaN that signals may come through.
        Op::Binary(MinNum | MaxNum) if (x.class | y.class) & !ZERO == 0 => case.gives |= x.class | y.class,
        Op::Binary(MinNum | MaxNum) => case.gives |= (x.class | y.class) & NAN,
        // The sign of a zero is free, and so is that of what takes its sign.
        Op::Binary(FDiv | CopySign) if node.flags.has(Flags::NSZ) && y.class & ZERO != 0 => case.gives = ALL,
        _ => {}
    }
    // `canonicalize` is there to quiet a NaN and flush a denormal.
    if is_composite(node, "canonicalize") && x.class & (NORMAL | ZERO | INFINITE) == 0 {
        case.keeps = [false; 2];
    }
    case.gives = with_either_zero(case.gives, node.flags) & allowed(node.flags);
    Some(case)
}

fn of_math(op: Math, class: u16) -> Option<u16> {
    use Math::*;
    Some(match (op, class) {
        (Pow | Atan2 | Powi | Ldexp, _) => return None,
        (_, NAN) => NAN,
        (Exp | Exp2 | Exp10, NEGATIVE_INFINITY) => POSITIVE & ZERO,
        (Exp | Exp2 | Exp10 | Log | Log2 | Log10, POSITIVE_INFINITY) => POSITIVE_INFINITY,
        (Exp | Exp2 | Exp10, _) if class & NORMAL == 0 => POSITIVE & NORMAL,
        (Exp | Exp2 | Exp10, _) if class & NEGATIVE != 0 => POSITIVE & !INFINITE,
        (Exp | Exp2 | Exp10, _) => POSITIVE & (NORMAL | INFINITE),
        (Log | Log2 | Log10, _) if class & ZERO != 0 => NEGATIVE_INFINITY,
        (Log | Log2 | Log10, _) if class & NEGATIVE != 0 => NAN,
        (Log | Log2 | Log10, _) if class & NORMAL == 0 => NEGATIVE & NORMAL,
        (Log | Log2 | Log10, _) => NORMAL | POSITIVE & ZERO,
        (Sin | Cos, _) if class & INFINITE != 0 => NAN,
        (Sin | Cos, _) => ALL & !NAN & !INFINITE,
        _ => ALL,
    })
}

/// Something simpler that is the same wherever the value is of a `wanted` class. `is_own` allows it to be rebuilt.
fn demanded(cx: &mut Cx, value: Value, wanted: u16, depth: u32, is_own: bool) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let (ty, format) = (graph.ty(value), graph.ty(value).format()?);
    if graph.is_constant(value) {
        return None;
    }
    let cases = cases(graph, node, depth, wanted != ALL);
    let possible = match &cases {
        Some(cases) => cases.iter().fold(0, |all, case| all | case.gives),
        None => classes_within(graph, value, depth + 1),
    };
    match possible & wanted {
        0 => return Some(cx.poison(ty)),
        NAN if cases.is_some() && !is_bitwise(node) => return Some(cx.bits(ty, format.quiet_nan())),
        ZERO if node.flags.has(Flags::NSZ)
            && !node.op.is_phi()
            && !matches!(node.op, Op::Math(_) | Op::Composite(_)) =>
        {
            return Some(cx.bits(ty, 0));
        }
        only if only.is_power_of_two() && only & (ZERO | INFINITE) != 0 => {
            let index = STRETCHES.iter().position(|&class| class == only)?;
            return Some(cx.bits(ty, format.stretch(index).0));
        }
        _ => {}
    }
    let mut takes = [0; 2];
    let mut keeps = [cases.is_some(); 2];
    for case in cases.iter().flatten().filter(|case| case.gives & wanted != 0) {
        takes = [0, 1].map(|side| takes[side] | case.takes[side]);
        keeps = [0, 1].map(|side| keeps[side] && case.keeps[side]);
    }
    if matches!(node.op, Op::Math(Math::Exp | Math::Exp2 | Math::Exp10 | Math::Cos)) && takes[0] & !ZERO == 0 {
        return Some(cx.bits(ty, format.nearest(1.0)));
    }
    if let Some(side) = keeps.iter().position(|&keeps| keeps) {
        return Some(node.operands[side.min(node.operands.len() - 1)]);
    }
    let through = with_either_zero(wanted, node.flags) & allowed(node.flags);
    if node.op == Op::Select
        && let Some(side) = (1..3).find(|&side| classes_within(graph, node.operands[side], depth) & through == 0)
    {
        return Some(node.operands[3 - side]);
    }
    let depth = depth.checked_sub(1).filter(|_| is_own && !node.op.is_phi())?;
    for place in if cases.is_some() { 0..node.operands.len() } else { handed_on(node) } {
        let operand = node.operands[place];
        let wanted = if cases.is_some() { takes[place] } else { through };
        if wanted != ALL
            && let Some(simpler) = demanded(cx, operand, wanted, depth, graph.one_use(operand))
        {
            let operands: Values =
                node.operands.iter().map(|&each| if each == operand { simpler } else { each }).collect();
            return Some(cx.rebuild(value.node, &operands).value());
        }
    }
    None
}

fn simplify(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let &last = node.operands.last()?;
    if !graph.ty(last).is_float() || cx.setting.odd_floats {
        return None;
    }
    let new = match node.op {
        Op::Return(_) if graph.excluded.result != 0 => {
            let simpler = demanded(cx, last, ALL & !graph.excluded.result, DEPTH, graph.one_use(last))?;
            let new = cx.rebuild(root, &[node.operands[0], simpler]);
            return cx.replace_node(new, note!("In the classes that may be returned, {} is {}.", last, simpler));
        }
        // Less than one in size is rounded to zero, and the rest would be poison.
        Op::Cast(Cast::FpToSi | Cast::FpToUi) => {
            let counts = if node.op == Op::Cast(Cast::FpToUi) { NORMAL & POSITIVE } else { NORMAL };
            if classes(cx, last) & counts != 0 {
                return None;
            }
            cx.int(node.ty(), 0)
        }
        // Plain arithmetic is worth a look only where an operand is special.
        Op::Binary(FAdd | FSub | FMul | FDiv)
            if node.operands[0] != last && !node.operands.iter().any(|&operand| is_special(graph, operand)) =>
        {
            return None;
        }
        _ if node.types.len() == 1 => {
            demanded(cx, root.value(), ALL, 2, allowed(node.flags) != ALL && node.op == Op::Select)?
        }
        _ => return None,
    };
    let why =
        if draft::lanes(cx, new).is_some() { "{} can only be {}." } else { "In each class that can occur, {} is {}." };
    cx.replace(new, note!(why, root, new))
}

/// It is promised to lack some classes, or is a zero, an infinity or a NaN.
fn is_special(graph: &Graph, value: Value) -> bool {
    let classes = classes_within(graph, value, 0);
    match graph[value.node].op {
        Op::Param(_) | Op::Call(_) => classes != ALL,
        Op::Const(_) => classes & NORMAL == 0,
        _ => false,
    }
}
