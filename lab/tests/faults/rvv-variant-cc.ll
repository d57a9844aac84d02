declare <4 x i32> @g(<4 x i32>)
define <4 x i32> @f(<4 x i32> %x) {
  %r = call <4 x i32> @g(<4 x i32> %x)
  %s = add <4 x i32> %r, %r
  ret <4 x i32> %s
}
