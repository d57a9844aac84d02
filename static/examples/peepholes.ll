; Scalar code as a front end leaves it.
define i32 @tidy(i32 %x) {
  %same = add i32 %x, 0
  %scaled = mul i32 %same, 8
  %plus = add i32 %scaled, 3
  %sum = add i32 %plus, 4
  %tenth = udiv i32 %sum, 10
  ret i32 %tenth
}
