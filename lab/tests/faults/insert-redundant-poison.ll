define <4 x i32> @f(<4 x i32> %x, <2 x i64> %b) {
  %a = shl <4 x i32> %x, <i32 1, i32 32, i32 1, i32 1>
  %wide = bitcast <4 x i32> %a to <2 x i64>
  %mix = shufflevector <2 x i64> %wide, <2 x i64> %b, <2 x i32> <i32 0, i32 2>
  %v = bitcast <2 x i64> %mix to <4 x i32>
  %first = extractelement <4 x i32> %a, i64 0
  %r = insertelement <4 x i32> %v, i32 %first, i64 0
  ret <4 x i32> %r
}
