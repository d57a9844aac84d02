//! A scrolling list of rows of one height. Of a long one, only the rows near the view are in the DOM.

use super::widgets::use_size;
use lanescope_viewer::state::State;
use std::hash::{DefaultHasher, Hash, Hasher};
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

/// Up to this many rows are all there, so that the browser's own search and selection work, and rows may wrap.
const SHORT: usize = 200;
const MARGIN: usize = 12;

#[derive(Properties)]
pub struct Props {
    pub class: &'static str,
    pub count: usize,
    pub row_height: usize,
    pub row: Callback<usize, Html>,
    /// The [`fingerprint`] of whatever `row` depends on. If it is given, the rows are drawn again only when it changes.
    #[prop_or_default]
    pub depends_on: Option<u64>,
    /// A row to scroll to, whenever this pair changes.
    pub reveal: Option<(u32, usize)>,
    /// That row goes to the top even if it is in view.
    #[prop_or_default]
    pub to_top: bool,
}

impl PartialEq for Props {
    fn eq(&self, other: &Self) -> bool {
        let plain = |it: &Self| (it.depends_on, it.count, it.row_height, it.reveal);
        self.depends_on.is_some() && plain(self) == plain(other)
    }
}

pub fn fingerprint(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// The height of a line of code, in pixels.
pub fn line_height(state: &State) -> usize {
    if state.presenting { 25 } else { 19 }
}

#[component]
pub fn LongList(props: &Props) -> Html {
    let &Props { class, count, row_height, reveal, to_top, .. } = props;
    let node = use_node_ref();
    let height = use_size(&node).1 as usize;
    let top_row = use_state_eq(|| 0);
    let list = node.clone();
    let last_at_top = use_mut_ref(|| None);
    use_effect_with((reveal, height > 0, row_height), move |_| {
        let (Some(list), Some((_, row))) = (list.cast::<Element>().filter(|_| height > 0), reveal) else { return };
        // A row that has been at the top does not come back each time that another has been revealed.
        if to_top && last_at_top.replace(Some((reveal, row_height))) == Some((reveal, row_height)) {
            return;
        }
        let element = list.query_selector(&format!(":scope.short > div > :nth-child({})", row + 1)).ok().flatten();
        let top =
            element.map_or(row * row_height, |it| it.unchecked_into::<HtmlElement>().offset_top().max(0) as usize);
        let scrolled = list.scroll_top().max(0) as usize;
        if to_top {
            list.set_scroll_top(top as i32);
        } else if top < scrolled || top + row_height > scrolled + height {
            list.set_scroll_top(top.saturating_sub(height / 3) as i32);
        }
    });
    let setter = top_row.setter();
    let onscroll = move |event: Event| {
        if count > SHORT {
            setter.set(event.target_unchecked_into::<Element>().scroll_top().max(0) as usize / row_height);
        }
    };
    let first = if count > SHORT { top_row.saturating_sub(MARGIN).min(count) } else { 0 };
    let end = if count > SHORT { (first + height / row_height + 2 * MARGIN).min(count) } else { count };
    let style =
        format!("--row:{row_height}px;min-height:{}px;padding-top:{}px", count * row_height, first * row_height);
    html! {
        <div ref={node} class={classes!("long-list", class, (count <= SHORT).then_some("short"))} tabindex="0" {onscroll}>
            <div {style}>{ for (first..end).map(|index| props.row.emit(index)) }</div>
        </div>
    }
}
