//! Symbols and sections, as GNU `as` must see them.
//!
//! A directive takes any name in quotes, but an instruction may read a register, an operator or a relocation into it
//! even then. So instructions know such a symbol by a plain label, which `.weakref` ties to it.

use super::{Line, spelt_out};
use crate::graph::{Global, Linkage, Visibility};
use crate::isa::Syntax;
use std::borrow::Cow;

fn is_name_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'.')
}

fn is_plain(name: &str) -> bool {
    name.bytes().all(is_name_byte) && !name.starts_with(|first: char| first.is_ascii_digit())
}

fn quoted(name: &str) -> Cow<'_, str> {
    if is_plain(name) { name.into() } else { format!("\"{}\"", name.replace('\\', "\\\\").replace('"', "\\\"")).into() }
}

/// A symbol in a directive.
pub fn name(global: &Global) -> Cow<'_, str> {
    quoted(&global.symbol)
}

/// The label that stands for a symbol in operands, if it needs one.
fn stand_in(global: &Global, syntax: &dyn Syntax) -> Option<String> {
    let symbol = &global.symbol;
    let is_harmless = |byte: u8| is_name_byte(byte) || byte == b'$' || !byte.is_ascii();
    let starts_badly = symbol.starts_with(|first: char| first.is_ascii_digit() || first == '$');
    if symbol.bytes().all(is_harmless) && !starts_badly && !syntax.reserves(symbol) {
        return None;
    }
    Some(format!(".L_{}", spelt_out(symbol, |byte| byte.is_ascii_alphanumeric())))
}

/// A symbol in an instruction or an initialiser. The file must [`declare`] it.
pub fn operand(global: &Global, syntax: &dyn Syntax) -> String {
    stand_in(global, syntax).unwrap_or_else(|| name(global).into())
}

/// Writes directives that name this symbol.
pub fn shielded(global: &Global, syntax: &dyn Syntax, out: &mut Vec<Line>, write: impl FnOnce(&mut Vec<Line>)) {
    let shield = syntax.shield().filter(|_| stand_in(global, syntax).is_some());
    out.extend(shield.map(|[open, _]| Line::other(open)));
    write(out);
    out.extend(shield.map(|[_, close]| Line::other(close)));
}

/// What a file must say of a symbol that it mentions. `is_written` is whether it has the definition.
pub fn declare(global: &Global, is_written: bool, syntax: &dyn Syntax, out: &mut Vec<Line>) {
    let stand_in = stand_in(global, syntax);
    let may_be_null = global.linkage == Linkage::Weak && !global.defined;
    shielded(global, syntax, out, |out| {
        if may_be_null {
            out.push(directive(".weak", global));
        } else if stand_in.is_some() && !is_written {
            // `.weakref` alone would let it be null.
            out.push(directive(".globl", global));
        }
        if !is_written {
            set_visibility(global, out);
        }
        out.extend(stand_in.map(|label| Line::other(format!("\t.weakref\t{label}, {}", name(global)))));
    });
}

/// Makes the linker look for a symbol that nothing mentions.
pub fn import(global: &Global, syntax: &dyn Syntax, out: &mut Vec<Line>) {
    shielded(global, syntax, out, |out| out.push(directive(".globl", global)));
}

pub fn directive(directive: &str, global: &Global) -> Line {
    Line::other(["\t", directive, "\t", &name(global)].concat())
}

pub fn set_visibility(global: &Global, out: &mut Vec<Line>) {
    match global.visibility {
        Visibility::Default => {}
        Visibility::Hidden => out.push(directive(".hidden", global)),
        Visibility::Protected => out.push(directive(".protected", global)),
    }
}

/// Says who may see a definition, and what kind it is.
pub fn bind(global: &Global, out: &mut Vec<Line>) {
    match global.linkage {
        Linkage::External => out.push(directive(".globl", global)),
        Linkage::Weak | Linkage::Common => out.push(directive(".weak", global)),
        Linkage::Local | Linkage::Borrowed => {}
    }
    set_visibility(global, out);
    let kind = if global.is_function { ",@function" } else { ",@object" };
    out.push(Line::other(["\t.type\t", &name(global), kind].concat()));
}

/// The directives and the label that begin a function or a variable.
pub fn define(global: &Global, align: u32, out: &mut Vec<Line>) {
    bind(global, out);
    out.extend([format!("\t.p2align\t{}", align.ilog2()), [&name(global), ":"].concat()].map(Line::other));
}

/// What a program may do with a section.
#[derive(Clone, Copy)]
pub enum Access {
    Read,
    Write,
    Execute,
    ThreadLocal,
}

/// Whether a section is `family`, or one like `.bss.x` that the linker gathers into it.
pub fn is_within(section: &str, family: &str) -> bool {
    section.strip_prefix(family).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
}

pub fn holds_only_zeros(section: &str) -> bool {
    [".bss", ".sbss", ".tbss"].iter().any(|family| is_within(section, family))
}

/// Switches to the section of a definition, which is `usual` unless it names another.
pub fn section(global: &Global, usual: &str, mut access: Access) -> Line {
    let section = global.section.as_deref().unwrap_or(usual);
    if global.section.is_none() && global.comdat.is_none() && !global.retained {
        return Line::other(match usual {
            ".text" | ".data" | ".bss" => ["\t", usual].concat(),
            ".data.rel.ro" => "\t.section\t.data.rel.ro,\"aw\"".into(),
            _ => ["\t.section\t", usual].concat(),
        });
    }
    let array =
        ["init_array", "fini_array", "preinit_array"].into_iter().find(|kind| is_within(section, &format!(".{kind}")));
    let kind = match array {
        Some(kind) => kind,
        None if holds_only_zeros(section) => "nobits",
        None if section.starts_with(".note") => "note",
        None => "progbits",
    };
    // The assembler makes these writable in any case.
    if matches!(access, Access::Read) && (array.is_some() || kind == "nobits" || is_within(section, ".data")) {
        access = Access::Write;
    }
    let mut flags = String::from(["a", "aw", "ax", "awT"][access as usize]);
    flags.extend(global.comdat.as_ref().map(|_| 'G'));
    flags.extend(global.retained.then_some('R'));
    let group = global.comdat.as_ref().map_or(String::new(), |comdat| format!(",{},comdat", quoted(comdat)));
    // Definitions that name one section may need different flags. Each set of flags is then a section of that name.
    let unique = 2 * access as usize + usize::from(global.retained);
    Line::other(format!("\t.section\t{},\"{flags}\",@{kind}{group},unique,{unique}", quoted(section)))
}
