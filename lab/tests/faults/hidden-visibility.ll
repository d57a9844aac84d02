@count = hidden global i32 0
define i32 @get() {
  %r = load i32, ptr @count
  ret i32 %r
}
