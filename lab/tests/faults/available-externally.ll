@five = internal constant [2 x i8] c"5\00"
declare i32 @"\01atoi"(ptr)
define available_externally i32 @atoi(ptr %s) {
  %r = call i32 @"\01atoi"(ptr %s)
  ret i32 %r
}
define i32 @main() {
  %r = call i32 @atoi(ptr @five)
  ret i32 %r
}
