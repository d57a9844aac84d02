//! The rule catalogue, with the switches for rules and replays.

use super::super::widgets::{button, pattern, prose, toggle, value_of};
use crate::store::{Store, use_store};
use lanescope_core::trace::Rule;
use lanescope_core::{Options, Replay};
use lanescope_viewer::protocol::Place;
use lanescope_viewer::state::{Action, RulePane};
use lanescope_viewer::what_if;
use std::collections::BTreeMap;
use yew::prelude::*;

#[component]
pub fn Rules() -> Html {
    let store = use_store();
    let (search, only_fired) = (use_state(String::new), use_state(|| false));
    let rules = use_memo((), |()| lanescope_core::rules());
    let mut fired = BTreeMap::<&str, usize>::new();
    for overview in store.overview().into_iter() {
        overview.steps.iter().for_each(|step| *fired.entry(&overview.rules[step.rule as usize].id).or_default() += 1);
    }
    let words = search.to_ascii_lowercase();
    let matches = |rule: &&Rule| {
        let [llvm, pattern] = [&rule.llvm, &rule.pattern].map(|text| text.as_deref().unwrap_or_default());
        let text = format!("{} {} {} {llvm} {pattern}", rule.id, rule.title, rule.why).to_ascii_lowercase();
        let matters_here = fired.contains_key(rule.id.as_str()) || store.document.options.disabled.contains(&rule.id);
        words.split_whitespace().all(|word| text.contains(word)) && (matters_here || !*only_fired)
    };
    let shown: Vec<&Rule> = rules.iter().filter(matches).collect();
    let replay = |&replay: &Replay| {
        html! {
            <label class="switch replay">
                <input type="checkbox" checked={store.document.options.replays.contains(&replay)} onchange={store.on(Action::ToggleReplay(replay))} />
                <code>{ replay.name() }</code><span class="quiet">{ replay.summary() }</span>
            </label>
        }
    };
    let defaults = what_if::with_default_rules(&store.document.options);
    let (set_search, set_only_fired, only) = (search.setter(), only_fired.setter(), *only_fired);
    html! {
        <>
            if store.document.recording().is_none() {
                <h3>{ "Your own rules" }</h3>
                <p class="actions">
                    { button(if store.has_rules() { "Edit your rules" } else { "Write a rule" }, store.on(Action::RulePane(RulePane::Open))) }
                    <span class="quiet">{ "It is proved as you type, and runs before the built-in ones." }</span>
                </p>
            }
            { super::machine::switches(&store) }
            <h3>{ "Replays" }</h3>
            <p class="quiet">{ "Each takes one fix out of one rule, so that a bug that LLVM once had happens here." }</p>
            { for Replay::ALL.iter().map(replay) }
            <div class="catalogue-head">
                <h3>{ "Catalogue" }</h3>
                <input type="search" placeholder="Search the rules" aria-label="Search the rules" value={search.to_string()}
                    oninput={move |event: InputEvent| set_search.set(value_of(&event))} />
                { toggle("Fired here", only, Callback::from(move |_| set_only_fired.set(!only))) }
                if what_if::switches(&store.document.options) > 0 { { button("Reset all", store.on(Action::Options(defaults))) } }
                <span class="quiet" role="status">{ lanescope_viewer::count(shown.len(), "rule") }</span>
            </div>
            <ul class="catalogue">{ for shown.into_iter().map(|rule| entry(&store, rule, fired.get(rule.id.as_str()).copied())) }</ul>
        </>
    }
}

fn entry(store: &Store, rule: &Rule, fired: Option<usize>) -> Html {
    let open = |source: &str, place: fn(String) -> Place| {
        let mut options = Options::default();
        options.target = rule.target;
        store.on(Action::OpenSample(source.into(), options, place(rule.id.clone())))
    };
    html! {
        <li key={rule.id.clone()}>
            <label class="switch" title={(!rule.optional).then_some("Compiling cannot finish without this rule")}>
                <input type="checkbox" disabled={!rule.optional} checked={!store.document.options.disabled.contains(&rule.id)}
                    onchange={store.on(Action::ToggleRule(rule.id.clone()))} />
                <strong>{ &rule.title }</strong><code>{ &rule.id }</code>
                if let Some(times) = fired { <span class="badge">{ format!("fired {times}×") }</span> }
            </label>
            <p>{ prose(&rule.why) }</p>
            { for rule.pattern.as_deref().map(pattern) }
            <p class="actions">
                if !rule.example.is_empty() { { button("Example", open(&rule.example, Place::Rule)) } }
                if let Some(source) = &rule.near_miss { { button("Near miss", open(source, Place::Declined)) } }
                if let Some(llvm) = &rule.llvm { <span class="quiet">{ "In LLVM: " }<code>{ llvm }</code></span> }
            </p>
        </li>
    }
}
