//! Every case of the built-in patterns is proved, fires, declines a near miss, and is in no loop.

use super::fights;
use super::proofs::{Finding, prove};
use crate::Options;
use crate::graph::Flags;
use crate::notation::Case;
use crate::patterns::{Instance, Sampler, Side, Typing, apply_built_in, built_in_cases};
use crate::pipeline::wrong_rules::explore_with;
use crate::rewrite::{OwnedRule, Rule};
use crate::trace::Miss;

const EFFORT: u64 = 500_000;
const COUNTS: [usize; 3] = [0, 2, 4];

/// Runs `check` on every case, on all cores. `RULES=text` keeps to the rules whose ids have that text.
fn assert_no_faults(check: fn(&'static str, &'static Case) -> Vec<String>) {
    let wanted = std::env::var("RULES").unwrap_or_default();
    let cases =
        std::sync::Mutex::new(built_in_cases().filter(|each| wanted.split(',').any(|word| each.0.contains(word))));
    let work = || {
        let mut faults = Vec::new();
        while let Some((id, case)) = { cases.lock().unwrap().next() } {
            let name = format!("{id}: {} => {}", case.show(case.source), case.show(case.target));
            faults.extend(check(id, case).into_iter().take(1).map(|fault| format!("{name}\n    {fault}")));
        }
        faults
    };
    let faults = std::thread::scope(|scope| {
        let cores = std::thread::available_parallelism().unwrap().get();
        let threads: Vec<_> = (0..cores).map(|_| scope.spawn(work)).collect();
        threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect::<Vec<_>>()
    });
    assert!(faults.is_empty(), "{} faults:\n{}", faults.len(), faults.join("\n"));
}

/// The odd and the tiny widths are where a case most often fails. Once two are proved, the others get little effort.
#[test]
fn every_case_is_proved_at_several_widths_and_as_a_vector() {
    assert_no_faults(|_, case| {
        let (mut proved, mut open) = (Vec::new(), Vec::new());
        let narrow = Typing::all(case, &[4, 2, 1, 3, 8, 5], &COUNTS).into_iter().take(24);
        let wide = Typing::all(case, &[16, 32, 8, 128, 48], &COUNTS).into_iter().take(10);
        let all: Vec<Typing> = narrow.chain(wide).collect();
        let widths = all.iter().map(|typing| typing.name(case)).collect::<std::collections::BTreeSet<_>>().len();
        for (index, typing) in all.iter().enumerate() {
            let name = typing.name(case);
            if all[..index].contains(typing) {
                continue;
            }
            match prove(case, typing, if proved.len() >= 2 { EFFORT / 100 } else { EFFORT }) {
                Finding::Proved => proved.push((name, typing)),
                Finding::Idle => {}
                Finding::Unknown(reason) => open.push(format!("{name}: {reason}")),
                Finding::Wrong(wrong) => {
                    let (example, parameters, _) = *wrong;
                    let names: Vec<&str> = parameters.iter().map(|each| &*each.name).collect();
                    return vec![format!("WRONG at {name}: {names:?} = {:?}", example.inputs.arguments)];
                }
            }
        }
        if proved.len() < widths.clamp(1, 2) {
            return vec![format!("proved at {} types; {open:?}", proved.len())];
        }
        let vectors = proved.iter().map(|(_, typing)| typing.with_lanes(case, 2));
        let is_proved = |vector: Typing| matches!(prove(case, &vector, EFFORT), Finding::Proved);
        if vectors.take(2).any(is_proved) { Vec::new() } else { vec!["not proved as a vector".into()] }
    });
}

/// What the case alone makes of the result of a function as it is written.
fn ask(case: &'static Case, function: &str) -> Option<Miss> {
    let apply =
        crate::rewrite::Apply::closure(
            move |cx: &mut crate::rewrite::Cx, root| {
                if cx.is_asked() { apply_built_in(cx, root, [case].into_iter()) } else { None }
            },
        );
    let rule = OwnedRule { id: "alone".into(), pattern: "a case".into(), apply, ..Rule::OPTIONAL.into() };
    let exploration = explore_with(function, crate::Target::DEFAULT, vec![rule]);
    let trace = exploration.trace();
    let result = trace.nodes.iter().find(|node| node.label == "ret")?.operands[1].node;
    exploration.why_not(0, result).misses.into_iter().find(|miss| miss.rule == "alone")
}

/// The source, with constants on which the guards hold or do not. Other guards are assumed, or left open.
fn sources(case: &Case, holds: bool) -> impl Iterator<Item = String> {
    let mut sampler = Sampler::default();
    let typings = Typing::all(case, &[8, 32, 16, 64], &COUNTS).into_iter().take(6).flat_map(|typing| vec![typing; 3]);
    typings.filter_map(move |typing| {
        let has_constant_guard = case.guards.iter().any(|guard| case[guard.term].is_constant);
        let constants = sampler.constants(case, &typing, holds || !has_constant_guard)?;
        Some(Instance { case, typing: &typing, constants: &constants, carried: Flags::NONE }.function(
            Side::Source,
            "f",
            holds,
        ))
    })
}

/// A function as it is, then with `%x` and `%y` known to be small, large or apart, for guards that no `assume` shows.
fn with_known_bits(function: String) -> impl Iterator<Item = String> {
    let variants = [["and 3", "and 12"], ["or -4", "or -4"], ["or -4", "and 3"]].map(|facts| {
        let mut text = function.clone();
        for (name, fact) in ["%x", "%y"].into_iter().zip(facts) {
            let (op, number) = fact.split_once(' ').unwrap();
            let line = format!("{{\n  {name} = {op} i8 {name}.raw, {number}\n");
            if text.lines().next().unwrap().contains(&format!("i8 {name}")) {
                text = text.replacen(name, &format!("{name}.raw"), 1).replacen("{\n", &line, 1);
            }
        }
        text
    });
    [function].into_iter().chain(variants)
}

#[test]
fn every_case_fires_on_its_own_source() {
    assert_no_faults(|_, case| {
        let mut reasons = Vec::new();
        for source in sources(case, true).flat_map(with_known_bits) {
            match ask(case, &source) {
                Some(miss) if miss.fires => return Vec::new(),
                miss => reasons.push(format!("{:?}", miss.map(|miss| miss.reason))),
            }
        }
        vec![format!("never fires: {:?}", reasons.first())]
    });
}

#[test]
fn every_case_has_a_key_that_its_own_source_has() {
    assert_no_faults(|_, case| {
        let is_missed = |source: &String| {
            let graph = &crate::pipeline::read(source).unwrap().functions[0].graph;
            let root = &graph[graph[graph.terminator(crate::graph::BlockId::ENTRY).unwrap()].operands[1].node];
            case.key() & !crate::notation::key(graph, root) != 0
        };
        sources(case, true).take(2).filter(is_missed).collect()
    });
}

#[test]
fn every_case_with_a_guard_declines_a_near_miss() {
    assert_no_faults(|_, case| {
        let is_declined = |source: &String| ask(case, source).is_some_and(|miss| miss.reason.starts_with("The guard"));
        // A guard may be about other uses, or hold at all common widths.
        let with_uses = |source: String| {
            let named = case.terms.iter().filter(|term| term.in_source && term.is_instruction() && term.name.is_some());
            let uses: String =
                named.map(|term| format!("  call void @use(i8 {})\n", term.name.as_ref().unwrap())).collect();
            source.replace("  ret ", &(uses + "  ret "))
        };
        let is_about_uses = case.guards.iter().any(|guard| guard.text.contains("hasOneUse"));
        let odd = Typing::all(case, &[1, 2, 3], &COUNTS).into_iter().filter_map(|typing| {
            let constants = Sampler::default().constants(case, &typing, false)?;
            Some(Instance { case, typing: &typing, constants: &constants, carried: Flags::NONE }.function(
                Side::Source,
                "f",
                false,
            ))
        });
        let mut misses =
            sources(case, false).map(|source| if is_about_uses { with_uses(source) } else { source }).chain(odd);
        if case.guards.is_empty() || misses.any(|source| is_declined(&source)) {
            Vec::new()
        } else {
            vec!["no near miss".into()]
        }
    });
}

#[test]
fn no_case_is_in_a_loop() {
    assert_no_faults(|id, case| {
        let outcome = fights::run(&Options::default(), id, fights::examples(case));
        let loops = outcome.fights.into_iter().map(|fight| format!("{}{}", fight.example, fight.report));
        loops.chain(outcome.note.filter(|note| note.starts_with(fights::NOT_RUN))).collect()
    });
}
