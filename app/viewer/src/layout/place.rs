//! Places the nodes along their rows.

use super::rank::Graph;
use super::{NODE_GAP, Placement, Spot, nearest_free};
use rustc_hash::FxHashMap;

fn mean(values: impl Iterator<Item = i32>) -> Option<i32> {
    let (sum, count) = values.fold((0i64, 0), |(sum, count), value| (sum + i64::from(value), count + 1));
    (count > 0).then(|| (sum / count) as i32)
}

impl Graph<'_> {
    /// Where a node would have to be for each edge to a user to run straight down.
    fn pull_of_users(&self, node: usize, lefts: &[Option<i32>]) -> impl Iterator<Item = i32> {
        self.users[node].iter().filter_map(|&(user, input)| Some(lefts[user]? + input.offset - input.from_offset))
    }

    fn pull_of_operands(&self, node: usize, lefts: &[Option<i32>]) -> impl Iterator<Item = i32> {
        self.inputs[node].iter().filter_map(|input| Some(lefts[input.from]? + input.from_offset - input.offset))
    }

    fn spots(&self, rows: &[i32], lefts: &[Option<i32>]) -> Vec<Spot> {
        (0..rows.len())
            .map(|node| Spot { row: rows[node], left: lefts[node].unwrap_or(0), width: self.shapes[node].width })
            .collect()
    }
}

/// From the bottom up, each node goes near the ports that read it. Further sweeps let its operands pull as well.
pub fn afresh(graph: &Graph, rows: &[i32], most_width: Option<i32>) -> Vec<Spot> {
    let mut members = vec![Vec::new(); rows.iter().max().map_or(0, |&last| last as usize + 1)];
    graph.order.iter().for_each(|&node| members[rows[node] as usize].push(node));
    let upwards = || members.iter().rev();
    let mut lefts = vec![None; rows.len()];
    for row in upwards().chain(members.iter()).chain(upwards()).chain(members.iter()).chain(upwards()) {
        let wanted = |node: usize| {
            let pulls = graph.pull_of_users(node, &lefts).chain(graph.pull_of_operands(node, &lefts));
            mean(pulls).unwrap_or(-graph.shapes[node].width / 2)
        };
        let mut row: Vec<(usize, i32)> = row.iter().map(|&node| (node, wanted(node))).collect();
        row.sort_by_cached_key(|&(node, left)| left + graph.shapes[node].width / 2);
        pack(graph, &row, most_width, &mut lefts);
    }
    graph.spots(rows, &lefts)
}

/// Moves a row's nodes as little as will keep them apart and in order, by pooling those that collide.
fn pack(graph: &Graph, row: &[(usize, i32)], most_width: Option<i32>, lefts: &mut [Option<i32>]) {
    let mut offsets = Vec::new();
    let mut pools: Vec<(i64, i64)> = Vec::new();
    let mut offset = 0;
    for &(node, wanted) in row {
        let (mut sum, mut count) = (i64::from(wanted - offset), 1);
        while let Some((more, others)) = pools.pop_if(|(earlier, others)| *earlier / *others > sum / count) {
            (sum, count) = (sum + more, count + others);
        }
        pools.push((sum, count));
        offsets.push(offset);
        offset += graph.shapes[node].width + NODE_GAP;
    }
    // A bounded row stays between -width / 2 and width / 2.
    let row_width = offset - NODE_GAP;
    let bounded = |shift: i32| most_width.map_or(shift, |most| shift.min(most - most / 2 - row_width).max(-most / 2));
    let shifts =
        pools.iter().flat_map(|&(sum, count)| std::iter::repeat_n(bounded((sum / count) as i32), count as usize));
    for ((&(node, _), offset), shift) in row.iter().zip(offsets).zip(shifts) {
        lefts[node] = Some(offset + shift);
    }
}

/// Each node takes the free spot nearest to where it was, or else to where it belongs, in order of claim.
pub fn keeping(graph: &Graph, rows: &[i32], previous: &Placement) -> Vec<Spot> {
    let mut queue: Vec<usize> = graph.order.iter().rev().copied().collect();
    queue.sort_by_cached_key(|&node| {
        let shape = &graph.shapes[node];
        let was = previous.get(&shape.id);
        let disturbed = was.is_none_or(|spot| spot.row != rows[node] || spot.width < shape.width);
        shape.claim as i32 * 3 + i32::from(was.is_none()) + i32::from(disturbed)
    });
    let mut lefts = vec![None; rows.len()];
    let mut taken: FxHashMap<i32, Vec<(i32, i32)>> = FxHashMap::default();
    for node in queue {
        let shape = &graph.shapes[node];
        let inherited = || previous.get(&shape.replaces?).map(|spot| spot.left + (spot.width - shape.width) / 2);
        let wanted = (previous.get(&shape.id).map(|spot| spot.left))
            .or_else(inherited)
            .or_else(|| mean(graph.pull_of_users(node, &lefts)))
            .or_else(|| mean(graph.pull_of_operands(node, &lefts)))
            .or_else(|| mean(lefts.iter().flatten().copied()));
        let row = taken.entry(rows[node]).or_default();
        let blocked = row.iter().map(|&(left, right)| (left - NODE_GAP - shape.width, right + NODE_GAP));
        let left = nearest_free(wanted.unwrap_or(0), blocked.collect());
        row.push((left, left + shape.width));
        lefts[node] = Some(left);
    }
    graph.spots(rows, &lefts)
}
