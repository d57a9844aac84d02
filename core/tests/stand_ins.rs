//! What cannot be compiled hides nothing else.

use lanescope_core::trace::{Problem, Verdict};
use lanescope_core::{Diagnostic, Options, Target, assemble, explore};

const BLOCKED: &str = "define <8 x i32> @f(ptr %p, <8 x i32> %v, i16 %x) {
  %twice = add <8 x i32> %v, %v
  %old = atomicrmw add ptr %p, i16 %x monotonic
  %pair = cmpxchg ptr %p, i16 %old, i16 0 seq_cst seq_cst
  %won = extractvalue { i16, i1 } %pair, 1
  %odd = call <8 x i32> @llvm.invented.v8i32(<8 x i32> %twice, i1 %won)
  %r = mul <8 x i32> %odd, splat (i32 8)
  ret <8 x i32> %r
}
";

fn options(target: Target) -> Options {
    let mut options = Options::default();
    options.target = Some(target);
    options
}

fn refusal(problem: Option<&Problem>) -> &Diagnostic {
    let Some(Problem::Refused(refusal)) = problem else { panic!("{problem:?}") };
    refusal
}

#[test]
fn the_code_around_a_stand_in_can_be_read() {
    for &target in Target::ALL {
        let mut exploration = explore(BLOCKED, &options(target)).unwrap();
        let trace = exploration.trace();
        let lines: Vec<&str> = trace.assembly.iter().map(|line| line.text.as_str()).collect();
        let stand_ins: Vec<&&str> = lines.iter().filter(|line| line.starts_with("\tstand-in")).collect();
        assert_eq!(stand_ins.len(), 3, "{lines:#?}");
        assert!(stand_ins[2].contains("llvm.invented.v8i32("), "{lines:#?}");
        assert!(lines.iter().any(|line| line.contains("incomplete")), "{lines:#?}");
        assert!(lines.iter().any(|line| ["pslld", "\tshl", "\tvsll"].iter().any(|shift| line.contains(shift))));
        assert!(refusal(trace.problem.as_ref()).message.contains("atomicrmw"));
        assert!(exploration.check_all().all(|(_, verdict)| matches!(verdict, Verdict::NotChecked { .. })));
    }
}

#[test]
fn a_refusal_lists_every_blocker_and_no_code_is_given() {
    let output = assemble(BLOCKED, &Options::default()).unwrap();
    let hint = refusal(output.problems.first().map(|(_, problem)| problem)).hint.clone().unwrap();
    assert!(hint.contains("cmpxchg") && hint.contains("llvm.invented"), "{hint}");
    assert!(!output.text.contains("stand-in") && !output.text.contains("f:"), "{}", output.text);
}

#[test]
fn a_stand_in_for_another_targets_intrinsic_fails_no_check() {
    let source = "%r = call <4 x i32> @llvm.x86.sse2.pmadd.wd(<8 x i16> %a, <8 x i16> %b)";
    let mut exploration = explore(source, &options(Target::Neon)).unwrap();
    let (_, last) = exploration.check_all().last().unwrap();
    assert!(matches!(&last, Verdict::NotChecked { reason } if reason.contains("stand-in")), "{last:?}");
    assert!(!exploration.check_all().any(|(_, verdict)| matches!(verdict, Verdict::Failed(_))));
}
