//! Ways to cut a goal of two halves into easier ones, which are found from its mask and not by trying instructions.

use super::{WideGoal, WidePlanner};
use crate::graph::{Pick, Routing, SEGMENT_BYTES, WIDEST_BYTES};
use crate::isa::shuffle::ranking::Ranking;
use crate::isa::shuffle::{Plan, Step, UNIT};
use smallvec::SmallVec;
use std::sync::Arc;

/// The sizes of the pieces, in bytes, that one instruction moves freely between the halves.
const PIECES: [usize; 3] = [SEGMENT_BYTES, 8, 4];

/// Where in its half a piece is put, between two stages.
#[derive(Clone, Copy)]
enum Seating {
    /// Where it lies in the half that it comes from or goes to, if that is free.
    AsItIs,
    InOrder,
}

/// The places of a register that pieces of one size are given.
struct Seats<T> {
    size: usize,
    seating: Seating,
    taken: [Option<T>; WIDEST_BYTES / 4],
}

impl<T: Copy + PartialEq> Seats<T> {
    fn new(size: usize, seating: Seating) -> Self {
        Self { size, seating, taken: [None; _] }
    }

    /// The seat in a half that a piece has or now gets. Its other place is `own`, in either half.
    fn find(&mut self, piece: T, half: usize, own: usize) -> Option<usize> {
        let count = SEGMENT_BYTES / self.size;
        let seats = half * count..(half + 1) * count;
        if let Some(seat) = seats.clone().find(|&seat| self.taken[seat] == Some(piece)) {
            return Some(seat);
        }
        let wish = matches!(self.seating, Seating::AsItIs).then_some(seats.start + own % count);
        let seat = wish.into_iter().chain(seats).find(|&seat| self.taken[seat].is_none())?;
        self.taken[seat] = Some(piece);
        Some(seat)
    }
}

/// Two goals, of which the second reads the results of the first.
struct Stages {
    first: SmallVec<[Routing; 2]>,
    second: Routing,
}

/// The pieces of each source go to the halves that need them. Then no byte has to cross.
fn crossing_first(goal: &Routing, size: usize, seating: Seating) -> Option<Stages> {
    let mut seats = [0, 1].map(|_| Seats::new(size, seating));
    let (mut first, mut second) = ([nothing(); 2], *goal);
    for (place, pick) in goal.picks().enumerate() {
        let Pick::From(source, byte) = pick else { continue };
        let seat = seats[source].find(byte / size, place / SEGMENT_BYTES, byte / size)?;
        first[source].set(seat * size + byte % size, pick);
        second.set(place, Pick::From(source, seat * size + byte % size));
    }
    Some(Stages { first: first.into(), second })
}

/// Each piece of the result is put together in the half that has its bytes. Then whole pieces cross.
fn crossing_last(goal: &Routing, size: usize, seating: Seating) -> Option<Stages> {
    let mut seats = Seats::new(size, seating);
    let (mut first, mut second) = (nothing(), nothing());
    for start in (0..WIDEST_BYTES).step_by(size) {
        let piece = Routing::new(size, |byte| goal.pick(start + byte));
        if piece.picks().all(|pick| pick == Pick::Nothing) {
            continue;
        }
        let half_of = |pick| if let Pick::From(_, byte) = pick { Some(byte / SEGMENT_BYTES) } else { None };
        let half = piece.picks().find_map(half_of).unwrap_or(start / SEGMENT_BYTES);
        if piece.picks().filter_map(half_of).any(|other| other != half) {
            return None;
        }
        let seat = seats.find(piece, half, start / size)?;
        for byte in 0..size {
            first.set(seat * size + byte, piece.pick(byte));
            second.set(start + byte, Pick::From(0, seat * size + byte));
        }
    }
    Some(Stages { first: [first].as_slice().into(), second })
}

/// Two registers are made of the sources' halves, so that each half of the result finds its bytes in its own half of
/// those. In the upper half they trade places if `is_swapped`.
fn by_halves(goal: &Routing, is_swapped: bool) -> Option<Stages> {
    let (mut first, mut second) = ([nothing(); 2], *goal);
    let mut needed: [SmallVec<[(usize, usize); 2]>; 2] = Default::default();
    for (place, pick) in goal.picks().enumerate() {
        let Pick::From(source, byte) = pick else { continue };
        let (half, segment) = (place / SEGMENT_BYTES, (source, byte / SEGMENT_BYTES));
        if !needed[half].contains(&segment) {
            needed[half].push(segment);
        }
        let turn = needed[half].iter().position(|&each| each == segment).filter(|&turn| turn < 2)?;
        let middle = turn ^ usize::from(is_swapped && half == 1);
        let at = half * SEGMENT_BYTES + byte % SEGMENT_BYTES;
        first[middle].set(at, pick);
        second.set(place, Pick::From(middle, at));
    }
    Some(Stages { first: first.into(), second })
}

fn nothing() -> Routing {
    Routing::new(0, |_| Pick::Nothing).widened()
}

impl WidePlanner {
    /// Offers the plans in which pieces cross between the halves in one stage, and all else happens in another.
    pub(super) fn in_stages(&self, goal: WideGoal, ranking: &mut Ranking) {
        if !goal.mask.crosses() {
            return;
        }
        let cuts = PIECES.into_iter().flat_map(|size| [(size, Seating::AsItIs), (size, Seating::InOrder)]);
        let halves = [false, true].into_iter().filter_map(|is_swapped| by_halves(&goal.mask, is_swapped));
        let early = cuts.clone().filter_map(|(size, seating)| crossing_first(&goal.mask, size, seating));
        for Stages { first, second } in halves.chain(early) {
            let before: Option<Vec<Arc<Plan>>> = first.iter().map(|&mask| self.at_once(goal.with(mask))).collect();
            if let Some(before) = before {
                self.offer_after(before, goal.with(second), ranking);
            }
        }
        for Stages { first, second } in cuts.filter_map(|(size, seating)| crossing_last(&goal.mask, size, seating)) {
            if let Some(last) = self.at_once(goal.with(second))
                && ranking.could_use(last.cost / UNIT + 1)
                && let Some(before) = self.solve_rest(goal.with(first[0]), last.cost / UNIT, ranking)
            {
                ranking.offer(Plan::then(vec![before], last));
            }
        }
    }

    /// Offers the plans that fill two sets of places apart, and join them.
    pub(super) fn in_parts(&self, goal: WideGoal, ranking: &mut Ranking) {
        let is_second = |place: usize| matches!(goal.mask.pick(place), Pick::From(1, _));
        let is_zero = |place: usize| goal.mask.pick(place) == Pick::Zero;
        let crosses =
            |place: usize| matches!(goal.mask.pick(place), Pick::From(_, byte) if (byte ^ place) >= SEGMENT_BYTES);
        if goal.has_zeros() {
            self.joined(goal, &is_zero, ranking);
        }
        if goal.reads() == [true; 2] {
            self.joined(goal, &is_second, ranking);
        }
        // The bytes that cross are put in order while they are still in the other half.
        if goal.mask.crosses() {
            let swap = goal.map(|place, _| Pick::From(0, place ^ SEGMENT_BYTES));
            let swapped = |part: WideGoal| {
                let before = self.solve(part.map(|place, _| part.mask.pick(place ^ SEGMENT_BYTES)))?;
                Some(Plan::then(vec![before], self.at_once(swap)?))
            };
            self.join(goal, &crosses, &swapped, ranking);
        }
    }

    fn joined(&self, goal: WideGoal, is_second: &dyn Fn(usize) -> bool, ranking: &mut Ranking) {
        let level = goal.difficulty();
        self.join(goal, is_second, &|part| if part.difficulty() < level { self.solve(part) } else { None }, ranking);
    }

    /// Offers a blend of two parts, and their `or` with zeros in each other's places.
    fn join(
        &self,
        goal: WideGoal,
        is_second: &dyn Fn(usize) -> bool,
        solve_second: &dyn Fn(WideGoal) -> Option<Arc<Plan>>,
        ranking: &mut Ranking,
    ) {
        let part = |second: bool, filler: Pick| {
            goal.map(|place, pick| if is_second(place) == second || pick == Pick::Nothing { pick } else { filler })
        };
        let both = |filler: Pick| {
            let first = Some(part(false, filler)).filter(|first| first.difficulty() < goal.difficulty())?;
            Some(vec![self.solve(first)?, solve_second(part(true, filler))?])
        };
        let blend = goal.map(|place, pick| match pick {
            Pick::Nothing => pick,
            Pick::Zero if is_second(place) => pick,
            _ => Pick::From(is_second(place).into(), place),
        });
        let Some(joint) = self.at_once(blend) else { return };
        if let Some(parts) = both(Pick::Nothing) {
            let read = if blend.has_zeros() { &parts[..1] } else { &parts[..] };
            ranking.offer(Plan::then(read.to_vec(), joint.clone()));
        }
        // Only a blend that needs a mask can be dearer than an `or`.
        if joint.cost / UNIT > 1
            && !blend.has_zeros()
            && let Some(parts) = both(Pick::Zero)
        {
            ranking.offer(Plan::new(Step::Or, parts, false, UNIT + 1));
        }
    }
}
