//! An `i128` becomes two `i64`s.

use super::promote::is_odd;
use super::{LEGALISE, find_type, incoming, is_huge};
use crate::passes::build::calls::pure_call;
use crate::passes::operations::integer;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[Rule {
    id: "types.expand",
    title: "Expand a wide integer",
    why: "The two halves of the result follow from the halves of the operands, with a carry or some bits passing \
          between them. No register holds an i128.",
    llvm: "DAGTypeLegalizer::ExpandIntegerResult",
    example: "%r = add i128 %x, %y",
    apply: expand,
    ..LEGALISE
}];

const I128: Type = Type::int(128);
const TWO_WORDS: Type = I128.recut(Type::I64);

/// The low half and the high half.
type Halves = [Value; 2];

fn halves(cx: &mut Cx, value: Value) -> Halves {
    match (cx.graph.operands_of(value, &Op::Parts), cx.graph.lanes_as(value, TWO_WORDS)) {
        (Some(halves), _) => halves,
        (_, Some(lanes)) => [0, 1].map(|half| cx.constant(Type::I64, [lanes[half]])),
        _ => [0, 1].map(|half| cx.make(Op::Part(half), Type::I64, &[value])),
    }
}

fn expand(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node) = (cx.graph, &cx.graph[root]);
    find_type(cx, node, |ty| ty == I128)?;
    let is_ready = |&value: &Value| graph.ty(value) != I128 || matches!(graph[value.node].op, Op::Parts | Op::Const(_));
    let is_for_others = find_type(cx, node, |ty| is_odd(ty) || is_huge(ty)).is_some();
    if node.op == Op::Parts || is_for_others || !(node.op.is_phi() || node.operands.iter().all(is_ready)) {
        return None;
    }
    if let Some(name) = library_function(&node.op, graph.ty(node.operands[0]), node.ty()) {
        let result = pure_call(cx, &name, &node.op, &node.operands, node.ty())?;
        return cx.replace(result, note!("{} is left to `{}`, of the compiler's own library.", root, name));
    }
    let operands: Vec<Halves> = node
        .operands
        .iter()
        .map(|&value| if graph.ty(value) == I128 { halves(cx, value) } else { [value; 2] })
        .collect();
    let value = match halves_of_result(cx, root, &operands) {
        Some(halves) => Some(cx.make(Op::Parts, I128, &halves)),
        None => whole_result(cx, node, &operands),
    };
    match value {
        Some(value) => cx.replace(value, note!("{} works on the two i64 halves of each i128.", root)),
        None => cx.refuse("cannot compile this operation on more than 64 bits".into()),
    }
}

/// The function that libgcc and compiler-rt have for a division or a conversion.
fn library_function(op: &Op, from: Type, to: Type) -> Option<String> {
    let mode = |float: Type| if float == Type::F32 { "sf" } else { "df" };
    Some(match op {
        Op::Binary(Binary::SDiv) => "__divti3".into(),
        Op::Binary(Binary::UDiv) => "__udivti3".into(),
        Op::Binary(Binary::SRem) => "__modti3".into(),
        Op::Binary(Binary::URem) => "__umodti3".into(),
        Op::Cast(Cast::SiToFp) => format!("__floatti{}", mode(to)),
        Op::Cast(Cast::UiToFp) => format!("__floatunti{}", mode(to)),
        Op::Cast(Cast::FpToSi) => format!("__fix{}ti", mode(from)),
        Op::Cast(Cast::FpToUi) => format!("__fixuns{}ti", mode(from)),
        _ => return None,
    })
}

fn halves_of_result(cx: &mut Cx, root: NodeId, operands: &[Halves]) -> Option<Halves> {
    let node = &cx.graph[root];
    let (a, last) = (*operands.first().filter(|_| node.ty() == I128)?, *operands.last()?);
    let zero = cx.int(Type::I64, 0);
    let each = |cx: &mut Cx, operands: &[Halves]| {
        [0, 1].map(|half| {
            cx.make(node.op.clone(), Type::I64, &operands.iter().map(|operand| operand[half]).collect::<Values>())
        })
    };
    Some(match node.op {
        Op::Binary(Binary::And | Binary::Or | Binary::Xor) | Op::Select | Op::Freeze => each(cx, operands),
        Op::Phi(_) => {
            let operands = incoming(cx, root, halves)?;
            each(cx, &operands)
        }
        Op::Binary(op @ (Binary::Add | Binary::Sub)) => {
            let [low, high] = each(cx, operands);
            let wrapped = if op == Binary::Add {
                cx.compare(Predicate::ULT, low, a[0])
            } else {
                cx.compare(Predicate::ULT, a[0], last[0])
            };
            let carry = cx.resize(Cast::ZExt, wrapped, 64);
            [low, cx.binary(op, high, carry)]
        }
        Op::Binary(Binary::Mul) => {
            let crossed = [(0, 1), (1, 0)].map(|(x, y)| cx.binary(Binary::Mul, a[x], last[y]));
            let high = cx.binary(Binary::UMulHigh, a[0], last[0]);
            [
                cx.binary(Binary::Mul, a[0], last[0]),
                crossed.into_iter().fold(high, |sum, term| cx.binary(Binary::Add, sum, term)),
            ]
        }
        Op::Binary(op) if op.is_shift() => shift(cx, op, a, last[0], cx.graph.number(node.operands[1])),
        Op::Unary(op @ (Unary::BSwap | Unary::BitReverse)) => [cx.unary(op, a[1]), cx.unary(op, a[0])],
        Op::Unary(Unary::CtPop) => {
            let [low, high] = each(cx, operands);
            [cx.binary(Binary::Add, low, high), zero]
        }
        Op::Unary(op @ (Unary::Ctlz | Unary::Cttz)) => {
            let (counts, first) = (each(cx, operands), usize::from(op == Unary::Ctlz));
            let past = cx.binary_with(Binary::Add, counts[1 - first], 64u8);
            [integer::choose(cx, Predicate::EQ, [a[first], zero], past, counts[first]), zero]
        }
        Op::Cast(cast @ (Cast::ZExt | Cast::AnyExt | Cast::SExt)) => {
            let low = cx.resize(cast, a[0], 64);
            [low, if cast == Cast::SExt { cx.binary_with(Binary::AShr, low, 63u8) } else { zero }]
        }
        Op::Bitcast if cx.ty(node.operands[0]) == I128 => a,
        Op::Bitcast => {
            let vector = cx.bitcast(a[0], TWO_WORDS);
            [0, 1].map(|half| cx.extract(vector, half))
        }
        Op::Load(access) => {
            let (low, chain) = cx.load(access, Type::I64, a[0], last[0]);
            let address = cx.offset(last[0], 8);
            let (high, chain) = cx.load(access.offset(8), Type::I64, chain, address);
            cx.redirect(root.result(1), chain);
            [low, high]
        }
        _ => return None,
    })
}

fn whole_result(cx: &mut Cx, node: &Node, operands: &[Halves]) -> Option<Value> {
    let (a, ty) = (operands[0], node.ty());
    Some(match node.op {
        Op::Part(half) => a[usize::from(half)],
        Op::Cast(Cast::Trunc) => cx.resize(Cast::Trunc, a[0], ty.bits()),
        Op::Bitcast => {
            let vector = cx.make(Op::Build, TWO_WORDS, &a);
            cx.bitcast(vector, ty)
        }
        Op::Store(access) => {
            let chain = cx.store(access, a[0], operands[1][0], operands[2][0]);
            let address = cx.offset(operands[2][0], 8);
            cx.store(access.offset(8), chain, operands[1][1], address)
        }
        Op::Compare(predicate) => {
            let b = operands[1];
            let (low, high) = (
                cx.make(Op::Compare(predicate.with_sign(false)), ty, &[a[0], b[0]]),
                cx.make(Op::Compare(predicate), ty, &[a[1], b[1]]),
            );
            integer::choose(cx, Predicate::EQ, [a[1], b[1]], low, high)
        }
        Op::Ternary(op) => integer::funnel(cx, op, &node.operands),
        Op::Unary(Unary::Abs) => integer::absolute(cx, node.operands[0]),
        Op::Binary(op) => {
            integer::min_max(cx, op, &node.operands).or_else(|| integer::saturating(cx, op, &node.operands))?
        }
        _ => return None,
    })
}

fn shift(cx: &mut Cx, op: Binary, x: Halves, count: Value, known: Option<u128>) -> Halves {
    // The bits move from one half into the other.
    let (from, into) = if op == Binary::Shl { (0, 1) } else { (1, 0) };
    let (funnel, within) =
        (if op == Binary::Shl { Ternary::FShl } else { Ternary::FShr }, cx.binary_with(Binary::And, count, 63u8));
    let (crossed, moved) =
        (cx.make(Op::Ternary(funnel), Type::I64, &[x[1], x[0], within]), cx.binary(op, x[from], within));
    let fill = if op == Binary::AShr { cx.binary_with(op, x[1], 63u8) } else { cx.int(Type::I64, 0) };
    let far = [cx.binary_with(Binary::And, count, 64u8), cx.int(Type::I64, 0)];
    let mut pick = |if_far, if_near| match known {
        Some(by) => [if_near, if_far][usize::from(by >= 64)],
        None => integer::choose(cx, Predicate::NE, far, if_far, if_near),
    };
    let mut result = x;
    (result[into], result[from]) = (pick(moved, crossed), pick(fill, moved));
    result
}
