//! Writing the assembly file.

mod data;
mod frame;
mod function;

pub use data::{reachable, variable};
pub use function::function;

use crate::graph::{Linkage, NodeId};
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

/// Any text, with everything that could end a comment or a quoted name spelt out as in IR.
fn escaped(text: &str) -> String {
    let byte = |byte: u8| {
        if byte.is_ascii_graphic() && !b"\"\\".contains(&byte) || byte == b' ' {
            char::from(byte).to_string()
        } else {
            format!("_{byte:02X}_")
        }
    };
    text.bytes().map(byte).collect()
}

/// A global's name, as the assembler must see it.
fn symbol(name: &str) -> String {
    let name = name.strip_prefix('\u{1}').unwrap_or(name);
    let is_plain = |byte: u8| byte.is_ascii_alphanumeric() || b"_.".contains(&byte);
    match name.bytes().all(is_plain) && !name.starts_with(|first: char| first.is_ascii_digit()) && name != "." {
        true => name.to_owned(),
        false if name.bytes().all(|byte| byte.is_ascii_digit()) => format!("__unnamed_{name}"),
        false => format!("\"{}\"", escaped(name)),
    }
}

/// The directives and the label that begin a function or a variable.
fn define(name: &str, linkage: Linkage, kind: &str, align: u32, out: &mut Vec<Line>) {
    match linkage {
        Linkage::External => out.push(Line::other(["\t.globl\t", name].concat())),
        Linkage::Weak => out.push(Line::other(["\t.weak\t", name].concat())),
        Linkage::Local => {}
    }
    out.extend(
        [format!("\t.p2align\t{}", align.ilog2()), ["\t.type\t", name, ",@", kind].concat(), [name, ":"].concat()]
            .map(Line::other),
    );
}
