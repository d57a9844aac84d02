@ready = internal global i32 0
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 65535, ptr @init, ptr null }]
define internal void @init() {
  store i32 42, ptr @ready
  ret void
}
define i32 @main() {
  %r = load i32, ptr @ready
  ret i32 %r
}
