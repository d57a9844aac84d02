//! An intrinsic works on many types. Its shape says how those of one call belong together, and how its instruction is
//! written.

use super::super::vector::{half, whole};
use super::super::{VECTOR_BITS, immediates};
use crate::graph::{Pattern, Reads, Type};
use crate::targets::shorthand::*;
use crate::text::intrinsics::Site;
use Shape::*;
use std::ops::RangeInclusive;

#[derive(Clone, Copy)]
pub enum Shape {
    /// This many of the type that it returns.
    Alike(u8),
    /// The same, and the result overwrites the first.
    Accumulating(u8),
    /// On each pair of neighbouring lanes of two vectors.
    OnPairs,
    /// Across one vector. LLVM clears the bits above the lane, even for the signed reductions.
    Across,
    /// The sum of a vector's extended lanes.
    AcrossLong,
    PairsLong,
    /// From two vectors to one with lanes twice as wide.
    Long,
    /// From this many vectors to one with lanes half as wide.
    Narrowing(u8),
    /// From one such vector and a constant count.
    NarrowingShift,
    /// A vector, and a constant count in each lane of another.
    ShiftingLeft,
    /// Two vectors and a constant count, which is at least this. The result overwrites the first.
    Inserting(u8),
    /// From two floats to a mask.
    Comparing,
    /// From a float to an integer. Scalars may differ in width.
    ToInteger,
    /// Between a float and an integer that has a constant number of bits after the point.
    FixedPoint,
    /// A vector, another of this many bits, and the constant index of a lane of that.
    ByLane(u32),
    /// Sums, which the result overwrites, and two vectors with four bytes for each sum.
    Dot,
    /// In this many tables.
    LookUp(usize),
    /// The same, after a vector for the indices that are past the end.
    LookUpOr(usize),
    Loads(usize),
    Stores(usize),
    /// This many vectors, the constant index of a lane, and a pointer.
    LoadsLane(usize),
    StoresLane(usize),
    /// Its only result and parameters.
    Exactly(Type, &'static [Type]),
}

/// The types of a call. A missing one is a chain.
pub struct Call<'a> {
    site: &'a Site<'a>,
    pub result: Type,
    pub first: Type,
    second: Type,
}

impl<'a> Call<'a> {
    pub fn new(site: &'a Site<'a>) -> Self {
        let at = |types: &[Type], index: usize| types.get(index).copied().unwrap_or(Type::CHAIN);
        Self { site, result: at(site.results, 0), first: at(site.params, 0), second: at(site.params, 1) }
    }

    /// It takes these, and gives one value.
    fn takes(&self, params: &[Type]) -> bool {
        self.site.results.len() == 1 && self.site.params == params
    }
}

/// Integers with as many lanes, those of the first twice as wide.
fn is_double(wide: Type, narrow: Type) -> bool {
    wide.is_int() && narrow.is_int() && wide.bits() == 2 * narrow.bits() && wide.of(narrow) == narrow
}

/// An integer and a float with as many lanes.
fn converts(int: Type, float: Type) -> bool {
    int.is_int() && float.is_float() && int.of(float) == float
}

fn repeated(ty: Type, count: usize, rest: &[Type]) -> Vec<Type> {
    [&vec![ty; count], rest].concat()
}

impl Shape {
    /// Whether a call fits, and what to say that the intrinsic takes if it does not.
    pub fn check(self, call: &Call) -> (bool, String) {
        let &Call { site, result, first, second } = call;
        let reduces = call.takes(&[first]) && first.is_vector() && !result.is_vector();
        let lane_and_pointer = [Type::I64, Type::PTR];
        let (fits, takes) = match self {
            Alike(1) => (call.takes(&[result]), "the type that it returns"),
            Alike(2) | Accumulating(2) | ShiftingLeft => (call.takes(&[result; 2]), "two of the type that it returns"),
            Alike(_) | Accumulating(_) => (call.takes(&[result; 3]), "three of the type that it returns"),
            OnPairs => (call.takes(&[result; 2]) && result.lanes() > 1, "two vectors of the type that it returns"),
            Across => {
                let holds =
                    result == first.lane() || (first.is_int() && result.is_int() && result.bits() > first.bits());
                (reduces && holds, "a vector, and returns a scalar that holds a lane")
            }
            AcrossLong => {
                let fits = reduces && result.is_int() && result.bits() >= 2 * first.bits();
                (fits, "a vector, and returns a wider integer")
            }
            PairsLong => {
                let fits =
                    call.takes(&[first]) && is_double(result.lane(), first.lane()) && result.size() == first.size();
                (fits, "a vector, and returns half as many lanes of twice the width")
            }
            Long => (
                call.takes(&[first; 2]) && is_double(result, first),
                "two vectors, with lanes half as wide as its result's",
            ),
            Narrowing(1) => {
                (call.takes(&[first]) && is_double(first, result), "a vector with lanes twice as wide as its result's")
            }
            Narrowing(_) => (
                call.takes(&[first; 2]) && is_double(first, result),
                "two vectors with lanes twice as wide as its result's",
            ),
            NarrowingShift => {
                let fits = call.takes(&[first, Type::I32]) && is_double(first, result);
                (fits, "lanes twice as wide as its result's, then an i32")
            }
            Inserting(_) => (call.takes(&[result, result, Type::I32]), "two of the type that it returns, then an i32"),
            Comparing => (call.takes(&[first; 2]) && converts(result, first), "two floats, and returns an integer"),
            ToInteger => (call.takes(&[first]) && converts(result, first), "a float, and returns an integer"),
            FixedPoint => {
                let fits = call.takes(&[first, Type::I32]) && (converts(result, first) || converts(first, result));
                (fits, "the number to convert, then an i32")
            }
            ByLane(_) => {
                let fits =
                    call.takes(&[result, second, Type::I32]) && second.is_vector() && second.lane() == result.lane();
                (fits, "the type that it returns, a vector of like lanes, then an i32")
            }
            Dot => {
                let fits = call.takes(&[result, second, second]) && second.lane() == Type::I8;
                (
                    fits && second.size() == result.size(),
                    "the type that it returns, then two vectors of bytes of that size",
                )
            }
            LookUp(count) => {
                let fits = call.takes(&repeated(V16I8, count, &[result])) && result.lane() == Type::I8;
                (fits, "tables of <16 x i8>, then indices of the type that it returns")
            }
            LookUpOr(count) => {
                let fits = call.takes(&[vec![result], repeated(V16I8, count, &[result])].concat());
                (fits && result.lane() == Type::I8, "the type that it returns, tables of <16 x i8>, then indices")
            }
            Loads(count) => {
                let fits = site.results == vec![result; count] && site.params == [Type::PTR];
                (fits, "a pointer, and returns a struct of like vectors")
            }
            Stores(count) => {
                let fits = site.results.is_empty() && site.params == repeated(first, count, &[Type::PTR]);
                (fits, "vectors of one type, then a pointer")
            }
            LoadsLane(count) => {
                let fits =
                    site.results == vec![result; count] && site.params == repeated(result, count, &lane_and_pointer);
                (fits, "the vectors of the struct that it returns, an i64, then a pointer")
            }
            StoresLane(count) => {
                let fits = site.results.is_empty() && site.params == repeated(first, count, &lane_and_pointer);
                (fits, "vectors of one type, an i64, then a pointer")
            }
            Exactly(returns, params) => {
                let list: Vec<String> = params.iter().map(Type::to_string).collect();
                return (
                    call.takes(params) && result == returns,
                    format!("{}, and returns {returns}", list.join(", ")),
                );
            }
        };
        (fits, takes.into())
    }

    /// The type from which the others of a call follow.
    pub fn base(self, call: &Call) -> Type {
        if matches!(self, Across | AcrossLong | Stores(_) | StoresLane(_)) { call.first } else { call.result }
    }

    /// Whether registers hold the types of a call that fits, in a form that the instruction has.
    pub fn can_hold(self, call: &Call) -> bool {
        let &Call { site, result, first, second } = call;
        let has_form = match self {
            Exactly(..) => return true,
            Comparing | FixedPoint => result.bits() == first.bits(),
            ToInteger => first.bits() >= 32 && (result.bits() == first.bits() || !result.is_vector()),
            ByLane(size) => result.is_vector() && second.size() == size,
            Across | AcrossLong | Alike(_) | Accumulating(_) | ShiftingLeft | NarrowingShift => true,
            _ => self.base(call).is_vector(),
        };
        let fits_register = |ty: &Type| match ty.is_vector() {
            true => matches!(ty.size(), 64 | VECTOR_BITS) && matches!(ty.bits(), 8 | 16 | 32 | 64),
            false => matches!(ty.bits(), 32 | 64),
        };
        has_form && site.results.iter().chain(site.params).all(fits_register)
    }

    /// The place of the argument that must be a constant.
    pub fn immediate(self) -> Option<usize> {
        match self {
            NarrowingShift | ShiftingLeft | FixedPoint => Some(1),
            Inserting(_) | ByLane(_) => Some(2),
            LoadsLane(count) | StoresLane(count) => Some(count),
            _ => None,
        }
    }

    /// What that constant is, and the values that it may have.
    fn range(self, call: &Call) -> (&'static str, RangeInclusive<u128>) {
        let lanes = |ty: Type| ("lane", 0..=ty.lanes() as u128 - 1);
        let counts = |least: u8| ("count", least.into()..=u128::from(call.result.bits()) + u128::from(least) - 1);
        match self {
            ByLane(_) => lanes(call.second),
            LoadsLane(_) | StoresLane(_) => lanes(call.first),
            Inserting(least) => counts(least),
            ShiftingLeft => counts(0),
            _ => counts(1),
        }
    }

    /// The error says what the intrinsic takes.
    pub fn check_immediate(self, call: &Call) -> Result<(), String> {
        let Some(place) = self.immediate() else { return Ok(()) };
        let (what, range) = self.range(call);
        if call.site.constants[place].is_some_and(|number| range.contains(&number)) {
            return Ok(());
        }
        Err(format!("a constant {what} from {} to {} as argument {}", range.start(), range.end(), place + 1))
    }

    /// The types that stand in its name.
    pub fn suffixes(self, &Call { result, first, second, .. }: &Call) -> Vec<Type> {
        match self {
            Across | AcrossLong | PairsLong | Comparing | ToInteger | FixedPoint => vec![result, first],
            ByLane(_) | Dot => vec![result, second],
            Loads(_) | LoadsLane(_) => vec![result, Type::PTR],
            Stores(_) | StoresLane(_) => vec![first, Type::PTR],
            Exactly(..) => Vec::new(),
            _ => vec![result],
        }
    }

    /// The lanes of each operand that a lane of the result needs. All are read of those past the end.
    pub const fn reads(self) -> &'static [Reads] {
        match self {
            Alike(_) | Accumulating(_) | Comparing | ToInteger | Dot => &[Reads::Beside; 3],
            Inserting(_) => &[Reads::Beside; 2],
            ShiftingLeft | FixedPoint | ByLane(_) => &[Reads::Beside],
            _ => &[],
        }
    }

    /// For the instruction whose result is a register of this type, the operands of its template, and its slots.
    pub fn operands(self, ty: Type) -> (String, Vec<Pattern>) {
        let all = if ty.is_vector() { whole(ty) } else { String::new() };
        let registers = |count: u8, ty: Type| (0..count).map(|index| reg(index, ty)).collect::<Vec<_>>();
        let names =
            |slots: std::ops::Range<u8>, view: &str| slots.map(|slot| format!(", ${slot}{view}")).collect::<String>();
        // The reader has checked its range.
        let constant = |index: u8| imm(index, Type::I32, immediates::any);
        let wide = || vector_of(Type::int(2 * ty.bits()));
        let float = || vector_of(if ty.bits() == 32 { Type::F32 } else { Type::F64 });
        match self {
            Alike(count) => (format!("$d{all}{}", names(0..count, &all)), registers(count, ty)),
            Accumulating(count) => (format!("$d{all}{}", names(1..count, &all)), registers(count, ty)),
            Long => {
                let narrow = vector_of(Type::int(ty.bits() / 2));
                (format!("$d{all}{}", names(0..2, &half(narrow))), registers(2, narrow))
            }
            Narrowing(count) => {
                (format!("$d{}{}", half(ty), names(0..count, &whole(wide()))), registers(count, wide()))
            }
            NarrowingShift => (format!("$d{}, $0{}, $1", half(ty), whole(wide())), vec![reg(0, wide()), constant(1)]),
            ShiftingLeft => (format!("$d{all}, $0{all}, $1"), vec![reg(0, ty), count(1, ty)]),
            Inserting(_) => (format!("$d{all}, $1{all}, $2"), vec![reg(0, ty), reg(1, ty), constant(2)]),
            Comparing => (format!("$d{all}{}", names(0..2, &all)), registers(2, float())),
            ToInteger => (format!("$d{all}, $0{all}"), registers(1, float())),
            FixedPoint => {
                let from = if ty.is_float() { ty.as_int() } else { float() };
                (format!("$d{all}, $0{all}, $1"), vec![reg(0, from), constant(1)])
            }
            Dot => (format!("$d{all}, $1.16b, $2.16b"), vec![reg(0, ty), reg(1, V16I8), reg(2, V16I8)]),
            _ => unreachable!("the rows of other shapes are written out"),
        }
    }
}
