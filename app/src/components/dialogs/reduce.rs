//! Shrinks the input to a small function or pair that still shows something.

use super::super::widgets::{CopyButton, button, prose};
use crate::store::{use_engines, use_request, use_store};
use lanescope_viewer::protocol::{Analysis, Place, Reply, Request, Symptom};
use lanescope_viewer::state::Action;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub symptom: Symptom,
}

#[component]
pub fn Reduce(Props { symptom }: &Props) -> Html {
    let (store, engines) = (use_store(), use_engines());
    let request = Request::from(Analysis::Reduce(symptom.clone()));
    use_request(&store, &engines, Some(request.clone()).filter(|it| store.answer(it).is_none()), 0);
    use_effect_with((), |()| {
        move || engines.side.cancel(|request| matches!(request, Request::Analysis(Analysis::Reduce(_))))
    });
    let (what, place) = match symptom {
        Symptom::Problem => ("shows the fault".into(), Place::Highlight),
        Symptom::FailedCheck | Symptom::Refuted(_) => ("fails the check".into(), Place::Highlight),
        Symptom::Regression => ("gets worse code with these switches".into(), Place::Highlight),
        Symptom::WrongPair(_) => ("has a counterexample".into(), Place::Start),
        Symptom::Fires(rule) => (format!("fires `{rule}`"), Place::Rule(rule.clone())),
    };
    let noun = if matches!(symptom, Symptom::WrongPair(_)) { "pair" } else { "function" };
    match store.answer(&request) {
        Some(Reply::Text(source)) => {
            let options = store.overview().map(|overview| overview.options.clone()).unwrap_or_default();
            let (open, text) = (Action::OpenSample(source.as_str().into(), options, place), source.clone());
            html! {
                <>
                    <p>{ prose(&format!("This still {what}.")) }</p>
                    <pre class="code reduced" tabindex="0">{ source }</pre>
                    <p class="actions">
                        <button class="primary" onclick={store.on(open)}>{ "Open it in the editor" }</button>
                        <CopyButton label="Copy" text={move |()| text.clone()} />
                    </p>
                </>
            }
        }
        Some(Reply::Failed(error)) => {
            html! { <p role="alert">{ "The input cannot be reduced: " }{ prose(&error.message) }</p> }
        }
        _ => html! {
            <p class="actions">
                <progress aria-label="Reducing" />
                <span>{ prose(&format!("Looking for the smallest {noun} that still {what}.")) }</span>
                { button("Cancel", store.on(Action::Dialog(None))) }
            </p>
        },
    }
}
