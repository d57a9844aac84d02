define float @least(float %a, float %b) noinline {
  %r = call float @llvm.minnum.f32(float %a, float %b)
  ret float %r
}
define i32 @main() {
  %r = call float @least(float 0.0, float -0.0)
  %bits = bitcast float %r to i32
  %sign = lshr i32 %bits, 31
  ret i32 %sign
}
