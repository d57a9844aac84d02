//! The assembly at the end of the run.

use super::long_list::LongList;
use super::widgets::{CopyButton, highlighted, toggle};
use crate::state::{Action, Pane, Spotlight, use_store};
use lanescope_core::Target;
use lanescope_viewer::protocol::describe;
use yew::prelude::*;

#[component]
pub fn Assembly() -> Html {
    let store = use_store();
    let help = use_state(|| None::<String>);
    let Some(run) = store.run.clone() else { return html! { <section class="pane assembly" aria-label="Assembly" /> } };
    let rows = &run.overview.assembly;
    let spotlight = store.spotlight();
    let is_x86 = run
        .overview
        .options
        .target
        .is_some_and(|target| matches!(target, Target::Sse2 | Target::Ssse3 | Target::Sse41));
    let mut other_syntax = store.options.clone();
    other_syntax.intel = !other_syntax.intel;

    let selected = store.selection().and_then(|it| {
        let wanted = Spotlight { node: Some(it.node), line: it.source_line };
        rows.iter()
            .position(|row| row.line.node == wanted.node)
            .or_else(|| rows.iter().position(|row| wanted.covers(None, row.source_line)))
    });
    let code_start = rows.iter().position(|row| row.line.instruction).map(|index| index.saturating_sub(1));
    let (it, shown, show_help) = (store.clone(), run.clone(), help.setter());
    let row = move |index: usize| {
        let row = &shown.overview.assembly[index];
        if !row.line.instruction {
            return html! { <div key={index} class="line directive">{ &row.line.text }</div> };
        }
        let point = |on: bool| {
            let (it, show_help, text) = (it.clone(), show_help.clone(), shown.overview.help_for(row).filter(|_| on));
            let spotlight = on.then_some(Spotlight { node: row.line.node, line: row.source_line });
            Callback::from(move |()| {
                show_help.set(text.clone());
                it.dispatch(Action::Hover(spotlight));
            })
        };
        let (enter, leave) = (point(true), point(false));
        html! {
            <button key={index} class={classes!("line", spotlight.covers(row.line.node, row.source_line).then_some("lit"))}
                onclick={it.on(Action::Select(row.line.node))} onmouseenter={enter.reform(drop)} onfocus={enter.reform(drop)}
                onmouseleave={leave.reform(drop)} onblur={leave.reform(drop)}>{ highlighted(&row.line.text) }</button>
        }
    };
    let copied = run.clone();
    let text = move |()| copied.overview.assembly.iter().map(|row| format!("{}\n", row.line.text)).collect();
    let instructions = rows.iter().filter(|row| row.line.instruction).count();
    html! {
        <section class="pane assembly result" aria-label="Assembly">
            <div class="pane-head">
                <h2>{ "Assembly" }</h2>
                if store.is_stale() { <span class="badge warning">{ "stale" }</span> }
                if !rows.is_empty() { <span class="quiet count">{ lanescope_viewer::count(instructions, "instruction") }</span> }
                <span class="spacer" />
                if store.is_varied() && store.is_live() {
                    <button onclick={store.viewing(|view| (view.pane, view.versus) = (Pane::Compare, None))}>{ "vs default" }</button>
                }
                if is_x86 && store.is_live() { { toggle("Intel", store.options.intel, store.on(Action::Options(other_syntax))) } }
                if !rows.is_empty() { <CopyButton label="Copy" {text} /> }
            </div>
            if let Some((title, _)) = run.overview.problem.as_ref().filter(|_| rows.is_empty()).map(describe) {
                <p class="empty">{ format!("{title}, so there is no code.") }</p>
            } else {
                <LongList class="code" count={rows.len()} row_height={19} {row} depends_on={[Some(run.job.number), spotlight.node, spotlight.line, None]} to_top={selected.is_none()}
                    reveal={selected.or(code_start).map(|row| (run.job.number, row))} />
            }
            if let Some(help) = &*help { <p class="mnemonic-help" role="tooltip">{ help }</p> }
        </section>
    }
}
