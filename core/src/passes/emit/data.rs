//! Global variables and aliases.

use super::symbols::{self, Access, is_within};
use super::{Line, numbers};
use crate::graph::{Datum, Global, Linkage};
use crate::isa::Syntax;

/// Why a variable or an alias cannot be written, whatever it mentions.
pub fn obstacle_to_defining(global: &Global) -> Option<String> {
    let section = global.section.as_deref().unwrap_or_default();
    if symbols::holds_only_zeros(section) && !global.data.iter().flatten().all(Datum::is_zero) {
        return Some(format!("its section, {section}, can hold only zeros"));
    }
    if (is_within(section, ".tdata") || is_within(section, ".tbss")) && !global.thread_local {
        return Some(format!("its section, {section}, is for thread-local variables"));
    }
    global.unsupported.clone()
}

/// Writes the definition of a variable or an alias.
pub fn variable(global: &Global, syntax: &dyn Syntax, out: &mut Vec<Line>) {
    let name = symbols::name(global);
    symbols::shielded(global, syntax, out, |out| {
        if let Some(alias) = &global.alias {
            symbols::bind(global, out);
            let target = symbols::operand(&alias.target, syntax);
            out.push(Line::other(format!("\t.set\t{name}, {target}{:+}", alias.offset)));
            out.extend(alias.size.map(|size| Line::other(format!("\t.size\t{name}, {size}"))));
        } else if let Some(data) = &global.data {
            contents(global, &name, data, syntax, out);
        }
    });
}

fn contents(global: &Global, name: &str, data: &[Datum], syntax: &dyn Syntax, out: &mut Vec<Line>) {
    let size: u64 = data.iter().map(Datum::size).sum();
    if global.linkage == Linkage::Common && global.section.is_none() && !global.thread_local {
        out.push(Line::other(format!("\t.comm\t{name}, {}, {}", size.max(1), global.align)));
        return symbols::set_visibility(global, out);
    }
    let is_zero = data.iter().all(Datum::is_zero);
    let (section, access) = match global.constant {
        _ if global.thread_local => (if is_zero { ".tbss" } else { ".tdata" }, Access::ThreadLocal),
        true if global.mentions().next().is_some() => (".data.rel.ro", Access::Write),
        true => (".rodata", Access::Read),
        false => (if is_zero { ".bss" } else { ".data" }, Access::Write),
    };
    out.push(symbols::section(global, section, access));
    symbols::define(global, global.align, out);
    for datum in data {
        match datum {
            Datum::Bytes(bytes) if !is_zero => {
                out.extend(bytes.chunks(16).map(|row| numbers(8, row.iter().map(u8::to_string))));
            }
            Datum::Address(target, offset) => {
                out.push(numbers(64, [format!("{}{offset:+}", symbols::operand(target, syntax))].into_iter()));
            }
            Datum::Distance(target, offset) => {
                let [to, from] = [&**target, global].map(|each| symbols::operand(each, syntax));
                out.push(numbers(32, [format!("{to}{offset:+}-{from}")].into_iter()));
            }
            _ => out.push(Line::other(format!("\t.zero\t{}", datum.size()))),
        }
    }
    // Even an empty variable has an address of its own, unless it marks a place in its section.
    if size == 0 && global.section.is_none() {
        out.push(Line::other("\t.zero\t1"));
    }
    out.push(Line::other(format!("\t.size\t{name}, {size}")));
}
