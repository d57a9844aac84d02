//! Running calls and returns.

use super::exact::{self, Lanes};
use super::fold::{Trap, trap};
use super::run::Results;
use super::{Cell, Data, Interpreter, Memory};
use crate::graph::{Call, Delivery, Duty, Flags, Op, Passing, Type};
use smallvec::smallvec;

fn address(data: &Data) -> u64 {
    data.cells[0].bits as u64
}

impl Interpreter {
    /// The results, from the operands of a return.
    pub(super) fn returned(&self, delivery: Option<&Delivery>, mut args: &[&Data]) -> Vec<Data> {
        match delivery {
            None => args.iter().map(|&value| value.clone()).collect(),
            Some(Delivery::Registers(all)) => all.iter().map(|&passing| self.received(passing, &mut args)).collect(),
            Some(Delivery::Memory(members, _)) => members
                .iter()
                .map(|&(offset, ty)| self.outcome.memory.load(Memory::RESULT + u64::from(offset), ty))
                .collect(),
        }
    }

    /// Takes the places of one value from the front of `args`.
    fn received(&self, passing: Passing, args: &mut &[&Data]) -> Data {
        let places = args.split_off(..usize::from(passing.places())).unwrap_or_default();
        let (direct, pointer) = places.split_at(passing.indirect.map_or(places.len(), usize::from));
        let load = |(_, offset)| self.outcome.memory.load(address(pointer[0]) + u64::from(offset), passing.part);
        let loaded: Vec<Data> = passing.in_memory().map(load).collect();
        exact::join(&self.meaning, &direct.iter().copied().chain(&loaded).collect::<Vec<_>>(), passing)
    }

    /// A callee is unknown: the call is recorded, and its results depend only on how many came before it.
    pub(super) fn call(&mut self, call: &Call, mut args: &[&Data]) -> Results {
        let mut arguments = Vec::new();
        for (index, param) in call.signature.params.iter().enumerate() {
            arguments.push(match (&call.passing, param.duty) {
                (Some((passings, _)), _) => self.received(passings[index], &mut args),
                (None, Duty::Copy { size, .. }) => {
                    self.outcome.memory.load(address(args[index]), Type::I8.times(size.into()))
                }
                (None, _) => args[index].clone(),
            });
        }
        let results = self.library(call, &arguments).unwrap_or_else(|| self.unknown_call(call, arguments));
        match &call.passing {
            None => results,
            Some((_, Delivery::Memory(members, _))) => {
                for (&(offset, _), result) in members.iter().zip(&results) {
                    self.outcome.memory.store(address(args[0]) + u64::from(offset), result);
                }
                smallvec![args[0].clone()]
            }
            Some((_, Delivery::Registers(all))) => {
                let parts = |(&passing, result): (&Passing, &Data)| {
                    (0..passing.parts)
                        .map(|part| exact::split(&self.meaning, result, passing, part))
                        .collect::<Vec<_>>()
                };
                all.iter().zip(&results).flat_map(parts).collect()
            }
        }
    }

    fn unknown_call(&mut self, call: &Call, arguments: Vec<Data>) -> Results {
        let name = call.callee.as_ref().map_or("(indirect)", |callee| &callee.name);
        self.outcome.calls.push((name.into(), arguments, self.outcome.memory.clone()));
        self.outcome.memory.scramble();
        let mut salt = 1000 * self.outcome.calls.len();
        let mut junk = |width: u32| {
            salt += 1;
            Cell::known(self.meaning.undefined(width, salt - 1).bits)
        };
        call.signature.results.iter().map(|result| Data::new(result.ty, |_| junk(result.ty.bits()))).collect()
    }

    /// The results of a call that the compiler itself makes to the C library.
    fn library(&mut self, call: &Call, arguments: &[Data]) -> Option<Results> {
        let args: Vec<&Data> = arguments.iter().collect();
        match *call.stands_for.as_ref()? {
            Op::Bulk(bulk, _) => {
                self.outcome.doubtful |= self.bulk(bulk, &args).is_err();
                Some(Results::new())
            }
            ref op => {
                self.outcome.doubtful |= !matches!(trap(op, &args), Trap::No);
                Some(smallvec![exact::apply(&self.meaning, op, Flags::NONE, call.signature.results[0].ty, &args)?])
            }
        }
    }
}
