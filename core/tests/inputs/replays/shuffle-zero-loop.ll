; This byte shuffle takes a pshufb, and only the low half of its result is read.
; The lanes of the high half may be anything, so they may be zero. If the shuffle
; combiner writes them as zero, demanded lanes makes them undefined again.
define i64 @scatter(<16 x i8> %v) {
  %moved = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> <i32 9, i32 3, i32 4, i32 14, i32 11, i32 0, i32 7, i32 7, i32 2, i32 6, i32 8, i32 12, i32 5, i32 1, i32 15, i32 10>
  %halves = bitcast <16 x i8> %moved to <2 x i64>
  %low = extractelement <2 x i64> %halves, i64 0
  ret i64 %low
}

define i32 @with_real_zeros(<16 x i8> %v, <4 x i32> %w) {
  %moved = shufflevector <16 x i8> %v, <16 x i8> zeroinitializer, <16 x i32> <i32 3, i32 16, i32 9, i32 11, i32 6, i32 1, i32 16, i32 0, i32 13, i32 13, i32 4, i32 2, i32 16, i32 8, i32 7, i32 5>
  %words = bitcast <16 x i8> %moved to <4 x i32>
  %first = extractelement <4 x i32> %words, i64 0
  ret i32 %first
}

define void @half_is_stored(ptr %p, <16 x i8> %w, ptr %out) {
  %v = load <16 x i8>, ptr %p
  %moved = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> <i32 15, i32 2, i32 9, i32 4, i32 1, i32 12, i32 7, i32 0, i32 10, i32 5, i32 3, i32 6, i32 8, i32 14, i32 11, i32 13>
  %sum = add <16 x i8> %moved, %w
  %low = shufflevector <16 x i8> %sum, <16 x i8> poison, <8 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7>
  store <8 x i8> %low, ptr %out
  ret void
}
