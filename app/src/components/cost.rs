//! The estimate of what each block and loop costs.

use super::widgets::{classes_of, prose};
use crate::store::Store;
use lanescope_viewer::protocol::{Analysis, Cost, CostRow, Reply};
use yew::prelude::*;

/// That of the run's own code, once it has come.
pub fn own(store: &Store) -> Option<&Cost> {
    if let Some(Reply::Cost(cost)) = store.answer(&Analysis::Cost.into()) { Some(cost) } else { None }
}

pub fn table(cost: Option<&Cost>, open: bool) -> Html {
    let Some(cost) = cost else { return Html::default() };
    let cells = |tag: &'static str, texts: [&str; 4]| -> Html {
        texts.into_iter().map(|text| html! { <@{tag}>{ text }</@> }).collect()
    };
    let row = |row: &CostRow| {
        let class = classes_of("part", &[(row.is_loop, "loop")]);
        html! { <tr {class} title={row.limit.clone()}>{ cells("td", row.cells.each_ref().map(String::as_str)) }</tr> }
    };
    html! {
        <details class="cost" {open}>
            <summary>{ &cost.summary }</summary>
            <div tabindex="0">
                <table hidden={cost.rows.is_empty()}>
                    <tr>{ cells("th", ["Block", "Instructions", "Cycles", "Chain"]) }</tr>
                    { for cost.rows.iter().map(row) }
                </table>
                <p class="quiet">{ prose(&cost.note) }</p>
            </div>
        </details>
    }
}
