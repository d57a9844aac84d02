//! A pair of functions: its verdict, its picture, and the ways to and from it.

mod browser;
mod common;

use browser::{Storage, Tab};
use lanescope_core::Options;
use lanescope_core::link::Link;
use lanescope_core::trace::Proof;
use lanescope_viewer::library::LESSONS;
use lanescope_viewer::protocol::{Analysis, Reply, Request, Symptom};
use lanescope_viewer::radix::Radix;
use lanescope_viewer::scene::{Outcome, SceneNode};
use lanescope_viewer::state::{Action, Move, Standing};
use lanescope_viewer::verdict::{self, Table};
use pulldown_cmark::{Event, Parser};

const WRONG: &str = include_str!("../../../static/examples/wrong-pair.ll");
const TWO_PAIRS: &str = include_str!("../../../static/examples/pair.select-to-and.ll");
const LANES: &str = include_str!("../../../static/examples/pair.multiply-to-shift.ll");
const DIVISION: &str = include_str!("../../../static/examples/pair.hoist-division.ll");

fn pasted(text: &str) -> Tab {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(text);
    tab.settle();
    tab
}

fn decided(text: &str) -> Tab {
    let mut tab = pasted(text);
    tab.prove();
    tab
}

fn standing(tab: &Tab) -> Standing<'_> {
    tab.state.standing(tab.state.pair().unwrap())
}

fn headline(tab: &Tab) -> &'static str {
    let Standing::Decided(verification) = standing(tab) else { panic!("{:?}", standing(tab)) };
    verdict::headline(verification)
}

fn node<'a>(tab: &'a Tab, half: usize, label: &str) -> &'a SceneNode {
    tab.state.half(half).unwrap().scene.nodes.iter().find(|node| node.label == label).unwrap()
}

fn values(tab: &Tab, half: usize) -> Vec<String> {
    tab.state.half(half).unwrap().scene.nodes.iter().map(|node| node.value.join(" ")).collect()
}

fn marked_lane(node: &SceneNode) -> Option<&str> {
    node.marked_lane.map(|place| &node.value[place.line][place.column..][..place.length])
}

fn report(tab: &mut Tab) -> String {
    let request = tab.state.export(tab.state.report("https://example.org/#v1.A".into()));
    tab.answer(request.clone());
    let Some(Reply::Text(text)) = tab.state.answer(&request) else { panic!() };
    text.clone()
}

#[test]
fn a_pair_is_drawn_before_the_prover_answers_and_then_gets_its_counterexample() {
    let mut tab = pasted(WRONG);
    assert_eq!((standing(&tab), values(&tab, 0)), (Standing::Pending, vec![String::new(); 4]));
    assert_eq!((tab.state.wanted_check(), tab.state.destination(Move::Next)), (None, None));
    let code = |half| tab.state.half(half).unwrap().code.rows.len();
    assert!(code(0) > code(1) && code(1) > 0);

    tab.prove();
    assert_eq!(headline(&tab), "Wrong");
    assert_eq!(values(&tab, 0), ["127", "-128", "0", "0"]);
    let returns = [0, 1].map(|half| node(&tab, half, "ret")).map(|node| (marked_lane(node), node.outcome));
    assert_eq!(returns, [(Some("0"), Outcome::Reached), (Some("1"), Outcome::Wrong)]);
}

#[test]
fn a_verdict_never_outlasts_its_text() {
    let mut tab = decided(WRONG);
    tab.type_text(&WRONG.replace("add i8", "add ns i8"));
    assert_eq!(standing(&tab), Standing::Pending);
    tab.settle();
    assert_eq!((standing(&tab), tab.state.wanted_proof()), (Standing::Outdated, None));

    tab.type_text(&WRONG.replace("add i8", "add nsw i8"));
    tab.settle();
    assert_eq!(standing(&tab), Standing::Pending);
    tab.prove();
    assert_eq!((headline(&tab), values(&tab, 0).concat()), ("Proved", String::new()));
}

#[test]
fn the_first_wrong_lane_is_marked_on_both_graphs_and_has_its_column() {
    let tab = decided(LANES);
    let marks = [(0, "parameter"), (0, "mul"), (0, "ret"), (1, "shl"), (1, "ret")];
    let marks = marks.map(|(half, label)| marked_lane(node(&tab, half, label)).unwrap());
    assert_eq!(marks, ["1", "-128", "-128", "poison", "poison"]);

    let Standing::Decided(verification) = standing(&tab) else { panic!() };
    let Proof::Wrong(example) = &verification.proof else { panic!() };
    assert!(verdict::sentences(verification).0.ends_with("the result differs in lane 2."));
    let table = Table::of(verification, example, &tab.state.half(0).unwrap().result_types, Radix::Hex);
    let column: Vec<&str> = table.arguments.iter().chain(&table.outcomes).map(|row| row.cells[2].as_str()).collect();
    assert_eq!((table.lanes.clone(), column), (0..4, vec!["0x01", "0x80", "poison"]));
}

#[test]
fn a_wrong_member_of_an_aggregate_is_marked_among_the_others() {
    let function = |name, lane| {
        let result = format!("{{ i8, <2 x i8> }} {{ i8 5, <2 x i8> <i8 6, i8 {lane}> }}");
        format!("define {{ i8, <2 x i8> }} @{name}() {{\n  ret {result}\n}}\n")
    };
    let tab = decided(&(function("src", 7) + &function("tgt", 8)));
    assert_eq!(values(&tab, 1), ["5 6 8"]);
    assert_eq!([0, 1].map(|half| marked_lane(node(&tab, half, "ret"))), [Some("7"), Some("8")]);
}

#[test]
fn undefined_behaviour_is_marked_where_it_happens() {
    let tab = decided(DIVISION);
    assert_eq!([0, 1].map(|half| node(&tab, half, "udiv").outcome), [Outcome::Unreached, Outcome::Wrong]);
    let Standing::Decided(verification) = standing(&tab) else { panic!() };
    assert!(verdict::sentences(verification).0.contains("undefined behaviour where the source has none"));
}

#[test]
fn a_difference_in_memory_is_told_in_bytes() {
    let function =
        |name, value| format!("define void @{name}(ptr %p) {{\n  store i16 {value}, ptr %p\n  ret void\n}}\n");
    let tab = decided(&(function("src", 0x100) + &function("tgt", 0x200)));
    let Standing::Decided(verification) = standing(&tab) else { panic!() };
    let (claim, _) = verdict::sentences(verification);
    assert!(claim.contains("the memory at") && claim.contains("differs in byte"), "{claim}");
}

#[test]
fn the_chosen_pair_is_decided_first_and_the_others_after_it() {
    let mut tab = pasted(TWO_PAIRS);
    let pairs = tab.state.pairs().to_vec();
    tab.act(Action::ShowPair("src_frozen".into()));
    tab.settle();
    assert_eq!(tab.state.wanted_proof(), Some(Analysis::Verify(pairs[1].clone()).into()));
    tab.prove();
    assert_eq!((headline(&tab), tab.state.half(1).unwrap().name.as_str()), ("Proved", "tgt_frozen"));
    tab.act(Action::ShowPair("src_plain".into()));
    tab.settle();
    assert_eq!(headline(&tab), "Wrong");
}

#[test]
fn functions_of_two_types_get_an_error_with_a_place() {
    let tab = decided(&WRONG.replace("@tgt(i8", "@tgt(i16"));
    assert!(matches!(standing(&tab), Standing::Refused(error) if error.span.is_some()));
    assert!(tab.state.half(0).is_none());
}

#[test]
fn stepping_takes_the_counterexample_along_and_back_returns_to_the_pair() {
    let mut tab = decided(WRONG);
    tab.act(Action::StepThrough("tgt".into()));
    tab.settle();
    assert_eq!((tab.state.pair(), tab.state.overview().unwrap().options.function.as_deref()), (None, Some("tgt")));
    assert_eq!(tab.state.inputs().unwrap().arguments, ["127"]);
    tab.type_text(&format!("{WRONG}\n"));
    tab.reload();
    tab.settle();
    assert_eq!(tab.state.pair(), None);
    tab.go(-1);
    tab.prove();
    assert_eq!(headline(&tab), "Wrong");
}

#[test]
fn an_edit_that_completes_a_pair_shows_it_even_in_a_link_to_a_step() {
    let link = Link::new(WRONG.replace("@tgt", "@tg"), Options::default());
    let mut tab = Tab::open(&Storage::default(), Some(link.to_url("")));
    tab.settle();
    tab.type_text(WRONG);
    tab.settle();
    assert!(tab.state.pair().is_some());
}

#[test]
fn a_link_holds_the_pair_and_its_counterexample_but_not_the_verdict() {
    let mut tab = pasted(&format!("{TWO_PAIRS}{WRONG}"));
    tab.act(Action::ShowPair("src".into()));
    tab.prove();
    let mut other = Tab::open(&Storage::default(), Some(tab.state.fragment()));
    other.settle();
    assert_eq!((standing(&other), values(&other, 0)), (Standing::Pending, values(&tab, 0)));
    other.prove();
    assert_eq!(other.state.pair(), tab.state.pair());
}

#[test]
fn a_link_that_names_no_pair_opens_at_a_step_and_other_input_gets_no_word_for_one() {
    let mut tab = Tab::open(&Storage::default(), Some(Link::new(WRONG, Options::default()).to_url("")));
    tab.settle();
    assert!(tab.state.pair().is_none() && tab.state.nearest_pair().is_some());
    assert_eq!(pasted(&WRONG.replace("@tgt", "@g")).state.link().unwrap().view, [""; 0]);
}

#[test]
fn inputs_of_a_link_that_do_not_suit_the_pair_are_left_out() {
    let mut link = decided(WRONG).state.link().unwrap();
    link.inputs.as_mut().unwrap().arguments = vec!["nonsense".into(), "1".into()];
    link.view = vec!["pair=gone".into()];
    let mut tab = Tab::open(&Storage::default(), Some(link.to_url("")));
    tab.settle();
    assert_eq!(values(&tab, 0).concat(), "");
}

#[test]
fn the_report_has_the_verdict_the_counterexample_and_both_listings() {
    let mut tab = pasted(WRONG);
    assert!(report(&mut tab).contains("### No verdict"));
    tab.prove();
    let report = report(&mut tab);
    assert!(report.contains("### Wrong") && report.contains("i8 %x = 127\n\n@src: 0\n@tgt: 1"), "{report}");
    assert!(report.contains(WRONG.trim_end()) && report.matches("```asm").count() == 2, "{report}");
}

#[test]
fn names_stay_text_in_the_report() {
    let name = |start: &str| format!("@\"{start}`<b>\\0A```\\0A<script>\"");
    let mut tab = decided(&WRONG.replace("@src", &name("src")).replace("@tgt", &name("tgt")));
    let report = report(&mut tab);
    assert!(report.contains("### Counterexample"), "{report}");
    assert!(!Parser::new(&report).any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{report}");
}

#[test]
fn a_reduced_pair_is_smaller_and_still_wrong() {
    let padded = LANES.replace("%x) {\n", "%p, <4 x i8> %q) {\n  %x = xor <4 x i8> %p, %q\n");
    let mut tab = decided(&format!("{padded}{TWO_PAIRS}"));
    let request = Request::from(Analysis::Reduce(Symptom::WrongPair(tab.state.pairs()[0].clone())));
    tab.answer(request.clone());
    let Some(Reply::Text(reduced)) = tab.state.answer(&request) else { panic!() };
    assert!(reduced.matches("define").count() == 2 && !reduced.contains("xor"), "{reduced}");
    assert_eq!(headline(&decided(reduced)), "Wrong");
}

#[test]
fn of_a_large_function_the_start_is_drawn() {
    let products: String = (1..=2000).map(|n| format!("%v{n} = mul i32 %v{}, %v0\n", n - 1)).collect();
    let function = |name| format!("define i32 @{name}(i32 %v0) {{\n{products}ret i32 %v2000\n}}\n");
    let tab = pasted(&(function("src") + &function("tgt")));
    let scene = &tab.state.half(1).unwrap().scene;
    assert_eq!((scene.nodes.len(), scene.total), (400, 2002));
}

#[test]
fn the_lesson_gets_the_verdicts_that_it_talks_about() {
    let lesson = LESSONS.iter().position(|lesson| lesson.id == "refinement").unwrap();
    let mut tab = Tab::open(&Storage::default(), None);
    let expected = ["Wrong", "Proved", "Wrong", "Wrong", "Proved", "Wrong", "Wrong", "Not proved"];
    for (page, expected) in expected.into_iter().enumerate() {
        tab.act(Action::OpenLesson(lesson, page));
        assert!(tab.state.is_laid_out_for_pair());
        tab.prove();
        assert_eq!(headline(&tab), expected, "page {page}");
    }
    tab.act(Action::Move(Move::NextPage));
    tab.prove();
    assert_eq!(tab.state.proof(tab.state.position.step), Some(&Proof::Proved));
}
