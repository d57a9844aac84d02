define i32 @leaf(i32 %x) noredzone section ".mytext" align 64 {
  %s = alloca i32
  store volatile i32 %x, ptr %s
  %r = load volatile i32, ptr %s
  ret i32 %r
}
