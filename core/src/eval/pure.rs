//! The meaning of each operation that has no effect.

use super::{Cell, Data, State, integer};
use crate::graph::*;

/// The settings under which operations are evaluated.
#[derive(Clone, Copy, Debug)]
pub struct Meaning {
    /// In IR, poison is a state of a whole lane. From the DAG on, it is merely undefined bits.
    pub ir: bool,
    /// Decides the junk in undefined bits. Zero makes them zero.
    pub seed: u64,
}

/// The lanes of an operation on constants, unless it has an effect or is undefined behaviour.
pub fn fold(graph: &Graph, node: &Node, ir: bool) -> Option<Vec<Lane>> {
    let meaning = Meaning { ir, seed: 0 };
    let constant = |&value: &Value| Some(meaning.constant(graph.ty(value), graph.lanes(value)?));
    let operands: Vec<Data> = node.operands.iter().map(constant).collect::<Option<_>>()?;
    let operands: Vec<&Data> = operands.iter().collect();
    if meaning.traps(&node.op, &operands).is_some() {
        return None;
    }
    // Only an operation that copies lanes leaves an undefined lane free to be anything.
    use Opcode::*;
    let copies = matches!(node.op.opcode(), Shuffle | Insert | Extract | Bitcast | Build | Splat | Part | Machine);
    let narrows = node.op == Op::Extract && operands[0].ty.bits() != node.ty().bits();
    let lane = |cell: &Cell| match cell.state {
        State::Poison => Lane::Poison,
        _ if copies && !narrows && cell.unknown == ones(node.ty().bits()) => {
            [Lane::Poison, Lane::Undef][usize::from(ir)]
        }
        _ => Lane::Bits(cell.bits),
    };
    Some(meaning.apply(&node.op, node.flags, node.ty(), &operands)?.cells.iter().map(lane).collect())
}

impl Meaning {
    pub(super) fn junk(&self, width: u32, salt: usize) -> Cell {
        let word = |half: u64| u128::from(mix(self.seed.wrapping_mul(4 * salt as u64 + half)));
        Cell::known((word(1) << 64 | word(3)) & ones(width)).blurred(width)
    }

    pub(super) fn poison(&self, width: u32, salt: usize) -> Cell {
        Cell { state: if self.ir { State::Poison } else { State::Plain }, ..self.junk(width, salt) }
    }

    /// `out`, unless a promise is `broken`, or is `risky` because it was made of undefined bits.
    pub(super) fn promised(&self, out: Cell, width: u32, broken: bool, risky: bool) -> Cell {
        match (broken, risky) {
            (false, false) => out,
            _ if !self.ir => out.blurred(width),
            (_, true) => Cell { state: out.state.max(State::MaybePoison), ..out.blurred(width) },
            _ => Cell { state: State::Poison, ..out.blurred(width) },
        }
    }

    pub fn constant(&self, ty: Type, lanes: &[Lane]) -> Data {
        Data::new(ty, |lane| match lanes[lane] {
            Lane::Bits(bits) => Cell::known(bits),
            Lane::Undef => self.junk(ty.bits(), lane),
            Lane::Poison => self.poison(ty.bits(), lane),
        })
    }

    /// `Some(true)` if the operation is undefined behaviour, and `Some(false)` if it might have been.
    pub(super) fn traps(&self, op: &Op, args: &[&Data]) -> Option<bool> {
        let &Op::Binary(op @ (Binary::UDiv | Binary::SDiv | Binary::URem | Binary::SRem)) = op else { return None };
        let width = args[0].ty.bits();
        let lanes = args[0].cells.iter().zip(&args[1].cells);
        let risk = |(a, b): (&Cell, &Cell)| match integer::traps(op, width, a.bits, b.bits) || b.state == State::Poison
        {
            true => Some(true),
            false => (!b.is_known() || (!a.is_known() && integer::traps(op, width, sign_bit(width), b.bits)))
                .then_some(false),
        };
        lanes.filter_map(risk).max()
    }

    pub fn binary(&self, op: Binary, flags: Flags, width: u32, a: Cell, b: Cell) -> Cell {
        if op.is_float() { self.float(op, flags, width, a, b) } else { self.integer(op, flags, width, a, b) }
    }

    pub(super) fn cast(&self, cast: Cast, flags: Flags, from: u32, to: u32, a: Cell) -> Cell {
        use Cast::*;
        match cast {
            FpTrunc | FpExt | FpToUi | FpToSi | FpToSiOrLeast | UiToFp | SiToFp => {
                self.convert(cast, flags, from, to, a)
            }
            _ => self.resize(cast, flags, from, to, a),
        }
    }

    /// The result of an operation, if it has no effect and we know its meaning.
    pub fn apply(&self, op: &Op, flags: Flags, ty: Type, args: &[&Data]) -> Option<Data> {
        let (width, from) = (ty.bits(), args.first().map_or(0, |arg| arg.ty.bits()));
        let each = |lane: &dyn Fn(Operands) -> Cell| Data::new(ty, |at| lane(&|arg| args[arg].lane(at)));
        let compare = |predicate: Predicate, a, b| match predicate.is_float() {
            true => self.float_compare(predicate, flags, from, a, b),
            false => self.integer_compare(predicate, flags, from, a, b),
        };
        Some(match *op.meaning() {
            Op::Const(ref lanes) => self.constant(ty, lanes),
            // A bitwise instruction may take its immediate in lanes of another width.
            Op::Binary(_) if args[1].ty.lanes() != ty.lanes() => {
                return self.apply(op, flags, ty, &[args[0], &args[1].reinterpret(ty)]);
            }
            Op::Binary(op) => Data::new(ty, |at| self.binary(op, flags, width, args[0].cells[at], args[1].cells[at])),
            Op::Unary(op) if op.is_float() => each(&|arg| self.float_unary(op, flags, width, arg(0))),
            Op::Unary(op) => each(&|arg| self.integer_unary(op, flags, width, arg(0))),
            Op::Ternary(op @ (Ternary::FShl | Ternary::FShr)) => {
                each(&|arg| integer::funnel(op, width, arg(0), arg(1), arg(2)))
            }
            Op::Ternary(op) => each(&|arg| self.multiply_add(op, flags, width, [0, 1, 2].map(arg))),
            Op::Cast(cast) => each(&|arg| self.cast(cast, flags, from, width, arg(0))),
            Op::Compare(predicate) => each(&|arg| compare(predicate, arg(0), arg(1)).moved(width, |x| x)),
            Op::Mask(predicate) => each(&|arg| compare(predicate, arg(0), arg(1)).moved(width, u128::wrapping_neg)),
            Op::Select => each(&|arg| {
                let picked = choose(width, arg(0), arg(0).bits != 0, arg(1), arg(2));
                self.fast(picked, flags, width, &[picked])
            }),
            Op::Blend => each(&|arg| match arg(0).bits {
                mask if mask == 0 || mask == ones(from) => choose(width, arg(0), mask != 0, arg(1), arg(2)),
                _ => self.junk(width, 1),
            }),
            Op::Freeze => each(&|arg| Cell { state: State::Plain, ..arg(0) }),
            Op::Bitcast | Op::Materialise => args[0].reinterpret(ty),
            Op::Splat => Data::new(ty, |_| fit(args[0].cells[0], from, width)),
            Op::Build => Data::new(ty, |lane| fit(args[lane].cells[0], args[lane].ty.bits(), width)),
            Op::Extract => self.at_index(ty, args[0], args[1], |index, _| fit(args[0].cells[index], from, width)),
            Op::Insert => self.at_index(ty, args[0], args[2], |index, lane| match lane == index {
                true => fit(args[1].cells[0], args[1].ty.bits(), width),
                false => args[0].cells[lane],
            }),
            Op::Shuffle(ref mask) => Data::new(ty, |lane| match usize::try_from(mask[lane]) {
                Ok(at) => args[at / args[0].cells.len()].cells[at % args[0].cells.len()],
                Err(_) => self.poison(width, lane),
            }),
            Op::Reduce(op) => {
                let lanes = args.iter().flat_map(|arg| {
                    arg.cells.iter().map(|&cell| fit(cell, arg.ty.bits(), args[args.len() - 1].ty.bits()))
                });
                let lane_width = args[args.len() - 1].ty.bits();
                let total = lanes.reduce(|a, b| self.binary(op, flags, lane_width, a, b))?;
                Data::new(ty, |_| fit(total, lane_width, width))
            }
            Op::Gep(ref gep) => each(&|arg| {
                let step = |address: Cell, (index, step): (usize, &GepStep)| match *step {
                    GepStep::Field(offset) => Cell::derived(address.bits + u128::from(offset), 64, &[address]),
                    GepStep::Stride(0) => address.tainted(64, &[arg(index + 1)]),
                    GepStep::Stride(size) => {
                        let count = signed(arg(index + 1).bits, args[index + 1].ty.bits()) as u128;
                        Cell::derived(
                            address.bits.wrapping_add(count.wrapping_mul(size.into())),
                            64,
                            &[address, arg(index + 1)],
                        )
                    }
                };
                gep.steps.iter().enumerate().fold(arg(0), step)
            }),
            Op::Parts => Data::concatenate(args).reinterpret(ty),
            Op::Part(part) => {
                Data::new(ty, |lane| args[0].slice(u32::from(part) * ty.size() + lane as u32 * width, width))
            }
            Op::Simd(simd) => self.simd(simd, flags, ty, args)?,
            Op::Machine(Machine { instruction, immediate, address: None, .. }) => match &instruction.meaning {
                Pattern::Shuffle(shuffle) => self.shuffle_bytes(shuffle.mask(immediate), args).reinterpret(ty),
                _ => return None,
            },
            _ => return None,
        })
    }

    /// The result of an operation with a lane index, which is poison if the index is out of range.
    fn at_index(&self, ty: Type, vector: &Data, index: &Data, lane: impl Fn(usize, usize) -> Cell) -> Data {
        let index = index.cells[0];
        let outside = index.bits >= vector.cells.len() as u128;
        Data::new(ty, |at| {
            let out = if outside { self.junk(ty.bits(), at) } else { lane(index.bits as usize, at) };
            self.promised(out, ty.bits(), outside, !index.is_known()).tainted(ty.bits(), &[index])
        })
    }

    pub(super) fn shuffle_bytes(&self, mask: &ByteMask, args: &[&Data]) -> Data {
        Data::new(Type::I8.times(16), |byte| match mask[byte] {
            ZERO_BYTE => Cell::known(0),
            ANY_BYTE => self.junk(8, byte),
            from => args[usize::from(from / 16)].slice(u32::from(from % 16) * 8, 8),
        })
    }

    /// The registers in which a calling convention passes a value.
    pub(super) fn split(&self, value: &Data, passing: Passing, part: u16) -> Data {
        let (from, to) = (value.ty.bits(), u32::from(passing.lane_bits));
        let cast = passing.extension.cast();
        let wide = Data::new(value.ty.with_bits(to), |lane| match from == to {
            true => value.cells[lane],
            false => self.resize(cast, Flags::NONE, from, to, value.cells[lane]),
        });
        let (start, width) = (u32::from(part) * passing.part.size(), passing.part.bits());
        Data::new(passing.part, |lane| wide.slice(start + lane as u32 * width, width))
    }

    /// The value that these registers pass. A lane that is not extended as agreed comes out as junk.
    pub(super) fn join(&self, parts: &[&Data], passing: Passing) -> Data {
        let parts: Vec<Data> = parts.iter().map(|part| part.reinterpret(passing.part)).collect();
        let all = Data::concatenate(&parts.iter().collect::<Vec<_>>());
        let (wide, width) = (u32::from(passing.lane_bits), passing.whole.bits());
        Data::new(passing.whole, |lane| {
            let cell = all.slice(lane as u32 * wide, wide);
            let out = fit(cell, wide, width);
            let agreed = match passing.extension {
                Extension::Any => cell.bits,
                Extension::Zero => out.bits,
                Extension::Sign => signed(out.bits, width) as u128 & ones(wide),
            };
            if agreed == cell.bits { out } else { Cell::known(!out.bits & ones(width)).blurred(width) }
        })
    }
}

/// One lane of each operand, by the operand's index.
type Operands<'a> = &'a dyn Fn(usize) -> Cell;

/// A lane cut short or zero-extended.
pub(super) fn fit(cell: Cell, from: u32, to: u32) -> Cell {
    if from == to { cell } else { cell.moved(to, |x| x) }
}

/// `a` if `taken`, else `b`, as decided by `condition`.
pub(super) fn choose(width: u32, condition: Cell, taken: bool, a: Cell, b: Cell) -> Cell {
    let picked = if taken { a } else { b };
    if condition.is_known() {
        return picked;
    }
    let state = a.poison().max(b.poison()).min(State::MaybePoison);
    Cell { state, ..picked.blurred(width) }.tainted(width, &[condition])
}
