//! The selected node: its lanes, its value and its history.

use super::super::rules::Starter;
use super::super::widgets::{button, highlighted, icon_button, icons, node_chips, scope_buttons, toggle};
use crate::store::{Store, use_store};
use lanescope_viewer::lanes::{Cell, Strip, Tone};
use lanescope_viewer::protocol::{Fate, Filter, Position, Seed};
use lanescope_viewer::state::Action;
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
    let node = Some(selection.node);
    let filter = |label, filter| button(label, store.on(Action::Filter(filter)));
    let is_asked = store.wanted_why_not().is_some();
    html! {
        <div class="inspector result" role="group" aria-label="Selected node">
            <div class="inspector-head">
                <code>{ highlighted(&selection.text) }</code>
                if selection.state.is_none() { <span class="badge warning">{ "not in this state" }</span> }
                <span class="spacer" />
                if let Some(location) = &selection.location { <span class="quiet">{ location }</span> }
                { icon_button("Drop the selection", icons::CLOSE, store.on(Action::Select(None))) }
            </div>
            if let Some(it) = &selection.fate { { fate(&store, it) } }
            if let Some(strip) = &selection.lanes { { lanes(strip) } }
            if let Some(value) = &selection.value { <p class="node-value"><code>{ format!("= {}", value.join(", ")) }</code></p> }
            <div class="actions">
                { filter("Only what led here", Filter { origin: node, ..Filter::default() }) }
                { filter("Filter the list", Filter { node, ..Filter::default() }) }
                { scope_buttons(&store, &selection.scopes) }
                if let Some(state) = selection.state.filter(|_| store.has_engine() && !store.is_sequence()) {
                    { toggle("Why did nothing fire here?", is_asked, store.on(Action::AskWhyNot(!is_asked))) }
                    <Starter label="Start a rule from this" seed={Seed::Node { state, node: selection.node }} />
                }
            </div>
            <div class="actions">
                if !selection.operands.is_empty() { <span class="quiet">{ "Operands" }</span>{ node_chips(&store, &selection.operands) } }
                <div class="chips">{ for selection.history.iter().map(event) }</div>
            </div>
        </div>
    }
}

fn fate(store: &Store, Fate { line, step, title }: &Fate) -> Html {
    html! {
        <p class="fate">
            { format!("Line {line} was folded away by ") }
            <button class="link" onclick={store.on(Action::Go(Position::at(*step)))}>{ format!("step {step}: {title}") }</button>
        </p>
    }
}

fn lanes(strip: &Strip) -> Html {
    let cell = |(lane, cell): (usize, &Cell)| {
        let origin = match cell.tone {
            Tone::Source(_) | Tone::Operand(_) => {
                let source = strip.sources.iter().find(|(letter, _)| Some(*letter) == cell.tone.letter());
                format!("lane {} of {}", cell.lane, source.map_or("", |(_, name)| name))
            }
            Tone::Mixed => "pieces of several lanes".into(),
            Tone::Zero => "zero".into(),
            Tone::Undef => "undef".into(),
        };
        let title = format!("Lane {lane}: {origin}{}", if cell.demanded { "" } else { ", not demanded" });
        let begins_half = strip.has_halves && 2 * lane == strip.cells.len();
        html! { <span class={classes!("lane", cell.tone.class(), (!cell.demanded).then_some("undemanded"), begins_half.then_some("upper-half"))} {title}>{ cell.text(false) }</span> }
    };
    let sources = strip.sources.iter().take(6).map(|(letter, name)| format!("{letter} is {name}"));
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
