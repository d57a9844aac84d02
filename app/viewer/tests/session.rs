//! What the worker answers, on the examples and lessons.

mod common;

use common::Page;
use lanescope_core::link::Link;
use lanescope_core::trace::Verdict;
use lanescope_core::{Options, Target};
use lanescope_viewer::library::{EXAMPLES, LESSONS, Setup};
use lanescope_viewer::protocol::{Format, Place, Query, Reply, Request, Wanted};
use lanescope_viewer::story::{Position, Row};
use pulldown_cmark::{Event, Parser, Tag};

const COLLAPSE: &str = include_str!("../../../static/examples/shuffle-zeros.collapse.ll");

fn setups() -> impl Iterator<Item = &'static Setup> {
    EXAMPLES
        .iter()
        .map(|example| &example.setup)
        .chain(LESSONS.iter().flat_map(|lesson| lesson.pages).map(|page| &page.setup))
}

fn export(page: &mut Page, step: u32, format: Format) -> String {
    match page.ask(Request::Export { step, format }) {
        Reply::Text(text) => text,
        other => panic!("{other:?}"),
    }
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
        let fails = match page.ask(Request::Check { first: 1, last: overview.last_step() }) {
            Reply::Verdicts(verdicts) => verdicts.iter().any(|(_, verdict)| matches!(verdict, Verdict::Failed(_))),
            _ => false,
        };
        let is_buggy = options.replays.iter().any(|replay| replay.name() != "shuffle-bitcast-order");
        let declined_instead = matches!(setup.place(), Place::Rule(_)) && overview.landing.declined.is_some();
        if overview.landing.missed || declined_instead || (fails || overview.problem.is_some()) != is_buggy {
            faults.push(format!("{setup:?}: {:?}, {:?}, check fails: {fails}", overview.landing, overview.problem));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_selection_passes_to_its_replacement_and_back() {
    let mut page = Page::default();
    let end = page.open(COLLAPSE, Options::default(), Place::End).landing.step;
    let Reply::Found(Some(out)) = page.ask(Request::Find { step: 0, wanted: Wanted::Text("%out".into()), after: None })
    else {
        panic!()
    };
    let last = page.frame(Query { step: end, selected: Some(out), ..Query::default() }).selection.unwrap();
    assert!(last.present && last.node != out, "{last:?}");
    let first = page.frame(Query { step: 0, selected: Some(last.node), ..Query::default() }).selection.unwrap();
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
    let step = page.open(source, Options::default(), Place::Rule("cast.pair".into())).landing.step;
    let name = page.frame(Query { step, ..Query::default() }).name;
    let mut land_without = |rule: &str| {
        let mut options = Options::default();
        options.disabled = vec![rule.into()];
        let overview = page.open(source, options, Place::Linked(name.clone()));
        (
            overview.rule_of(overview.landing.step).is_some_and(|rule| rule.id == "cast.pair"),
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
            (link.step, link.node) =
                (Some(page.frame(Query { step: overview.landing.step, ..Query::default() }).name), Some(3));
            link.to_url("").len()
        })
        .collect();
    println!("{lengths:?}");
    assert!(lengths.len() == 10 && lengths.iter().all(|&length| length < 700));
}

#[test]
fn names_and_comments_stay_text_in_markdown_and_dot() {
    let source = "; ``` <script>alert(1)</script>\n; ````\ndefine i32 @\"f`<b>\\22\\0A\"(i32 %\"x\\22];\\0A`\\5C\") {
        %\"<script>\" = add i32 %\"x\\22];\\0A`\\5C\", 0\n  ret i32 %\"<script>\"\n}\n";
    let mut page = Page::default();
    let mut options = Options::default();
    options.target = Some(Target::Neon);
    page.open(source, options, Place::Highlight);

    let markdown = export(&mut page, 1, Format::Markdown { url: "https://example.org/#v1.A".into() });
    let events: Vec<Event> = Parser::new(&markdown).collect();
    assert!(!events.iter().any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{markdown}");
    assert!(events.iter().any(|event| matches!(event, Event::Text(text) if **text == *source)), "{markdown}");
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Start(Tag::CodeBlock(_)))).count(), 4, "{markdown}");

    let dot = export(&mut page, 0, Format::Dot);
    assert!(dot.contains("<script>"));
    for line in dot.lines().filter(|line| line.contains("[label=")) {
        let unescaped = line.replace("\\\\", "").replace("\\\"", "");
        assert!(unescaped.matches('"').count() == 2 && unescaped.ends_with("\"];"), "{line}");
    }
}

#[test]
fn a_trace_file_reopens_as_recorded() {
    let mut page = Page::default();
    let live = page.open(COLLAPSE, Options::default(), Place::Highlight);
    let query = Query { step: live.landing.step, ..Query::default() };
    let scene = page.frame(query.clone()).scene;
    let file = export(&mut page, 0, Format::Trace);
    let recorded = page.open(&file, Options::default(), Place::Highlight);
    assert!(recorded.recording.is_some());
    assert_eq!((recorded.steps, recorded.assembly), (live.steps, live.assembly));
    assert_eq!(page.frame(query).scene, scene);
    assert_eq!(export(&mut page, 0, Format::Trace), file);
}

#[test]
fn a_failed_compile_leaves_the_last_run_in_place() {
    let mut page = Page::default();
    page.open(COLLAPSE, Options::default(), Place::Input);
    let before = page.frame(Query::default()).scene.nodes;
    let open = lanescope_viewer::protocol::Open {
        input: lanescope_viewer::protocol::Input::Text("define i32 @f( {".into()),
        options: Options::default(),
        place: Place::Input,
    };
    assert!(matches!(page.ask(Request::Open(open)), Reply::Failed(error) if error.span.is_some()));
    assert_eq!(
        page.frame(Query { selected: Some(u32::MAX), declined: Some(u32::MAX), ..Query::default() }).scene.nodes,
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
        let frame = page.frame(Query { step, selected, patient, ..Query::default() });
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
        let at = |step| Query { step, ..Query::default() };
        for step in (0..=last).chain((0..last).rev().step_by(3)) {
            let previews = [step + 4, step, step.saturating_sub(2)].map(|step| eager.ask(Request::Preview(at(step))));
            let frame = plain.frame(at(step));
            assert_eq!(eager.frame(at(step)), frame, "{setup:?} at {step}");
            assert_eq!(previews[1], Reply::Frame(frame.into()), "{setup:?} at {step}");
        }
    }
}

#[test]
fn stepping_stops_at_the_rows_of_the_list() {
    for setup in EXAMPLES.iter().map(|example| &example.setup) {
        let overview = Page::default().open(setup.source(), setup.options(), Place::Input);
        let shown = |step| overview.is_notable(step);
        let stops = overview.rows(shown, false).into_iter().filter_map(|row| match row {
            Row::Step(step) => Some(Position::at(step)),
            Row::Declined(row) => Some(Position { step: row.state, declined: Some(row.index) }),
            Row::Phase(_) | Row::Folded(_) => None,
        });
        let stops: Vec<Position> = stops.collect();
        for here in (0..=overview.last_step()).map(Position::at).chain(stops.clone()) {
            let expected = [stops.iter().rfind(|&&stop| stop < here), stops.iter().find(|&&stop| stop > here)];
            let found = [false, true].map(|forwards| overview.stop_beside(here, forwards, shown));
            assert_eq!(found, expected.map(Option::<&Position>::copied), "{setup:?} at {here:?}");
        }
    }
}
