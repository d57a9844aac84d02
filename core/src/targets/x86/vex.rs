//! The VEX forms of SSE's rows. Each gets a `v`, and names the operand that it used to overwrite.

use crate::graph::{Instruction, Type};
use crate::isa::Table;

/// How the lines begin that work on general registers, in a row that works on others too.
const GENERAL: [&str; 7] = ["set", "movz", "j", "cmov", "and_", "or_", "lea_"];

/// These keep part of their destination, whether or not a row cares what it holds.
const MERGING: [&str; 8] = ["sqrts", "rounds", "rcpss", "rsqrtss", "cvtsi2", "cvtss2sd", "cvtsd2ss", "pinsr"];

fn is_in_xmm(ty: Type) -> bool {
    ty.is_vector() || ty.is_float()
}

pub fn encode(table: &mut Table) {
    let is_sse = |row: &&mut Instruction| {
        let mut types = row.slots.iter().map(|slot| slot.ty).chain([row.meaning.ty()]);
        !row.is_free() && !row.text.starts_with('v') && types.any(is_in_xmm)
    };
    for row in table.instructions.iter_mut().filter(is_sse) {
        let wants = &mut row.registers;
        let was_tied = is_in_xmm(row.meaning.ty()) && wants.tied.take().is_some();
        if was_tied {
            // A blend's mask may now be in any register.
            wants.fixed.clear();
        }
        let other_text = row.memory.as_mut().and_then(|form| form.text.as_mut());
        for text in other_text.into_iter().chain([&mut row.text]) {
            let form = |form: &str| form.split("; ").map(|each| line(each, was_tied)).collect::<Vec<_>>().join("; ");
            *text = text.split(" || ").map(form).collect::<Vec<_>>().join(" || ");
        }
    }
}

/// `paddd $d, $1` becomes `vpaddd $d, $0, $1`.
fn line(line: &str, was_tied: bool) -> String {
    if GENERAL.iter().any(|start| line.starts_with(start)) {
        return line.into();
    }
    match line.split_once(" $d, ") {
        Some((mnemonic, rest)) if was_tied => format!("v{mnemonic} $d, $0, {}", rest.replace("$d", "$0")),
        Some((mnemonic, rest)) if rest == "$d" || MERGING.iter().any(|start| mnemonic.starts_with(start)) => {
            format!("v{mnemonic} $d, $d, {rest}")
        }
        _ => format!("v{line}"),
    }
}
