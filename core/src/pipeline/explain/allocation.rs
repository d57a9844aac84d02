//! The live ranges of allocated code, and the copies and spills between them.

use super::{instruction, label, name};
use crate::graph::Sorting;
use crate::graph::{Code, CodeBlock, Graph, Item, Location, NodeId, Type};
use crate::isa::{Backend, Operand};
use crate::trace::{Entry, EntryKind, Listing, LiveRange};
use rustc_hash::{FxHashMap, FxHashSet};

/// A set of places, each at most one register wide.
type Places = FxHashSet<Location>;

pub fn listing(graph: &Graph, code: &Code, target: &dyn Backend) -> Listing {
    let live_in = live_on_entry(code);
    let mut chart = Chart {
        graph,
        target,
        vector_bytes: code.vector_bytes,
        entries: Vec::new(),
        ranges: Vec::new(),
        open: FxHashMap::default(),
    };
    for (block, entered_with) in code.blocks.iter().zip(&live_in) {
        chart.add_block(block, entered_with, &live_on_exit(block, &live_in));
    }
    chart.finish()
}

/// Each register's worth of what a copy reads, and of what it writes.
fn moved(from: Location, to: Location, vector_bytes: u32) -> [impl Iterator<Item = Location>; 2] {
    [from, to].map(|end| (0..from.width(to)).map(move |index| end.part(index, vector_bytes)))
}

/// The places of a node's operands or results, each with the index of the operand or result.
fn places(locations: &[Option<Location>]) -> Vec<(usize, Location)> {
    let mut places = Vec::new();
    for (index, location) in locations.iter().enumerate() {
        if let Some(location) = *location {
            places.extend(location.singles().map(|single| (index, single)));
        }
    }
    places
}

fn live_on_exit(block: &CodeBlock, live_in: &[Places]) -> Places {
    block.successors.iter().flat_map(|&next| live_in[next].iter().copied()).collect()
}

fn live_on_entry(code: &Code) -> Vec<Places> {
    let mut live_in = vec![Places::default(); code.blocks.len()];
    let mut grows = true;
    while std::mem::take(&mut grows) {
        for (index, block) in code.blocks.iter().enumerate().rev() {
            let mut live = live_on_exit(block, &live_in);
            block.items.iter().rev().for_each(|item| step_back(item, &mut live, code.vector_bytes));
            grows |= live.len() > live_in[index].len();
            live_in[index] = live;
        }
    }
    live_in
}

/// From the places that are live after an item to those that are live before it.
fn step_back(item: &Item, live: &mut Places, vector_bytes: u32) {
    match *item {
        Item::Node { ref operands, ref results, .. } => {
            for (_, place) in places(results) {
                live.remove(&place);
            }
            live.extend(places(operands).into_iter().map(|(_, place)| place));
        }
        Item::Move { from, to } => {
            let [read, written] = moved(from, to, vector_bytes);
            for place in written {
                live.remove(&place);
            }
            live.extend(read);
        }
        Item::Mode { .. } => {}
    }
}

struct Chart<'a> {
    graph: &'a Graph,
    target: &'a dyn Backend,
    vector_bytes: u32,
    entries: Vec<Entry>,
    ranges: Vec<(Location, LiveRange)>,
    /// The range that each place is in now, as an index.
    open: FxHashMap<Location, usize>,
}

impl Chart<'_> {
    fn add_block(&mut self, block: &CodeBlock, entered_with: &Places, left_with: &Places) {
        self.open.clear();
        self.entries.push(label(&block.name));
        entered_with.iter().for_each(|&place| self.write(place, None));
        for item in &block.items {
            match *item {
                Item::Node { id, ref operands, ref results } => self.add_node(id, operands, results),
                Item::Move { from, to } => self.add_move(from, to),
                Item::Mode { .. } => {}
            }
        }
        for &place in left_with {
            if let Some(range) = self.read(place) {
                range.lives_on = true;
            }
        }
    }

    fn add_node(&mut self, id: NodeId, operands: &[Option<Location>], results: &[Option<Location>]) {
        let graph = self.graph;
        let names: Vec<String> = results.iter().flatten().map(|&place| self.name(place)).collect();
        let remark = if names.is_empty() { String::new() } else { format!("into {}", names.join(", ")) };
        self.entries.push(instruction(graph, id, remark));
        for (index, place) in places(operands) {
            if let Some(range) = self.read(place) {
                range.node = range.node.or(graph[id].operands.get(index).map(|operand| operand.node.0));
            }
        }
        for (_, place) in places(results) {
            self.write(place, Some(id.0));
        }
    }

    fn add_move(&mut self, from: Location, to: Location) {
        let (kind, verb) = match (from, to) {
            (_, Location::Spill(_)) => (EntryKind::Spill, "spill"),
            (Location::Spill(_), _) => (EntryKind::Reload, "reload"),
            _ => (EntryKind::Copy, "copy"),
        };
        let node = self.open.get(&from.first()).and_then(|&index| self.ranges[index].1.node);
        let what = node.map(|id| name(self.graph, NodeId(id)) + " ").unwrap_or_default();
        let remark = format!("{what}from {} to {}", self.name(from), self.name(to));
        self.entries.push(Entry { kind, node, text: verb.into(), remark });
        let [read, written] = moved(from, to, self.vector_bytes);
        for place in read {
            self.read(place);
        }
        written.for_each(|place| self.write(place, node));
    }

    fn now(&self) -> u32 {
        self.entries.len() as u32 - 1
    }

    fn read(&mut self, place: Location) -> Option<&mut LiveRange> {
        let now = self.now();
        let range = &mut self.ranges[*self.open.get(&place)?].1;
        range.last = now;
        Some(range)
    }

    fn write(&mut self, place: Location, node: Option<u32>) {
        let range = LiveRange { node, first: self.now(), last: self.now(), ..LiveRange::default() };
        self.open.insert(place, self.ranges.len());
        self.ranges.push((place, range));
    }

    fn name(&self, place: Location) -> String {
        let register = match place {
            Location::Register(register) => register,
            Location::Spill(offset) => return format!("slot {offset}"),
            Location::Incoming(offset) => return format!("in {offset}"),
            Location::Outgoing(offset) => return format!("out {offset}"),
        };
        let syntax = self.target.syntax();
        if register.is_vector() {
            return syntax.name(register, self.vector_bytes);
        }
        let mut lines = Vec::new();
        syntax.instruction("name $0", &|_| Operand::Register(register, Type::I64), &mut lines);
        lines.concat().trim_start_matches("name").trim_start_matches(['\t', ' ', '%']).into()
    }

    fn finish(mut self) -> Listing {
        self.ranges.order_by(|(place, range)| (rank(*place), range.first));
        let mut listing = Listing::default();
        for ranges in self.ranges.chunk_by(|a, b| a.0 == b.0) {
            let place = listing.places.len() as u32;
            listing.places.push(self.name(ranges[0].0));
            listing.ranges.extend(ranges.iter().map(|(_, range)| LiveRange { place, ..range.clone() }));
        }
        Listing { entries: self.entries, ..listing }
    }
}

/// Registers come first, bank by bank.
fn rank(place: Location) -> (u8, u32) {
    match place {
        Location::Register(register) => (0, register.0.into()),
        Location::Spill(offset) => (1, offset),
        Location::Incoming(offset) => (2, offset),
        Location::Outgoing(offset) => (3, offset),
    }
}
