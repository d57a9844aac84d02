//! The step checker's finding.

use super::super::widgets::prose;
use crate::store::Store;
use lanescope_core::trace::{Counterexample, Verdict};
use yew::prelude::*;

pub fn verdict(store: &Store, step: u32) -> Html {
    match store.verdict(step) {
        None => html! { <p class="verdict">{ "Checking…" }</p> },
        Some(Verdict::Held { inputs }) => html! {
            <p class="verdict held" title="The function was run before and after the step. That is a test, not a proof.">
                { format!("✓ held on {}", lanescope_viewer::count(*inputs as usize, "input")) }
            </p>
        },
        Some(Verdict::Failed(example)) => counterexample(example),
        Some(Verdict::NotChecked { reason }) => html! { <p class="verdict">{ "Not checked: " }{ prose(reason) }</p> },
        Some(_) => Html::default(),
    }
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
