//! What the worker answers, on the examples and lessons.

mod common;

use common::{Page, at};
use lanescope_core::Options;
use lanescope_core::link::Link;
use lanescope_core::trace::Verdict;
use lanescope_viewer::library::{EXAMPLES, LESSONS, Setup};
use lanescope_viewer::protocol::{Analysis, Input, Open, Place, Position, Query, Reply, Request, Wanted};

const COLLAPSE: &str = include_str!("../../../static/examples/shuffle-zeros.collapse.ll");

fn setups() -> impl Iterator<Item = &'static Setup> {
    EXAMPLES
        .iter()
        .map(|example| &example.setup)
        .chain(LESSONS.iter().flat_map(|lesson| &lesson.pages).map(|page| &page.setup))
        .filter(|setup| !setup.is_exercise())
}

#[test]
fn every_example_and_lesson_page_lands_where_it_points() {
    let mut faults = Vec::new();
    for setup in setups() {
        let (options, mut page) = (setup.options(), Page::default());
        let named = |key| setup.settings.matches(key).count();
        assert_eq!(
            (options.target.iter().count(), options.replays.len()),
            (named("target="), named("replay=")),
            "{setup:?}"
        );
        let overview = page.open(setup.source(), options.clone(), setup.place());
        let fails = match page.ask(Analysis::Check { first: 1, last: overview.last_step() }) {
            Reply::Verdicts(verdicts) => verdicts.iter().any(|(_, verdict)| matches!(verdict, Verdict::Failed(_))),
            _ => false,
        };
        let has_bad_replay = options.replays.iter().any(|replay| replay.name() != "shuffle-bitcast-order");
        let is_buggy = has_bad_replay || setup.file == "tenth-of-lane.visits.txt";
        let declined_instead = matches!(setup.place(), Place::Rule(_)) && overview.landing.position.declined.is_some();
        if overview.landing.missed || declined_instead || (fails || overview.problem.is_some()) != is_buggy {
            faults.push(format!("{setup:?}: {:?}, {:?}, check fails: {fails}", overview.landing, overview.problem));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_selection_passes_to_its_replacement_and_back() {
    let mut page = Page::default();
    let end = page.open(COLLAPSE, Options::default(), Place::End).landing.position.step;
    let Reply::Found(Some(out)) = page.ask(Request::Find { step: 0, wanted: Wanted::Text("%out".into()), after: None })
    else {
        panic!()
    };
    let last = page.frame(Query { selected: Some(out), ..at(end) }).selection.unwrap();
    assert!(last.state.is_some() && last.node != out, "{last:?}");
    let first = page.frame(Query { selected: Some(last.node), ..at(0) }).selection.unwrap();
    assert_eq!(first.node, out);
    let lanes: Vec<String> = first.lanes.unwrap().cells.iter().map(|cell| cell.text(false)).collect();
    assert_eq!(lanes, ["0", "a1", "0", "·"]);
}

#[test]
fn a_link_finds_its_step_under_another_rule_set_or_says_that_it_cannot() {
    let source = "define <4 x i32> @f(<4 x i32> %x, <4 x i32> %y) {
        %a = add <4 x i32> %x, zeroinitializer
        %b = bitcast <4 x i32> %y to <2 x i64>
        %c = bitcast <2 x i64> %b to <8 x i16>
        %d = bitcast <8 x i16> %c to <4 x i32>
        %e = mul <4 x i32> %a, %d
        ret <4 x i32> %e\n}";
    let mut page = Page::default();
    let step = page.open(source, Options::default(), Place::Rule("cast.pair".into())).landing.position.step;
    let name = page.frame(at(step)).name;
    let mut land_without = |rule: &str| {
        let mut options = Options::default();
        options.disabled = vec![rule.into()];
        let overview = page.open(source, options, Place::Linked(name.clone()));
        (
            overview.rule_of(overview.landing.position.step).is_some_and(|rule| rule.id == "cast.pair"),
            overview.landing.missed,
            overview.notes.len(),
        )
    };
    assert_eq!(land_without("gep.zero-size-index"), (true, false, 0));
    assert_eq!(land_without("no.such-rule"), (true, false, 1));
    assert_eq!(land_without("neutral.operand"), (true, true, 0));
    assert_eq!(land_without("cast.pair"), (false, true, 0));
}

#[test]
fn links_to_the_five_cases_are_short() {
    let cases = ["neutral.", "post-increment.", "shuffle-bitcast.", "shuffle-zeros.", "zero-size-gep."];
    let files = std::fs::read_dir("../../static/examples").unwrap().map(|entry| entry.unwrap());
    let files = files.filter(|file| {
        file.file_name()
            .to_str()
            .is_some_and(|name| name.ends_with(".ll") && cases.iter().any(|case| name.starts_with(case)))
    });
    let lengths: Vec<usize> = files
        .map(|file| {
            let (source, mut page) = (std::fs::read_to_string(file.path()).unwrap(), Page::default());
            let overview = page.open(&source, Options::default(), Place::Highlight);
            let mut link = Link::new(source, overview.options);
            (link.step, link.node) = (Some(page.frame(at(overview.landing.position.step)).name), Some(3));
            link.to_url("").len()
        })
        .collect();
    println!("{lengths:?}");
    assert!(lengths.len() == 10 && lengths.iter().all(|&length| length < 700));
}

#[test]
fn a_failed_compile_leaves_the_last_run_in_place() {
    let mut page = Page::default();
    page.open(COLLAPSE, Options::default(), Place::Input);
    let before = page.frame(Query::default()).scene.nodes;
    let reply = page.try_open("define i32 @f( {", Options::default(), Place::Input);
    assert!(matches!(reply, Reply::Failed(error) if error.span.is_some()));
    assert_eq!(
        page.frame(Query {
            selected: Some(u32::MAX),
            position: Position { step: 0, declined: Some(u32::MAX) },
            ..Query::default()
        })
        .scene
        .nodes,
        before
    );
}

#[test]
fn a_far_step_comes_at_once_and_its_lanes_when_asked_for_patiently() {
    let adds: String = (1..=4000).map(|n| format!("%v{n} = mul <4 x i32> %v{}, %v0\n", n - 1)).collect();
    let mut page = Page::default();
    let source = format!("define <4 x i32> @f(<4 x i32> %v0) {{\n{adds}ret <4 x i32> %v4000\n}}");
    assert!(page.open(&source, Options::default(), Place::End).last_step() > 4000);
    let Reply::Found(selected) = page.ask(Request::Find { step: 0, wanted: Wanted::Text("%v1".into()), after: None })
    else {
        panic!()
    };
    let mut lanes = |step, patient| {
        let frame = page.frame(Query { selected, patient, ..at(step) });
        (frame.lacks_lanes, frame.selection.unwrap().lanes.is_some())
    };
    assert_eq!([lanes(0, false), lanes(0, true), lanes(1, false)], [(true, false), (false, true), (false, true)]);
}

#[test]
fn previews_change_nothing_and_are_the_frames_that_follow() {
    for setup in EXAMPLES.iter().map(|example| &example.setup) {
        let (mut plain, mut eager) = (Page::default(), Page::default());
        let last = plain.open(setup.source(), setup.options(), Place::Input).last_step().min(25);
        eager.open(setup.source(), setup.options(), Place::Input);
        for step in (0..=last).chain((0..last).rev().step_by(3)) {
            let previews = [step + 4, step, step.saturating_sub(2)].map(|step| eager.ask(Request::Preview(at(step))));
            let frame = plain.frame(at(step));
            assert_eq!(eager.frame(at(step)), frame, "{setup:?} at {step}");
            assert_eq!(previews[1], Reply::Frame(frame.into()), "{setup:?} at {step}");
        }
    }
}

#[test]
fn a_request_about_another_run_is_refused() {
    let mut session = lanescope_viewer::Session::default();
    let open = Open { input: Input::Text(COLLAPSE.into()), options: Options::default(), place: Place::End, look: None };
    session.answer(7, Request::Open(open.into()), &mut || Ok(None));
    let mut is_answered = |run| matches!(session.answer(run, Request::Frame(at(1)), &mut || Ok(None)), Reply::Frame(_));
    assert_eq!([6, 7, 8].map(&mut is_answered), [false, true, false]);
}
