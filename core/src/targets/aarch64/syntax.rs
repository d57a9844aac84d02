//! AArch64 assembly.
//!
//! The views of a register are its letters (`w`, `x`, `b`, `h`, `s`, `d`, `q`, `v`), and `z` for the zero register of its
//! size. An immediate can be shown as a bare number (`n`), in hexadecimal (`x`), as a float (`f`), or as a byte shifted
//! with zeros (`i`) or ones (`m`). A symbol has its low bits (`l`), its entry in the offset table (`g`, `e`) and its
//! offset (`o`). `x16` is never allocated, so a template or a long offset may use it.

use super::{SP, immediates, memory};
use crate::graph::{Address, Feature, Fence, Kind, Order, PAGE_BYTES, Register, Type, ones};
use crate::isa::{Callee, Frame, Operand, Syntax, is_numbered, numbered, substitute};

const LINK: Register = Register(30);
const SCRATCH: Register = Register(16);
/// It holds no argument and no result.
const SPARE: Register = Register(17);

const LOAD_GUARD: [&str; 3] =
    ["adrp\tx17, :got:__stack_chk_guard", "ldr\tx17, [x17, :got_lo12:__stack_chk_guard]", "ldr\tx17, [x17]"];

pub struct Printer;

fn general(register: Register) -> String {
    if register == SP { "sp".into() } else { numbered(&['x'], register.number()) }
}

fn show(operand: Operand, view: Option<char>) -> String {
    match (operand, view) {
        (Operand::Register(_, ty), Some('z')) => if ty == Type::I32 { "wzr" } else { "xzr" }.into(),
        (Operand::Register(register, ty), _) => {
            let own = match ty.kind {
                _ if ty.is_vector() => 'v',
                Kind::F32 => 's',
                Kind::F64 => 'd',
                Kind::Int if ty.bits() == 32 => 'w',
                _ => 'x',
            };
            numbered(&[view.unwrap_or(own)], register.number())
        }
        (Operand::Immediate(number), Some('n')) => number.to_string(),
        (Operand::Immediate(number @ 1..), Some('x')) => format!("#{number:#x}"),
        (Operand::Immediate(bits), Some('f')) => format!("#{:?}", f64::from_bits(bits as u64)),
        (Operand::Immediate(fields @ 256..), Some(kind @ ('i' | 'm'))) => {
            format!("#{}, {} #{}", fields & 255, if kind == 'i' { "lsl" } else { "msl" }, fields >> 8)
        }
        (Operand::Immediate(number @ 0x10000..), _) => format!("#{number:#x}"),
        (Operand::Immediate(number), _) => format!("#{number}"),
        (Operand::Frame(offset), _) => format!("#{offset}"),
        (Operand::Label(label) | Operand::Pooled { label, .. }, None) => label,
        (Operand::Label(label) | Operand::Pooled { label, .. }, _) => format!(":lo12:{label}"),
        (Operand::Symbol { name, .. }, Some('g')) => format!(":got:{name}"),
        (Operand::Symbol { name, .. }, Some('e')) => format!(":got_lo12:{name}"),
        (Operand::Symbol { name, .. }, Some('t')) => format!(":gottprel:{name}"),
        (Operand::Symbol { name, .. }, Some('u')) => format!(":gottprel_lo12:{name}"),
        (Operand::Symbol { name, offset }, _) => {
            show(Operand::Label(if offset == 0 { name } else { format!("{name}{offset:+}") }), view)
        }
        (Operand::Memory { base, index, address, .. }, _) => {
            let (base, index) = (general(base), index.map(general).unwrap_or_default());
            match address {
                Address::Offset(0) => format!("[{base}]"),
                Address::Offset(offset) => format!("[{base}, #{offset}]"),
                Address::Indexed { shift: 0, .. } => format!("[{base}, {index}]"),
                Address::Indexed { shift, .. } => format!("[{base}, {index}, lsl #{shift}]"),
                Address::PostConstant(step) => format!("[{base}], #{step}"),
                Address::PostRegister => format!("[{base}], {index}"),
            }
        }
    }
}

/// `to = from + amount`, in as many instructions as it takes. It may use the scratch register, unless `from` is that.
fn add_constant(to: &str, from: &str, amount: i64, out: &mut Vec<String>) {
    let (name, size) = (if amount < 0 { "sub" } else { "add" }, amount.unsigned_abs());
    if size >= 1 << 24 {
        move_constant("x16", amount.into(), 64, out);
        return out.push(format!("add\t{to}, {from}, x16"));
    }
    let mut source = from;
    for part in [size & !4095, size & 4095].into_iter().filter(|&part| part != 0) {
        out.push(format!("{name}\t{to}, {}, #{part}", std::mem::replace(&mut source, to)));
    }
    out.extend((source != to).then(|| format!("mov\t{to}, {from}")));
}

/// One `mov` sets sixteen bits among zeros or among ones, or a logical immediate; `movk` fills in the rest.
fn move_constant(to: &str, number: i128, width: u32, out: &mut Vec<String>) {
    let bits = number as u128 & ones(width);
    let differing = |filler: u128| (0..width).step_by(16).filter(move |shift| bits >> shift & 0xffff != filler);
    let filler = if differing(0xffff).count() < differing(0).count() { 0xffff } else { 0 };
    if differing(filler).count() <= 1 || immediates::logical(bits, width).is_some() {
        return out.push(format!("mov\t{to}, {}", show(Operand::Immediate(number), None)));
    }
    for (index, shift) in differing(filler).enumerate() {
        let rest = if filler == 0 { 0 } else { ones(width) & !(0xffff << shift) };
        out.push(match index {
            0 => format!("mov\t{to}, #{:#x}", bits & 0xffff << shift | rest),
            _ => format!("movk\t{to}, #{:#x}, lsl #{shift}", bits >> shift & 0xffff),
        });
    }
}

/// A place on the stack that the instruction cannot reach from the stack pointer is reached through the scratch register.
fn reachable(operand: Operand, mnemonic: &str, out: &mut Vec<String>) -> Operand {
    let Operand::Memory { base: SP, address: address @ Address::Offset(offset), bytes, .. } = operand else {
        return operand;
    };
    let addressing = match mnemonic.as_bytes()[2] {
        b'r' => memory::PLAIN,
        b'p' => memory::PAIR,
        _ => memory::BASE,
    };
    if memory::accepts(addressing, address, bytes.max(1)) {
        return operand;
    }
    add_constant("x16", "sp", offset.into(), out);
    Operand::Memory { base: SCRATCH, index: None, address: Address::Offset(0), bytes }
}

/// The registers to save, in the pairs that one instruction takes, each with 16 bytes of the stack.
fn saved_pairs(frame: &Frame) -> Vec<(char, String)> {
    let (vectors, mut generals): (Vec<Register>, Vec<Register>) =
        frame.saved.iter().partition(|register| register.is_vector());
    generals.extend(frame.calls.then_some(LINK));
    let name = |register: &Register| format!("{}{}", if register.is_vector() { 'd' } else { 'x' }, register.number());
    let pair = |pair: &[Register]| {
        (if pair.len() == 2 { 'p' } else { 'r' }, pair.iter().map(name).collect::<Vec<_>>().join(", "))
    };
    generals.chunks(2).chain(vectors.chunks(2)).map(pair).collect()
}

impl Syntax for Printer {
    fn file_header(&self) -> &'static [&'static str] {
        &[]
    }

    fn comment_marker(&self) -> &'static str {
        "//"
    }

    fn enable(&self, feature: Feature) -> Option<String> {
        super::features::directive(feature)
    }

    fn reserves(&self, name: &str) -> bool {
        let name = name.to_ascii_lowercase();
        let stem = name.split('.').next().unwrap_or_default();
        matches!(stem, "sp" | "wsp" | "xzr" | "wzr" | "lr" | "fp")
            || is_numbered(stem, &["x", "w", "b", "h", "s", "d", "q", "v", "z", "p", "ip"])
    }

    fn name(&self, register: Register, _: u32) -> String {
        numbered(&['v'], register.number())
    }

    fn instruction(&self, line: &str, operand: &dyn Fn(char) -> Operand, out: &mut Vec<String>) {
        let (mnemonic, rest) = line.split_once(' ').unwrap_or((line, ""));
        let result = || show(operand('d'), None);
        match (matches!(line, "mov $d, $0" | "add $d, sp, $0") || rest.ends_with(":o"))
            .then(|| (operand('d'), operand('0')))
        {
            Some((Operand::Register(_, ty), Operand::Immediate(number))) => {
                move_constant(&result(), number, ty.bits(), out)
            }
            Some((_, Operand::Frame(offset))) => add_constant(&result(), "sp", offset.into(), out),
            Some((_, Operand::Symbol { offset, .. })) => add_constant(&result(), &result(), offset, out),
            _ => {
                let address = rest.contains("$a").then(|| reachable(operand('a'), mnemonic, out));
                let fill =
                    |name, view| show(address.clone().filter(|_| name == 'a').unwrap_or_else(|| operand(name)), view);
                out.push(substitute(mnemonic, rest, fill));
            }
        }
    }

    fn copy(&self, from: Operand, to: Operand, out: &mut Vec<String>) {
        let is_vector =
            [&from, &to].iter().any(|end| matches!(end, Operand::Register(register, _) if register.is_vector()));
        let (line, register, other) = match (&from, &to, is_vector) {
            (Operand::Register(..), Operand::Register(..), true) => ("mov $d.16b, $a.16b", to, from),
            (Operand::Register(..), Operand::Register(..), false) => ("mov $d, $a", to, from),
            (Operand::Register(..), ..) => (if is_vector { "str $d:q, $a" } else { "str $d, $a" }, from, to),
            _ => (if is_vector { "ldr $d:q, $a" } else { "ldr $d, $a" }, to, from),
        };
        self.instruction(line, &|name| if name == 'd' { register.clone() } else { other.clone() }, out);
    }

    fn jump(&self, label: &str, out: &mut Vec<String>) {
        out.push(format!("b\t{label}"));
    }

    /// A conditional branch reaches 1 MiB.
    fn reach(&self) -> usize {
        (1 << 20) / 4 - 1
    }

    fn call(&self, callee: Callee, _: Option<usize>, out: &mut Vec<String>) {
        out.push(match callee {
            Callee::Symbol { name, .. } => format!("bl\t{name}"),
            Callee::Register(register) => format!("blr\tx{}", register.number()),
        });
    }

    fn fence(&self, fence: Fence) -> Option<&'static str> {
        Some(if fence == Fence::Ordering(Order::Acquire) { "dmb\tishld" } else { "dmb\tish" })
    }

    fn trap(&self, out: &mut Vec<String>) {
        out.push("brk\t#1".into());
    }

    fn layout(&self, frame: &Frame) -> (i32, i32) {
        (0, frame.locals as i32 + 16 * saved_pairs(frame).len() as i32)
    }

    fn prologue(&self, frame: &Frame, out: &mut Vec<String>) {
        out.extend(
            saved_pairs(frame).into_iter().map(|(kind, registers)| format!("st{kind}\t{registers}, [sp, #-16]!")),
        );
        if frame.probed() > 0 {
            add_constant("x16", "sp", -i64::from(frame.probed()), out);
            out.push("1:".into());
            add_constant("sp", "sp", -i64::from(PAGE_BYTES), out);
            out.extend(["str\txzr, [sp]", "cmp\tsp, x16", "b.ne\t1b"].map(String::from));
        }
        add_constant("sp", "sp", -i64::from(frame.locals - frame.probed()), out);
    }

    fn epilogue(&self, frame: &Frame, out: &mut Vec<String>) {
        add_constant("sp", "sp", frame.locals.into(), out);
        out.extend(
            saved_pairs(frame).into_iter().rev().map(|(kind, registers)| format!("ld{kind}\t{registers}, [sp], #16")),
        );
        out.push("ret".into());
    }

    fn set_guard(&self, slot: Operand, out: &mut Vec<String>) {
        out.extend(LOAD_GUARD.map(String::from));
        self.copy(Operand::Register(SPARE, Type::I64), slot, out);
    }

    fn check_guard(&self, slot: Operand, out: &mut Vec<String>) {
        out.extend(LOAD_GUARD.map(String::from));
        self.copy(slot, Operand::Register(SCRATCH, Type::I64), out);
        out.extend(["cmp\tx16, x17", "b.eq\t1f", "bl\t__stack_chk_fail", "1:"].map(String::from));
    }

    fn help(&self, mnemonic: &str) -> Option<String> {
        super::help::help(mnemonic)
    }
}
