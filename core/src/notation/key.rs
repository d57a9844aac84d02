//! What a case demands of the nodes near its root, small enough to be tested without reading the case.

use super::{Case, Form, Term, TermId};
use crate::graph::{Binary, Flags, Graph, Node, Op, Opcode, Ternary, Unary, Value};
use smallvec::SmallVec;

/// A set of marks. A case can match only at a node that has all of its own.
pub type Key = u64;

/// The marks of the operands' kinds come first, then those of their operands, then these.
const KINDS: u8 = 29;
const FLAGS: [Flags; 5] = [Flags::NUW, Flags::NSW, Flags::EXACT, Flags::DISJOINT, Flags::NNAN];
const REPEATS: Key = 1 << 63;

/// A number below 128 for the kind of an operation. A comparison keeps it when it is turned round or inverted.
pub fn head(op: &Op) -> u8 {
    const UNARY: usize = Binary::NAMES.len();
    const TERNARY: usize = UNARY + Unary::NAMES.len();
    const COMPARE: usize = TERNARY + Ternary::NAMES.len();
    const OTHERS: usize = COMPARE + 4;
    const CASTS: usize = OTHERS + Opcode::Reduce as usize + 2;
    let number = match *op {
        Op::Binary(op) => op as usize,
        Op::Unary(op) => UNARY + op as usize,
        Op::Ternary(op) => TERNARY + op as usize,
        Op::Cast(cast) => CASTS + cast as usize,
        Op::Compare(predicate) if predicate.is_float() => COMPARE,
        Op::Compare(predicate) if predicate.is_equality() => COMPARE + 1,
        Op::Compare(predicate) => COMPARE + 2 + usize::from(predicate.is_signed()),
        _ => OTHERS + (op.opcode() as usize).min(Opcode::Reduce as usize + 1),
    };
    number as u8
}

/// `depth` is 0 for an operand of the root, and 1 for an operand of that. No case asks for a parameter or a load.
fn kind_mark(op: &Op, depth: u8) -> Key {
    let kind = match op {
        Op::Const(_) => 0,
        Op::Param(_) | Op::Load(_) | Op::Phi(_) | Op::Call(_) | Op::Intrinsic(_) => return 0,
        _ => 1 + head(op) % (KINDS - 1),
    };
    1 << (kind + depth * KINDS)
}

fn flag_marks(flags: Flags) -> Key {
    (2 * KINDS..).zip(FLAGS).fold(0, |marks, (place, flag)| marks | Key::from(flags.has(flag)) << place)
}

fn repeats<T: PartialEq>(values: &[T]) -> Key {
    if (1..values.len()).any(|at| values[..at].contains(&values[at])) { REPEATS } else { 0 }
}

pub fn key(graph: &Graph, root: &Node) -> Key {
    let (mut marks, mut flags, mut values) = (0, root.flags, SmallVec::<[Value; 12]>::new());
    for &operand in root.operands.iter().take(3) {
        let node = &graph[operand.node];
        flags = flags | node.flags;
        let below = node.operands.iter().take(3).map(|&value| (value, 1));
        for (value, depth) in below.chain([(operand, 0)]) {
            marks |= kind_mark(&graph[value.node].op, depth);
            values.push(value);
        }
    }
    marks | flag_marks(flags) | repeats(&values)
}

impl Case {
    /// The operations that a term of the source can match. A call has none.
    fn matching(&self, term: &Term) -> Vec<Op> {
        let mut ops = Vec::from_iter(term.op().cloned());
        match term.form {
            Form::Logic(op) => ops.push(Op::Binary(op)),
            Form::Op(Op::Binary(Binary::Sub)) if self[term.operands[1]].is_constant => {
                ops.push(Op::Binary(Binary::Add))
            }
            _ => {}
        }
        ops
    }

    /// Those that its root can match.
    pub fn opcodes(&self) -> Vec<Opcode> {
        match self[self.source].form {
            Form::Call(_) => vec![Opcode::Intrinsic, Opcode::Composite, Opcode::Math],
            _ => self.matching(&self[self.source]).iter().map(Op::opcode).collect(),
        }
    }
}

#[allow(dead_code, reason = "the build script uses it")]
impl Case {
    /// The kinds of operation that its root can match.
    pub fn heads(&self) -> Vec<u8> {
        self.matching(&self[self.source]).iter().map(head).collect()
    }

    pub fn key(&self) -> Key {
        let (mut marks, mut flags, mut values) = (0, self[self.source].flags, Vec::new());
        for operand in self.real_operands(self.source) {
            flags = flags | self[operand].flags;
            for (id, depth) in self.real_operands(operand).map(|id| (id, 1)).chain([(operand, 0)]) {
                marks |= match &self.matching(&self[id])[..] {
                    _ if self[id].is_constant => kind_mark(&Op::Const([].into()), depth),
                    [only] => kind_mark(only, depth),
                    _ => 0,
                };
                values.extend((!self[id].is_constant).then_some(id));
            }
        }
        marks | flag_marks(flags) | repeats(&values)
    }

    /// Those that the node has, whichever way the term is matched.
    fn real_operands(&self, id: TermId) -> impl Iterator<Item = TermId> {
        let term = &self[id];
        let is_implied = move |operand: TermId| matches!(term.form, Form::Logic(_)) && self[operand].is_constant;
        let is_real = move |&operand: &TermId| !term.is_constant && !is_implied(operand);
        term.operands.iter().copied().filter(is_real)
    }
}
