//! Assembly from elsewhere: finding a function's code, and the estimate of its cost.

use lanescope_core::assembly::{Estimate, checked_code, estimate, function_in};
use proptest::prelude::*;

fn cost(lines: &str) -> Estimate {
    estimate(&lines.replace("; ", "\n"), None).unwrap()
}

fn cycles(body: &str) -> f32 {
    let cost = cost(&format!("top:; {body}"));
    assert_eq!(cost.guessed, [""; 0]);
    cost.main_loop().unwrap().cycles
}

#[test]
fn a_loop_is_as_slow_as_its_chain_its_ports_or_its_width() {
    assert_eq!(cycles("vfmadd231ps (%rdi), %ymm1, %ymm0; addq $32, %rdi; jne top"), 4.0);
    assert_eq!(cycles("vfmadd231ps ymm0, ymm1, ymmword ptr [rdi]; add rdi, 32; jne top"), 4.0);
    assert_eq!(cycles("vmulps %ymm1, %ymm2, %ymm0; vmulps %ymm0, %ymm0, %ymm0; decl %edi; jne top"), 1.0);
    assert_eq!(cycles("mulps %xmm1, %xmm0; mulps %xmm0, %xmm0; decl %edi; jne top"), 8.0);
    assert_eq!(cycles("xorps %xmm0, %xmm0; mulps %xmm1, %xmm0; shlxl %ecx, %eax, %edx; jne top"), 1.0);
    assert_eq!(cycles("vperm2i128 $1, %ymm1, %ymm2, %ymm0; vpshufb %ymm1, %ymm2, %ymm3; jne top"), 2.0);
    assert_eq!(cycles("movq (%rdi), %rdi; testq %rdi, %rdi; jne top"), 5.0);
    assert!(cycles("vpcmpeqd %ymm1, %ymm1, %ymm1; vpgatherdd %ymm1, (%rdi,%ymm2,4), %ymm0; jne top") >= 2.0);
    assert_eq!(cycles("ldr q1, [x0], #16; fadd v0.4s, v0.4s, v1.4s; subs x1, x1, #1; b.ne top"), 2.0);
    assert_eq!(cycles("vsetivli zero, 16, e32, m4, ta, ma; vle32.v v8, (a0); addi a0, a0, 64; bne a0, a1, top"), 4.0);
}

#[test]
fn blocks_and_nested_loops_are_told_apart_and_a_jump_back_is_not_always_a_loop() {
    let found = cost(
        "f:; jmp .L3; .L1:; retq; .L2:; incl %eax; .L4:; decl %ecx; jne .L4; decl %edx; jne .L2; jmp .L1; .L3:; jmp .L2",
    );
    let parts: Vec<_> = found.parts.iter().map(|it| (&*it.label, it.is_loop, it.depth, it.instructions)).collect();
    let loops: Vec<_> = parts.iter().filter(|part| part.1).collect();
    assert_eq!(loops, [&(".L2", true, 0, 5), &(".L4", true, 1, 2)]);
    assert!(parts.contains(&(".L4+1", false, 1, 2)), "{parts:?}");
    assert_eq!(found.main_loop().unwrap().label, ".L4");
    assert_eq!(cost("movl (%rdi), %eax; imull %eax, %eax; incl %ecx").parts[0].chain, 8);
}

#[test]
fn what_the_table_lacks_is_said_to_be_guessed() {
    assert_eq!(cost("vpaddd %ymm0, %ymm1, %ymm0; vpternlogd $1, %ymm0, %ymm1, %ymm2; retq").guessed, ["vpternlogd"]);
    assert!(estimate("lwz 3, 0(4)\nmullw 3, 3, 3\nblr\n", None).is_err());
}

fn instructions(text: &str, function: &str) -> Vec<String> {
    let lines = function_in(text, function).unwrap().into_iter().filter(|line| line.instruction);
    lines.map(|line| line.text.trim().replace('\t', " ")).collect()
}

#[test]
fn a_function_is_found_in_a_file() {
    let file = ".LCPI0_0:\n\t.long 1\n_f: # @f\n\t.cfi_startproc\n\tjmp g\n\t.globl g\ng:\n.LBB1_1:\n\tretq\n";
    assert_eq!([instructions(file, "f"), instructions(file, "g")], [["jmp g"], ["retq"]]);
    assert!(function_in(file, "h").unwrap_err().message.contains("none is called `h`"));
    assert_eq!(instructions("square(int):\n  imul edi, edi\n  ret\n", "_Z6squarei").len(), 2);
}

const TEST: &str = "; RUN: llc < %s | FileCheck %s --check-prefixes=ALL,X86-SSE
; RUN: opt -S < %s | FileCheck %s --check-prefix=IR
; NOTE: it is no check
define void @f() {
; X86-SSE-LABEL: f:
; X86-SSE:       # %bb.0:
; X86-SSE-NEXT:    pshufd {{.*#+}} xmm0 = xmm0[1,0,3,2]
; X86-SSE-NEXT:    pand {{\\.?LCPI[0-9]+_[0-9]+}}(%rip), %xmm0
; X86-SSE-NOT:     por
; X86-SSE-NEXT:    ret{{[l|q]}}
; IR-LABEL: @f(
; IR-NEXT: ret void
  ret void
}
; CHECK: rev64 v0.4s, v0.4s
define void @ff() {
; ALL-LABEL: ff:
; ALL-NEXT: retq
  ret void
}
";

#[test]
fn check_lines_give_code_by_prefix_and_function() {
    let [(prefix, code)] = &checked_code(TEST, "f")[..] else { panic!("{:?}", checked_code(TEST, "f")) };
    assert_eq!(prefix, "X86-SSE");
    assert_eq!(instructions(code, "f"), ["pshufd # xmm0 = xmm0[1,0,3,2]", "pand .LCPI(%rip), %xmm0", "ret"]);
    assert_eq!(estimate(code, None).unwrap().guessed, [""; 0]);
    let prefixes: Vec<String> = checked_code(TEST, "ff").into_iter().map(|(prefix, _)| prefix).collect();
    assert_eq!(prefixes, ["ALL", "CHECK"]);
}

proptest! {
    #[test]
    fn no_text_makes_it_panic(words in prop::collection::vec(prop::sample::select(vec![
        "vsetvli", "vle8.v", "vrgather.vv", "e0", "e1", "e255", "m255", "mf9", "a0", "v1", "ld1", "b.ne", "j", "jne", "1f", "1b", "1:", "é",
        "f:", "%xmm0", "x0", "[", "]", "{", "}", "(", ",", ", ", " ", " ", "\n", "\n", "#", "=", "; CHECK: ", "{{", "}}", "mov",
    ]), 0..40)) {
        let text = words.concat();
        _ = function_in(&text, "f");
        checked_code(&format!("define void @f() {{\n{text}\n}}"), "f");
        for target in lanescope_core::Target::ALL {
            let cost = estimate(&text, Some(*target)).unwrap();
            prop_assert!(cost.parts.iter().all(|part| part.cycles.is_finite() && part.instructions > 0));
        }
    }
}
