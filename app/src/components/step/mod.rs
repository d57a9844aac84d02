//! What the step does, and why.

mod verdict;
mod wiring;

use super::widgets::{button, node_chips, prose};
use crate::state::{Action, CameraCommand, Dialog, Store, use_store};
use lanescope_core::trace::Rule;
use lanescope_viewer::protocol::{Account, Filter, Refusal, Symptom};
use lanescope_viewer::story::Position;
use yew::prelude::*;

#[component]
pub fn StepPanel() -> Html {
    let store = use_store();
    let Some((frame, overview)) = store.frame.as_ref().zip(store.overview()) else {
        return html! { <section class="pane step" aria-label="Step" /> };
    };
    let shown = frame.declined.iter().find(|refusal| Some(refusal.index) == frame.shown_refusal);
    let others: Vec<&Refusal> =
        frame.declined.iter().filter(|refusal| Some(refusal.index) != frame.shown_refusal).collect();
    let phase = match shown {
        Some(refusal) => overview
            .declined
            .iter()
            .find(|row| row.index == refusal.index)
            .map(|row| &overview.phases[row.phase as usize].title),
        None => frame.account.as_ref().map(|account| &account.phase),
    };
    html! {
        <section class="pane step result" aria-label="Step">
            <div class="pane-head">
                <h2 aria-live="polite">{ format!("Step {} of {}", frame.step, overview.last_step()) }</h2>
                <span class="spacer" />
                if let Some(phase) = phase { <span class="quiet">{ phase }</span> }
            </div>
            <div class="step-body" tabindex="0">
                if let Some(refusal) = shown {
                    { declined(&store, refusal) }
                } else if let Some(account) = &frame.account {
                    { rewrite(&store, frame.step, account) }
                } else {
                    { introduction(&store) }
                }
                if !others.is_empty() {
                    <h4>{ "Tried next, and declined" }</h4>
                    { for others.into_iter().map(|refusal| html! {
                        <p class="refusal">
                            <button class="link" onclick={store.on(Action::Go(Position { step: frame.step, declined: Some(refusal.index) }))}>{ &refusal.rule.title }</button>
                            { ": " }{ prose(&refusal.reason) }
                        </p>
                    }) }
                }
            </div>
        </section>
    }
}

fn introduction(store: &Store) -> Html {
    html! {
        <>
            <h3>{ "The input" }</h3>
            <p>{ "This is the function before any rewrite. Values flow downwards. Press " }<kbd>{ "→" }</kbd>{ " for the first rewrite." }</p>
            if !store.is_imported() {
                <p class="quiet">{ "Lanescope has its own combiner, modelled on LLVM’s: these steps are not LLVM’s steps. To see those, drop an LLVM debug log on the page." }</p>
            }
        </>
    }
}

fn heading(store: &Store, rule: &Rule) -> Html {
    let filter = Action::Filter(Filter { rule: Some(rule.id.clone()), ..Filter::default() });
    html! {
        <>
            <h3>{ &rule.title }</h3>
            <p class="rule-id"><button class="link" title="List only what this rule did" onclick={store.on(filter)}>{ &rule.id }</button></p>
        </>
    }
}

fn background(rule: &Rule) -> Html {
    html! {
        <>
            <h4>{ "Why" }</h4>
            <p>{ prose(&rule.why) }</p>
            if let Some(llvm) = &rule.llvm { <p class="quiet">{ "In LLVM: " }<code>{ llvm }</code></p> }
        </>
    }
}

fn declined(store: &Store, refusal: &Refusal) -> Html {
    html! {
        <>
            { heading(store, &refusal.rule) }
            <p class="verdict declined"><strong>{ "Declined. " }</strong>{ prose(&refusal.reason) }</p>
            { node_chips(store, &refusal.nodes) }
            { background(&refusal.rule) }
        </>
    }
}

fn rewrite(store: &Store, step: u32, account: &Account) -> Html {
    let rule = &account.rule;
    html! {
        <>
            { heading(store, rule) }
            <p class="explanation">{ prose(&account.explanation) }</p>
            if let Some((first, last)) = account.log_lines {
                <p><button class="link" onclick={store.on(Action::Camera(CameraCommand::Zoom(1.0)))}>{ format!("Lines {first} to {last} of the log") }</button></p>
            }
            if let Some((before, after)) = &account.wiring { { wiring::diagram("Before", before) }{ wiring::diagram("After", after) } }
            if store.is_live() { { verdict::verdict(store, step) } }
            { background(rule) }
            if !account.alternatives.is_empty() {
                <h4>{ "Also weighed" }</h4>
                <ul class="alternatives">
                    { for account.alternatives.iter().map(|(text, cost)| html! {
                        <li><code>{ text }</code><span class="quiet">{ lanescope_viewer::count(*cost as usize, "instruction") }</span></li>
                    }) }
                </ul>
            }
            if account.waiting > 0 {
                <h4>{ format!("Worklist: {} waiting", account.waiting) }</h4>
                { node_chips(store, &account.worklist) }
            }
            if store.is_live() && !store.embedded && !rule.routine {
                <p class="actions">
                    if rule.optional { { button("Switch this rule off", store.on(Action::ToggleRule(rule.id.clone()))) } }
                    { button("Smallest input that fires it", store.on(Action::Dialog(Some(Dialog::Reduce(Symptom::Fires(rule.id.clone())))))) }
                </p>
            }
        </>
    }
}
