source_filename = "unusual.c"
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%pair = type { i8, double }
%nest = type <{ [2 x %pair], ptr, <3 x i16> }>
$shared = comdat any

@text = private unnamed_addr constant [4 x i8] c"a\0Ab\00", align 1
@pairs = dso_local global [2 x %pair] [%pair { i8 1, double 2.5 }, %pair zeroinitializer], align 8
@links = internal constant { ptr, i64 } { ptr getelementptr inbounds (i8, ptr @text, i64 1), i64 ptrtoint (ptr @pairs to i64) }
@own = thread_local(initialexec) global half 0xH3C00
@other = alias i8, ptr @text

define linkonce_odr noundef i32 @shared(ptr byval(%pair) align 8 %0, i32 signext %1, ...) #0 comdat personality ptr @unwind {
  %3 = alloca %nest, i32 2, align 16
  %4 = getelementptr inbounds %nest, ptr %3, i64 0, i32 0, i32 %1, i32 1
  store volatile double 0x7FF8000000000000, ptr %4, align 1, !tbaa !0
  %5 = invoke { i32, i1 } @both(i32 %1) [ "deopt"(i32 %1) ]
          to label %6 unwind label %caught

6:
  %7 = extractvalue { i32, i1 } %5, 0
  %8 = cmpxchg weak ptr %0, i32 %7, i32 3 syncscope("singlethread") acq_rel monotonic, align 4
  switch i32 %7, label %"the end" [
    i32 1, label %"the end"
    i32 2, label %6
  ]

caught:
  %pad = landingpad { ptr, i32 }
          cleanup
          catch ptr null
  resume { ptr, i32 } %pad

"the end":
  %last = phi { i32, i1 } [ %8, %6 ], [ %8, %6 ]
  %new = insertvalue { i32, i1 } %last, i1 true, 1
  %old = atomicrmw add ptr %0, i32 1 seq_cst, align 4
  %same = tail call i32 asm sideeffect "nop", "=r,0"(i32 %old) #0
  ret i32 %same
}

define <2 x ptr> @lanes(i32* %typed, <vscale x 4 x i32> %any, i256 %wide) {
entry:
    #dbg_value(i256 %wide, !1, !DIExpression(), !1)
  %slot = alloca [16 x i8]
  call void @llvm.lifetime.start.p0(ptr %slot)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %slot, ptr @text, i64 4, i1 false)
  %first = extractelement <vscale x 4 x i32> %any, i64 0
  %low = trunc nuw i256 %wide to i32
  %count = call i32 (ptr, ...) @printf(ptr noundef nonnull %slot, i32 %first, i32 %low)
  store atomic i32 %count, i32* %typed release, align 4
  %both = call { <4 x i32>, <4 x i32> } @llvm.aarch64.neon.ld2.v4i32.p0(ptr %typed)
  %odd = extractvalue { <4 x i32>, <4 x i32> } %both, 1
  %at = shufflevector <4 x i32> %odd, <4 x i32> splat (i32 1), <2 x i32> <i32 poison, i32 5>
  %cells = getelementptr %pair, <2 x ptr> <ptr @pairs, ptr null>, <2 x i32> %at, <2 x i32> splat (i32 1)
  ret <2 x ptr> %cells
}

declare { i32, i1 } @both(i32)
declare i32 @unwind(...)

attributes #0 = { nounwind memory(argmem: readwrite) "frame-pointer"="all" }

!llvm.module.flags = !{!2}
!0 = !{!1, !1, i64 0}
!1 = !{!"char"}
!2 = !{i32 8, !"PIC Level", i32 2}
