//! The values that two functions compute in the same way.

use crate::graph::{Flags, Function, Graph, NodeId, Op, Type, Types, Value};
use rustc_hash::FxHashMap;

/// What a node does, and the numbers of its operands.
type Key = (Op, Flags, Types, Vec<(usize, u32)>);

/// A type, and the name of a value of that type in each function.
pub type Named<'f> = (Type, [&'f str; 2]);

pub struct Common<'f> {
    graphs: [&'f Graph; 2],
    /// For each function, a number for each node. Nodes that compute the same have the same one.
    numbers: [FxHashMap<NodeId, usize>; 2],
}

impl<'f> Common<'f> {
    pub fn of(functions: [&'f Function; 2]) -> Self {
        let graphs = functions.map(|function| &function.graph);
        let (mut known, mut count) = (FxHashMap::<Key, usize>::default(), 0);
        let numbers = graphs.map(|graph| {
            let mut numbers = FxHashMap::default();
            for id in graph.sorted() {
                let node = &graph[id];
                let operands = node.operands.iter().map(|value| Some((*numbers.get(&value.node)?, value.result)));
                count += 1;
                let number = match operands.collect::<Option<_>>().filter(|_| !node.op.is_phi()) {
                    Some(operands) => {
                        *known.entry((node.op.clone(), node.flags, node.types.clone(), operands)).or_insert(count)
                    }
                    None => count,
                };
                numbers.insert(id, number);
            }
            numbers
        });
        Self { graphs, numbers }
    }

    fn named(&self, values: [Value; 2]) -> Option<Named<'f>> {
        let name = |side: usize| {
            let (graph, mut id) = (self.graphs[side], values[side].node);
            // A promise has the name of the value that it is about.
            while graph.name(id).is_none() && matches!(graph[id].op, Op::NoUndef | Op::Composite(_)) {
                id = graph[id].operands[0].node;
            }
            graph.name(id).filter(|_| graph[id].types.iter().filter(|ty| ty.is_data()).count() == 1)
        };
        let ty = self.graphs[0].ty(values[0]);
        (ty == self.graphs[1].ty(values[1])).then_some((ty, [name(0)?, name(1)?]))
    }

    /// The results of instructions that both have, latest first.
    pub fn values(&self) -> Vec<Named<'f>> {
        let in_target: FxHashMap<usize, NodeId> = self.graphs[1].nodes().map(|id| (self.numbers[1][&id], id)).collect();
        let graph = self.graphs[0];
        let is_instruction = |id: &NodeId| graph.name(*id).is_some() && !matches!(graph[*id].op, Op::Param(_));
        let both = |id: NodeId| self.named([id.value(), in_target.get(&self.numbers[0][&id])?.value()]);
        graph.sorted().into_iter().rev().filter(is_instruction).filter_map(both).collect()
    }

    /// If both return the same operation, and only one of its operands differs, that operand.
    pub fn before_last_operation(&self) -> Option<Named<'f>> {
        let [source, target] = self.graphs.map(|graph| {
            let mut returns = graph.nodes().filter(|&id| matches!(graph[id].op, Op::Return(_)));
            let only = returns.next().filter(|_| returns.next().is_none())?;
            let mut last = &graph[graph[only].operands.get(1)?.node];
            while last.op == Op::NoUndef {
                last = &graph[last.operands[0].node];
            }
            Some(last)
        });
        let (source, target) = (source?, target?);
        if (&source.op, source.flags) != (&target.op, target.flags) {
            return None;
        }
        let operands = source.operands.iter().zip(&target.operands);
        let mut differing = operands.filter(|(a, b)| self.numbers[0][&a.node] != self.numbers[1][&b.node]);
        let (&a, &b) = differing.next().filter(|_| differing.next().is_none())?;
        self.named([a, b])
    }
}
