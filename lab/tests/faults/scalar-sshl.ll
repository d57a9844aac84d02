define i64 @f(i64 %x, i64 %by) {
  %r = call i64 @llvm.aarch64.neon.sshl.i64(i64 %x, i64 %by)
  ret i64 %r
}
