//! A bound on the allocator's work, which grows with the values that are live times the blocks that they are live in.

use crate::graph::{BlockId, Cfg, Graph};

/// That product may be this, and some more for each node.
const FREE: usize = 250_000;
const PER_NODE: usize = 100;

/// Counts the blocks into which each value is live, and gives up at the limit.
pub fn check(graph: &Graph, cfg: &Cfg) -> Result<(), String> {
    let limit = FREE + PER_NODE * graph.live();
    if graph.live().saturating_mul(cfg.order.len()) <= limit {
        return Ok(());
    }
    let (mut count, mut last_live, mut waiting) = (0, vec![None; graph.block_count()], Vec::<BlockId>::new());
    for id in graph.nodes() {
        let Some(home) = graph[id].block else { continue };
        for each in graph.uses(id) {
            let user = &graph[each.user];
            waiting.extend(user.op.predecessors().map(|blocks| blocks[each.operand as usize]).or(user.block));
        }
        while let Some(block) = waiting.pop() {
            if block != home && last_live[block.index()].replace(id) != Some(id) {
                count += 1;
                waiting.extend(&cfg.predecessors[block.index()]);
            }
        }
        if count > limit {
            return Err(format!(
                "too many values are live across too many blocks: this function's limit is {limit} pairs of the two"
            ));
        }
    }
    Ok(())
}
