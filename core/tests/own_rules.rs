//! Rules that users write.

use lanescope_core::link::Link;
use lanescope_core::trace::{Pair, Problem, Proof, Review, Trace, Verdict};
use lanescope_core::{Options, Target, assemble, explore, optimise, read_rules, review_rule, rule_from_pair, rules};

const MASK_PAIR: &str = "define i8 @src_mask(i8 %x, i8 %C) {
  %ones = call i8 @llvm.ctpop.i8(i8 %C)
  %single = icmp eq i8 %ones, 1
  call void @llvm.assume(i1 %single)
  %r = urem i8 %x, %C
  ret i8 %r
}
define i8 @tgt_mask(i8 %x, i8 %C) {
  %low = add i8 %C, -1
  %r = and i8 %x, %low
  ret i8 %r
}
";
const MASK: &str = "Name: mask\nPre: isPowerOf2(C)\n%r = urem %x, C\n=>\n%r = and %x, C - 1\n";

fn with(text: &str) -> Options {
    let mut options = Options::default();
    options.rules = text.into();
    options
}

/// With no optional rule of InstCombine but the user's.
fn alone(text: &str) -> Options {
    let mut options = with(text);
    options.disabled = rules()
        .into_iter()
        .filter(|rule| rule.optional && rule.phases[0] == "instcombine")
        .map(|rule| rule.id)
        .collect();
    options
}

fn fired(trace: &Trace) -> Vec<&str> {
    trace.steps.iter().map(|step| &*trace.rules[step.rule as usize].id).filter(|id| id.starts_with("user.")).collect()
}

fn declined(trace: &Trace) -> Vec<&str> {
    let own = trace.declined.iter().filter(|each| trace.rules[each.rule as usize].id.starts_with("user."));
    own.map(|each| &*each.reason).collect()
}

/// The instructions that are left, once every step is known to hold.
fn result(text: &str, source: &str) -> String {
    assert_eq!(read_rules(text).into_iter().find_map(|rule| rule.error), None);
    let options = alone(text);
    let mut exploration = explore(source, &options).unwrap();
    assert_eq!(exploration.trace().problem, None);
    assert!(exploration.check_all().all(|(_, verdict)| !matches!(verdict, Verdict::Failed(_))), "{text} on {source}");
    let printed = optimise(source, &options).unwrap().text;
    printed.lines().filter(|line| line.starts_with("  ")).map(str::trim).collect::<Vec<_>>().join("; ")
}

fn review(text: &str) -> Review {
    review_rule(&with(text), &read_rules(text)[0].id).unwrap()
}

fn pair(ty: &str, parameters: &str, source: &str, target: &str) -> String {
    let function = |name, body: &str| format!("define {ty} @{name}({parameters}) {{\n{body}\nret {ty} %r\n}}\n");
    function("src", source) + &function("tgt", target)
}

#[test]
fn the_mask_rule_fires_in_either_form_and_names_its_guard() {
    for (text, guard) in [(MASK, "isPowerOf2(C)"), (MASK_PAIR, "%single = ctpop(%C) == 1")] {
        let run =
            |number| explore(&format!("%r = urem <4 x i32> %x, splat (i32 {number})"), &with(text)).unwrap().trace();
        assert_eq!(fired(&run(8)), ["user.mask"]);
        assert!(result(text, "%r = urem <4 x i32> %x, splat (i32 8)").contains("and <4 x i32> %x, splat (i32 7)"));
        let six = run(6);
        assert!(fired(&six).is_empty());
        assert!(declined(&six)[0].contains(guard) && declined(&six)[0].contains("is 6"), "{:?}", declined(&six));
        let review = review(text);
        assert_eq!(
            (review.proof, review.fights, review.notes.iter().any(|note| note.contains("fire"))),
            (Proof::Proved, vec![], false)
        );
        assert!(
            ["i8", "<2 x i8>"].iter().all(|ty| review.proved_at.contains(&ty.to_string())),
            "{:?}",
            review.proved_at
        );
    }
}

#[test]
fn a_pattern_matches_what_means_the_same() {
    for (text, source, wanted) in [
        ("(%a & %b) + %b => (%a & %b) - -%b", "%m = and i8 %y, %x\n%r = add i8 %y, %m", "sub i8 %m"),
        ("%x <= 7 ? %x : 7 => smin(%x, 7)", "%c = icmp sgt i8 %x, 7\n%r = select i1 %c, i8 7, i8 %x", "smin"),
        ("%x - C == 0 => %x == C", "%s = add i8 %x, -3\n%r = icmp eq i8 0, %s", "icmp eq i8 %x, 3"),
        (
            "~%x + 1 => -%x",
            "%n = xor <2 x i8> %x, <i8 -1, i8 undef>\n%r = add <2 x i8> %n, <i8 poison, i8 1>",
            "sub <2 x i8> zero",
        ),
        ("%x * C => %x << log2(C) if isPowerOf2(C)", "%r = mul <2 x i8> %x, <i8 2, i8 8>", "<i8 1, i8 3>"),
        ("%x +nsw? %x => %x <<nsw? 1", "%r = add nuw nsw i8 %x, %x", "shl nsw i8"),
        ("%x +nsw? %x => %x <<nsw? 1", "%r = add i8 %x, %x", "shl i8"),
        ("%x +nsw %x => %x << 1", "%r = add i8 %x, %x", "add i8"),
        ("%x & 256 => 0", "%r = and i8 %x, 0", "and i8"),
        ("%x >> C => %x u>> C if %x >= 0", "%x = and i8 %y, 63\n%r = ashr i8 %x, 2", "lshr"),
        ("%x >> C => %x u>> C if %x >= 0", "%x = or i8 %y, 63\n%r = ashr i8 %x, 2", "ashr"),
        (
            "zext(trunc(%x)) => zext(%x) if %x u< 16",
            "%x = and i16 %y, 7\n%t = trunc i16 %x to i8\n%r = zext i8 %t to i32",
            "zext i16 %x",
        ),
    ] {
        assert!(result(text, source).contains(wanted), "{text}: {}", result(text, source));
    }
}

#[test]
fn a_proved_rule_does_not_let_poison_out() {
    // The analyses say nothing of an arm that is poison.
    let guarded = "%c ? %x : 0 => %x & sext(%c) if %x u< 16";
    assert_eq!(review(guarded).proof, Proof::Proved);
    let source = |y| {
        format!(
            "define i8 @f(i1 %c, i8 %z) {{\n%y = {y}\n%x = and i8 %y, 7\n%r = select i1 %c, i8 %x, i8 0\nret i8 %r\n}}"
        )
    };
    assert!(result(guarded, &source("add i8 %z, 1")).contains("select"));
    assert!(!result(guarded, &source("freeze i8 %z")).contains("select"));
    // A matched node has a flag that the rule does not know of.
    let reused = "%x == 0 ? 1 : (%s = %x + 1) => %s";
    let left = result(reused, "%c = icmp eq i8 %x, 0\n%s = add nsw i8 %x, 1\n%r = select i1 %c, i8 1, i8 %s");
    assert!(left.contains("add i8 %x, 1") && !left.contains("select"), "{left}");
}

#[test]
fn a_pair_carries_over_only_where_it_means_the_same() {
    let sign = pair("i8", "i8 %x", "%s = ashr i8 %x, 7\n%r = sub i8 0, %s", "%r = lshr i8 %x, 7");
    assert!(result(&sign, "%s = ashr i32 %x, 31\n%r = sub i32 0, %s").contains("lshr i32 %x, 31"));
    assert!(result(&sign, "%s = ashr i32 %x, 7\n%r = sub i32 0, %s").contains("ashr"));
    let nibble = pair("i8", "i8 %x", "%s = shl i8 %x, 4\n%r = lshr i8 %s, 4", "%r = and i8 %x, 15");
    assert!(result(&nibble, "%s = shl <4 x i8> %x, splat (i8 4)\n%r = lshr <4 x i8> %s, splat (i8 4)").contains("and"));
    assert!(result(&nibble, "%s = shl i32 %x, 4\n%r = lshr i32 %s, 4").contains("lshr"));
    let review = review(&nibble);
    assert_eq!(review.proof, Proof::Proved);
    assert!(review.notes.iter().any(|note| note.contains("carry over to i16")), "{:?}", review.notes);
}

#[test]
fn noundef_is_a_guard_only_where_poison_would_matter() {
    let double = pair("i8", "i8 noundef %x", "%r = mul i8 %x, 2", "%r = add i8 %x, %x");
    assert!(result(&double, "%r = mul i8 %x, 2").contains("add"));
    let logic = pair("i1", "i1 %a, i1 noundef %b", "%r = select i1 %a, i1 %b, i1 false", "%r = and i1 %a, %b");
    assert!(result(&logic, "%r = select i1 %a, i1 %b, i1 false").contains("select"));
    assert!(result(&logic, "%b = freeze i1 %c\n%r = select i1 %a, i1 %b, i1 false").contains("and"));
}

#[test]
fn a_wrong_rule_runs_and_fails_at_its_own_step() {
    for text in [
        "Name: rule\n%x - %y => %x + %y".into(),
        pair("i8", "i8 %x, i8 %y", "%r = sub i8 %x, %y", "%r = add i8 %x, %y"),
    ] {
        let review = review(&text);
        assert!(matches!(review.proof, Proof::Wrong(_)) && review.wrong.unwrap().types == "i8");
        let mut exploration = explore("%d = sub i32 %x, %y\n%r = mul i32 %d, %z", &with(&text)).unwrap();
        let trace = exploration.trace();
        let failed = exploration.check_all().filter(|(_, verdict)| matches!(verdict, Verdict::Failed(_)));
        let ids: Vec<&str> =
            failed.map(|(steps, _)| &*trace.rules[trace.steps[*steps.end() as usize - 1].rule as usize].id).collect();
        assert_eq!(ids, ["user.rule"]);
    }
}

#[test]
fn fights_are_found_with_or_without_a_function() {
    let both = "Name: a\n%x * 3 => (%x << 1) + %x\n\n\
                Name: b\n(%x << 1) + %x => %x * 3\n";
    let Some(Problem::Loop { report, .. }) = explore("%r = mul i32 %x, 3", &with(both)).unwrap().trace().problem else {
        panic!()
    };
    assert!(report.contains("user.a") && report.contains("user.b"), "{report}");
    let fight = review_rule(&with(both), "user.b").unwrap().fights.remove(0);
    assert_eq!(fight.rules, ["user.a", "user.b"]);
    assert!(matches!(explore(&fight.example, &with(both)).unwrap().trace().problem, Some(Problem::Loop { .. })));
    assert_eq!(review("Name: back\n%x << 3 => %x * 8").fights[0].rules, ["algebra.power-of-two", "user.back"]);
}

#[test]
fn a_rule_cannot_make_a_cycle() {
    let trace = explore("%r = udiv i8 %x, %y", &with("%x /u %y => (%x /u %y) | 0")).unwrap().trace();
    assert!(trace.problem.is_none() && declined(&trace)[0].contains("itself"));
}

#[test]
fn a_rule_of_the_dag_can_end_in_an_intrinsic_of_its_target() {
    let text = "Name: average\nPhase: dag\nTarget: sse2\n\
                (%a | %b) - ((%a ^ %b) u>> 1) => <16 x i8> @llvm.x86.sse2.pavg.b(%a, %b)";
    let source = "%o = or <16 x i8> %a, %b\n%x = xor <16 x i8> %a, %b\n%h = lshr <16 x i8> %x, splat (i8 1)\n\
                  %r = sub <16 x i8> %o, %h";
    assert_eq!(review(text).proof, Proof::Proved);
    for (target, fires) in [(Target::Sse41, true), (Target::Neon, false)] {
        let mut options = with(text);
        options.target = Some(target);
        assert_eq!(fired(&explore(source, &options).unwrap().trace()).len(), usize::from(fires));
        assert_eq!(assemble(source, &options).unwrap().text.contains("pavgb"), fires);
    }
}

#[test]
fn a_mistake_is_named_and_placed_and_costs_only_its_own_rule() {
    let with_memory = pair("i8", "ptr %p", "%r = load i8, ptr %p", "%r = load i8, ptr %p");
    for (text, place, words) in [
        ("%r = urme %x, C\n=>\n%r = %x", (1, 6), "did you mean `urem`"),
        ("%x + %y => %z", (1, 12), "nothing gives %z a value"),
        ("%x + %y", (1, 8), "expected `=>`"),
        ("%x + %y => fadd(%x, %y)", (1, 12), "an integer, where a float is needed"),
        ("i8 %x + i16 %y => %x", (1, 1), "of type i16, where i8 is needed"),
        ("%x &nsw %y => %x", (1, 1), "cannot have the flag `nsw`"),
        ("%x + 1 => zext(trunc(%x))", (1, 16), "nothing decides the type"),
        ("%a = %x + 1\n%r = %x * 2\n=>\n%r = %x", (1, 6), "nothing uses %a"),
        ("Phase: late\n%x + 1 => %x", (1, 1), "not a phase"),
        ("Nmae: a\n%x + 1 => %x", (1, 1), "did you mean `Name`"),
        ("%x {+/-} %y => %x {+/-/*} %y", (1, 19), "3 variants"),
        ("define i8 @src(i8 %x) {\n  ret i8 %x\n}", (1, 1), "has no partner"),
        (&with_memory, (2, 1), "cannot hold"),
    ] {
        let whole = format!("{text}\n\n{MASK}");
        let read = read_rules(&whole);
        let error = read[0].error.clone().unwrap_or_else(|| panic!("{text} is accepted"));
        assert!(format!("{error} {}", error.hint.clone().unwrap_or_default()).contains(words), "{text}: {error:?}");
        assert_eq!(error.span.unwrap().position(&whole), place, "{text}");
        let trace = explore("%r = urem i8 %x, 4", &with(&whole)).unwrap().trace();
        assert_eq!(
            (fired(&trace), trace.notes.iter().filter(|note| note.contains("left out")).count()),
            (vec!["user.mask"], 1)
        );
    }
}

#[test]
fn rules_travel_in_links_and_can_be_switched_off() {
    let mut options = with(&format!("{MASK_PAIR}\r\n; “quoted”\r\n"));
    options.disabled.push("user.mask".into());
    let (mut link, notes) = Link::read(&Link::new("%r = urem i8 %x, 4", options.clone()).to_url("")).unwrap();
    assert_eq!((link.drop_unknown_rules(|_| false), notes, &link.options), (vec![], vec![], &options));
    assert!(fired(&explore(&link.source, &link.options).unwrap().trace()).is_empty());
}

#[test]
fn the_nearest_miss_comes_first_and_says_where_it_stopped() {
    let text = "Name: flag\n(%x *nsw 7) % %y => %x\n\nName: far\n(%x ^ %y) % %y => %x\n\nName: guard\n(%x * C) % %y => %x if C < 0";
    let exploration = explore("%x = and i8 %a, 15\n%p = mul i8 %x, 7\n%r = srem i8 %p, %y", &alone(text)).unwrap();
    let node =
        |name| exploration.trace().nodes.iter().position(|node| node.name.as_deref() == Some(name)).unwrap() as u32;
    let misses = exploration.why_not(0, node("%r")).misses;
    let told: Vec<(&str, &str)> = misses.iter().take(3).map(|miss| (&*miss.rule, &*miss.reason)).collect();
    assert_eq!(
        told,
        [
            ("user.guard", "The guard `C < 0` does not hold, where C is 7."),
            ("user.flag", "In `(%x *nsw 7) % %y`, %p lacks `nsw`."),
            ("user.far", "In `(%x ^ %y) % %y`, %p stands where `%x ^ %y` is wanted."),
        ]
    );
    assert!(exploration.why_not(0, node("%x")).facts.contains(&("Bits".into(), "0000????".into())));
    let rest = explore("%r = urem i8 %x, 6", &Options::default()).unwrap();
    let root = rest.trace().nodes.iter().position(|node| node.label == "urem").unwrap() as u32;
    assert!(rest.why_not(0, root).facts.contains(&("Unsigned".into(), "0 to 5".into())));
}

#[test]
fn every_node_of_every_example_can_be_asked_about_and_what_is_started_from_it_reads() {
    let mut started = 0;
    for rule in rules().into_iter().step_by(5) {
        let mut options = Options::default();
        options.target = rule.target;
        let exploration = explore(&rule.example, &options).unwrap();
        let trace = exploration.trace();
        for state in 0..=trace.steps.len().min(40) as u32 {
            let nodes = (0..).zip(&trace.nodes).filter(|(_, node)| node.exists_in(state)).map(|(id, _)| id).take(20);
            let from_nodes = nodes
                .inspect(|&node| drop(exploration.why_not(state, node)))
                .map(|node| exploration.rule_from_node(state, node));
            for text in from_nodes.chain([exploration.rule_from_step(state)]).flatten() {
                assert_eq!(read_rules(&text)[0].error, None, "{}: {text}", rule.id);
                started += 1;
            }
        }
    }
    assert!(started > 300, "{started}");
}

#[test]
fn a_step_or_a_pair_becomes_a_rule_that_does_the_same() {
    let source = "%o = or i32 %a, %b\n%n = and i32 %a, %b\n%r = sub i32 %o, %n";
    let text = explore(source, &Options::default()).unwrap().rule_from_step(1).unwrap();
    assert!(result(&text, source).starts_with("%r = xor i32"), "{text}");
    let renamed = MASK_PAIR.replace("@src_mask", "@slow").replace("@tgt_mask", "@quick");
    let text = rule_from_pair(&renamed, &Pair::new("slow", "quick")).unwrap();
    assert_eq!(fired(&explore("%r = urem i16 %x, 4", &with(&text)).unwrap().trace()), ["user.slow"]);
}

/// Debug assertions verify the graph after each step.
#[test]
fn mangled_rules_never_damage_the_graph() {
    let built_in: Vec<_> = rules().into_iter().filter(|rule| rule.pattern.is_some()).collect();
    let words = |text: &str| text.split_inclusive([' ', '(', ')', '\n']).map(String::from).collect::<Vec<_>>();
    let mut seed = 1u64;
    let mut below = |limit: usize| {
        seed = seed.wrapping_mul(6364136223846793005).wrapping_add(1442695040888963407);
        (seed >> 33) as usize % limit
    };
    let (mut firings, mut refusals) = (0, 0);
    for round in 0..1500 {
        let rule = &built_in[below(built_in.len())];
        let mut pieces = words(rule.pattern.as_ref().unwrap().lines().next().unwrap());
        let others = words(built_in[below(built_in.len())].pattern.as_ref().unwrap());
        let place = pieces.len() - 1 - below(pieces.len()) / 2;
        pieces[place] = others[below(others.len())].clone();
        let text = format!("Phase: {}\n{}", ["instcombine", "dag"][round % 2], pieces.concat());
        let mut options = with(&text);
        (options.target, options.skip_instcombine) = (Some(Target::ALL[below(Target::ALL.len())]), round % 2 == 1);
        let trace = explore(&rule.example, &options).unwrap().trace();
        assert!(
            !matches!(trace.problem, Some(Problem::Cycle { .. } | Problem::Refused(_))),
            "{text}: {:?}",
            trace.problem
        );
        firings += usize::from(!fired(&trace).is_empty());
        refusals += usize::from(read_rules(&text).iter().any(|rule| rule.error.is_some()));
    }
    assert!(firings > 25 && refusals > 250, "{firings} fired, {refusals} refused");
}
