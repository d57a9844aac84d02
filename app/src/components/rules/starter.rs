//! A button that adds a rule to start from.

use super::super::widgets::button;
use crate::store::{use_engines, use_store};
use lanescope_viewer::protocol::Seed;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub label: &'static str,
    pub seed: Seed,
}

/// There is none unless the run on screen can take rules.
#[component]
pub fn Starter(Props { label, seed }: &Props) -> Html {
    let (store, engines) = (use_store(), use_engines());
    let Some(request) = store.rule_starter(seed.clone()) else { return Html::default() };
    button(*label, Callback::from(move |_| store.ask(&engines, request.clone())))
}
