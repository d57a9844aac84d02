//! Shrinks the input to a small function that still shows something.

use super::super::widgets::{CopyButton, button, prose, use_reply};
use crate::state::{Action, Load, use_engines, use_store};
use lanescope_viewer::protocol::{Place, Reply, Request, Symptom};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub symptom: Symptom,
}

#[component]
pub fn Reduce(Props { symptom }: &Props) -> Html {
    let (store, engines) = (use_store(), use_engines());
    let reply = use_reply(Some(Request::Reduce(symptom.clone())));
    let waiting = use_mut_ref(|| true);
    *waiting.borrow_mut() = reply.is_none();
    use_effect_with((), |()| {
        move || {
            if *waiting.borrow() {
                engines.side.cancel()
            }
        }
    });
    let (what, place) = match symptom {
        Symptom::Problem => ("shows the fault".into(), Place::Highlight),
        Symptom::FailedCheck => ("fails the check".into(), Place::Highlight),
        Symptom::Fires(rule) => (format!("fires `{rule}`"), Place::Rule(rule.clone())),
    };
    match reply.as_deref() {
        Some(Reply::Text(source)) => {
            let options = store.overview().map(|overview| overview.options.clone()).unwrap_or_default();
            let (load, text) = (Load { options, place, ..Load::source(source.clone()) }, source.clone());
            html! {
                <>
                    <p>{ prose(&format!("This still {what}.")) }</p>
                    <pre class="code reduced" tabindex="0">{ source }</pre>
                    <p class="actions">
                        <button class="primary" onclick={move |_| store.visit(load.clone())}>{ "Open it in the editor" }</button>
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
                <span>{ prose(&format!("Looking for the smallest function that still {what}.")) }</span>
                { button("Cancel", store.on(Action::Dialog(None))) }
            </p>
        },
    }
}
