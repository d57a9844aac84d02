//! What if: the assembly against that of the default rules, or beside that of another target.

use super::header::Choice;
use super::long_list::LongList;
use super::widgets::{button, diff_lines, highlighted, prose, use_reply, value_of};
use crate::state::{Action, Dialog, View, use_store};
use lanescope_core::Target;
use lanescope_core::trace::AssemblyLine;
use lanescope_viewer::diff::DiffLine;
use lanescope_viewer::protocol::{AssemblyRow, Reply, Request, describe};
use yew::prelude::*;

const DEFAULT_RULES: &str = "default rules";

#[component]
pub fn Compare() -> Html {
    let store = use_store();
    let ours = store.overview().map(|overview| overview.options.clone()).unwrap_or_default();
    let other_family = if ours.target == Some(Target::Neon) { Target::Sse41 } else { Target::Neon };
    let versus = store.view.versus.or((!store.is_varied()).then_some(other_family));
    let mut theirs = ours.clone();
    match versus {
        Some(target) => theirs.target = Some(target),
        None => (theirs.disabled, theirs.replays) = Default::default(),
    }
    let reply = use_reply(Some(Request::Compare(theirs)));
    let Some(overview) = store.overview() else { return Html::default() };
    let with_help = |row: &AssemblyRow| {
        let mut line = row.line.clone();
        line.help = overview.help_for(row);
        line
    };
    let own: Vec<AssemblyLine> = overview.assembly.iter().map(with_help).collect();
    let own_fault = overview.problem.as_ref().map(|problem| describe(problem).1);

    let body = match (reply.as_deref(), versus) {
        (Some(Reply::Comparison(other)), Some(target)) => html! {
            <div class="side-by-side">
                { listing(ours.target.map_or("", Target::name), own, own_fault) }
                { listing(target.name(), other.assembly.clone(), other.fault.as_deref()) }
            </div>
        },
        (Some(Reply::Comparison(other)), None) => html! {
            <>
                <p class="tally">
                    if other.diff.iter().any(|line| matches!(line, DiffLine::Added(_) | DiffLine::Removed(_))) {
                        <del>{ format!("Default rules: {}", size(&other.assembly)) }</del>
                        <ins>{ format!("Your rules: {}", size(&own)) }</ins>
                    } else {
                        { "Your changes to the rules make no difference to the code." }
                    }
                </p>
                <div class="code diff" tabindex="0">{ diff_lines(&other.diff) }</div>
            </>
        },
        (Some(Reply::Failed(error)), _) => html! { <p class="empty">{ prose(&error.message) }</p> },
        _ => html! { <p class="empty">{ "Compiling…" }</p> },
    };
    let names =
        store.is_varied().then_some(DEFAULT_RULES).into_iter().chain(Target::ALL.iter().map(|target| target.name()));
    let view = store.view;
    html! {
        <div class="compare result">
            <div class="pane-head">
                <Choice label="Compare with" names={names.map(String::from).collect::<Vec<_>>()} current={versus.map_or(DEFAULT_RULES, Target::name).to_string()}
                    onchange={store.with(move |event: Event| Action::View(View { versus: Target::named(&value_of(&event)), ..view }))} />
                <span class="spacer" />
                { button("Switch a rule off…", store.on(Action::Dialog(Some(Dialog::Rules)))) }
            </div>
            { body }
        </div>
    }
}

fn size(lines: &[AssemblyLine]) -> String {
    lanescope_viewer::count(lines.iter().filter(|line| line.instruction).count(), "instruction")
}

/// The instructions and labels, without directives.
fn listing(title: &str, mut lines: Vec<AssemblyLine>, fault: Option<&str>) -> Html {
    let heading = html! { <h3>{ title }<span class="quiet">{ size(&lines) }</span></h3> };
    let start = lines.iter().position(|line| line.instruction).unwrap_or(0);
    let end = lines.iter().rposition(|line| line.instruction).map_or(0, |index| index + 1);
    lines.truncate(end);
    lines.drain(..start);
    lines.retain(|line| line.instruction || line.text.ends_with(':'));
    let count = lines.len();
    let row = move |index: usize| html! { <div key={index} class="line" title={lines[index].help.clone()}>{ highlighted(&lines[index].text) }</div> };
    html! {
        <div>
            { heading }
            if let Some(fault) = fault { <p class="empty">{ prose(fault) }</p> }
            <LongList class="code" {count} row_height={19} {row} reveal={None} />
        </div>
    }
}
