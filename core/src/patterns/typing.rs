//! The types of a case's terms in one use of it.

use crate::graph::Sorting;
use crate::graph::{Cast, Op, Type, Unary, ones};
use crate::notation::{Case, Form, Lanes, Term, TermId};
use smallvec::SmallVec;

/// How many ways to type a case are looked at, in the search for those that suit it.
const MOST_TRIED: usize = 2000;
const FLOATS: [Type; 3] = [Type::F16, Type::F32, Type::F64];

/// What each class of a case has come to be.
#[derive(Clone, Debug, PartialEq)]
pub struct Typing {
    lanes: SmallVec<[Option<Type>; 6]>,
    shapes: SmallVec<[Option<usize>; 6]>,
}

impl Typing {
    /// Only what the case itself fixes.
    pub fn new(case: &Case) -> Self {
        let fixed = |lanes: &Lanes| if let Lanes::Exactly(ty) = *lanes { Some(ty) } else { None };
        Self { lanes: case.lanes.iter().map(fixed).collect(), shapes: case.shapes.iter().copied().collect() }
    }

    /// Whether the term can have this type. If so, it has from now on.
    pub fn assign(&mut self, case: &Case, term: &Term, ty: Type) -> bool {
        let count = if ty.is_vector() { ty.lanes() } else { 0 };
        case.lanes[term.lane].admits(ty.lane())
            && *self.lanes[term.lane].get_or_insert(ty.lane()) == ty.lane()
            && *self.shapes[term.shape].get_or_insert(count) == count
    }

    /// A constant that nothing decides, such as an index, is a scalar of 64 bits.
    pub fn of(&self, case: &Case, id: TermId) -> Type {
        let term = &case[id];
        let usual = if case.lanes[term.lane] == Lanes::Float { Type::F64 } else { Type::I64 };
        let lane = self.lanes[term.lane].unwrap_or(usual);
        match self.shapes[term.shape] {
            Some(count @ 1..) => lane.times(count),
            _ => lane,
        }
    }

    /// The same lanes, in vectors.
    #[cfg(test)]
    pub fn with_lanes(&self, case: &Case, count: usize) -> Self {
        let shape = |(own, fixed): (&Option<usize>, &Option<usize>)| fixed.or(own.map(|_| count));
        Self { lanes: self.lanes.clone(), shapes: self.shapes.iter().zip(&case.shapes).map(shape).collect() }
    }

    /// The first term that these types do not suit.
    pub fn misfit(&self, case: &Case) -> Option<TermId> {
        case.ids().find(|&id| !self.suits(case, id))
    }

    fn suits(&self, case: &Case, id: TermId) -> bool {
        let (term, ty) = (&case[id], self.of(case, id));
        let first = || self.of(case, term.operands[0]);
        match &term.form {
            Form::Literal(literal) => (0..ty.lanes()).all(|index| literal.lane(ty, index).is_some()),
            &Form::Width(of) => u128::from(self.of(case, of).bits()) <= ones(ty.bits()),
            Form::Op(Op::Cast(Cast::ZExt | Cast::SExt)) => !term.in_source || first().bits() < ty.bits(),
            Form::Op(Op::Cast(Cast::FpExt)) => first().bits() < ty.bits(),
            Form::Op(Op::Cast(Cast::Trunc | Cast::FpTrunc)) => first().bits() > ty.bits(),
            Form::Op(Op::Bitcast) => first().size() == ty.size() && !first().is_ptr() && !ty.is_ptr(),
            Form::Op(Op::Unary(Unary::BSwap)) => ty.bits().is_multiple_of(16),
            Form::Op(Op::Select) => !first().is_vector() || ty.is_vector() && first().lanes() == ty.lanes(),
            Form::Op(Op::Extract | Op::Insert) => first().is_vector(),
            Form::Op(Op::Reduce(_)) => term.operands.last().is_some_and(|&last| self.of(case, last).is_vector()),
            Form::Op(Op::Shuffle(mask)) => {
                first().is_vector() && mask.iter().all(|&lane| lane < 2 * first().lanes() as i32)
            }
            _ => true,
        }
    }

    /// The different types that the source has, leaving out truths if there are others.
    pub fn name(&self, case: &Case) -> String {
        let mut types: Vec<Type> = Vec::new();
        for ty in case.ids().filter(|&id| case[id].in_source && !case[id].is_constant).map(|id| self.of(case, id)) {
            if !types.contains(&ty) {
                types.push(ty);
            }
        }
        if types.iter().any(|ty| ty.bits() > 1) {
            types.retain(|ty| ty.bits() > 1);
        }
        types.iter().map(Type::to_string).collect::<Vec<_>>().join(" with ")
    }

    /// Every way to give the source's open classes one of these widths, or a float type, that suits the case. Each
    /// comes with the first of these numbers of lanes that does. The first widths come first.
    pub fn all(case: &Case, widths: &[u32], counts: &[usize]) -> Vec<Self> {
        let is_open = |class: usize, of: fn(&Term) -> usize| {
            case.terms.iter().any(|term| term.in_source && !term.is_constant && of(term) == class)
                || case.terms.iter().any(|term| term.is_leaf() && of(term) == class)
        };
        let mut all = vec![Self::new(case)];
        for class in (0..case.lanes.len()).filter(|&class| is_open(class, |term| term.lane)) {
            let candidates = widths.iter().map(|&width| Type::int(width)).chain(FLOATS);
            let choices: Vec<Type> = match case.lanes[class] {
                Lanes::Exactly(ty) => vec![ty],
                kind => candidates.filter(|&ty| kind.admits(ty)).collect(),
            };
            all = product(&all, &choices, |typing, ty| typing.lanes[class] = Some(ty));
        }
        let open: Vec<usize> = (0..case.shapes.len())
            .filter(|&class| case.shapes[class].is_none() && is_open(class, |term| term.shape))
            .collect();
        let shaped = |typing: Self| {
            let mut all = vec![typing];
            for &class in open.iter().take(3) {
                all = product(&all, counts, |typing, count| typing.shapes[class] = Some(count));
            }
            for typing in &mut all {
                open.iter().for_each(|&class| _ = typing.shapes[class].get_or_insert(counts[0]));
            }
            all.into_iter().find(|typing| typing.misfit(case).is_none())
        };
        all.into_iter().filter_map(shaped).collect()
    }
}

/// Each typing with each choice. Those that take early choices in all classes come first.
fn product<T: Copy>(typings: &[Typing], choices: &[T], set: impl Fn(&mut Typing, T)) -> Vec<Typing> {
    let mut places: Vec<(usize, usize)> =
        (0..typings.len()).flat_map(|typing| (0..choices.len()).map(move |choice| (typing, choice))).collect();
    places.order_by(|&(typing, choice)| typing.max(choice));
    places.truncate(MOST_TRIED);
    let make = |(typing, choice): (usize, usize)| {
        let mut typing = typings[typing].clone();
        set(&mut typing, choices[choice]);
        typing
    };
    places.into_iter().map(make).collect()
}
