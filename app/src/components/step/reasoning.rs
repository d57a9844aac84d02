//! What the back end weighed: the rows of the instruction table, and how to read the charts of later phases.

use super::super::widgets::prose;
use lanescope_core::trace::{Candidate, EntryKind, Listing, Reasoning};
use lanescope_viewer::count;
use yew::prelude::*;

pub fn reasoning(reasoning: &Reasoning) -> Html {
    match reasoning {
        Reasoning::Selection(candidates) => selection(candidates),
        Reasoning::Schedule(_) => html! {
            <p>{ "The scheduler goes through a block’s effects in order. Before each it places what that needs, and of two operands, first the one that takes more registers." }</p>
        },
        Reasoning::Allocation(listing) => allocation(listing),
        _ => Html::default(),
    }
}

fn selection(candidates: &[Candidate]) -> Html {
    let Some((taken, rivals)) = candidates.split_first() else { return Html::default() };
    html! {
        <div class="candidates" role="group" aria-label="Table rows">
            <h4>{ "The row that is taken" }</h4>
            { candidate(taken, "taken") }
            if rivals.is_empty() {
                <p class="quiet">{ "No other row fits." }</p>
            } else {
                <h4>{ "Its rivals" }</h4>
                { for rivals.iter().map(|rival| candidate(rival, "rival")) }
            }
            <p class="quiet">{ prose("`$d` is the result, `$a` the address, and `$0` and up the operands. A cost counts all the instructions for the same nodes.") }</p>
        </div>
    }
}

fn candidate(candidate: &Candidate, class: &'static str) -> Html {
    let template = if candidate.template.is_empty() { "no instruction" } else { &candidate.template };
    html! {
        <div class={classes!("candidate", class)}>
            <code>{ template }</code>
            <span class="cost">{ format!("cost {}", candidate.cost) }</span>
            <code class="quiet">{ &candidate.pattern }</code>
            <span class="quiet">{ count(candidate.nodes as usize, "node") }</span>
        </div>
    }
}

fn allocation(listing: &Listing) -> Html {
    let of_kind = |kind| listing.entries.iter().filter(|entry| entry.kind == kind).count();
    let copies = of_kind(EntryKind::Copy);
    let tally = format!(
        "{}, {copies} {}, {} and {}.",
        count(listing.ranges.len(), "range"),
        if copies == 1 { "copy" } else { "copies" },
        count(of_kind(EntryKind::Spill), "spill"),
        count(of_kind(EntryKind::Reload), "reload"),
    );
    html! { <p>{ "Each column is a register or a stack slot. A bar runs from the dot where a value is written to where it is last read: " }{ tally }</p> }
}
