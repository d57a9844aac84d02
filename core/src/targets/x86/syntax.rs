//! AT&T and Intel syntax.
//!
//! A template's operands are in Intel's order. `add_l` is `addl` for AT&T and `add` for Intel, and `cltd/cdq` gives both
//! spellings. `#5` is an immediate, `%eax` a register, `[$0+$1*$2+$3]` a sum for `lea`, and `[$a+$1*$3]` the addresses
//! of a gather. The views are `b`, `w`, `l`, `q` and `x` for a register's size, and for a symbol `g` for its entry in the offset table and `o` for its offset,
//! and `t` for the entry that says where a thread's own copy lies.

use super::{RBP, RSP};
use crate::graph::{Address, Fence, Order, PAGE_BYTES, Register, Type};
use crate::isa::{Callee, Frame, LINE_BYTES, Operand, Syntax, is_numbered};

/// How far below the stack pointer a function that makes no calls may write.
const RED_ZONE: u32 = 128;

const NUMBERS: [&str; 16] = ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15"];

/// The words of Intel syntax, and the registers that have no number.
const KEYWORDS: &str = "and eq ge gt le lt mod ne not offset or shl shr xor ptr short flat near far byte word dword fword \
    qword mmword tbyte oword xmmword ymmword zmmword bcst al cl dl bl ah ch dh bh axl cxl dxl bxl spl bpl sil dil ax cx dx \
    bx sp bp si di eax ecx edx ebx esp ebp esi edi rax rcx rdx rbx rsp rbp rsi rdi es cs ss ds fs gs st rip eip riz eiz";

const INTEL: &str = "\t.intel_syntax noprefix";

/// The conversions whose result does not show how many bytes they read, so that AT&T's mnemonic must.
const UNSIZED: [&str; 3] = ["vcvtpd2ps", "vcvtpd2dq", "vcvttpd2dq"];

fn vector_stem(bits: u32) -> &'static str {
    if bits > super::XMM_BITS { "ymm" } else { "xmm" }
}

pub struct Printer {
    pub intel: bool,
    pub has_avx: bool,
}

impl Printer {
    fn register(&self, register: Register, bits: u32) -> String {
        let number = usize::from(register.number());
        let legacy = || ["ax", "cx", "dx", "bx", "sp", "bp", "si", "di"][number];
        self.named(&match (number < 8, bits) {
            _ if register.is_vector() => [vector_stem(bits), NUMBERS[number], ""],
            (true, 8) => ["", legacy().trim_end_matches('x'), "l"],
            (true, 16) => ["", legacy(), ""],
            (true, _) => [if bits == 32 { "e" } else { "r" }, legacy(), ""],
            (false, _) => ["r", NUMBERS[number], ["b", "w", "d", ""][bits.ilog2() as usize - 3]],
        })
    }

    /// A register, from the pieces of its name.
    fn named(&self, pieces: &[&str]) -> String {
        let mut name = String::with_capacity(8);
        name.push_str(if self.intel { "" } else { "%" });
        pieces.iter().for_each(|piece| name.push_str(piece));
        name
    }

    fn immediate(&self, number: impl std::fmt::Display) -> String {
        if self.intel { number.to_string() } else { format!("${number}") }
    }

    /// `bytes` is zero for an address that is not accessed.
    fn memory(&self, base: &str, index: Option<(String, i128)>, displacement: &str, bytes: u32) -> String {
        let displacement = displacement.trim_start_matches('+');
        let displacement = if displacement == "0" { "" } else { displacement };
        if !self.intel {
            let index =
                index.map_or(
                    String::new(),
                    |(index, scale)| if scale == 1 { format!(",{index}") } else { format!(",{index},{scale}") },
                );
            return format!("{displacement}({base}{index})");
        }
        let size = if bytes == 0 {
            ""
        } else {
            ["byte ptr ", "word ptr ", "dword ptr ", "qword ptr ", "xmmword ptr ", "ymmword ptr "]
                [bytes.ilog2() as usize]
        };
        let index =
            index.map_or(
                String::new(),
                |(index, scale)| if scale == 1 { format!(" + {index}") } else { format!(" + {scale}*{index}") },
            );
        match displacement.strip_prefix('-') {
            Some(size_of_it) => format!("{size}[{base}{index} - {size_of_it}]"),
            None => format!("{size}[{base}{index}{}{displacement}]", if displacement.is_empty() { "" } else { " + " }),
        }
    }

    fn show(&self, operand: Operand, view: Option<char>) -> String {
        let (rip, whole) = (|| self.named(&["rip"]), |register| self.register(register, 64));
        match operand {
            Operand::Register(register, ty) => {
                self.register(register, view.and_then(|view| "bwlqx".find(view)).map_or(ty.size(), |at| 8 << at))
            }
            Operand::Immediate(number) => self.immediate(number),
            Operand::Label(label) => label,
            Operand::Frame(offset) => self.memory(&whole(RSP), None, &offset.to_string(), 0),
            Operand::Pooled { label, bytes } => self.memory(&rip(), None, &label, bytes),
            Operand::Symbol { offset, .. } if view == Some('o') => self.immediate(offset),
            Operand::Symbol { name, .. } if view == Some('g') => {
                self.memory(&rip(), None, &format!("{name}@GOTPCREL"), 8)
            }
            Operand::Symbol { name, .. } if view == Some('t') => {
                self.memory(&rip(), None, &format!("{name}@GOTTPOFF"), 8)
            }
            Operand::Symbol { name, offset: 0 } => self.memory(&rip(), None, &name, 0),
            Operand::Symbol { name, offset } => self.memory(&rip(), None, &format!("{name}{offset:+}"), 0),
            Operand::Memory { base, index, address, bytes } => {
                let (shift, offset) = match address {
                    Address::Indexed { shift, offset } => (shift, offset),
                    Address::Offset(offset) => (0, offset),
                    _ => (0, 0),
                };
                self.memory(&whole(base), index.map(|index| (whole(index), 1 << shift)), &offset.to_string(), bytes)
            }
        }
    }

    fn operand(&self, text: &str, operand: &dyn Fn(char) -> Operand) -> String {
        let (sigil, rest) = text.split_at(1);
        let named = |text: &str| operand(text.chars().nth(1).unwrap_or_default());
        match sigil {
            "#" => self.immediate(rest),
            "%" if self.intel && rest.starts_with("fs:") => format!("qword ptr {rest}"),
            "%" => self.named(&[rest]),
            "[" if rest.starts_with("$a") => self.gathered(rest, operand),
            "[" => {
                let number = |text| if let Operand::Immediate(number) = named(text) { Some(number) } else { None };
                let mut terms = rest.trim_end_matches(']').split('+').peekable();
                let base = terms.next().map(|base| self.operand(base, operand)).unwrap_or_default();
                let index = terms.next_if(|term| number(term).is_none()).map(|term| match term.split_once('*') {
                    Some((index, scale)) => (self.operand(index, operand), number(scale).unwrap_or(1)),
                    None => (self.operand(term, operand), 1),
                });
                self.memory(&base, index, &terms.next().and_then(number).unwrap_or(0).to_string(), 0)
            }
            _ => self.show(named(text), rest.chars().nth(2)),
        }
    }

    /// `$a+$1*$3]`: an address, plus a vector of indices times a scale.
    fn gathered(&self, text: &str, operand: &dyn Fn(char) -> Operand) -> String {
        let terms: Vec<Operand> = text.split('$').filter_map(|term| term.chars().next()).map(operand).collect();
        let [Operand::Memory { base, address: Address::Offset(offset), .. }, indices, Operand::Immediate(scale)] =
            &terms[..]
        else {
            unreachable!("a gather takes a base with an offset, and a constant scale")
        };
        self.memory(&self.register(*base, 64), Some((self.show(indices.clone(), None), *scale)), &offset.to_string(), 0)
    }

    fn line(&self, mnemonic: &str, operands: &[String]) -> String {
        let mut line = String::with_capacity(LINE_BYTES);
        match mnemonic.find('/').or_else(|| mnemonic.find('_')).map(|at| mnemonic.split_at(at)) {
            Some((_, rest)) if self.intel && rest.starts_with('/') => line.push_str(&rest[1..]),
            Some((stem, rest)) if self.intel || rest.starts_with('/') => line.push_str(stem),
            Some((stem, rest)) => line.extend([stem, &rest[1..]]),
            None => line.push_str(mnemonic),
        }
        for index in 0..operands.len() {
            let operand = &operands[if self.intel { index } else { operands.len() - 1 - index }];
            line.extend([if index == 0 { "\t" } else { ", " }, operand]);
        }
        line
    }

    /// How far the prologue moves the stack pointer after its pushes, and how far below that the locals begin.
    fn reserved(frame: &Frame) -> (u32, u32) {
        // The return address and the pushes leave the stack aligned only if the pushes are odd in number.
        if frame.realign.is_some() {
            return (frame.locals, 0);
        }
        let aligned = frame.locals + if frame.saved.len().is_multiple_of(2) { 8 } else { 0 };
        match () {
            () if frame.calls || frame.no_red_zone && frame.locals > 0 || aligned > RED_ZONE => (aligned, 0),
            () => (0, aligned),
        }
    }

    fn load_guard(&self) -> String {
        self.line("mov_q", &[self.named(&["r11"]), if self.intel { "qword ptr fs:40" } else { "%fs:40" }.into()])
    }

    fn move_stack(&self, mnemonic: &str, bytes: u32) -> Option<String> {
        (bytes > 0).then(|| self.line(mnemonic, &[self.named(&["rsp"]), self.immediate(bytes)]))
    }
}

impl Syntax for Printer {
    fn file_header(&self) -> &'static [&'static str] {
        if self.intel { &[INTEL] } else { &[] }
    }

    fn comment_marker(&self) -> &'static str {
        "#"
    }

    fn reserves(&self, name: &str) -> bool {
        if !self.intel {
            return false;
        }
        let name = name.to_ascii_lowercase();
        KEYWORDS.split(' ').any(|word| word == name)
            || is_numbered(&name, &["mm", "xmm", "ymm", "zmm", "tmm", "k", "cr", "dr", "db", "tr", "bnd"])
            || is_numbered(name.trim_end_matches(['b', 'w', 'd', 'l']), &["r"])
    }

    fn shield(&self) -> Option<[&'static str; 2]> {
        self.intel.then_some(["\t.att_syntax", INTEL])
    }

    fn name(&self, register: Register, bytes: u32) -> String {
        [vector_stem(8 * bytes), NUMBERS[usize::from(register.number())]].concat()
    }

    fn instruction(&self, line: &str, operand: &dyn Fn(char) -> Operand, out: &mut Vec<String>) {
        let (mnemonic, rest) = line.split_once(' ').unwrap_or((line, ""));
        if [":g", ":t", ":o"].iter().any(|view| rest.ends_with(view))
            && let Operand::Symbol { offset, .. } = operand('0')
        {
            // No `add` takes 64 bits. So the offset is moved into the register, and the symbol's address is added.
            match (i32::try_from(offset), !rest.ends_with(":o")) {
                (Ok(0), false) | (Err(_), false) => return,
                (Err(_), true) => {
                    let result = self.operand("$d", operand);
                    out.push(self.line("movabs_q", &[result.clone(), self.immediate(offset)]));
                    return out.push(self.line("add_q", &[result, self.operand(&rest[rest.len() - 4..], operand)]));
                }
                _ => {}
            }
        }
        let sized;
        let mut mnemonic = mnemonic;
        if self.has_avx
            && UNSIZED.contains(&mnemonic)
            && let Operand::Memory { bytes, .. } | Operand::Pooled { bytes, .. } = operand('0')
        {
            sized = format!("{mnemonic}_{}", &vector_stem(8 * bytes)[..1]);
            mnemonic = &sized;
        }
        let texts = rest.split(',').map(str::trim_ascii_start).filter(|text| !text.is_empty());
        out.push(self.line(mnemonic, &texts.map(|text| self.operand(text, operand)).collect::<Vec<_>>()));
    }

    fn copy(&self, from: Operand, to: Operand, out: &mut Vec<String>) {
        let is_general = |operand: &Operand| matches!(operand, Operand::Register(_, Type::I64));
        // A function that puts a `ymm` register on the stack aligns the stack pointer to that.
        let is_aligned = |operand: &Operand| match *operand {
            Operand::Memory { base: RSP, address: Address::Offset(offset), bytes: 32, .. } => offset % 32 == 0,
            _ => matches!(operand, Operand::Register(..)),
        };
        let mnemonic = match (self.has_avx, is_aligned(&from) && is_aligned(&to)) {
            _ if is_general(&from) || is_general(&to) => "mov_q",
            (false, true) => "movaps",
            (false, false) => "movups",
            (true, true) => "vmovaps",
            (true, false) => "vmovups",
        };
        out.push(self.line(mnemonic, &[self.show(to, None), self.show(from, None)]));
    }

    fn jump(&self, label: &str, out: &mut Vec<String>) {
        out.push(format!("jmp\t{label}"));
    }

    fn call(&self, callee: Callee, vector_arguments: Option<usize>, out: &mut Vec<String>) {
        out.extend(vector_arguments.map(|count| self.line("mov_l", &[self.named(&["eax"]), self.immediate(count)])));
        let callee = match callee {
            Callee::Symbol { name, near } => format!("{name}{}", if near { "" } else { "@PLT" }),
            Callee::Register(register) => {
                format!("{}{}", if self.intel { "" } else { "*" }, self.register(register, 64))
            }
        };
        out.push(self.line("call_q", &[callee]));
    }

    /// Only a load may pass an earlier store, and each sequentially consistent store has a fence after it.
    fn fence(&self, fence: Fence) -> Option<&'static str> {
        match fence {
            Fence::Ordering(Order::Sequential) => Some("mfence"),
            Fence::Named(mnemonic) | Fence::Clearing(mnemonic) => Some(mnemonic),
            _ => None,
        }
    }

    fn clear_upper_halves(&self, out: &mut Vec<String>) {
        out.push("vzeroupper".into());
    }

    fn trap(&self, out: &mut Vec<String>) {
        out.push("ud2".into());
    }

    fn layout(&self, frame: &Frame) -> (i32, i32) {
        if frame.realign.is_some() {
            // Above the frame pointer lie its old value and the return address.
            return (0, 16);
        }
        let (moved, below) = Self::reserved(frame);
        (-(below as i32), moved as i32 + 8 * frame.saved.len() as i32 + 8)
    }

    fn prologue(&self, frame: &Frame, out: &mut Vec<String>) {
        let (stack, end, probed) = (self.named(&["rsp"]), self.named(&["r11"]), frame.probed());
        let push = |register| self.line("push_q", &[self.register(register, 64)]);
        if frame.realign.is_some() {
            out.extend([push(RBP), self.line("mov_q", &[self.register(RBP, 64), stack.clone()])]);
        }
        out.extend(frame.saved.iter().copied().map(push));
        out.extend(frame.realign.map(|align| self.line("and_q", &[stack.clone(), self.immediate(-i64::from(align))])));
        if probed > 0 {
            out.push(self.line("lea_q", &[end.clone(), self.memory(&stack, None, &format!("-{probed}"), 0)]));
            out.push("1:".into());
            out.extend(self.move_stack("sub_q", PAGE_BYTES));
            out.push(self.line("mov_q", &[self.memory(&stack, None, "0", 8), self.immediate(0)]));
            out.extend([self.line("cmp_q", &[stack, end]), "jne\t1b".into()]);
        }
        out.extend(self.move_stack("sub_q", Self::reserved(frame).0 - probed));
    }

    fn epilogue(&self, frame: &Frame, out: &mut Vec<String>) {
        let pop = |register| self.line("pop_q", &[self.register(register, 64)]);
        if frame.realign.is_some() {
            let saved = self.memory(&self.register(RBP, 64), None, &(-8 * frame.saved.len() as i32).to_string(), 0);
            out.push(self.line("lea_q", &[self.register(RSP, 64), saved]));
        } else {
            out.extend(self.move_stack("add_q", Self::reserved(frame).0));
        }
        out.extend(frame.saved.iter().rev().copied().chain(frame.realign.map(|_| RBP)).map(pop));
        out.push(self.line("ret_q", &[]));
    }

    fn set_guard(&self, slot: Operand, out: &mut Vec<String>) {
        out.push(self.load_guard());
        self.copy(Operand::Register(super::R11, Type::I64), slot, out);
    }

    fn check_guard(&self, slot: Operand, out: &mut Vec<String>) {
        let compare = self.line("cmp_q", &[self.named(&["r11"]), self.show(slot, None)]);
        out.extend([self.load_guard(), compare, "je\t1f".into()]);
        self.call(Callee::Symbol { name: "__stack_chk_fail", near: false }, None, out);
        out.push("1:".into());
    }

    fn help(&self, mnemonic: &str) -> Option<String> {
        super::help::help(mnemonic)
    }
}
