//! The keyboard. One table serves the handler and the `?` sheet.

use crate::browser;
use crate::engine::Engines;
use crate::state::{Action, CameraCommand, Dialog, Move, Pane, Side, Store, View};
use lanescope_viewer::protocol::{Reply, Request};
use wasm_bindgen::JsCast;
use web_sys::{Element, KeyboardEvent};

pub struct Shortcut {
    pub keys: &'static [&'static str],
    pub title: &'static str,
    /// It is given the index of the key that was pressed.
    run: fn(&Store, &Engines, usize),
}

const fn key(keys: &'static [&'static str], title: &'static str, run: fn(&Store, &Engines, usize)) -> Shortcut {
    Shortcut { keys, title, run }
}

pub const GROUPS: &[(&str, &[Shortcut])] = &[
    (
        "Time",
        &[
            key(&["←", "→"], "Back, forward", |store, _, key| {
                store.dispatch(Action::Move([Move::Previous, Move::Next][key]))
            }),
            key(&[",", "."], "By one, routine or not", |store, _, key| {
                store.dispatch(Action::Move(Move::By([-1, 1][key])))
            }),
            key(&["[", "]"], "By a phase", |store, _, key| {
                store.dispatch(Action::Move([Move::PreviousPhase, Move::NextPhase][key]))
            }),
            key(&["Home", "End"], "To the input, to the end", |store, _, key| {
                store.dispatch(Action::Move([Move::First, Move::Last][key]))
            }),
            key(&["Space"], "Play or pause", |store, _, _| store.dispatch(Action::TogglePlay)),
            key(&["r"], "Unfold routine steps", |store, _, _| {
                store.dispatch(Action::View(View { routine: !store.view.routine, ..store.view }))
            }),
            key(&["s"], "Search the steps", |_, _, _| browser::focus("#step-search")),
        ],
    ),
    (
        "Graph",
        &[
            key(&["b"], "Before, change, after", |store, _, _| {
                store.dispatch(Action::View(View { side: next_side(store.view.side), ..store.view }))
            }),
            key(&["g", "d", "c"], "Graph, text diff, compare", |store, _, key| {
                store
                    .dispatch(Action::View(View { pane: [Pane::Graph, Pane::Diff, Pane::Compare][key], ..store.view }));
            }),
            key(&["+", "-", "f"], "Zoom in, out, to fit", |store, _, key| {
                store.dispatch(Action::Camera(
                    [CameraCommand::Zoom(1.25), CameraCommand::Zoom(0.8), CameraCommand::Fit][key],
                ));
            }),
            key(&["⇧←", "⇧→", "⇧↑", "⇧↓"], "Pan", |store, _, key| {
                let (x, y) = [(80.0, 0.0), (-80.0, 0.0), (0.0, 80.0), (0.0, -80.0)][key];
                store.dispatch(Action::Camera(CameraCommand::Pan(x, y)));
            }),
            key(&["/"], "Find a node", |_, _, _| browser::focus("#node-search")),
            key(&["j", "k"], "Select the next, previous node", |store, _, key| select_neighbour(store, key == 0)),
            key(&["v"], "Roll random values", |store, engines, _| roll(store, engines)),
        ],
    ),
    (
        "Page",
        &[
            key(&["e"], "Go to the editor", |_, _, _| browser::focus(".cm-content")),
            key(&["Esc"], "Leave a field, or drop the selection", |store, _, _| store.dispatch(Action::Select(None))),
            key(&["u", "l", "x"], "Rules, Learn, Share", |store, _, key| {
                store.dispatch(Action::Dialog([Dialog::Rules, Dialog::Learn, Dialog::Share].into_iter().nth(key)));
            }),
            key(&["p"], "Presentation mode", |store, _, _| store.dispatch(Action::TogglePresenting)),
            key(&["t"], "Light or dark", |store, _, _| store.dispatch(Action::ToggleTheme)),
            key(&["?"], "This sheet", |store, _, _| store.dispatch(Action::Dialog(Some(Dialog::Keys)))),
        ],
    ),
];

pub fn handle(store: &Store, engines: &Engines, event: &KeyboardEvent) {
    if event.default_prevented() || event.ctrl_key() || event.meta_key() || event.alt_key() || store.dialog.is_some() {
        return;
    }
    let name = key_name(event);
    let within = |selector| {
        event.target().and_then(|target| target.dyn_into::<Element>().ok()?.closest(selector).ok()?).is_some()
    };
    if within("input:not([type=checkbox]), textarea, .cm-editor") {
        if name == "Esc" {
            browser::focus("#stage");
        }
        return;
    }
    if within("select") && !matches!(name.as_str(), "←" | "→") || name == "Space" && within("button, summary, input")
    {
        return;
    }
    let mut shortcuts = GROUPS.iter().flat_map(|(_, shortcuts)| *shortcuts);
    if let Some((shortcut, index)) = shortcuts.find_map(|it| Some((it, it.keys.iter().position(|key| *key == name)?))) {
        event.prevent_default();
        (shortcut.run)(store, engines, index);
    }
}

fn key_name(event: &KeyboardEvent) -> String {
    let arrow = |arrow| format!("{}{arrow}", if event.shift_key() { "⇧" } else { "" });
    match event.key().as_str() {
        "ArrowLeft" => arrow('←'),
        "ArrowRight" => arrow('→'),
        "ArrowUp" => arrow('↑'),
        "ArrowDown" => arrow('↓'),
        " " => "Space".into(),
        "Escape" => "Esc".into(),
        "=" => "+".into(),
        other => other.into(),
    }
}

fn next_side(side: Side) -> Side {
    match side {
        Side::Both => Side::Before,
        Side::Before => Side::After,
        Side::After => Side::Both,
    }
}

/// In reading order.
fn select_neighbour(store: &Store, forwards: bool) {
    let mut nodes: Vec<_> = store.frame.iter().flat_map(|frame| &frame.scene.nodes).collect();
    nodes.sort_by_cached_key(|node| (node.rect.bottom, node.rect.left));
    if !forwards {
        nodes.reverse();
    }
    let selected = store.selection().map(|selection| selection.node);
    let next = nodes.iter().position(|node| Some(node.id) == selected).map_or(0, |index| index + 1);
    store.dispatch(Action::Select(nodes.get(next).or(nodes.first()).map(|node| node.id)));
}

pub fn roll(store: &Store, engines: &Engines) {
    let store = store.clone();
    engines.main.ask(Request::Roll { seed: (js_sys::Math::random() * 1e6) as u32 }, move |reply| {
        if let Reply::Inputs(inputs) = reply {
            store.dispatch(Action::Inputs(Some(inputs)));
        }
    });
}
