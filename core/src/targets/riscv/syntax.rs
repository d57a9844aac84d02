//! RISC-V assembly.
//!
//! A symbol has the views `n`, its name alone, and `o`, which adds its offset to the result. `t0` is never allocated,
//! so a template or a long offset may use it.

use super::{SP, modes};
use crate::graph::{Address, Bank, Fence, Mode, Order, PAGE_BYTES, Register, Type};
use crate::isa::{Callee, Frame, Operand, Syntax, is_numbered, numbered, substitute};

const RA: Register = Register(1);
const REACH: std::ops::Range<i64> = -2048..2048;
/// `t1` and `t2`, which hold no argument and no result.
const SPARE: [Operand; 2] = [Operand::Register(Register(6), Type::I64), Operand::Register(Register(7), Type::I64)];

const LOAD_GUARD: [&str; 2] = ["la\tt1, __stack_chk_guard", "ld\tt1, 0(t1)"];

pub struct Printer;

pub fn name(register: Register) -> String {
    let (number, is_float) = (register.number(), register.bank() == Bank::Float);
    let (letter, index) = match number {
        _ if register.is_vector() => ('v', number),
        ..8 if is_float => ('t', number),
        ..5 => return ["zero", "ra", "sp", "gp", "tp"][usize::from(number)].into(),
        5..8 => ('t', number - 5),
        8..10 => ('s', number - 8),
        10..18 => ('a', number - 10),
        18..28 => ('s', number - 16),
        _ => ('t', number - if is_float { 20 } else { 25 }),
    };
    if is_float { numbered(&['f', letter], index) } else { numbered(&[letter], index) }
}

fn show(operand: Operand, view: Option<char>) -> String {
    match operand {
        Operand::Register(register, _) => name(register),
        Operand::Immediate(number @ 0x10000..) => format!("{number:#x}"),
        Operand::Immediate(number) => number.to_string(),
        Operand::Label(label) | Operand::Pooled { label, .. } => label,
        Operand::Symbol { name, offset } if offset == 0 || view.is_some() => name,
        Operand::Symbol { name, offset } => format!("{name}{offset:+}"),
        Operand::Frame(_) | Operand::Memory { .. } => unreachable!("an address may take instructions of its own"),
    }
}

/// `to = from + amount`. It may use `t0`, unless `from` is that.
fn add_constant(to: &str, from: &str, amount: i64, out: &mut Vec<String>) {
    if !REACH.contains(&amount) {
        out.extend([format!("li\tt0, {amount}"), format!("add\t{to}, {from}, t0")]);
    } else if amount != 0 || to != from {
        out.push(format!("addi\t{to}, {from}, {amount}"));
    }
}

/// An address as an instruction can take it. A vector instruction takes no offset.
fn reachable(base: Register, offset: i64, is_vector: bool, out: &mut Vec<String>) -> String {
    match offset {
        0 if is_vector => format!("({})", name(base)),
        _ if !is_vector && REACH.contains(&offset) => format!("{offset}({})", name(base)),
        _ => {
            add_constant("t0", &name(base), offset, out);
            "(t0)".into()
        }
    }
}

fn saved(frame: &Frame) -> Vec<Register> {
    frame.calls.then_some(RA).into_iter().chain(frame.saved.iter().copied()).collect()
}

/// By how much the stack pointer moves before the registers are saved, and after. They must lie within reach of it.
fn moves(frame: &Frame) -> (i64, i64) {
    let (saves, locals) = ((8 * saved(frame).len()).next_multiple_of(16) as i64, i64::from(frame.locals));
    if REACH.contains(&(saves + locals)) { (saves + locals, 0) } else { (saves, locals) }
}

/// Stores the saved registers, or loads them.
fn transfer(frame: &Frame, letter: char, out: &mut Vec<String>) {
    for (index, register) in (1..).zip(saved(frame)) {
        let float = if register.bank() == Bank::Float { "f" } else { "" };
        out.push(format!("{float}{letter}d\t{}, {}(sp)", name(register), moves(frame).0 - 8 * index));
    }
}

impl Syntax for Printer {
    fn set_mode(&self, mode: Mode, out: &mut Vec<String>) {
        modes::write(mode, out);
    }

    fn file_header(&self) -> &'static [&'static str] {
        &["\t.attribute\tarch, \"rv64gcv\"", "\t.option\tpic"]
    }

    fn comment_marker(&self) -> &'static str {
        "#"
    }

    fn function_alignment(&self) -> u32 {
        2
    }

    fn reserves(&self, name: &str) -> bool {
        matches!(name, "zero" | "ra" | "sp" | "gp" | "tp" | "fp") || is_numbered(name, &["x", "a", "s", "t"])
    }

    /// Lazy binding may overwrite the vector registers, so the linker must not use it for these.
    fn vector_function_mark(&self) -> Option<&'static str> {
        Some(".variant_cc")
    }

    fn name(&self, register: Register, _: u32) -> String {
        name(register)
    }

    fn instruction(&self, line: &str, operand: &dyn Fn(char) -> Operand, out: &mut Vec<String>) {
        let (mnemonic, rest) = line.split_once(' ').unwrap_or((line, ""));
        let result = || show(operand('d'), None);
        match (rest == "$d, sp, $0" || rest.ends_with(":o")).then(|| operand('0')) {
            Some(Operand::Frame(offset)) => add_constant(&result(), "sp", offset.into(), out),
            Some(Operand::Symbol { offset, .. }) => add_constant(&result(), &result(), offset, out),
            _ if rest.is_empty() => out.push(mnemonic.into()),
            _ => {
                let address = match rest.contains("$a").then(|| operand('a')) {
                    Some(Operand::Memory { base, address: Address::Offset(offset), .. }) => {
                        reachable(base, offset.into(), mnemonic.starts_with('v'), out)
                    }
                    _ => String::new(),
                };
                let fill = |name, view| if name == 'a' { address.clone() } else { show(operand(name), view) };
                out.push(substitute(mnemonic, rest, fill));
            }
        }
    }

    fn copy(&self, from: Operand, to: Operand, out: &mut Vec<String>) {
        let (own, other, letter) = match (&from, &to) {
            (_, &Operand::Register(own, _)) => (own, from, 'l'),
            (&Operand::Register(own, _), _) => (own, to, 's'),
            _ => unreachable!("one end of a copy is a register"),
        };
        let line = match (own.bank(), &other) {
            (Bank::General, Operand::Register(..)) => "mv $d, $1".into(),
            (Bank::Float, Operand::Register(..)) => "fmv.d $d, $1".into(),
            (Bank::Vector, &Operand::Memory { base: SP, address: Address::Offset(offset), .. }) => {
                format!("v{letter}e{}.v $d, $a", modes::on_stack(own.width(), offset.into()).bits())
            }
            (Bank::Vector, _) => format!("vmv{}r.v $d, $1", own.width()),
            (Bank::General, _) => format!("{letter}d $d, $a"),
            (Bank::Float, _) => format!("f{letter}d $d, $a"),
        };
        self.instruction(&line, &|each| if each == 'd' { Operand::Label(name(own)) } else { other.clone() }, out);
    }

    fn jump(&self, label: &str, out: &mut Vec<String>) {
        out.push(format!("j\t{label}"));
    }

    /// The assembler makes a jump of a branch that needs it. A jump reaches 1 MiB, and `li` may take 32 bytes.
    fn reach(&self) -> usize {
        (1 << 20) / 32 - 1
    }

    fn far_jump(&self, label: &str, out: &mut Vec<String>) {
        out.push(format!("jump\t{label}, t0"));
    }

    fn call(&self, callee: Callee, _: Option<usize>, out: &mut Vec<String>) {
        out.push(match callee {
            Callee::Symbol { name, .. } => format!("call\t{name}"),
            Callee::Register(register) => format!("jalr\t{}", name(register)),
        });
    }

    fn fence(&self, fence: Fence) -> Option<&'static str> {
        Some(match fence {
            Fence::Ordering(Order::Acquire) => "fence\tr, rw",
            Fence::Ordering(Order::Release) => "fence\trw, w",
            _ => "fence\trw, rw",
        })
    }

    fn trap(&self, out: &mut Vec<String>) {
        out.push("unimp".into());
    }

    fn layout(&self, frame: &Frame) -> (i32, i32) {
        let (before, after) = moves(frame);
        (0, (before + after) as i32)
    }

    fn prologue(&self, frame: &Frame, out: &mut Vec<String>) {
        let (before, after) = moves(frame);
        add_constant("sp", "sp", -before, out);
        transfer(frame, 's', out);
        let probed = i64::from(frame.probed());
        if probed > 0 {
            add_constant("t1", "sp", -probed, out);
            out.push("1:".into());
            add_constant("sp", "sp", -i64::from(PAGE_BYTES), out);
            out.extend(["sd\tzero, 0(sp)", "bne\tsp, t1, 1b"].map(String::from));
        }
        add_constant("sp", "sp", probed - after, out);
    }

    fn epilogue(&self, frame: &Frame, out: &mut Vec<String>) {
        let (before, after) = moves(frame);
        add_constant("sp", "sp", after, out);
        transfer(frame, 'l', out);
        add_constant("sp", "sp", before, out);
        out.push("ret".into());
    }

    fn set_guard(&self, slot: Operand, out: &mut Vec<String>) {
        let [guard, _] = SPARE;
        out.extend(LOAD_GUARD.map(String::from));
        self.copy(guard, slot, out);
    }

    fn check_guard(&self, slot: Operand, out: &mut Vec<String>) {
        let [_, found] = SPARE;
        out.extend(LOAD_GUARD.map(String::from));
        self.copy(slot, found, out);
        out.extend(["beq\tt1, t2, 1f", "call\t__stack_chk_fail", "1:"].map(String::from));
    }

    fn help(&self, mnemonic: &str) -> Option<String> {
        super::help::help(mnemonic)
    }
}
