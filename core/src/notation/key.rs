//! What a case demands of its root and of that node's operands, small enough to be tested without reading the case.

use super::{Case, Form, Term};
use crate::graph::{Binary, Graph, Node, Op, Opcode, Ternary, Unary};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Key {
    pub root: u8,
    /// Each of these bits must be that of some operand.
    pub operands: u32,
}

/// A number below 128 for the kind of an operation.
pub fn head(op: &Op) -> u8 {
    const UNARY: usize = Binary::NAMES.len();
    const TERNARY: usize = UNARY + Unary::NAMES.len();
    const OTHERS: usize = TERNARY + Ternary::NAMES.len();
    const CASTS: usize = OTHERS + Opcode::Reduce as usize + 2;
    let number = match *op {
        Op::Binary(op) => op as usize,
        Op::Unary(op) => UNARY + op as usize,
        Op::Ternary(op) => TERNARY + op as usize,
        Op::Cast(cast) => CASTS + cast as usize,
        Op::Compare(predicate) if predicate.is_float() => OTHERS,
        _ => OTHERS + (op.opcode() as usize).min(Opcode::Reduce as usize + 1),
    };
    number as u8
}

fn bit(head: u8) -> u32 {
    1 << (head % 29)
}

/// The bits of a node's operands.
pub fn heads(graph: &Graph, node: &Node) -> u32 {
    node.operands.iter().fold(0, |bits, operand| bits | bit(head(&graph[operand.node].op)))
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
    /// One for each operation that its root can match.
    pub fn keys(&self) -> Vec<Key> {
        let root = &self[self.source];
        let count = if matches!(root.form, Form::Logic(_)) { 1 } else { root.operands.len() };
        let operands = root.operands[..count].iter().fold(0, |bits, &id| match &self.matching(&self[id])[..] {
            _ if self[id].is_constant => bits | bit(head(&Op::Const([].into()))),
            [only] => bits | bit(head(only)),
            _ => bits,
        });
        self.matching(root).iter().map(|op| Key { root: head(op), operands }).collect()
    }
}
