//! Permalinks and trace files, whole and damaged.

use base64::Engine;
use lanescope_core::link::{Link, StepName, is_link};
use lanescope_core::log::Log;
use lanescope_core::trace::Trace;
use lanescope_core::{Options, Replay, Target};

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
