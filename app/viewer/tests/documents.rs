//! The page's state in a model browser: no text is lost, and no result is shown for another text.

mod browser;
mod common;

use browser::{Storage, Tab};
use common::Random;
use lanescope_core::link::Link;
use lanescope_core::{Options, Replay, Target};
use lanescope_viewer::library::{EXAMPLES, LESSONS, Setup};
use lanescope_viewer::protocol::{Input, Position, Reply};
use lanescope_viewer::state::{Action, Arrival, Kind, Move, Pane, Status, View, drafts};
use std::collections::BTreeSet;

fn function(name: &str, number: usize) -> String {
    format!("define i32 @{name}(i32 %x) {{\n  %y = add i32 %x, 0\n  %z = mul i32 %y, {number}\n  ret i32 %z\n}}\n")
}

fn example(settings: &str) -> &'static Setup {
    &EXAMPLES.iter().find(|example| example.setup.settings.contains(settings)).unwrap().setup
}

fn set_target(tab: &mut Tab, target: Target) {
    let mut options = tab.state.document.options.clone();
    options.target = Some(target);
    tab.act(Action::Options(options));
}

fn stored(tab: &Tab) -> Vec<String> {
    drafts::all(&*tab.state.host).into_iter().map(|draft| draft.source).collect()
}

fn open_draft(tab: &mut Tab, source: &str) {
    let id = drafts::all(&*tab.state.host).iter().find(|draft| draft.source == source).unwrap().id;
    tab.act(Action::OpenDraft(id));
}

/// A text with the options that the user gave it.
type Work = (String, Option<&'static str>, Vec<String>);

fn work(text: &str, options: &Options) -> Work {
    (text.into(), options.target.map(Target::name), options.disabled.clone())
}

struct World {
    storage: Storage,
    tabs: Vec<Tab>,
    random: Random,
    /// What the user has written, and not since written over in the same document.
    owed: BTreeSet<Work>,
    trace: &'static str,
    log: Vec<&'static str>,
}

impl World {
    fn turn(&mut self) {
        let index = self.random.below(self.tabs.len());
        let tab = &self.tabs[index];
        let before = tab.state.document.clone();
        let name = self.act(index);
        self.log.push(name);

        let after = &self.tabs[index].state.document;
        let (old, new) = (work(&before.text, &before.options), work(&after.text, &after.options));
        let is_same_document = before.id == after.id;
        match name {
            "edit" | "undo" | "redo" | "target" | "rule"
                if is_same_document && after.kind == Kind::Draft && old != new =>
            {
                self.owed.remove(&old);
                self.owed.insert(new);
            }
            "paste" => drop(self.owed.insert(new)),
            // Another tab may have changed the options of a text since, and then this one has both ways to go.
            "reload" if self.tabs.len() == 1 => {
                assert_eq!((new, &after.lesson), (old, &before.lesson), "{:?}", self.log)
            }
            _ => {}
        }
        self.owed.retain(|work| !work.0.trim().is_empty());
        self.check();
    }

    fn act(&mut self, index: usize) -> &'static str {
        const ACTS: [&str; 22] = [
            "edit", "edit", "paste", "paste", "undo", "undo", "redo", "example", "draft", "link", "trace", "lesson",
            "back", "back", "forward", "reload", "tab", "target", "rule", "compare", "reply", "settle",
        ];
        let (random, tab_count) = (&mut self.random, self.tabs.len());
        let tab = &mut self.tabs[index];
        let name = ACTS[random.below(ACTS.len())];
        let has_editor = tab.state.document.recording().is_none();
        match name {
            "edit" if has_editor => {
                let addition = ["; a\n", "; b\n", "; c\n", "define oops\n"][random.below(4)];
                tab.type_text(&format!("{}{addition}", tab.state.document.text));
            }
            "paste" if has_editor => tab.paste(&function(["f", "g"][random.below(2)], random.below(1000))),
            "undo" if has_editor => tab.undo(),
            "redo" if has_editor => tab.redo(),
            "example" => tab.act(Action::OpenExample(example(["fsub-left-neutral", "gep-zero-loop"][random.below(2)]))),
            "draft" => {
                let all = drafts::all(&*tab.state.host);
                all.get(random.below(all.len() + 1)).into_iter().for_each(|draft| tab.act(Action::OpenDraft(draft.id)));
            }
            "link" => {
                let source = stored(tab).pop().unwrap_or(function("linked", 3));
                let url = Link::new(source, common::options(Target::Ssse3, None)).to_url("https://example.org/");
                if random.below(2) == 0 { tab.act(Action::OpenLink(url)) } else { tab.navigate(&url) }
            }
            "trace" if has_editor => tab.open_file("f.trace.json", self.trace),
            "trace" => tab.act(Action::CloseFile),
            "lesson" => tab.act(Action::OpenLesson(LESSONS.len() - 1, random.below(2))),
            "back" => tab.go(-1),
            "forward" => tab.go(1),
            "reload" => tab.reload(),
            "tab" if tab_count < 3 => self.tabs.push(Tab::open(&self.storage, None)),
            "target" if has_editor => set_target(tab, [Target::Neon, Target::Sse2][random.below(2)]),
            "rule" if has_editor => tab.act(Action::ToggleRule("neutral.operand".into())),
            "compare" => tab.act(Action::View(View { pane: Pane::Compare, ..tab.state.view })),
            "reply" => (0..3).for_each(|_| tab.deliver(random.below(8))),
            "settle" => tab.settle(),
            _ => return "nothing",
        }
        name
    }

    fn check(&self) {
        let kept: BTreeSet<Work> =
            drafts::all(&*self.tabs[0].state.host).iter().map(|draft| work(&draft.source, &draft.options)).collect();
        assert!(self.owed.is_subset(&kept), "lost {:?} after {:?}", self.owed.difference(&kept), self.log);
        for tab in &self.tabs {
            check_results(tab, &self.log);
        }
    }
}

/// What is not marked as out of date is what compiling the text and the options on screen gives.
fn check_results(tab: &Tab, log: &[&str]) {
    let (state, document) = (&tab.state, &tab.state.document);
    assert!(document.recording().is_some() || tab.editor_text() == &*document.text, "{log:?}");
    assert!(document.options.replays.is_empty() || !document.text.contains("mul i32 %y"), "a replay leaked: {log:?}");
    let Some(run) = state.run().filter(|_| state.is_current()) else { return };
    let input = if document.is_file() { Input::File(document.id) } else { Input::Text(document.text.to_string()) };
    assert_eq!((run.job.document, &run.job.open.input), (document.id, &input), "{log:?}");
    if document.is_file() {
        return;
    }
    let code: Vec<_> = run.overview.assembly.iter().map(|row| row.line.text.clone()).collect();
    assert_eq!(code, browser::code(&document.text, &document.options), "{log:?}");
    let comparison = state.wanted_comparison().and_then(|request| state.answer(&request));
    if let Some(Reply::Comparison(comparison)) = comparison {
        let mut theirs = document.options.clone();
        match state.versus() {
            Some(target) => theirs.target = Some(target),
            None => theirs = lanescope_viewer::what_if::with_default_rules(&theirs),
        }
        let code: Vec<_> = comparison.assembly.iter().map(|line| line.text.clone()).collect();
        assert_eq!(code, browser::code(&document.text, &theirs), "{log:?}");
    }
    assert!(
        state.failures().next().is_none() || document.options.replays.contains(&Replay::FsubLeftNeutral),
        "{log:?}"
    );
}

#[test]
fn ten_thousand_random_visits_lose_nothing_and_show_nothing_false() {
    let trace = lanescope_core::explore(&function("traced", 5), &Options::default()).unwrap().trace();
    let trace = serde_json::to_string(&trace).unwrap().leak();
    let (mut results, mut comparisons) = (0, 0);
    for seed in 0..10_000 {
        let storage = Storage::default();
        let tabs = vec![Tab::open(&storage, None)];
        let mut world = World { storage, tabs, random: Random(seed), owed: BTreeSet::new(), trace, log: Vec::new() };
        for _ in 0..4 + seed % 21 {
            world.turn();
            let state = &world.tabs[0].state;
            results += usize::from(state.is_current());
            comparisons += usize::from(state.wanted_comparison().is_some_and(|it| state.answer(&it).is_some()));
        }
    }
    println!("{results} results and {comparisons} comparisons were on screen");
    assert!(results > 10_000 && comparisons > 200);
}

#[test]
fn undo_goes_back_to_the_document_before_and_writes_nothing_into_it() {
    let (a, b) = (function("a", 1), function("b", 2));
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(&b);
    tab.paste(&a);
    open_draft(&mut tab, &b);
    tab.undo();
    assert_eq!(tab.editor_text(), a);
    tab.act(Action::OpenExample(example("fsub-left-neutral")));
    tab.undo();
    assert!(tab.editor_text() == a && tab.state.document.options.replays.is_empty());
    tab.redo();
    assert_eq!(tab.state.document.options.replays, [Replay::FsubLeftNeutral]);
    tab.reload();
    assert_eq!(stored(&tab), [a, b]);
}

#[test]
fn two_tabs_that_edit_one_draft_keep_both_versions() {
    let storage = Storage::default();
    let mut first = Tab::open(&storage, None);
    first.paste(&function("f", 1));
    let mut second = Tab::open(&storage, None);
    second.type_text(&function("f", 2));
    first.reload();
    assert_eq!(first.editor_text(), function("f", 1));
    first.type_text(&function("f", 3));
    [&mut first, &mut second].into_iter().for_each(Tab::reload);
    assert_eq!([first.editor_text(), second.editor_text()], [function("f", 3), function("f", 2)]);
    assert_eq!(stored(&first).len(), 2);
}

#[test]
fn no_draft_is_dropped_and_one_that_is_too_large_blocks_no_other() {
    let mut tab = Tab::open(&Storage::with_room(20_000), None);
    (0..30).for_each(|number| tab.paste(&function("f", number)));
    assert_eq!(stored(&tab).len(), 30);
    for padding in [50_000, 200_000] {
        let large = format!("{}; {}\n", function("large", 1), "x".repeat(padding));
        tab.paste(&large);
        tab.type_text(&(large.clone() + "; more\n"));
        tab.reload();
        assert!(tab.state.document.is_unsaved && tab.editor_text() == large + "; more\n");
    }
    tab.paste(&function("small", 1));
    assert!(!tab.state.document.is_unsaved && stored(&tab).len() == 31);
}

#[test]
fn reload_and_back_keep_a_large_link_a_trace_a_lesson_and_text_with_an_error() {
    let mut tab = Tab::open(&Storage::default(), None);
    let large = format!("{}; {}\n", function("large", 1), "x".repeat(200_000));
    let trace = lanescope_core::explore(&function("traced", 5), &Options::default()).unwrap().trace();
    tab.paste("define i32 @unfinished(");
    tab.act(Action::OpenLink(Link::new(&*large, Options::default()).to_url("")));
    tab.open_file("t.json", &serde_json::to_string(&trace).unwrap());
    tab.settle();
    tab.act(Action::Go(Position::at(3)));
    tab.settle();
    tab.act(Action::OpenLesson(1, 1));
    tab.act(Action::TogglePresenting);
    tab.reload();
    assert!(tab.state.presenting && tab.state.document.lesson_place() == Some((&LESSONS[1], 1)));

    tab.go(-1);
    tab.settle();
    assert_eq!((tab.state.document.recording(), tab.state.position.step), (Some("t.json"), 3));
    assert!(tab.state.notices.is_empty());
    tab.go(-1);
    assert_eq!(tab.editor_text(), large);
    tab.go(-1);
    assert_eq!(tab.editor_text(), "define i32 @unfinished(");
}

#[test]
fn a_link_holds_the_lesson_page_and_the_view() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.act(Action::OpenLesson(2, 1));
    let view = View { whole: true, widened: 2, ..tab.state.view };
    tab.act(Action::View(view));
    tab.settle();
    let other = Tab::open(&Storage::default(), Some(tab.state.fragment()));
    assert_eq!((other.state.document.lesson_place(), other.state.view), (Some((&LESSONS[2], 1)), view));
}

#[test]
fn a_trace_or_a_link_with_the_same_source_leaves_the_drafts_options_alone() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(&function("f", 1));
    set_target(&mut tab, Target::Neon);
    tab.open_file("t.json", "{\"format\": 1}");
    tab.act(Action::CloseFile);
    assert_eq!(tab.state.document.options.target, Some(Target::Neon));
    tab.navigate(&Link::new(function("f", 1), common::options(Target::Rvv, None)).to_url(""));
    tab.settle();
    assert_eq!(
        drafts::all(&*tab.state.host).iter().map(|draft| draft.options.target).collect::<Vec<_>>(),
        [Some(Target::Neon)]
    );
}

#[test]
fn an_examples_switches_end_with_it_and_the_users_own_go_on() {
    let mut tab = Tab::open(&Storage::default(), None);
    let setup = example("fsub-left-neutral");
    let own = common::input("page/neg.ll");
    for replace in [Tab::paste, Tab::type_text] {
        tab.act(Action::OpenExample(setup));
        tab.act(Action::ToggleRule("cast.pair".into()));
        tab.type_text(&format!("{}; still the example\n", setup.source()));
        assert_eq!(tab.state.document.options.replays.len(), 1);
        tab.reload();
        replace(&mut tab, &own);
        assert_eq!((tab.state.document.options.replays.len(), tab.state.document.options.disabled.len()), (0, 1));
    }
}

#[test]
fn typed_values_outlast_the_switch_and_stay_with_their_function() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(&(function("f", 1) + &function("g", 2)));
    tab.act(Action::ToggleValues);
    tab.settle();
    let mut typed = tab.state.inputs().unwrap().clone();
    typed.arguments = vec!["12345".into()];
    tab.act(Action::Inputs(typed.clone()));
    let mut shown_in = |name: &str| {
        tab.act(Action::ToggleValues);
        tab.act(Action::Options(common::options(Target::Sse41, Some(name))));
        tab.act(Action::ToggleValues);
        tab.settle();
        tab.state.inputs() == Some(&typed)
    };
    assert_eq!([shown_in("g"), shown_in("f")], [false, true]);
    tab.paste(&function("f", 3));
    tab.settle();
    assert!(tab.state.inputs().is_some_and(|inputs| *inputs != typed));
}

#[test]
fn a_prediction_is_asked_for_before_each_rewrite_is_revealed() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.paste(&function("f", 8));
    tab.act(Action::View(View { predict: true, ..View::default() }));
    tab.settle();
    let next = |_| {
        tab.act(Action::Move(Move::NextPage));
        tab.settle();
        (tab.state.position.step, tab.state.is_veiled())
    };
    assert_eq!([(); 4].map(next), [(1, true), (1, false), (2, true), (2, false)]);
}

#[test]
fn an_embed_with_a_damaged_link_shows_no_draft() {
    let storage = Storage::default();
    Tab::open(&storage, None).paste(&function("private", 1));
    let state = browser::embedded(&storage, Arrival { link: Some("#v1.broken".into()), bookmark: None });
    assert!(state.document.text.is_empty() && state.job.is_none() && matches!(state.status, Status::Failed(_)));
}

#[test]
fn drafts_of_the_first_format_open_and_move_over_when_edited() {
    let storage = Storage::default();
    storage.set("drafts", include_str!("inputs/drafts-unversioned.json"));
    let mut tab = Tab::open(&storage, None);
    tab.settle();
    let before = stored(&tab);
    assert_eq!(before.len(), 3);
    assert_eq!(tab.editor_text(), before[0]);
    let options = &tab.state.document.options;
    assert_eq!((options.target, &options.disabled[..]), (Some(Target::Neon), &["neon.post-increment".to_string()][..]));
    assert!(tab.state.is_current());

    open_draft(&mut tab, &before[1]);
    tab.type_text(&format!("{}; new\n", before[1]));
    assert_eq!(stored(&tab), [format!("{}; new\n", before[1]), before[0].clone(), before[2].clone()]);
}
