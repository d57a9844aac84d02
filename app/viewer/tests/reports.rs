//! Bug reports and files hold the bug, wherever the user stands.

mod common;

use common::{Page, at};
use lanescope_core::trace::{Trace, Verdict};
use lanescope_core::{Options, Target};
use lanescope_viewer::library::{EXAMPLES, Setup};
use lanescope_viewer::protocol::{Analysis, Format, Overview, Place, Position, Reply, Side, Symptom};
use pulldown_cmark::{Event, Parser, Tag};

fn example(settings: &str) -> (Page, Overview, &'static Setup) {
    let setup = &EXAMPLES.iter().find(|example| example.setup.settings.contains(settings)).unwrap().setup;
    let mut page = Page::default();
    let overview = page.open(setup.source(), setup.options(), setup.place());
    (page, overview, setup)
}

fn markdown(page: &mut Page, position: Position) -> String {
    page.export(position, Format::Markdown { url: "https://example.org/#v1.A".into() })
}

#[test]
fn a_report_has_the_failed_check_from_any_step_and_names_the_function() {
    let (mut page, overview, _) = example("fsub-left-neutral");
    for step in [0, 1, overview.last_step()] {
        let report = markdown(&mut page, Position::at(step));
        assert!(report.contains("--function fsub_left --replay fsub-left-neutral"), "{report}");
        assert!(report.contains("Step 1 fails its check") && report.matches("### Step 1 of").count() == 1, "{report}");
    }
}

#[test]
fn a_report_on_a_refusal_describes_the_refusal() {
    let (mut page, overview, _) = example("declined=neon.post-increment");
    let report = markdown(&mut page, overview.landing.position);
    assert!(report.contains("`neon.post-increment` declined") && !report.contains("### Step"), "{report}");
}

#[test]
fn a_report_says_that_it_leaves_a_long_link_out() {
    let report = example("").0.export(Position::at(1), Format::Markdown { url: "x".repeat(9000) });
    assert!(report.contains("The link is left out: at 9000 characters") && !report.contains("xxx"));
}

#[test]
fn switches_that_make_the_code_worse_are_found_reported_and_reduced() {
    let (mut page, overview, setup) = example("shuffle-bitcast-order");
    let Reply::Regression(Some(found)) = page.ask(Analysis::Regression) else { panic!() };
    assert_eq!((found.rule.as_str(), found.default_rule.as_str()), ("bitcast.shuffle-to-extract", "cast.pair"));
    assert_eq!(overview.rule_of(found.step).unwrap().id, found.rule);
    let report = markdown(&mut page, Position::at(0));
    assert!(report.contains(&found.summary()) && report.contains("+\tpextrq"), "{report}");

    let padded = setup.source().replace(
        "%v) {\n",
        "%v, i32 %n, ptr %p) {\n  %a = mul i32 %n, %n\n  %b = xor i32 %a, 5\n  store i32 %b, ptr %p\n",
    );
    page.open(&padded, setup.options(), Place::Start);
    let Reply::Text(reduced) = page.ask(Analysis::Reduce(Symptom::Regression)) else { panic!() };
    assert!(!reduced.contains("store") && !reduced.contains("mul"), "{reduced}");
    page.open(&reduced, setup.options(), Place::Start);
    assert!(matches!(page.ask(Analysis::Regression), Reply::Regression(Some(again)) if again.rule == found.rule));
}

#[test]
fn any_switch_can_be_the_cause_and_a_harmless_one_is_none() {
    let (mut page, _, setup) = example("at=neon.post-increment");
    let mut regression_without = |rule: &str| {
        let mut options = setup.options();
        options.disabled.push(rule.into());
        page.open(setup.source(), options, Place::Start);
        let Reply::Regression(found) = page.ask(Analysis::Regression) else { panic!() };
        found.map(|found| found.default_rule)
    };
    assert_eq!(regression_without("neon.post-increment").as_deref(), Some("neon.post-increment"));
    assert_eq!(regression_without("cast.pair"), None);
}

#[test]
fn a_trace_of_a_miscompile_keeps_its_step_its_replay_and_its_fault() {
    let (mut page, _, _) = example("fsub-left-neutral");
    let saved = page.export(Position::at(3), Format::Trace);
    let plain = serde_json::to_string(&Trace::from_json(&saved).unwrap()).unwrap();
    // An engine that takes other steps cannot check these, and one that takes the same needs no record of the fault.
    let foreign = saved.replace("\"label\":\"fsub\"", "\"label\":\"fminus\"");
    for (file, step, has_engine) in [(&saved, 3, true), (&foreign, 3, false), (&plain, 1, true)] {
        let overview = page.open(file, Options::default(), Place::Highlight);
        assert_eq!(
            (overview.landing.position.step, overview.has_engine, overview.options.replays.len()),
            (step, has_engine, 1)
        );
        let Reply::Verdicts(verdicts) = page.ask(Analysis::Check { first: 1, last: 1 }) else { panic!() };
        assert!(matches!(verdicts[0].1, Verdict::Failed(_)));
    }
}

#[test]
fn a_trace_file_reopens_as_recorded() {
    let (mut page, live, _) = example("");
    let query = at(live.landing.position.step);
    let scene = page.frame(query.clone()).scene;
    let file = page.export(query.position, Format::Trace);
    let recorded = page.open(&file, Options::default(), Place::Highlight);
    assert!(recorded.recording.is_some());
    assert_eq!((recorded.steps, recorded.assembly), (live.steps, live.assembly));
    assert_eq!(page.frame(query.clone()).scene, scene);
    assert_eq!(page.export(query.position, Format::Trace), file);
}

#[test]
fn dot_follows_the_side_and_has_the_marks() {
    let (mut page, overview, _) = example("at=neon.post-increment");
    let mut has = |side| {
        let dot = page.export(overview.landing.position, Format::Dot(side));
        ["ld1", "insertelement", "forestgreen", "firebrick", "royalblue"].map(|word| dot.contains(word))
    };
    assert_eq!(has(Side::Both), [true; 5]);
    assert_eq!(has(Side::Before), [false, true, false, true, true]);
    assert_eq!(has(Side::After), [true, false, true, false, true]);
    let (mut page, overview, _) = example("declined=neon.post-increment");
    let dot = page.export(overview.landing.position, Format::Dot(Side::Both));
    assert!(dot.contains("darkorange") && !dot.contains("forestgreen"));
}

#[test]
fn saved_code_says_that_a_replay_is_on() {
    let code = example("fsub-left-neutral").0.export(Position::at(0), Format::Module);
    assert!(code.starts_with("/* The replay `fsub-left-neutral` is on"), "{code}");
}

#[test]
fn names_and_comments_stay_text_in_markdown_and_dot() {
    let source = "; ``` <script>alert(1)</script>\n; ````\ndefine i32 @\"f`<b>\\22\\0A\"(i32 %\"x\\22];\\0A`\\5C\") {
        %\"<script>\" = add i32 %\"x\\22];\\0A`\\5C\", 0\n  ret i32 %\"<script>\"\n}\n";
    let mut page = Page::default();
    page.open(source, common::options(Target::Neon, None), Place::Highlight);

    let markdown = markdown(&mut page, Position::at(1));
    let events: Vec<Event> = Parser::new(&markdown).collect();
    assert!(!events.iter().any(|event| matches!(event, Event::Html(_) | Event::InlineHtml(_))), "{markdown}");
    assert!(events.iter().any(|event| matches!(event, Event::Text(text) if **text == *source)), "{markdown}");
    assert_eq!(events.iter().filter(|event| matches!(event, Event::Start(Tag::CodeBlock(_)))).count(), 4, "{markdown}");

    let dot = page.export(Position::at(0), Format::Dot(Side::Both));
    assert!(dot.contains("<script>"));
    for line in dot.lines().filter(|line| line.contains("[label=")) {
        let unescaped = line.replace("\\\\", "").replace("\\\"", "");
        assert!(unescaped.matches('"').count() == 2 && unescaped.ends_with("\"];"), "{line}");
    }
}
