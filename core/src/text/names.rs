//! Gives the values and blocks of a function names that LLVM accepts, and that change little from step to step.

use crate::graph::{BlockId, Function, NodeId, Op, Type};
use rustc_hash::{FxHashMap, FxHashSet};

/// Every name has its `%`.
pub struct Names {
    /// As the header has them, with aggregates whole.
    pub params: Vec<String>,
    pub blocks: FxHashMap<BlockId, String>,
    pub nodes: FxHashMap<NodeId, String>,
    /// The entry block has the number that LLVM would give it, and so needs no label.
    pub entry_is_implied: bool,
    taken: FxHashSet<String>,
    /// LLVM wants numbers to rise through the text. It allows gaps.
    next_number: u64,
}

fn number(name: &str) -> Option<u64> {
    name.trim_start_matches('%').parse::<u32>().ok().map(u64::from)
}

impl Names {
    pub fn new(function: &Function, listing: &[(BlockId, Vec<NodeId>)]) -> Self {
        let graph = &function.graph;
        let (params, blocks, nodes, taken) = Default::default();
        let mut names = Self { params, blocks, nodes, entry_is_implied: false, taken, next_number: 0 };
        for (index, name) in function.written_names.iter().enumerate() {
            let name = names.claim(Some(name), || format!("%arg{index}"));
            names.params.push(name);
        }
        // For each value that the parameters give, the parameter that it is, unless it is a member of one.
        let arguments = function.signature.arguments().into_iter().enumerate();
        let wholes: Vec<Option<usize>> = arguments
            .flat_map(|(index, (places, aggregate))| places.map(move |_| aggregate.is_none().then_some(index)))
            .collect();
        for (block, nodes) in listing {
            let wanted = format!("%{}", graph.block(*block).name);
            if *block == BlockId::ENTRY {
                names.entry_is_implied = number(&wanted) == Some(names.next_number) || wanted == "%pasted.entry";
            }
            let wanted = if names.blocks.is_empty() && names.entry_is_implied {
                format!("%{}", names.next_number)
            } else {
                wanted
            };
            let name = names
                .claim(Some(&wanted).filter(|name| name.len() > 1).map(String::as_str), || format!("%bb{}", block.0));
            names.blocks.insert(*block, name);
            for &id in nodes.iter().filter(|&&id| graph[id].ty() != Type::CHAIN) {
                let name = match graph[id].op {
                    Op::Param(index) if let Some(whole) = wholes[index as usize] => names.params[whole].clone(),
                    _ => names.claim(graph.name(id), || format!("%t{}", id.0)),
                };
                names.nodes.insert(id, name);
            }
        }
        names
    }

    /// `wanted` if it is free, else a name like it, else one like `fallback`.
    pub fn claim(&mut self, wanted: Option<&str>, fallback: impl FnOnce() -> String) -> String {
        let base = match wanted.map(|name| (name, number(name))) {
            Some((name, Some(number))) if number >= self.next_number => {
                self.next_number = number + 1;
                return name.to_owned();
            }
            Some((name, None)) if self.taken.insert(name.to_owned()) => return name.to_owned(),
            Some((name, None)) if !name.ends_with('"') => format!("{name}.{}", &fallback()[1..]),
            _ => fallback(),
        };
        let mut name = base;
        while !self.taken.insert(name.clone()) {
            name.push('_');
        }
        name
    }
}
