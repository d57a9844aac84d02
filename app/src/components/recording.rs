//! The text of a log, or the source of a trace file, in the editor's place.

use super::long_list::{LongList, fingerprint, line_height};
use super::widgets::{button, highlighted};
use crate::store::use_store;
use lanescope_viewer::protocol::Place;
use lanescope_viewer::state::Action;
use yew::prelude::*;

#[component]
pub fn Recording() -> Html {
    let store = use_store();
    let run = store.run().cloned();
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
    let of_step = store.frame().and_then(|frame| frame.account.as_ref()?.log_lines);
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
    let (shown, place) = (run.clone(), store.frame().map_or(Place::Start, |frame| Place::Near(frame.name.clone())));
    let compile =
        store.with(move |_| Action::OpenSample(shown.source().into(), shown.overview.options.clone(), place.clone()));
    html! {
        <>
            <p class="provenance">
                if recording.imported {
                    { "These steps are LLVM’s own, read from its debug log." }
                } else {
                    { format!("Shown as Lanescope {} recorded it. ", recording.engine) }{ button("Compile it afresh", compile) }
                }
            </p>
            <LongList class="code log" {count} row_height={line_height(&store)} {row} {reveal} depends_on={fingerprint((store.run_number(), lit))} />
        </>
    }
}
