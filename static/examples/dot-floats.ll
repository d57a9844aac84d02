; Eight products at a time, each fused with its addition, and then a sum across the register.
define float @dot(ptr %a, ptr %b, i64 %count) {
entry:
  br label %loop

loop:
  %i = phi i64 [ 0, %entry ], [ %next, %loop ]
  %sums = phi <8 x float> [ zeroinitializer, %entry ], [ %more, %loop ]
  %at.a = getelementptr float, ptr %a, i64 %i
  %at.b = getelementptr float, ptr %b, i64 %i
  %x = load <8 x float>, ptr %at.a, align 4
  %y = load <8 x float>, ptr %at.b, align 4
  %more = call <8 x float> @llvm.fma.v8f32(<8 x float> %x, <8 x float> %y, <8 x float> %sums)
  %next = add i64 %i, 8
  %again = icmp ult i64 %next, %count
  br i1 %again, label %loop, label %end

end:
  %total = call reassoc float @llvm.vector.reduce.fadd.v8f32(float -0.0, <8 x float> %more)
  ret float %total
}
