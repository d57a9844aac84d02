//! Sequences of shuffle instructions, and what they cost.

use crate::graph::{ByteMask, Instruction, Routing};
use std::sync::Arc;

/// The cost of one instruction. The fractions below it only break ties.
pub const UNIT: u32 = 100;

/// A mask for each half of a register. One of a single segment reads only the first.
pub type Halves = [ByteMask; 2];

#[derive(Debug)]
pub struct Plan {
    pub step: Step,
    pub operands: Vec<Arc<Plan>>,
    /// The result overwrites the first operand.
    pub tied: bool,
    /// Of the whole sequence, without register copies.
    pub cost: u32,
}

#[derive(Clone, Debug)]
pub enum Step {
    Source(usize),
    Zero,
    Anything,
    Shuffle(&'static Instruction, u16),
    /// Keeps the bytes that are `0`, clears those that are `ZERO_BYTE`, and may do either with the others.
    Keep(Halves),
    Or,
    /// Takes the bytes that are `0` from the first operand, and those that are `ZERO_BYTE` from the second.
    Pick(Halves),
    /// Picks bytes by a constant table of indices.
    Lookup(Halves),
    /// Picks 32-bit lanes from both halves by a constant table of indices.
    Across(Routing),
    /// The low half of each lane of this many bytes. The high halves are zero.
    Pack(usize),
    /// Another plan, whose sources are the operands.
    Then(Arc<Plan>),
    /// Its operand, done on the low halves of the registers.
    Low,
}

/// What the code around a shuffle means for register copies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Context {
    /// The source is needed afterwards.
    pub live: [bool; 2],
    /// The result is wanted in this source's register.
    pub home: Option<usize>,
    /// How many bytes of the source an instruction could read straight from memory.
    pub in_memory: [u8; 2],
}

/// A plan that serves as both operands is computed once.
fn distinct(operands: &[Arc<Plan>]) -> &[Arc<Plan>] {
    match operands {
        [a, b] if Arc::ptr_eq(a, b) => &operands[..1],
        _ => operands,
    }
}

impl Plan {
    pub fn new(step: Step, operands: Vec<Arc<Plan>>, tied: bool, own_cost: u32) -> Arc<Plan> {
        let cost = own_cost + distinct(&operands).iter().map(|operand| operand.cost).sum::<u32>();
        Arc::new(Plan { step, operands, tied, cost })
    }

    pub fn leaf(step: Step, cost: u32) -> Arc<Plan> {
        Self::new(step, Vec::new(), false, cost)
    }

    /// `inner`, on what `sources` compute.
    pub fn then(sources: Vec<Arc<Plan>>, inner: Arc<Plan>) -> Arc<Plan> {
        let cost = inner.total(Context::default());
        let tied = inner.register() == Some(0);
        Self::new(Step::Then(inner), sources, tied, cost)
    }

    /// The cost with the register copies and loads that it is expected to need.
    pub fn total(&self, context: Context) -> u32 {
        let mut copies = 0;
        let mut moved_home = false;
        for source in 0..2 {
            let destroyed = self.destroys(source);
            let spared = u32::from(!context.live[source] && !self.reads_after_destroying(source));
            copies += destroyed.saturating_sub(spared);
            copies += u32::from(context.in_memory[source] > 0 && !self.folds(source, context.in_memory[source]));
            moved_home |= destroyed > spared && self.register() == Some(source);
        }
        let misses_home = context.home.is_some_and(|home| match self.register() {
            Some(source) => source != home && (!moved_home || self.reads(home)),
            None => self.reads_late(home),
        });
        self.cost + UNIT * (copies + u32::from(misses_home))
    }

    /// The source in whose register the result ends up.
    fn register(&self) -> Option<usize> {
        match self.step {
            Step::Source(source) => Some(source),
            _ if self.tied => self.operands[0].register(),
            _ => None,
        }
    }

    fn is_source(&self, source: usize) -> bool {
        matches!(self.step, Step::Source(own) if own == source)
    }

    fn reads(&self, source: usize) -> bool {
        self.is_source(source) || self.operands.iter().any(|operand| operand.reads(source))
    }

    /// One instruction alone reads the source, and can do that from `bytes` bytes of memory.
    fn folds(&self, source: usize, bytes: u8) -> bool {
        let mut readers = self.operands.iter().enumerate().filter(|(_, operand)| operand.reads(source));
        match (readers.next(), readers.next(), &self.step) {
            (Some((slot, operand)), None, Step::Shuffle(instruction, _)) if operand.operands.is_empty() => {
                instruction.memory.as_ref().is_some_and(|form| usize::from(form.slot) == slot && form.bytes <= bytes)
            }
            (Some((_, operand)), None, _) => operand.folds(source, bytes),
            _ => false,
        }
    }

    /// How many instructions overwrite the source itself.
    fn destroys(&self, source: usize) -> u32 {
        let own = self.tied && self.operands[0].is_source(source);
        u32::from(own) + distinct(&self.operands).iter().map(|operand| operand.destroys(source)).sum::<u32>()
    }

    /// An instruction reads the source beside something that was computed by overwriting it.
    fn reads_after_destroying(&self, source: usize) -> bool {
        let reads_it = self.operands.iter().skip(1).any(|operand| operand.is_source(source));
        let here = reads_it && self.operands[0].destroys(source) > 0;
        here || self.operands.iter().any(|operand| operand.reads_after_destroying(source))
    }

    /// The source itself is still read after the result's register has first been written.
    fn reads_late(&self, source: usize) -> bool {
        let holds_source = |plan: &Arc<Plan>| plan.register() == Some(source);
        self.tied && (self.operands[1..].iter().any(holds_source) || self.operands[0].reads_late(source))
    }

    /// The mnemonics, in order.
    pub fn describe(&self, lookups: [&'static str; 2], out: &mut Vec<&'static str>) {
        for operand in distinct(&self.operands) {
            operand.describe(lookups, out);
        }
        match &self.step {
            Step::Source(_) | Step::Anything | Step::Low => {}
            Step::Zero => out.push("zero"),
            Step::Shuffle(instruction, _) => out.extend(instruction.text.split(' ').next()),
            Step::Keep(_) => out.push("and"),
            Step::Or => out.push("or"),
            Step::Pick(_) => out.push("select"),
            Step::Lookup(_) => out.push(lookups[0]),
            Step::Across(_) => out.push(lookups[1]),
            Step::Pack(_) => out.push("pack"),
            Step::Then(inner) => inner.describe(lookups, out),
        }
    }
}
