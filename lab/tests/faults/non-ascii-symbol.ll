declare i32 @"gr\C3\B6\C3\9Fe"()
define i32 @f() {
  %r = call i32 @"gr\C3\B6\C3\9Fe"()
  ret i32 %r
}
