//! The text of a log, a state of a sequence, or the source of a trace file, in the editor's place.

use super::long_list::{LongList, fingerprint, line_height};
use super::widgets::{button, highlighted};
use crate::store::{Store, use_store};
use lanescope_viewer::protocol::Place;
use lanescope_viewer::state::{Action, Run};
use std::rc::Rc;
use yew::prelude::*;

#[component]
pub fn Recording() -> Html {
    let store = use_store();
    let (run, frame) = (store.run().cloned(), store.frame().cloned());
    let state = frame.as_ref().and_then(|frame| Some((frame.position.step, frame.state.as_ref()?)));
    let shown = (store.run_number(), state.map(|(step, _)| step));
    let lines = use_memo(shown, |_| -> Vec<(u32, String)> {
        let source = run.as_ref().map_or("", |run| run.source());
        let own = |(number, text): (u32, &str)| (number, lanescope_viewer::clip(text, 2000));
        if store.is_imported() && !store.is_sequence() {
            lanescope_core::log::numbered_lines(source).map(own).collect()
        } else {
            (1..).zip(state.map_or(source, |(_, state)| &state.module).lines()).map(own).collect()
        }
    });
    let Some(run) = run.filter(|run| run.overview.recording.is_some()) else {
        return html! { <div class="editor" /> };
    };
    let of_step = frame.as_ref().and_then(|frame| frame.account.as_ref()?.log_lines);
    let lit = of_step.or(store.spotlight().line.map(|line| (line, line))).unwrap_or_default();
    let changed = state.map(|(_, state)| state.changed.clone()).unwrap_or_default();
    let first = changed.first().copied().unwrap_or(lit.0);
    let reveal = (first > 0).then(|| (store.camera.0, lines.partition_point(|(number, _)| *number < first)));
    let count = lines.len();
    let row = move |index: usize| {
        let (number, text) = &lines[index];
        let is_lit = (lit.0..=lit.1).contains(number) || changed.contains(number);
        html! {
            <div key={index} class={classes!("line", is_lit.then_some("lit"))}>
                <span class="line-number">{ number }</span>{ highlighted(text) }
            </div>
        }
    };
    html! {
        <>
            <p class="provenance">{ provenance(&store, run, shown.1) }</p>
            <LongList class="code log" {count} row_height={line_height(&store)} {row} {reveal} depends_on={fingerprint((shown, lit))} />
        </>
    }
}

/// `state` is the number of the one that is shown, in a sequence.
fn provenance(store: &Store, run: Rc<Run>, state: Option<u32>) -> Html {
    let engine = run.overview.recording.as_ref().map_or("", |recording| &recording.engine);
    let (text, label, action) = match state {
        Some(0) => ("The IR at the start. ".into(), "Continue with Lanescope", store.on(Action::Continue)),
        Some(step) => (format!("The IR after step {step}. "), "Continue with Lanescope", store.on(Action::Continue)),
        None if store.is_sequence() => return "These steps are LLVM’s own, read from its dumps.".into(),
        None if store.is_imported() => return "These steps are LLVM’s own, read from its debug log.".into(),
        None => {
            let text = format!("Shown as Lanescope {engine} recorded it. ");
            let place = store.frame().map_or(Place::Start, |frame| Place::Near(frame.name.clone()));
            let open = move |_| Action::OpenSample(run.source().into(), run.overview.options.clone(), place.clone());
            (text, "Compile it afresh", store.with(open))
        }
    };
    html! { <>{ text }{ button(label, action) }</> }
}
