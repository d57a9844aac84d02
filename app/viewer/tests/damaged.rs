//! Logs and trace files come from strangers. However they are damaged, they are refused or shown, never a panic.

use lanescope_core::Options;
use lanescope_viewer::Session;
use lanescope_viewer::protocol::{Format, Input, Open, Place, Query, Reply, Request};

struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        self.0 = self.0.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (self.0 >> 33) as usize % bound
    }
}

fn open(session: &mut Session, text: &str) -> Reply {
    let open = Open { input: Input::Text(text.into()), options: Options::default(), place: Place::Highlight };
    session.answer(Request::Open(open), &mut || Ok(None))
}

/// Damages the text again and again, and looks at every step of what still opens. Returns how many did.
fn survivors(text: &str, damage: impl Fn(&mut String, &mut Random)) -> usize {
    let survives = |&seed: &u64| {
        let (mut text, mut random, mut session) = (text.to_string(), Random(seed), Session::default());
        (0..=seed % 40).for_each(|_| damage(&mut text, &mut random));
        let Reply::Opened(overview) = open(&mut session, &text) else { return false };
        for step in 0..=overview.last_step() {
            let query = Query { step, selected: Some(random.below(30) as u32), diff: true, ..Query::default() };
            assert!(matches!(session.answer(Request::Frame(query), &mut || Ok(None)), Reply::Frame(_)));
            let export =
                Request::Export { step, format: [Format::Dot, Format::PhaseExcerpt][step as usize % 2].clone() };
            assert!(matches!(session.answer(export, &mut || Ok(None)), Reply::Text(_)));
        }
        true
    };
    (0..120).filter(survives).count()
}

#[test]
fn garbled_logs() {
    let logs = [
        include_str!("../../../core/tests/logs/shuffle-zeros.x86.log"),
        include_str!("../../../core/tests/logs/in-place.instcombine.log"),
    ];
    let scraps = ["", "\n", "é", "t1", "9", "4294967295", ":", ",", "<", ")", "\"", " = ", "%", "\n#line 4294967295\n"];
    for log in logs {
        let opened = survivors(log, |text, random| {
            let start = text.floor_char_boundary(random.below(text.len()));
            let end = text.floor_char_boundary(start + random.below(4));
            text.replace_range(start..end, scraps[random.below(scraps.len())]);
        });
        assert!(opened > 100);
    }
}

#[test]
fn trace_files_with_wrong_numbers() {
    let mut session = Session::default();
    open(&mut session, include_str!("../../../core/tests/logs/shuffle-zeros.x86.log"));
    let Reply::Text(trace) = session.answer(Request::Export { step: 0, format: Format::Trace }, &mut || Ok(None))
    else {
        panic!()
    };
    let opened = survivors(&trace, |text, random| {
        let numbers: Vec<usize> = text
            .match_indices("\":")
            .map(|(at, _)| at + 2)
            .filter(|&at| text.as_bytes()[at].is_ascii_digit())
            .collect();
        let start = numbers[random.below(numbers.len())];
        let end = start + text[start..].find(|c: char| !c.is_ascii_digit()).unwrap();
        text.replace_range(start..end, ["0", "1", "2", "0", "1", "2", "11", "4294967295"][random.below(8)]);
    });
    assert!(opened > 10);
}
