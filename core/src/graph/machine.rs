//! The description of a machine instruction. One description serves selection, interpretation and printing.

use super::{BlockId, Effect, Extension, Graph, Location, Mode, NodeId, Op, Register, Routing, Type, Value};
use std::hash::{Hash, Hasher};

/// A machine instruction in the graph.
///
/// Its operands are the chain if it has one, then one per slot, then the address's base and its index or step. Its
/// results are its values, then the stepped base of a post-indexed access, then the chain.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Machine {
    pub instruction: &'static Instruction,
    /// The immediate of a shuffle.
    pub immediate: u16,
    pub address: Option<Address>,
    /// The slot that the instruction's [`MemoryForm`] names is read from memory: from the address, in which case the
    /// slot has no operand, or else from the constant pool.
    pub folded: bool,
    /// Where a conditional branch goes if its condition is true, and if it is false.
    pub targets: Option<[BlockId; 2]>,
}

impl Machine {
    pub fn new(instruction: &'static Instruction) -> Self {
        Self { instruction, immediate: 0, address: None, folded: false, targets: None }
    }

    pub fn folded_load(&self) -> Option<&'static MemoryForm> {
        self.instruction.memory.as_ref().filter(|_| self.folded && self.address.is_some())
    }

    /// The index of a slot's operand, unless a load has been folded into the slot.
    pub fn operand_of(&self, slot: u8) -> Option<usize> {
        let index = usize::from(slot) + usize::from(self.address.is_some() || self.targets.is_some());
        match self.folded_load() {
            Some(form) if slot == form.slot => None,
            Some(form) if slot > form.slot => Some(index - 1),
            _ => Some(index),
        }
    }

    /// The index of the base's operand.
    pub fn base_operand(&self) -> usize {
        1 + self.instruction.slots.len() - usize::from(self.folded_load().is_some())
    }

    pub fn shuffle_mask(&self) -> Option<&'static Routing> {
        if let Pattern::Shuffle(shuffle) = &self.instruction.meaning {
            Some(shuffle.mask(self.immediate))
        } else {
            None
        }
    }

    /// The assembly template.
    pub fn text(&self) -> &'static str {
        self.instruction
            .memory
            .as_ref()
            .filter(|_| self.folded)
            .and_then(|form| form.text.as_deref())
            .unwrap_or(&self.instruction.text)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Address {
    /// The base plus a constant.
    Offset(i32),
    /// The base, plus an index shifted left, plus a constant.
    Indexed { shift: u8, offset: i32 },
    /// The base, which is then stepped by a constant.
    PostConstant(i32),
    /// The base, which is then stepped by a register.
    PostRegister,
}

impl Address {
    pub fn operands(self) -> usize {
        1 + usize::from(matches!(self, Address::Indexed { .. } | Address::PostRegister))
    }

    pub fn is_post_indexed(self) -> bool {
        matches!(self, Address::PostConstant(_) | Address::PostRegister)
    }
}

/// An extension of an architecture, by LLVM's name for it. No two architectures share a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Feature(pub &'static str);

/// One row of a target's table.
#[derive(Clone, Debug)]
pub struct Instruction {
    /// Its place in the table.
    pub number: u32,
    /// The assembly template; see `isa::syntax`. It is empty if the result is already in its operand's register.
    pub text: String,
    /// What it computes from its slots.
    pub meaning: Pattern,
    pub slots: Vec<Slot>,
    /// What a processor must have to run it, beyond its architecture.
    pub needs: Option<Feature>,
    /// The address of its load or store must be a multiple of a lane's size.
    pub aligns_lanes: bool,
    /// Which addresses it takes, in the target's own terms.
    pub addressing: u8,
    pub registers: Constraints,
    pub memory: Option<MemoryForm>,
    /// What an `i32` result leaves in the upper half of its register. Logic and choices may leave what their operands have.
    pub upper: Extension,
    /// The modes of the vector unit in which it has its meaning.
    pub mode: Option<Mode>,
    /// The slot that says how many lanes the mode must have. A constant there needs no register.
    pub counted: Option<u8>,
}

impl Graph {
    /// The value whose register holds this one, seen through the instructions that cost nothing.
    pub fn holder(&self, mut value: Value) -> Value {
        while let Op::Machine(machine) = &self[value.node].op
            && machine.instruction.is_free()
            && let Some(&operand) = self[value.node].operands.first()
        {
            value = operand;
        }
        value
    }

    /// As [`Op::effect`], for any node.
    pub fn effect(&self, id: NodeId) -> Effect {
        match &self[id].op {
            Op::Opaque(_) => Effect::Ordered,
            Op::Machine(machine @ Machine { address: Some(_), .. }) => {
                let writes = machine.instruction.meaning.has(&|op| op.effect() == Effect::Ordered);
                if writes { Effect::Ordered } else { Effect::Reads }
            }
            op => op.effect(),
        }
    }

    /// The modes of the vector unit in which a node has its meaning.
    pub fn mode(&self, id: NodeId) -> Option<Mode> {
        let Op::Machine(machine) = &self[id].op else { return None };
        let count = |slot| match &self[self[id].operands[machine.operand_of(slot)?].node].op {
            Op::Const(lanes) => lanes[0].bits().map(|count| (count as u8, count as u8)),
            _ => None,
        };
        let mode = machine.instruction.mode?;
        Some(Mode { lanes: machine.instruction.counted.and_then(count).unwrap_or(mode.lanes), ..mode })
    }

    /// The same, once its operands have these places.
    pub fn placed_mode(&self, id: NodeId, operands: &[Option<Location>]) -> Option<Mode> {
        let (Op::Machine(machine), mode) = (&self[id].op, self.mode(id)?) else { return None };
        let length = machine.instruction.counted.and_then(|slot| operands[machine.operand_of(slot)?]?.register());
        Some(if length.is_some() { Mode { lanes: (0, 0), length, ..mode } } else { mode })
    }
}

/// How an instruction can read one of its slots straight from memory.
#[derive(Clone, Debug)]
pub struct MemoryForm {
    pub slot: u8,
    /// How many bytes it reads.
    pub bytes: u8,
    /// They may be at any address, whatever the target asks of other operands.
    pub is_unaligned: bool,
    /// The template, if it is another one.
    pub text: Option<String>,
}

impl Instruction {
    pub fn is_free(&self) -> bool {
        self.text.is_empty()
    }

    /// Its first two slots can trade places.
    pub fn commutes(&self) -> bool {
        matches!(&self.meaning, Pattern::Node(op, ..) if op.commutes()) && self.is_plain()
    }

    /// The slots of an instruction on all 64 bits whose `i32` result has its sign extended if each of these has.
    pub fn passes_sign_from(&self) -> Option<std::ops::Range<usize>> {
        match self.meaning {
            _ if self.upper != Extension::Any => None,
            Pattern::Node(Op::Select, ..) => Some(self.slots.len() - 2..self.slots.len()),
            _ => Some(0..self.slots.len()),
        }
    }

    /// It is one operation on registers.
    pub fn is_plain(&self) -> bool {
        let is_register = |each: &Pattern| matches!(each, Pattern::Slot(_, Slot { kind: SlotKind::Register, .. }));
        matches!(&self.meaning, Pattern::Node(_, _, operands) if operands.iter().all(is_register))
    }
}

impl PartialEq for Instruction {
    fn eq(&self, other: &Self) -> bool {
        std::ptr::eq(self, other)
    }
}

impl Eq for Instruction {}

impl Hash for Instruction {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.number.hash(state);
    }
}

/// An operand of an instruction.
#[derive(Clone, Copy, Debug)]
pub struct Slot {
    pub ty: Type,
    pub kind: SlotKind,
}

/// From the bits of a constant, or of each lane of a splat, and their width: the number to print, if it fits.
pub type Encoding = fn(u128, u32) -> Option<i128>;

#[derive(Clone, Copy, Debug)]
pub enum SlotKind {
    Register,
    Immediate(Encoding),
    /// A constant that is read from the constant pool.
    Pooled,
    /// The address of a global that is in the same linked object, or is not.
    Symbol {
        near: bool,
    },
    /// The address of this thread's copy of a variable.
    ThreadLocal,
    /// The address of a stack slot.
    Frame,
}

/// An expression over an instruction's slots.
#[derive(Clone, Debug)]
pub enum Pattern {
    Slot(u8, Slot),
    /// This number in every lane.
    Number(Type, i128),
    /// Any bits.
    Undefined(Type),
    /// A generic operation. Patterns leave out its chain.
    Node(Op, Type, Vec<Pattern>),
    /// The instruction's address, as the operand of a load or a store.
    Address,
    /// A shuffle of the bytes of the slots.
    Shuffle(Shuffle),
}

impl Pattern {
    /// Whether an operation in it passes the test.
    pub fn has(&self, test: &impl Fn(&Op) -> bool) -> bool {
        let Pattern::Node(op, _, operands) = self else { return false };
        test(op) || operands.iter().any(|operand| operand.has(test))
    }

    /// Some operands make it undefined behaviour.
    pub fn can_trap(&self) -> bool {
        self.has(&|op| matches!(op, Op::Binary(op) if op.can_trap()))
    }

    pub fn ty(&self) -> Type {
        match self {
            Pattern::Slot(_, slot) => slot.ty,
            Pattern::Number(ty, _) | Pattern::Undefined(ty) | Pattern::Node(_, ty, _) => *ty,
            Pattern::Address => Type::I64,
            Pattern::Shuffle(shuffle) => shuffle.masks[0].1.ty(),
        }
    }
}

/// A shuffle instruction, as a function from its immediate to its mask.
#[derive(Clone, Debug)]
pub struct Shuffle {
    /// The width of the lanes that it moves, in bytes.
    pub width: u8,
    /// The mask of each immediate that it has.
    pub masks: Vec<(u16, Routing)>,
    /// It runs in the floating-point domain, or the integer one; `None` where that makes no difference.
    pub float: Option<bool>,
}

impl Shuffle {
    pub fn mask(&self, immediate: u16) -> &Routing {
        // Most instructions have every immediate from their first on.
        match self.masks.get(usize::from(immediate.wrapping_sub(self.masks[0].0))) {
            Some((each, mask)) if *each == immediate => mask,
            _ => &self.masks[self.masks.partition_point(|(each, _)| *each < immediate)].1,
        }
    }
}

/// What an instruction asks of the register allocator.
#[derive(Clone, Debug, Default)]
pub struct Constraints {
    /// The result overwrites this slot.
    pub tied: Option<u8>,
    /// It may overwrite any later slot instead.
    pub any_tie: bool,
    /// The result may share no register with an operand, other than a tied one.
    pub early: bool,
    /// Slots that must be in a certain register.
    pub fixed: Vec<(u8, Register)>,
    /// The registers that its values come out in, if they are fixed.
    pub results: Vec<Register>,
    pub run: Option<Run>,
    /// Registers that it destroys. No operand may be in one, unless it is fixed there.
    pub clobbers: Vec<Register>,
    /// A register that reads as zero, which any slot that is not tied can name.
    pub zero: Option<Register>,
}

/// Neighbouring vector registers that an instruction names by the first. Its slots and its results begin at the same one.
#[derive(Clone, Debug)]
pub struct Run {
    pub slots: std::ops::Range<u8>,
    /// How many of its results are in it.
    pub results: u8,
}

impl Run {
    pub fn length(&self) -> u8 {
        self.results.max(self.slots.end - self.slots.start)
    }
}
