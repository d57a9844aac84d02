//! `--rules`: reading the user's rules, and saying what their review finds.

use crate::progress::Progress;
use crate::report::{Failure, Outcome, Reporter, Status, counterexample, say};
use lanescope_core::trace::{Proof, Review};
use lanescope_core::{Diagnostic, MAX_SOURCE_BYTES, Options, decode, read_rules, review_rule};
use std::io::{Read, Write};
use std::path::PathBuf;

/// The text of all the files. Every mistake in them is reported at its place.
pub fn load(paths: &[PathBuf]) -> Result<String, Failure> {
    let mut all = String::new();
    for path in paths {
        let name = path.to_string_lossy();
        let mut bytes = Vec::new();
        let read =
            std::fs::File::open(path).and_then(|file| file.take(MAX_SOURCE_BYTES as u64).read_to_end(&mut bytes));
        let text =
            read.map_err(|error| Diagnostic::new(format!("cannot read {name}: {error}"))).and_then(|_| decode(&bytes));
        let text = text.map_err(|error| Reporter { name: &name, source: "" }.fail(&error))?;
        check(&name, &text)?;
        if !all.is_empty() {
            all += "\n\n";
        }
        all += &text;
    }
    if paths.len() > 1 {
        check("<all rules>", &all)?;
    }
    Ok(all)
}

fn check(name: &str, source: &str) -> Result<(), Failure> {
    let (reporter, rules) = (Reporter { name, source }, read_rules(source));
    if rules.is_empty() {
        reporter.notes(&[format!("{name} holds no rule.")]);
    }
    let failures: Vec<Failure> = rules.iter().filter_map(|rule| Some(reporter.fail(rule.error.as_ref()?))).collect();
    failures.into_iter().next().map_or(Ok(()), Err)
}

/// Of each rule that is switched on.
fn reviews(options: &Options) -> impl Iterator<Item = (String, Review)> {
    let ids = read_rules(&options.rules).into_iter().map(|rule| rule.id).filter(|id| !options.disabled.contains(id));
    ids.filter_map(|id| Progress::during("proving the rules", || review_rule(options, &id)).map(|review| (id, review)))
}

fn status(review: &Review) -> Status {
    match review.proof {
        _ if !review.fights.is_empty() => Status::Wrong,
        Proof::Proved => Status::Done,
        Proof::Wrong(_) => Status::Wrong,
        _ => Status::Undecided,
    }
}

fn verdict(review: &Review) -> String {
    match (&review.proof, &review.wrong) {
        (Proof::Wrong(example), Some(instance)) => {
            let values = counterexample(example, &review.parameters, ["pattern", "replacement"].map(String::from));
            format!("wrong at {}: the two sides differ in {}\n{values}", instance.types, example.place)
        }
        (Proof::Unknown { reason }, _) => format!("not proved: {reason}"),
        _ => format!("proved at {}", review.proved_at.join(", ")),
    }
}

fn fights(review: &Review) -> impl Iterator<Item = String> {
    review.fights.iter().map(|fight| {
        let example = fight.example.trim_end().replace('\n', "\n    ");
        format!("{} would never finish on this:\n    {example}\n  {}", fight.rules.join(" and "), fight.report)
    })
}

/// Warns of each rule that is not proved, or that fights another. They run all the same.
pub fn warn(options: &Options) -> Status {
    let (mut worst, mut told) = (Status::Done, Vec::new());
    for (id, mut review) in reviews(options) {
        worst = worst.max(status(&review));
        if review.proof != Proof::Proved {
            say(format_args!("warning: {id} runs, although it is {}", verdict(&review)));
        }
        review.fights.retain(|fight| !told.contains(&fight.rules));
        told.extend(review.fights.iter().map(|fight| fight.rules.clone()));
        fights(&review).for_each(|fight| say(format_args!("warning: {fight}")));
    }
    if worst == Status::Wrong { worst } else { Status::Done }
}

pub fn review(options: &Options, json: bool, out: &mut dyn Write) -> Outcome {
    let (mut worst, mut objects) = (Status::Done, Vec::new());
    for (id, review) in reviews(options) {
        worst = worst.max(status(&review));
        if json {
            objects.push(serde_json::json!({ "id": id, "review": review }));
            continue;
        }
        writeln!(out, "{id}: {}", verdict(&review))?;
        review.notes.iter().cloned().chain(fights(&review)).try_for_each(|line| writeln!(out, "  {line}"))?;
        out.flush()?;
    }
    if json {
        writeln!(out, "{:#}", serde_json::Value::Array(objects))?;
    }
    Ok(worst)
}
