//! The assembly at the end of the run.

use super::cost;
use super::long_list::{LongList, fingerprint, line_height};
use super::widgets::{CopyButton, classes_of, highlighted, prose, toggle};
use crate::store::{Store, use_store};
use lanescope_core::Target;
use lanescope_viewer::protocol::{AssemblyRow, Overview, Selection, Spotlight, describe};
use lanescope_viewer::state::{Action, Pane, Part};
use lanescope_viewer::what_if;
use yew::prelude::*;

#[component]
pub fn Assembly() -> Html {
    let store = use_store();
    let help = use_state(|| None::<String>);
    let Some(run) = store.run().cloned() else {
        return html! { <section class="pane assembly" aria-label="Assembly" /> };
    };
    let (rows, options) = (&run.overview.assembly, &run.overview.options);
    let has_intel = options.target.is_some_and(Target::has_intel_syntax);
    let mut other_syntax = store.document.options.clone();
    other_syntax.intel = !other_syntax.intel;

    let (wanted, to_top) = match linked_row(&store, rows) {
        Some(row) => (Some(row), false),
        None => (resting_row(&store, &run.overview), true),
    };
    let spotlight = store.spotlight();
    let (it, shown, show_help) = (store.clone(), run.clone(), help.setter());
    let row = move |index: usize| line(&it, &shown.overview, index, &show_help);
    let copied = run.clone();
    let text = move |()| {
        let lines = copied.overview.assembly.iter().map(|row| &row.line);
        what_if::replay_comment(&copied.overview.options) + &what_if::assembly_text(lines)
    };
    let instructions = what_if::instructions(rows.iter().map(|row| &row.line));
    html! {
        <section class="pane assembly result" aria-label="Assembly">
            <div class="pane-head">
                <h2>{ "Assembly" }</h2>
                if store.is_stale() { <span class="badge warning">{ "stale" }</span> }
                if !rows.is_empty() {
                    <button class="link count" title="What does it cost?" aria-pressed={store.view.cost.to_string()}
                        onclick={store.viewing(|view| view.cost = !view.cost)}>{ lanescope_viewer::count(instructions, "instruction") }</button>
                }
                <span class="spacer" />
                if store.is_varied() && store.is_live() {
                    <button onclick={store.viewing(|view| (view.pane, view.versus, view.against) = (Pane::Compare, None, None))}>{ "vs default" }</button>
                }
                if has_intel && store.is_live() { { toggle("Intel", store.document.options.intel, store.on(Action::Options(other_syntax))) } }
                if !rows.is_empty() { <CopyButton label="Copy" {text} /> }
            </div>
            if let Some(warning) = what_if::replay_warning(options) { <p class="message warning">{ prose(&warning) }</p> }
            if run.overview.is_incomplete() {
                <p class="message warning" role="status"><strong>{ "This listing is incomplete. " }</strong>{ "Each stand-in marks what could not be compiled." }</p>
            }
            if let Some((title, _)) = run.overview.problem.as_ref().filter(|_| rows.is_empty()).map(describe) {
                <p class="empty">{ format!("{title}, so there is no code.") }</p>
            } else {
                <LongList class="code" count={rows.len()} row_height={line_height(&store)} {row} {to_top}
                    depends_on={fingerprint((run.job.number, spotlight.node, spotlight.line))} reveal={wanted.map(|row| (run.job.number, row))} />
            }
            if store.shows_cost() { { cost::table(cost::own(&store), store.view.cost) } }
            if let Some(help) = &*help { <p class="mnemonic-help" role="tooltip">{ help }</p> }
        </section>
    }
}

/// The row of what the pointer rests on in another pane, or else of the selection.
fn linked_row(store: &Store, rows: &[AssemblyRow]) -> Option<usize> {
    let pointed = store.dwelling_outside(Part::Assembly);
    let selected = store.selection().map(Selection::spotlight);
    let row_of = |wanted: Spotlight| {
        let own = rows.iter().position(|row| wanted.covers(row.line.node, None));
        own.or_else(|| rows.iter().position(|row| row.is_lit(wanted)))
    };
    pointed.and_then(row_of).or_else(|| selected.and_then(row_of))
}

/// The main loop at the last step, and else the start of the code.
fn resting_row(store: &Store, overview: &Overview) -> Option<usize> {
    let main_loop = overview.loop_rows.filter(|_| store.position.step == overview.last_step());
    let code_start = || Some(overview.assembly.iter().position(|row| row.line.instruction)?.saturating_sub(1));
    main_loop.map(|(first, _)| first).or_else(code_start)
}

fn line(store: &Store, overview: &Overview, index: usize, show_help: &UseStateSetter<Option<String>>) -> Html {
    let row = &overview.assembly[index];
    let marks = [
        (!row.line.instruction, "directive"),
        (overview.loop_rows.is_some_and(|(first, last)| (first..=last).contains(&index)), "main-loop"),
        (row.line.text.trim_start().starts_with("stand-in"), "stand-in"),
        (row.is_lit(store.spotlight()), "lit"),
    ];
    let class = classes_of("line", &marks);
    if !row.line.instruction {
        return html! { <div key={index} {class}>{ &row.line.text }</div> };
    }
    let point = |on: bool| {
        let (store, show_help, text) = (store.clone(), show_help.clone(), overview.help_for(row).filter(|_| on));
        let hover = on.then_some((Part::Assembly, Spotlight { node: row.line.node, line: row.source_line }));
        Callback::from(move |()| {
            show_help.set(text.clone());
            store.dispatch(Action::Hover(hover));
        })
    };
    let (enter, leave) = (point(true), point(false));
    html! {
        <button key={index} {class} onclick={store.on(Action::Select(row.line.node))} onmouseenter={enter.reform(drop)}
            onfocus={enter.reform(drop)} onmouseleave={leave.reform(drop)} onblur={leave.reform(drop)}>
            if let Some(location) = &row.location { <span class="location">{ location }</span> }
            { highlighted(&row.line.text) }
        </button>
    }
}
