//! One processor of each family: a table of instructions by class, and what each reads and writes.

mod neoverse;
mod sifive;
mod skylake;

use super::line::{Instruction, Line, words};
use crate::Diagnostic;

const ALL: [&Processor; 3] = [&skylake::SKYLAKE, &neoverse::NEOVERSE, &sifive::SIFIVE];

pub struct Processor {
    pub name: &'static str,
    architecture: &'static str,
    /// How many operations it issues in a cycle.
    pub width: u32,
    /// The letter by which rows name each port, and what that is called.
    ports: &'static [(char, &'static str)],
    /// The name of the whole register that a word stands for a part of.
    register: fn(&str) -> Option<String>,
    decode: fn(&mut Decoder, &Instruction) -> Work,
}

/// A class of instructions: its mnemonics, its latency, its operations and its roles.
///
/// A `*` ends a mnemonic that may go on in any way, and the first row that fits counts. Each operation is the letters
/// of the ports that can do it, with `:N` if it keeps one busy for N cycles. The roles are letters:
///
/// | | |
/// |---|---|
/// | `w`, `a`, `r` | It writes its first operand, accumulates into that, or only reads |
/// | `F`, `f` | It writes or reads the flags |
/// | `b`, `j` | It may branch, or always jumps |
///
/// A processor may have letters of its own.
#[derive(Clone, Copy)]
struct Row(&'static str, u32, &'static str, &'static str);

/// A set of a processor's ports, one bit for each.
pub type Ports = u16;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Control {
    #[default]
    GoesOn,
    Branches,
    Jumps,
}

/// What one instruction asks of the processor.
#[derive(Default)]
pub struct Work {
    pub operations: u32,
    /// Each set of ports of which it needs one, and for how many cycles.
    pub ports: Vec<(Ports, u32)>,
    pub latency: u32,
    /// Each register, with the cycles from it to the result.
    pub reads: Vec<(String, u32)>,
    pub writes: Vec<String>,
    /// A base register that it moves on, which does not wait for memory.
    pub steps: Option<String>,
    pub control: Control,
    /// Its mnemonic, if no row has that.
    pub guessed: Option<String>,
}

/// Reads the instructions of one listing in order.
pub struct Decoder {
    processor: &'static Processor,
    /// On x86, the result is the last operand.
    is_att: bool,
    /// On RISC-V, the bits of a lane and the eighths of a register in a group, as they were last set.
    vector_mode: (u32, u32),
}

const FLAGS: &str = "flags";

fn instructions<'l, 'a>(lines: &'l [Line<'a>]) -> impl Iterator<Item = &'l Instruction<'a>> {
    lines.iter().filter_map(|line| if let Line::Instruction(instruction) = line { Some(instruction) } else { None })
}

/// The processor of this architecture, or else the one that knows the most of the first instructions and registers.
pub fn choose(lines: &[Line], architecture: Option<&str>) -> Result<&'static Processor, Diagnostic> {
    if let Some(processor) = ALL.into_iter().find(|processor| Some(processor.architecture) == architecture) {
        return Ok(processor);
    }
    let sample = || instructions(lines).take(200);
    let known = |processor: &&'static Processor| {
        let mut decoder = Decoder::new(processor, lines);
        let has_register =
            |it: &Instruction| it.operands.iter().any(|operand| !registers_in(processor, operand).is_empty());
        let mnemonics = sample().filter(|instruction| decoder.decode(instruction).guessed.is_none()).count();
        mnemonics + sample().filter(|it| has_register(it) || it.operands.is_empty()).count()
    };
    let best = ALL.into_iter().rev().max_by_key(known).filter(|processor| known(processor) > sample().count());
    best.ok_or_else(|| Diagnostic::new("this does not look like assembly for x86-64, AArch64 or RISC-V"))
}

fn registers_in(processor: &Processor, operand: &str) -> Vec<String> {
    words(operand).filter_map(processor.register).collect()
}

impl Processor {
    /// As in `port 5`, or `ports 0 and 1`.
    pub fn describe(&self, ports: Ports) -> String {
        let names: Vec<&str> =
            (0..).zip(self.ports).filter(|(bit, _)| ports >> bit & 1 != 0).map(|(_, it)| it.1).collect();
        match &names[..] {
            [rest @ .., last] if !rest.is_empty() => format!("ports {} and {last}", rest.join(", ")),
            _ => format!("port {}", names.concat()),
        }
    }
}

impl Row {
    fn find(table: &[Row], mnemonic: &str) -> Option<Row> {
        let fits = |name: &str| name.strip_suffix('*').map_or(name == mnemonic, |start| mnemonic.starts_with(start));
        table.iter().copied().find(|row| row.0.split_ascii_whitespace().any(fits))
    }

    fn has(self, role: char) -> bool {
        self.3.contains(role)
    }
}

impl Decoder {
    pub fn new(processor: &'static Processor, lines: &[Line]) -> Self {
        let is_att = instructions(lines).flat_map(|it| &it.operands).any(|operand| operand.starts_with('%'));
        Self { processor, is_att, vector_mode: (32, 8) }
    }

    pub fn decode(&mut self, instruction: &Instruction) -> Work {
        (self.processor.decode)(self, instruction)
    }

    fn registers(&self, operand: &str) -> Vec<String> {
        registers_in(self.processor, operand)
    }

    /// What a row says, or else what `guess` does. The operands are still to be added.
    fn start(&self, instruction: &Instruction, row: Option<Row>, guess: Row) -> (Row, Work) {
        let guessed = row.is_none().then(|| instruction.mnemonic.chars().take(40).collect());
        let row = row.unwrap_or(guess);
        let control = match () {
            () if row.has('j') => Control::Jumps,
            () if row.has('b') => Control::Branches,
            () => Control::GoesOn,
        };
        let mut work = Work { latency: row.1, control, guessed, ..Work::default() };
        self.add_operations(&mut work, row.2);
        work.reads.extend(row.has('f').then(|| (FLAGS.into(), row.1)));
        work.writes.extend(row.has('F').then(|| FLAGS.into()));
        (row, work)
    }

    fn add_operations(&self, work: &mut Work, operations: &str) {
        for operation in operations.split_ascii_whitespace() {
            let (letters, cycles) = operation.split_once(':').unwrap_or((operation, "1"));
            let named = (0..).zip(self.processor.ports).filter(|(_, port)| letters.contains(port.0));
            work.ports.push((named.map(|(bit, _)| 1 << bit).sum(), cycles.parse().unwrap_or(1)));
            work.operations += 1;
        }
    }

    fn read(&self, work: &mut Work, operand: &str, latency: u32) {
        work.reads.extend(self.registers(operand).into_iter().map(|register| (register, latency)));
    }
}

/// The number in a name such as `xmm3`.
fn number_after(name: &str, start: &str) -> Option<u8> {
    name.strip_prefix(start)?.parse().ok().filter(|&number| number < 32)
}
