//! The steps, by phase.

use super::long_list::{LongList, fingerprint};
use super::widgets::{classes_of, toggle, value_of};
use crate::store::{Store, use_store};
use lanescope_viewer::count;
use lanescope_viewer::protocol::{Filter, Overview, Position};
use lanescope_viewer::state::Action;
use lanescope_viewer::story::{Repeats, Row};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn StepList() -> Html {
    let store = use_store();
    // The list follows the frame and not the position, so that it does not hold up the worker's reply.
    let here = store.frame().map(|frame| frame.position).unwrap_or_default();
    let reveal = store.story.row_at(here).map(|row| (here.step, row));
    // Holding the story keeps its address from being used for the next.
    let address = Rc::as_ptr(&store.story);
    use_memo(address, |_| store.story.clone());
    let told = (address, here.step, here.declined, store.view.predict, store.is_veiled());
    let it = store.clone();
    let row = move |index: usize| it.overview().map(|overview| row(&it, overview, index, here)).unwrap_or_default();

    let filter = store.filter.clone();
    let oninput =
        store.with(move |event: InputEvent| Action::Filter(Filter { text: value_of(&event), ..filter.clone() }));
    let count = store.story.rows.len();
    html! {
        <section class="pane steps result" aria-label="Steps">
            <div class="pane-head">
                <h2>{ "Steps" }</h2>
                <input id="step-search" type="search" placeholder="Search" aria-label="Search the list" value={store.filter.text.clone()} {oninput} />
                { toggle("Routine", store.view.routine, store.viewing(|view| view.routine = !view.routine)) }
            </div>
            { filter_chips(&store) }
            if count == 0 && store.wanted_matches().is_some() { <p class="empty">{ "No step matches." }</p> }
            <LongList class="rows" {count} row_height={if store.presenting { 32 } else { 26 }} {row} {reveal} depends_on={fingerprint(told)} />
        </section>
    }
}

fn filter_chips(store: &Store) -> Html {
    let filter = &store.filter;
    let all = || filter.clone();
    let scope = filter
        .scope
        .as_ref()
        .map(|it| format!("{} %{}", if it.is_loop { "the loop at" } else { "the block" }, it.name));
    let chips = [
        (filter.rule.clone(), Filter { rule: None, ..all() }),
        (filter.node.map(|_| "one node".into()), Filter { node: None, ..all() }),
        (filter.origin.map(|_| origin(store.origin_lines())), Filter { origin: None, ..all() }),
        (scope, Filter { scope: None, ..all() }),
    ];
    let chip = |(label, without): (Option<String>, Filter)| {
        Some(
            html! { <button class="chip" onclick={store.on(Action::Filter(without))} title="Remove this filter">{ label? }{ " ×" }</button> },
        )
    };
    let chips: Vec<Html> = chips.into_iter().filter_map(chip).collect();
    html! { if !chips.is_empty() { <div class="chips filters">{ for chips }</div> } }
}

fn origin(lines: &[u32]) -> String {
    match lines {
        [] => "what led here".into(),
        [line] => format!("what led here, from line {line}"),
        [first, .., last] => format!("what led here, from {} in {first}–{last}", count(lines.len(), "line")),
    }
}

struct Entry<'a> {
    class: Classes,
    number: String,
    title: String,
    subject: &'a str,
    action: Action,
}

fn row(store: &Store, overview: &Overview, key: usize, here: Position) -> Html {
    let row = &store.story.rows[key];
    let mut entry = match row {
        Row::Phase(phase) => {
            return html! { <h3 {key} class="row phase">{ &overview.phases[*phase as usize].title }</h3> };
        }
        Row::Step(step, _) => step_entry(store, overview, *step),
        Row::Declined(it, _) => Entry {
            class: "declined".into(),
            number: "⊘".into(),
            title: overview.rules[it.rule as usize].title.clone(),
            subject: "declined",
            action: Action::Go(it.position()),
        },
        Row::Folded { steps, repeats } => Entry {
            class: "folded".into(),
            number: "⋯".into(),
            title: folded_title(steps.clone().count(), *repeats as usize),
            subject: "",
            action: Action::Unfold(steps.clone()),
        },
    };
    let is_to_come = |position: Position| position > here || position == here && store.is_veiled();
    if store.view.predict && row.position().is_some_and(is_to_come) {
        entry = Entry { class: "folded".into(), number: String::new(), title: "?".into(), subject: "", ..entry };
    }
    html! {
        <div {key} class="row-line">
            <button class={classes!("row", entry.class)} aria-current={row.holds(here).then_some("step")} onclick={store.on(entry.action)}>
                <span class="row-number">{ entry.number }</span><span class="row-title">{ entry.title }</span><span class="row-subject">{ entry.subject }</span>
            </button>
            if let Some(repeats) = row.repeats() { { repeats_button(store, repeats) } }
        </div>
    }
}

fn step_entry<'a>(store: &Store, overview: &'a Overview, step: u32) -> Entry<'a> {
    let (in_loop, rule) = (overview.loop_steps().filter(|steps| steps.contains(&step)), overview.rule_of(step));
    let marks = [
        (in_loop.is_some(), "in-loop"),
        (in_loop.as_ref().is_some_and(|steps| step == *steps.start()), "loop-first"),
        (in_loop.as_ref().is_some_and(|steps| step == *steps.end()), "loop-last"),
        (store.counterexample(step).is_some(), "failed"),
        (rule.is_some_and(|rule| rule.routine), "routine"),
    ];
    Entry {
        class: classes_of("", &marks),
        number: step.to_string(),
        title: rule.map_or("The input".into(), |rule| rule.title.clone()),
        subject: overview.step(step).map_or("", |it| &it.subject),
        action: Action::Go(Position::at(step)),
    }
}

fn folded_title(steps: usize, repeats: usize) -> String {
    match (steps - repeats, repeats) {
        (routine, 0) => count(routine, "routine step"),
        (0, repeats) => count(repeats, "repeat"),
        (routine, repeats) => format!("{}, {}", count(repeats, "repeat"), count(routine, "routine step")),
    }
}

fn repeats_button(store: &Store, Repeats { group, count, is_open }: Repeats) -> Html {
    let label = if is_open { format!("Fold the {count} like this") } else { format!("Open all {count} like this") };
    html! {
        <button class="repeats" aria-expanded={is_open.to_string()} aria-label={label.clone()} title={label}
            onclick={store.on(Action::ToggleGroup(group))}>{ format!("×{count}") }</button>
    }
}
