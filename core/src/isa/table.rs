//! A target's instructions, indexed by the operation at the root of their meanings.

use super::patterns::*;
use crate::graph::*;
use rustc_hash::FxHashMap;

pub(super) const MOST_SLOTS: usize = 8;

/// How far a row reaches beyond what its meaning says.
#[derive(Clone, Copy)]
pub struct Matching {
    /// Bitwise operations, loads and stores do not look at lanes, so one row serves every vector of its size.
    pub ignores_lanes: bool,
    /// A row that takes a scalar for every lane serves for a constant with that in every lane.
    pub splats_constants: bool,
    /// Reading a lane is too slow to do again inside another instruction.
    pub extracts_are_slow: bool,
}

/// The instructions that a set of features gives.
pub struct Table {
    pub instructions: Vec<Instruction>,
    /// The largest pattern first.
    by_root: FxHashMap<(Op, Type), Vec<Filed>>,
    pub(super) matching: Matching,
}

/// What is needed of a row to pass over it.
#[derive(Clone, Copy)]
struct Filed {
    /// In `instructions`.
    place: u32,
    weight: u32,
    /// Those that the operands of its root must have between them.
    marks: Marks,
}

/// A set of kinds of operation. Several kinds share each bit.
pub(super) type Marks = u64;

/// A row that is being written.
pub struct Row<'a>(&'a mut Instruction);

impl Table {
    pub fn new(matching: Matching) -> Self {
        Self { instructions: Vec::new(), by_root: FxHashMap::default(), matching }
    }

    /// Among patterns of one size, an earlier row is preferred.
    pub fn add(&mut self, text: impl Into<String>, meaning: Pattern) -> Row<'_> {
        let mut slots = [None; MOST_SLOTS];
        collect_slots(&meaning, &mut slots);
        let (number, slots) = (self.instructions.len() as u32, slots.into_iter().flatten().collect());
        let (text, registers) = (text.into(), Constraints::default());
        self.instructions.push(Instruction {
            number,
            text,
            meaning,
            slots,
            needs: None,
            aligns_lanes: false,
            addressing: 0,
            registers,
            memory: None,
            upper: Extension::Zero,
            mode: None,
            counted: None,
        });
        Row(&mut self.instructions[number as usize])
    }

    /// A row that is written out already.
    pub fn push(&mut self, row: Instruction) {
        self.instructions.push(Instruction { number: self.instructions.len() as u32, ..row });
    }

    /// A shuffle of `inputs` registers, whose mask is a function of its immediate.
    pub fn shuffle<M: Into<Routing>>(
        &mut self,
        text: impl Into<String>,
        (inputs, width, float): (usize, usize, Option<bool>),
        immediates: impl IntoIterator<Item = usize>,
        mask: impl Fn(usize) -> M,
    ) -> Row<'_> {
        let masks = immediates.into_iter().map(|immediate| (immediate as u16, mask(immediate).into())).collect();
        let row = self.add(text, Pattern::Shuffle(Shuffle { width: width as u8, masks, float }));
        row.0.slots = vec![Slot { ty: row.0.meaning.ty(), kind: SlotKind::Register }; inputs];
        row
    }

    /// The rows that make no code on a target whose floats live in the low lanes of its vector registers.
    pub fn add_free_rows(&mut self, register: Type) {
        for ty in [Type::I32, Type::I64, Type::F32, Type::F64, register] {
            self.add("", materialise(Pattern::Undefined(ty)));
            self.add("", node(Op::Freeze, ty, [reg(0, ty)]));
        }
        for ty in Format::NATIVE.map(|format| register.recut(format.ty())) {
            self.add("", in_lane_zero(Pattern::Undefined(ty), reg(0, ty.lane())));
            self.add("", extract(reg(0, ty), num(Type::I64, 0)));
        }
    }

    /// Keeps the rows that these features allow, and indexes them.
    pub fn finish(mut self, features: &[Feature]) -> Self {
        self.instructions.retain(|row| row.needs.is_none_or(|feature| features.contains(&feature)));
        for (place, instruction) in (0..).zip(&self.instructions) {
            let Pattern::Node(op, ty, operands) = &instruction.meaning else { continue };
            let marks = operands.iter().fold(0, |marks, operand| marks | wanted_mark(operand));
            let row = Filed { place, weight: weight(&instruction.meaning), marks };
            let rows = self.by_root.entry(self.matching.key(op, *ty)).or_default();
            rows.insert(rows.partition_point(|other| other.weight >= row.weight), row);
        }
        self
    }

    pub fn rows(&'static self, op: &Op, ty: Type) -> impl Iterator<Item = &'static Instruction> + use<> {
        self.rows_over(op, ty, Marks::MAX)
    }

    /// Of those, the ones that may match where the operands have these marks.
    pub(super) fn rows_over(
        &'static self,
        op: &Op,
        ty: Type,
        marks: Marks,
    ) -> impl Iterator<Item = &'static Instruction> + use<> {
        let rows = self.by_root.get(&self.matching.key(op, ty)).map_or(&[][..], |rows| rows);
        rows.iter().filter(move |row| row.marks & !marks == 0).map(|row| &self.instructions[row.place as usize])
    }

    /// Whether one row does `op` on registers, the first of type `input`, with a result of type `ty`.
    pub fn has(&'static self, op: Op, input: Type, ty: Type) -> bool {
        self.rows(&op, ty).any(|row| row.is_plain() && (self.matching.is_typeless(&op, ty) || row.slots[0].ty == input))
    }

    pub fn has_binary(&'static self, op: Binary, ty: Type) -> bool {
        self.has(Op::Binary(op), ty, ty)
    }
}

impl Row<'_> {
    /// The result overwrites this slot.
    pub fn tied(self, slot: u8) -> Self {
        self.0.registers.tied = Some(slot);
        self
    }

    /// The result overwrites this slot or any later one. The template has a form for each.
    pub fn tied_to_any(self, first: u8) -> Self {
        self.0.registers.any_tie = true;
        self.tied(first)
    }

    /// A shuffle reads a register of another size than its result's in this slot.
    pub fn reading(self, slot: u8, ty: Type) -> Self {
        self.0.slots[usize::from(slot)].ty = ty;
        self
    }

    pub fn early(self) -> Self {
        self.0.registers.early = true;
        self
    }

    pub fn fixed(self, slot: u8, register: Register) -> Self {
        self.0.registers.fixed.push((slot, register));
        self
    }

    pub fn result(self, register: Register) -> Self {
        self.0.registers.results.push(register);
        self
    }

    pub fn run(self, run: Run) -> Self {
        self.0.registers.run = Some(run);
        self
    }

    pub fn clobbers(self, register: Register) -> Self {
        self.0.registers.clobbers.push(register);
        self
    }

    pub fn upper(self, upper: Extension) -> Self {
        self.0.upper = upper;
        self
    }

    pub fn mode(self, mode: Mode) -> Self {
        self.0.mode = Some(mode);
        self
    }

    /// The slot says how many lanes the mode must have.
    pub fn counted(self, slot: u8) -> Self {
        self.0.counted = Some(slot);
        self
    }

    pub fn needs(self, feature: Feature) -> Self {
        self.0.needs = Some(feature);
        self
    }

    pub fn addressing(self, addressing: u8) -> Self {
        self.0.addressing = addressing;
        self
    }

    /// The slot can be `bytes` bytes of memory instead.
    pub fn memory(self, slot: u8, bytes: u32) -> Self {
        self.0.memory = Some(MemoryForm { slot, bytes: bytes as u8, is_unaligned: false, text: None });
        self
    }

    /// As [`Self::memory`], with all the bytes of the slot.
    pub fn whole_in_memory(self, slot: u8) -> Self {
        let bytes = self.0.slots[usize::from(slot)].ty.bytes();
        self.memory(slot, bytes)
    }

    /// As [`Self::memory`], at any address.
    pub fn unaligned_memory(self, slot: u8, bytes: u32) -> Self {
        self.0.memory = Some(MemoryForm { slot, bytes: bytes as u8, is_unaligned: true, text: None });
        self
    }

    /// As [`Self::memory`], under another template.
    pub fn memory_as(self, slot: u8, bytes: u32, text: impl Into<String>) -> Self {
        self.0.memory = Some(MemoryForm { slot, bytes: bytes as u8, is_unaligned: false, text: Some(text.into()) });
        self
    }
}

impl Matching {
    /// The operation treats a vector as so many bits, whatever its lanes.
    pub(super) fn is_typeless(self, op: &Op, ty: Type) -> bool {
        match op {
            Op::Simd(Simd::View) => true,
            _ if !self.ignores_lanes => false,
            Op::Binary(op) => ty.is_vector() && op.is_bitwise(),
            Op::Load(_) | Op::Materialise | Op::Freeze | Op::Simd(Simd::LoadPair) => ty.is_vector(),
            Op::Store(_) | Op::Simd(Simd::StorePair) => true,
            _ => false,
        }
    }

    /// What the rows for an operation are filed under.
    fn key(self, op: &Op, ty: Type) -> (Op, Type) {
        if !ty.is_vector() || !self.ignores_lanes || !self.is_typeless(op, ty) {
            return (bare(op), ty);
        }
        // Floats keep rows of their own for bitwise operations, since some processors run them in another domain.
        let lane = if ty.is_float() && matches!(op, Op::Binary(_)) { Type::F32 } else { Type::I8 };
        (bare(op), lane.times(ty.size().div_ceil(lane.bits()) as usize))
    }
}

/// An operation without the details that selection does not look at.
pub(super) fn bare(op: &Op) -> Op {
    let plain = |access: &Access| Access { align: 1, volatile: false, ..*access };
    match op {
        Op::Load(access) => Op::Load(plain(access)),
        Op::Store(access) => Op::Store(plain(access)),
        Op::Branch(_) => Op::Branch([BlockId::ENTRY; 2]),
        _ => op.clone(),
    }
}

/// A constant may stand for a splat, so the two share a mark.
pub(super) fn mark(op: &Op) -> Marks {
    let kind = match *op {
        Op::Const(_) | Op::Splat => return 1,
        Op::Binary(op) => op as u64,
        Op::Cast(cast) | Op::Simd(Simd::Extend(cast, _)) => Binary::NAMES.len() as u64 + cast as u64,
        _ => !(op.opcode() as u64),
    };
    2 << (kind % u64::from(Marks::BITS - 1))
}

/// The mark that an operand must have to match.
fn wanted_mark(pattern: &Pattern) -> Marks {
    match pattern {
        Pattern::Node(op, ..) => mark(op),
        Pattern::Number(..) | Pattern::Undefined(_) => mark(&Op::Splat),
        Pattern::Slot(_, Slot { kind: SlotKind::Immediate(_) | SlotKind::Pooled, .. }) => mark(&Op::Splat),
        _ => 0,
    }
}

fn weight(pattern: &Pattern) -> u32 {
    match pattern {
        Pattern::Slot(_, Slot { kind: SlotKind::Register | SlotKind::Pooled, .. })
        | Pattern::Address
        | Pattern::Shuffle(_) => 0,
        Pattern::Slot(..) => 2,
        Pattern::Number(..) => 3,
        Pattern::Undefined(_) => 4,
        Pattern::Node(_, _, operands) => 4 + operands.iter().map(weight).sum::<u32>(),
    }
}

fn collect_slots(pattern: &Pattern, slots: &mut [Option<Slot>; MOST_SLOTS]) {
    match pattern {
        Pattern::Slot(index, slot) => _ = slots[usize::from(*index)].get_or_insert(*slot),
        Pattern::Node(_, _, operands) => operands.iter().for_each(|operand| collect_slots(operand, slots)),
        _ => {}
    }
}
