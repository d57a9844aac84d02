//! Guessing the source's choices from the form of the two sides.
//!
//! A guess needs no argument: whatever it is, the proof that follows holds the source to it.

use super::claim::Demand;
use super::lanes::passed_on;
use super::terms::{Assignment, Kind, Operands, Role, Side, Term};
use crate::eval::exact::Bits;
use crate::graph::{Format, ones};
use rustc_hash::{FxHashMap, FxHashSet};

/// How many parts of one lane are looked at.
const MOST_WISHES: usize = 4000;

#[derive(Clone, Copy, PartialEq)]
pub enum Strategy {
    /// Where both sides do the same operation, their operands should be equal too.
    Alike,
    /// Each operation of the source is undone, as far as that is plain.
    Undo,
    /// Every bit is set, which makes poison of a shift.
    Ones,
    Zeros,
}

/// The bits of `source` from `start` on should be `wanted`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Wish<'a> {
    source: Term<'a>,
    start: u32,
    wanted: Term<'a>,
}

impl<'a> Wish<'a> {
    fn whole(source: Term<'a>, wanted: Term<'a>) -> Self {
        Self { source, start: 0, wanted }
    }
}

/// A term for each of the `choices`, which holds none of them.
pub fn guess<'a>(demands: &[Demand<'a>], choices: &[Term<'a>], strategy: Strategy) -> Assignment<'a> {
    let mut guess = Guess { strategy, pieces: FxHashMap::default(), seen: FxHashSet::default() };
    if matches!(strategy, Strategy::Alike | Strategy::Undo) {
        let wishes = || (0..2).flat_map(|kind| demands.iter().map(move |demand| demand.wishes[kind]));
        wishes().for_each(|(source, wanted)| guess.grant(Wish::whole(source, wanted)));
        // Such as the NaN that an earlier operation hands on.
        for (source, wanted) in wishes().take_while(|(source, _)| !source.terms.are_spent()) {
            for choice in source.choices() {
                as_nan(wanted, choice.width()).inspect(|&wanted| guess.bind(Wish::whole(choice, wanted)));
            }
        }
    }
    choices.iter().map(|&choice| (choice, guess.term(choice))).collect()
}

/// The term itself if it has this width, and else what it is in another format if it is a NaN.
fn as_nan(term: Term, width: u32) -> Option<Term> {
    if term.width() == width {
        return Some(term);
    }
    let [from, to] = [term.width(), width].map(|bits| Format::ALL.into_iter().find(|format| format.bits() == bits));
    Some(term.terms.concat([passed_on(term, from?, to?), term.sign()]))
}

/// Bits that are picked once cannot follow those that each use of the target may see differently.
pub fn may_stand_for(choice: Term, term: Term) -> bool {
    let is_too_late = choice.has(Role::Frozen(Side::Source)) && term.has(Role::Undefined(Side::Target));
    !term.has_choice() && !is_too_late
}

struct Guess<'a> {
    strategy: Strategy,
    /// For each variable, terms for some of its bits, each with the place of its lowest.
    pieces: FxHashMap<Term<'a>, Vec<(u32, Term<'a>)>>,
    seen: FxHashSet<Wish<'a>>,
}

impl<'a> Guess<'a> {
    fn grant(&mut self, first: Wish<'a>) {
        let mut waiting = vec![first];
        for _ in 0..MOST_WISHES {
            let Some(wish) = waiting.pop().filter(|wish| !wish.source.terms.are_spent()) else { return };
            if wish.source.is_variable() && wish.source.has_choice() {
                self.bind(wish);
            } else if wish.source.has_choice() && self.seen.insert(wish) {
                let alike = || paired_operands(wish).filter(|_| self.strategy == Strategy::Alike);
                waiting.extend(through_wiring(wish).or_else(alike).unwrap_or_else(|| undone(wish)).into_iter().rev());
            }
        }
    }

    /// The first wish for a bit has it.
    fn bind(&mut self, Wish { source, start, wanted }: Wish<'a>) {
        if !may_stand_for(source, wanted) {
            return;
        }
        let pieces = self.pieces.entry(source).or_default();
        let taken = pieces.iter().fold(0, |taken, &(low, piece)| taken | ones(piece.width()) << low);
        let mut free = ones(wanted.width()) << start & !taken;
        while free != 0 {
            let low = free.trailing_zeros();
            let length = (free >> low).trailing_ones();
            pieces.push((low, wanted.extract(low - start, length)));
            free &= !(ones(length) << low);
        }
    }

    fn term(&mut self, choice: Term<'a>) -> Term<'a> {
        let filler = choice.truth(self.strategy == Strategy::Ones);
        let mut pieces = self.pieces.remove(&choice).unwrap_or_default();
        pieces.sort_unstable();
        let (mut all, mut done) = (Vec::new(), 0);
        for (start, piece) in pieces {
            all.extend((start > done).then(|| filler.repeat(start - done)));
            all.push(piece);
            done = start + piece.width();
        }
        all.extend((choice.width() > done).then(|| filler.repeat(choice.width() - done)));
        choice.terms.concat(all)
    }
}

fn through_wiring(wish: Wish) -> Option<Vec<Wish>> {
    let Wish { source, start, wanted } = wish;
    match source.kind() {
        Kind::Extract(own) => return Some(vec![Wish { source: source.operand(0), start: start + own, wanted }]),
        Kind::Not => return Some(vec![Wish { source: source.operand(0), start, wanted: !wanted }]),
        Kind::Repeat => return Some(vec![Wish::whole(source.operand(0), wanted.bit(0))]),
        _ => {}
    }
    let pieces = Some(source.pieces()).filter(|pieces| pieces.len() > 1)?;
    let (mut wishes, mut low) = (Vec::new(), 0);
    for piece in pieces {
        let (from, to) = (start.max(low), (start + wanted.width()).min(low + piece.width()));
        if from < to {
            wishes.push(Wish { source: piece, start: from - low, wanted: wanted.extract(from - start, to - from) });
        }
        low += piece.width();
    }
    Some(wishes)
}

/// If what is wanted is the same bits of the same operation, a wish for each operand.
fn paired_operands(Wish { source, start, wanted }: Wish) -> Option<Vec<Wish>> {
    let target = match wanted.kind() {
        Kind::Extract(own) if own == start => wanted.operand(0),
        _ => wanted,
    };
    let (mut own, mut others) = (source.operands(), target.operands());
    if (source.kind(), source.width(), own.len()) != (target.kind(), target.width(), others.len()) {
        return None;
    }
    if source.kind().commutes() {
        let shared: Operands = own.iter().copied().filter(|operand| others.contains(operand)).collect();
        own.retain(|operand| !shared.contains(operand));
        others.retain(|operand| !shared.contains(operand));
        if let ([a, b], [x, y]) = (&own[..], &others[..])
            && likeness(*a, *y) + likeness(*b, *x) > likeness(*a, *x) + likeness(*b, *y)
        {
            others.swap(0, 1);
        }
    }
    let pairs = own.into_iter().zip(others).filter(|(a, b)| a.width() == b.width());
    Some(pairs.map(|(a, b)| Wish::whole(a, b)).collect())
}

/// How many inputs two terms have in common.
fn likeness(a: Term, b: Term) -> usize {
    let inputs: FxHashSet<Term> = a.parts().into_iter().filter(|part| part.is_variable()).collect();
    b.parts().iter().filter(|part| inputs.contains(part)).count()
}

/// What its operands must be for an operation to give what is wanted.
fn undone(wish: Wish) -> Vec<Wish> {
    let Wish { source, start, wanted } = wish;
    let (open, fixed): (Operands, Operands) = source.operands().into_iter().partition(|operand| operand.has_choice());
    let of = |source| Wish { source, ..wish };
    match (source.kind(), &open[..], &fixed[..]) {
        (Kind::Xor, &[x], &[other]) => vec![Wish { wanted: wanted ^ other.extract(start, wanted.width()), ..of(x) }],
        (Kind::Xor, &[x, y], _) => vec![of(x), Wish { wanted: wanted.like(0), ..of(y) }],
        (Kind::And | Kind::Or, ..) => open.into_iter().map(of).collect(),
        (Kind::Choose, ..) => {
            let [condition, a, b] = [0, 1, 2].map(|index| source.operand(index));
            let takes_first = match () {
                () if !a.has_choice() => Some(a.extract(start, wanted.width()).equals(wanted)),
                () if !b.has_choice() => Some(!b.extract(start, wanted.width()).equals(wanted)),
                () => None,
            };
            [of(a), of(b)].into_iter().chain(takes_first.map(|truth| Wish::whole(condition, truth))).collect()
        }
        (Kind::Sum, &[x, ..], _) if start == 0 => {
            let rest = fixed.iter().fold(wanted, |rest, addend| rest - addend.resize(wanted.width(), false));
            vec![Wish { wanted: rest, ..of(x) }]
        }
        (Kind::Product, &[x], &[factor]) if start == 0 && factor.is_all_ones() => {
            vec![Wish { wanted: -wanted, ..of(x) }]
        }
        _ => Vec::new(),
    }
}
