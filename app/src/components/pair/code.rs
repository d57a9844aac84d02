//! The code of one function of a pair.

use super::super::long_list::{LongList, fingerprint, line_height};
use super::super::widgets::{classes_of, highlighted, pointing, prose};
use super::HalfProps;
use crate::store::{Store, use_store};
use lanescope_core::Target;
use lanescope_viewer::protocol::{AssemblyRow, Spotlight, describe};
use lanescope_viewer::state::Part;
use lanescope_viewer::{count, what_if};
use yew::prelude::*;

#[component]
pub fn HalfCode(&HalfProps { index }: &HalfProps) -> Html {
    let store = use_store();
    let Some(half) = store.half(index) else { return Html::default() };
    let code = &half.code;
    let instructions = count(what_if::instructions(code.rows.iter().map(|row| &row.line)), "instruction");
    let size = match code.problem {
        Some(_) if code.rows.is_empty() => "no code".into(),
        Some(_) => format!("{instructions}, incomplete"),
        None => instructions,
    };
    let it = store.clone();
    let row = move |row: usize| it.half(index).map(|half| line(&it, row, &half.code.rows[row])).unwrap_or_default();
    let shown = fingerprint((store.run_number(), &half.name, store.spotlight().line));
    html! {
        <div class="half" role="group" aria-label={format!("Code of @{}", half.name)}>
            <div class="pane-head">
                <h2>{ format!("@{}", half.name) }</h2>
                <span class="quiet">{ format!("{size} for {}", code.target.map_or("this target", Target::name)) }</span>
            </div>
            if let Some(problem) = &code.problem { <p class="message warning" tabindex="0">{ prose(describe(problem).1) }</p> }
            <LongList class="code" count={code.rows.len()} row_height={line_height(&store)} {row} reveal={None} depends_on={shown} />
        </div>
    }
}

fn line(store: &Store, key: usize, row: &AssemblyRow) -> Html {
    let is_lit = row.is_lit(Spotlight { node: None, line: store.spotlight().line });
    let class = classes_of("line", &[(!row.line.instruction, "directive"), (is_lit, "lit")]);
    let (onmouseenter, onmouseleave) = pointing(store, Part::Assembly, Spotlight { node: None, line: row.source_line });
    html! { <div {key} {class} title={row.line.help.clone()} {onmouseenter} {onmouseleave}>{ highlighted(&row.line.text) }</div> }
}
