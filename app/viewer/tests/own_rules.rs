//! The user's own rules: their verdicts, where they travel, and the ways to start one.

mod browser;
mod common;

use browser::{Storage, Tab};
use common::workers::Workers;
use lanescope_core::trace::{Proof, Review};
use lanescope_viewer::protocol::{Format, Position, Reply, Request, Seed, Wanted};
use lanescope_viewer::review;
use lanescope_viewer::state::{Action, Judgement, RulePane, drafts};

const MASK: &str = "Name: mask\nPre: isPowerOf2(C)\n%r = urem %x, C\n=>\n%r = and %x, C - 1\n";
const UNGUARDED: &str = "Name: mask\nurem %x, C => %x & (C - 1)\n";

fn remainder(divisor: u32) -> String {
    format!("define i32 @f(i32 %x) {{\n  %r = urem i32 %x, {divisor}\n  ret i32 %r\n}}\n")
}

fn tab_with(storage: &Storage, source: &str, rules: &str) -> Tab {
    let mut tab = Tab::open(storage, None);
    tab.paste(source);
    tab.type_rules(rules);
    tab.study();
    tab
}

fn review(tab: &Tab, index: usize) -> &Review {
    match tab.state.judgements()[index].1 {
        Judgement::Reviewed(review) => review,
        other => panic!("{other:?}"),
    }
}

fn firings(tab: &Tab, id: &str) -> Vec<Position> {
    tab.state.activity(id).unwrap().0
}

fn select_line(tab: &mut Tab, line: u32) -> u32 {
    tab.answer(Request::Find { step: 0, wanted: Wanted::SourceLine(line), after: None });
    tab.settle();
    tab.state.selection().unwrap().node
}

fn export(tab: &mut Tab, format: Format) -> String {
    let request = tab.state.export(format);
    tab.answer(request.clone());
    let Some(Reply::Text(text)) = tab.state.answer(&request) else { panic!("no export") };
    text.clone()
}

#[test]
fn a_rule_is_proved_fires_and_is_declined() {
    let mut tab = tab_with(&Storage::default(), &remainder(8), MASK);
    let (headline, rest) = review::verdict(review(&tab, 0));
    assert!(headline == "Proved" && rest.contains("`i8`"), "{headline}{rest}");
    assert_eq!(firings(&tab, "user.mask"), [Position::at(1)]);

    tab.type_text(&remainder(6));
    assert!(tab.state.activity("user.mask").is_none(), "that run is not the editor's");
    tab.settle();
    assert_eq!(tab.state.wanted_study(), None, "the verdict does not depend on the IR");
    let (fired, declined) = tab.state.activity("user.mask").unwrap();
    assert!(fired.is_empty());
    tab.act(Action::Go(declined[0]));
    tab.settle();
    assert!(tab.state.frame().unwrap().refusal().unwrap().reason.contains("isPowerOf2"));
}

#[test]
fn a_wrong_rule_runs_under_a_warning_until_it_is_switched_off() {
    let mut tab = tab_with(&Storage::default(), &remainder(6), UNGUARDED);
    let found = review(&tab, 0);
    let Proof::Wrong(example) = &found.proof else { panic!("{found:?}") };
    assert!(review::counterexample(found, example).contains("`%x = "));
    assert_eq!(tab.state.wrong_rules(), ["user.mask"]);
    let effect = review::effect(tab.state.effect("user.mask").unwrap(), tab.state.overview().unwrap());
    assert!(effect.starts_with("Assembly: 3 instructions with it"), "{effect}");
    tab.prove();
    assert_eq!(tab.state.failures().collect::<Vec<_>>(), [1]);

    tab.act(Action::ToggleRule("user.mask".into()));
    tab.study();
    assert!(tab.state.wrong_rules().is_empty() && firings(&tab, "user.mask").is_empty());
    assert!(tab.state.notes().all(|note| !note.contains("user.mask")));
}

#[test]
fn a_verdict_is_only_ever_that_of_the_text_in_the_editor() {
    let mut tab = tab_with(&Storage::default(), &remainder(8), "");
    tab.type_rules(MASK);
    tab.study_once();
    let request = Request::Study(tab.state.wanted_study().unwrap());
    let proved = Workers::default().answer(0, &request, None);
    tab.study();
    assert_eq!(review(&tab, 0).proof, Proof::Proved);

    tab.type_rules(UNGUARDED);
    for _ in ["before the text is read", "after it"] {
        tab.act(Action::Answered(0, Box::new((request.clone(), proved.clone()))));
        assert_eq!(tab.state.judgements()[0].1, Judgement::Pending);
        tab.study_once();
    }
    assert!(matches!(review(&tab, 0).proof, Proof::Wrong(_)));
}

#[test]
fn errors_and_fights_are_found_while_the_ir_does_not_compile() {
    let rules = "Name: a\n%x * 2 => %x << 1\n\nName: b\n%x << 1 => %x * 2\n\nName: c\n%x + 0 => %y\n";
    let tab = tab_with(&Storage::default(), "define oops", rules);
    assert_eq!(review::fight(&review(&tab, 0).fights[0]), "`user.a` and `user.b` undo each other.");
    let Judgement::Malformed(error) = tab.state.judgements()[2].1 else { panic!("`%y` is not bound") };
    assert_eq!(error.span.unwrap().position(rules), (8, 11));
}

#[test]
fn a_prover_that_dies_leaves_no_verdict_and_can_be_asked_again() {
    let mut tab = tab_with(&Storage::default(), &remainder(8), "");
    tab.type_rules(MASK);
    for _ in ["reading", "reviewing"] {
        let request = Request::Study(tab.state.wanted_study().unwrap());
        tab.act(Action::Answered(0, Box::new((request, Reply::Failed(lanescope_core::Diagnostic::new("gone"))))));
        assert_eq!(tab.state.wanted_study(), None);
        let is_failed = matches!(tab.state.judgements()[..], [(_, Judgement::Failed(_))]);
        assert!(is_failed || tab.state.study_failure().is_some());
        tab.act(Action::StudyAgain);
        assert!(tab.study_once());
    }
    assert_eq!(review(&tab, 0).proof, Proof::Proved);
}

#[test]
fn rules_travel_in_drafts_history_links_traces_and_reports() {
    let storage = Storage::default();
    let mut tab = tab_with(&storage, &remainder(8), MASK);
    let has_mask = |tab: &mut Tab| {
        tab.settle();
        tab.state.overview().unwrap().rule_of(1).unwrap().id == "user.mask"
    };
    assert!(has_mask(&mut Tab::open(&storage, None)));
    assert!(has_mask(&mut Tab::open(&Storage::default(), Some(tab.state.fragment()))));
    let report = export(&mut tab, Format::Markdown { url: String::new() });
    assert!(report.contains(MASK) && report.contains("--rules rules.txt"), "{report}");

    let trace = export(&mut tab, Format::Trace);
    tab.open_file("t.json", &trace);
    assert!(has_mask(&mut tab) && tab.state.has_engine() && !tab.state.has_rule_pane());
    tab.go(-1);
    tab.reload();
    assert!(has_mask(&mut tab) && tab.state.shows_rule_editor());
}

#[test]
fn typed_rules_outlast_other_ir_other_options_and_an_empty_editor() {
    let storage = Storage::default();
    let mut tab = Tab::open(&storage, None);
    assert!(!tab.state.has_rule_pane());
    let (example, stale_options) = (tab.state.document.id, tab.state.document.options.clone());
    tab.type_rules(MASK);
    tab.act(Action::Options(stale_options));
    tab.paste(&remainder(8));
    tab.type_text("");
    assert_eq!(Tab::open(&storage, None).state.document.options.rules, MASK);

    // A keystroke that crossed with the paste.
    tab.act(Action::EditRules(example, UNGUARDED.into()));
    assert_eq!(tab.state.document.options.rules, MASK);
    assert_eq!(drafts::all(&*tab.state.host)[0].options.rules, UNGUARDED);

    tab.type_rules("");
    assert!(tab.state.shows_rule_editor());
    tab.act(Action::RulePane(RulePane::Folded));
    assert!(!tab.state.has_rule_pane());
}

#[test]
fn a_rule_starts_from_a_node_a_step_or_a_pair() {
    let mut tab = tab_with(&Storage::default(), &remainder(8), "; mine");
    let node = select_line(&mut tab, 2);
    for seed in [Seed::Step(1), Seed::Node { state: 0, node }] {
        tab.answer(tab.state.rule_starter(seed).unwrap());
        tab.study();
    }
    let rules = &tab.state.document.options.rules;
    assert!(rules.starts_with("; mine\n\nName: mine\n") && rules.contains("\n\nName: mine-2\n"), "{rules}");
    assert_eq!([0, 1].map(|index| &review(&tab, index).proof), [&Proof::Proved; 2]);
    assert_eq!(firings(&tab, "user.mine"), [Position::at(1)]);

    tab.act(Action::OpenText(include_str!("../../../static/examples/pair.multiply-to-shift.ll").into()));
    tab.settle();
    let pair = Seed::Pair(tab.state.pair().unwrap().pair.clone());
    for _ in ["once", "and not twice"] {
        tab.answer(tab.state.rule_starter(pair.clone()).unwrap());
        tab.study();
        assert_eq!((tab.state.listed_rules().len(), firings(&tab, "user.rule").len()), (1, 1));
    }
}

#[test]
fn why_nothing_fired_follows_the_rules_as_they_are_edited() {
    let mut tab = tab_with(&Storage::default(), &remainder(6), MASK);
    select_line(&mut tab, 2);
    assert_eq!(tab.state.wanted_why_not(), None);
    tab.act(Action::AskWhyNot(true));
    let miss = |tab: &mut Tab| {
        tab.settle();
        let request = tab.state.wanted_why_not().unwrap();
        tab.answer(request.clone());
        let Some(Reply::WhyNot(answer)) = tab.state.answer(&request) else { panic!("no answer") };
        answer.misses.iter().find(|miss| miss.rule == "user.mask").unwrap().clone()
    };
    let declined = miss(&mut tab);
    assert!(!declined.fires && declined.reason.contains("isPowerOf2"), "{declined:?}");
    tab.type_rules(UNGUARDED);
    assert!(miss(&mut tab).fires);
}
