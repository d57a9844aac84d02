//! The maintained order, held against a plain search over random edits of random graphs.

use super::*;
use proptest::prelude::*;
use proptest::sample::Index;

/// Whether `to` depends on `from` along a path that avoids `avoid`, by a search that knows nothing of the order.
fn reaches(graph: &Graph, from: NodeId, to: NodeId, avoid: Option<NodeId>) -> bool {
    let (mut waiting, mut seen) = (vec![to], vec![false; graph.len()]);
    while let Some(id) = waiting.pop() {
        if id == from {
            return true;
        } else if Some(id) != avoid && !std::mem::replace(&mut seen[id.index()], true) {
            waiting.extend(graph[id].operands.iter().map(|value| value.node));
        }
    }
    false
}

/// A node that equals no other, since its mask is its own.
fn node(mark: usize, operands: &[Value]) -> Node {
    Node::new(Op::Shuffle([mark as i32].into()), &[Type::I8], operands, Some(BlockId::ENTRY))
}

fn pick(nodes: &[NodeId], picks: &[Index]) -> Vec<Value> {
    picks.iter().filter(|_| !nodes.is_empty()).map(|index| index.get(nodes).value()).collect()
}

proptest! {
    #![proptest_config(ProptestConfig { failure_persistence: None, ..ProptestConfig::with_cases(300) })]

    #[test]
    fn reachability_is_exact_after_any_edits(
        shape in prop::collection::vec(prop::collection::vec(any::<Index>(), 0..3), 2..24),
        edits in prop::collection::vec((any::<[Index; 2]>(), prop::collection::vec(any::<Index>(), 0..3), 0..3usize), 1..40),
    ) {
        let (mut graph, mut nodes) = (Graph::default(), Vec::new());
        graph.add_block("entry".into());
        for picks in &shape {
            nodes.push(graph.add(node(graph.len(), &pick(&nodes, picks))));
        }
        let all: Vec<Value> = nodes.iter().map(|id| id.value()).collect();
        graph.add(Node::new(Op::Return(None), &[], &all, Some(BlockId::ENTRY)));

        for ([old, other], picks, drafts) in edits {
            // One node gives way to another that exists, or to a short chain of new ones.
            let nodes: Vec<NodeId> = graph.nodes().filter(|&id| !graph[id].is_root()).collect();
            let (old, other) = (*old.get(&nodes), *other.get(&nodes));
            let (mut edit, mut new) = (Edit::default(), other.value());
            let mut inputs = pick(&nodes, &picks);
            for draft in graph.len()..graph.len() + drafts {
                edit.drafts.push((node(draft, &[&inputs[..], &[new]].concat()), old));
                new = NodeId(draft as u32).value();
            }
            inputs.truncate(if drafts == 0 { 0 } else { inputs.len() });
            inputs.push(other.value());
            let closes_cycle = new.node != old && inputs.iter().any(|input| reaches(&graph, old, input.node, None));
            // Most edits that would close a cycle are left out, since the first that does ends the run.
            if closes_cycle && graph.state() % 8 != 7 {
                continue;
            }
            edit.replace.push((old.value(), new));
            let cycle = graph.commit(&mut edit).and_then(|done| done.cycle);
            prop_assert_eq!(cycle.is_some(), closes_cycle);
            if let Some(cycle) = cycle {
                let mut edges = cycle.iter().zip(cycle.iter().cycle().skip(1));
                prop_assert!(edges.all(|(operand, user)| graph[*user].operands.contains(&operand.value())));
                break;
            }
            let nodes: Vec<NodeId> = graph.nodes().collect();
            for (&from, &to) in nodes.iter().flat_map(|from| nodes.iter().map(move |to| (from, to))) {
                for avoid in [None, Some(other)] {
                    let path = graph.path(from, to, avoid);
                    prop_assert_eq!(path.is_some(), reaches(&graph, from, to, avoid));
                    if let Some(path) = path {
                        prop_assert_eq!((path[0], path[path.len() - 1]), (from, to));
                        prop_assert!(path.windows(2).all(|edge| graph[edge[1]].operands.contains(&edge[0].value())));
                    }
                }
            }
        }
    }
}
