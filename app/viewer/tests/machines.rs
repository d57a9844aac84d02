//! The target, its extensions and the switch for InstCombine, through drafts, links and reports.

mod browser;
mod common;

use browser::{Storage, Tab};
use common::Page;
use lanescope_core::{Options, Target};
use lanescope_viewer::machine;
use lanescope_viewer::protocol::{Analysis, Format, Place, Position, Reply};
use lanescope_viewer::state::Action;

const COUNT: &str = "define i32 @f(i32 %x) {\n  %n = call i32 @llvm.ctpop.i32(i32 %x)\n  ret i32 %n\n}\n";

fn with_command(flags: &str) -> String {
    format!("; RUN: llc {flags}\n{COUNT}")
}

fn opened(storage: &Storage, link: Option<String>) -> Tab {
    let mut tab = Tab::open(storage, link);
    tab.settle();
    tab
}

fn pasted(storage: &Storage, text: &str) -> Tab {
    let mut tab = opened(storage, None);
    tab.paste(text);
    tab.settle();
    tab
}

fn target(tab: &Tab) -> Option<Target> {
    tab.state.overview().unwrap().options.target
}

fn switch(tab: &mut Tab, name: &str) {
    let extension = tab.state.overview().unwrap().extensions.iter().find(|it| it.name == name).unwrap();
    tab.act(Action::Options(machine::with_switched(&tab.state.document.options, extension)));
    tab.settle();
}

fn has_popcnt(tab: &Tab) -> bool {
    tab.state.overview().unwrap().assembly.iter().any(|row| row.line.text.contains("popcnt"))
}

#[test]
fn a_draft_of_the_first_format_keeps_its_target_and_a_new_one_follows() {
    let source = with_command("-mtriple=aarch64");
    let storage = Storage::default();
    let mut drafts: serde_json::Value = serde_json::from_str(include_str!("inputs/drafts-unversioned.json")).unwrap();
    drafts[1]["source"] = source.as_str().into();
    storage.set("drafts", &serde_json::json!([drafts[1]]).to_string());
    let mut tab = opened(&storage, None);
    assert_eq!(target(&tab), Some(Target::Sse41));
    tab.type_text(&format!("{source}; edited\n"));
    assert_eq!(target(&opened(&storage, None)), Some(Target::Sse41));

    let storage = Storage::default();
    assert_eq!(target(&pasted(&storage, &source)), Some(Target::Neon));
    assert_eq!(target(&opened(&storage, None)), Some(Target::Neon));
}

#[test]
fn the_switches_last_in_drafts_and_links_and_end_with_a_link_s_code() {
    let storage = Storage::default();
    let mut tab = pasted(&storage, COUNT);
    switch(&mut tab, "popcnt");
    let mut options = tab.state.document.options.clone();
    options.skip_instcombine = true;
    tab.act(Action::Options(options));
    tab.settle();

    let mut stranger = opened(&Storage::default(), Some(tab.state.fragment()));
    for tab in [&opened(&storage, None), &stranger] {
        assert!(has_popcnt(tab) && tab.state.document.options.skip_instcombine);
    }
    stranger.paste(&COUNT.replace("@f", "@other"));
    assert_eq!(stranger.state.document.options, Options::default());
}

#[test]
fn the_options_name_an_extension_only_against_the_input() {
    let mut tab = pasted(&Storage::default(), &with_command("-mattr=+popcnt"));
    assert!(has_popcnt(&opened(&Storage::default(), Some(tab.state.fragment()))));
    switch(&mut tab, "popcnt");
    assert!(!has_popcnt(&tab));
    assert_eq!(tab.state.document.options.mattr, ["-popcnt"]);
    switch(&mut tab, "popcnt");
    assert!(has_popcnt(&tab) && tab.state.document.options.mattr.is_empty());
}

#[test]
fn another_target_drops_the_features_that_would_move_it() {
    let mut options = Options::default();
    options.mattr = vec!["+sse4.2".into(), "+aes".into()];
    assert_eq!(machine::with_target(&options, Target::Sse2).mattr, ["+aes"]);
}

#[test]
fn all_functions_are_saved_each_for_its_own_machine() {
    let source = COUNT.replace(") {", ") \"target-cpu\"=\"nehalem\" {") + &COUNT.replace("@f", "@g");
    let mut page = Page::default();
    assert_eq!(page.open(&source, Options::default(), Place::Start).options.target, Some(Target::Sse42));
    assert_eq!(page.export(Position::at(0), Format::Module).matches("popcnt").count(), 1);
    assert!(matches!(page.ask(Analysis::Survey), Reply::Survey(refused) if refused.is_empty()));
}

#[test]
fn a_report_has_the_flags_the_notes_and_every_blocker() {
    let source = "; RUN: llc -mattr=+popcnt\ndefine i32 @f(ptr %p) {\n  %a = atomicrmw add ptr %p, i32 1 seq_cst\n  \
                  %b = call i32 @llvm.unheard.of(i32 %a)\n  ret i32 %b\n}\n";
    let mut options = Options::default();
    (options.skip_instcombine, options.mattr) = (true, vec!["-aes; ls".into()]);
    let mut page = Page::default();
    assert!(page.open(source, options, Place::Start).is_incomplete());
    let report = page.export(Position::at(0), Format::Markdown { url: String::new() });
    for words in [
        "--target sse2 --mattr='+popcnt,-aes; ls' --skip-instcombine",
        "Followed `-mattr=+popcnt`",
        "### The code is incomplete",
        "- cannot compile the intrinsic `@llvm.unheard.of`",
    ] {
        assert!(report.contains(words), "{words} is not in\n{report}");
    }
}
