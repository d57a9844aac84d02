//! Gives each node a row below those of its operands.

use super::{Claim, Input, NODE_GAP, Placement, Shape};
use std::collections::BTreeMap;

/// The shapes without the edges that close cycles.
pub struct Graph<'a> {
    pub shapes: &'a [Shape],
    /// Operands come first.
    pub order: Vec<usize>,
    pub inputs: Vec<Vec<Input>>,
    pub users: Vec<Vec<(usize, Input)>>,
}

impl<'a> Graph<'a> {
    pub fn new(shapes: &'a [Shape]) -> Self {
        let count = shapes.len();
        let mut graph =
            Self { shapes, order: Vec::new(), inputs: vec![Vec::new(); count], users: vec![Vec::new(); count] };
        let (mut entered, mut done) = (vec![false; count], vec![false; count]);
        // Starting from the new nodes makes the edge into one of them the edge that closes a cycle.
        let arriving = (0..count).filter(|&index| shapes[index].claim == Claim::Arrives);
        for start in arriving.chain(0..count) {
            let mut stack = vec![(start, false)];
            while let Some((node, expanded)) = stack.pop() {
                let forward = shapes[node].inputs.iter().filter(|input| !input.back);
                if expanded {
                    for input in forward.filter(|input| done[input.from]) {
                        graph.inputs[node].push(*input);
                        graph.users[input.from].push((node, *input));
                    }
                    done[node] = true;
                    graph.order.push(node);
                } else if !std::mem::replace(&mut entered[node], true) {
                    stack.push((node, true));
                    stack.extend(forward.rev().map(|input| (input.from, false)));
                }
            }
        }
        graph
    }

    fn below_operands(&self, node: usize, rows: &[i32]) -> Option<i32> {
        self.inputs[node].iter().map(|input| rows[input.from] + 1).max()
    }

    fn above_users(&self, node: usize, rows: &[i32]) -> Option<i32> {
        self.users[node].iter().map(|&(user, _)| rows[user] - 1).min()
    }

    fn pushed_down(&self, mut rows: Vec<i32>) -> Vec<i32> {
        for &node in &self.order {
            rows[node] = self.below_operands(node, &rows).map_or(rows[node], |row| row.max(rows[node]));
        }
        rows
    }

    fn pushed_up(&self, mut rows: Vec<i32>) -> Vec<i32> {
        for &node in self.order.iter().rev() {
            rows[node] = self.above_users(node, &rows).map_or(rows[node], |row| row.min(rows[node]));
        }
        rows
    }

    /// Ranks by inputs, band after band, then sinks each node towards its users.
    pub fn fresh_rows(&self) -> Vec<i32> {
        let mut bands: Vec<u32> = self.shapes.iter().map(|shape| shape.band).collect();
        bands.sort_unstable();
        bands.dedup();
        let mut rows = vec![0; self.shapes.len()];
        let mut floors = vec![0; self.shapes.len()];
        let mut top = 0;
        for band in bands {
            let members = || (0..self.shapes.len()).filter(move |&node| self.shapes[node].band == band);
            members().for_each(|node| rows[node] = top);
            rows = self.pushed_down(rows);
            top = members().map(|node| rows[node] + 1).max().unwrap_or(top);
            members().for_each(|node| floors[node] = top - 1);
        }
        for &node in self.order.iter().rev() {
            // Sinking lengthens the edges above a node, so it must shorten at least as many below.
            if self.users[node].len() >= self.inputs[node].len().min(2)
                || self.inputs[node].iter().all(|input| self.users[input.from].len() == 1)
            {
                rows[node] =
                    self.above_users(node, &rows).map_or(rows[node], |row| row.min(floors[node]).max(rows[node]));
            }
        }
        rows
    }

    /// From the bottom up, each node takes the lowest row above its users that has room for it.
    pub fn rows_within(&self, width: i32) -> Vec<i32> {
        let mut rows = self.fresh_rows();
        let mut used: BTreeMap<i32, i32> = BTreeMap::new();
        for &node in self.order.iter().rev() {
            let needed = self.shapes[node].width + NODE_GAP;
            let mut row = self.above_users(node, &rows).map_or(rows[node], |row| row.min(rows[node]));
            while used.get(&row).is_some_and(|used| used + needed > width + NODE_GAP) {
                row -= 1;
            }
            *used.entry(row).or_default() += needed;
            rows[node] = row;
        }
        // Rows that stay empty are left out.
        rows.iter().map(|row| used.range(..row).count() as i32).collect()
    }

    /// Fills one row after another, in the order of the nodes' own rows.
    pub fn packed_rows(&self, width: i32) -> Vec<i32> {
        let mut rows = self.fresh_rows();
        let mut order = self.order.clone();
        order.sort_by_cached_key(|&node| rows[node]);
        let (mut row, mut used) = (0, 0);
        for node in order {
            if used > 0 && used + self.shapes[node].width > width {
                (row, used) = (row + 1, 0);
            }
            used += self.shapes[node].width + NODE_GAP;
            rows[node] = row;
        }
        rows
    }

    /// Keeps old nodes in their rows. Where new ones need room, whichever side has fewer nodes gives way.
    pub fn kept_rows(&self, previous: &Placement) -> Vec<i32> {
        let old_row =
            |shape: &Shape| previous.get(&shape.id).or_else(|| previous.get(&shape.replaces?)).map(|spot| spot.row);
        let mut known: Vec<Option<i32>> = self.shapes.iter().map(old_row).collect();
        for &node in self.order.iter().rev() {
            known[node] =
                known[node].or_else(|| self.users[node].iter().filter_map(|&(user, _)| Some(known[user]? - 1)).min());
        }
        for &node in &self.order {
            known[node] =
                known[node].or_else(|| self.inputs[node].iter().filter_map(|input| Some(known[input.from]? + 1)).max());
        }
        let top = known.iter().flatten().copied().min().unwrap_or(0);
        let wanted: Vec<i32> = known.iter().map(|row| row.unwrap_or(top)).collect();
        let moved = |rows: &Vec<i32>| {
            let stayers = self.shapes.iter().zip(rows).filter(|(shape, _)| shape.claim == Claim::Stays);
            stayers.filter(|&(shape, &row)| previous.get(&shape.id).is_some_and(|spot| spot.row != row)).count()
        };
        std::cmp::min_by_key(self.pushed_down(wanted.clone()), self.pushed_up(wanted), moved)
    }
}
