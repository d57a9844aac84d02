//! A button that copies a text.

use crate::browser;
use web_sys::HtmlTextAreaElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub text: Callback<(), String>,
}

/// If the browser refuses, the text is shown to be copied by hand.
#[component]
pub fn CopyButton(props: &Props) -> Html {
    let (copied, refused) = (use_state(|| false), use_state(|| false));
    let (text, set_copied, set_refused) = (props.text.clone(), copied.setter(), refused.setter());
    let onclick = move |_| {
        let (text, set_copied, set_refused) = (text.emit(()), set_copied.clone(), set_refused.clone());
        wasm_bindgen_futures::spawn_local(async move {
            let worked = browser::copy(&text).await;
            set_copied.set(worked);
            set_refused.set(!worked);
            gloo_timers::callback::Timeout::new(1500, move || set_copied.set(false)).forget();
        });
    };
    let onfocus = |event: FocusEvent| event.target_unchecked_into::<HtmlTextAreaElement>().select();
    html! {
        <>
            <button {onclick} aria-live="polite">{ if *copied { "Copied" } else { props.label } }</button>
            if *refused {
                <span class="by-hand" role="status">
                    { "The browser does not let this page use the clipboard. Copy the text from here." }
                    <textarea readonly=true aria-label="Text to copy" value={props.text.emit(())} {onfocus} />
                </span>
            }
        </>
    }
}
