//! How the student's rules stand with an exercise.

use super::super::widgets::{classes_of, prose};
use crate::store::use_store;
use lanescope_viewer::protocol::Mark;
use yew::prelude::*;

#[component]
pub fn Marks() -> Html {
    let store = use_store();
    let Some(task) = store.document.task() else { return Html::default() };
    let marks = store.marks();
    let is_solved = marks.is_some_and(|marks| marks.iter().all(|mark| mark.is_met));
    let headline = match marks {
        Some(_) if is_solved => "Solved",
        Some(_) => "Not solved yet",
        None if store.study_failure().is_some() => "Not marked",
        None => "Marking…",
    };
    html! {
        <div class={classes_of("marks", &[(is_solved, "solved")])} role="status" aria-label="Marks" aria-busy={marks.is_none().to_string()}>
            <strong>{ headline }</strong>
            { for marks.unwrap_or_default().iter().map(mark) }
            if task.source != *store.document.text { <p class="quiet">{ "The marks are for the exercise’s own IR, not for your edit of it." }</p> }
        </div>
    }
}

fn mark(mark: &Mark) -> Html {
    let (class, sign, name) = if mark.is_met { ("met", "✓", "Met") } else { ("unmet", "✗", "Not met") };
    html! { <p {class}><span role="img" aria-label={name}>{ sign }</span>{ prose(&mark.text) }</p> }
}
