//! A sequence of LLVM's states in the page, and LLVM's code beside ours.

mod browser;
mod common;

use browser::{Storage, Tab};
use lanescope_core::trace::Proof;
use lanescope_viewer::protocol::{Comparison, Format, Place, Position, Reply};
use lanescope_viewer::state::{Action, Against, Pane, Rivals, View};

const WRONG: &str = include_str!("../../../static/examples/tenth-of-lane.visits.txt");
const DOUBLE: &str = "define i32 @f(i32 %x) {\n  %r = add i32 %x, %x\n  ret i32 %r\n}\n";

fn after(action: Action) -> Tab {
    let mut tab = Tab::open(&Storage::default(), None);
    act(&mut tab, action);
    tab
}

fn act(tab: &mut Tab, action: Action) {
    tab.act(action);
    tab.settle();
}

fn stranger(tab: &Tab) -> Tab {
    let mut other = Tab::open(&Storage::default(), Some(tab.state.fragment()));
    other.settle();
    other
}

fn compare(tab: &mut Tab, against: Option<Against>) {
    act(tab, Action::View(View { pane: Pane::Compare, against, ..View::default() }));
}

fn comparison(tab: &mut Tab) -> Comparison {
    let request = tab.state.wanted_comparison().unwrap();
    tab.answer(request.clone());
    match tab.state.answer(&request) {
        Some(Reply::Comparison(comparison)) => comparison.clone(),
        other => panic!("{other:?}"),
    }
}

#[test]
fn a_wrong_step_is_shown_and_stays_through_a_link_and_a_trace_file() {
    let mut tab = after(Action::OpenStates("dumps".into(), WRONG.into(), Place::Start));
    tab.prove();
    tab.settle();
    assert_eq!((tab.state.position.step, tab.state.proof(2)), (1, Some(&Proof::Proved)));
    assert!(tab.state.counterexample(1).is_some() && tab.state.frame().unwrap().trial.is_some());

    let linked = stranger(&tab);
    assert!(linked.state.is_sequence() && linked.state.notices.is_empty());
    assert_eq!(linked.state.frame().unwrap().state, tab.state.frame().unwrap().state);

    let request = tab.state.export(Format::Trace);
    tab.answer(request.clone());
    let Some(Reply::Text(json)) = tab.state.answer(&request).cloned() else { panic!("no trace") };
    tab.open_file("f.trace.json", &json);
    tab.settle();
    assert!(tab.state.is_sequence() && tab.state.has_engine());
}

#[test]
fn any_state_can_be_handed_to_our_compiler() {
    let mut tab = after(Action::OpenStates("dumps".into(), WRONG.into(), Place::Start));
    act(&mut tab, Action::Go(Position::at(2)));
    act(&mut tab, Action::Continue);
    assert!(tab.state.is_live() && !tab.state.overview().unwrap().assembly.is_empty());
    assert!(tab.editor_text().contains("udiv i16 %v1, 10"), "{}", tab.editor_text());
    tab.go(-1);
    tab.settle();
    assert!(tab.state.is_sequence() && tab.state.position.step == 2);
}

#[test]
fn dumps_in_a_draft_or_an_old_link_still_compile_and_offer_their_steps() {
    let tab = after(Action::OpenText(WRONG.into()));
    for state in [&tab.state, &stranger(&tab).state] {
        assert!(state.is_live() && state.overview().unwrap().has_versions);
    }
}

#[test]
fn a_test_is_compared_with_the_prefix_that_is_most_like_our_code() {
    let checks = "; A64-LABEL: f:\n; A64-NEXT: lsl w0, w0, #1\n; X64-LABEL: f:\n; X64-NEXT: leal (%rdi,%rdi), %eax\n";
    let mut tab = after(Action::OpenText(format!("{checks}{DOUBLE}").into()));
    compare(&mut tab, None);
    assert_eq!(comparison(&mut tab).prefix.as_deref(), Some("X64"));
    act(&mut tab, Action::Rivals(Rivals { prefix: Some("A64".into()), ..Rivals::default() }));
    let found = comparison(&mut stranger(&tab));
    assert_eq!(found.prefixes, ["A64", "X64"]);
    assert!(found.assembly[1].text.contains("lsl") && found.cost.unwrap().summary.contains("Neoverse"));
}

#[test]
fn pasted_and_pinned_code_outlast_edits_reloads_and_links() {
    let mut tab = after(Action::OpenText(DOUBLE.into()));
    compare(&mut tab, Some(Against::Pasted));
    assert_eq!(tab.state.wanted_comparison(), None);
    act(&mut tab, Action::Rivals(Rivals { pasted: "f:\n  lea eax, [rdi + rdi]\n  ret\n".into(), ..Rivals::default() }));
    assert_eq!(comparison(&mut stranger(&tab)).assembly.len(), 3);

    act(&mut tab, Action::Pin);
    tab.paste(&DOUBLE.replace("add", "mul"));
    tab.settle();
    tab.act(Action::Record);
    tab.reload();
    tab.settle();
    assert!(tab.state.document.rivals.pasted.contains("lea eax"));
    for tab in [&mut stranger(&tab), &mut tab] {
        let diff = format!("{:?}", comparison(tab).diff);
        assert!(diff.contains("Added(\"\\timul") && diff.contains("Removed("), "{diff}");
    }
}
