//! Reading lessons, a teacher's own, and the marking of exercises.

mod browser;
mod common;

use browser::{Storage, Tab};
use common::Random;
use lanescope_viewer::explain;
use lanescope_viewer::library::markdown::{self, Kind};
use lanescope_viewer::library::{LESSONS, Lesson};
use lanescope_viewer::state::{Action, Move};
use pulldown_cmark::{Event, Parser};

const OWN: &str = include_str!("inputs/page/own-lesson.md");

/// For each exercise: a model solution, and a rule that reaches the goal but is wrong.
const ANSWERS: [(&str, &str); 6] = [
    ("(%a | %b) - (%a & %b) => %a ^ %b", "(%a | %b) - (%a & %b) => %a + %b"),
    ("(%x + C1) + C2 => %x + (C1 + C2)", "(%x + C1) + C2 => %x + (C1 | C2)"),
    ("urem %x, C => %x & (C - 1) if isPowerOf2(C)", "urem %x, C => %x & (C - 1) if C u> 7"),
    (
        "%next = add nuw %x, 1\n%r = icmp ugt %next, %x\n=>\n%r = true",
        "%next = add nuw %x, 1\n%r = icmp ugt %next, %x\n=>\n%r = false",
    ),
    ("%r = select %c, %x, false\n=>\n%f = freeze %x\n%r = and %c, %f", "%c ? %x : false => %c"),
    ("%x * 2 => %x + %x\n\n%x - %x => 0", "%x - %y => 0"),
];

fn exercises() -> usize {
    LESSONS.iter().position(|lesson| lesson.id == "exercises").unwrap()
}

/// What is still asked for.
fn unmet(tab: &mut Tab) -> Vec<String> {
    tab.study();
    tab.state.marks().unwrap().iter().filter(|mark| !mark.is_met).map(|mark| mark.text.clone()).collect()
}

fn open_own(storage: &Storage) -> Tab {
    let mut tab = Tab::open(storage, None);
    tab.act(Action::OpenOwnLesson("own.md".into(), OWN.into()));
    tab
}

fn page_title(tab: &Tab) -> Option<&str> {
    tab.state.document.lesson_page().map(|page| page.title.as_str())
}

#[test]
fn each_exercise_passes_its_solution_but_not_its_start_or_a_wrong_rule() {
    assert_eq!(LESSONS[exercises()].pages.len(), ANSWERS.len());
    let mut tab = Tab::open(&Storage::default(), None);
    for (page, (solution, wrong)) in ANSWERS.into_iter().enumerate() {
        tab.act(Action::OpenLesson(exercises(), page));
        let start = unmet(&mut tab);
        assert!(!start.is_empty() && !start[0].contains("error"), "page {page}: {start:?}");
        tab.type_rules("");
        assert!(tab.state.marks().is_none());
        assert!(unmet(&mut tab).len() >= 2, "page {page}: a built-in rule does the work");
        tab.type_rules(wrong);
        let faults = unmet(&mut tab);
        assert!(faults.len() == 1 && faults[0].ends_with("is wrong."), "page {page}: {faults:?}");
        tab.type_rules(solution);
        assert_eq!(unmet(&mut tab), [""; 0], "page {page}");
    }
}

#[test]
fn the_fight_must_be_repaired_and_not_only_ended() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.act(Action::OpenLesson(exercises(), 5));
    assert_eq!(
        unmet(&mut tab)[..2],
        ["`user.to-product` and `user.to-shift` undo each other.", "No loop: the rules loop."]
    );
    tab.act(Action::ToggleRule("user.to-product".into()));
    assert_eq!(unmet(&mut tab), ["No instruction but `ret`: there are 3."]);
}

#[test]
fn other_ir_and_the_built_in_rules_do_not_solve_an_exercise() {
    let mut tab = Tab::open(&Storage::default(), None);
    tab.act(Action::OpenLesson(exercises(), 1));
    tab.act(Action::Options(Default::default()));
    tab.type_text("define i32 @chain(i32 %x) {\n  ret i32 %x\n}\n");
    assert_eq!(unmet(&mut tab), ["At most 1 instruction beside `ret`: there are 2."]);
}

#[test]
fn an_answer_is_there_on_coming_back_and_after_starting_again() {
    let storage = Storage::default();
    let mut tab = Tab::open(&storage, None);
    tab.act(Action::OpenLesson(exercises(), 0));
    let start = tab.state.document.options.rules.clone();
    tab.type_rules(ANSWERS[0].0);
    tab.act(Action::Move(Move::NextPage));
    assert!(!tab.state.has_begun_exercise());

    let mut later = Tab::open(&storage, None);
    later.act(Action::OpenLesson(exercises(), 0));
    assert!(later.state.has_begun_exercise() && unmet(&mut later).is_empty());
    later.act(Action::RestartExercise);
    assert_eq!(later.state.document.options.rules, start);
    later.go(-1);
    assert_eq!(later.state.document.options.rules, ANSWERS[0].0);
}

#[test]
fn a_teachers_lesson_outlasts_a_reload_and_travels_in_links() {
    let mut teacher = open_own(&Storage::default());
    teacher.act(Action::TurnPage(1));
    teacher.type_rules("%x * 8 => %x << 3");
    teacher.reload();
    assert_eq!(page_title(&teacher), Some("Your turn"));
    assert_eq!(unmet(&mut teacher), [""; 0]);

    let mut student = Tab::open(&Storage::default(), Some(teacher.state.lesson_link().unwrap().to_url("")));
    assert_eq!(page_title(&student), Some("Watch"));
    student.act(Action::Move(Move::NextPage));
    assert_eq!(unmet(&mut student), ["There is no rule yet.", "No `mul`: there is 1."]);

    // An answer is handed in as the page's ordinary link.
    let mut marker = Tab::open(&Storage::default(), Some(teacher.state.fragment()));
    assert_eq!(unmet(&mut marker), [""; 0]);

    let edited = "define i32 @other(i32 %x) {\n  ret i32 %x\n}\n";
    teacher.type_text(edited);
    teacher.settle();
    let other = Tab::open(&Storage::default(), Some(teacher.state.fragment()));
    assert_eq!((other.editor_text(), page_title(&other)), (edited, None));
}

#[test]
fn a_faulty_lesson_is_refused_with_its_line() {
    let page = |rest: &str| format!("# T\n\n## P\n\n{rest}");
    let cases = [
        ("Hello\n\n## P".into(), "line 1: a lesson begins with its title"),
        ("\n# T\n\nText".into(), "line 2: the lesson has no page"),
        (page("Text"), "line 3: the first page has no input"),
        (page("```llvm\nret void"), "line 5: this block of code is never closed"),
        (page("<!-- cross.ll"), "line 5: this comment is never closed"),
        (page("<!-- nowhere.ll -->"), "line 5: `nowhere.ll` is neither a setting nor an example"),
        (page("<!-- cross.ll target=z80 -->"), "line 5: `target=z80` is not understood (it takes one of sse2"),
        (page("<!-- cross.ll goal=short -->"), "line 5: `goal=short` is not understood"),
        (page("<!-- cross.ll builtin=nothing -->"), "line 5: `builtin=nothing` is not understood"),
        (page("<!-- cross.ll gaol=no-loop -->"), "line 5: `gaol=no-loop` is not understood (the settings are"),
        (page("<!-- cross.ll -->\n\nText\n\n<!-- at=end -->"), "line 9: these settings would have no effect"),
        (page("<!-- cross.ll -->\n```llvm\nret void\n```"), "line 6: this page has its input already"),
        (page("<!-- cross.ll -->\n") + &"## P\n".repeat(100), "line 105: there are over 100 pages"),
        (page(&"x".repeat(100_000)), "it is larger than 100 kB"),
    ];
    for (markdown, expected) in cases {
        let message = explain(&Lesson::read(Lesson::OWN, &markdown).unwrap_err());
        assert!(message.starts_with(expected), "{message}");
    }
    let mut tab = open_own(&Storage::default());
    tab.act(Action::OpenOwnLesson("bad.md".into(), page("Text").into()));
    assert!(tab.state.notices[0].starts_with("bad.md cannot be opened as a lesson: line 3"));
    assert_eq!(page_title(&tab), Some("Watch"));
}

#[test]
fn only_web_addresses_are_links_and_nothing_else_is_lost() {
    let text = "[a **b**](https://example.org/x_y) [c](javascript:alert(1)) ![d](https://example.org/p.png) <b>e</b> \\*f\\* a_b_c";
    let pieces = markdown::pieces(text);
    let shown: String = pieces.iter().map(|piece| piece.text).collect();
    assert_eq!(shown, "a b [c](javascript:alert(1)) d <b>e</b> *f* a_b_c");
    let linked =
        pieces.iter().filter(|piece| !piece.text.is_empty()).filter_map(|it| Some((it.text, it.link?, it.is_strong)));
    let address = "https://example.org/x_y";
    assert_eq!(linked.collect::<Vec<_>>(), [("a ", address, false), ("b", address, true)]);
}

#[test]
fn the_shipped_lessons_read_as_commonmark_reads_them() {
    for block in LESSONS.iter().flat_map(|lesson| &lesson.pages).flat_map(|page| &page.text) {
        if block.kind != Kind::Paragraph {
            continue;
        }
        let text_of = |event| match event {
            Event::Text(text) | Event::Code(text) => Some(text.to_string()),
            _ => None,
        };
        let expected: String = Parser::new(&block.text).filter_map(text_of).collect();
        assert_eq!(markdown::pieces(&block.text).iter().map(|piece| piece.text).collect::<String>(), expected);
    }
}

#[test]
fn a_damaged_lesson_is_read_or_refused_with_a_line() {
    let marks =
        ["`", "```", "*", "**", "_", "[", "](", ")", "!", "\\", "é", "\n", "## ", "<!--", "-->", "    ", "1. ", "> "];
    let mut random = Random(1);
    let mut read = 0;
    for _ in 0..3000 {
        let mut text = OWN.to_owned();
        for _ in 0..6 {
            text.insert_str(text.floor_char_boundary(random.below(text.len())), marks[random.below(marks.len())]);
        }
        match Lesson::read(Lesson::OWN, &text) {
            Ok(lesson) => {
                let blocks = lesson.pages.iter().flat_map(|page| &page.text);
                read += blocks.map(|block| markdown::pieces(&block.text).len()).sum::<usize>();
            }
            Err(error) => assert!(error.message.starts_with("line "), "{error}"),
        }
    }
    assert!(read > 1000);
}
