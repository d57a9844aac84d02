//! What keeps a run of instructions from going faster: the ports that they need, and the values that they wait for.

use super::processors::{Ports, Work};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// A loop is run so often to settle, and as often again to be measured. Twelve is a multiple of each short period.
const TURNS: u32 = 12;

/// The cycles that the busiest set of ports needs, and that set. They share the work that only they can do.
pub fn pressure(work: &[&Work]) -> (f32, Ports) {
    let mut loads = BTreeMap::<Ports, u32>::new();
    for &(ports, cycles) in work.iter().flat_map(|work| &work.ports) {
        *loads.entry(ports).or_default() += cycles;
    }
    let mut busiest = (0.0, 0);
    for set in loads.keys().flat_map(|one| loads.keys().map(move |other| one | other)) {
        let cycles: u32 = loads.iter().filter(|(ports, _)| *ports & !set == 0).map(|(_, cycles)| cycles).sum();
        let share = cycles as f32 / set.count_ones() as f32;
        if share > busiest.0 {
            busiest = (share, set);
        }
    }
    busiest
}

/// When each register has its value, on a processor that never lacks a port.
#[derive(Default)]
struct Clock<'a> {
    ready: FxHashMap<&'a str, u32>,
    end: u32,
}

impl<'a> Clock<'a> {
    fn run(&mut self, work: &[&'a Work]) {
        for work in work {
            let ready = |register: &String| self.ready.get(register.as_str()).copied().unwrap_or(0);
            let arrivals = work.reads.iter().map(|(register, latency)| ready(register) + latency);
            let done = arrivals.max().unwrap_or(work.latency);
            let stepped = work.steps.as_ref().map(|register| (register.as_str(), ready(register) + 1));
            self.ready.extend(work.writes.iter().map(|register| (register.as_str(), done)).chain(stepped));
            self.end = self.end.max(done);
        }
    }
}

/// The cycles along the longest chain of instructions in which each waits for the one before.
pub fn longest_chain(work: &[&Work]) -> u32 {
    let mut clock = Clock::default();
    clock.run(work);
    clock.end
}

/// The cycles that each turn of a loop adds to the longest chain through all turns.
pub fn carried_chain(work: &[&Work]) -> f32 {
    let mut clock = Clock::default();
    (0..TURNS).for_each(|_| clock.run(work));
    let settled = clock.ready.clone();
    (0..TURNS).for_each(|_| clock.run(work));
    let growth = clock.ready.iter().map(|(register, ready)| ready - settled[register]);
    growth.max().unwrap_or(0) as f32 / TURNS as f32
}
