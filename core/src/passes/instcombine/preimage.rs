//! Reads a flag as a test of one value: the set of its bit patterns on which the flag is true.
//!
//! An operation with a constant is monotonic on a few stretches of its operand. So a set of its results is pulled back
//! to a set of operands by bisection, with the interpreter's own arithmetic.

use super::classes::{allowed, classes};
use crate::analysis::range::{Range, never_wraps, range};
use crate::analysis::set::Set;
use crate::eval::fold_lane;
use crate::rewrite::prelude::*;
use Binary::*;

/// How many operations are looked through.
const DEPTH: usize = 5;
/// A stretch of at most so many numbers is tried one by one.
const FEW: u128 = 128;
/// No test can be made of a set with more runs than this.
const MOST_RUNS: usize = 8;

/// The flag is true where `x` is in `yes`, and false where it is in `no`. Elsewhere it may be taken as either.
#[derive(Clone)]
pub struct Reading {
    pub x: Value,
    pub yes: Set,
    pub no: Set,
}

impl Reading {
    pub fn inverted(self) -> Self {
        Self { yes: self.no, no: self.yes, ..self }
    }
}

/// The one operand of a value that is not a constant.
pub fn source(graph: &Graph, value: Value) -> Option<Value> {
    let node = &graph[value.node];
    if !matches!(node.op.opcode(), Opcode::Unary | Opcode::Binary | Opcode::Cast | Opcode::Compare)
        && !matches!(node.op, Op::Bitcast | Op::Composite(_))
    {
        return None;
    }
    let x = match node.operands[..] {
        [x] => x,
        [x, y] if x == y || graph.splat(y).is_some() => x,
        [constant, x] if graph.splat(constant).is_some() => x,
        _ => return None,
    };
    let ty = graph.ty(x);
    let keeps_lanes = ty.lanes() == graph.ty(value).lanes() && ty.is_vector() == graph.ty(value).is_vector();
    (keeps_lanes && (ty.is_int() || ty.is_float()) && !graph.is_constant(x)).then_some(x)
}

/// The values that a flag is computed from, nearest first.
pub fn sources(graph: &Graph, flag: Value) -> impl Iterator<Item = Value> {
    std::iter::successors(source(graph, flag), |&value| source(graph, value)).take(DEPTH)
}

/// A reading for each of the flag's sources, as far as there is one. `within` narrows what one of them may be.
pub fn readings(cx: &Cx, flag: Value, within: Option<(Value, &Set)>) -> Vec<Reading> {
    let mut all: Vec<Reading> = Vec::new();
    let own = Reading { x: flag, yes: Set::between(1, 1), no: Set::between(0, 0) };
    for x in sources(cx.graph, flag) {
        let mut domain = domain(cx, x);
        if let Some((_, set)) = within.filter(|within| within.0 == x) {
            domain = domain.intersection(set);
        }
        let Some(next) = pull_back(cx, all.last().unwrap_or(&own), x, &domain) else { break };
        all.push(next);
    }
    all
}

fn domain(cx: &Cx, x: Value) -> Set {
    match cx.graph.ty(x).format() {
        Some(format) => Set::of_classes(format, classes(cx, x)),
        None => range(cx.graph, x).into(),
    }
}

fn pull_back(cx: &Cx, result: &Reading, x: Value, domain: &Set) -> Option<Reading> {
    let graph = cx.graph;
    let node = &graph[result.x.node];
    if cx.setting.odd_floats && graph.reads_float_mode(result.x.node) {
        return None;
    }
    let reading = match node.op {
        Op::Bitcast => Reading { x, ..result.clone() },
        Op::Compare(_) | Op::Composite(_) => {
            let mut holds = true_set(graph, result.x, x)?;
            let mut fails = domain.without(&holds);
            if let Some(format) = graph.ty(x).format() {
                let broken = Set::of_classes(format, !allowed(node.flags));
                (holds, fails) = (holds.without(&broken), fails.without(&broken));
            }
            let part = |set: &Set| match [0, 1].map(|bit| set.contains(bit)) {
                [true, true] => domain.clone(),
                [true, _] => fails.clone(),
                [_, true] => holds.clone(),
                _ => Set::default(),
            };
            Reading { x, yes: part(&result.yes), no: part(&result.no) }
        }
        _ => Function::new(graph, node, x).pull_back(result, domain)?,
    };
    let is_simple = reading.yes.runs().len() <= MOST_RUNS && reading.no.runs().len() <= MOST_RUNS;
    is_simple.then(|| Reading { x, yes: reading.yes.intersection(domain), no: reading.no.intersection(domain) })
}

/// Where a comparison, a class test or an overflow check of `x` is true.
fn true_set(graph: &Graph, flag: Value, x: Value) -> Option<Set> {
    let node = &graph[flag.node];
    let ty = graph.ty(x);
    let [first, second] = node.operands[..] else { return None };
    match (&node.op, ty.format()) {
        _ if first != x => None,
        (&Op::Compare(predicate), None) => Some(Set::satisfying(predicate, graph.splat(second)?, ty.bits())),
        (&Op::Compare(predicate), Some(format)) => {
            let mut outcomes = predicate.outcomes();
            // A number is equal to itself, wherever it lies.
            if second == x {
                outcomes = outcomes & 8 | ((outcomes & 1) * 7);
            }
            let parts = Set::around(format, graph.splat(second).unwrap_or(0));
            let chosen = (0..4).filter(|part| outcomes >> part & 1 != 0);
            Some(chosen.fold(Set::default(), |set, part| set.union(&parts[part])))
        }
        (Op::Composite(composite), Some(format)) if composite.is_class_test() => {
            Some(Set::of_classes(format, graph.splat(second)? as u16))
        }
        (Op::Composite(composite), None) if flag.result == 1 && second != x => {
            let (op, with_sign) = composite.checked()?;
            let flags = if with_sign { Flags::NSW } else { Flags::NUW };
            let function = Function { op: Op::Binary(op), flags, ..Function::new(graph, node, x) };
            let mut overflows = Set::between(0, ones(ty.bits()));
            for (first, last) in halves(&overflows.clone(), ty).filter_map(|half| function.defined_part(half)) {
                overflows = overflows.without(&Set::between(first, last));
            }
            Some(overflows)
        }
        _ => None,
    }
}

/// The runs of a set, cut where the sign changes.
fn halves(set: &Set, ty: Type) -> impl Iterator<Item = (u128, u128)> {
    let sign = sign_bit(ty.bits());
    set.runs()
        .iter()
        .flat_map(move |run| [(run.0, run.1.min(sign - 1)), (run.0.max(sign), run.1)])
        .filter(|run| run.0 <= run.1)
}

/// The least number of `first..=last` that passes a test, which all above it pass too.
fn bisect(mut first: u128, mut last: u128, passes: &dyn Fn(u128) -> bool) -> Option<u128> {
    if passes(first) {
        return Some(first);
    }
    if !passes(last) {
        return None;
    }
    while last - first > 1 {
        let middle = first + (last - first) / 2;
        if passes(middle) { last = middle } else { first = middle }
    }
    Some(last)
}

/// An operation, as a function of its one variable.
struct Function {
    op: Op,
    flags: Flags,
    from: Type,
    to: Type,
    /// `None` is the variable.
    operands: Vec<Option<u128>>,
    is_exact: bool,
}

impl Function {
    fn new(graph: &Graph, node: &Node, x: Value) -> Self {
        // The promises that are kept on one interval of each sign.
        let flags = node.flags & (Flags::NUW | Flags::NSW | Flags::NNEG | Flags::EDGE_IS_POISON);
        let operands = node.operands.iter().map(|&operand| graph.splat(operand)).collect();
        let is_exact = node.flags.has(Flags::EXACT);
        Self { op: node.op.clone(), flags, from: graph.ty(x), to: node.ty(), operands, is_exact }
    }

    fn at(&self, x: u128) -> Option<u128> {
        let operand = |constant: &Option<u128>| (self.from, Lane::Bits(constant.unwrap_or(x)));
        let operands = [operand(&self.operands[0]), operand(self.operands.last()?)];
        fold_lane(&self.op, self.flags, self.to, &operands[..self.operands.len()])?.bits()
    }

    /// The part of a stretch of one sign that gives neither poison nor a trap. It lies at one end.
    fn defined_part(&self, (first, last): (u128, u128)) -> Option<(u128, u128)> {
        if self.at(last).is_some() {
            return Some((bisect(first, last, &|x| self.at(x).is_some())?, last));
        }
        let end = bisect(first, last, &|x| self.at(x).is_none())?;
        (end > first).then(|| (first, end - 1))
    }

    /// Whether the result rises or falls over a stretch of one sign, if it does so steadily and for less than one turn.
    fn rises(&self, first: u128, last: u128) -> Option<bool> {
        let width = self.from.bits();
        let stretch = Range::new(first, last, width);
        let is_negative = |bits: u128| bits & sign_bit(width) != 0;
        // The bits that change within the stretch, and whether a mask has only the lowest of them.
        let varying = ones(128 - (first ^ last).leading_zeros());
        let is_low = |mask: u128| (mask & varying).wrapping_add(1) & mask & varying == 0;
        let keeps =
            |op, flag, bits| self.flags.has(flag) || never_wraps(op, flag, stretch, Range::exactly(bits, width));
        match (&self.op, &self.operands[..]) {
            (&Op::Binary(op), &[None, Some(bits)]) => match op {
                Add | Sub | LShr | AShr | UDiv | UMin | UMax | SMin | SMax => Some(true),
                UAddSat | USubSat | SAddSat | SSubSat => Some(true),
                Mul | Shl if keeps(op, Flags::NUW, bits) => Some(true),
                Mul | Shl if keeps(op, Flags::NSW, bits) => Some(op == Shl || !is_negative(bits)),
                SDiv => Some(!is_negative(bits)),
                And if is_low(!bits) => Some(true),
                Or if is_low(bits) => Some(true),
                Xor if bits & varying == 0 || !bits & varying == 0 => Some(bits & varying == 0),
                _ => None,
            },
            (Op::Binary(Sub | UDiv | USubSat | SSubSat), [Some(_), None]) | (Op::Unary(Unary::Ctlz), _) => Some(false),
            (Op::Unary(Unary::Abs) | Op::Cast(Cast::SiToFp), _) => Some(!is_negative(first)),
            (Op::Unary(Unary::FAbs | Unary::FNeg) | Op::Cast(Cast::ZExt | Cast::SExt | Cast::UiToFp), _) => Some(true),
            (Op::Cast(Cast::FpExt), _) => Some(true),
            (Op::Cast(Cast::Trunc), _) if last - first <= ones(self.to.bits()) => Some(true),
            _ => None,
        }
    }

    fn pull_back(&self, result: &Reading, domain: &Set) -> Option<Reading> {
        let mut reading = Reading { x: result.x, yes: Set::default(), no: Set::default() };
        let mut domain = domain.clone();
        match (&self.op, self.from.format()) {
            (Op::Unary(Unary::FAbs | Unary::FNeg), _) | (_, None) => {}
            // A NaN may become any other.
            (Op::Cast(Cast::FpExt), Some(format)) => {
                let [before, after] = [format, self.to.format()?].map(|format| Set::of_classes(format, class::NAN));
                match [&result.yes, &result.no].map(|set| set.meets(&after)) {
                    [true, true] => return None,
                    [true, _] => reading.yes = before.clone(),
                    _ => reading.no = before.clone(),
                }
                domain = domain.without(&before);
            }
            _ => return None,
        }
        if self.operands == [None, None] {
            return None;
        }
        for (first, last) in halves(&domain, self.from).filter_map(|half| self.defined_part(half)) {
            let rises = self.rises(first, last);
            if rises.is_none() && last - first >= FEW {
                return None;
            }
            for (results, operands) in [(&result.yes, &mut reading.yes), (&result.no, &mut reading.no)] {
                match rises {
                    Some(rises) => self.add_monotonic(first, last, rises, results, operands)?,
                    None => self.add_each(first, last, results, operands),
                }
            }
        }
        Some(reading)
    }

    fn add_each(&self, first: u128, last: u128, results: &Set, operands: &mut Set) {
        for x in (first..=last).filter(|&x| self.at(x).is_some_and(|bits| results.contains(bits))) {
            operands.add(x, x);
        }
    }

    fn add_monotonic(&self, first: u128, last: u128, rises: bool, results: &Set, operands: &mut Set) -> Option<()> {
        let width = self.to.bits();
        let origin = self.at(first)?;
        // How far the result has moved from where it starts.
        let moved = |range: Range| if rises { range.plus(origin.wrapping_neg()) } else { range.negated().plus(origin) };
        let distance = |x: u128| moved(Range::exactly(self.at(x).unwrap_or(origin), width)).start;
        let mut distances = Set::default();
        results.runs().iter().for_each(|run| distances.add_range(moved(Range::new(run.0, run.1, width))));
        for &(near, far) in distances.runs() {
            let Some(start) = bisect(first, last, &|x| distance(x) >= near) else { break };
            let end = bisect(start, last, &|x| distance(x) > far);
            if end != Some(start)
                && let Some((start, end)) = self.multiples(start, end.map_or(last, |end| end - 1))
            {
                operands.add(start, end);
            }
        }
        Some(())
    }

    /// Under `exact`, a run shrinks to the multiples of the divisor that have its quotients.
    fn multiples(&self, first: u128, last: u128) -> Option<(u128, u128)> {
        let (&Op::Binary(op), &[None, Some(by)], true) = (&self.op, &self.operands[..], self.is_exact) else {
            return Some((first, last));
        };
        let divisor = if op.is_shift() { 1 << by } else { by };
        let multiple =
            |x: u128| self.at(x).map_or(x, |quotient| quotient.wrapping_mul(divisor) & ones(self.from.bits()));
        let inside = |x: u128| Some(multiple(x)).filter(|multiple| (first..=last).contains(multiple));
        if self.at(first) == self.at(last) {
            return inside(first).map(|only| (only, only));
        }
        Some((inside(first).unwrap_or(first), inside(last).unwrap_or(last)))
    }
}
