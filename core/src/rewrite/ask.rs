//! Asks one rule about one node, and changes nothing.

use super::context::{Decision, Ruling};
use super::driver::computes_with_floats;
use super::{Arg, Cx, Need, Note, OwnedRule, Setting, note};
use crate::graph::{Edit, Graph, NodeId};

pub enum Reply {
    Fires,
    Declines(Note),
    /// Its pattern stopped after so many terms.
    Misses(u32, Note),
    /// It does not match, and does not say why.
    Silent,
}

pub fn ask(graph: &Graph, setting: Setting, rule: &OwnedRule, root: NodeId) -> Reply {
    let mut edit = Edit::default();
    let mut cx = Cx::new(graph, &setting, &mut edit, root);
    cx.is_asked = true;
    let (answer, miss) = (rule.apply.call(&mut cx, root), cx.miss.take());
    let is_guarded = setting.odd_floats && rule.need == Need::Optional && computes_with_floats(graph, root);
    match answer {
        Some(_) if is_guarded => Reply::Declines(note!("The function asks for another mode of floats.")),
        Some(Decision(Ruling::Rewrite(_))) if changes(graph, &mut edit) => Reply::Fires,
        Some(Decision(Ruling::Declined(note))) => Reply::Declines(without_drafts(graph, note)),
        _ => miss.map_or(Reply::Silent, |(progress, note)| Reply::Misses(progress, note)),
    }
}

/// A rule may answer with the node that is there already.
fn changes(graph: &Graph, edit: &mut Edit) -> bool {
    let mut found: Vec<Option<NodeId>> = Vec::new();
    let resolve = |found: &[Option<NodeId>], id: NodeId| match id.index().checked_sub(graph.len()) {
        Some(draft) => *found.get(draft)?,
        None => Some(id),
    };
    for (node, _) in &mut edit.drafts {
        let is_old =
            node.operands.iter_mut().all(|value| resolve(&found, value.node).map(|id| value.node = id).is_some());
        found.push(graph.find(node).filter(|_| is_old));
    }
    !edit.remove.is_empty() || edit.replace.iter().any(|(old, new)| resolve(&found, new.node) != Some(old.node))
}

fn without_drafts(graph: &Graph, mut note: Note) -> Note {
    for arg in &mut note.args {
        if matches!(arg, Arg::Value(value) if graph.def(*value).is_none()) {
            *arg = "a new value".into();
        }
    }
    note
}
