//! The modal dialogs.

mod drafts;
mod learn;
mod machine;
mod reduce;
mod rules;
mod share;

use super::widgets::{icon_button, icons};
use crate::keys;
use crate::store::use_store;
use lanescope_viewer::state::{Action, Dialog};
use web_sys::{Element, HtmlDialogElement};
use yew::prelude::*;

#[component]
pub fn Dialogs() -> Html {
    let store = use_store();
    let node = use_node_ref();
    let element = node.clone();
    use_effect_with(store.dialog.is_some(), move |&open| match element.cast::<HtmlDialogElement>() {
        Some(dialog) if open => drop(dialog.show_modal()),
        Some(dialog) => dialog.close(),
        None => {}
    });
    let content = store.dialog.as_ref().map(|dialog| match dialog {
        Dialog::Rules => ("Rules", html! { <rules::Rules /> }),
        Dialog::Learn => ("Learn", html! { <learn::Learn /> }),
        Dialog::Share => ("Pass this on", html! { <share::Share /> }),
        Dialog::Drafts => ("Your drafts", html! { <drafts::Drafts /> }),
        Dialog::Keys => ("Keyboard", shortcuts()),
        Dialog::Reduce(symptom) => ("Reduce", html! { <reduce::Reduce symptom={symptom.clone()} /> }),
    });
    let it = store.clone();
    let onclick = move |event: MouseEvent| {
        // A click on the backdrop is a click on the dialog itself.
        if event.target_dyn_into::<Element>().is_some_and(|target| target.tag_name() == "DIALOG") {
            it.dispatch(Action::Dialog(None));
        }
    };
    html! {
        <dialog ref={node} aria-label={content.as_ref().map(|(title, _)| *title)} oncancel={store.on(Action::Dialog(None))} {onclick}>
            if let Some((title, body)) = content {
                <div class="dialog-head"><h2>{ title }</h2>{ icon_button("Close", icons::CLOSE, store.on(Action::Dialog(None))) }</div>
                { super::banners::notices(&store) }
                <div class="dialog-body" tabindex="0">{ body }</div>
            }
        </dialog>
    }
}

fn shortcuts() -> Html {
    let shortcut = |it: &keys::Shortcut| html! { <><dt>{ for it.keys.iter().map(|key| html! { <kbd>{ *key }</kbd> }) }</dt><dd>{ it.title }</dd></> };
    let group = |(title, shortcuts): &(&str, &[keys::Shortcut])| html! { <div><h3>{ *title }</h3><dl>{ for shortcuts.iter().map(shortcut) }</dl></div> };
    html! { <div class="shortcuts">{ for keys::GROUPS.iter().map(group) }</div> }
}
