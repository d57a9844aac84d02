//! What if: the assembly against that of the default rules, or beside that of another target.

use super::long_list::{LongList, line_height};
use super::widgets::{Choice, button, diff_lines, highlighted, prose, value_of};
use crate::store::{Store, use_store};
use lanescope_core::Target;
use lanescope_core::trace::{AssemblyLine, Problem};
use lanescope_viewer::diff::DiffLine;
use lanescope_viewer::protocol::{AssemblyRow, Comparison, Overview, Reply, describe};
use lanescope_viewer::state::{Action, Dialog, View};
use lanescope_viewer::what_if;
use yew::prelude::*;

const DEFAULT_RULES: &str = "default rules";

/// One side of a comparison.
struct Code<'a> {
    lines: Vec<AssemblyLine>,
    problem: Option<&'a Problem>,
}

impl<'a> Code<'a> {
    fn own(overview: &'a Overview) -> Self {
        let with_help = |row: &AssemblyRow| {
            let mut line = row.line.clone();
            line.help = overview.help_for(row);
            line
        };
        Self { lines: overview.assembly.iter().map(with_help).collect(), problem: overview.problem.as_ref() }
    }

    fn other(comparison: &'a Comparison) -> Self {
        Self { lines: comparison.assembly.clone(), problem: comparison.problem.as_ref() }
    }

    fn size(&self) -> String {
        let instructions = lanescope_viewer::count(what_if::instructions(&self.lines), "instruction");
        match self.problem {
            Some(problem) if self.lines.is_empty() => format!("no code. {}.", describe(problem).0),
            Some(_) => format!("{instructions}, incomplete"),
            None => instructions,
        }
    }
}

#[component]
pub fn Compare() -> Html {
    let store = use_store();
    let Some(overview) = store.overview() else { return Html::default() };
    let versus = store.versus();
    let reply = store.wanted_comparison().and_then(|request| store.answer(&request));
    let body = match (reply, versus) {
        (Some(Reply::Comparison(other)), Some(target)) => html! {
            <div class="side-by-side">
                { listing(&store, overview.options.target.map_or("", Target::name), Code::own(overview)) }
                { listing(&store, target.name(), Code::other(other)) }
            </div>
        },
        (Some(Reply::Comparison(other)), None) => against_default(Code::own(overview), other),
        (Some(Reply::Failed(error)), _) => html! { <p class="empty">{ prose(&error.message) }</p> },
        _ => html! { <p class="empty">{ "Compiling…" }</p> },
    };
    let default = what_if::is_varied(&overview.options).then_some(DEFAULT_RULES);
    let names = default.into_iter().chain(Target::ALL.iter().map(|target| target.name()));
    let view = store.view;
    html! {
        <div class="compare result">
            <div class="pane-head">
                <Choice label="Compare with" options={Choice::plain(names)} current={versus.map_or(DEFAULT_RULES, Target::name)}
                    onchange={store.with(move |event: Event| Action::View(View { versus: Target::named(&value_of(&event)), ..view }))} />
                <span class="spacer" />
                { button("Switch a rule off…", store.on(Action::Dialog(Some(Dialog::Rules)))) }
            </div>
            { body }
        </div>
    }
}

fn against_default(own: Code, comparison: &Comparison) -> Html {
    let default = Code::other(comparison);
    let differs = comparison.diff.iter().any(|line| matches!(line, DiffLine::Added(_) | DiffLine::Removed(_)));
    let (theirs, ours) = (format!("Default rules: {}", default.size()), format!("Your rules: {}", own.size()));
    html! {
        <>
            <p class="tally">
                if own.problem.is_some() || default.problem.is_some() {
                    <span class={classes!(default.problem.map(|_| "stopped"))}>{ theirs }</span>
                    <span class={classes!(own.problem.map(|_| "stopped"))}>{ ours }</span>
                } else if differs {
                    <del>{ theirs }</del><ins>{ ours }</ins>
                } else {
                    { "Your changes to the rules make no difference to the code." }
                }
            </p>
            <div class="code diff" tabindex="0">{ diff_lines(&comparison.diff) }</div>
        </>
    }
}

fn listing(store: &Store, title: &str, code: Code) -> Html {
    let heading = html! { <h3>{ title }<span class="quiet">{ code.size() }</span></h3> };
    let lines = what_if::body(code.lines, |line| line);
    let count = lines.len();
    let row = move |index: usize| html! { <div key={index} class="line" title={lines[index].help.clone()}>{ highlighted(&lines[index].text) }</div> };
    html! {
        <div>
            { heading }
            if let Some(problem) = code.problem { <p class="empty">{ prose(describe(problem).1) }</p> }
            <LongList class="code" {count} row_height={line_height(store)} {row} reveal={None} />
        </div>
    }
}
