//! Instruction selection. Users are selected before their operands, so that a pattern still finds generic nodes below.

mod address;

pub use address::{Located, addresses};

use crate::isa::{Backend, Filled, Match};
use crate::rewrite::prelude::*;

pub const SELECT: Rule = Rule { phases: &[Phase::Select], ..Rule::REQUIRED };

/// It has no function of its own: `select.instruction` finds the row, and credits it with any that covers several nodes.
const PATTERN_RULE: &str = "select.pattern";

/// Tried before any other rule of the phase.
pub static FIRST: &[Rule] = &[
    Rule {
        id: "select.instruction",
        title: "Select an instruction",
        why: "The instruction's row in the target's table gives it exactly this node's meaning. It is the first row \
              that fits.",
        llvm: "SelectionDAGISel::SelectCodeCommon",
        roots: SELECTED,
        routine: true,
        example: "%r = add <4 x i32> %x, %y",
        apply: select,
        ..SELECT
    },
    Rule {
        id: PATTERN_RULE,
        title: "Select one instruction for several nodes",
        why: "The instruction's row in the target's table gives it the meaning of this whole tree of nodes. The \
              largest pattern that fits is taken; switched off, each node that can have its own instruction gets one.",
        llvm: "SelectionDAGISel::SelectCodeCommon",
        roots: SELECTED,
        example: "%product = mul <4 x i32> %x, %y\n%r = add <4 x i32> %product, %z",
        target: Target::Neon,
        phases: &[Phase::Select],
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.bitcast",
        title: "Drop a bitcast between vectors",
        why: "A vector register holds bits, and each instruction reads them as the lanes that it wants. The bitcast \
              needs no instruction.",
        llvm: "bitconvert patterns",
        roots: &[Opcode::Bitcast],
        routine: true,
        example: "%r = bitcast <4 x i32> %x to <2 x i64>",
        apply: drop_bitcast,
        ..SELECT
    },
];

/// Tried after all others.
pub static LAST: &[Rule] = &[
    Rule {
        id: "select.materialise",
        title: "Put a constant in a register",
        why: "The instruction takes this operand only from a register, so something must put it there. That is done \
              outside any loop.",
        llvm: "SelectionDAGISel, MachineLICM",
        roots: &[Opcode::Machine, Opcode::Phi, Opcode::Call, Opcode::Return, Opcode::Fence, Opcode::StandIn],
        routine: true,
        example: "%r = add <4 x i32> %x, splat (i32 3)",
        target: Target::Neon,
        apply: materialise,
        ..SELECT
    },
    Rule {
        id: "select.constant",
        title: "Select the instructions that make a constant",
        why: "The row gives exactly these bits, from immediates or from the constant pool. It is the first that fits.",
        llvm: "SelectionDAGISel::SelectCodeCommon",
        roots: &[Opcode::Materialise],
        routine: true,
        example: "%r = add <4 x i32> %x, splat (i32 3)",
        target: Target::Neon,
        apply: select,
        ..SELECT
    },
    Rule {
        id: "select.implicit-zext",
        title: "Rely on a cleared upper half",
        why: "An instruction that writes the low half of a general register clears the high half. Its result is \
              zero-extended already.",
        llvm: "the def32 patterns",
        phases: &[Phase::Select],
        roots: &[Opcode::Machine],
        example: "%sum = add i32 %x, %y\n%r = zext i32 %sum to i64",
        apply: |cx, root| implicit_extension(cx, root, Extension::Zero),
        ..Rule::OPTIONAL
    },
    Rule {
        id: "select.implicit-sext",
        title: "Rely on a sign-extended upper half",
        why: "On RISC-V, an instruction with a 32-bit result copies its sign into the upper half of the register. The \
              extension has been done already.",
        llvm: "RISCVOptWInstrs::removeSExtWInstrs",
        phases: &[Phase::Select],
        roots: &[Opcode::Machine],
        example: "%sum = add i32 %x, %y\n%r = sext i32 %sum to i64",
        target: Target::Rvv,
        apply: |cx, root| implicit_extension(cx, root, Extension::Sign),
        ..Rule::OPTIONAL
    },
];

const SELECTED: &[Opcode] = {
    use Opcode::*;
    &[
        Unary, Binary, Ternary, Cast, Bitcast, Compare, Select, Freeze, Extract, Insert, Load, Store, Branch, Mask,
        Blend, Splat, Simd, Prefetch,
    ]
};

/// Whether a node may stay as it is, once selection has ended.
pub fn is_final(op: &Op) -> bool {
    use Opcode::*;
    matches!(
        op.opcode(),
        Machine | Start | Join | Phi | Argument | Const | Symbol | Alloca | Call | Jump | Return | Unreachable
    ) || matches!(op, Op::Fence(_) | Op::StandIn(_))
}

/// The path that would become a cycle if one node did the work of `replaced` and read `inputs`.
pub fn closing_path(
    graph: &Graph,
    replaced: &[NodeId],
    mut inputs: impl Iterator<Item = Value>,
    avoid: Option<NodeId>,
) -> Option<Vec<NodeId>> {
    inputs.find_map(|input| replaced.iter().find_map(|&id| graph.path(id, input.node, avoid)))
}

/// The address that a match reads or writes, and the size of the access in bytes.
pub fn accessed(graph: &Graph, found: &Match) -> Option<(Value, u32)> {
    let node = &graph[found.access?];
    let ty = if node.types.len() > 1 { node.ty() } else { graph.ty(node.operands[1]) };
    let bytes = if let Op::Load(access) | Op::Store(access) = node.op { access.memory(ty).bytes() } else { ty.bytes() };
    Some((*node.operands.last()?, bytes))
}

/// Drafts the machine node for a match, and redirects the results of the nodes that it covers to it.
pub fn draft(cx: &mut Cx, found: &Match, located: Option<Located>) -> NodeId {
    let (graph, root) = (cx.graph, found.covered[0]);
    let targets = if let Op::Branch(targets) = graph[root].op { Some(targets) } else { None };
    let mut operands: Values =
        found.access.or(targets.map(|_| root)).map(|id| graph[id].operands[0]).into_iter().collect();
    for (filled, slot) in found.slots.iter().zip(&found.instruction.slots) {
        operands.push(match *filled {
            Filled::Value(value) => value,
            Filled::Bits(bits) => cx.bits(slot.ty, bits),
        });
    }
    operands.extend(located.iter().flat_map(|located| [Some(located.base), located.index]).flatten());
    let mut types: Types = graph[root].types.iter().copied().filter(|ty| ty.is_data()).collect();
    let (values, address) = (types.len(), located.map(|located| located.address));
    types.extend(address.filter(|address| address.is_post_indexed()).map(|_| Type::I64));
    types.extend(found.access.map(|_| Type::CHAIN));
    let id = cx.draft(
        Op::Machine(Machine { address, targets, ..Machine::new(found.instruction) }),
        Flags::NONE,
        &types,
        &operands,
    );
    (0..values).for_each(|result| cx.redirect(root.result(result), id.result(result)));
    if let Some(access) = found.access {
        cx.redirect(access.result(graph[access].types.len() - 1), id.result(types.len() - 1));
    }
    if targets.is_some() {
        cx.remove(root);
    }
    id
}

/// A row that computes a node, and the address that it would use.
pub type Fit = (Match, Option<Located>);

/// The rows that can be selected for a node, the largest pattern first.
pub fn fits(graph: &Graph, target: &dyn Backend, root: NodeId) -> impl Iterator<Item = Fit> {
    target.table().matches(graph, root).filter_map(move |found| {
        let Some((address, bytes)) = accessed(graph, &found) else { return Some((found, None)) };
        let located = addresses(graph, address)
            .into_iter()
            .find(|each| target.accepts(found.instruction, each.address, bytes))?;
        closing_path(graph, found.access.as_slice(), found.inputs(), None).is_none().then_some((found, Some(located)))
    })
}

/// Rows match the node, so it counted as legal, but each would take in a load and close a cycle.
pub fn is_stranded(cx: &Cx, root: NodeId) -> bool {
    let has_match = || cx.table().matches(cx.graph, root).next().is_some();
    cx.setting.phase == Phase::Select && has_match() && fits(cx.graph, cx.target(), root).next().is_none()
}

/// The row that covers the fewest nodes. Legalisation has counted on `largest`, so a node may be left out of that only
/// if it has a row of its own.
fn smallest_fit(graph: &Graph, target: &dyn Backend, largest: &Match) -> Option<Fit> {
    let has_own_row = |id: NodeId| fits(graph, target, id).next().is_some();
    let strands_none =
        |(found, _): &Fit| largest.covered.iter().all(|&id| found.covered.contains(&id) || has_own_row(id));
    fits(graph, target, largest.covered[0]).filter(strands_none).min_by_key(|(found, _)| found.covered.len())
}

fn select(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, target) = (cx.graph, cx.target());
    let (mut found, mut located) = fits(graph, target, root).next()?;
    if found.covered.len() > 1 {
        match cx.setting.rules.find(PATTERN_RULE) {
            Some(rule) => cx.credit(rule),
            None => (found, located) = smallest_fit(graph, target, &found)?,
        }
    }
    draft(cx, &found, located);
    cx.finish(match found.covered[..] {
        [_] if found.instruction.is_free() => note!("{} needs no instruction.", root),
        [_] => note!("{} becomes {}.", root, found.instruction),
        _ => {
            note!("{} does the work of {}.", found.instruction, found.covered.iter().rev().copied().collect::<Vec<_>>())
        }
    })
}

fn drop_bitcast(cx: &mut Cx, root: NodeId) -> Answer {
    let (x, ty) = (cx.graph[root].operands[0], cx.graph[root].ty());
    // A generic user still reads its lanes from the operand's type.
    let has_generic_user = || cx.graph.uses(root).iter().any(|each| !is_final(&cx.graph[each.user].op));
    if cx.ty(x) != ty && (!ty.is_vector() || has_generic_user()) {
        return None;
    }
    cx.replace(x, note!("{} is the same register as {}.", root, x))
}

/// Whether a node reads this operand from a register, as opposed to its own encoding or the constant pool.
pub fn in_register(graph: &Graph, id: NodeId, operand: usize) -> bool {
    let (node, value) = (&graph[id], graph[id].operands[operand]);
    let Op::Machine(machine) = &node.op else { return graph.ty(value).is_data() };
    match (0..machine.instruction.slots.len() as u8).find(|&slot| machine.operand_of(slot) == Some(operand)) {
        Some(slot) => {
            let is_pooled = machine.folded && machine.instruction.memory.as_ref().is_some_and(|form| form.slot == slot);
            let (wants, ty) = (&machine.instruction.registers, graph.ty(value));
            let is_zero = || ty.is_int() && !ty.is_vector() && (graph.is_number(value, 0) || graph.is_undefined(value));
            let names_zero =
                wants.zero.is_some() && wants.tied != Some(slot) && !machine.instruction.is_free() && is_zero();
            let is_in_mode = machine.instruction.counted == Some(slot) && graph.is_constant(value);
            let is_register = matches!(machine.instruction.slots[usize::from(slot)].kind, SlotKind::Register);
            is_register && !is_pooled && !names_zero && !is_in_mode
        }
        None if operand == machine.base_operand() && graph.is_number(value, 0) => {
            machine.instruction.registers.zero.is_none()
        }
        None if operand == machine.base_operand() && matches!(graph[value.node].op, Op::Alloca(_)) => {
            !matches!(machine.address, Some(Address::Offset(_)))
        }
        None => graph.ty(value).is_data(),
    }
}

fn materialise(cx: &mut Cx, root: NodeId) -> Answer {
    let (graph, node, cfg) = (cx.graph, &cx.graph[root], cx.setting.cfg);
    let is_missing = |index: usize| {
        let constant = graph.through_bitcasts(node.operands[index]);
        matches!(graph[constant.node].op, Op::Const(_) | Op::Symbol(..) | Op::Alloca(_))
            && in_register(graph, root, index)
    };
    let first = (0..node.operands.len()).find(|&index| is_missing(index))?;
    let mut operands = Values::from_slice(&node.operands);
    for (index, operand) in operands.iter_mut().enumerate().skip(first).filter(|&(index, _)| is_missing(index)) {
        let constant = graph.through_bitcasts(*operand);
        let block = node.op.predecessors().map_or(node.block?, |blocks| blocks[index]);
        cx.in_block(if graph.is_undefined(constant) { block } else { cfg.outside_loops[block.index()] });
        *operand = cx.make(Op::Materialise, graph.ty(constant), &[constant]);
    }
    let why = note!("{} needs {} in a register.", root, graph.through_bitcasts(node.operands[first]));
    cx.at(root);
    let rebuilt = cx.rebuild(root, &operands);
    cx.replace_node(rebuilt, why)
}

/// Whether the register of an `i32` holds it extended in this way.
fn is_extended(graph: &Graph, value: Value, how: Extension, depth: u32) -> bool {
    let node = &graph[value.node];
    let Op::Machine(Machine { instruction, .. }) = node.op else { return false };
    // An immediate is extended by its sign.
    let has_it = |&operand: &Value| graph.number(operand).is_some() || is_extended(graph, operand, how, depth - 1);
    match instruction.passes_sign_from() {
        _ if instruction.is_free() => false,
        Some(slots) => depth > 0 && how == Extension::Sign && node.operands[slots].iter().all(has_it),
        None => instruction.upper == how,
    }
}

fn implicit_extension(cx: &mut Cx, root: NodeId, how: Extension) -> Answer {
    let (graph, cast) = (cx.graph, Op::Cast(how.cast()));
    let (Op::Machine(machine), &[x]) = (&graph[root].op, &graph[root].operands[..]) else { return None };
    let extends =
        matches!(&machine.instruction.meaning, Pattern::Node(op, ..) if *op == cast) && machine.instruction.is_plain();
    if !extends || graph.ty(x) != Type::I32 || !is_extended(graph, x, how, 3) {
        return None;
    }
    let free = cx.table().rows(&cast, Type::I64).find(|row| row.is_free())?;
    let same = cx.make(Op::Machine(Machine::new(free)), Type::I64, &[x]);
    cx.replace(same, note!("{} has done the `{}` into the upper half of its register.", x, how.cast().name()))
}
