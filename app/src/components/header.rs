//! The bar at the top.

use super::widgets::{button, icon_button, icons, value_of};
use crate::state::{Action, Dialog, Load, Store, use_store};
use crate::{address, drafts};
use lanescope_core::Target;
use lanescope_viewer::library::EXAMPLES;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[component]
pub fn Header() -> Html {
    let store = use_store();
    let open = |dialog| store.on(Action::Dialog(Some(dialog)));
    let brand = html! { <h1><img src="icon.svg" alt="" width="22" height="22" />{ "Lanescope" }</h1> };
    if store.embedded {
        let href = address::current(&store);
        return html! { <header>{ brand }<span class="spacer" /><a {href} target="_blank" rel="noopener">{ "Open in full" }</a></header> };
    }
    let varied = store.options.disabled.len() + store.options.replays.len();
    html! {
        <header>
            { brand }
            <Examples />
            { functions(&store) }
            if !store.is_imported() { { targets(&store) } }
            if store.file.is_none() {
                <button onclick={open(Dialog::Rules)}>
                    { "Rules" }
                    if varied > 0 { <span class="badge" title="Rules switched off, and replays switched on">{ varied }</span> }
                </button>
            }
            <span class="spacer" />
            { button("Learn", open(Dialog::Learn)) }
            <button class="primary" onclick={open(Dialog::Share)} disabled={store.run.is_none()}>{ "Share" }</button>
            <span class="tools">
                { icon_button("Presentation mode", icons::PRESENT, store.on(Action::TogglePresenting)) }
                { icon_button("Light or dark theme", icons::THEME, store.on(Action::ToggleTheme)) }
                { icon_button("Keyboard shortcuts", icons::KEYS, open(Dialog::Keys)) }
            </span>
        </header>
    }
}

#[component]
fn Examples() -> Html {
    let store = use_store();
    let drafts = use_memo((store.loads, store.file.is_some()), |_| {
        drafts::all().iter().map(|draft| (draft.id, draft.title())).collect::<Vec<_>>()
    });
    let others: Vec<_> = drafts.iter().filter(|(id, _)| Some(*id) != store.draft || store.file.is_some()).collect();
    let onchange = move |event: Event| {
        let value = value_of(&event);
        let select = event.target_unchecked_into::<HtmlSelectElement>();
        select.set_value("");
        select.blur().ok();
        let example = EXAMPLES.iter().find(|example| example.title == value).map(|example| Load::setup(&example.setup));
        let draft = || drafts::all().into_iter().find(|draft| draft.id.to_string() == value).map(Load::draft);
        example.or_else(draft).into_iter().for_each(|load| store.visit(load));
    };
    html! {
        <select aria-label="Examples" class="examples" {onchange}>
            <option value="" selected=true hidden=true>{ "Examples" }</option>
            if !others.is_empty() {
                <optgroup label="Your drafts">
                    { for others.iter().map(|(id, title)| html! { <option value={id.to_string()}>{ title }</option> }) }
                </optgroup>
            }
            { for EXAMPLES.chunk_by(|a, b| a.topic == b.topic).map(|examples| html! {
                <optgroup label={examples[0].topic}>
                    { for examples.iter().map(|example| html! { <option value={example.title}>{ example.title }</option> }) }
                </optgroup>
            }) }
        </select>
    }
}

fn functions(store: &Store) -> Html {
    let Some(overview) = store.overview() else { return Html::default() };
    let current = overview.options.function.clone().unwrap_or_default();
    let names = if store.is_live() || store.is_imported() { overview.functions.clone() } else { vec![current.clone()] };
    let options = store.options.clone();
    let onchange = store.with(move |event: Event| {
        let mut options = options.clone();
        options.function = Some(value_of(&event));
        Action::Options(options)
    });
    html! { <Choice label="Function" {names} {current} {onchange} /> }
}

fn targets(store: &Store) -> Html {
    let shown = store.overview().and_then(|overview| overview.options.target);
    let current = store.options.target.or(shown).unwrap_or(Target::Sse41);
    let targets = if store.file.is_some() { &[current] } else { Target::ALL };
    let options = store.options.clone();
    let onchange = store.with(move |event: Event| {
        let mut options = options.clone();
        options.target = Target::named(&value_of(&event));
        Action::Options(options)
    });
    let names: Vec<String> = targets.iter().map(|target| target.name().into()).collect();
    html! { <Choice label="Target" {names} current={current.name().to_string()} {onchange} /> }
}

#[derive(PartialEq, Properties)]
pub struct ChoiceProps {
    pub label: &'static str,
    pub names: Vec<String>,
    pub current: String,
    pub onchange: Callback<Event>,
}

/// A labelled select.
#[component]
pub fn Choice(props: &ChoiceProps) -> Html {
    let select = use_node_ref();
    let (node, current) = (select.clone(), props.current.clone());
    // Once the user has chosen, a select no longer heeds the `selected` attribute.
    use_effect(move || node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&current)));
    html! {
        <span class="choice">
            <span aria-hidden="true">{ props.label }</span>
            <select ref={select} aria-label={props.label} onchange={props.onchange.clone()}>
                { for props.names.iter().map(|name| html! { <option value={name.clone()}>{ name }</option> }) }
            </select>
        </span>
    }
}
