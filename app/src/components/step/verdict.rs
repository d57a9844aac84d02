//! What the prover and the checker have found about a step.

use super::super::widgets::prose;
use crate::store::Store;
use lanescope_core::trace::{Counterexample, Proof, Verdict};
use lanescope_viewer::count;
use lanescope_viewer::state::Halt;
use yew::prelude::*;

const PROVED: &str = "For every input, the function after this step refines the one before it. \
    Arguments may be poison, but not undef.";
const HELD: &str = "The function was run before and after the step. That is a test, not a proof.";

pub fn verdict(store: &Store, step: u32) -> Html {
    match (store.verdict(step), store.proof(step)) {
        (Some(Verdict::Failed(example)), _) => counterexample(example),
        (_, Some(Proof::Proved)) => html! { <p class="verdict proved" title={PROVED}>{ "✓ proved" }</p> },
        (None, _) => html! { <p class="verdict">{ "Checking…" }</p> },
        (Some(Verdict::Held { inputs }), _) => html! {
            <p class="verdict">
                <span class="held" title={HELD}>{ format!("✓ held on {}", count(*inputs as usize, "input")) }</span>
                { lack_of_proof(store, step) }
            </p>
        },
        (Some(Verdict::NotChecked { reason }), _) => html! {
            <p class="verdict">{ "Not checked: " }{ prose(reason) }{ lack_of_proof(store, step) }</p>
        },
        (Some(_), _) => Html::default(),
    }
}

fn lack_of_proof(store: &Store, step: u32) -> Html {
    let text = match (store.proof(step), store.halt()) {
        (Some(Proof::Unknown { reason }), _) => format!("Not proved: {reason}."),
        (_, Some(Halt::Cancelled)) => "Not proved: proving was cancelled.".into(),
        (_, Some(Halt::Failed(cause))) => format!("Not proved: the prover has stopped: {cause}"),
        _ if store.is_stale() => "Not proved.".into(),
        _ => "Proving…".into(),
    };
    html! { <span class="unproved">{ " " }{ prose(&text) }</span> }
}

fn counterexample(example: &Counterexample) -> Html {
    let lane = |(lane, (before, after)): (u32, (&String, &String))| {
        html! {
            <tr class={classes!(example.differing.contains(&lane).then_some("differs"))}>
                <th scope="row">{ lane }</th><td>{ before }</td><td>{ after }</td>
            </tr>
        }
    };
    html! {
        <div class="verdict failed">
            <p><strong>{ "✗ The check failed. " }</strong>{ format!("With the values on the graph, this step changes {}.", example.place) }</p>
            <table>
                <thead><tr><th>{ "Lane" }</th><th>{ "Before" }</th><th>{ "After" }</th></tr></thead>
                <tbody>{ for (0..).zip(example.before.iter().zip(&example.after)).take(64).map(lane) }</tbody>
            </table>
        </div>
    }
}
