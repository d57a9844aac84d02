//! An ordinary program, whose IR is full of what we only carry: aggregates, atomics, unwinding, debug information.

use std::collections::{BTreeMap, HashMap};

fn main() {
    let (mut lengths, mut places) = (HashMap::<String, Vec<f32>>::new(), BTreeMap::new());
    for (place, word) in std::env::args().enumerate() {
        lengths.entry(word.clone()).or_default().push(word.len() as f32);
        places.insert(word, place as u128 * 77);
    }
    let printer = std::thread::spawn(move || {
        let mut sorted: Vec<_> = lengths.into_iter().collect();
        sorted.sort_by(|a, b| a.0.cmp(&b.0));
        println!("{sorted:?} {places:?}");
    });
    printer.join().unwrap();
}
