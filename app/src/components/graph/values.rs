//! The arguments that the function is run on.

use super::super::widgets::{button, prose, value_of};
use crate::keys;
use crate::state::{Action, use_engines, use_store};
use lanescope_core::trace::Parameter;
use yew::prelude::*;

#[component]
pub fn ValuesBar() -> Html {
    let (store, engines) = (use_store(), use_engines());
    let Some((inputs, overview)) = store.inputs.as_ref().zip(store.overview()) else { return Html::default() };
    let field = |(index, (parameter, value)): (usize, (&Parameter, &String))| {
        let inputs = inputs.clone();
        let oninput = store.with(move |event: InputEvent| {
            let mut inputs = inputs.clone();
            inputs.arguments[index] = value_of(&event);
            Action::Inputs(Some(inputs))
        });
        html! { <label title={parameter.ty.clone()}>{ &parameter.name }<input value={value.clone()} spellcheck="false" {oninput} /></label> }
    };
    let it = store.clone();
    html! {
        <div class="values" role="group" aria-label="Arguments">
            { for overview.parameters.iter().zip(&inputs.arguments).enumerate().map(field) }
            { button("Roll", Callback::from(move |_| keys::roll(&it, &engines))) }
            if let Some(fault) = store.frame.as_ref().and_then(|frame| frame.values_fault.as_ref()) { <p role="status">{ prose(fault) }</p> }
        </div>
    }
}
