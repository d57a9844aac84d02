//! How a target writes assembly.
//!
//! An instruction's template is its lines, joined by `"; "`. In a line, `$0` to `$9` stand for the slots, `$d` to `$g`
//! for the results, `$a` for the address, `$t` for a branch's target, and `$i` for a shuffle's immediate (`$h` and `$l`
//! for its high and low four bits). A letter after a colon picks a view of a register, as in `$0:w`. The mnemonic
//! `je|jne` is the first to branch when the condition holds, and the second otherwise. Of `A || B || C`, the first is
//! used if the result is in the register of the tied slot (or of slot 0), the second for the next slot, and the last otherwise.

use crate::graph::{Address, Feature, Fence, Mode, PAGE_BYTES, Register, Type};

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

#[derive(Clone, Copy)]
pub enum Callee<'a> {
    /// With whether it is in the same linked object.
    Symbol {
        name: &'a str,
        near: bool,
    },
    Register(Register),
}

/// What a function keeps on the stack.
#[derive(Clone, Debug, Default)]
pub struct Frame {
    /// The callee-saved registers that it uses.
    pub saved: Vec<Register>,
    /// Its outgoing arguments, stack slots and spills, in bytes; a multiple of the stack's alignment.
    pub locals: u32,
    pub calls: bool,
    pub no_red_zone: bool,
    pub probes: bool,
    /// What the prologue must align the stack pointer to, if that is more than the convention does.
    pub realign: Option<u32>,
}

impl Frame {
    /// How many bytes of the locals the prologue must reserve a page at a time, touching each.
    pub fn probed(&self) -> u32 {
        if self.probes { self.locals / PAGE_BYTES * PAGE_BYTES } else { 0 }
    }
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
    /// The line that must come before the instructions of a feature, if the assembler needs one.
    fn enable(&self, _feature: Feature) -> Option<String> {
        None
    }
    /// Whether an operand with this name would be read as a register or a keyword.
    fn reserves(&self, name: &str) -> bool;
    /// The lines between which a directive can name any symbol, if it cannot everywhere.
    fn shield(&self) -> Option<[&'static str; 2]> {
        None
    }
    /// The directive that marks a function with vectors in its signature, if the linker must know of those.
    fn vector_function_mark(&self) -> Option<&'static str> {
        None
    }
    /// So many bytes of a vector register, as comments name them.
    fn name(&self, register: Register, bytes: u32) -> String;
    /// Any register, as an instruction on this type names it.
    fn register_name(&self, register: Register, ty: Type) -> String {
        let mut lines = Vec::new();
        self.instruction("name $0", &|_| Operand::Register(register, ty), &mut lines);
        lines.concat().trim_start_matches("name").trim().trim_start_matches('%').into()
    }
    /// One line of a template.
    fn instruction(&self, line: &str, operand: &dyn Fn(char) -> Operand, out: &mut Vec<String>);
    /// A whole register to another, or to or from the stack.
    fn copy(&self, from: Operand, to: Operand, out: &mut Vec<String>);
    /// Only a vector unit that must be told how many lanes to work on has a mode.
    fn set_mode(&self, _mode: Mode, _out: &mut Vec<String>) {}
    fn jump(&self, label: &str, out: &mut Vec<String>);
    /// Across how many lines a branch and a jump are sure to reach.
    fn reach(&self) -> usize {
        usize::MAX
    }
    /// A jump that reaches across any function.
    fn far_jump(&self, label: &str, out: &mut Vec<String>) {
        self.jump(label, out);
    }
    /// `vector_arguments` is given if the callee is variadic.
    fn call(&self, callee: Callee, vector_arguments: Option<usize>, out: &mut Vec<String>);
    /// `None` if the processor keeps that order by itself.
    fn fence(&self, fence: Fence) -> Option<&'static str>;
    /// Before control goes to code that may know only the low halves of the vector registers.
    fn clear_upper_halves(&self, _out: &mut Vec<String>) {}
    fn trap(&self, out: &mut Vec<String>);
    /// The offsets from the stack pointer of the locals, and of the arguments that the caller put on the stack. In a frame
    /// that is realigned, the second is from the frame pointer.
    fn layout(&self, frame: &Frame) -> (i32, i32);
    fn prologue(&self, frame: &Frame, out: &mut Vec<String>);
    /// It ends with the return.
    fn epilogue(&self, frame: &Frame, out: &mut Vec<String>);
    /// Copies the C library's secret word to the stack, after the prologue.
    fn set_guard(&self, slot: Operand, out: &mut Vec<String>);
    /// Ends the program unless the word is still there, before the epilogue.
    fn check_guard(&self, slot: Operand, out: &mut Vec<String>);
    /// One line on what a mnemonic does.
    fn help(&self, mnemonic: &str) -> Option<String>;
}

/// Room for nearly any line, with its comment.
pub const LINE_BYTES: usize = 64;

/// An instruction, with each placeholder among its operands replaced by what `fill` makes of its name and view.
pub fn substitute(mnemonic: &str, operands: &str, fill: impl Fn(char, Option<char>) -> String) -> String {
    let mut line = String::with_capacity(LINE_BYTES);
    line.extend([mnemonic, "\t"]);
    let mut rest = operands.chars();
    while let Some(next) = rest.next() {
        if next == '$'
            && let Some(name) = rest.next()
        {
            let view = if rest.as_str().starts_with(':') { rest.nth(1) } else { None };
            line += &fill(name, view);
        } else {
            line.push(next);
        }
    }
    line
}

/// A register's name, from its letters and its number.
pub fn numbered(letters: &[char], number: u8) -> String {
    let mut name = String::with_capacity(8);
    name.extend(letters);
    if number >= 10 {
        name.push(char::from(b'0' + number / 10));
    }
    name.push(char::from(b'0' + number % 10));
    name
}

/// Whether a name is one of `stems` and then a number, as `xmm12` is.
pub fn is_numbered(name: &str, stems: &[&str]) -> bool {
    let stem = name.trim_end_matches(|each: char| each.is_ascii_digit());
    stem.len() < name.len() && stems.contains(&stem)
}
