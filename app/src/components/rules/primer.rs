//! The rule language in a few lines.

use super::super::widgets::{pattern, prose};
use yew::prelude::*;

const EXAMPLE: &str = "Name: mask\nPre: isPowerOf2(C)\n%r = urem %x, C\n=>\n%r = and %x, C - 1";

const NOTES: &[&str] = &[
    "`%x` matches any value, and a name that starts with `C` any constant. `Pre:` is a guard.",
    "A rule may be one line, with operands that nest: `(%a | %b) - (%a & %b) => %a ^ %b`.",
    "A flag such as `nsw` in the pattern is required. Others are dropped.",
    "`Phase: dag` runs it in the DAG combines, and `Target: neon` only there.",
    "A pair of `@src_NAME` and `@tgt_NAME` is a rule too, in which an `assume` is a guard.",
];

pub fn primer(is_open: bool) -> Html {
    html! {
        <details class="primer" open={is_open}>
            <summary>{ "How to write a rule" }</summary>
            { pattern(EXAMPLE) }
            { for NOTES.iter().map(|note| html! { <p>{ prose(note) }</p> }) }
        </details>
    }
}
