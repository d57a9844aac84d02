//! How a target writes assembly.
//!
//! An instruction's template is its lines, joined by `"; "`. In a line, `$0` to `$9` stand for the slots, `$d` to `$g`
//! for the results, `$a` for the address, `$t` for a branch's target, and `$i` for a shuffle's immediate (`$h` and `$l`
//! for its high and low four bits). A letter after a colon picks a view of a register, as in `$0:w`. The mnemonic
//! `je|jne` is the first to branch when the condition holds, and the second otherwise. Of `A || B || C`, the first is
//! used if the result is in the register of the tied slot (or of slot 0), the second for the next slot, and the last otherwise.

use crate::graph::{Address, Register, Type};

/// What a placeholder stands for.
#[derive(Clone, Debug)]
pub enum Operand {
    Register(Register, Type),
    Immediate(i128),
    Memory {
        base: Register,
        index: Option<Register>,
        address: Address,
        bytes: u32,
    },
    /// A label of the constant pool.
    Pooled {
        label: String,
        bytes: u32,
    },
    Symbol {
        name: String,
        offset: i64,
    },
    /// An offset from the stack pointer.
    Frame(i32),
    Label(String),
}

/// What a function keeps on the stack.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The callee-saved registers that it uses.
    pub saved: Vec<Register>,
    /// Its outgoing arguments, stack slots and spills, in bytes; a multiple of 16.
    pub locals: u32,
    pub calls: bool,
}

/// Each method that takes `out` appends whole instructions to it.
pub trait Syntax {
    /// The lines that open a file.
    fn file_header(&self) -> &'static [&'static str];
    fn comment_marker(&self) -> &'static str;
    /// In bytes.
    fn function_alignment(&self) -> u32 {
        16
    }
    /// A vector register, as comments name it.
    fn name(&self, register: Register) -> String;
    /// One line of a template.
    fn instruction(&self, line: &str, operand: &dyn Fn(char) -> Operand, out: &mut Vec<String>);
    /// A whole register to another, or to or from the stack.
    fn copy(&self, from: Operand, to: Operand, out: &mut Vec<String>);
    fn jump(&self, label: &str, out: &mut Vec<String>);
    /// `vector_arguments` is given if the callee is variadic.
    fn call(&self, callee: &str, near: bool, vector_arguments: Option<usize>, out: &mut Vec<String>);
    fn trap(&self, out: &mut Vec<String>);
    /// The offsets from the stack pointer of the locals, and of the arguments that the caller put on the stack.
    fn layout(&self, frame: &Frame) -> (i32, i32);
    fn prologue(&self, frame: &Frame, out: &mut Vec<String>);
    /// It ends with the return.
    fn epilogue(&self, frame: &Frame, out: &mut Vec<String>);
    /// One line on what a mnemonic does.
    fn help(&self, mnemonic: &str) -> Option<String>;
}

/// Replaces each placeholder by what `fill` makes of its name and view.
pub fn substitute(template: &str, fill: impl Fn(char, Option<char>) -> String) -> String {
    let mut pieces = template.split('$');
    let mut text = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let bytes = piece.as_bytes();
        let view = (bytes.get(1) == Some(&b':')).then(|| char::from(bytes[2]));
        text += &fill(char::from(bytes[0]), view);
        text += &piece[if view.is_some() { 3 } else { 1 }..];
    }
    text
}
