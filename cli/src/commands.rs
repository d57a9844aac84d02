//! `opt`, `asm`, `link`, `reduce` and `rules`.

use crate::input::{Input, Recording};
use crate::progress::Progress;
use crate::report::{Failure, Outcome, Status};
use lanescope_core::link::{COMFORTABLE_LENGTH, Link, StepName};
use lanescope_core::trace::{Pair, Trace};
use lanescope_core::{Diagnostic, Options, Output, Symptom};
use std::io::Write;

/// Prints the functions that compile, and names the rest.
pub fn compile(
    input: &Input,
    engine: fn(&str, &Options) -> Result<Output, Diagnostic>,
    out: &mut dyn Write,
) -> Outcome {
    let reporter = input.reporter();
    let source = input.ir()?;
    let output =
        Progress::during("compiling", || engine(source, &input.options)).map_err(|error| reporter.fail(&error))?;
    let statuses = output.problems.iter().map(|(function, problem)| reporter.problem(function, problem));
    let status = statuses.max().unwrap_or(Status::Done);
    reporter.notes(&output.notes);
    out.write_all(output.text.as_bytes())?;
    Ok(status)
}

pub fn link(input: &Input, step: Option<u32>, base: &str, out: &mut dyn Write) -> Outcome {
    if input.options.states {
        let states = input.states(input.options.function.as_deref())?;
        let old = input.link.as_ref().filter(|old| old.options == input.options).cloned();
        let link = old.unwrap_or_else(|| crate::states::link(&states));
        let step = step.map(|step| name_step(input, &states.trace(), step, |state| states.state_hash(state)));
        return write_link(input, link, step.transpose()?, base, out);
    }
    let imported = match &input.recording {
        Some(Recording::Trace(trace)) => trace.imported,
        recording => recording.is_some(),
    };
    let exploration = (!imported).then(|| input.explore()).transpose()?;
    let trace = exploration.as_ref().map_or_else(|| input.trace(), |exploration| Ok(exploration.trace()))?;
    let mut link = Link::new(&trace.source, input.options.clone());
    if step.is_none() && !Pair::among(&trace.functions).is_empty() {
        link.view.push("pair".into());
    }
    if let Some(old) = input.link.as_ref().filter(|old| old.options == input.options) {
        link = old.clone();
    }
    let hash = |state| exploration.as_ref().map_or(0, |each| each.state_hash(state));
    let step = step.map(|step| name_step(input, &trace, step, hash));
    write_link(input, link, step.transpose()?, base, out)
}

fn name_step(input: &Input, trace: &Trace, step: u32, hash: impl Fn(u32) -> u64) -> Result<StepName, Failure> {
    if step as usize > trace.steps.len() {
        let message = format!("there is no step {step}: the last is step {}", trace.steps.len());
        return Err(input.reporter().fail(&Diagnostic::new(message)));
    }
    Ok(StepName::of(trace, step, hash))
}

/// Without a step, the link keeps any that it has.
pub fn write_link(input: &Input, mut link: Link, step: Option<StepName>, base: &str, out: &mut dyn Write) -> Outcome {
    link.step = step.or(link.step);
    let url = link.to_url(base);
    if url.len() > COMFORTABLE_LENGTH {
        let note =
            format!("At {} characters, this link is too long for many issue trackers. Attach the file.", url.len());
        input.reporter().notes(&[note]);
    }
    writeln!(out, "{url}")?;
    Ok(Status::Done)
}

pub fn reduce(input: &Input, fires: Option<String>, out: &mut dyn Write) -> Outcome {
    let source = input.ir()?;
    let reduce =
        |symptom: Symptom| Progress::during("reducing", || lanescope_core::reduce(source, &input.options, &symptom));
    let reduced = match fires {
        Some(rule) => reduce(Symptom::Fires(rule)),
        None => {
            // Invalid input is reported here, so an error below can only mean that the symptom is absent.
            let pairs = Pair::among(&input.explore()?.trace().functions);
            let reduce_pair = |pair| Progress::during("reducing", || lanescope_core::reduce_pair(source, pair)).ok();
            let by_symptom = reduce(Symptom::Problem).or_else(|_| reduce(Symptom::FailedCheck)).ok();
            by_symptom.or_else(|| pairs.iter().find_map(reduce_pair)).ok_or_else(|| {
                Diagnostic::new("there is nothing to reduce: no loop, cycle, failed check or wrong pair")
                    .hint("to keep a rule firing, name it with --fires")
            })
        }
    };
    out.write_all(reduced.map_err(|error| input.reporter().fail(&error))?.as_bytes())?;
    Ok(Status::Done)
}

pub fn rules(json: bool, out: &mut dyn Write) -> Outcome {
    let rules = lanescope_core::rules();
    if json {
        serde_json::to_writer_pretty(&mut *out, &rules).map_err(std::io::Error::from)?;
        writeln!(out)?;
        return Ok(Status::Done);
    }
    let width = rules.iter().map(|rule| rule.id.len()).max().unwrap_or(0);
    for rule in &rules {
        writeln!(out, "{:width$}  {}{}", rule.id, rule.title, if rule.optional { "" } else { " (required)" })?;
    }
    Ok(Status::Done)
}
