//! The formulas of the intrinsics that move lanes, or gather from several.

use super::{Call, Spelt, demand};
use crate::graph::Binary::*;
use crate::graph::formula::Term;
use crate::graph::{Cast, NO_LANE, Op, Predicate as P, Simd, Type, ones, signed};

/// Interleaving makes a vector of all its arguments, which may be no longer than any other.
const MOST_LANES: usize = 4096;

pub fn spell(name: &str, call: &Call) -> Spelt {
    let (ty, first) = (call.ty, call.param(0));
    let name = name.strip_prefix("experimental.").unwrap_or(name);
    let factor = |stem: &str| name.strip_prefix(stem)?.parse::<usize>().ok().filter(|factor| (2..=8).contains(factor));
    let lanes = ty.lanes() as i32;
    let vectors = |types: &[Type]| demand(types.iter().all(|ty| ty.is_vector()), "vectors");
    let term = match name {
        "vector.reverse" => {
            vectors(&[ty])?;
            let [vector] = call.take([ty], "the vector that it returns")?;
            vector.permute((0..lanes).rev())
        }
        "vector.splice" | "vector.splice.left" | "vector.splice.right" => {
            vectors(&[ty])?;
            let [a, b, _] = call.take([ty, ty, Type::I32], "two of the vectors that it returns, and an i32")?;
            let Some(offset) = call.site.last else { return Ok(None) };
            let start = match (name, signed(offset, 32) as i32) {
                ("vector.splice.right", offset) => lanes.wrapping_sub(offset),
                ("vector.splice", offset @ ..0) => lanes + offset,
                (_, offset) => offset,
            };
            demand((0..=lanes).contains(&start), "an offset within one vector")?;
            a.shuffle(&b, start..start + lanes)
        }
        "vector.extract" => {
            vectors(&[ty, first])?;
            let [vector, _] = call.take([first, Type::I64], "a vector, and an i64")?;
            let start = place(call.constant(1)?, ty, first)?;
            vector.permute(start..start + lanes)
        }
        "vector.insert" => {
            let part = call.param(1);
            vectors(&[ty, part])?;
            let [vector, inserted, _] = call.take([ty, part, Type::I64], "two vectors, and an i64")?;
            let (start, length) = (place(call.constant(2)?, part, ty)?, part.lanes() as i32);
            let long = inserted.permute((0..lanes).map(|lane| if lane < length { lane } else { NO_LANE }));
            let from = |lane: i32| if (start..start + length).contains(&lane) { lanes + lane - start } else { lane };
            vector.shuffle(&long, (0..lanes).map(from))
        }
        _ if let Some(factor) = factor("vector.interleave") => {
            let fits =
                first.is_vector() && call.site.params == vec![first; factor] && factor * first.lanes() <= MOST_LANES;
            demand(fits, "as many vectors of one type as its name says")?;
            interleave(&call.arguments)
        }
        _ if let Some(factor) = factor("vector.deinterleave") => {
            let [vector] = call.take([first], "one vector")?;
            demand(first.is_vector() && first.lanes().is_multiple_of(factor), "a vector whose lanes divide evenly")?;
            let dealt = |start: usize| vector.permute((start as i32..first.lanes() as i32).step_by(factor));
            return Ok(Some((0..factor).map(dealt).collect()));
        }
        "vector.partial.reduce.add" | "vector.partial.reduce.fadd" => {
            let long = call.param(1);
            vectors(&[ty, long])?;
            let [sum, vector] = call.take([ty, long], "the vector that it returns, and a longer one")?;
            let op = if name.ends_with("fadd") { FAdd } else { Add };
            let fits =
                long.lane() == ty.lane() && long.lanes().is_multiple_of(ty.lanes()) && ty.is_float() == (op == FAdd);
            demand(fits && !ty.is_ptr(), "the vector that it returns, and one with a multiple of its lanes")?;
            let pieces = (0..long.lanes() as i32).step_by(ty.lanes()).map(|start| vector.permute(start..start + lanes));
            balanced([sum].into_iter().chain(pieces).collect(), &|a, b| a.binary(op, b))
        }
        "stepvector" => {
            demand(
                ty.is_vector() && ty.is_int() && call.site.params.is_empty(),
                "nothing, and returns a vector of integers",
            )?;
            Term::indices(ty)
        }
        "get.active.lane.mask" => {
            let [base, count] = call.take([first; 2], "two integers of one type")?;
            demand(first.is_int() && !first.is_vector() && ty.is_vector(), "two integers, and returns a mask")?;
            // base + lane < count, where the sum does not wrap
            let width = first.bits().max(16);
            let left = count.binary(USubSat, &base).resize(Cast::ZExt, width);
            Term::indices(ty.with_bits(width)).compare(P::ULT, &left.splat(ty.lanes()))
        }
        "vector.compress" => {
            vectors(&[ty])?;
            let [vector, mask, rest] = call.take([ty, ty.of(Type::I1), ty], "a vector, a mask, and a vector")?;
            let count = mask.cast(Cast::ZExt, Type::I16).reduce(Add);
            let is_filled = Term::indices(ty.of(Type::I16)).compare(P::ULT, &count.splat(ty.lanes()));
            is_filled.select(&Term::node(Op::Simd(Simd::Compress), ty, &[&vector, &mask]), &rest)
        }
        "cttz.elts" => {
            let [vector, _] = call.take([first, Type::I1], "a vector, and an i1")?;
            demand(first.is_vector() && first.is_int() && ty.is_int(), "a vector of integers, and returns an integer")?;
            let places = Term::indices(first.of(Type::I16));
            let first_set = vector.test(P::NE, 0).select(&places, &places.like(first.lanes() as u128)).reduce(UMin);
            first_set.resize(Cast::ZExt, ty.bits())
        }
        "vector.extract.last.active" => {
            vectors(&[first])?;
            let [vector, mask, otherwise] =
                call.take([first, first.of(Type::I1), first.lane()], "a vector, a mask, and a lane")?;
            let places = Term::indices(first.of(Type::I16));
            let last = mask.select(&places, &places.like(0)).reduce(UMax);
            mask.reduce(Or).select(&Term::node(Op::Extract, first.lane(), &[&vector, &last]), &otherwise)
        }
        _ => return Ok(None),
    };
    Ok(Some(vec![term]))
}

/// The first lane of a part of a vector.
fn place(start: u128, part: Type, whole: Type) -> Result<i32, &'static str> {
    let fits = part.lane() == whole.lane() && (start & ones(64)) + part.lanes() as u128 <= whole.lanes() as u128;
    demand(fits, "a part that lies within the whole, and has its lanes")?;
    Ok(start as i32)
}

/// Joins neighbours, then their results, and so on, which keeps the formula shallow.
fn balanced(mut terms: Vec<Term>, join: &dyn Fn(&Term, &Term) -> Term) -> Term {
    while terms.len() > 1 {
        terms = terms.chunks(2).map(|pair| if let [a, b] = pair { join(a, b) } else { pair[0].clone() }).collect();
    }
    terms.remove(0)
}

/// The vectors go end to end, and one shuffle of the two halves of that deals them out.
fn interleave(vectors: &[Term]) -> Term {
    let (count, lanes) = (vectors.len(), vectors[0].ty().lanes());
    let mut padded = vectors.to_vec();
    padded.resize(count.next_power_of_two(), Term::poison(vectors[0].ty()));
    let high = padded.split_off(padded.len() / 2);
    let [low, high] = [padded, high].map(|half| balanced(half, &|a, b| a.shuffle(b, 0..2 * a.ty().lanes() as i32)));
    low.shuffle(&high, (0..count * lanes).map(|lane| (lane % count * lanes + lane / count) as i32))
}
