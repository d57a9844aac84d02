//! A step in words.

use super::banner::Banner;
use super::dumps::{REPORT, VISIT, Version};
use crate::trace::{Node, NodeId, Phase, Rule, Step};

/// Of more nodes than this, only the number is told.
const MOST_NAMED: usize = 4;

const ON_VISITS: &str = "LLVM does not say which fold it was. This is the difference between the IR before and after \
    the visit, with any code that died of it.";
const ON_PASSES: &str = "This is the difference between two dumps of the function. One pass may make many changes.";
const ON_EDITS: &str = "This is the difference between two versions of the function in the text.";

/// The phase and the rule of the step that leads to a state.
pub fn origin(version: &Version) -> (Phase, Rule) {
    let (phase, id, title, why) = match version.banner {
        Banner::After { cause: REPORT, .. } => {
            (("versions", "Versions"), "edit".into(), "The next version".into(), ON_EDITS)
        }
        Banner::After { cause, .. } if cause.starts_with(VISIT) => {
            (("instcombine", "InstCombine"), "visit".into(), "A visit of InstCombine".into(), ON_VISITS)
        }
        Banner::After { cause, .. } if !cause.is_empty() => (PASSES, pass_id(cause), cause.into(), ON_PASSES),
        Banner::Before { cause, .. } if !cause.is_empty() => {
            (PASSES, "passes".into(), format!("The passes before {cause}"), ON_PASSES)
        }
        _ => (PASSES, "passes".into(), "Passes that are not named".into(), ON_PASSES),
    };
    let rule =
        Rule { id: format!("llvm.{id}"), title, why: why.into(), phases: vec![phase.0.into()], ..Rule::default() };
    (Phase { id: phase.0.into(), title: phase.1.into() }, rule)
}

const PASSES: (&str, &str) = ("passes", "Passes");

/// `SROAPass`, or `codegenprepare` of `CodeGen Prepare (codegenprepare)`.
fn pass_id(cause: &str) -> String {
    let short = cause.strip_suffix(')').and_then(|rest| rest.rsplit_once('(')).map_or(cause, |(_, short)| short);
    short.split('<').next().unwrap_or_default().replace(' ', "-")
}

/// `Visit 7`, or the pass.
pub fn subject(version: &Version) -> String {
    match version.banner {
        Banner::After { cause, .. } if let Some(rest) = cause.strip_prefix(VISIT) => format!("Visit{rest}"),
        Banner::After { cause, .. } if !cause.is_empty() && cause != REPORT => cause.into(),
        _ => "This step".into(),
    }
}

/// Only what is an instruction in LLVM is told of.
pub fn is_instruction(node: &Node) -> bool {
    !node.inline && !is_promise(node) && !["start", "join", "parameter"].contains(&&*node.label)
}

/// It stands for an attribute of its operand.
fn is_promise(node: &Node) -> bool {
    ["noundef", "range(", "nofpclass("].iter().any(|start| node.label.starts_with(start))
}

/// `%x (add)`, `%parameter`, `7`, or `a store`.
fn title(nodes: &[Node], id: NodeId) -> String {
    let node = &nodes[id as usize];
    match (&node.name, &node.label) {
        _ if is_promise(node) => title(nodes, node.operands[0].node),
        (_, label) if node.inline => label.clone(),
        (Some(name), label) if label == "parameter" => name.clone(),
        (Some(name), label) => format!("{name} ({label})"),
        (None, label) => format!("a `{label}`"),
    }
}

fn replacement(nodes: &[Node], step: &Step, (old, new): (NodeId, NodeId)) -> String {
    let (was, is) = (&nodes[old as usize], &nodes[new as usize]);
    if !step.created.contains(&new) || !is_instruction(is) {
        return format!("replaces {} with {}", title(nodes, old), title(nodes, new));
    }
    if was.label == is.label {
        return format!("changes {}", title(nodes, old));
    }
    format!("replaces {} with a new `{}`", title(nodes, old), is.label)
}

/// What a step does, as the rest of a sentence.
pub fn change(nodes: &[Node], step: &Step) -> String {
    let is_told = |id: &NodeId| is_instruction(&nodes[*id as usize]);
    let [removed, created] = [&step.removed, &step.created].map(|ids| ids.iter().filter(|id| is_told(id)).count());
    if removed > MOST_NAMED || created > MOST_NAMED {
        return format!("takes out {}, and puts in {created}.", instructions(removed));
    }
    let replaced: Vec<_> = step.replaced.iter().copied().filter(|(old, _)| is_told(old)).collect();
    let mut clauses: Vec<String> = replaced.iter().map(|&pair| replacement(nodes, step, pair)).collect();
    let is_other = |id: &NodeId| is_told(id) && replaced.iter().all(|(old, new)| old != id && new != id);
    for (verb, ids) in [("adds", &step.created), ("removes", &step.removed)] {
        let titles: Vec<String> = ids.iter().copied().filter(is_other).map(|id| title(nodes, id)).collect();
        if !titles.is_empty() {
            clauses.push(format!("{verb} {}", list(&titles)));
        }
    }
    if clauses.is_empty() {
        return "changes only what the graph does not show, such as attributes or the order of instructions.".into();
    }
    format!("{}.", list(&clauses))
}

fn instructions(count: usize) -> String {
    format!("{count} instruction{}", if count == 1 { "" } else { "s" })
}

/// `a, b and c`.
pub fn list<T: AsRef<str>>(items: &[T]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

pub fn unseen(passes: &[&str]) -> String {
    format!("Of {}, LLVM printed only a loop; `-print-loop-func-scope` makes it print the function.", list(passes))
}
