//! Finding one's way through a real function: the story, its filters, blocks, source lines and lanes.

mod common;

use common::{Page, at, input, options};
use lanescope_core::{Options, Target};
use lanescope_viewer::lanes::{Tone, Wiring};
use lanescope_viewer::library::{EXAMPLES, LESSONS};
use lanescope_viewer::protocol::{
    Analysis, Filter, Hidden, Overview, Place, Position, Query, Reply, Request, Spotlight, Wanted,
};
use lanescope_viewer::scene::{Extent, Life, SceneNode};
use lanescope_viewer::story::{Row, Story, Telling};

fn open(path: &str, function: Option<&str>) -> (Page, Overview) {
    let mut page = Page::default();
    let overview = page.open(&input(path), options(Target::Sse41, function), Place::Start);
    (page, overview)
}

#[test]
fn a_long_run_has_few_stops_and_a_group_opens() {
    for (file, target) in [("kernels/plain.ll", Target::Sse41), ("kernels/plain-a64.ll", Target::Neon)] {
        let overview = Page::default().open(&input(file), options(target, Some("rgb_grey")), Place::Start);
        let story = Story::of(&overview, &Telling::default());
        println!("{file}: {} steps, {} stops", overview.last_step(), story.stops.len());
        assert!(story.stops.len() <= 60);

        let largest = story.rows.iter().filter_map(Row::repeats).max_by_key(|repeats| repeats.count).unwrap();
        let opened = Story::of(&overview, &Telling { opened: vec![largest.group], ..Telling::default() });
        assert_eq!(opened.stops.len(), story.stops.len() + largest.count as usize - 1);
        for step in 0..=overview.last_step() {
            assert_eq!(story.rows.iter().filter(|row| row.holds(Position::at(step))).count(), 1, "step {step}");
        }
    }
}

#[test]
fn stops_rise_and_the_arrows_go_from_one_to_the_next() {
    for setup in EXAMPLES.iter().map(|example| &example.setup) {
        let overview = Page::default().open(setup.source(), setup.options(), Place::Input);
        let story = Story::of(&overview, &Telling::default());
        for pair in story.stops.windows(2) {
            assert_eq!((story.next(pair[0]), story.previous(pair[1])), (Some(pair[1]), Some(pair[0])), "{setup:?}");
        }
    }
}

#[test]
fn a_search_finds_refusals() {
    let setup = &EXAMPLES.iter().find(|it| it.setup.settings.contains("declined=neon.post-increment")).unwrap().setup;
    let mut page = Page::default();
    let overview = page.open(setup.source(), setup.options(), setup.place());
    for filter in [
        Filter { text: "Post-Increment".into(), ..Filter::default() },
        Filter { rule: Some("neon.post-increment".into()), ..Filter::default() },
    ] {
        let telling = Telling { matches: Some(page.filter(filter)), in_full: true, ..Telling::default() };
        assert!(Story::of(&overview, &telling).stops.contains(&overview.landing.position));
    }
}

#[test]
fn a_step_names_its_own_block_whatever_is_selected() {
    let (mut page, overview) = open("page/loop.ll", None);
    let phi = page.find(0, Wanted::Text("%11".into()));
    let mut elsewhere = 0;
    for position in Story::of(&overview, &Telling::default()).stops {
        let frame = page.frame(Query { position, selected: phi, ..Query::default() });
        let marked = |test: fn(&lanescope_viewer::scene::Block) -> bool| {
            frame.scene.blocks.iter().find(|it| test(it)).map(|it| &it.name)
        };
        assert_eq!(marked(|block| block.has_step), frame.scopes.first().map(|scope| &scope.name));
        assert_eq!(marked(|block| block.has_selection).unwrap(), "9");
        elsewhere += usize::from(frame.scopes.first().is_some_and(|scope| scope.name != "9"));
    }
    assert!(elsewhere > 2);
    let frame = page.frame(Query { selected: phi, ..at(0) });
    assert!(frame.selection.unwrap().text.ends_with("phi [splat 0, %5], [%24, %23]"));
    let ports: Vec<&str> =
        frame.scene.node(phi.unwrap()).unwrap().ports.iter().map(|port| port.after.text.as_str()).collect();
    assert_eq!(ports, ["splat 0 from %5", "%24 from %23"]);
}

#[test]
fn the_steps_narrow_to_a_block_or_a_loop() {
    let (mut page, overview) = open("page/loop.ll", None);
    let product = page.find(0, Wanted::Text("%21".into()));
    let scopes = page.frame(Query { selected: product, ..at(0) }).selection.unwrap().scopes;
    assert_eq!(
        scopes.iter().map(|it| (it.name.as_str(), it.is_loop)).collect::<Vec<_>>(),
        [("18", false), ("9", true)]
    );
    for (scope, blocks) in scopes.into_iter().zip([&["18"][..], &["9", "16", "18", "23"]]) {
        let kept = page.filter(Filter { scope: Some(scope), ..Filter::default() }).steps;
        for step in 1..=overview.last_step() {
            let is_inside =
                page.frame(at(step)).scopes.first().is_none_or(|block| blocks.contains(&block.name.as_str()));
            assert_eq!(kept.contains(&step), is_inside, "step {step}");
        }
    }
}

#[test]
fn what_led_to_an_instruction_goes_through_splits_and_merges_to_its_own_lines() {
    let source = "define <8 x i32> @f(<8 x i32> %x, <8 x i32> %y, <8 x i32> %z) {
        %other = xor <8 x i32> %x, %z
        %product = mul <8 x i32> %other, %y
        %sum = add <8 x i32> %product, %z
        ret <8 x i32> %sum\n}";
    let mut page = Page::default();
    let overview = page.open(source, options(Target::Neon, None), Place::End);
    let mla = overview.assembly.iter().find(|row| row.line.text.contains("mla")).unwrap();
    let matches = page.filter(Filter { origin: mla.line.node, ..Filter::default() });
    let rules: Vec<&str> = matches.steps.iter().map(|&step| overview.rule_of(step).unwrap().id.as_str()).collect();
    assert_eq!((rules, matches.lines), (vec!["types.split", "types.split", "select.pattern"], vec![3, 4]));
}

#[test]
fn a_source_line_selects_the_node_that_holds_its_value() {
    let (mut page, overview) = open("page/v.ll", None);
    let Reply::Inputs(inputs) = page.ask(Request::Roll { seed: 1 }) else { panic!() };
    let mut compared = 0;
    for line in [2, 4, 5, 6, 8, 10] {
        let mut value_at = |step| {
            let selected = page.find(step, Wanted::SourceLine(line));
            let selection = page.frame(Query { selected, inputs: Some(inputs.clone()), ..at(step) }).selection.unwrap();
            (selection.fate.is_none(), selection.value, selection.text)
        };
        let (first, last) = (value_at(0), value_at(overview.last_step()));
        if last.0 && last.2.contains("<4 x i32>") {
            assert_eq!(first.1, last.1, "line {line}: {}", last.2);
            compared += 1;
        }
    }
    assert!(compared >= 4);
    let selected = page.find(overview.last_step(), Wanted::SourceLine(2));
    let node = page.frame(Query { selected, ..at(overview.last_step()) }).selection.unwrap().node;
    let last_of_line = overview.assembly.iter().rfind(|row| row.source_line == Some(2)).unwrap();
    assert_eq!(Some(node), last_of_line.line.node);
}

#[test]
fn a_line_that_was_folded_away_names_the_step() {
    let mut page = Page::default();
    let overview = page.open(include_str!("../../../static/examples/peepholes.ll"), Options::default(), Place::End);
    let mut fate = |line, step| {
        let selected = page.find(step, Wanted::SourceLine(line));
        let fate = page.frame(Query { selected, ..at(step) }).selection.unwrap().fate;
        fate.map(|fate| overview.rule_of(fate.step).unwrap().id.as_str())
    };
    let end = overview.last_step();
    assert_eq!([fate(3, 0), fate(7, end)], [None, None]);
    assert_eq!(
        [fate(3, end), fate(5, end), fate(4, end)].map(Option::unwrap),
        ["neutral.operand", "algebra.constants", "select.pattern"]
    );
    let lea = overview.assembly.iter().find(|row| row.line.text.contains("lea")).unwrap();
    assert!([4, 5, 6].iter().all(|&line| lea.is_lit(Spotlight { node: None, line: Some(line) })));
}

#[test]
fn pointing_at_a_far_line_brings_its_node_into_the_picture() {
    let (mut page, _) = open("kernels/plain.ll", Some("rgb_grey"));
    let source = input("kernels/plain.ll");
    let start = source.lines().position(|line| line.contains("@rgb_grey")).unwrap();
    let line = source.lines().enumerate().skip(start).find(|(_, line)| line.contains("store i8")).unwrap().0 as u32 + 1;
    let mut has_line =
        |pointed| page.frame(Query { pointed, ..at(5) }).scene.nodes.iter().any(|node| node.source_line == Some(line));
    assert_eq!([has_line(None), has_line(Some(Spotlight { node: None, line: Some(line) }))], [false, true]);
}

#[test]
fn debug_lines_reach_nodes_and_assembly() {
    let (mut page, overview) = open("kernels/plain-g.ll", Some("rgb_grey"));
    let mut places: Vec<&str> = overview.assembly.iter().filter_map(|row| row.location.as_deref()).collect();
    places.sort_unstable();
    places.dedup();
    assert_eq!(places, ["plain.c:10", "plain.c:8", "plain.c:9"]);
    let scene = page.frame(at(overview.last_step())).scene;
    assert!(scene.nodes.iter().filter(|node| node.location.as_deref() == Some("plain.c:9")).count() > 20);
}

#[test]
fn the_last_step_shows_the_innermost_vector_loop() {
    let (mut page, overview) = open("kernels/plain.ll", Some("dot_i8"));
    let scene = page.frame(at(overview.last_step())).scene;
    assert!(scene.caption.unwrap().starts_with("The innermost loop"));
    assert!(
        scene.nodes.iter().any(|node| node.label.starts_with("pm"))
            && scene.nodes.iter().all(|node| node.label != "ret")
    );
    let (first, last) = overview.loop_rows.unwrap();
    let label = overview.assembly[first].line.text.split(':').next().unwrap();
    assert!(overview.assembly[last].line.text.ends_with(label), "{:?}", overview.assembly[last]);
}

#[test]
fn kinds_of_node_can_be_hidden_and_edges_go_through_them() {
    let (mut page, overview) = open("page/alpha.ll", None);
    let before_selection = overview
        .phase_spans()
        .iter()
        .find(|(phase, _)| overview.phases[*phase as usize].id == "select")
        .unwrap()
        .1
        .start()
        - 1;
    let mut scene = |hidden| page.frame(Query { hidden, whole: true, ..at(before_selection) }).scene;
    let is_kept_bitcast = |node: &SceneNode| node.label == "bitcast" && !node.is_touched();
    let (all, without) = (scene(Hidden::default()), scene(Hidden { bitcasts: true, chains: true, addresses: false }));
    assert!(all.nodes.iter().any(is_kept_bitcast) && all.edges.iter().any(|edge| edge.chain));
    assert!(!without.nodes.iter().any(is_kept_bitcast) && !without.edges.iter().any(|edge| edge.chain));
    let is_read = |node: &SceneNode| without.edges.iter().any(|edge| edge.from == node.id);
    assert!(without.nodes.iter().filter(|node| node.types.starts_with('<') && node.life != Life::Dying).all(is_read));

    let (mut page, _) = open("page/loop.ll", None);
    let mut names = |addresses| -> Vec<String> {
        let scene = page.frame(Query { hidden: Hidden { addresses, ..Hidden::default() }, whole: true, ..at(5) }).scene;
        scene
            .nodes
            .into_iter()
            .map(|node| node.name)
            .filter(|name| ["%12", "%19", "%25"].contains(&name.as_str()))
            .collect()
    };
    assert_eq!((names(false).len(), names(true)), (3, vec!["%25".to_string()]));
}

#[test]
fn a_large_function_has_a_picture_for_each_step_a_map_and_a_whole_graph() {
    let (mut page, _) = open("kernels/plain.ll", Some("rgb_grey"));
    let own = page.frame(at(200)).scene;
    assert!(own.extent == Extent::Part && own.nodes.len() < 25 && !own.map.unwrap().touched.is_empty());
    assert!(own.nodes.iter().any(|node| node.users_outside > 0 || node.ports.iter().any(|port| port.after.has_stub)));
    let whole = page.frame(Query { whole: true, ..at(200) }).scene;
    assert_eq!((whole.extent, whole.nodes.len()), (Extent::Whole, own.total));
}

#[test]
fn a_paste_opens_at_the_first_function_that_compiles_and_names_are_demangled() {
    let refused =
        "define void @_ZN4demo5first17h0123456789abcdefE() {\n  call void asm \"nop\", \"\"()\n  ret void\n}\n";
    let source = format!("{refused}define i32 @_Z3addii(i32 %x) {{\n  %y = add i32 %x, 0\n  ret i32 %y\n}}\n");
    let mut page = Page::default();
    let overview = page.open(&source, Options::default(), Place::Start);
    assert_eq!((overview.options.function.as_deref(), overview.first_line), (Some("_Z3addii"), Some(5)));
    assert_eq!((overview.landing.position, overview.functions.len()), (Position::at(0), 2));
    let Reply::Demangled(names) = page.ask(Request::Demangle(overview.functions.clone())) else { panic!() };
    assert_eq!(names.iter().map(|(_, plain)| plain).collect::<Vec<_>>(), ["demo::first", "add(int, int)"]);
    let Reply::Survey(refused) = page.ask(Analysis::Survey) else { panic!() };
    assert_eq!(refused.into_iter().map(|(name, _)| name).collect::<Vec<_>>(), [overview.functions[0].clone()]);
}

/// The letter of each value that has one, by the value's name.
fn letters(wiring: &Wiring) -> impl Iterator<Item = (Tone, u32)> {
    wiring.strips.iter().filter_map(|strip| Some((strip.tone?, strip.node)))
}

#[test]
fn one_lettering_holds_across_the_text_the_nodes_and_both_diagrams() {
    let mut diagrams = 0;
    let files = ["../../core/tests/inputs/kernels", "tests/inputs/page"]
        .into_iter()
        .flat_map(|it| std::fs::read_dir(it).unwrap());
    for path in files.map(|entry| entry.unwrap().path()) {
        let mut page = Page::default();
        let overview = page.open(&std::fs::read_to_string(&path).unwrap(), options(Target::Sse41, None), Place::Start);
        for step in 1..=overview.last_step() {
            let frame = page.frame(at(step));
            let account = frame.account.unwrap();
            let Some((before, after)) = &account.wiring else { continue };
            let place = format!("{}, step {step}", path.display());
            diagrams += 1;
            assert!(!before.wires.is_empty() && !after.wires.is_empty(), "{place}");
            let all: Vec<(Tone, u32)> = letters(before).chain(letters(after)).collect();
            assert!(all.iter().all(|a| all.iter().all(|b| (a.0 == b.0) == (a.1 == b.1))), "{place}: {all:?}");
            for strip in before.strips.iter().chain(&after.strips).filter(|strip| strip.is_input) {
                let letter = strip.tone.and_then(Tone::letter).unwrap();
                let said = account
                    .explanation
                    .split(&format!(" {letter} = "))
                    .nth(1)
                    .and_then(|rest| rest.split([',', ' ']).next());
                let is_bitcast =
                    |name| frame.scene.nodes.iter().all(|node| node.name != name || node.label == "bitcast");
                assert!(
                    said.is_none_or(|name| name == strip.name || is_bitcast(name)),
                    "{place}: {}",
                    account.explanation
                );
            }
            let ports = frame.scene.nodes.iter().flat_map(|node| &node.ports).map(|port| &port.after);
            for (tone, operand) in
                ports.filter_map(|socket| socket.tone.zip(socket.operand)).filter(|it| matches!(it.0, Tone::Source(_)))
            {
                assert!(all.iter().all(|&(other, node)| node != operand || other == tone), "{place}");
            }
        }
    }
    assert!(diagrams > 50, "{diagrams}");
    assert!(open("page/alpha.ll", None).0.frame(at(13)).account.unwrap().wiring.is_some());
}

#[test]
fn a_lesson_page_keeps_on_screen_what_it_speaks_of() {
    let parts = [
        ("assembly", "assembly"),
        ("source line", "source"),
        ("in the log", "source"),
        ("wires", "wires"),
        ("in the list", "steps"),
        ("at the foot", "worklist"),
    ];
    for page in LESSONS.iter().flat_map(|lesson| &lesson.pages) {
        for (words, part) in parts {
            let is_mentioned = page.text.iter().any(|block| block.text.contains(words));
            assert!(!is_mentioned || page.setup.shows().contains(&part), "{}: {part}", page.title);
        }
    }
}

#[test]
fn the_casts_lesson_opens_where_the_wide_integer_goes() {
    let setup = &LESSONS.iter().find(|lesson| lesson.id == "shuffle-and-bitcast").unwrap().pages[0].setup;
    let mut page = Page::default();
    let position = page.open(setup.source(), setup.options(), setup.place()).landing.position;
    let scene = page.frame(Query { position, ..Query::default() }).scene;
    assert_eq!(
        scene.nodes.iter().filter(|node| node.types == "i128").map(|node| node.life).collect::<Vec<_>>(),
        [Life::Dying]
    );
}
