//! The whole graph at a step, for Graphviz.

use crate::picture::subject::Subject;
use crate::protocol::{Position, Query, Side};
use crate::run::Run;
use crate::scene::Life;
use lanescope_core::trace::{NodeId, Operand};

/// With the marks that the page has.
pub fn graph(run: &Run, position: Position, side: Side) -> String {
    let query = Query { position, ..Query::default() };
    let subject = Subject::new(run, &query, None, Default::default());
    let mut dot = String::from("digraph lanescope {\n  node [shape=box, style=rounded, fontname=monospace];\n");
    for id in subject.shown_nodes() {
        let life = subject.life(id).unwrap_or(Life::Stays);
        if !side.shows(life) {
            continue;
        }
        let state = if side == Side::Before { subject.before } else { subject.state_of(id) };
        dot += &format!("  n{id} [label={}{}];\n", quoted(&run.node_text(id, state)), node_style(&subject, id, life));
        for (port, operands) in subject.operands(id).into_iter().enumerate() {
            let edges = Subject::edges(operands, life);
            for (operand, life) in edges.into_iter().filter(|&(it, life)| side.shows(life) && !run.node(it.node).inline)
            {
                dot += &format!("  n{} -> n{id} [headlabel={port}{}];\n", operand.node, edge_style(run, operand, life));
            }
        }
    }
    dot + "}\n"
}

fn node_style(subject: &Subject, id: NodeId, life: Life) -> &'static str {
    match life {
        Life::Dying => ", color=firebrick, style=\"rounded,dashed\", xlabel=\"-\"",
        Life::New if subject.path.contains(&id) => ", color=darkorange, penwidth=3, xlabel=\"+\"",
        Life::New => ", color=forestgreen, penwidth=2, xlabel=\"+\"",
        Life::Stays if subject.path.contains(&id) => ", color=darkorange, penwidth=3",
        Life::Stays if subject.matched.contains(&id) => ", color=royalblue, penwidth=3",
        Life::Stays => "",
    }
}

fn edge_style(run: &Run, operand: Operand, life: Life) -> String {
    let is_chain = run.is_chain(operand);
    let colour = match life {
        Life::New => ", color=forestgreen",
        Life::Dying => ", color=firebrick",
        Life::Stays if is_chain => ", color=purple",
        Life::Stays => "",
    };
    let dashes = match life {
        _ if is_chain => ", style=dotted",
        Life::Dying => ", style=dashed",
        _ => "",
    };
    [colour, dashes].concat()
}

fn quoted(text: &str) -> String {
    format!(
        "\"{}\"",
        text.replace('\\', "\\\\").replace('"', "\\\"").replace('&', "&amp;").replace(char::is_control, " ")
    )
}
