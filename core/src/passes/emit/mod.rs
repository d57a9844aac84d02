//! Writing the assembly file.

mod data;
mod frame;
mod function;
mod lanes;
mod pool;
mod symbols;
mod uppers;

pub use data::{obstacle_to_defining, variable};
pub use function::function;
pub use symbols::{declare, import};

use crate::graph::NodeId;
use crate::isa::Syntax;
use crate::rewrite::prelude::{Phase, Rule};

pub static RULE: Rule = Rule {
    id: "emit",
    title: "Write the assembly",
    why: "Each instruction is printed with its registers, inside a frame that holds the spills and saves what the \
          caller expects to keep. Constants go into a read-only pool.",
    llvm: "PrologEpilogInserter, AsmPrinter",
    phases: &[Phase::Emit],
    example: "%r = add i32 %x, %y",
    ..Rule::REQUIRED
};

#[derive(Clone)]
pub struct Line {
    pub text: String,
    pub is_instruction: bool,
    pub node: Option<NodeId>,
    /// The states in which it is there.
    pub states: std::ops::Range<u32>,
}

impl Line {
    fn other(text: impl Into<String>) -> Self {
        Self { text: text.into(), is_instruction: false, node: None, states: 0..u32::MAX }
    }
}

pub fn file_header(syntax: &dyn Syntax) -> impl Iterator<Item = Line> {
    syntax.file_header().iter().map(|&line| Line::other(line))
}

pub fn file_footer() -> Line {
    Line::other("\t.section\t.note.GNU-stack,\"\",@progbits")
}

pub fn comment(syntax: &dyn Syntax, text: &str) -> Line {
    Line::other(format!("\t{} {}", syntax.comment_marker(), escaped(text)))
}

/// Any text, with all but the bytes that `keeps` spelt out in hexadecimal.
fn spelt_out(text: &str, keeps: impl Fn(u8) -> bool) -> String {
    let mut spelt = String::with_capacity(text.len());
    for byte in text.bytes() {
        if keeps(byte) {
            spelt.push(byte.into());
        } else {
            spelt += &format!("_{byte:02X}_");
        }
    }
    spelt
}

/// Any text, as a comment can hold it.
fn escaped(text: &str) -> String {
    spelt_out(text, |byte| byte.is_ascii_graphic() && !b"\"\\".contains(&byte) || byte == b' ')
}

fn numbers(bits: u32, items: impl Iterator<Item = String>) -> Line {
    let name = ["byte", "short", "long", "quad"][bits.ilog2() as usize - 3];
    Line::other(format!("\t.{name}\t{}", items.collect::<Vec<_>>().join(", ")))
}
