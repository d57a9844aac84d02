define ptr @last_of_four(ptr %base, <4 x i64> %rows, <4 x i64> %columns) {
  %cells = getelementptr [0 x i32], ptr %base, <4 x i64> %rows, <4 x i64> %columns
  %last = extractelement <4 x ptr> %cells, i64 3
  ret ptr %last
}

define <2 x ptr> @half_of_an_empty_struct(<4 x ptr> %bases, <4 x i32> %at) {
  %cells = getelementptr { {}, [0 x double] }, <4 x ptr> %bases, <4 x i32> zeroinitializer, i32 1, <4 x i32> %at
  %half = shufflevector <4 x ptr> %cells, <4 x ptr> poison, <2 x i32> <i32 2, i32 1>
  ret <2 x ptr> %half
}
