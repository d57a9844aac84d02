//! What must not be missed: notices, work in progress, and the fault that the engine caught.

use super::widgets::{button, icon_button, icons, prose};
use crate::state::{Action, Dialog, Status, Store, use_engines, use_store};
use lanescope_core::trace::Problem;
use lanescope_viewer::protocol::{Symptom, describe};
use lanescope_viewer::story::Position;
use yew::prelude::*;

#[component]
pub fn Banners() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let cancel = store.with(move |_| {
        engines.main.cancel();
        Action::Cancel
    });
    let notice = |notice: &String| {
        html! {
            <div class="banner notice"><p>{ prose(notice) }</p>{ icon_button("Dismiss", icons::CLOSE, store.on(Action::Dismiss(notice.clone()))) }</div>
        }
    };
    let status = match store.status {
        Status::Working => {
            html! { <div class="pill busy"><progress aria-label="Compiling" />{ "Compiling" }{ button("Cancel", cancel) }</div> }
        }
        Status::Reading(percent) => html! {
            <div class="pill busy"><progress aria-label="Reading" max="100" value={percent.to_string()} />{ "Reading" }{ button("Cancel", cancel) }</div>
        },
        Status::Cancelled => {
            html! { <div class="pill warning">{ "Cancelled. What is shown is stale." }{ button("Run again", store.on(Action::RunAgain)) }</div> }
        }
        Status::Failed(_) if store.is_stale() => {
            html! { <div class="pill warning">{ "Stale: this is the last input that compiled" }</div> }
        }
        _ => Html::default(),
    };
    html! {
        <div class="banners" role="status">
            { for store.notices.iter().map(notice) }
            { problem(&store) }
            { failed_check(&store) }
            { status }
        </div>
    }
}

fn fault(store: &Store, title: &str, summary: Html, report: Option<&str>, step: u32, symptom: Symptom) -> Html {
    html! {
        <div class="banner fault">
            <div>
                <p><strong>{ title }{ ". " }</strong>{ summary }</p>
                if let Some(report) = report { <details><summary>{ "Report" }</summary><pre tabindex="0">{ report }</pre></details> }
            </div>
            if store.position.step != step { { button("Show", store.on(Action::Go(Position::at(step)))) } }
            if store.is_live() && !store.embedded { { button("Reduce", store.on(Action::Dialog(Some(Dialog::Reduce(symptom))))) } }
        </div>
    }
}

fn problem(store: &Store) -> Html {
    let Some((overview, problem)) = store.overview().and_then(|overview| Some((overview, overview.problem.as_ref()?)))
    else {
        return Html::default();
    };
    let (title, report) = describe(problem);
    let rule = |step| overview.rule_of(step).map_or(String::new(), |rule| format!("`{}`", rule.id));
    let end = overview.last_step();
    let (summary, step) = match *problem {
        Problem::Refused(_) => return Html::default(),
        Problem::Loop { first, last, .. } if store.is_imported() => {
            (format!("LLVM repeats steps {first} to {last} until the log is cut off. One turn is shown."), first)
        }
        Problem::Loop { first, last, .. } => {
            let mut rules: Vec<String> = (first..=last)
                .filter(|&step| overview.rule_of(step).is_some_and(|rule| !rule.routine))
                .map(rule)
                .collect();
            rules.sort();
            rules.dedup();
            let verb = if rules.len() == 1 { "undoes itself" } else { "undo each other" };
            (format!("{} {verb}: steps {first} to {last} end where they began.", rules.join(" and ")), first)
        }
        Problem::Cycle { ref nodes, .. } => {
            (format!("{} made {} depend on themselves.", rule(end), lanescope_viewer::count(nodes.len(), "node")), end)
        }
        _ => ("The graph kept changing until the fuel ran out.".into(), end),
    };
    fault(store, title, prose(&summary), Some(report), step, Symptom::Problem)
}

fn failed_check(store: &Store) -> Html {
    let Some((step, rule)) = store.first_failure().and_then(|step| Some((step, store.overview()?.rule_of(step)?)))
    else {
        return Html::default();
    };
    fault(
        store,
        "A check failed",
        prose(&format!("`{}` changes what the function computes, at step {step}.", rule.id)),
        None,
        step,
        Symptom::FailedCheck,
    )
}
