//! The arguments on which a pair is wrong, and what each function makes of them.

use super::super::widgets::classes_of;
use crate::browser;
use crate::store::use_store;
use lanescope_core::trace::{Proof, Verification};
use lanescope_viewer::state::Standing;
use lanescope_viewer::verdict::{Row, Table, unit};
use yew::prelude::*;

#[component]
pub fn CounterexampleTable() -> Html {
    let store = use_store();
    let wrong = match store.pair().map(|picture| store.standing(picture)) {
        Some(Standing::Decided(it @ Verification { proof: Proof::Wrong(example), .. })) => Some((it, example)),
        _ => None,
    };
    use_effect_with((wrong.map(|(_, example)| example.clone()), store.view.radix), |_| reveal_first_lane());
    let Some((verification, example)) = wrong else { return Html::default() };
    let result_types = store.half(0).map_or(&[][..], |half| &half.result_types);
    let table = Table::of(verification, example, result_types, store.view.radix);
    let first = example.differing.first().map(|&lane| lane as usize);
    let number =
        |lane| html! { <th scope="col" class={classes!((Some(lane) == first).then_some("first"))}>{ lane }</th> };
    let [source, target] = &table.outcomes;
    html! {
        <div class="counterexample" tabindex="0">
            <table aria-label="Counterexample">
                if !table.lanes.is_empty() {
                    <thead><tr><th scope="row">{ unit(example) }</th>{ for table.lanes.clone().map(number) }</tr></thead>
                }
                <tbody>{ for table.arguments.iter().map(|it| row(&table, it, first, &[])) }</tbody>
                <tbody class="outcomes">{ row(&table, source, first, &[]) }{ row(&table, target, first, &example.differing) }</tbody>
            </table>
        </div>
    }
}

fn row(table: &Table, row: &Row, first: Option<usize>, differing: &[u32]) -> Html {
    let is_aligned = row.cells.len() == table.lanes.len();
    let cell = |(lane, text): (usize, &String)| {
        let marks = [(is_aligned && Some(lane) == first, "first"), (differing.contains(&(lane as u32)), "differs")];
        let span = (!is_aligned).then(|| table.lanes.len().max(1).to_string());
        html! { <td class={classes_of("", &marks)} colspan={span}>{ text }</td> }
    };
    html! { <tr><th scope="row">{ &row.name }</th>{ for (table.lanes.start..).zip(&row.cells).map(cell) }</tr> }
}

fn reveal_first_lane() {
    if let Some((frame, lane)) = browser::element(".counterexample").zip(browser::element(".counterexample .first")) {
        frame.set_scroll_left(lane.offset_left() + 2 * lane.offset_width() - frame.client_width());
    }
}
