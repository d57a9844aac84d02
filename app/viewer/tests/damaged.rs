//! Logs and trace files come from strangers. However they are damaged, they are refused or shown, never a panic.

mod common;

use common::{Page, Random, at};
use lanescope_core::Options;
use lanescope_viewer::protocol::{Filter, Format, Hidden, Place, Position, Query, Reply, Side};

/// Damages the text again and again, and looks at every step of what still opens. Returns how many did.
fn survivors(text: &str, damage: impl Fn(&mut String, &mut Random)) -> usize {
    let survives = |&seed: &u64| {
        let (mut text, mut random, mut page) = (text.to_string(), Random(seed), Page::default());
        (0..=seed % 40).for_each(|_| damage(&mut text, &mut random));
        let Reply::Opened(overview, _) = page.try_open(&text, Options::default(), Place::Highlight) else {
            return false;
        };
        for step in 0..=overview.last_step() {
            let (selected, hides) = (Some(random.below(30) as u32), random.below(2) == 0);
            let hidden = Hidden { bitcasts: hides, addresses: hides, chains: hides };
            page.frame(Query { selected, hidden, diff: true, ..at(step) });
            page.filter(Filter { origin: selected, ..Filter::default() });
            let formats = [Format::Dot(Side::Both), Format::PhaseExcerpt, Format::Markdown { url: String::new() }];
            page.export(Position::at(step), formats[step as usize % 3].clone());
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
    let log = include_str!("../../../core/tests/logs/shuffle-zeros.x86.log");
    for source in [log, &common::input("page/loop.ll")] {
        let mut page = Page::default();
        page.open(source, Options::default(), Place::Input);
        renumber(&page.export(Position::at(0), Format::Trace));
    }
}

fn renumber(trace: &str) {
    let opened = survivors(trace, |text, random| {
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
