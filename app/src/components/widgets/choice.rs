//! A labelled select.

use std::rc::Rc;
use web_sys::HtmlSelectElement;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    /// Each value, with its text.
    pub options: Rc<Vec<(String, String)>>,
    pub current: AttrValue,
    pub onchange: Callback<Event>,
}

#[component]
pub fn Choice(props: &Props) -> Html {
    let select = use_node_ref();
    let (node, current) = (select.clone(), props.current.clone());
    // Once the user has chosen, a select no longer heeds the `selected` attribute.
    use_effect(move || node.cast::<HtmlSelectElement>().into_iter().for_each(|select| select.set_value(&current)));
    let options = use_memo(props.options.clone(), |options| -> Html {
        options.iter().map(|(value, text)| html! { <option value={value.clone()}>{ text }</option> }).collect()
    });
    html! {
        <span class="choice">
            <span aria-hidden="true">{ props.label }</span>
            <select ref={select} aria-label={props.label} onchange={props.onchange.clone()}>{ Html::clone(&options) }</select>
        </span>
    }
}

impl Choice {
    /// Options whose text is their value.
    pub fn plain<'a>(names: impl IntoIterator<Item = &'a str>) -> Rc<Vec<(String, String)>> {
        Rc::new(names.into_iter().map(|name| (name.into(), name.into())).collect())
    }
}
