//! All drafts, to open or to delete.

use super::super::widgets::button;
use crate::store::use_store;
use lanescope_viewer::state::Action;
use lanescope_viewer::state::drafts::{self, Draft};
use yew::prelude::*;

#[component]
pub fn Drafts() -> Html {
    let store = use_store();
    let doomed = use_state(|| None);
    let entry = |draft: Draft| {
        let (id, doom) = (draft.id, doomed.setter());
        let size = lanescope_viewer::count(draft.source.lines().count(), "line");
        html! {
            <li key={id} class="actions">
                <button class="link" onclick={store.on(Action::OpenDraft(id))}>{ draft.title() }</button>
                <span class="quiet spacer">{ format!("{size}, {} kB", draft.source.len().div_ceil(1000)) }</span>
                if id == store.document.draft_id() {
                    <span class="quiet">{ "open now" }</span>
                } else if *doomed == Some(id) {
                    { button("Delete for good", store.on(Action::DeleteDraft(id))) }
                } else {
                    { button("Delete", Callback::from(move |_| doom.set(Some(id)))) }
                }
            </li>
        }
    };
    html! {
        <>
            <p class="quiet">{ "This browser keeps each draft until you delete it. The newest is first." }</p>
            <ul class="catalogue drafts">{ for drafts::all(&*store.host).into_iter().map(entry) }</ul>
        </>
    }
}
