//! Operations on whole values, in terms of what can be done with one lane.

use super::{Arithmetic, Formula, simd};
use crate::graph::*;

/// A scalar counts as one lane.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Vector<L> {
    pub ty: Type,
    pub cells: Vec<L>,
}

/// A lane that can be cut out of the bits of others.
pub trait Slice: Copy {
    /// The `width` bits from bit `start` on: poison if any lane that they touch is, and undefined past the end.
    fn slice(vector: &Vector<Self>, start: u32, width: u32) -> Self;
}

impl<L: Slice> Vector<L> {
    pub fn new(ty: Type, lane: impl FnMut(usize) -> L) -> Self {
        Self { ty, cells: (0..ty.lanes()).map(lane).collect() }
    }

    /// A lane, where a scalar stands for all of them.
    pub fn lane(&self, lane: usize) -> L {
        self.cells[if self.ty.is_vector() { lane } else { 0 }]
    }

    pub fn slice(&self, start: u32, width: u32) -> L {
        L::slice(self, start, width)
    }

    /// The bits from `start` on, as a value of another type.
    pub fn part(&self, start: u32, ty: Type) -> Self {
        Self::new(ty, |lane| self.slice(start + lane as u32 * ty.bits(), ty.bits()))
    }

    /// The same bits as another type, cut short or padded with undefined bits as needed.
    pub fn reinterpret(&self, ty: Type) -> Self {
        if (ty.bits(), ty.lanes()) == (self.ty.bits(), self.cells.len()) {
            return Self { ty, cells: self.cells.clone() };
        }
        self.part(0, ty)
    }

    /// The bits of several values of one type, end to end.
    pub fn concatenate(parts: &[&Self]) -> Self {
        let cells: Vec<L> = parts.iter().flat_map(|part| part.reinterpret(parts[0].ty).cells).collect();
        Self { ty: parts[0].ty.times(cells.len()), cells }
    }
}

/// What a lane is: some bits, or poison. A `salt` tells one undefined lane from its neighbours.
pub trait Lanes {
    type Lane: Slice;

    fn number(&self, width: u32, bits: u128) -> Self::Lane;
    fn undefined(&self, width: u32, salt: usize) -> Self::Lane;
    fn poison(&self, width: u32, salt: usize) -> Self::Lane;
    /// Its bits, if they are plain to see, as those of a constant must be.
    fn as_number(&self, lane: Self::Lane) -> Option<u128>;
    /// Poison if an operand is, and else what [`Formula::compute`] allows.
    fn compute(&self, formula: Formula, operands: &[Self::Lane]) -> Self::Lane;
    /// `a` unless the condition is zero. It is poison only if the condition is, or the arm that it picks.
    fn select(&self, width: u32, condition: Self::Lane, a: Self::Lane, b: Self::Lane) -> Self::Lane;
    /// The same operands always give the same. `None` if real values are wanted.
    fn unknown(&self, function: u32, width: u32, operands: &[Self::Lane]) -> Option<Self::Lane>;
    /// A function of the C library, which may round as it likes. As [`Self::unknown`], it gives `None` for folding.
    fn math(&self, op: Math, format: Format, operands: &[Self::Lane]) -> Option<Self::Lane>;
    /// Poison becomes some bits.
    fn freeze(&self, lane: Self::Lane) -> Self::Lane;

    fn constant(&self, ty: Type, lanes: &[Lane]) -> Vector<Self::Lane> {
        Vector::new(ty, |lane| match lanes[lane] {
            Lane::Bits(bits) => self.number(ty.bits(), bits),
            Lane::Undef => self.undefined(ty.bits(), lane),
            Lane::Poison => self.poison(ty.bits(), lane),
        })
    }

    /// These bits, cut to the width, in every lane.
    fn splat(&self, ty: Type, bits: u128) -> Vector<Self::Lane> {
        Vector { ty, cells: vec![self.number(ty.bits(), bits & ones(ty.bits())); ty.lanes()] }
    }

    fn binary(&self, op: Binary, flags: Flags, ty: Type, a: Self::Lane, b: Self::Lane) -> Self::Lane {
        self.compute(Formula { op: Arithmetic::Binary(op), flags, from: ty, to: ty }, &[a, b])
    }

    /// Compares an integer of this type with a number.
    fn test(&self, predicate: Predicate, ty: Type, a: Self::Lane, bits: u128) -> Self::Lane {
        let formula = Formula { op: Arithmetic::Compare(predicate), flags: Flags::NONE, from: ty, to: Type::I1 };
        self.compute(formula, &[a, self.number(ty.bits(), bits)])
    }

    fn cast(&self, cast: Cast, from: Type, to: Type, a: Self::Lane) -> Self::Lane {
        let converted = self.compute(Formula { op: Arithmetic::Cast(cast), flags: Flags::NONE, from, to }, &[a]);
        if cast != Cast::AnyExt {
            return converted;
        }
        let added = self.number(to.bits(), ones(to.bits()) & !ones(from.bits()));
        let junk = self.binary(Binary::And, Flags::NONE, to, self.undefined(to.bits(), from.bits() as usize), added);
        self.binary(Binary::Or, Flags::NONE, to, converted, junk)
    }

    /// A lane cut short or zero-extended.
    fn fit(&self, from: Type, to: Type, a: Self::Lane) -> Self::Lane {
        if from.bits() == to.bits() { a } else { self.cast(Cast::ZExt, from, to, a) }
    }

    /// The lane of `vector` at an index of type `ty`, or `outside`.
    fn pick(&self, vector: &Vector<Self::Lane>, ty: Type, index: Self::Lane, outside: Self::Lane) -> Self::Lane {
        if let Some(index) = self.as_number(index) {
            return usize::try_from(index).ok().and_then(|index| vector.cells.get(index)).map_or(outside, |&lane| lane);
        }
        let mut picked = outside;
        for (place, &lane) in (0..=ones(ty.bits())).zip(&vector.cells) {
            picked = self.select(vector.ty.bits(), self.test(Predicate::EQ, ty, index, place), lane, picked);
        }
        picked
    }
}

/// One operation's flags, the type of its result, and its operands.
pub(super) struct Site<'a, M: Lanes> {
    pub lanes: &'a M,
    pub flags: Flags,
    pub ty: Type,
    pub args: &'a [&'a Vector<M::Lane>],
}

/// The result of an operation, if it has no effect and we know its meaning.
pub fn apply<M: Lanes>(
    lanes: &M,
    op: &Op,
    flags: Flags,
    ty: Type,
    args: &[&Vector<M::Lane>],
) -> Option<Vector<M::Lane>> {
    let site = Site { lanes, flags, ty, args };
    Some(match *op.meaning() {
        Op::Const(ref constant) => lanes.constant(ty, constant),
        // A bitwise instruction may take its immediate in lanes of another width.
        Op::Binary(_) if args[1].ty.lanes() != ty.lanes() => {
            apply(lanes, op, flags, ty, &[args[0], &args[1].reinterpret(ty)])?
        }
        Op::Unary(op) => site.arithmetic::<1>(Arithmetic::Unary(op), ty)?,
        Op::Binary(op) => site.arithmetic::<2>(Arithmetic::Binary(op), ty)?,
        Op::Ternary(op) => site.arithmetic::<3>(Arithmetic::Ternary(op), ty)?,
        Op::Cast(Cast::AnyExt) => site.each(|at| lanes.cast(Cast::AnyExt, args[0].ty, ty, args[0].lane(at))),
        Op::Cast(cast) => site.arithmetic::<1>(Arithmetic::Cast(cast), ty)?,
        Op::Compare(predicate) => site.compare(predicate, Cast::ZExt)?,
        Op::Mask(predicate) => site.compare(predicate, Cast::SExt)?,
        Op::Math(op) => {
            let lane =
                |at: usize| lanes.math(op, ty.format()?, &args.iter().map(|arg| arg.lane(at)).collect::<Vec<_>>());
            Vector { ty, cells: (0..ty.lanes()).map(lane).collect::<Option<_>>()? }
        }
        Op::Composite(ref composite)
            if let [only] = &composite.results[..]
                && !only.can_trap() =>
        {
            site.pattern(only)?
        }
        Op::Select => site.each(|at| site.select(at)),
        Op::Blend => site.each(|at| site.blend(at)),
        Op::Freeze => site.each(|at| lanes.freeze(args[0].lane(at))),
        Op::Bitcast | Op::NoUndef | Op::Materialise => args[0].reinterpret(ty),
        Op::Splat => Vector { ty, cells: vec![site.scalar(0); ty.lanes()] },
        Op::Build => site.each(|at| site.scalar(at)),
        Op::Extract => site.each(|_| site.extract()),
        Op::Insert => site.insert(),
        Op::Shuffle(ref mask) => site.each(|at| match usize::try_from(mask[at]) {
            Ok(from) => site.of_all(from),
            Err(_) => lanes.poison(ty.bits(), at),
        }),
        Op::Reduce(op) => Vector { ty, cells: vec![site.reduce(op)?] },
        Op::Gep(ref gep) => site.each(|at| site.address(gep, at)),
        Op::Parts => Vector::concatenate(args).reinterpret(ty),
        Op::Part(part) => args[0].part(u32::from(part) * ty.size(), ty),
        Op::Simd(Simd::Own(own)) => site.own(own)?,
        Op::Simd(op) => simd::apply(&site, op)?,
        Op::Machine(machine @ Machine { address: None, .. }) => {
            shuffle_bytes(lanes, machine.shuffle_mask()?, args).reinterpret(ty)
        }
        _ => return None,
    })
}

pub fn shuffle_bytes<M: Lanes>(lanes: &M, mask: &Routing, args: &[&Vector<M::Lane>]) -> Vector<M::Lane> {
    Vector::new(mask.ty(), |at| match mask.pick(at) {
        Pick::Zero => lanes.number(8, 0),
        Pick::Nothing => lanes.undefined(8, at),
        Pick::From(input, byte) => args[input].slice(8 * byte as u32, 8),
    })
}

impl<M: Lanes> Site<'_, M> {
    pub fn each(&self, lane: impl FnMut(usize) -> M::Lane) -> Vector<M::Lane> {
        Vector::new(self.ty, lane)
    }

    /// With the lanes of all operands counted together.
    fn of_all(&self, lane: usize) -> M::Lane {
        let count = self.args[0].cells.len();
        self.args[lane / count].cells[lane % count]
    }

    /// A scalar operand, at the width of the result's lanes.
    fn scalar(&self, operand: usize) -> M::Lane {
        self.lanes.fit(self.args[operand].ty, self.ty, self.args[operand].cells[0])
    }

    fn arithmetic<const N: usize>(&self, op: Arithmetic, to: Type) -> Option<Vector<M::Lane>> {
        let formula = Formula { op, flags: self.flags, from: self.args[0].ty, to };
        let operands = |at: usize| std::array::from_fn::<_, N, _>(|index| self.args[index].lane(at));
        formula.is_typed().then(|| Vector::new(to, |at| self.lanes.compute(formula, &operands(at))))
    }

    fn compare(&self, predicate: Predicate, extension: Cast) -> Option<Vector<M::Lane>> {
        let truths = self.arithmetic::<2>(Arithmetic::Compare(predicate), self.ty.with_bits(1))?;
        Some(self.each(|at| self.lanes.cast(extension, Type::I1, self.ty, truths.cells[at])))
    }

    fn select(&self, at: usize) -> M::Lane {
        let Self { lanes, ty, args, .. } = *self;
        self.under_flags(ty, lanes.select(ty.bits(), args[0].lane(at), args[1].lane(at), args[2].lane(at)))
    }

    /// A lane that is handed on as it is, but for the fast-math flags.
    fn under_flags(&self, ty: Type, lane: M::Lane) -> M::Lane {
        if self.flags == Flags::NONE || !ty.is_float() {
            return lane;
        }
        self.lanes.compute(Formula { op: Arithmetic::Keep, flags: self.flags, from: ty, to: ty }, &[lane])
    }

    /// A lane of the mask that is neither all ones nor zero gives undefined bits.
    fn blend(&self, at: usize) -> M::Lane {
        let Self { lanes, ty, args, .. } = *self;
        let mask = args[0].lane(at);
        let is_full = lanes.test(Predicate::EQ, args[0].ty, mask, ones(args[0].ty.bits()));
        let unless_clear = lanes.select(ty.bits(), is_full, args[1].lane(at), lanes.undefined(ty.bits(), 1));
        lanes.select(ty.bits(), mask, unless_clear, args[2].lane(at))
    }

    /// Poison if the index is out of range.
    fn extract(&self) -> M::Lane {
        let (lanes, vector, index) = (self.lanes, self.args[0], self.args[1]);
        let picked = lanes.pick(vector, index.ty, index.cells[0], lanes.poison(vector.ty.bits(), 0));
        let inside = lanes.fit(vector.ty, self.ty, picked);
        lanes.select(self.ty.bits(), self.is_inside(index), inside, lanes.poison(self.ty.bits(), 0))
    }

    /// Poison in every lane if the index is out of range.
    fn insert(&self) -> Vector<M::Lane> {
        let (lanes, width, index) = (self.lanes, self.ty.bits(), self.args[2]);
        let (mut vector, scalar) = (self.args[0].reinterpret(self.ty), self.scalar(1));
        if let Some(at) = lanes.as_number(index.cells[0]).filter(|&at| at < self.ty.lanes() as u128) {
            vector.cells[at as usize] = scalar;
            return vector;
        }
        for (place, lane) in (0..=ones(index.ty.bits())).zip(&mut vector.cells) {
            *lane = lanes.select(width, lanes.test(Predicate::EQ, index.ty, index.cells[0], place), scalar, *lane);
        }
        let is_inside = self.is_inside(index);
        self.each(|at| lanes.select(width, is_inside, vector.cells[at], lanes.poison(width, at)))
    }

    /// Whether the first operand has a lane with this index.
    fn is_inside(&self, index: &Vector<M::Lane>) -> M::Lane {
        let last = (self.args[0].cells.len() as u128 - 1).min(ones(index.ty.bits()));
        self.lanes.test(Predicate::ULE, index.ty, index.cells[0], last)
    }

    /// From left to right, beginning with the start value if there is one.
    fn reduce(&self, op: Binary) -> Option<M::Lane> {
        let (lanes, (vector, start)) = (self.lanes, self.args.split_last()?);
        let start = start.iter().map(|start| lanes.fit(start.ty, vector.ty, start.cells[0]));
        let all = start.chain(vector.cells.iter().copied());
        let total = all.reduce(|a, b| lanes.binary(op, self.flags, vector.ty, a, b))?;
        Some(lanes.fit(vector.ty, self.ty, self.under_flags(vector.ty, total)))
    }

    /// No object has bounds here, so `inbounds` makes no more poison than `nusw` does.
    fn address(&self, gep: &Gep, at: usize) -> M::Lane {
        let lanes = self.lanes;
        let is_signed = self.flags & (Flags::INBOUNDS | Flags::NUSW) != Flags::NONE;
        let unsigned = self.flags & Flags::NUW;
        let wraps = if is_signed { unsigned | Flags::NSW } else { unsigned };
        let with = |op, flags, a, b| lanes.binary(op, flags, Type::I64, a, b);
        let mut address = self.args[0].lane(at);
        for (step, index) in gep.steps.iter().zip(&self.args[1..]) {
            let count = lanes.cast(Cast::SExt, index.ty, Type::I64, index.lane(at));
            let bytes = match *step {
                GepStep::Field(offset) => lanes.number(64, offset.into()),
                GepStep::Stride(0) => with(Binary::And, Flags::NONE, count, lanes.number(64, 0)),
                GepStep::Stride(size) => with(Binary::Mul, wraps, count, lanes.number(64, size.into())),
            };
            let sum = with(Binary::Add, unsigned, address, bytes);
            address = if is_signed { self.unless_wrapped(address, bytes, sum) } else { sum };
        }
        address
    }

    /// An address that moves by a signed offset has wrapped if it went the other way.
    fn unless_wrapped(&self, address: M::Lane, offset: M::Lane, sum: M::Lane) -> M::Lane {
        let lanes = self.lanes;
        let less =
            Formula { op: Arithmetic::Compare(Predicate::ULT), flags: Flags::NONE, from: Type::I64, to: Type::I1 };
        let (went_down, is_negative) =
            (lanes.compute(less, &[sum, address]), lanes.test(Predicate::SLT, Type::I64, offset, 0));
        let has_wrapped = lanes.binary(Binary::Xor, Flags::NONE, Type::I1, went_down, is_negative);
        lanes.select(64, has_wrapped, lanes.poison(64, 0), sum)
    }

    fn own(&self, own: &Operation) -> Option<Vector<M::Lane>> {
        let last = self.args.last().and_then(|last| self.lanes.as_number(last.cells[0]));
        self.pattern(&own.meaning_on(self.ty, self.args.iter().map(|arg| arg.ty), last)?)
    }

    /// A tree of operations without effects, whose slots are the operands.
    fn pattern(&self, pattern: &Pattern) -> Option<Vector<M::Lane>> {
        let lanes = self.lanes;
        Some(match *pattern {
            Pattern::Slot(index, _) => self.args[usize::from(index)].clone(),
            Pattern::Number(ty, number) => lanes.splat(ty, number as u128),
            Pattern::Undefined(ty) => Vector::new(ty, |at| lanes.undefined(ty.bits(), at)),
            Pattern::Node(ref op, ty, ref operands) => {
                let values = operands.iter().map(|operand| self.pattern(operand)).collect::<Option<Vec<_>>>()?;
                apply(lanes, op, Flags::NONE, ty, &values.iter().collect::<Vec<_>>())?
            }
            Pattern::Address | Pattern::Shuffle(_) => return None,
        })
    }
}
