define <4 x float> @low_half(<32 x i8> %v) {
  %low = shufflevector <32 x i8> %v, <32 x i8> poison, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %whole = bitcast <16 x i8> %low to i128
  %out = bitcast i128 %whole to <4 x float>
  ret <4 x float> %out
}

define <2 x i64> @third_quarter(<16 x i32> %v) {
  %part = shufflevector <16 x i32> %v, <16 x i32> poison, <4 x i32> <i32 8, i32 9, i32 10, i32 11>
  %bytes = bitcast <4 x i32> %part to <16 x i8>
  %whole = bitcast <16 x i8> %bytes to i128
  %out = bitcast i128 %whole to <2 x i64>
  ret <2 x i64> %out
}
