//! Arithmetic, casts and bitcasts across shuffles.

use super::dies_with;
use crate::analysis::bits::known;
use crate::analysis::neutral;
use crate::rewrite::prelude::*;

pub static RULES: &[Rule] = &[
    Rule {
        id: "shuffle.compose",
        title: "Compose two shuffles",
        why: "One mask, looked up through the other, moves the same lanes. InstCombine knows no target, so it does \
              this only when the new mask is no harder than the old ones: a splat, a blend, or a change of length.",
        llvm: "InstCombinerImpl::visitShuffleVectorInst",
        roots: &[Opcode::Shuffle],
        example: "%mix = shufflevector <4 x i32> %x, <4 x i32> %y, <4 x i32> <i32 3, i32 5, i32 1, i32 7>\n\
                  %low = shufflevector <4 x i32> %mix, <4 x i32> poison, <2 x i32> <i32 0, i32 1>",
        near_miss: "%mix = shufflevector <4 x i32> %x, <4 x i32> %y, <4 x i32> <i32 0, i32 4, i32 1, i32 5>\n\
                    %out = shufflevector <4 x i32> %mix, <4 x i32> poison, <4 x i32> <i32 3, i32 0, i32 2, i32 1>",
        apply: compose,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.blend-constants",
        title: "Blend the constants, not the results",
        why: "No lane moves, and on each side it is the same operation with a constant, or could be with a neutral one. \
              One operation with a mixed constant does both.",
        llvm: "InstCombinerImpl::foldSelectShuffle",
        roots: &[Opcode::Shuffle],
        example: "%a = add <2 x i64> %x, <i64 1, i64 2>\n%b = add <2 x i64> %x, <i64 3, i64 4>\n\
                  %mix = shufflevector <2 x i64> %a, <2 x i64> %b, <2 x i32> <i32 0, i32 3>",
        near_miss: "%a = lshr <2 x i64> %x, splat (i64 3)\n\
                    %mix = shufflevector <2 x i64> %a, <2 x i64> %x, <2 x i32> <i32 0, i32 3>",
        apply: blend_constants,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.after-operation",
        title: "Shuffle once, after the operation",
        why: "The operation treats each lane alone, and its operands are shuffled alike. \
              Shuffling the result saves a shuffle.",
        llvm: "InstCombinerImpl::foldVectorBinop",
        roots: &[Opcode::Binary, Opcode::Ternary],
        example: "%a = shufflevector <2 x i64> %x, <2 x i64> poison, <2 x i32> <i32 1, i32 0>\n\
                  %b = shufflevector <2 x i64> %y, <2 x i64> poison, <2 x i32> <i32 1, i32 0>\n%sum = add <2 x i64> %a, %b",
        apply: after_operation,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.before-operation",
        title: "Shuffle first, then convert once",
        why: "Both inputs of the shuffle went through the same operation on each lane. \
              Done to the shuffled lanes, it is needed only once.",
        llvm: "foldShuffleOfUnaryOps",
        roots: &[Opcode::Shuffle],
        example: "%a = sitofp <4 x i32> %x to <4 x float>\n%b = sitofp <4 x i32> %y to <4 x float>\n\
                  %mix = shufflevector <4 x float> %a, <4 x float> %b, <4 x i32> <i32 0, i32 1, i32 4, i32 5>",
        apply: before_operation,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.compute-in-order",
        title: "Compute the lanes in their final order",
        why: "The shuffled value is built from constants, inserts and at most one other shuffle, which can all put their \
              lanes anywhere at no cost. So this shuffle is not needed.",
        llvm: "evaluateInDifferentElementOrder",
        roots: &[Opcode::Shuffle],
        example: "%in = insertelement <2 x i64> <i64 5, i64 6>, i64 %x, i64 0\n%sum = add <2 x i64> %in, <i64 1, i64 2>\n\
                  %turned = shufflevector <2 x i64> %sum, <2 x i64> poison, <2 x i32> <i32 1, i32 0>",
        apply: compute_in_order,
        ..Rule::OPTIONAL
    },
    Rule {
        id: "shuffle.across-bitcast",
        title: "See through a bitcast between shuffles",
        why: "Counted in the narrower lanes, the second shuffle undoes the first, or only moves parts of a splat. \
              One of them, or both, can go.",
        llvm: "InstCombinerImpl::visitShuffleVectorInst",
        roots: &[Opcode::Shuffle],
        example: "%a = shufflevector <2 x i64> %x, <2 x i64> poison, <2 x i32> <i32 1, i32 0>\n\
                  %words = bitcast <2 x i64> %a to <4 x i32>\n\
                  %b = shufflevector <4 x i32> %words, <4 x i32> poison, <4 x i32> <i32 2, i32 3, i32 0, i32 1>",
        apply: across_bitcast,
        ..Rule::OPTIONAL
    },
];

/// A shuffle that reads only its first input.
fn permutation(graph: &Graph, value: Value) -> Option<(Value, &[i32])> {
    let (input, _, mask) = graph.shuffle(value)?;
    mask.iter().all(|&lane| lane < graph.ty(input).lanes() as i32).then_some((input, mask))
}

/// The defined lanes of a mask, each with its place.
fn defined(mask: &[i32]) -> impl Iterator<Item = (i32, i32)> {
    (0..).zip(mask.iter().copied()).filter(|&(_, index)| index != NO_LANE)
}

/// It only cuts a vector short, or pads it.
fn keeps_places(mask: &[i32]) -> bool {
    defined(mask).all(|(place, index)| place == index)
}

fn compose(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let (a, b, outer) = graph.shuffle(root.value())?;
    let count = graph.ty(a).lanes() as i32;
    let mut refused = None;
    for through in [[true, true], [true, false], [false, true]] {
        let Some(sources) = looked_up(graph, [a, b], outer, through) else { continue };
        let (first, _) = *sources.iter().flatten().next()?;
        let second = sources.iter().flatten().map(|&(from, _)| from).find(|&from| from != first);
        let is_third = |&(each, _): &(Value, i32)| each != first && Some(each) != second;
        if sources.iter().flatten().any(is_third) || second.is_some_and(|second| graph.ty(second) != graph.ty(first)) {
            continue;
        }
        let width = graph.ty(first).lanes() as i32;
        let index = |source: &Option<(Value, i32)>| {
            source.map_or(NO_LANE, |(from, lane)| lane + if from == first { 0 } else { width })
        };
        let mask: Vec<i32> = sources.iter().map(index).collect();
        let is_splat = defined(&mask).zip(defined(&mask).skip(1)).all(|(one, next)| one.1 == next.1);
        let is_blend = defined(&mask).all(|(place, index)| index % width == place % width);
        // Only the lanes that the outer shuffle reads count.
        let moves_nothing =
            outer.iter().zip(&sources).all(|(index, source)| source.is_none_or(|(_, lane)| lane == index % count));
        // With no more lanes than its inputs, the one shuffle saves a detour through a longer vector.
        let shortens =
            outer.len() <= width as usize && width < count && through == [true, false] && graph.is_undefined(b);
        let only_cuts = (keeps_places(outer) || shortens) && graph.one_use(a);
        if is_splat || is_blend || only_cuts || moves_nothing && width <= count {
            let new = match second {
                Some(second) => cx.shuffle(first, second, mask.iter().copied()),
                None => cx.permute(first, mask.iter().copied()),
            };
            return cx.replace(new, note!("Through the shuffle before it, the mask {} becomes {}.", outer, &mask[..]));
        }
        refused.get_or_insert(mask);
    }
    cx.decline(note!("The one mask {} may cost more than these two. The target will decide.", &refused?[..]))
}

/// A vector and a lane of it, unless the lane is undefined.
type Pick = Option<(Value, i32)>;

/// What an index of a mask takes from these inputs.
fn picked(graph: &Graph, [a, b]: [Value; 2], index: i32) -> Pick {
    if index == NO_LANE {
        return None;
    }
    let count = graph.ty(a).lanes() as i32;
    Some((if index < count { a } else { b }, index % count))
}

/// What each index of a mask takes, looking `through` some of the inputs. Those must be shuffles.
fn looked_up(graph: &Graph, inputs: [Value; 2], mask: &[i32], through: [bool; 2]) -> Option<Vec<Pick>> {
    let mut inner = [None; 2];
    for side in 0..2 {
        if through[side] {
            inner[side] = Some(graph.shuffle(inputs[side])?);
        }
    }
    let count = graph.ty(inputs[0]).lanes() as i32;
    let source = |&index: &i32| match inner[usize::from(index >= count)] {
        Some((x, y, inner_mask)) if index != NO_LANE => picked(graph, [x, y], inner_mask[(index % count) as usize]),
        _ => picked(graph, inputs, index),
    };
    Some(mask.iter().map(source).collect())
}

/// `x op constant`, or `constant op x`.
#[derive(Clone)]
struct WithConstant {
    op: Binary,
    flags: Flags,
    x: Value,
    lanes: Vec<Lane>,
    constant_first: bool,
}

impl WithConstant {
    fn of(graph: &Graph, value: Value) -> Option<Self> {
        let (op, a, b) = graph.any_binary(value)?;
        let (x, constant) = if graph.is_constant(b) { (a, b) } else { (b, a) };
        Some(Self {
            op,
            flags: graph[value.node].flags,
            x,
            lanes: graph.lanes(constant)?.to_vec(),
            constant_first: x != a,
        })
    }

    /// The same computation as a `mul` or an `add`.
    fn alternative(&self, graph: &Graph) -> Option<Self> {
        let width = graph.ty(self.x).bits();
        let mapped = |op, flags, lane: &dyn Fn(u128) -> Option<u128>| {
            let lanes =
                self.lanes.iter().map(|each| each.bits().map_or(Some(*each), |bits| lane(bits).map(Lane::Bits)));
            Some(Self { op, flags, x: self.x, lanes: lanes.collect::<Option<_>>()?, constant_first: false })
        };
        match (self.op, self.constant_first) {
            _ if self.lanes.contains(&Lane::Undef) => None,
            // x << n = x * 2ⁿ
            (Binary::Shl, false) => {
                mapped(Binary::Mul, self.flags & Flags::NUW, &|by| (by < width.into()).then(|| 1 << by))
            }
            // 0 - x = x * -1
            (Binary::Sub, true) => mapped(Binary::Mul, Flags::NONE, &|zero| (zero == 0).then_some(ones(width))),
            // x | c = x + c, if they share no bit
            (Binary::Or, false) => {
                let free = if self.flags.has(Flags::DISJOINT) { u128::MAX } else { known(graph, self.x).zeros };
                mapped(Binary::Add, Flags::NUW | Flags::NSW, &|bits| (bits & !free == 0).then_some(bits))
            }
            _ => None,
        }
    }

    /// Its own `x`, written as the same operation. Float arithmetic may change a NaN's bits, so it has no such form.
    fn neutral(&self, width: u32) -> Option<Self> {
        let bits = neutral::value(self.op, self.flags, Type::int(width))
            .filter(|_| !self.op.is_float() && !self.constant_first)?;
        Some(Self { lanes: vec![Lane::Bits(bits); self.lanes.len()], ..self.clone() })
    }

    fn matches(&self, other: &Self) -> bool {
        (self.op, self.constant_first) == (other.op, other.constant_first)
    }
}

fn blend_constants(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (a, b, mask) = graph.shuffle(root.value())?;
    let count = ty.lanes() as i32;
    if graph.ty(a) != ty || defined(mask).any(|(place, index)| index % count != place) {
        return None;
    }
    let (left, right) = match (WithConstant::of(graph, a), WithConstant::of(graph, b)) {
        (Some(left), _) if left.x == b => (left.clone(), left.neutral(ty.bits())?),
        (_, Some(right)) if right.x == a => (right.neutral(ty.bits())?, right),
        (Some(left), Some(right)) if left.matches(&right) => (left, right),
        (Some(left), Some(right)) => match left.alternative(graph).filter(|left| left.matches(&right)) {
            Some(left) => (left, right),
            None => (left.clone(), right.alternative(graph).filter(|right| right.matches(&left))?),
        },
        _ => return None,
    };
    let dying = [a, b].into_iter().filter(|&side| side != left.x && side != right.x && graph.one_use(side)).count();
    let new_shuffles = usize::from(left.x != right.x);
    if dying <= new_shuffles {
        return None;
    }
    // A lane that the mask leaves open follows the first side, whose division has been done without harm.
    let from_right = |lane: usize| mask[lane] >= count;
    let lanes: Vec<Lane> =
        (0..ty.lanes()).map(|lane| if from_right(lane) { right.lanes[lane] } else { left.lanes[lane] }).collect();
    let is_uniform = |lanes: &[Lane]| common_bits(lanes).is_some();
    if (left.op.is_shift() || left.op.can_trap())
        && !left.constant_first
        && is_uniform(&left.lanes)
        && is_uniform(&right.lanes)
        && !is_uniform(&lanes)
    {
        return cx
            .decline(note!("A {} by one amount is much cheaper than by a different amount in each lane.", left.op));
    }
    let blend = (0..ty.lanes()).map(|lane| lane as i32 + if from_right(lane) { count } else { 0 });
    let x = if left.x == right.x { left.x } else { cx.shuffle(left.x, right.x, blend) };
    let constant = cx.constant(ty, lanes);
    let (first, second) = if left.constant_first { (constant, x) } else { (x, constant) };
    let new = cx.binary_flagged(left.op, left.flags & right.flags, first, second);
    cx.replace(new, note!("The lanes taken from {} and {} are all one {} with {}.", a, b, left.op, constant))
}

fn after_operation(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let node = &graph[root];
    let (first, mask) = permutation(graph, node.operands[0])?;
    // Lanes that the shuffle left out must not be divided, nor make the operation wider.
    if matches!(node.op, Op::Binary(op) if op.can_trap()) || graph.ty(first).lanes() > mask.len() {
        return None;
    }
    let mut inputs = Values::new();
    for &operand in &node.operands {
        let (input, own) = permutation(graph, operand)?;
        if !dies_with(graph, operand, root) || own != mask || graph.ty(input) != graph.ty(first) {
            return None;
        }
        inputs.push(input);
    }
    if inputs.iter().all(|&input| input == first) {
        return None;
    }
    let plain = cx.make_with(node.op.clone(), node.flags, graph.ty(first), &inputs);
    let new = cx.permute(plain, mask.iter().copied());
    cx.replace(new, note!("Every operand of {} is shuffled by {}.", root, mask))
}

fn before_operation(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (a, b, mask) = graph.shuffle(root.value())?;
    let (one, two) = (&graph[a.node], &graph[b.node]);
    if !matches!(one.op, Op::Unary(_) | Op::Cast(_)) || one.op != two.op || !graph.one_use(a) || !graph.one_use(b) {
        return None;
    }
    let (x, y) = (one.operands[0], two.operands[0]);
    if graph.ty(x) != graph.ty(y) || graph.ty(x).bits() != ty.bits() || mask.len() > graph.ty(x).lanes() {
        return None;
    }
    let mixed = cx.shuffle(x, y, mask.iter().copied());
    let new = cx.make_with(one.op.clone(), one.flags & two.flags, ty, &[mixed]);
    cx.replace(new, note!("{} and {} do the same to {} and {}, so those are shuffled first.", a, b, x, y))
}

fn compute_in_order(cx: &mut Cx, root: NodeId) -> Answer {
    let (input, mask) = permutation(cx.graph, root.value())?;
    if matches!(cx.graph[input.node].op, Op::Const(_) | Op::Shuffle(_)) {
        return None;
    }
    let new = reordered(cx, input, root, mask, 4, &mut 1)?;
    cx.replace(new, note!("{} can be computed in the order {} from the start.", input, mask))
}

/// The items in the order of a mask, with `undefined` where it names none.
fn permuted<T: Copy>(items: &[T], mask: &[i32], undefined: T) -> impl Iterator<Item = T> {
    mask.iter().map(move |&index| usize::try_from(index).map_or(undefined, |index| items[index]))
}

/// `value` shuffled by `mask`, with no more instructions than it has now. `shuffles` is how many may be changed.
fn reordered(cx: &mut Cx, value: Value, user: NodeId, mask: &[i32], depth: u32, shuffles: &mut u32) -> Option<Value> {
    let graph = cx.graph;
    let node = &graph[value.node];
    let own = graph.ty(value);
    if !own.is_vector() {
        return Some(value);
    }
    let ty = own.times(mask.len());
    if let Some(lanes) = graph.lanes(value) {
        return Some(cx.constant(ty, permuted(lanes, mask, Lane::Poison)));
    }
    if !dies_with(graph, value, user) {
        return None;
    }
    if let Some((a, b, inner)) = graph.shuffle(value) {
        *shuffles = shuffles.checked_sub(1)?;
        return Some(cx.shuffle(a, b, permuted(inner, mask, NO_LANE)));
    }
    if graph.insert_of(value).is_some() {
        return reordered_inserts(cx, value, mask);
    }
    let safe = match node.op {
        Op::Binary(op) => !op.can_trap() || !mask.contains(&NO_LANE),
        Op::Unary(_) | Op::Ternary(_) | Op::Cast(_) | Op::Compare(_) | Op::Select => true,
        _ => false,
    };
    if !safe || depth == 0 || mask.len() > own.lanes() {
        return None;
    }
    let mut operands = Values::new();
    for (place, &operand) in node.operands.iter().enumerate() {
        operands.push(match node.operands[..place].iter().position(|&earlier| earlier == operand) {
            Some(earlier) => operands[earlier],
            None => reordered(cx, operand, value.node, mask, depth - 1, shuffles)?,
        });
    }
    Some(cx.make_with(node.op.clone(), node.flags, ty, &operands))
}

/// A short chain of inserts into a constant, of which the mask takes no scalar twice.
fn reordered_inserts(cx: &mut Cx, mut value: Value, mask: &[i32]) -> Option<Value> {
    let graph = cx.graph;
    let mut inserts = Vec::new();
    while inserts.len() < 16
        && let Some((base, scalar, lane)) = graph.insert_of(value)
    {
        let mut places = (0..mask.len()).filter(|&place| mask[place] == lane as i32);
        inserts.push((scalar, places.next()));
        let is_taken_twice = places.next().is_some();
        if is_taken_twice || !(graph.one_use(base) || graph.is_constant(base)) {
            return None;
        }
        value = base;
    }
    let lanes = graph.lanes(value)?;
    let mut vector = cx.constant(graph.ty(value).times(mask.len()), permuted(lanes, mask, Lane::Poison));
    for (scalar, place) in inserts.into_iter().rev() {
        if let Some(place) = place {
            vector = cx.insert(vector, scalar, place);
        }
    }
    Some(vector)
}

fn across_bitcast(cx: &mut Cx, root: NodeId) -> Answer {
    let graph = cx.graph;
    let ty = graph[root].ty();
    let (middle, outer) = permutation(graph, root.value())?;
    let (source, inner) = permutation(graph, graph.bitcast(middle)?)?;
    let (own, other) = (ty.bits() as usize, graph.ty(source).bits() as usize);
    let unit = own.min(other);
    if !own.max(other).is_multiple_of(unit) {
        return None;
    }
    let pieces = ty.size() as usize / unit;
    // The piece of its input that a shuffle of lanes of `width` bits puts at `piece`.
    let back = |mask: &[i32], width: usize, piece: usize| {
        let per_lane = width / unit;
        usize::try_from(mask[piece / per_lane]).ok().map(|lane| lane * per_lane + piece % per_lane)
    };
    let origin = |piece: usize| back(inner, other, back(outer, own, piece)?);
    let agrees = |with: &dyn Fn(usize) -> Option<usize>| {
        (0..pieces).all(|piece| origin(piece).is_none_or(|origin| Some(origin) == with(piece)))
    };
    if graph.ty(source).size() == ty.size() && agrees(&Some) {
        let new = cx.bitcast(source, ty);
        return cx.replace(new, note!("{} puts every bit of {} back where it was.", root, source));
    }
    // Or else every piece comes from its own place in one lane of the source, which makes a splat of that lane.
    let per_lane = other / unit;
    if !pieces.is_multiple_of(per_lane) || !graph.one_use(middle) {
        return None;
    }
    let lane = (0..pieces).find_map(origin)? / per_lane;
    if !agrees(&|piece| Some(lane * per_lane + piece % per_lane)) {
        return None;
    }
    let splat = cx.permute(source, vec![lane as i32; pieces / per_lane]);
    let new = cx.bitcast(splat, ty);
    cx.replace(new, note!("{} holds nothing but lane {} of {}, over and over.", root, lane, source))
}
