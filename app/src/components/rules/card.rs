//! One of the user's rules: its switch, its verdict, its fights, where it fires, and what it does to the code.

use super::super::widgets::{button, diagnostic, diff_lines, link_button, prose};
use crate::store::Store;
use lanescope_core::Span;
use lanescope_core::trace::{Fight, Proof, Review, UserRule};
use lanescope_viewer::protocol::{Place, Position};
use lanescope_viewer::review;
use lanescope_viewer::state::{Action, Judgement};
use yew::prelude::*;

/// Of the places where a rule fires or declines, so many are links.
const MOST_LINKS: usize = 6;

pub fn card(store: &Store, rule: &UserRule, judgement: Judgement, go_to: &Callback<Span>) -> Html {
    let is_on = !store.document.options.disabled.contains(&rule.id);
    let (tone, headline, rest) = verdict(judgement);
    let details = match judgement {
        Judgement::Malformed(error) => {
            html! { <div class="rule-error" role="alert">{ diagnostic(error, Some(&store.document.options.rules), go_to) }</div> }
        }
        Judgement::Reviewed(review) => {
            html! { <>{ findings(store, review, is_on) }{ activity(store, &rule.id, is_on) }</> }
        }
        Judgement::Failed(_) => html! { <p>{ button("Try again", store.on(Action::StudyAgain)) }</p> },
        Judgement::Pending => activity(store, &rule.id, is_on),
    };
    html! {
        <div class={classes!("rule-card", tone)} role="group" aria-label={rule.id.clone()}>
            <div class="rule-verdict">
                <label class="switch">
                    <input type="checkbox" checked={is_on} onchange={store.on(Action::ToggleRule(rule.id.clone()))} />
                    <code>{ &rule.id }</code>
                </label>
                <p><strong>{ headline }</strong>{ prose(&rest) }</p>
            </div>
            { details }
        </div>
    }
}

/// A class, a headline, and the rest of its sentence.
fn verdict(judgement: Judgement) -> (&'static str, &'static str, String) {
    match judgement {
        Judgement::Pending => ("pending", "Proving…", String::new()),
        Judgement::Malformed(_) => ("wrong", "Error", ", so it does not run.".into()),
        Judgement::Failed(error) => ("unknown", "No verdict", format!(". The prover has stopped: {error}")),
        Judgement::Reviewed(review) => {
            let (headline, rest) = review::verdict(review);
            let tone = match review.proof {
                Proof::Wrong(_) => "wrong",
                Proof::Proved => "proved",
                _ => "unknown",
            };
            (tone, headline, rest)
        }
    }
}

fn findings(store: &Store, review: &Review, is_on: bool) -> Html {
    let fights = if is_on { &review.fights[..] } else { &[] };
    html! {
        <>
            if let Proof::Wrong(example) = &review.proof {
                <p>
                    { prose(&review::counterexample(review, example)) }{ " " }
                    if let Some(instance) = &review.wrong { { link_button("Open it as a pair", open(store, &instance.pair)) } }
                </p>
                if is_on { <p class="caution">{ "It still runs, so the code may be wrong." }</p> }
            }
            { for fights.iter().map(|it| fight(store, it)) }
            { for review.notes.iter().map(|note| html! { <p class="quiet">{ prose(note) }</p> }) }
        </>
    }
}

fn fight(store: &Store, fight: &Fight) -> Html {
    html! {
        <p class="caution">
            <strong>{ "A fight. " }</strong>{ prose(&review::fight(fight)) }{ " " }
            { link_button("Open the example", open(store, &fight.example)) }
        </p>
    }
}

/// Opens other IR under the same rules.
fn open(store: &Store, source: &str) -> Callback<MouseEvent> {
    let mut options = store.document.options.clone();
    (options.function, options.skip_instcombine) = (None, false);
    store.on(Action::OpenSample(source.into(), options, Place::Highlight))
}

fn activity(store: &Store, id: &str, is_on: bool) -> Html {
    if !is_on {
        return html! { <p class="quiet">{ "It is switched off." }</p> };
    }
    let Some((fired, declined)) = store.activity(id) else { return Html::default() };
    if fired.is_empty() && declined.is_empty() {
        return html! { <p class="quiet">{ "It does not fire in this function. Select a node to ask why." }</p> };
    }
    html! { <>{ places(store, "Fires at", &fired) }{ places(store, "Declined after", &declined) }{ effect(store, id) }</> }
}

fn places(store: &Store, verb: &'static str, places: &[Position]) -> Html {
    let chip = |&position: &Position| {
        let label = if position.step == 0 { "the input".into() } else { format!("step {}", position.step) };
        html! { <button class="chip" onclick={store.on(Action::Go(position))}>{ label }</button> }
    };
    html! {
        if !places.is_empty() {
            <p class="actions">
                { verb }{ " " }{ for places.iter().take(MOST_LINKS).map(chip) }
                if places.len() > MOST_LINKS { { format!("and {} more", places.len() - MOST_LINKS) } }
            </p>
        }
    }
}

fn effect(store: &Store, id: &str) -> Html {
    let Some((effect, overview)) = store.effect(id).zip(store.overview()) else { return Html::default() };
    let summary = review::effect(effect, overview);
    if effect.without.is_err() || overview.problem.is_some() || !review::changes_code(effect) {
        return html! { <p>{ summary }</p> };
    }
    html! { <details><summary>{ summary }</summary><div class="code diff">{ diff_lines(&effect.diff) }</div></details> }
}
