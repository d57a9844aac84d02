//! The selected node: its lanes, its value and its history.

use super::super::widgets::{button, highlighted, icon_button, icons};
use crate::state::{Action, use_store};
use lanescope_viewer::lanes::{Cell, Strip, Tone, letter};
use lanescope_viewer::protocol::Filter;
use lanescope_viewer::story::Position;
use yew::prelude::*;

#[component]
pub fn Inspector() -> Html {
    let store = use_store();
    let Some(selection) = store.selection() else { return Html::default() };
    let event = |(step, verb, cause): &(u32, String, String)| {
        html! {
            <button class="chip" onclick={store.on(Action::Go(Position::at(*step)))}>{ format!("{verb} at {step}: {cause}") }</button>
        }
    };
    let filter = Action::Filter(Filter { node: Some(selection.node), ..Filter::default() });
    html! {
        <div class="inspector result" role="group" aria-label="Selected node">
            <div class="inspector-head">
                <code>{ highlighted(&selection.text) }</code>
                if !selection.present { <span class="badge warning">{ "not in this state" }</span> }
                <span class="spacer" />
                { button("Filter the list", store.on(filter)) }
                { icon_button("Drop the selection", icons::CLOSE, store.on(Action::Select(None))) }
            </div>
            if let Some(strip) = &selection.lanes { { lanes(strip) } }
            if let Some(value) = &selection.value { <p class="node-value"><code>{ format!("= {}", value.join(", ")) }</code></p> }
            <div class="chips">{ for selection.history.iter().map(event) }</div>
        </div>
    }
}

fn lanes(strip: &Strip) -> Html {
    let cell = |(lane, cell): (usize, &Cell)| {
        let origin = match cell.tone {
            Tone::Source(source) => {
                format!("lane {} of {}", cell.lane, strip.sources.get(source as usize).map_or("", String::as_str))
            }
            Tone::Mixed => "pieces of several lanes".into(),
            Tone::Zero => "zero".into(),
            Tone::Undef => "undef".into(),
        };
        let title = format!("Lane {lane}: {origin}{}", if cell.demanded { "" } else { ", not demanded" });
        html! { <span class={classes!("lane", cell.tone.class(), (!cell.demanded).then_some("undemanded"))} {title}>{ cell.text(false) }</span> }
    };
    let sources = (0..).zip(&strip.sources).take(6).map(|(index, name)| format!("{} is {name}", letter(index)));
    let has = |test: fn(&Cell) -> bool, text: &str| strip.cells.iter().any(test).then(|| text.to_string());
    let notes =
        [has(|cell| cell.tone == Tone::Undef, "· is undef"), has(|cell| !cell.demanded, "struck out is not demanded")];
    html! {
        <div class="lanes">
            { for strip.cells.iter().enumerate().map(cell) }
            <span class="quiet">{ sources.chain(notes.into_iter().flatten()).collect::<Vec<_>>().join("; ") }</span>
        </div>
    }
}
