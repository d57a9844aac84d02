//! Running the function on the user's values, and making some up.

use crate::picture::subject::NodeValues;
use crate::protocol::{Query, Trial};
use crate::run::{Engine, Run};
use lanescope_core::trace::{Inputs, Values};

/// How many sets of random arguments are tried.
const ROLLS: u32 = 8;

/// Dying nodes have their values from before the step, all others from after it.
pub fn run_on(run: &Run, step: u32, query: &Query) -> (Option<NodeValues>, Option<Trial>) {
    let (Some(engine), Some(inputs)) = (&run.engine, &query.inputs) else { return (None, None) };
    let mut after = match engine.values(step, inputs) {
        Ok(after) => after,
        Err(error) => return (None, Some(Trial { fault: Some(error.message), ..Trial::default() })),
    };
    let before = engine.values(step.saturating_sub(1), inputs).unwrap_or_default();
    let mut nodes: NodeValues = before.nodes.into_iter().chain(after.nodes).collect();
    for (&id, lanes) in &mut nodes {
        query.radix.apply(lanes, run.node(id).types.first().map_or("", String::as_str));
    }
    for region in &mut after.memory {
        query.radix.apply(&mut region.before, &region.ty);
        query.radix.apply(&mut region.after, &region.ty);
    }
    let turns = |header: u32| Some((run.scope(header, true), *after.entered.get(header as usize)?));
    let mut loops: Vec<_> = run.flow.headers().filter_map(turns).filter(|(_, turns)| *turns > 0).collect();
    loops.sort_by_cached_key(|(scope, _)| i32::from(Some(scope.block) != run.flow.main_loop));
    (Some(nodes), Some(Trial { fault: after.stopped, memory: after.memory, loops }))
}

/// Small random arguments with which the function finishes, and of those, the ones that get furthest into it.
pub fn roll(engine: &Engine, seed: u32) -> Inputs {
    let mut best: Option<(Inputs, Values)> = None;
    for attempt in 0..ROLLS {
        let inputs = engine.random_inputs(small_seed(seed, attempt));
        let values = engine.values(0, &inputs).unwrap_or_default();
        if best.as_ref().is_none_or(|(_, best)| merit(&values) > merit(best)) {
            best = Some((inputs, values));
        }
    }
    let (mut inputs, values) = best.unwrap_or_default();
    // These seeds fill memory with small whole floats and doubles.
    let holds = |ty| values.memory.iter().any(|region| region.ty == ty);
    if holds("float") {
        inputs.seed += 1;
    } else if holds("double") {
        inputs.seed += 2;
    }
    inputs
}

/// The engine gives integers from 1 to 40 for a multiple of 8, and pointers that lie apart for a multiple of 5.
fn small_seed(seed: u32, attempt: u32) -> u32 {
    (seed % 1_000_000 * ROLLS + attempt) * 40
}

/// It finishes; then it reaches many nodes; then its loops go round more than once.
fn merit(values: &Values) -> (bool, usize, bool) {
    (values.stopped.is_none(), values.nodes.len(), values.entered.iter().any(|&turns| turns > 1))
}
