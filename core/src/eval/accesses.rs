//! Running the accesses that are more than one load or store.

use super::exact::Lanes;
use super::run::{Results, Stop};
use super::{Cell, Data, Interpreter, Memory};
use crate::graph::{Binary, Bulk, Cast, Flags, Masked, Simd, Spread, StackSlot, Type, signed};
use smallvec::smallvec;

impl Interpreter {
    /// A `byval` parameter stays where its pointer leads.
    pub(super) fn slot_address(&self, slot: &StackSlot, ty: Type) -> Data {
        match slot.incoming.and_then(|(param, _)| self.input.arguments.get(param as usize)) {
            Some(pointer) => pointer.reinterpret(ty),
            None => Data::splat(ty, Memory::address_of_slot(slot).into()),
        }
    }

    pub(super) fn load_relative(&mut self, table: &Data, offset: &Data) -> Result<Data, Stop> {
        let start = self.settle(table.cells[0])?;
        let offset = signed(self.settle(offset.cells[0])?, offset.ty.bits());
        let distance = self.outcome.memory.load(start.wrapping_add_signed(offset) as u64, Type::I32).cells[0];
        let address = start.wrapping_add_signed(signed(distance.bits, 32)) as u64;
        Ok(Data::new(table.ty, |_| Cell::derived(address.into(), 64, &[distance])))
    }

    pub(super) fn bulk(&mut self, bulk: Bulk, args: &[&Data]) -> Result<(), Stop> {
        let (target, length) = (self.place(args[0].cells[0], true)?, self.settle(args[2].cells[0])?);
        if !(1..=4096).contains(&length) {
            return if length == 0 { Ok(()) } else { Err(Stop::TooLong) };
        }
        let ty = Type::I8.times(length as usize);
        let bytes = if bulk == Bulk::Set {
            Data::new(ty, |_| self.meaning.fit(args[1].ty, ty, args[1].cells[0]))
        } else {
            let source = self.place(args[1].cells[0], false)?;
            if bulk == Bulk::Copy && (1..length).contains(&source.abs_diff(target).into()) {
                return Err(Stop::Undefined("copies between overlapping places"));
            }
            self.outcome.memory.load(source, ty)
        };
        self.outcome.memory.store(target, &bytes);
        Ok(())
    }

    pub(super) fn access_by_sign(&mut self, op: Simd, ty: Type, args: &[&Data]) -> Result<Results, Stop> {
        let access = Masked::new(op == Simd::StoreBySign, Spread::InPlace, 1);
        match op {
            Simd::StoreBySign => self.masked(access, &[args[0], args[2], &signs(args[1])]),
            Simd::LoadBySign => self.masked(access, &[&Data::splat(ty, 0), args[1], &signs(args[0])]),
            _ => self.gather(ty, args),
        }
    }

    fn gather(&mut self, ty: Type, args: &[&Data]) -> Result<Results, Stop> {
        let [kept, indices, mask, scale, base] = std::array::from_fn(|operand| args[operand]);
        let count = ty.lanes().min(indices.ty.lanes());
        let long = |from: &Data, lane: usize| self.meaning.cast(Cast::SExt, from.ty, Type::I64, from.cells[lane]);
        let with = |op, a, b| self.meaning.binary(op, Flags::NONE, Type::I64, a, b);
        let address = |lane| with(Binary::Add, base.cells[0], with(Binary::Mul, long(indices, lane), long(scale, 0)));
        let addresses = Data::new(Type::I64.times(count), address);
        let access = Masked::new(false, Spread::Scattered, 1);
        let loaded = self.masked(access, &[&kept.reinterpret(ty.times(count)), &addresses, &signs(mask)])?.remove(0);
        let zero = self.meaning.number(ty.bits(), 0);
        Ok(smallvec![Data::new(ty, |lane| loaded.cells.get(lane).copied().unwrap_or(zero))])
    }

    /// An access of `llvm.vp.*`. A load gives a value of type `ty`.
    pub(super) fn predicated(&mut self, masked: Masked, ty: Type, args: &[&Data]) -> Result<Results, Stop> {
        let its = masked.operands(args).expect("the reader has counted the operands");
        let vector = its.vector.cloned().unwrap_or_else(|| Data::new(ty, |lane| self.meaning.poison(ty.bits(), lane)));
        let no_offset = Data::splat(Type::I64, 0);
        let args = [&vector, its.mask, args[args.len() - 1], its.stride.unwrap_or(&no_offset), its.address];
        self.access_lanes(masked.is_store, masked.spread, &args)
    }

    /// The operands are those of [`Simd::LoadLanes`].
    pub(super) fn access_lanes(&mut self, is_store: bool, spread: Spread, args: &[&Data]) -> Result<Results, Stop> {
        let (vector, flags, step, base) = (args[0], args[1], args[3], args[args.len() - 1]);
        let (ty, length) = (vector.ty, self.settle(args[2].cells[0])?);
        if length > ty.lanes() as u128 {
            return Err(Stop::Undefined("gives a length of more lanes than there are"));
        }
        let meaning = self.meaning;
        let with = |op, a, b| meaning.binary(op, Flags::NONE, Type::I64, a, b);
        let offset = |lane: usize| match spread {
            Spread::Scattered => meaning.cast(Cast::ZExt, step.ty, Type::I64, step.lane(lane)),
            Spread::Strided => {
                let stride = meaning.cast(Cast::SExt, step.ty, Type::I64, step.cells[0]);
                with(Binary::Mul, stride, meaning.number(64, lane as u128))
            }
            _ => meaning.number(64, lane as u128 * u128::from(ty.lane().bytes())),
        };
        let addresses = Data::new(ty.of(Type::I64), |lane| with(Binary::Add, base.lane(lane), offset(lane)));
        let is_counted = |lane: usize| (lane as u128) < length;
        let mask = Data::new(flags.ty, |lane| if is_counted(lane) { flags.cells[lane] } else { meaning.number(1, 0) });
        let kept = |lane| if is_counted(lane) { vector.cells[lane] } else { meaning.poison(ty.bits(), lane) };
        self.masked(Masked::new(is_store, Spread::Scattered, 1), &[&Data::new(ty, kept), &addresses, &mask])
    }

    pub(super) fn masked(&mut self, masked: Masked, args: &[&Data]) -> Result<Results, Stop> {
        let (mut vector, addresses, mask) = (args[0].clone(), args[1], args[2]);
        let ty = vector.ty.lane();
        let mut selected = 0;
        for (lane, cell) in vector.cells.iter_mut().enumerate() {
            if self.settle(mask.cells[lane])? == 0 {
                continue;
            }
            let place = match masked.spread {
                Spread::InPlace => lane as u64,
                Spread::Scattered | Spread::Strided => 0,
                Spread::Packed => selected,
            };
            let address =
                self.place(addresses.lane(lane), masked.is_store)?.wrapping_add(place * u64::from(ty.bytes()));
            if masked.is_store {
                self.outcome.memory.store(address, &Data { ty, cells: vec![*cell] });
            } else {
                *cell = self.outcome.memory.load(address, ty).cells[0];
            }
            selected += 1;
        }
        Ok(if masked.is_store { Results::new() } else { smallvec![vector] })
    }
}

/// The top bit of each lane.
fn signs(mask: &Data) -> Data {
    let width = mask.ty.bits();
    Data::new(mask.ty.with_bits(1), |lane| mask.slice((lane as u32 + 1) * width - 1, 1))
}
