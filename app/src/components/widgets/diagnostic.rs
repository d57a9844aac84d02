//! An error in a text that the user can edit.

use super::prose;
use lanescope_core::{Diagnostic, Span};
use yew::prelude::*;

/// Its place in the text, which is a link, its message and its hint.
pub fn diagnostic(error: &Diagnostic, text: Option<&str>, go_to: &Callback<Span>) -> Html {
    let place = |(span, text): (Span, &str)| {
        let (line, column) = span.position(text);
        let onclick = go_to.reform(move |_| span);
        html! { <><button class="link" {onclick}>{ format!("Line {line}, column {column}") }</button>{ ": " }</> }
    };
    html! {
        <>
            { for error.span.zip(text).map(place) }
            { prose(&error.message) }
            if let Some(hint) = &error.hint { <div class="hint">{ for hint.lines().map(hint_line) }</div> }
        </>
    }
}

fn hint_line(line: &str) -> Html {
    match line.trim_start().strip_prefix("- ") {
        Some(item) => html! { <div class="item">{ prose(item) }</div> },
        None => html! { <div>{ prose(line) }</div> },
    }
}
