//! The picture of a step that orders instructions or gives them registers: a listing, with its live ranges.

use super::super::long_list::{LongList, fingerprint, line_height};
use super::super::widgets::{classes_of, pointing};
use crate::store::{Store, use_store};
use lanescope_core::trace::{EntryKind, Listing, LiveRange, NodeId, Reasoning};
use lanescope_viewer::protocol::Spotlight;
use lanescope_viewer::state::{Action, Part};
use std::fmt::Write;
use yew::prelude::*;

pub fn listing(store: &Store) -> Option<&Listing> {
    match store.frame()?.account.as_ref()?.reasoning.as_ref()? {
        Reasoning::Schedule(listing) | Reasoning::Allocation(listing) => Some(listing),
        _ => None,
    }
}

/// The width of a register's column, in pixels.
fn pitch(store: &Store) -> usize {
    if store.presenting { 20 } else { 14 }
}

#[component]
pub fn Chart() -> Html {
    let store = use_store();
    let Some(listing) = listing(&store) else { return Html::default() };
    let has_ranges = !listing.places.is_empty();
    let (name, remarks) = if has_ranges { ("Live ranges", "") } else { ("Order", "Why here") };
    let spotlight = store.spotlight();
    let selected = store.selection().map(|selection| selection.node);
    let reveal =
        listing.entries.iter().position(|entry| selected.is_some() && entry.node == selected).map(|row| (0, row));
    let shown = (store.run_number(), has_ranges, spotlight.node, spotlight.line);
    let it = store.clone();
    let row = move |index: usize| row(&it, index);
    html! {
        <div class="chart" role="group" aria-label={name} style={format!("--pitch:{}px", pitch(&store))}>
            <div class="chart-head code">
                <span class="chart-text">{ if has_ranges { "Instruction" } else { "In order" } }</span>
                { for listing.places.iter().map(|place| html! { <span class="place">{ place }</span> }) }
                <span class="chart-remark">{ remarks }</span>
            </div>
            <LongList class="code" count={listing.entries.len()} row_height={line_height(&store) + 2} {row} {reveal} depends_on={fingerprint(shown)} />
        </div>
    }
}

fn row(store: &Store, index: usize) -> Html {
    let Some((listing, account)) = listing(store).zip(store.frame().and_then(|frame| frame.account.as_ref())) else {
        return Html::default();
    };
    let (entry, (name, line)) = (&listing.entries[index], &account.entries[index]);
    let ranges = html! { if !listing.places.is_empty() { { ranges(store, listing, index as u32) } } };
    if entry.kind == EntryKind::Label {
        return html! { <div key={index} class="line directive"><span class="chart-text">{ format!("{}:", entry.text) }</span>{ ranges }</div> };
    }
    let marks = [
        (store.spotlight().covers(entry.node, None), "lit"),
        (entry.kind == EntryKind::Copy, "copy"),
        (matches!(entry.kind, EntryKind::Spill | EntryKind::Reload), "spill"),
    ];
    let (onmouseenter, onmouseleave) = pointing(store, Part::Graph, Spotlight { node: entry.node, line: *line });
    html! {
        <button key={index} class={classes_of("line", &marks)} onclick={store.on(Action::Select(entry.node))} {onmouseenter} {onmouseleave}>
            <span class="chart-text">
                <span class="operation">{ &entry.text }</span>
                if entry.kind == EntryKind::Instruction { { " " }<span class="variable">{ name }</span> }
            </span>
            { ranges }
            <span class="chart-remark">{ &entry.remark }</span>
        </button>
    }
}

/// One row's slice of the ranges. A range runs from the dot where it is written down to where it is last read.
fn ranges(store: &Store, listing: &Listing, row: u32) -> Html {
    let (pitch, height) = (pitch(store), line_height(store) + 2);
    let is_label = listing.entries[row as usize].kind == EntryKind::Label;
    let lit: Option<NodeId> = store.spotlight().node;
    let (mut bars, mut lit_bars, mut dots) = (String::new(), String::new(), String::new());
    let crosses = |range: &&LiveRange| (range.first..=range.last).contains(&row);
    for range in listing.ranges.iter().filter(crosses) {
        let x = range.place as usize * pitch + pitch / 2;
        let top = if range.first == row { height * 2 / 3 } else { 0 };
        let bottom = if range.last == row && !range.lives_on { top.max(height / 4) } else { height };
        let data = if lit.is_some() && range.node == lit { &mut lit_bars } else { &mut bars };
        let _ = write!(data, "M{x} {top}V{bottom}");
        if range.first == row && !is_label {
            let _ = write!(dots, "M{x} {top}h0");
        }
    }
    html! {
        <svg class="ranges" width={(listing.places.len() * pitch).to_string()} height={height.to_string()} aria-hidden="true">
            <path d={bars} /><path class="lit" d={lit_bars} /><path class="dots" d={dots} />
        </svg>
    }
}
