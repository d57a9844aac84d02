//! Loads and stores that step their own address.

use super::memory::{PLAIN, STRUCTURE};
use crate::isa::Match;
use crate::passes::select::{self, Located, accessed, addresses, closing_path};
use crate::rewrite::prelude::*;
use smallvec::SmallVec;

pub static RULES: &[Rule] = &[
    Rule {
        id: "neon.offset-run",
        title: "Walk a run of neighbouring addresses",
        why: "Each address is the one before it plus the size of the access, so it can be computed from that one. Lane \
              and splat accesses have no offset of their own, but can do such a step for free.",
        llvm: "AArch64's performPostLD1Combine",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Load, Opcode::Store],
        example: "%q = getelementptr i32, ptr %p, i64 1\n%r3 = getelementptr i32, ptr %p, i64 2\n%x = load i32, ptr %p\n\
                  %y = load i32, ptr %q\n%z = load i32, ptr %r3\n%a = insertelement <4 x i32> %u, i32 %x, i64 1\n\
                  %b = insertelement <4 x i32> %v, i32 %y, i64 1\n%c = insertelement <4 x i32> %w, i32 %z, i64 1\n\
                  %ab = mul <4 x i32> %a, %b\n%r = xor <4 x i32> %ab, %c",
        target: Target::Neon,
        apply: walk_run,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "neon.post-increment",
        title: "Step the address in the access",
        why: "The access uses the old address and gives the new one too, which is right as long as none of its \
              operands depends on the access or the add. The add is then free.",
        llvm: "AArch64's performPostLD1Combine, DAGCombiner::CombineToPostIndexedLoadStore",
        phases: &[Phase::Combine3],
        roots: &[Opcode::Load, Opcode::Store],
        example: "%word = load i32, ptr %p\n%filled = insertelement <4 x i32> %v, i32 %word, i64 2\n\
                  store <4 x i32> %filled, ptr %out\n%next = getelementptr i8, ptr %p, i64 4",
        near_miss: "%word = load i64, ptr %p\n%filled = insertelement <2 x i64> %v, i64 %word, i64 1\n\
                    %sum = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %filled)\n%next = getelementptr i8, ptr %p, i64 %sum",
        target: Target::Neon,
        apply: post_increment,
        ..Rule::OPTIONAL
    },
];

/// How many users of an address are searched for a step.
const MOST_USES: usize = 32;

/// The instructions that could do a load or a store, with its insert, splat or extract if one can take that in.
fn forms(cx: &Cx, access: NodeId) -> SmallVec<[Match; 4]> {
    let graph = cx.graph;
    let through = |root| {
        cx.table().matches(graph, root).filter(|found| found.access == Some(access)).collect::<SmallVec<[Match; 4]>>()
    };
    let user = graph
        .only_user(access.value())
        .filter(|&user| graph[access].types.len() == 2 && matches!(graph[user].op, Op::Insert | Op::Splat));
    let mut forms = user.map(through).filter(|forms| !forms.is_empty()).unwrap_or_else(|| through(access));
    let most = forms.iter().map(|found| found.covered.len()).max();
    forms.retain(|found| Some(found.covered.len()) == most);
    forms
}

/// The node for `base + offset` in the root's block, if there is one.
fn find_sum(cx: &Cx, base: Value, offset: i64) -> Option<NodeId> {
    let graph = cx.graph;
    let constant =
        graph.find(&Node::new(Op::Const([Lane::Bits((offset as u64).into())].into()), &[Type::I64], &[], None))?;
    graph.find(&Node::new(Op::Binary(Binary::Add), &[Type::I64], &[base, constant.value()], cx.block()))
}

/// The size of an access at `address` that has no offset form.
fn needs_own_register(cx: &Cx, address: Value) -> Option<u32> {
    let graph = cx.graph;
    let is_access = |each: &Use| {
        matches!(graph[each.user].op, Op::Load(_) | Op::Store(_))
            && each.operand as usize + 1 == graph[each.user].operands.len()
    };
    let size = |each: Use| {
        forms(cx, each.user)
            .first()
            .filter(|found| found.instruction.addressing == STRUCTURE)
            .and_then(|found| Some(accessed(graph, found)?.1))
    };
    graph.uses_of(address).take(MOST_USES).filter(is_access).find_map(size)
}

fn walk_run(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (address, bytes) = accessed(graph, forms(cx, root).first()?)?;
    let ((base, start), step) = (graph.base_and_offset(address), i64::from(bytes));
    let next = |count: i64| {
        find_sum(cx, base, start.wrapping_add(count * step))
            .filter(|sum| needs_own_register(cx, sum.value()) == Some(bytes))
    };
    let run: Vec<NodeId> = (1..).map_while(next).collect();
    if run.len() <= usize::from(address == base) {
        return None;
    }
    let mut previous = address;
    for &sum in &run {
        cx.at(sum);
        previous = cx.binary_with(Binary::Add, previous, bytes);
        cx.redirect(sum.value(), previous);
    }
    cx.finish(note!("{} more accesses follow {} at steps of {} bytes.", run.len(), root, bytes))
}

/// Whether a sum needs no register, because each of its users is an access that can add for itself.
fn is_folded_anyway(cx: &Cx, sum: NodeId) -> bool {
    let graph = cx.graph;
    let folds = |each: &Use| {
        let user = &graph[each.user];
        let is_address = matches!(user.op, Op::Load(_) | Op::Store(_) | Op::Simd(Simd::LoadPair | Simd::StorePair))
            && each.operand as usize + 1 == user.operands.len();
        is_address
            && forms(cx, each.user).first().is_some_and(|found| {
                let fits = |located: &Located| {
                    located.base != sum.value()
                        && accessed(graph, found)
                            .is_some_and(|(_, bytes)| cx.target().accepts(found.instruction, located.address, bytes))
                };
                addresses(graph, sum.value()).iter().any(fits)
            })
    };
    graph.uses(sum).iter().take(MOST_USES).all(folds)
}

fn post_increment(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let base = *graph[root].operands.last()?;
    let is_step =
        |&sum: &NodeId| graph.binary(sum.value(), Binary::Add).is_some() && graph[sum].block == graph[root].block;
    let sums: SmallVec<[NodeId; 4]> =
        graph.uses_of(base).take(MOST_USES).map(|each| each.user).filter(is_step).collect();
    if sums.is_empty() || matches!(graph[base.node].op, Op::Const(_) | Op::Alloca(_)) {
        return None;
    }
    // A loop's pointer that others still read would have to be copied, and copied back.
    let is_shared = graph[base.node].op.is_phi() && graph.uses(base.node).len() > 2;
    let needs_copy = |sum: NodeId| is_shared && graph[base.node].operands.iter().take(4).any(|next| next.node == sum);
    let (forms, mut refusal) = (forms(cx, root), None);
    for sum in sums.into_iter().filter(|&sum| !is_folded_anyway(cx, sum) && !needs_copy(sum)) {
        let step = *graph[sum].operands.iter().find(|&&operand| operand != base).unwrap_or(&base);
        let located = match graph.signed_number(step) {
            Some(step) => {
                Located { address: Address::PostConstant(i32::try_from(step).unwrap_or(i32::MAX)), base, index: None }
            }
            None => Located { address: Address::PostRegister, base, index: Some(step) },
        };
        let fits = |found: &&Match| {
            accessed(graph, found)
                .is_some_and(|(_, bytes)| cx.target().accepts(found.instruction, located.address, bytes))
        };
        let Some(found) = forms.iter().find(fits) else {
            let is_lane = forms.first().is_some_and(|found| found.instruction.addressing != PLAIN);
            refusal =
                refusal
                    .or(is_lane
                        .then(|| note!("A constant step must equal the size of the access, and {} does not.", step)));
            continue;
        };
        // Storing the very register that is stepped is unpredictable.
        let is_base = |value: Value| {
            value == base
                || (graph[value.node].operands.first() == Some(&base)
                    && matches!(graph[value.node].op, Op::Cast(_) | Op::Freeze))
        };
        if found.inputs().any(is_base) {
            continue;
        }
        let top = found.covered[0];
        let stop_at = (cx.replays(Replay::PostIncrementCycle) && top != root).then_some(top);
        let inputs = found.inputs().chain([graph[root].operands[0]]).chain(located.index);
        if let Some(path) = closing_path(graph, &[root, sum], inputs, stop_at) {
            refusal = Some(note!("The merged node would need its own result as an operand, by way of {}.", path));
            continue;
        }
        let merged = select::draft(cx, found, Some(located));
        cx.redirect(sum.value(), merged.result(cx.node(merged).types.len() - 2));
        return cx.finish(note!(
            "{} does {} and then adds {} to {}, so {} is not needed.",
            found.instruction,
            root,
            step,
            base,
            sum
        ));
    }
    cx.decline(refusal?)
}
