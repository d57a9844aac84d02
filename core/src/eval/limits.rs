//! Where the meaning that we give a node is not the whole of what the language says.

use super::slack::is_tame;
use super::{Data, Interpreter, Memory};
use crate::graph::{Cast, Flags, Graph, Node, NodeId, Op, Pattern, Simd, Type};

/// A `getelementptr inbounds` that goes further is taken to leave its object.
const LARGEST_OBJECT: u64 = 1 << 24;

/// It has flags that should make it poison more often than they do here.
pub fn ignores_flags(node: &Node) -> bool {
    match node.op {
        Op::Gep(_) => node.flags.has(Flags::INBOUNDS),
        Op::Math(_) | Op::Composite(_) | Op::Phi(_) | Op::Intrinsic(_) => node.flags != Flags::NONE,
        _ => false,
    }
}

/// Why a difference between runs of two functions may be allowed after all.
pub fn doubt(source: &Graph, target: &Graph, differ_in_calls: bool) -> Option<&'static str> {
    let either =
        |test: &dyn Fn(&Graph, NodeId) -> bool| [source, target].iter().any(|it| it.nodes().any(|id| test(it, id)));
    let has = |test: fn(&Op) -> bool| either(&|graph, id| test(&graph[id].op));
    let has_call = has(|op| matches!(op, Op::Call(_)));
    let has_result = has(|op| matches!(op, Op::Call(call) if !call.signature.results.is_empty()));
    let has_pointer = either(&|graph, id| graph.types_around(id).any(Type::is_ptr));
    let has_ignored_flags = |id| ignores_flags(&source[id]) && !matches!(source[id].op, Op::Gep(_));
    Some(match () {
        () if differ_in_calls || has_result || (has_call && has_pointer) => "what the callees do is not known",
        () if either(&is_guessed) => "the language leaves the rounding of one of the operations open",
        () if source.nodes().any(has_ignored_flags) => "flags of the source that are not modelled may allow that",
        () if has(|op| matches!(op, Op::Alloca(_))) && has(|op| *op == Op::Cast(Cast::PtrToInt)) => {
            "a stack slot may be at any address"
        }
        () => return None,
    })
}

pub fn has_loose_flags(graph: &Graph) -> bool {
    graph.nodes().any(|id| graph[id].flags & Flags::LOOSE != Flags::NONE)
}

/// Whether the floats of the last run would have been the same in any order of their operations.
pub fn has_tame_floats(graph: &Graph, run: &Interpreter) -> bool {
    let is_tame = |data: &Data| {
        let Some(format) = data.ty.format() else { return true };
        data.cells.iter().all(|cell| cell.unknown & !format.sign() == 0 && is_tame(format.number(cell.bits)))
    };
    graph.nodes().filter_map(|id| run.value(id.value())).all(is_tame)
}

/// Whether the pointers of the last run surely keep `inbounds`, `nonnull` and their kin, which are not modelled.
pub fn has_plain_pointers(graph: &Graph, run: &Interpreter) -> bool {
    let is_plain = |id: NodeId| {
        let (node, Some(data)) = (&graph[id], run.value(id.value())) else { return true };
        let is_only_compared = graph.uses(id).iter().all(|at| matches!(graph[at.user].op, Op::Compare(_)));
        if !is_only_compared && data.cells.iter().any(|cell| Memory::is_near_null(cell.bits as u64)) {
            return false;
        }
        let object = named_object(graph, id);
        if let Some(Op::Alloca(slot)) = object
            && data.cells.iter().any(|cell| (cell.bits as u64).wrapping_sub(Memory::address_of_slot(slot)) >= slot.size)
        {
            return false;
        }
        let must_stay_near = node.flags.has(Flags::INBOUNDS) || object.is_some();
        let base = node.operands.first().filter(|_| must_stay_near).and_then(|&it| run.value(it));
        let is_near = |base: &Data| {
            (0..data.cells.len()).all(|at| data.cells[at].bits.abs_diff(base.lane(at).bits) < LARGEST_OBJECT.into())
        };
        base.is_none_or(is_near)
    };
    graph.nodes().filter(|&id| graph[id].ty().is_ptr()).all(is_plain)
}

/// The variable or the stack slot that it is an offset from, so that it can reach nothing else.
fn named_object(graph: &Graph, id: NodeId) -> Option<&Op> {
    let base = |&id: &NodeId| matches!(graph[id].op, Op::Gep(_)).then(|| graph[id].operands[0].node);
    let mut bases = std::iter::successors(Some(id), base).take(16).map(|id| &graph[id].op);
    bases.find(|op| matches!(op, Op::Symbol(..) | Op::Alloca(_)))
}

/// The interpreter gives it one value where the language, or the processor, may give another.
fn is_guessed(graph: &Graph, id: NodeId) -> bool {
    let node = &graph[id];
    let is_open = |op: &Op| matches!(op, Op::Math(_) | Op::Simd(Simd::Unknown(_)));
    let has_open = |pattern: &Pattern| pattern.has(&is_open);
    match node.op.meaning() {
        Op::Composite(composite) => composite.name.contains("mul.fix") || composite.results.iter().any(has_open),
        Op::Simd(Simd::Own(own)) => {
            let last = node.operands.last().and_then(|&last| graph.lanes(last)?[0].bits());
            let types = node.operands.iter().map(|&operand| graph.ty(operand));
            own.meaning_on(node.ty(), types, last).is_none_or(|meaning| has_open(&meaning))
        }
        op => is_open(op),
    }
}
