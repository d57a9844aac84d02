// Calls the functions under test on the jobs in one file, and writes what came of each to standard output.
//
// A job is three 32-bit words (the function, and the lengths of its arguments and its result), the arguments, and the
// memory window. An answer is a status byte, the result, and the window afterwards.
#define _GNU_SOURCE
#include <setjmp.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { RETURNED = 0, CLOBBERED = 255, ROOM = 1 << 16 };

// `thunk` is LLVM's code. It loads the arguments, calls `function` and stores the result.
extern const struct { void *thunk, *function; } lab_table[];

// Calls the thunk with a mark in every callee-saved register. Gives nonzero if one has changed.
long guarded(void *function, void *arguments, void *result, void *thunk);
__asm__(
    ".pushsection .text\n.p2align 2\nguarded:\n"
#ifdef __x86_64__
    ".irp r,rbx,rbp,r12,r13,r14,r15\n push %\\r\n mov $-0x5a5a5a5, %\\r\n.endr\n"
    "push %rax\n call *%rcx\n pop %rax\n xor %eax, %eax\n"
    ".irp r,r15,r14,r13,r12,rbp,rbx\n xor $-0x5a5a5a5, %\\r\n or %\\r, %rax\n pop %\\r\n.endr\n"
#elif defined(__riscv)
    "addi sp, sp, -208\n sd ra, 192(sp)\n li t0, -0x5a5b\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n sd s\\n, 16*\\n(sp)\n fsd fs\\n, 16*\\n+8(sp)\n"
    " mv s\\n, t0\n fmv.d.x fs\\n, t0\n.endr\n"
    "jalr a3\n li t0, -0x5a5b\n li a0, 0\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11\n xor a1, s\\n, t0\n or a0, a0, a1\n fmv.x.d a1, fs\\n\n xor a1, a1, t0\n"
    " or a0, a0, a1\n ld s\\n, 16*\\n(sp)\n fld fs\\n, 16*\\n+8(sp)\n.endr\n"
    "ld ra, 192(sp)\n addi sp, sp, 208\n"
#else
    "stp x29, x30, [sp, #-16]!\n mov x9, #-0x5a5b\n"
    ".irp r,x19,x20,x21,x22,x23,x24,x25,x26,x27,x28,x29\n str \\r, [sp, #-16]!\n mov \\r, x9\n.endr\n"
    ".irp r,d8,d9,d10,d11,d12,d13,d14,d15\n str \\r, [sp, #-16]!\n fmov \\r, x9\n.endr\n"
    "blr x3\n mov x9, #-0x5a5b\n mov x0, #0\n"
    ".irp r,d15,d14,d13,d12,d11,d10,d9,d8\n fmov x1, \\r\n eor x1, x1, x9\n orr x0, x0, x1\n ldr \\r, [sp], #16\n.endr\n"
    ".irp r,x29,x28,x27,x26,x25,x24,x23,x22,x21,x20,x19\n eor x1, \\r, x9\n orr x0, x0, x1\n ldr \\r, [sp], #16\n.endr\n"
    "ldp x29, x30, [sp], #16\n"
#endif
    "ret\n.popsection");

// Overwrites every register that a callee may.
__asm__(
    ".pushsection .text\n.p2align 2\n.globl lab_clobber\nlab_clobber:\n"
#ifdef __x86_64__
    ".irp r,rax,rcx,rdx,rsi,rdi,r8,r9,r10,r11\n mov $-0x3c3c3c3, %\\r\n.endr\n"
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15\n movq %rax, %xmm\\n\n.endr\n"
#elif defined(__riscv)
    ".irp r,t0,t1,t2,t3,t4,t5,t6,a0,a1,a2,a3,a4,a5,a6,a7\n li \\r, -0x3c3\n fmv.d.x f\\r, t0\n.endr\n"
    ".irp n,7,8,9,10,11\n fmv.d.x ft\\n, t0\n.endr\n"
    ".option push\n.option arch, +v\n vsetvli t1, zero, e16, m8, ta, ma\n"
    ".irp n,0,8,16,24\n vmv.v.x v\\n, t0\n.endr\n.option pop\n"
#else
    ".irp n,0,1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17\n mov x\\n, #-0x3c3c\n.endr\n"
    ".irp n,0,1,2,3,4,5,6,7,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31\n dup v\\n\\().2d, x0\n.endr\n"
    ".irp n,8,9,10,11,12,13,14,15\n mov v\\n\\().d[1], x0\n.endr\n"
#endif
    "ret\n.popsection");

static sigjmp_buf escape;
static unsigned char arguments[ROOM], result[ROOM], signal_stack[ROOM];

static void on_signal(int number) { siglongjmp(escape, number); }

int main(int count, char **words) {
  FILE *jobs = count == 2 ? fopen(words[1], "rb") : NULL;
  void *window = mmap((void *)WINDOW_START, WINDOW_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (!jobs || window != (void *)WINDOW_START) return 1;
  sigaltstack(&(stack_t){.ss_sp = signal_stack, .ss_size = ROOM}, NULL);
  const int signals[] = {SIGSEGV, SIGBUS, SIGILL, SIGFPE, SIGTRAP, SIGALRM};
  for (size_t i = 0; i < sizeof signals / sizeof *signals; i++)
    sigaction(signals[i], &(struct sigaction){.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER}, NULL);

  static uint32_t job[3];
  while (fread(job, sizeof job, 1, jobs)) {
    if (job[1] > ROOM || job[2] > ROOM) return 1;
    if (fread(arguments, 1, job[1], jobs) != job[1] || !fread(window, WINDOW_BYTES, 1, jobs)) return 1;
    memset(result, 0, job[2]);
    int status = sigsetjmp(escape, 0);
    if (status == 0) {
      alarm(5);
      status = guarded(lab_table[job[0]].function, arguments, result, lab_table[job[0]].thunk) ? CLOBBERED : RETURNED;
    }
    alarm(0);
    putchar(status);
    fwrite(result, 1, job[2], stdout);
    fwrite(window, WINDOW_BYTES, 1, stdout);
  }
  return 0;
}
