//! Whether the target refines the source.

use super::super::rules::Starter;
use super::super::widgets::{button, prose, radix_choice};
use super::choice;
use super::counterexample::CounterexampleTable;
use crate::store::{Store, use_store};
use lanescope_core::Diagnostic;
use lanescope_core::trace::{Pair, Proof, Verification};
use lanescope_viewer::protocol::{Seed, Symptom};
use lanescope_viewer::state::{Action, Dialog, Halt, Standing};
use lanescope_viewer::verdict;
use yew::prelude::*;

struct Card {
    class: &'static str,
    sign: &'static str,
    headline: &'static str,
    text: Html,
    actions: Html,
}

impl Card {
    fn without_verdict(text: &str, actions: Html) -> Self {
        Self { class: "none", sign: "–", headline: "No verdict", text: html! { <p>{ prose(text) }</p> }, actions }
    }
}

#[component]
pub fn Verdict() -> Html {
    let store = use_store();
    let Some(picture) = store.pair() else { return Html::default() };
    let standing = store.standing(picture);
    let resume = |label| button(label, store.on(Action::ResumeProving));
    let card = match standing {
        Standing::Decided(verification) => decided(&store, verification),
        Standing::Pending => pending(&store),
        Standing::Outdated => Card::without_verdict("The text in the editor has not been compiled.", Html::default()),
        Standing::Refused(error) => refused(&store, &picture.pair, error),
        Standing::Halted(Halt::Cancelled) => Card::without_verdict("Proving was cancelled.", resume("Resume proving")),
        Standing::Halted(Halt::Failed(cause)) => {
            Card::without_verdict(&format!("The prover has stopped: {cause}"), resume("Try again"))
        }
    };
    html! {
        <section class={classes!("pair-verdict", card.class)} aria-label="Verdict" aria-busy={(standing == Standing::Pending).to_string()}>
            <div class="finding">
                <span class="sign" aria-hidden="true">{ card.sign }</span>
                <div role="status"><h2>{ card.headline }</h2>{ card.text }</div>
                <div class="actions">{ card.actions }</div>
                { choice::summary(&store) }
            </div>
            <CounterexampleTable />
        </section>
    }
}

fn pending(store: &Store) -> Card {
    let actions = html! {
        if store.is_current() {
            <span class="actions proving"><progress aria-label="Proving" />{ button("Cancel proving", store.on(Action::CancelProving)) }</span>
        }
    };
    Card { class: "none", sign: "…", headline: "Proving…", text: Html::default(), actions }
}

/// There are no graphs, so the ways to the steps are here.
fn refused(store: &Store, pair: &Pair, error: &Diagnostic) -> Card {
    let step_through =
        |name: &String| button(format!("Step through @{name}"), store.on(Action::StepThrough(name.clone())));
    let actions = html! { <>{ step_through(&pair.source) }{ step_through(&pair.target) }</> };
    Card::without_verdict(&format!("They cannot be compared: {}.", error.message), actions)
}

fn decided(store: &Store, verification: &Verification) -> Card {
    let (class, sign) = match verification.proof {
        Proof::Proved => ("proved", "✓"),
        Proof::Wrong(_) => ("wrong", "✗"),
        _ => ("unknown", "?"),
    };
    let (claim, remark) = verdict::sentences(verification);
    // The editor shows the run's own notes.
    let is_new = |note: &&String| store.overview().is_some_and(|overview| !overview.notes.contains(note));
    let remarks = remark.iter().chain(verification.notes.iter().filter(is_new).take(4));
    let text = html! {
        <>
            <p>{ prose(&claim) }</p>
            { for remarks.map(|remark| html! { <p class="quiet">{ prose(remark) }</p> }) }
        </>
    };
    let reduce = Action::Dialog(Some(Dialog::Reduce(Symptom::WrongPair(verification.pair.clone()))));
    let is_wrong = matches!(verification.proof, Proof::Wrong(_));
    let actions = html! {
        <>
            if is_wrong && !store.embedded { { button("Reduce", store.on(reduce)) } }
            <Starter label="Use as a rule" seed={Seed::Pair(verification.pair.clone())} />
            if is_wrong { { radix_choice(store) } }
        </>
    };
    Card { class, sign, headline: verdict::headline(verification), text, actions }
}
