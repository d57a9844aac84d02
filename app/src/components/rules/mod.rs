//! The user's own rules: their editor, and what is known of each.

mod card;
mod editor;
mod primer;
mod starter;
mod why_not;

pub use starter::Starter;
pub use why_not::WhyNotPane;

use super::lesson::Marks;
use super::splitter::{Edge, Splitter};
use super::widgets::{button, classes_of, icon_button, icons, prose};
use crate::store::{Store, use_store};
use lanescope_core::Span;
use lanescope_viewer::count;
use lanescope_viewer::state::{Action, MOST_LISTED_RULES, RulePane};
use yew::prelude::*;

/// It is always rendered, so that the editor keeps its undo histories.
#[component]
pub fn OwnRules() -> Html {
    let store = use_store();
    let host = use_node_ref();
    let go_to = editor::use_rule_editor(&store, &host);
    let is_open = store.shows_rule_editor();
    html! {
        <>
            if is_open { <Splitter name="rules" label="Height of the rules" edge={Edge::Bottom} initial={36.0} /> }
            <section class={classes_of("pane own-rules", &[(is_open, "open")])} aria-label="Your rules" hidden={!store.has_rule_pane()}>
                if store.has_rule_pane() { { heading(&store) } }
                <div class="own-rules-body" hidden={!is_open}>
                    <div ref={host} class="editor" />
                    if is_open { { findings(&store, &go_to) } }
                </div>
            </section>
        </>
    }
}

fn heading(store: &Store) -> Html {
    let rules = store.listed_rules().len();
    let (label, icon, pane) = match store.shows_rule_editor() {
        false => ("Show your rules", icons::UP, RulePane::Open),
        true if store.has_rules() || store.document.task().is_some() => {
            ("Fold your rules", icons::DOWN, RulePane::Folded)
        }
        true => ("Close your rules", icons::CLOSE, RulePane::Folded),
    };
    html! {
        <div class="pane-head">
            <h2>{ "Your rules" }</h2>
            if rules > 0 { <span class="quiet">{ count(rules, "rule") }</span> }
            <span class="spacer" />
            if store.has_begun_exercise() { { button("Start again", store.on(Action::RestartExercise)) } }
            { icon_button(label, icon, store.on(Action::RulePane(pane))) }
        </div>
    }
}

fn findings(store: &Store, go_to: &Callback<Span>) -> Html {
    let judgements = store.judgements();
    let cards = judgements.iter().map(|(rule, judgement)| card::card(store, rule, *judgement, go_to));
    html! {
        <div class="findings" tabindex="0" aria-busy={store.wanted_study().is_some().to_string()}>
            <Marks />
            if let Some(error) = store.study_failure() {
                <p class="message warning" role="alert">
                    { prose(&format!("The rules cannot be looked at: {error} ")) }
                    { button("Try again", store.on(Action::StudyAgain)) }
                </p>
            }
            { for cards }
            if store.listed_rules().len() > MOST_LISTED_RULES {
                <p class="message warning">{ format!("The rules after the first {MOST_LISTED_RULES} run, but get no verdict.") }</p>
            }
            { primer::primer(judgements.is_empty() && store.document.task().is_none()) }
        </div>
    }
}
