//! What the step does, and why.

mod reasoning;
mod verdict;
mod wiring;

use super::rules::Starter;
use super::widgets::{button, node_chips, pattern, prose, scope_buttons, toggle};
use crate::browser;
use crate::store::{Store, use_store};
use lanescope_core::trace::Rule;
use lanescope_viewer::camera::Command;
use lanescope_viewer::protocol::{Account, Filter, Frame, Position, Refusal, Seed, Symptom};
use lanescope_viewer::state::{Action, Dialog};
use lanescope_viewer::story::Repeats;
use wiring::Diagram;
use yew::prelude::*;

#[component]
pub fn StepPanel() -> Html {
    let store = use_store();
    let shown = (store.run_number(), store.frame().map(|frame| frame.position), store.presenting, store.is_veiled());
    let parts = store.document.lesson_page().map(|page| page.setup.shows()).unwrap_or_default();
    use_effect_with(shown, move |_| scroll_to(&parts));
    let Some((frame, overview)) = store.frame().zip(store.overview()) else {
        return html! { <section class="pane step" aria-label="Step" /> };
    };
    let offers_predicting = store.presenting || store.document.lesson.is_some() || store.view.predict;
    html! {
        <section class="pane step result" aria-label="Step">
            <div class="pane-head">
                <h2 aria-live="polite">{ format!("Step {} of {}", frame.position.step, overview.last_step()) }</h2>
                <span class="spacer" />
                if let Some(phase) = frame.phase { <span class="quiet phase">{ &overview.phases[phase as usize].title }</span> }
                if offers_predicting { { toggle("Predict", store.view.predict, store.viewing(|view| view.predict = !view.predict)) } }
            </div>
            <div class="step-body" tabindex="0">
                if store.is_veiled() {
                    { question(&store) }
                } else {
                    if let Some(refusal) = frame.refusal() {
                        { declined(&store, frame, refusal) }
                    } else if let Some(account) = &frame.account {
                        { rewrite(&store, frame, account) }
                    } else {
                        { introduction(&store) }
                    }
                    if !store.view.predict { { other_refusals(&store, frame) } }
                }
            </div>
        </section>
    }
}

/// To the part of the explanation that a lesson's page refers to, or else to the top.
fn scroll_to(parts: &[&str]) {
    let Some(body) = browser::element(".step-body") else { return };
    let part = parts.iter().find_map(|part| browser::element(&format!(".step-body [data-part={part}]")));
    let overflow = |part: &web_sys::HtmlElement| part.offset_top() + part.offset_height() + 8 - body.client_height();
    body.set_scroll_top(part.map_or(0, |part| overflow(&part).min(part.offset_top())));
}

fn question(store: &Store) -> Html {
    html! {
        <>
            <h3>{ "What happens next?" }</h3>
            <p>{ "A rule has matched the outlined nodes. What will it make of them, or will it decline?" }</p>
            <p class="actions"><button class="primary" onclick={store.on(Action::Reveal)}>{ "Reveal" }</button></p>
        </>
    }
}

fn introduction(store: &Store) -> Html {
    html! {
        <>
            <h3>{ "The input" }</h3>
            <p>{ "This is the function before any rewrite. Values flow downwards. Press " }<kbd>{ "→" }</kbd>{ " for the first rewrite." }</p>
            if !store.is_imported() {
                <p class="quiet">{ prose("Lanescope has its own combiner, modelled on LLVM’s: these steps are not LLVM’s steps. To see those, paste what `-print-changed` prints, or run `lanescope llvm`.") }</p>
            }
        </>
    }
}

fn heading(store: &Store, frame: &Frame, rule: &Rule) -> Html {
    let filter = Action::Filter(Filter { rule: Some(rule.id.clone()), ..Filter::default() });
    html! {
        <>
            <h3>{ &rule.title }</h3>
            <p class="rule-id">
                <button class="link" title="List only what this rule did" onclick={store.on(filter)}>{ &rule.id }</button>
                if let Some(block) = frame.scopes.first() { <span class="quiet">{ format!(" in block %{}", block.name) }</span> }
            </p>
        </>
    }
}

/// The ways to see more of the run, or less.
fn company(store: &Store, frame: &Frame) -> Html {
    let row = store.story.row_at(frame.position).map(|row| &store.story.rows[row]);
    let repeats = row.and_then(|row| row.repeats()).filter(|repeats| !repeats.is_open);
    html! {
        <>
            if let Some(Repeats { group, count, .. }) = repeats {
                <p class="quiet">
                    { format!("This is the first of {count} like it in this phase. ") }
                    <button class="link" onclick={store.on(Action::ToggleGroup(group))}>{ "Stop at each" }</button>
                </p>
            }
            if !frame.scopes.is_empty() && !store.embedded { <p class="actions">{ scope_buttons(store, &frame.scopes) }</p> }
        </>
    }
}

fn background(rule: &Rule) -> Html {
    html! {
        <>
            if let Some(text) = &rule.pattern { <h4>{ "Pattern" }</h4>{ pattern(text) } }
            if !rule.why.is_empty() { <h4>{ "Why" }</h4><p>{ prose(&rule.why) }</p> }
            if let Some(llvm) = &rule.llvm { <p class="quiet">{ "In LLVM: " }<code>{ llvm }</code></p> }
        </>
    }
}

fn declined(store: &Store, frame: &Frame, refusal: &Refusal) -> Html {
    html! {
        <>
            { heading(store, frame, &refusal.rule) }
            <p class="verdict declined" data-part="reason"><strong>{ "Declined. " }</strong>{ prose(&refusal.reason) }</p>
            { node_chips(store, &refusal.nodes) }
            { company(store, frame) }
            { background(&refusal.rule) }
        </>
    }
}

fn other_refusals(store: &Store, frame: &Frame) -> Html {
    let line = |refusal: &Refusal| {
        let go = Action::Go(Position { declined: Some(refusal.index), ..frame.position });
        html! { <p class="refusal"><button class="link" onclick={store.on(go)}>{ &refusal.rule.title }</button>{ ": " }{ prose(&refusal.reason) }</p> }
    };
    let others: Vec<Html> =
        frame.declined.iter().filter(|it| Some(it.index) != frame.position.declined).map(line).collect();
    html! { if !others.is_empty() { <h4>{ "Tried next, and declined" }</h4>{ for others } } }
}

fn rewrite(store: &Store, frame: &Frame, account: &Account) -> Html {
    let (rule, step, large) = (&account.rule, frame.position.step, store.presenting);
    let alternative = |(text, cost): &(String, u32)| {
        html! { <li><code>{ text }</code><span class="quiet">{ lanescope_viewer::count(*cost as usize, "instruction") }</span></li> }
    };
    html! {
        <>
            { heading(store, frame, rule) }
            <p class="explanation">{ prose(&account.explanation) }</p>
            if let Some(label) = &account.wrapper {
                <p class="quiet">{ prose(&format!("The new `{label}` does no work. It keeps the old type until its users have been rewritten.")) }</p>
            }
            if let Some((first, last)) = account.log_lines {
                <p><button class="link" onclick={store.on(Action::Camera(Command::Pan(0.0, 0.0)))}>{ format!("Lines {first} to {last} of the log") }</button></p>
            }
            if let Some((before, after)) = &account.wiring {
                <div class="wirings" data-part="wires">
                    <Diagram title="Before" wiring={before.clone()} {large} />
                    <Diagram title="After" wiring={after.clone()} {large} />
                </div>
            }
            if let Some(it) = &account.reasoning { <div data-part="rows">{ reasoning::reasoning(it) }</div> }
            if store.has_engine() || store.counterexample(step).is_some() { <div data-part="verdict">{ verdict::verdict(store, step) }</div> }
            { company(store, frame) }
            { background(rule) }
            if !account.alternatives.is_empty() {
                <h4>{ "Also weighed" }</h4>
                <ul class="alternatives">{ for account.alternatives.iter().map(alternative) }</ul>
            }
            if account.waiting > 0 {
                <h4>{ format!("Worklist: {} waiting", account.waiting) }</h4>
                <div data-part="worklist">{ node_chips(store, &account.worklist) }</div>
            }
            if store.is_live() && !store.embedded && !rule.routine {
                <p class="actions">
                    if rule.optional { { button("Switch this rule off", store.on(Action::ToggleRule(rule.id.clone()))) } }
                    { button("Smallest input that fires it", store.on(Action::Dialog(Some(Dialog::Reduce(Symptom::Fires(rule.id.clone())))))) }
                    if rule.optional { <Starter label="Start a rule from this step" seed={Seed::Step(step)} /> }
                </p>
            }
        </>
    }
}
