//! The processor's flags. A row sets them and reads them at once, so that they never live from one node to another.

use super::bit_tests::{BITS, SIGN_BITS};
use super::scalar::{FLOATS, INTEGERS, signed32};
use super::{POPCNT, R11, SSE2, SSE41, XMM_BITS, YMM_BITS};
use crate::analysis::bits;
use crate::graph::Binary::*;
use crate::isa::Table;
use crate::passes::dag::bits::seen_bits;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "x86.parity",
        title: "Read the parity flag",
        why: "Only the lowest bit of the count is seen, and `xor` of the halves keeps that bit. The processor has a \
              flag for the parity of a byte.",
        llvm: "X86's LowerPARITY",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Unary],
        example: "%count = call i32 @llvm.ctpop.i32(i32 %x)\n%r = and i32 %count, 1",
        apply: parity,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "x86.low-byte",
        title: "Set only the low byte",
        why: "The user of this condition reads at most eight bits of it. `setcc` writes just those, so the rest of \
              the register need not be cleared.",
        llvm: "the i8 result of X86ISD::SETCC",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Return, Opcode::Store],
        routine: true,
        example: "%r = icmp ult i32 %x, %y",
        apply: low_byte,
        ..Rule::OPTIONAL
    },
];

/// Its operand, of which all but the low byte is undefined.
static LOW_BYTE: Operation =
    Operation::new("low_byte", "", |ty, operands| view(view(operands[0].clone(), Type::I8), ty));

/// 1 if the low byte has an odd number of set bits.
static PARITY: Operation = Operation {
    gives: Gives::AtMost(1),
    ..Operation::new("parity", "of a byte", |_, operands| {
        binary_with(And, unary(Unary::CtPop, binary_with(And, operands[0].clone(), 255)), 1)
    })
};

fn parity(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let [source] = graph.operands_of(root.value(), &Op::Unary(Unary::CtPop)).filter(|_| !ty.is_vector())?;
    let (_, seen) = seen_bits(graph, graph.only_user(root.value())?)?;
    if seen != 1 || cx.target().has(POPCNT) {
        return None;
    }
    let used = ty.bits() - bits::known(graph, source).leading_zeros(ty.bits());
    let mut x = source;
    for by in [32u32, 16, 8].into_iter().filter(|&by| by < used) {
        let high = cx.binary_with(LShr, x, by);
        x = cx.binary(Xor, x, high);
    }
    let byte = cx.resize(Cast::Trunc, x, 32);
    let flag = cx.simd(PARITY.simd(), Type::I32, &[byte]);
    let value = cx.resize(Cast::ZExt, flag, ty.bits());
    cx.replace(value, note!("Of the count of {}, only whether it is odd is seen.", source))
}

fn low_byte(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (operand, _) = seen_bits(graph, root).filter(|&(_, seen)| seen <= 255)?;
    let mut operands = graph[root].operands.clone();
    let condition = operands[operand];
    let op = &graph[condition.node].op;
    let is_flag = matches!(op, Op::Compare(_)) || op.own().is_some_and(|own| own.gives == Gives::AtMost(1));
    if !is_flag || graph.ty(condition) != Type::I32 || !graph.one_use(condition) {
        return None;
    }
    operands[operand] = cx.simd(LOW_BYTE.simd(), Type::I32, &[condition]);
    let user = cx.rebuild(root, &operands);
    cx.replace_node(user, note!("{} reads only the low byte of {}.", root, condition))
}

/// An instruction that sets the flags, what it tests, and the condition codes for "true" and "false".
type Setter = (String, Pattern, [&'static str; 2]);

fn flag_setters() -> Vec<Setter> {
    let codes = [
        ["e", "ne"],
        ["ne", "e"],
        ["a", "be"],
        ["ae", "b"],
        ["b", "ae"],
        ["be", "a"],
        ["g", "le"],
        ["ge", "l"],
        ["l", "ge"],
        ["le", "g"],
    ];
    let word = || reg(0, Type::I32);
    let mut setters = vec![
        ("test_l $0, $0".into(), word(), codes[1]),
        ("test_b $0:b, #1".into(), extended(word(), 1, false), codes[1]),
    ];
    for ((ty, size), (predicate, code)) in
        INTEGERS.into_iter().flat_map(|ty| Predicate::INTEGER.into_iter().zip(codes).map(move |each| (ty, each)))
    {
        setters.push((format!("test_{size} $0, $0"), compare(predicate, reg(0, ty), num(ty, 0)), code));
        for other in [reg(1, ty), imm(1, ty, signed32)] {
            setters.push((format!("cmp_{size} $0, $1"), compare(predicate, reg(0, ty), other.clone()), code));
            if predicate.is_equality() {
                setters.push((
                    format!("test_{size} $0, $1"),
                    compare(predicate, binary(And, reg(0, ty), other), num(ty, 0)),
                    code,
                ));
            }
        }
    }
    let ordered = [
        (Predicate::OGT, codes[2]),
        (Predicate::OGE, codes[3]),
        (Predicate::ONE, codes[1]),
        (Predicate::ORD, ["np", "p"]),
    ];
    for ((ty, name), (predicate, [yes, no])) in FLOATS.into_iter().flat_map(|ty| ordered.map(|each| (ty, each))) {
        for (predicate, code) in [(predicate, [yes, no]), (predicate.inverse(), [no, yes])] {
            setters.push((format!("ucomi{name} $0, $1"), compare(predicate, reg(0, ty), reg(1, ty)), code));
            if predicate != predicate.swapped() {
                setters.push((
                    format!("ucomi{name} $1, $0"),
                    compare(predicate.swapped(), reg(0, ty), reg(1, ty)),
                    code,
                ));
            }
        }
    }
    setters
}

/// The tests of vectors of this many bits.
fn vector_setters(size: u32, has_avx: bool) -> Vec<Setter> {
    let forms = [("ptest", &BITS, V2I64), ("vtestps", &SIGN_BITS, V4F32), ("vtestpd", &SIGN_BITS, V2F64)];
    let mut setters = Vec::new();
    for (name, tests, ty) in forms.into_iter().filter(|form| has_avx || form.2.is_int()) {
        for (test, codes) in tests.with_codes() {
            let operands = [0, 1].map(|slot| reg(slot, ty.filling(size)));
            setters.extend(both_ways(format!("{name} $0, $1"), own(test, Type::I32, operands), codes));
        }
    }
    setters
}

/// The setters of a flag, and of its inverse.
fn both_ways(text: String, flag: Pattern, [yes, no]: [&'static str; 2]) -> [Setter; 2] {
    [(text.clone(), compare(Predicate::EQ, flag.clone(), num(Type::I32, 0)), [no, yes]), (text, flag, [yes, no])]
}

/// The rows that branch on each condition, select by it, and give it as a number.
fn readers(table: &mut Table, setters: impl IntoIterator<Item = Setter>, feature: Feature) {
    for (text, condition, [yes, no]) in setters {
        table.add(format!("{text}; j{yes}|j{no} $t"), branch(condition.clone())).needs(feature);
        let next = slot_count(&condition);
        for (ty, size) in INTEGERS {
            let chosen = select(condition.clone(), reg(next, ty), reg(next + 1, ty));
            table
                .add(
                    format!("{text}; cmov{no}_{size} $d, ${} || {text}; cmov{yes}_{size} $d, ${next}", next + 1),
                    chosen,
                )
                .tied_to_any(next)
                .needs(feature);
        }
        if matches!(condition, Pattern::Node(Op::Compare(_) | Op::Simd(_), ..)) {
            table.add(format!("{text}; set{yes} $d:b"), own(&LOW_BYTE, Type::I32, [condition.clone()])).needs(feature);
            table.add(format!("{text}; set{yes} $d:b; movzbl/movzx $d, $d:b"), condition).needs(feature);
        }
    }
}

pub fn rows(table: &mut Table, has_avx: bool) {
    readers(table, flag_setters(), SSE2);
    readers(
        table,
        both_ways("test_b $0:b, $0:b".into(), own(&PARITY, Type::I32, [reg(0, Type::I32)]), ["np", "p"]),
        SSE2,
    );
    for size in [XMM_BITS, YMM_BITS].into_iter().take(1 + usize::from(has_avx)) {
        readers(table, vector_setters(size, has_avx), SSE41);
    }
    for (ty, size) in INTEGERS {
        let below = compare(Predicate::ULT, reg(1, ty), reg(2, ty));
        let carry = if ty == Type::I32 { below } else { cast(Cast::ZExt, below, ty) };
        for (op, name) in [(Add, "adc"), (Sub, "sbb")] {
            table
                .add(format!("cmp_{size} $1, $2; {name}_{size} $d, #0"), binary(op, reg(0, ty), carry.clone()))
                .tied(0);
        }
    }
    table.add("", own(&LOW_BYTE, Type::I32, [reg(0, Type::I32)]));
    for (ty, name) in FLOATS {
        for (predicate, equal, parity, join) in [(Predicate::OEQ, "e", "np", "and"), (Predicate::UNE, "ne", "p", "or")]
        {
            let text = format!(
                "ucomi{name} $0, $1; set{equal} $d:b; set{parity} %r11b; {join}_b $d:b, %r11b; movzbl/movzx $d, $d:b"
            );
            table.add(text, compare(predicate, reg(0, ty), reg(1, ty))).clobbers(R11);
        }
    }
}
