define void @f(ptr %a, ptr %b) {
  call void @llvm.memcpy.inline.p0.p0.i64(ptr %a, ptr %b, i64 160, i1 false)
  ret void
}
