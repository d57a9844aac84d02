//! The page of a lesson, above the editor.

mod marks;
mod text;

use super::widgets::{button, icon_button, icons};
use crate::store::use_store;
use lanescope_viewer::state::{Action, Dialog};
use yew::prelude::*;

pub use marks::Marks;

#[component]
pub fn LessonCard() -> Html {
    let store = use_store();
    let Some((lesson, number)) = store.document.lesson_place() else { return Html::default() };
    let page = &lesson.pages[number];
    let turn_to = |page| store.on(Action::TurnPage(page));
    html! {
        <section class="lesson" aria-label="Lesson">
            <div class="pane-head">
                <h2>{ &lesson.title }</h2>
                <span class="spacer" />
                { icon_button("Close the lesson", icons::CLOSE, store.on(Action::CloseLesson)) }
            </div>
            <div class="lesson-text" tabindex="0" aria-live="polite"><h3>{ text::inline(&page.title) }</h3>{ text::blocks(&page.text) }</div>
            <div class="lesson-foot">
                <span class="quiet">{ format!("{} of {}", number + 1, lesson.pages.len()) }</span>
                <span class="spacer" />
                <button disabled={number == 0} onclick={turn_to(number.saturating_sub(1))}>{ "Back" }</button>
                if number + 1 < lesson.pages.len() {
                    <button class="primary" onclick={turn_to(number + 1)}>{ "Continue" }</button>
                } else {
                    { button("More lessons", store.on(Action::Dialog(Some(Dialog::Learn)))) }
                }
            </div>
        </section>
    }
}
