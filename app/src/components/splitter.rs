//! The handle between two panes. It sets a CSS variable, a share of its parent's size.

use super::widgets::{icon, icons};
use crate::browser;
use crate::host::Browser;
use crate::store::Store;
use lanescope_viewer::state::{Action, Host, Preference};
use web_sys::Element;
use yew::prelude::*;

/// The side of the parent that the resized pane is on.
#[derive(Clone, Copy, PartialEq)]
pub enum Edge {
    Left,
    Right,
    Bottom,
}

#[derive(PartialEq, Properties)]
pub struct Props {
    pub name: &'static str,
    pub label: &'static str,
    pub edge: Edge,
    /// In per cent.
    pub initial: f64,
}

#[component]
pub fn Splitter(&Props { name, label, edge, initial }: &Props) -> Html {
    let key = format!("size.{name}");
    let share = use_state(|| Browser.stored(&key).and_then(|text| text.parse().ok()).unwrap_or(initial));
    use_effect_with(*share, move |share| {
        browser::element("html")
            .inspect(|root| drop(root.style().set_property(&format!("--{name}"), &format!("{share}%"))));
    });
    let most = if edge == Edge::Bottom { 85.0 } else { 45.0 };
    let setter = share.setter();
    let resize = Callback::from(move |share: f64| {
        Browser.store(&key, &share.clamp(12.0, most).to_string());
        setter.set(share.clamp(12.0, most));
    });
    let onpointerdown = |event: PointerEvent| {
        event.prevent_default();
        event.target_unchecked_into::<Element>().set_pointer_capture(event.pointer_id()).ok();
    };
    let onpointermove = resize.filter_reform(move |event: PointerEvent| {
        let handle = event.target_unchecked_into::<Element>();
        let parent = handle
            .parent_element()
            .filter(|_| handle.has_pointer_capture(event.pointer_id()))?
            .get_bounding_client_rect();
        let (x, y) = (f64::from(event.client_x()), f64::from(event.client_y()));
        Some(
            100.0
                * match edge {
                    Edge::Left => (x - parent.left()) / parent.width(),
                    Edge::Right => (parent.right() - x) / parent.width(),
                    Edge::Bottom => (parent.bottom() - y) / parent.height(),
                },
        )
    });
    let now = *share;
    let onkeydown = resize.filter_reform(move |event: KeyboardEvent| {
        let change = match (event.key().as_str(), edge) {
            ("ArrowRight", Edge::Left) | ("ArrowLeft", Edge::Right) | ("ArrowUp", Edge::Bottom) => 2.0,
            ("ArrowLeft", Edge::Left) | ("ArrowRight", Edge::Right) | ("ArrowDown", Edge::Bottom) => -2.0,
            _ => return None,
        };
        event.prevent_default();
        Some(now + change)
    });
    let orientation = if edge == Edge::Bottom { "horizontal" } else { "vertical" };
    html! {
        <div class={classes!("splitter", orientation)} role="separator" tabindex="0" aria-label={label} aria-orientation={orientation}
            aria-valuenow={format!("{now:.0}")} {onpointerdown} onpointermove={move |event| { onpointermove.emit(event); }}
            onkeydown={move |event| { onkeydown.emit(event); }} ondblclick={resize.reform(move |_| initial)} />
    }
}

/// A tab on the edge of a column, which folds it away or brings it back.
pub fn fold_button(store: &Store, column: Preference) -> Html {
    let (is_left, is_folded) = (column == Preference::FoldLeft, store.prefers(column));
    let side = if is_left { "left" } else { "right" };
    let label = format!("{} the {side} column", if is_folded { "Show" } else { "Fold" });
    html! {
        <span class={format!("fold fold-{side}")}>
            <button aria-label={label.clone()} title={label} onclick={store.on(Action::Toggle(column))}>
                { icon(if is_left == is_folded { icons::NEXT } else { icons::PREVIOUS }) }
            </button>
        </span>
    }
}
