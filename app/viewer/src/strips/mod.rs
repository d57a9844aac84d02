//! Works out a run's lane strips, their letters and their wires.

mod lettering;
mod tree;
mod wiring;

pub use lettering::Lettering;
pub use wiring::wiring;

use crate::lanes::{Cell, Shape, Strip, Tone};
use crate::run::Run;
use lanescope_core::trace::{LaneFact, LaneSource, NodeId};

const LONGEST_STRIP: usize = 256;
const LONGEST_NAME: usize = 28;

/// What the engine knows of each lane. A recording has no engine, and so no facts.
fn facts(run: &Run, state: u32, id: NodeId) -> Vec<LaneFact> {
    let Some(engine) = &run.engine else { return Vec::new() };
    if !run.node(id).exists_in(state) || !run.travel.reaches(state) {
        return Vec::new();
    }
    engine.lanes(state, id)
}

/// The facts, if they count as many lanes as the drawing does. Otherwise none.
fn facts_for(run: &Run, state: u32, id: NodeId, lanes: usize) -> Vec<LaneFact> {
    let facts = facts(run, state, id);
    if facts.len() == lanes { facts } else { Vec::new() }
}

/// The cell for a lane that reads a zero or an undefined lane of a constant operand.
fn constant_cell(run: &Run, operand: NodeId, fact: Option<&LaneFact>) -> Option<Cell> {
    if !run.node(operand).inline {
        return None;
    }
    Cell::of_constant(fact?)
}

/// Where each lane of a vector node comes from. Values that the step has lettered keep their letters.
pub fn strip(run: &Run, state: u32, id: NodeId, mut lettering: Lettering) -> Option<Strip> {
    let mut cells = Vec::new();
    for fact in facts(run, state, id).iter().take(LONGEST_STRIP) {
        let cell = match fact.source {
            LaneSource::From { value, lane } => Cell::new(lettering.tone(run, value.node, state), lane),
            _ => Cell::of_constant(fact).unwrap_or(Cell::new(Tone::Mixed, 0)),
        };
        cells.push(Cell { demanded: fact.demanded, ..cell });
    }
    if cells.is_empty() {
        cells = lettering.mask(run, id, state)?;
        cells.truncate(LONGEST_STRIP);
    }
    let used = lettering.values().filter(|(tone, _)| cells.iter().any(|cell| cell.tone == *tone));
    let sources = used.filter_map(|(tone, id)| Some((tone.letter()?, short_name(run, id)))).collect();
    Some(Strip { cells, has_halves: run.has_halves(id), sources })
}

fn short_name(run: &Run, id: NodeId) -> String {
    let name = run.name(id);
    let text = if run.node(id).inline || name.is_empty() { run.title(id) } else { name };
    crate::clip(&text, LONGEST_NAME)
}

fn shape(run: &Run, id: NodeId) -> Option<Shape> {
    Shape::of(run.node(id).types.first()?)
}
