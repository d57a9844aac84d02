//! Proving the steps in the background.

mod browser;
mod common;

use browser::{Storage, Tab};
use common::Page;
use lanescope_core::trace::{Counterexample, Proof, Verdict};
use lanescope_core::{Diagnostic, Options};
use lanescope_viewer::Analyst;
use lanescope_viewer::library::EXAMPLES;
use lanescope_viewer::protocol::{
    Analysis, CHECKED_WHOLE, Format, Input, Open, Place, Position, Reply, Request, Symptom,
};
use lanescope_viewer::state::{Action, Halt, Tally};
use std::sync::atomic::{AtomicU32, Ordering};

const SUM: &str = "define i32 @f(i32 %x, i32 %y) {\n  %a = add i32 %x, 0\n  %b = mul i32 %a, %y\n  ret i32 %b\n}\n";

fn tab_with(text: &str) -> Tab {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(text);
    tab.settle();
    tab
}

fn prove(first: u32, last: u32) -> Request {
    Analysis::Prove { first, last }.into()
}

fn last_step(tab: &Tab) -> u32 {
    tab.state.overview().unwrap().last_step()
}

/// As if a worker had said so.
fn tell(tab: &mut Tab, request: Request, reply: Reply) {
    tab.act(Action::Answered(tab.state.run_number().unwrap(), Box::new((request, reply))));
}

fn tell_proof(tab: &mut Tab, step: u32, proof: Proof) {
    tell(tab, prove(step, step), Reply::Proofs(vec![(step, proof)]));
}

fn tell_verdict(tab: &mut Tab, step: u32, verdict: Verdict) {
    tell(tab, Analysis::Check { first: step, last: step }.into(), Reply::Verdicts(vec![(step, verdict)]));
}

fn counterexample() -> Counterexample {
    let mut example = Counterexample::default();
    example.inputs.arguments = vec!["123456789".into(), "1".into()];
    example.place = "the result".into();
    example
}

#[test]
fn the_step_on_screen_is_proved_first_and_no_step_twice() {
    let mut tab = tab_with(SUM);
    tab.act(Action::Go(Position::at(3)));
    for expected in [prove(3, 3), prove(1, 2), prove(4, last_step(&tab))] {
        assert_eq!(tab.state.wanted_proof().as_ref(), Some(&expected));
        tab.answer(expected);
    }
    assert_eq!(tab.state.wanted_proof(), None);
}

#[test]
fn each_step_is_counted_once_as_proved_or_as_held() {
    let mut tab = tab_with(SUM);
    let last = last_step(&tab);
    tab.answer(Analysis::Check { first: 1, last }.into());
    assert_eq!(tab.state.tally(), Tally { held: last as usize, ..Tally::default() });
    tab.prove();
    // The text that Emit writes is never proved.
    assert_eq!(tab.state.tally(), Tally { proved: last as usize - 1, held: 1, ..Tally::default() });
    assert!(matches!(tab.state.proof(last), Some(Proof::Unknown { .. })));
}

#[test]
fn of_a_very_long_run_only_the_step_on_screen_is_proved() {
    let products: String = (1..=CHECKED_WHOLE).map(|n| format!("%v{n} = mul i32 %v{}, %v0\n", n - 1)).collect();
    let mut tab = tab_with(&format!("define i32 @f(i32 %v0) {{\n{products}ret i32 %v{CHECKED_WHOLE}\n}}"));
    assert_eq!(tab.state.wanted_proof(), None);
    tab.act(Action::Go(Position::at(9)));
    assert_eq!(tab.state.wanted_proof(), Some(prove(9, 9)));
}

#[test]
fn proving_can_be_cancelled_and_resumed_and_an_edit_starts_it_again() {
    let mut tab = tab_with(SUM);
    tab.answer(prove(1, 2));
    tab.act(Action::CancelProving);
    assert!(tab.state.wanted_proof().is_none() && tab.state.wanted_check().is_some());
    tab.act(Action::ResumeProving);
    assert_eq!(tab.state.wanted_proof(), Some(prove(3, last_step(&tab))));

    tell(&mut tab, prove(3, 4), Reply::Failed(Diagnostic::new("out of memory")));
    assert_eq!((tab.state.halt(), tab.state.wanted_proof()), (Some(&Halt::Failed("out of memory".into())), None));
    tab.type_text(&SUM.replace("mul", "xor"));
    tab.settle();
    assert_eq!(tab.state.wanted_proof(), Some(prove(1, last_step(&tab))));
}

#[test]
fn a_failed_check_outranks_a_proof_in_either_order() {
    let mut tab = tab_with(SUM);
    tell_proof(&mut tab, 1, Proof::Proved);
    tell_verdict(&mut tab, 1, Verdict::Failed(counterexample()));
    tell_verdict(&mut tab, 2, Verdict::Failed(counterexample()));
    tell_proof(&mut tab, 2, Proof::Proved);
    assert_eq!(tab.state.tally(), Tally { failed: 2, ..Tally::default() });
}

#[test]
fn a_step_that_only_the_prover_finds_wrong_is_shown_reported_and_saved_as_failed() {
    let mut tab = tab_with(SUM);
    tell_verdict(&mut tab, 1, Verdict::Held { inputs: 64 });
    tell_proof(&mut tab, 1, Proof::Wrong(counterexample()));
    tell_verdict(&mut tab, 1, Verdict::Held { inputs: 64 });
    assert_eq!((tab.state.position.step, tab.state.inputs()), (1, Some(&counterexample().inputs)));
    assert_eq!(tab.state.tally(), Tally { failed: 1, ..Tally::default() });
    assert_eq!(tab.state.symptom_of(1), Symptom::Refuted("neutral.operand".into()));

    for format in [Format::Markdown { url: String::new() }, Format::Trace] {
        let request = tab.state.export(format);
        tab.answer(request.clone());
        assert!(matches!(tab.state.answer(&request), Some(Reply::Text(text)) if text.contains("123456789")));
    }
}

#[test]
fn a_refuted_step_is_reduced_with_the_prover() {
    let setup = &EXAMPLES.iter().find(|it| it.setup.settings.contains("fsub-left-neutral")).unwrap().setup;
    let mut page = Page::default();
    page.open(setup.source(), setup.options(), Place::Start);
    let Reply::Text(reduced) = page.ask(Analysis::Reduce(Symptom::Refuted("neutral.operand".into()))) else { panic!() };
    assert_eq!(reduced.matches("= fsub").count(), 1, "{reduced}");
}

#[test]
fn a_reply_comes_when_its_time_is_up_with_at_least_one_step() {
    static READINGS: AtomicU32 = AtomicU32::new(0);
    let steps_in_reply = |clock| {
        let mut analyst = Analyst::new(clock);
        let open = Open { input: Input::Text(SUM.into()), options: Options::default(), place: Place::End, look: None };
        analyst.answer(1, Request::Open(open.into()), &mut || Ok(None));
        let Reply::Proofs(proofs) = analyst.answer(1, prove(2, 5), &mut || Ok(None)) else { panic!() };
        proofs.into_iter().map(|(step, _)| step).collect::<Vec<_>>()
    };
    assert_eq!(steps_in_reply(|| 0.0), [2, 3, 4, 5]);
    assert_eq!(steps_in_reply(|| 60_000.0 * f64::from(READINGS.fetch_add(1, Ordering::Relaxed))), [2]);
}
