//! The text of a log, or the source of a trace file, in the editor's place.

use super::long_list::LongList;
use super::widgets::{button, highlighted};
use crate::state::{Load, use_store};
use yew::prelude::*;

#[component]
pub fn Recording() -> Html {
    let store = use_store();
    let run = store
        .run
        .clone()
        .filter(|run| run.job.file.as_ref().map(|file| file.id) == store.file.as_ref().map(|file| file.id));
    let lines = use_memo(run.as_ref().map(|run| run.job.number), |_| -> Vec<(u32, String)> {
        let source = run.as_ref().map_or("", |run| run.source());
        let own = |(number, text): (u32, &str)| (number, lanescope_viewer::clip(text, 2000));
        if store.is_imported() {
            lanescope_core::log::numbered_lines(source).map(own).collect()
        } else {
            (1..).zip(source.lines()).map(own).collect()
        }
    });
    let Some((run, recording)) = run.as_ref().and_then(|run| Some((run, run.overview.recording.as_ref()?))) else {
        return html! { <div class="editor" /> };
    };
    let of_step = store.frame.as_ref().and_then(|frame| frame.account.as_ref()?.log_lines);
    let lit = of_step.or(store.spotlight().line.map(|line| (line, line))).unwrap_or_default();
    let reveal = (lit.0 > 0).then(|| (store.camera.0, lines.partition_point(|(number, _)| *number < lit.0)));
    let count = lines.len();
    let row = move |index: usize| {
        let (number, text) = &lines[index];
        html! {
            <div key={index} class={classes!("line", (lit.0..=lit.1).contains(number).then_some("lit"))}>
                <span class="line-number">{ number }</span>{ highlighted(text) }
            </div>
        }
    };
    let (it, source, options) = (store.clone(), run.clone(), run.overview.options.clone());
    let compile =
        Callback::from(move |_| it.visit(Load { options: options.clone(), ..Load::source(source.source().into()) }));
    html! {
        <>
            <p class="provenance">
                if recording.imported {
                    { "These steps are LLVM’s own, read from its debug log." }
                } else {
                    { format!("Shown as Lanescope {} recorded it. ", recording.engine) }{ button("Compile it afresh", compile) }
                }
            </p>
            <LongList class="code log" {count} row_height={19} {row} {reveal} depends_on={[store.run_number(), Some(lit.0), Some(lit.1), None]} />
        </>
    }
}
