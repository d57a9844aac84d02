; This byte shuffle takes a pshufb, and only the low half of its result is read.
; The lanes of the high half may be anything, so they may be zero. If the shuffle
; combiner writes them as zero, demanded lanes makes them undefined again.
define i64 @scatter(<16 x i8> %v) {
  %moved = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> <i32 9, i32 3, i32 4, i32 14, i32 11, i32 0, i32 7, i32 7, i32 2, i32 6, i32 8, i32 12, i32 5, i32 1, i32 15, i32 10>
  %halves = bitcast <16 x i8> %moved to <2 x i64>
  %low = extractelement <2 x i64> %halves, i64 0
  ret i64 %low
}
