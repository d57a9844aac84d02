//! The assembly against that of the default rules or of an earlier edit, or beside that of another target or of LLVM.

use super::cost;
use super::long_list::{LongList, line_height};
use super::widgets::{Choice, button, diff_lines, highlighted, prose, value_of};
use crate::store::{Store, use_store};
use lanescope_core::Target;
use lanescope_core::trace::{AssemblyLine, Problem};
use lanescope_viewer::diff::DiffLine;
use lanescope_viewer::protocol::{AssemblyRow, Comparison, Cost, Overview, Reply, describe};
use lanescope_viewer::state::{Action, Against, Dialog, Rivals, View};
use lanescope_viewer::{explain, what_if};
use std::rc::Rc;
use yew::prelude::*;

const DEFAULT_RULES: &str = "default rules";
const INVITATION: &str = "Paste the assembly of llc, clang or rustc here, or an LLVM test with CHECK lines.";

const RULES: [&str; 3] = ["Default rules", "Your rules", "Your changes to the rules make no difference to the code."];
const PINNED: [&str; 3] =
    ["Pinned", "Now", "The code is as it was pinned. Edit the IR or the rules to see what changes."];

/// One side of a comparison.
struct Code<'a> {
    lines: Vec<AssemblyLine>,
    problem: Option<&'a Problem>,
    cost: Option<&'a Cost>,
}

impl<'a> Code<'a> {
    fn own(store: &'a Store, overview: &'a Overview) -> Self {
        let with_help = |row: &AssemblyRow| {
            let mut line = row.line.clone();
            line.help = overview.help_for(row);
            line
        };
        let cost = cost::own(store).filter(|_| !overview.assembly.is_empty());
        Self { lines: overview.assembly.iter().map(with_help).collect(), problem: overview.problem.as_ref(), cost }
    }

    fn other(comparison: &'a Comparison) -> Self {
        Self {
            lines: comparison.assembly.clone(),
            problem: comparison.problem.as_ref(),
            cost: comparison.cost.as_deref(),
        }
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
    let (versus, against, request) = (store.versus(), store.against(), store.wanted_comparison());
    let reply = request.as_ref().and_then(|request| store.answer(request));
    let beside = |title: &str, other| {
        html! {
            <div class="side-by-side">
                { listing(&store, overview.options.target.map_or("", Target::name), Code::own(&store, overview)) }
                { listing(&store, title, Code::other(other)) }
            </div>
        }
    };
    let body = match (reply, against, versus) {
        (Some(Reply::Comparison(other)), Some(Against::Pinned), _) => {
            changes(Code::own(&store, overview), other, PINNED)
        }
        (Some(Reply::Comparison(other)), Some(_), _) => beside(other.prefix.as_deref().unwrap_or("pasted"), other),
        (Some(Reply::Comparison(other)), None, Some(target)) => beside(target.name(), other),
        (Some(Reply::Comparison(other)), None, None) => changes(Code::own(&store, overview), other, RULES),
        (Some(Reply::Failed(error)), ..) => html! { <p class="empty">{ prose(&explain(error)) }</p> },
        _ if request.is_none() => Html::default(),
        _ => html! { <p class="empty">{ "Compiling…" }</p> },
    };
    html! {
        <div class="compare result">
            <div class="pane-head">
                { choice(&store, overview) }
                if let Some(Reply::Comparison(other)) = reply { { prefixes(&store, other) } }
                <span class="spacer" />
                if !overview.assembly.is_empty() { { button("Pin this code", store.on(Action::Pin)) } }
                if against.is_none() { { button("Switch a rule off…", store.on(Action::Dialog(Some(Dialog::Rules)))) } }
            </div>
            if against == Some(Against::Pasted) { { pasted(&store) } }
            { body }
        </div>
    }
}

fn choice(store: &Store, overview: &Overview) -> Html {
    let default = what_if::is_varied(&overview.options).then_some(DEFAULT_RULES);
    let names = default.into_iter().chain(Target::ALL.iter().map(|target| target.name()));
    let mut options = Choice::plain(names);
    let others = [
        (Against::Checks, "the CHECK lines", store.has_checks()),
        (Against::Pasted, "pasted assembly", true),
        (Against::Pinned, "the pinned code", !store.document.rivals.pinned.is_empty()),
    ];
    for (against, text, is_there) in others {
        if is_there || store.against() == Some(against) {
            Rc::make_mut(&mut options).push((against.name().into(), text.into()));
        }
    }
    let current = store.against().map(Against::name).or(store.versus().map(Target::name)).unwrap_or(DEFAULT_RULES);
    let view = store.view;
    let onchange = store.with(move |event: Event| {
        let name = value_of(&event);
        Action::View(View { versus: Target::named(&name), against: Against::named(&name), ..view })
    });
    html! { <Choice label="Compare with" {options} {current} {onchange} /> }
}

fn prefixes(store: &Store, other: &Comparison) -> Html {
    let Some(current) = other.prefix.clone() else { return Html::default() };
    let rivals = store.document.rivals.clone();
    let onchange =
        store.with(move |event: Event| Action::Rivals(Rivals { prefix: Some(value_of(&event)), ..rivals.clone() }));
    html! { <Choice label="Prefix" options={Choice::plain(other.prefixes.iter().map(String::as_str))} {current} {onchange} /> }
}

fn pasted(store: &Store) -> Html {
    let rivals = store.document.rivals.clone();
    let value = rivals.pasted.clone();
    let oninput =
        store.with(move |event: InputEvent| Action::Rivals(Rivals { pasted: value_of(&event), ..rivals.clone() }));
    html! { <textarea aria-label="Assembly to compare with" placeholder={INVITATION} spellcheck="false" {value} {oninput} /> }
}

/// `words` are what to call the other code and ours, and what to say if they are the same.
fn changes(own: Code, comparison: &Comparison, words: [&str; 3]) -> Html {
    let other = Code::other(comparison);
    let differs = comparison.diff.iter().any(|line| matches!(line, DiffLine::Added(_) | DiffLine::Removed(_)));
    let (theirs, ours) = (format!("{}: {}", words[0], other.size()), format!("{}: {}", words[1], own.size()));
    html! {
        <>
            <p class="tally">
                if own.problem.is_some() || other.problem.is_some() {
                    <span class={classes!(other.problem.map(|_| "stopped"))}>{ theirs }</span>
                    <span class={classes!(own.problem.map(|_| "stopped"))}>{ ours }</span>
                } else if differs {
                    <del>{ theirs }</del><ins>{ ours }</ins>
                } else {
                    { words[2] }
                }
            </p>
            <div class="code diff" tabindex="0">{ diff_lines(&comparison.diff) }</div>
            if differs { <div class="costs">{ cost::table(other.cost, false) }{ cost::table(own.cost, false) }</div> }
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
            { cost::table(code.cost, false) }
        </div>
    }
}
