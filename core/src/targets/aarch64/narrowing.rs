//! The second form of each narrowing instruction, which fills the high half of a register and keeps the low one.

use super::NEON_RULE;
use super::intrinsics::{TO_ODD, low_part};
use super::vector::{half, whole};
use crate::isa::Table;
use crate::rewrite::prelude::*;
use crate::targets::shorthand::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon.narrow-high",
        title: "Narrow into the high half",
        why: "The shuffle only puts narrowed lanes above the low half of another vector. Each narrowing instruction has \
              a form that writes them there itself.",
        llvm: "the concat_vectors patterns of the narrowing instructions",
        phases: &[Phase::Combine2],
        roots: &[Opcode::Shuffle],
        example: "%r = fptrunc <4 x double> %x to <4 x float>",
        apply: narrow_high,
        ..NEON_RULE
    },
    Rule {
        id: "neon.double-to-half",
        title: "Round to odd on the way to a half",
        why: "A float whose last bit records that it is inexact rounds to the half that the double would. So the two \
              narrowings can each work on whole registers.",
        llvm: "AArch64's LowerFP_ROUND",
        phases: &[Phase::Build],
        roots: &[Opcode::Cast],
        example: "%h = fptrunc <4 x double> %x to <4 x half>\n%r = bitcast <4 x half> %h to <4 x i16>",
        apply: through_odd_floats,
        target: Target::Neon,
        ..Rule::REQUIRED
    },
];

/// `[a, b]`: the low halves of both.
static JOIN: Operation = Operation::new("concat", "low halves", |ty, operands| {
    let ([a, b], count) = (unpack(operands), ty.lanes());
    shuffle(a, b, (0..count / 2).chain(count..count + count / 2))
});

/// The mnemonic and the other operands, if the row is one instruction that narrows into the low half.
fn narrowing(row: &Instruction) -> Option<(&str, &str)> {
    let ty = Some(row.meaning.ty()).filter(|ty| ty.is_vector() && !row.text.contains(';'))?;
    let (mnemonic, rest) = row.text.split_once(&format!(" $d{}, ", half(ty)))?;
    let reads_wider = row.slots.first().is_some_and(|slot| slot.ty.bits() == 2 * ty.bits());
    (reads_wider && matches!(row.meaning, Pattern::Node(..))).then_some((mnemonic, rest))
}

/// It must come after all other rows.
pub fn rows(table: &mut Table) {
    let second_form = |row: &Instruction| {
        let ((mnemonic, rest), ty) = (narrowing(row)?, row.meaning.ty());
        let kept = slot_count(&row.meaning);
        Some((
            format!("{mnemonic}2 $d{}, {rest}", whole(ty)),
            own(&JOIN, ty, [reg(kept, ty), row.meaning.clone()]),
            kept,
        ))
    };
    for (text, meaning, kept) in table.instructions.iter().filter_map(second_form).collect::<Vec<_>>() {
        table.add(text, meaning).tied(kept);
    }
    for ty in VECTORS {
        table.add("zip1 $d.2d, $0.2d, $1.2d", own(&JOIN, ty, [reg(0, ty), reg(1, ty)]));
    }
}

fn narrow_high(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let (a, b, mask) = graph.shuffle(root.value())?;
    let (count, middle) = (ty.lanes(), ty.lanes() / 2);
    let joins = |low: usize| {
        let from = |lane: usize| if lane < middle { low * count + lane } else { (1 - low) * count + lane - middle };
        (0..count).all(|lane| mask[lane] == NO_LANE || mask[lane] as usize == from(lane))
    };
    let (low, high) = if joins(0) { (a, b) } else { joins(1).then_some((b, a))? };
    let narrowed =
        Some(graph.through_bitcasts(high)).filter(|&narrowed| graph.one_use(high) && graph.one_use(narrowed))?;
    narrowing(cx.table().matches(graph, narrowed.node).next()?.instruction)?;
    let low = cx.bitcast(low, graph.ty(narrowed));
    let joined = cx.simd(JOIN.simd(), graph.ty(narrowed), &[low, narrowed]);
    let value = cx.bitcast(joined, ty);
    cx.replace(value, note!("{} goes into the high half of {}.", narrowed, root))
}

fn through_odd_floats(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, ty) = (cx.graph, cx.graph[root].ty());
    let doubles =
        graph.cast(root.value(), Cast::ToHalf).filter(|&x| graph.ty(x).lane() == Type::F64 && ty.lanes() > 2)?;
    let mut floats = cx.poison(ty.of(Type::F32));
    for first in (0..ty.lanes()).step_by(2) {
        let pair = cx.run_of(doubles, first, 2);
        let odd = cx.simd(TO_ODD.simd(), V4F32, &[pair]);
        let odd = low_part(cx, odd, Type::F32.times(2));
        floats = cx.with_run(floats, odd, first, 2);
    }
    let halves = cx.cast(Cast::ToHalf, floats, ty);
    cx.replace(halves, note!("{} becomes floats that remember whether they were rounded.", doubles))
}
