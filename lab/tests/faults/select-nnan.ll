define float @least(float %x, float %y) noinline {
  %c = fcmp ole float %x, %y
  %r = select nnan i1 %c, float %x, float %y
  ret float %r
}
define i32 @main() {
  %r = call float @least(float 0x7FF8000000000000, float 1.0)
  %same = fcmp oeq float %r, 1.0
  %code = zext i1 %same to i32
  ret i32 %code
}
