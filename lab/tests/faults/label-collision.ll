@.data = private global i32 42
define i32 @main() {
  %r = load i32, ptr @.data
  ret i32 %r
}
