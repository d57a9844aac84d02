//! Shuffling words on a target that moves them freely only within each half of a register.
//!
//! The words are paired up within the halves, the pairs are moved to the halves that need them, and each half is put
//! in order. Each of these is a goal that the exhaustive search solves.

use super::ranking::Ranking;
use super::search::Effort;
use super::{Goal, Plan, Planner};
use crate::graph::{ANY_BYTE, ByteMask, Pick, Routing, ZERO_BYTE, byte_of};
use std::sync::Arc;

/// For each word of a register, a word of the source or `ANY_BYTE`.
type Words = [u8; 8];

const IN_PLACE: Words = [0, 1, 2, 3, 4, 5, 6, 7];

/// The mask that takes these words of a source.
fn bytes(words: Words, source: usize) -> ByteMask {
    std::array::from_fn(|place| match words[place / 2] {
        ANY_BYTE => ANY_BYTE,
        word => byte_of(source, 2 * usize::from(word) + place % 2),
    })
}

/// The words that a mask takes, whichever their source.
fn words_of(mask: &ByteMask) -> Words {
    let mut words = [ANY_BYTE; 8];
    for (word, pick) in words.iter_mut().zip(Routing::from(*mask).lanes(2)) {
        if let Pick::From(_, from) = pick {
            *word = from as u8;
        }
    }
    words
}

/// A bit for each word that is named: `[0, 2, ANY_BYTE]` gives 0b101.
fn set_of(words: &[u8]) -> u8 {
    words.iter().filter(|&&word| word != ANY_BYTE).fold(0, |set, word| set | 1 << word)
}

fn fits(wanted: &[u8], held: &[u8]) -> bool {
    wanted.iter().zip(held).all(|(&wanted, &held)| wanted == ANY_BYTE || wanted == held)
}

/// The ways to arrange one half: as it is, or as any two pairs, where the goal's own pairs keep their order.
fn arrangements(wanted: &Words, half: u8) -> Vec<[u8; 4]> {
    let own = &IN_PLACE[4 * usize::from(half)..][..4];
    let inside = |word: u8| word == ANY_BYTE || word / 4 == half;
    let fill = |word: u8, other: u8| if word == ANY_BYTE { other } else { word };
    let mut pairs: Vec<[u8; 2]> = wanted
        .chunks(2)
        .filter(|pair| set_of(pair) != 0 && pair.iter().all(|&word| inside(word)))
        .map(|pair| [fill(pair[0], pair[1]), fill(pair[1], pair[0])])
        .collect();
    pairs.extend((0..4).flat_map(|a| (a + 1..4).map(move |b| [own[a], own[b]])));
    let all =
        pairs.iter().enumerate().flat_map(|(index, a)| pairs[index..].iter().map(move |b| [a[0], a[1], b[0], b[1]]));
    let needed = set_of(wanted) & set_of(own);
    std::iter::once([own[0], own[1], own[2], own[3]]).chain(all.filter(|words| needed & !set_of(words) == 0)).collect()
}

/// The two pairs of `paired` that serve one half of the goal, and whether the half must still be put in order.
fn serve(wanted: &[u8], paired: &Words) -> Option<([usize; 2], bool)> {
    let pairs = paired.as_chunks::<2>().0;
    let exact = |wanted: &[u8]| pairs.iter().position(|pair| fits(wanted, pair));
    if let Some(a) = exact(&wanted[..2])
        && let Some(b) = exact(&wanted[2..])
    {
        return Some(([a, b], false));
    }
    let needed = set_of(wanted);
    let held: [u8; 4] = std::array::from_fn(|index| set_of(&pairs[index]));
    for a in 0..held.len() {
        if let Some(b) = (a..held.len()).find(|&b| needed & !(held[a] | held[b]) == 0) {
            return Some(([a, b], true));
        }
    }
    None
}

/// Whether a half of the goal needs three words of one half and one of the other, which no two pairs hold.
fn is_lopsided(wanted: &[u8]) -> bool {
    let needed = set_of(wanted);
    matches!([(needed & 0x0f).count_ones(), (needed >> 4).count_ones()], [3, 1] | [1, 3])
}

/// How the words are paired for the fewest instructions, and the pairs that serve each half of the goal.
fn pairing(wanted: &Words) -> Option<(Words, [[usize; 2]; 2])> {
    if wanted.chunks(4).any(is_lopsided) {
        return None;
    }
    let (lows, highs) = (arrangements(wanted, 0), arrangements(wanted, 1));
    let (mut best, mut least) = (None, usize::MAX);
    for (i, low) in lows.iter().enumerate() {
        for (j, high) in highs.iter().enumerate() {
            let arranging = i.min(1) + j.min(1);
            if arranging >= least {
                break;
            }
            let paired: Words = std::array::from_fn(|word| if word < 4 { low[word] } else { high[word - 4] });
            let Some(first) = serve(&wanted[..4], &paired) else { continue };
            let Some(second) = serve(&wanted[4..], &paired) else { continue };
            let cost = arranging + usize::from(first.1) + usize::from(second.1);
            if cost < least {
                (best, least) = (Some((paired, [first.0, second.0])), cost);
            }
        }
    }
    best
}

/// The three stages that give `wanted` with the fewest instructions.
fn stages(wanted: &Words) -> Option<[Words; 3]> {
    let (paired, pairs) = pairing(wanted)?;
    let moved: Words = std::array::from_fn(|word| (2 * pairs[word / 4][word / 2 % 2] + word % 2) as u8);
    let ordered = std::array::from_fn(|word| {
        let mut places = std::iter::once(word).chain(word / 4 * 4..word / 4 * 4 + 4);
        places.find(|&at| paired[usize::from(moved[at])] == wanted[word]).map_or(ANY_BYTE, |at| at as u8)
    });
    Some([paired, moved, ordered])
}

impl Planner {
    pub(super) fn sort_words(&self, goal: Goal, ranking: &mut Ranking) {
        let wanted = words_of(&goal.mask);
        if let Some(plan) = self.sorted(goal, &[], &wanted) {
            return ranking.offer(plan);
        }
        // Regrouping the source first evens out a half that is lopsided.
        let swaps: [Words; 3] = [IN_PLACE, [0, 2, 1, 3, 4, 5, 6, 7], [0, 1, 2, 3, 4, 6, 5, 7]];
        let crossings: [Words; 2] = [[0, 1, 4, 5, 2, 3, 6, 7], [0, 1, 6, 7, 4, 5, 2, 3]];
        for swap in swaps {
            let mut found = false;
            for crossing in crossings {
                let regrouped = crossing.map(|at| swap[usize::from(at)]);
                let place = |word: u8| regrouped.iter().position(|&held| held == word).map_or(ANY_BYTE, |at| at as u8);
                if let Some(plan) = self.sorted(goal, &[swap, crossing], &wanted.map(place)) {
                    ranking.offer(plan);
                    found = true;
                }
            }
            if found {
                return;
            }
        }
        // The words that come from one half can always be arranged.
        if let [Some(low), Some(high)] = [0, 1].map(|half| self.sorted_half(goal, &wanted, half)) {
            ranking.offer(self.or(low, high));
        }
    }

    /// Takes the goal's source through the stages `before`, and then through those that make `wanted` of the result.
    fn sorted(&self, goal: Goal, before: &[Words], wanted: &Words) -> Option<Arc<Plan>> {
        let stages = stages(wanted)?;
        let mut all = before.iter().chain(&stages);
        let mut plan = self.solve(goal.with(bytes(*all.next()?, goal.first_source())), Effort::Two)?;
        for &words in all {
            let stage = self.solve(Goal { mask: bytes(words, 0), zeros: 0, ..goal }, Effort::Two)?;
            plan = Plan::then(vec![plan], stage);
        }
        Some(plan)
    }

    /// The wanted words that come from one half of the source, with zeros for the others.
    fn sorted_half(&self, goal: Goal, wanted: &Words, half: u8) -> Option<Arc<Plan>> {
        let words = wanted.map(|word| if word / 4 == half { word } else { ANY_BYTE });
        let plan = self.sorted(goal, &[], &words)?;
        let keep = std::array::from_fn(|byte| if words[byte / 2] == ANY_BYTE { ZERO_BYTE } else { 0 });
        Some(self.cleared(plan, &keep))
    }
}
