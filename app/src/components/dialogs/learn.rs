//! The list of lessons.

use crate::files;
use crate::store::use_store;
use lanescope_viewer::library::{LESSONS, Lesson};
use lanescope_viewer::state::{Action, Dialog};
use yew::prelude::*;

#[component]
pub fn Learn() -> Html {
    let store = use_store();
    let lesson = |(index, lesson): (usize, &Lesson)| {
        let onclick = store.on(Action::OpenLesson(index, 0));
        html! { <button class="card" {onclick}><strong>{ &lesson.title }</strong><span>{ &lesson.summary }</span></button> }
    };
    html! {
        <>
            <p>{ "Each lesson is a few pages that drive the explorer. Lanescope has its own combiner, modelled on LLVM’s: its steps are not LLVM’s steps." }</p>
            <div class="cards">
                { for LESSONS.iter().enumerate().map(lesson) }
                <button class="card" onclick={store.on(Action::Dialog(Some(Dialog::Rules)))}>
                    <strong>{ "The rule catalogue" }</strong><span>{ "Every rule, with an example that fires it." }</span>
                </button>
                <button class="card" onclick={|_| files::choose()}>
                    <strong>{ "A lesson of your own" }</strong><span>{ "Open a Markdown file, and share it as a link." }</span>
                </button>
            </div>
        </>
    }
}
