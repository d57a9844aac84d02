define ptr @bytes(ptr %p, <16 x i8> %v, ptr %out) {
  %byte = load i8, ptr %p
  %filled = insertelement <16 x i8> %v, i8 %byte, i64 9
  store <16 x i8> %filled, ptr %out
  %halves = bitcast <16 x i8> %filled to <2 x i64>
  %step = extractelement <2 x i64> %halves, i64 1
  %next = getelementptr i8, ptr %p, i64 %step
  ret ptr %next
}

define <8 x i16> @through_arithmetic(ptr %p, <8 x i16> %v, <8 x i16> %w, ptr %cursor) {
  %short = load i16, ptr %p
  %filled = insertelement <8 x i16> %v, i16 %short, i64 2
  %sum = add <8 x i16> %filled, %w
  %halves = bitcast <8 x i16> %sum to <2 x i64>
  %step = extractelement <2 x i64> %halves, i64 0
  %next = getelementptr i8, ptr %p, i64 %step
  store ptr %next, ptr %cursor
  ret <8 x i16> %sum
}
