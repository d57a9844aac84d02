@word = dso_local global i32 42
define i32 @main() {
  %r = load i32, ptr @word
  ret i32 %r
}
