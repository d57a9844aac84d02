//! The steps, by phase.

use super::long_list::LongList;
use super::widgets::{toggle, use_reply, value_of};
use crate::state::{Action, Store, use_store};
use lanescope_viewer::protocol::{Filter, Overview, Reply, Request};
use lanescope_viewer::story::{Position, Row};
use yew::prelude::*;

#[component]
pub fn StepList() -> Html {
    let store = use_store();
    let filtered = store.filter != Filter::default();
    let reply = use_reply(filtered.then(|| Request::Filter(store.filter.clone())));
    // The folds that the user has opened.
    let unfolded = use_state(Vec::<(Option<u32>, std::ops::RangeInclusive<u32>)>::new);
    let key = (
        store.run_number(),
        store.view.routine,
        store.first_failure(),
        store.filter.clone(),
        reply.is_some(),
        unfolded.len(),
    );
    let listed = use_mut_ref(|| 0);
    let list = || match (store.overview(), reply.as_deref()) {
        (Some(overview), Some(Reply::Steps(steps))) => overview.rows(|step| steps.binary_search(&step).is_ok(), true),
        (Some(overview), _) => {
            let is_unfolded =
                |step| unfolded.iter().any(|(run, steps)| *run == store.run_number() && steps.contains(&step));
            overview.rows(|step| store.stops_at(step) || is_unfolded(step), false)
        }
        (None, _) => Vec::new(),
    };
    // With a number that tells them from the rows before.
    let rows = use_memo(key, |_| (listed.replace_with(|count| *count + 1), list()));
    let (count, here) = (rows.1.len(), store.shown_position());
    let reveal = rows.1.iter().position(|row| row.holds(here)).map(|row| (here.step, row));
    let run = store.run_number();
    // Once a step has failed, any new verdict may mark a row.
    let verdicts = store.first_failure().map(|_| store.verdicts.len() as u32);
    let depends_on = [Some(rows.0), Some(here.step), here.declined, verdicts];
    let unfold = Callback::from(move |steps| unfolded.set(unfolded.iter().cloned().chain([(run, steps)]).collect()));
    let it = store.clone();
    let row = move |index: usize| {
        it.overview().map(|overview| row(&it, overview, index, &rows.1[index], &unfold)).unwrap_or_default()
    };

    let filter = store.filter.clone();
    let oninput =
        store.with(move |event: InputEvent| Action::Filter(Filter { text: value_of(&event), ..filter.clone() }));
    let remove = |label: String, filter| html! { <button class="chip" onclick={store.on(Action::Filter(filter))} title="Remove this filter">{ label }{ " ×" }</button> };
    html! {
        <section class="pane steps result" aria-label="Steps">
            <div class="pane-head">
                <h2>{ "Steps" }</h2>
                <input id="step-search" type="search" placeholder="Search" aria-label="Search the list" value={store.filter.text.clone()} {oninput} />
                { toggle("Routine", store.view.routine, store.viewing(|view| view.routine = !view.routine)) }
            </div>
            if store.filter.rule.is_some() || store.filter.node.is_some() {
                <div class="chips filters">
                    if let Some(rule) = &store.filter.rule { { remove(rule.clone(), Filter { rule: None, ..store.filter.clone() }) } }
                    if store.filter.node.is_some() { { remove("one node".into(), Filter { node: None, ..store.filter.clone() }) } }
                </div>
            }
            if count == 0 && filtered { <p class="empty">{ "No step matches." }</p> }
            <LongList class="rows" {count} row_height={26} {row} {reveal} {depends_on} />
        </section>
    }
}

fn row(
    store: &Store,
    overview: &Overview,
    key: usize,
    row: &Row,
    unfold: &Callback<std::ops::RangeInclusive<u32>>,
) -> Html {
    let (class, number, title, subject, onclick) = match row {
        Row::Phase(phase) => {
            return html! { <h3 {key} class="row phase">{ &overview.phases[*phase as usize].title }</h3> };
        }
        Row::Step(step) => {
            let in_loop = overview.loop_steps().filter(|steps| steps.contains(step));
            let class = classes!(
                in_loop.map(|steps| classes!(
                    "in-loop",
                    (step == steps.start()).then_some("loop-first"),
                    (step == steps.end()).then_some("loop-last")
                )),
                store.counterexample(*step).map(|_| "failed"),
                overview.rule_of(*step).is_some_and(|rule| rule.routine).then_some("routine"),
            );
            let title = overview.rule_of(*step).map_or("The input".into(), |rule| rule.title.clone());
            (
                class,
                step.to_string(),
                title,
                overview.step(*step).map_or("", |it| &it.2),
                store.on(Action::Go(Position::at(*step))),
            )
        }
        Row::Declined(it) => {
            let go = Action::Go(Position { step: it.state, declined: Some(it.index) });
            ("declined".into(), "⊘".into(), overview.rules[it.rule as usize].title.clone(), "declined", store.on(go))
        }
        Row::Folded(steps) => {
            let (title, steps) = (lanescope_viewer::count(steps.clone().count(), "routine step"), steps.clone());
            ("folded".into(), "⋯".into(), title, "", unfold.reform(move |_| steps.clone()))
        }
    };
    html! {
        <button {key} class={classes!("row", class)} aria-current={row.holds(store.shown_position()).then_some("step")} {onclick}>
            <span class="row-number">{ number }</span><span class="row-title">{ title }</span><span class="row-subject">{ subject }</span>
        </button>
    }
}
