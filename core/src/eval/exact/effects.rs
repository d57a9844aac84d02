//! Operations that touch memory or may trap, and machine instructions, in terms of a load and a store.

use super::transfer::transfer;
use super::{Lanes, Vector, apply, shuffle_bytes};
use crate::graph::{Address, Binary, Cast, Effect, Flags, Machine, Node, Op, Pattern, Simd, Type, ones};
use smallvec::{SmallVec, smallvec};

pub type LaneOf<E> = <<E as Effects>::Lanes as Lanes>::Lane;
pub type ValueOf<E> = Vector<LaneOf<E>>;
pub type Results<L> = SmallVec<[Vector<L>; 1]>;
pub type Performed<E> = Result<Results<LaneOf<E>>, <E as Effects>::Stop>;

/// What a run does besides computing.
pub trait Effects: Sized {
    type Lanes: Lanes;
    /// Why a run cannot go on.
    type Stop;

    fn lanes(&self) -> Self::Lanes;
    fn load(&mut self, address: LaneOf<Self>, ty: Type) -> Result<ValueOf<Self>, Self::Stop>;
    fn store(&mut self, address: LaneOf<Self>, value: &ValueOf<Self>) -> Result<(), Self::Stop>;
    /// An access of which [`Simd::is_masked`] holds. A load gives a value of type `ty`.
    fn masked_access(&mut self, op: Simd, ty: Type, args: &[&ValueOf<Self>]) -> Performed<Self>;
    /// Minds the undefined behaviour of a division or a `noundef`. Other operations have none.
    fn guard(&mut self, op: &Op, args: &[&ValueOf<Self>]) -> Result<(), Self::Stop>;
    fn has_no_meaning(&self) -> Self::Stop;

    /// The values of a node, from its operands without the chain. A conditional branch of a machine gives its condition.
    fn perform(&mut self, node: &Node, args: &[&ValueOf<Self>]) -> Performed<Self> {
        let mut results = match node.op.meaning() {
            Op::Machine(machine) if machine.targets.is_some() => return instruction(self, machine, 1, args),
            Op::Machine(machine) => instruction(self, machine, value_count(node), args)?,
            Op::Composite(composite) => {
                let result = |each| pattern(self, each, args, None, 1).map(|mut results| results.remove(0));
                return composite.results.iter().map(result).collect();
            }
            op => operation(self, op, node.flags, node.ty(), value_count(node), args)?,
        };
        // A register may be seen in other lanes than those of the row that fills it.
        for (value, &ty) in results.iter_mut().zip(&node.types).filter(|(value, ty)| value.ty != **ty) {
            *value = value.reinterpret(ty);
        }
        Ok(results)
    }
}

fn value_count(node: &Node) -> usize {
    node.types.iter().filter(|ty| ty.is_data()).count()
}

/// An operation that a machine instruction's pattern may hold too. An interleaved load gives `count` vectors.
fn operation<E: Effects>(
    run: &mut E,
    op: &Op,
    flags: Flags,
    ty: Type,
    count: usize,
    args: &[&ValueOf<E>],
) -> Performed<E> {
    let address = || args[args.len() - 1].cells[0];
    match *op {
        Op::Prefetch(_) => {}
        Op::Load(access) => {
            let value = run.load(address(), access.memory(ty))?;
            if access.narrow == 0 {
                return Ok(smallvec![value]);
            }
            let cast = if access.signed { Cast::SExt } else { Cast::ZExt };
            return Ok(smallvec![Vector::new(ty, |_| run.lanes().cast(cast, value.ty, ty, value.cells[0]))]);
        }
        Op::Store(access) => run.store(address(), &args[0].reinterpret(access.memory(args[0].ty)))?,
        Op::Simd(simd) if simd.is_masked() => return run.masked_access(simd, ty, args),
        Op::Simd(simd) if simd.effect() != Effect::None => return transfer(run, simd, address(), ty, count, args),
        _ => {
            run.guard(op, args)?;
            let result = apply(&run.lanes(), op, flags, ty, args).ok_or_else(|| run.has_no_meaning())?;
            return Ok(smallvec![result]);
        }
    }
    Ok(Results::new())
}

/// Its `count` values, the last of which may be the stepped base.
fn instruction<E: Effects>(run: &mut E, machine: &Machine, count: usize, args: &[&ValueOf<E>]) -> Performed<E> {
    let (given, rest) = args.split_at(args.len() - machine.address.map_or(0, Address::operands));
    let (address, stepped) = machine.address.map(|form| addresses(&run.lanes(), form, rest)).unzip();
    let stepped = stepped.flatten();
    let loaded;
    let mut slots: SmallVec<[&ValueOf<E>; 4]> = given.into();
    if let (Some(form), Some(address)) = (machine.folded_load(), address) {
        loaded = run.load(address, Type::I8.times(form.bytes.into()))?;
        slots.insert(form.slot.into(), &loaded);
    }
    let mut results = match &machine.instruction.meaning {
        Pattern::Shuffle(shuffle) => smallvec![shuffle_bytes(&run.lanes(), shuffle.mask(machine.immediate), &slots)],
        meaning => pattern(run, meaning, &slots, address, count - usize::from(stepped.is_some()))?,
    };
    results.extend(stepped.map(|lane| Vector::new(Type::I64, |_| lane)));
    Ok(results)
}

/// The address of an access, and the base after it if that is stepped.
fn addresses<M: Lanes>(lanes: &M, form: Address, operands: &[&Vector<M::Lane>]) -> (M::Lane, Option<M::Lane>) {
    let word = |at: usize| operands[at].slice(0, 64);
    let number = |number: i32| lanes.number(64, number as u128 & ones(64));
    let with = |op, a, b| lanes.binary(op, Flags::NONE, Type::I64, a, b);
    let base = word(0);
    match form {
        Address::Offset(offset) => (with(Binary::Add, base, number(offset)), None),
        Address::Indexed { shift, offset } => {
            let scaled = with(Binary::Shl, word(1), number(shift.into()));
            (with(Binary::Add, with(Binary::Add, base, scaled), number(offset)), None)
        }
        Address::PostConstant(step) => (base, Some(with(Binary::Add, base, number(step)))),
        Address::PostRegister => (base, Some(with(Binary::Add, base, word(1)))),
    }
}

fn pattern<E: Effects>(
    run: &mut E,
    tree: &Pattern,
    slots: &[&ValueOf<E>],
    address: Option<LaneOf<E>>,
    count: usize,
) -> Performed<E> {
    let lanes = run.lanes();
    Ok(match tree {
        Pattern::Slot(index, slot) => smallvec![slots[usize::from(*index)].reinterpret(slot.ty)],
        &Pattern::Number(ty, number) => smallvec![lanes.splat(ty, number as u128)],
        &Pattern::Undefined(ty) => smallvec![Vector::new(ty, |lane| lanes.undefined(ty.bits(), lane))],
        Pattern::Address => address.map(|lane| Vector::new(Type::I64, |_| lane)).into_iter().collect(),
        Pattern::Node(op, ty, operands) => {
            let mut args = Vec::with_capacity(operands.len());
            for operand in operands {
                args.extend(pattern(run, operand, slots, address, 1)?);
            }
            match op {
                Op::Branch(_) => args.into(),
                _ => operation(run, op, Flags::NONE, *ty, count, &args.iter().collect::<Vec<_>>())?,
            }
        }
        Pattern::Shuffle(_) => unreachable!("a shuffle is a whole instruction"),
    })
}
