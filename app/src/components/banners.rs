//! What must not be missed: notices, work in progress, and the fault that the engine caught.

use super::source;
use super::widgets::{button, icon_button, icons, prose};
use crate::store::{Store, use_engines, use_store};
use lanescope_core::Span;
use lanescope_core::trace::Problem;
use lanescope_viewer::protocol::{Place, Position, Symptom, describe};
use lanescope_viewer::state::{Action, Dialog, Preference, RulePane, Status};
use lanescope_viewer::what_if;
use yew::prelude::*;

#[component]
pub fn Banners() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let cancel = store.with(move |_| {
        engines.main.cancel(|_| true);
        Action::Cancel
    });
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
            if store.dialog.is_none() { { notices(&store) } }
            if store.document.is_unsaved { { unsaved(&store) } }
            if !super::shows_source(&store) { { source::error_message(&store, show_source(&store)) } }
            { replays(&store) }
            if !store.shows_rule_editor() { { wrong_rules(&store) } }
            if store.pair().is_none() { { way_to_pair(&store) }{ way_to_versions(&store) } }
            if !store.is_veiled() && store.pair().is_none() { { problem(&store) }{ failed_check(&store) }{ regression(&store) } }
            { status }
        </div>
    }
}

pub fn notices(store: &Store) -> Html {
    let notice = |notice: &String| {
        html! {
            <div class="banner notice"><p>{ prose(notice) }</p>{ icon_button("Dismiss", icons::CLOSE, store.on(Action::Dismiss(notice.clone()))) }</div>
        }
    };
    store.notices.iter().map(notice).collect()
}

fn show_source(store: &Store) -> Callback<Span> {
    store.on(if store.presenting { Action::TogglePresenting } else { Action::Toggle(Preference::FoldLeft) })
}

fn unsaved(store: &Store) -> Html {
    html! {
        <div class="banner notice">
            <p>{ "The browser has no room for this draft. It outlasts a reload, but not the closing of this tab." }</p>
            { button("Delete other drafts…", store.on(Action::Dialog(Some(Dialog::Drafts)))) }
        </div>
    }
}

/// That each step is proved says nothing about the pair, which could be misread.
fn way_to_pair(store: &Store) -> Html {
    let Some(pair) = store.nearest_pair() else { return Html::default() };
    let question = format!("These steps compile one function. Does `@{}` refine `@{}`?", pair.target, pair.source);
    offer(&question, button("Show the pair", store.on(Action::ShowPair(pair.source.clone()))))
}

fn way_to_versions(store: &Store) -> Html {
    if !store.overview().is_some_and(|overview| overview.has_versions) || !store.is_current() {
        return Html::default();
    }
    let open = Action::OpenStates("Versions".into(), store.document.text.clone(), Place::Highlight);
    let question = "This text shows a function more than once. What changes, and is that right?";
    offer(question, button("Step through the versions", store.on(open)))
}

fn offer(question: &str, button: Html) -> Html {
    html! { <div class="banner pair-banner"><p>{ prose(question) }</p>{ button }</div> }
}

fn replays(store: &Store) -> Html {
    let options = store.overview().map_or(&store.document.options, |overview| &overview.options);
    let Some(warning) = what_if::replay_warning(options) else { return Html::default() };
    let mut without = store.document.options.clone();
    without.replays.clear();
    html! {
        <div class="banner replay">
            <p>{ prose(&warning) }</p>
            if store.is_live() && !store.embedded { { button("Switch off", store.on(Action::Options(without))) } }
        </div>
    }
}

/// With the pane of rules open, each rule says this for itself.
fn wrong_rules(store: &Store) -> Html {
    let Some(id) = store.wrong_rules().into_iter().next() else { return Html::default() };
    html! {
        <div class="banner replay">
            <p>{ prose(&format!("`{id}` is wrong. It still runs, so the code may be wrong.")) }</p>
            if !store.embedded { { button("Show the rules", store.on(Action::RulePane(RulePane::Open))) } }
        </div>
    }
}

/// A rule that the user has switched off is meant to cost something, so only a replay makes this a fault.
fn regression(store: &Store) -> Html {
    let Some(found) = store.regression().filter(|_| store.failures().next().is_none()) else { return Html::default() };
    let is_bug = store.overview().is_some_and(|overview| !overview.options.replays.is_empty());
    let is_switched = what_if::switches(&store.document.options) > 0;
    let banner = fault(
        store,
        if is_switched { "These switches make the code worse" } else { "Your rules make the code worse" },
        prose(&found.summary()),
        None,
        found.step,
        Symptom::Regression,
    );
    html! { <div class={classes!((!is_bug).then_some("mild"))}>{ banner }</div> }
}

fn fault(store: &Store, title: &str, summary: Html, report: Option<&str>, step: u32, symptom: Symptom) -> Html {
    html! {
        <div class="banner fault">
            <div>
                <p><strong>{ title }{ ". " }</strong>{ summary }</p>
                if let Some(report) = report { <details><summary>{ "Report" }</summary><pre tabindex="0">{ report }</pre></details> }
            </div>
            if store.position != Position::at(step) { { button("Show", store.on(Action::Go(Position::at(step)))) } }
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
    if store.is_sequence() {
        let step = overview.loop_steps().map_or(overview.last_step(), |steps| *steps.start());
        let title = if matches!(problem, Problem::Crash { .. }) { title } else { "LLVM does not finish" };
        return fault(store, title, report.into(), None, step, Symptom::Problem);
    }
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
    let Some((step, rule)) = store.failures().next().and_then(|step| Some((step, store.overview()?.rule_of(step)?)))
    else {
        return Html::default();
    };
    fault(
        store,
        "A check failed",
        prose(&format!("`{}` changes what the function computes, at step {step}.", rule.id)),
        None,
        step,
        store.symptom_of(step),
    )
}
