//! Permalinks and trace files, whole and damaged.

use base64::Engine;
use lanescope_core::link::{Link, StepName, is_link};
use lanescope_core::log::Log;
use lanescope_core::trace::Trace;
use lanescope_core::{Options, Replay, Target, explore};
use serde_json::Value;

const SOURCE: &str = "; <script>\"é\"`\ndefine i32 @f(i32 %x) {\n  ret i32 %x\n}\n";

fn sample() -> Link {
    let mut link = Link::new(SOURCE, Options::default());
    link.engine = "0.1.0".into();
    link.options.target = Some(Target::Neon);
    link.options.function = Some("f".into());
    link.options.disabled = vec!["cast.pair".into()];
    link.options.replays = vec![Replay::GepZeroLoop];
    link.step = Some(StepName::default());
    link.node = Some(3);
    link.view = vec!["diff".into()];
    link
}

fn packed(payload: &[u8]) -> String {
    let bytes = miniz_oxide::deflate::compress_to_vec_zlib(payload, 1);
    format!("#v1.{}", base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(bytes))
}

fn refusal(text: &str) -> String {
    Link::read(text).unwrap_err().message
}

fn some_trace() -> Trace {
    Log::read(include_str!("logs/shuffle-zeros.x86.log")).unwrap().trace(None).unwrap()
}

#[test]
fn links_of_every_released_format_still_open() {
    assert_eq!(Link::read(include_str!("links/v1.txt")), Ok((sample(), vec![])));
}

/// Each line has a target, a step, its rule, the selected node and its label, as that version had them, and its link.
#[test]
fn links_of_every_version_land_exactly_and_keep_their_selection() {
    for (engine, lines) in
        [("0.1.0", include_str!("links/0.1/links.tsv")), ("0.2.0", include_str!("links/0.2/links.tsv"))]
    {
        for line in lines.lines() {
            let [target, step, rule, node, label, url] = line.split('\t').collect::<Vec<_>>()[..] else {
                panic!("{line}")
            };
            let (link, notes) = Link::read(url).unwrap();
            assert_eq!((link.engine.as_str(), link.options.target, notes), (engine, Target::named(target), vec![]));
            assert_eq!((link.inputs.unwrap().seed, link.view), (7, vec!["diff".to_owned()]));
            let exploration = explore(&link.source, &link.options).unwrap();
            let trace = exploration.trace();
            let landing = link.step.unwrap().find(&trace, |state| exploration.state_hash(state));
            assert_eq!((landing.step.to_string().as_str(), landing.exact), (step, true), "{line}");
            assert_eq!(trace.rules[trace.steps[landing.step as usize - 1].rule as usize].id, rule);
            assert_eq!(link.node, node.parse().ok());
            assert_eq!(trace.nodes[link.node.unwrap() as usize].label, label);
        }
    }
}

#[test]
fn a_link_of_the_first_version_is_exact_only_if_its_number_agrees() {
    let url = include_str!("links/0.1/links.tsv").lines().last().and_then(|line| line.rsplit('\t').next());
    let (link, _) = Link::read(url.unwrap()).unwrap();
    let (exploration, mut name) = (explore(&link.source, &link.options).unwrap(), link.step.unwrap());
    name.index += 1;
    let landing = name.find(&exploration.trace(), |state| exploration.state_hash(state));
    assert_eq!((landing.step, landing.exact), (name.index - 1, false));
}

/// Every field of `stored` is in `read`, which may have more.
fn is_within(stored: &Value, read: &Value) -> bool {
    match (stored, read) {
        (Value::Object(fields), _) => fields.iter().all(|(name, value)| is_within(value, &read[name])),
        (Value::Array(items), Value::Array(others)) => {
            items.len() == others.len() && items.iter().zip(others).all(|(item, other)| is_within(item, other))
        }
        _ => stored == read,
    }
}

#[test]
fn traces_of_the_first_version_open_whole() {
    for target in [Target::Sse2, Target::Ssse3, Target::Sse41, Target::Neon, Target::Rvv] {
        let path = format!("{}/tests/links/0.1/{}.trace.json", env!("CARGO_MANIFEST_DIR"), target.name());
        let text = std::fs::read_to_string(&path).unwrap();
        let read = serde_json::to_value(Trace::from_json(&text).unwrap()).unwrap();
        assert!(is_within(&serde_json::from_str(&text).unwrap(), &read), "{path}");
    }
}

#[test]
fn the_states_of_a_large_function_have_hashes_of_their_own() {
    let source: String = (0..3000).map(|at| format!("%v{} = mul i32 %v{at}, %x\n", at + 1)).collect();
    let exploration = explore(&source, &Options::default()).unwrap();
    let trace = exploration.trace();
    let mut name = StepName::of(&trace, 1500, |state| exploration.state_hash(state));
    (name.index, name.occurrence) = (name.index + 9, name.occurrence + 9);
    let landing = name.find(&trace, |state| exploration.state_hash(state));
    assert_eq!((landing.step, landing.exact), (1500, true));
}

#[test]
fn a_link_is_found_in_a_quote_in_markdown_and_in_a_report() {
    let url = sample().to_url("https://example.org/");
    let wrapped: String =
        url.as_bytes().chunks(12).map(|line| format!("> {}\n", str::from_utf8(line).unwrap())).collect();
    let markdown = format!("[Open this step in Lanescope](<{url}>)");
    let input = format!("### Input\n\n```llvm\n; {url}\n{markdown}\n{SOURCE}```\n");
    let report = format!("## `@\"#v1.x\"`\n\nThese steps are those of Lanescope.\n\n{markdown}\n\n{input}");
    let quoted_report: String = report.lines().map(|line| format!("> {line}\n")).collect();
    for text in [
        format!("> {url}"),
        wrapped,
        format!("> > {markdown}"),
        format!("[a step]({url})."),
        markdown,
        report,
        quoted_report,
    ] {
        assert!(is_link(&text), "{text}");
        assert_eq!(Link::read(&text), Ok((sample(), vec![])), "{text}");
    }
    for text in [
        format!("; {url}\n{SOURCE}"),
        format!("> ; see {url}\n> %r = add i32 %x, 1"),
        format!("## `@f`\n\n{input}"),
        format!("[the reference](https://example.org/#values)\n\n{input}"),
        format!("> https://example.org/issue\n> ```llvm\n> ; {url}\n> ```"),
    ] {
        assert!(!is_link(&text), "{text}");
    }
}

#[test]
fn mangled_links_are_repaired() {
    let url = sample().to_url("https://example.org/v2.0/#old");
    let (head, tail) = url.split_at(60);
    let mangled = [
        url.clone(),
        format!("<{url}>."),
        format!("({url}), see"),
        format!("{head}\r\n> {tail}"),
        url.replace('#', "%23").replace('-', "%2D").replace('_', "%255F"),
        url.replace('_', "\\_"),
    ];
    for text in mangled {
        assert!(is_link(&text), "{text}");
        assert_eq!(Link::read(&text), Ok((sample(), vec![])), "{text}");
    }
    assert!(!is_link("input.ll") && !is_link(SOURCE));
}

#[test]
fn broken_links_are_explained() {
    let url = sample().to_url("");
    for end in 4..url.len() - 5 {
        assert!(refusal(&url[..end]).contains("cut short"), "{end}");
    }
    assert!(refusal(&format!("{}AAAA{}", &url[..url.len() - 12], &url[url.len() - 8..])).contains("link is"));
    assert!(refusal(&url.replace("#v1.", "#v2.")).contains("format 2"));
    assert!(refusal("https://example.org/").contains("no Lanescope state"));
    assert!(refusal(&packed(&vec![b' '; 17 << 20])).contains("16 MiB"));
}

#[test]
fn what_is_unknown_becomes_a_note() {
    let header = r#"{"target":"vax","colour":1,"replays":["gep-zero-loop","new"],"disabled":["gone","kept"]}"#;
    let (mut link, notes) = Link::read(&packed(format!("{header}\nsource").as_bytes())).unwrap();
    assert_eq!((notes.len(), link.source.as_str(), link.options.target), (3, "source", None));
    assert_eq!(link.options.replays, [Replay::GepZeroLoop]);
    assert!(link.drop_unknown_rules(|id| id == "kept")[0].contains("`gone`"));
    assert_eq!(link.options.disabled, ["kept"]);
}

#[test]
fn a_step_is_found_by_its_state_when_its_number_changes() {
    let mut trace = some_trace();
    let name = StepName::of(&trace, 4, u64::from);
    trace.steps.remove(0);
    let moved = name.find(&trace, |step| u64::from(step) + 1);
    assert_eq!((moved.step, moved.exact), (3, true));
    let lost = name.find(&trace, |_| 99);
    assert_eq!((lost.step, lost.exact), (4, false));
}

#[test]
fn damaged_trace_files_are_explained() {
    let refusal = |trace: &Trace| Trace::from_json(&serde_json::to_string(trace).unwrap()).unwrap_err().message;
    let mut trace = some_trace();
    trace.steps[1].created.push(9999);
    assert!(refusal(&trace).contains("step 2"));
    trace.format = 2;
    assert!(refusal(&trace).contains("format 2"));
    assert!(Trace::from_json("{\"format\": 1,").unwrap_err().message.contains("line 1"));
}
