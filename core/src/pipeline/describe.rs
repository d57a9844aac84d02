//! Nodes and notes in words.

use crate::eval::Meaning;
use crate::eval::exact::Lanes;
use crate::graph::*;
use crate::rewrite::{Arg, Note};
use crate::text::intrinsics::stem;

/// The operation of a node, and its details.
pub fn label(graph: &Graph, id: NodeId) -> (String, String) {
    let node = &graph[id];
    let (name, detail) = operation(graph, &node.op, node.ty());
    let flags: String = node.flags.names().map(|flag| format!("{flag} ")).collect();
    (name, (flags + &detail).trim_end().to_owned())
}

/// `ty` is the type of the result.
pub fn operation(graph: &Graph, op: &Op, ty: Type) -> (String, String) {
    let block = |block: &BlockId| format!("%{}", graph.block(*block).name);
    let blocks = |blocks: &[BlockId]| blocks.iter().map(block).collect::<Vec<_>>().join(", ");
    let plain = |name: &str| (name.to_owned(), String::new());
    match op {
        Op::Start => plain("start"),
        Op::Param(_) => plain("parameter"),
        Op::Const(lanes) => (constant(ty, lanes), String::new()),
        Op::Symbol(global, 0) => (format!("@{}", global.name), String::new()),
        Op::Symbol(global, offset) => (format!("@{}{offset:+}", global.name), String::new()),
        Op::Phi(from) => ("phi".into(), blocks(from)),
        Op::Unary(op) => plain(op.name()),
        Op::Binary(op) => plain(op.name()),
        Op::Ternary(op) => plain(op.name()),
        Op::Cast(op) => plain(op.name()),
        Op::Bitcast => plain("bitcast"),
        Op::Compare(predicate) => (if predicate.is_float() { "fcmp" } else { "icmp" }.into(), predicate.name().into()),
        Op::Mask(predicate) => ("setcc".into(), predicate.name().into()),
        Op::Select => plain("select"),
        Op::Blend => plain("vselect"),
        Op::Freeze => plain("freeze"),
        Op::NoUndef => plain("noundef"),
        Op::Extract => plain("extractelement"),
        Op::Insert => plain("insertelement"),
        Op::Shuffle(_) => plain("shufflevector"),
        Op::Build => plain("build_vector"),
        Op::Splat => plain("splat"),
        Op::Reduce(op) => (format!("reduce.{}", op.name()), String::new()),
        Op::Gep(gep) => ("getelementptr".into(), gep.element.clone()),
        Op::Alloca(slot) => ("alloca".into(), format!("{} bytes", slot.size)),
        Op::Load(each) => ("load".into(), access(*each)),
        Op::Store(each) => ("store".into(), access(*each)),
        Op::Bulk(bulk, _) => plain(["memcpy", "memmove", "memset"][*bulk as usize]),
        Op::Masked(masked) => (masked.name().into(), format!("align {}", masked.align)),
        Op::Fence(Fence::Ordering(order)) => ("fence".into(), order.name().into()),
        Op::Builtin(builtin) => plain(builtin.name()),
        Op::Fence(Fence::Trap) => plain("trap"),
        Op::Fence(Fence::Barrier) => plain("barrier"),
        Op::Fence(Fence::BeforeLoad) => ("fence".into(), "before a load".into()),
        Op::Fence(Fence::Named(mnemonic) | Fence::Clearing(mnemonic)) => plain(mnemonic),
        Op::Prefetch(_) => plain("prefetch"),
        Op::Math(op) => plain(op.name()),
        Op::Composite(composite) => plain(stem(composite.name.trim_start_matches("llvm."))),
        Op::StandIn(name) => ("stand-in".into(), format!("for {name}")),
        Op::Assume => plain("assume"),
        Op::Join => plain("join"),
        Op::Call(call) if call.barrier.is_some() => ("asm".into(), "empty".into()),
        Op::Call(call) => {
            ("call".into(), call.callee.as_ref().map_or("indirect".into(), |callee| format!("@{}", callee.name)))
        }
        Op::Intrinsic(intrinsic) => plain(intrinsic.name.trim_start_matches("llvm.")),
        Op::Jump(_) | Op::Branch(_) => ("br".into(), blocks(&op.successors())),
        Op::Switch(switch) => ("switch".into(), format!("{} cases", switch.cases.len())),
        Op::Return(_) => plain("ret"),
        Op::Unreachable => plain("unreachable"),
        Op::Opaque(opaque) => plain(&opaque.label),
        Op::Argument { passing: Passing { parts: 1, .. }, .. } => plain("argument"),
        Op::Argument { part, .. } => ("argument".into(), format!("part {part}")),
        Op::Simd(each) => each.label(),
        Op::Parts => plain("parts"),
        Op::Part(part) => ("part".into(), part.to_string()),
        Op::Materialise => plain("materialise"),
        Op::Machine(each) => (mnemonics(each.text(), each.instruction), machine(each, blocks)),
    }
}

fn access(access: Access) -> String {
    if let Some(atomic) = access.atomic {
        return format!("atomic {}", atomic.order.name());
    }
    let volatile = if access.volatile { "volatile " } else { "" };
    match access.narrow {
        0 => format!("{volatile}align {}", access.align),
        bits => format!("{volatile}{}i{bits}", if access.signed { "signed " } else { "" }),
    }
}

/// The mnemonics of a template, without their size suffixes and other spellings.
fn mnemonics(text: &str, instruction: &Instruction) -> String {
    if text.is_empty() {
        let is_undefined = instruction.slots.is_empty();
        return if is_undefined { "any register" } else { "same register" }.into();
    }
    let lines = first_form(text).split("; ");
    let names = lines.filter(|line| !line.ends_with(':')).filter_map(|line| line.split([' ', '_', '/', '|']).next());
    let is_masked = instruction.mode.is_some_and(|mode| mode.keeps_masked);
    names.collect::<Vec<_>>().join(" + ") + if is_masked { " (masked)" } else { "" }
}

fn machine(machine: &Machine, blocks: impl Fn(&[BlockId]) -> String) -> String {
    match (machine.address, machine.targets) {
        (_, Some(targets)) => blocks(&targets),
        (Some(Address::Offset(0)), _) => "[base]".into(),
        (Some(Address::Offset(offset)), _) => format!("[base{offset:+}]"),
        (Some(Address::Indexed { shift, offset: 0 }), _) => format!("[base+index*{}]", 1 << shift),
        (Some(Address::Indexed { shift, offset }), _) => format!("[base+index*{}{offset:+}]", 1 << shift),
        (Some(Address::PostConstant(step)), _) => format!("[base], then {step:+}"),
        (Some(Address::PostRegister), _) => "[base], then +step".into(),
        (None, _) if machine.folded => "constant in memory".into(),
        (None, _) => String::new(),
    }
}

fn constant(ty: Type, lanes: &[Lane]) -> String {
    if !ty.is_data() {
        return "constant".into();
    }
    let shown = Meaning { ir: true, seed: 0 }.constant(ty, lanes).show();
    match &shown[..] {
        [only] if !ty.is_vector() => only.clone(),
        [first, ..] if lanes.iter().all(|lane| *lane == lanes[0]) && lanes[0].bits().is_none() => first.clone(),
        [first, ..] if lanes.iter().all(|lane| *lane == lanes[0]) => format!("splat {first}"),
        _ => list(shown.iter().map(|lane| if lane == "poison" { "·" } else { lane })),
    }
}

fn list<T: ToString>(items: impl ExactSizeIterator<Item = T>) -> String {
    let more = if items.len() > 32 { ", …" } else { "" };
    format!("<{}{more}>", items.take(32).map(|item| item.to_string()).collect::<Vec<_>>().join(", "))
}

/// A constant by value, and any other node by id, with its name if it has one.
pub fn value(graph: &Graph, value: Value) -> String {
    let node = &graph[value.node];
    match (graph.name(value.node), value.result) {
        _ if node.block.is_none() => label(graph, value.node).0,
        (Some(name), 0) => name.to_string(),
        (_, 0) => format!("t{}", value.node.0),
        (_, result) => format!("t{}:{result}", value.node.0),
    }
}

/// A node with its operation, for lists in which names alone would say too little.
pub fn with_operation(graph: &Graph, id: NodeId) -> String {
    format!("{} ({})", value(graph, id.value()), label(graph, id).0)
}

pub fn note(graph: &Graph, note: &Note) -> String {
    let mut pieces = note.template.split("{}");
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for (arg, piece) in note.args.iter().zip(pieces) {
        text += &match arg {
            Arg::Value(each) => value(graph, *each),
            Arg::Number(number) => number.to_string(),
            Arg::Type(ty) => ty.to_string(),
            Arg::Word(word) => word.to_string(),
            Arg::Mask(mask) => {
                list(mask.iter().map(|&lane| if lane == NO_LANE { "·".into() } else { lane.to_string() }))
            }
            Arg::Bytes(mask) => byte_mask(mask),
            Arg::Lanes(set) => {
                let lanes: Vec<String> =
                    (0..128).filter(|lane| **set >> lane & 1 != 0).map(|lane| lane.to_string()).collect();
                format!("{} {}", if lanes.len() == 1 { "lane" } else { "lanes" }, lanes.join(", "))
            }
            Arg::Path(path) => path.iter().map(|&id| with_operation(graph, id)).collect::<Vec<_>>().join(" → "),
            Arg::Instruction(instruction) => format!("`{}`", mnemonics(&instruction.text, instruction)),
        };
        text += piece;
    }
    text
}

/// The values that a note introduces as in `a = {}`, for use in its masks.
pub fn lettered(note: &Note) -> impl Iterator<Item = NodeId> {
    note.template.split("{}").zip(&note.args).filter_map(|(before, arg)| match arg {
        Arg::Value(value) if before.ends_with(" a = ") || before.ends_with(" b = ") => Some(value.node),
        _ => None,
    })
}

/// The first of the ways in which a row's text may be written.
pub fn first_form(text: &str) -> &str {
    text.split(" || ").next().unwrap_or_default()
}

/// A shuffle of `a` and `b`, at its widest lanes.
fn byte_mask(mask: &Routing) -> String {
    list(mask.lanes(mask.widest_lanes()).map(|pick| match pick {
        Pick::Zero => "0".into(),
        Pick::Nothing => "·".into(),
        Pick::From(input, lane) => format!("{}{lane}", ["a", "b"][input]),
    }))
}

/// One line per node, for the phases in which the graph is no longer IR.
pub fn listing(graph: &Graph, blocks: &[Vec<NodeId>]) -> String {
    let mut text = String::new();
    for block in graph.blocks() {
        text += &format!("{}:\n", graph.block(block).name);
        for &id in &blocks[block.index()] {
            let (node, (name, detail)) = (&graph[id], label(graph, id));
            let types: Vec<String> = node.types.iter().map(Type::to_string).collect();
            let operand = |each: &Value| match (graph[each.node].block, each.result) {
                (None, _) => label(graph, each.node).0,
                (_, 0) => format!("t{}", each.node.0),
                (_, result) => format!("t{}:{result}", each.node.0),
            };
            let mut words = vec![
                format!("  t{}{}{} = {name}", id.0, if types.is_empty() { "" } else { ": " }, types.join(", ")),
                detail,
            ];
            words.push(node.operands.iter().map(operand).collect::<Vec<_>>().join(", "));
            match &node.op {
                Op::Shuffle(mask) => words.push(note(graph, &crate::rewrite::note!("{}", &mask[..]))),
                Op::Machine(machine) => words.extend(machine.shuffle_mask().map(byte_mask)),
                _ => {}
            }
            words.extend(graph.name(id).map(|name| format!(" ; {name}")));
            words.retain(|word| !word.is_empty());
            text += &(words.join(" ") + "\n");
        }
    }
    text
}
