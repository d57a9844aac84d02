; This byte shuffle takes a pshufb. Its poison lanes may be anything, so they may be zero.
; If the shuffle combiner writes them as zero, demanded lanes makes them undefined again.
define <16 x i8> @scatter(<16 x i8> %v) {
  %out = shufflevector <16 x i8> %v, <16 x i8> poison, <16 x i32> <i32 9, i32 poison, i32 4, i32 14, i32 poison, i32 0, i32 7, i32 7, i32 2, i32 poison, i32 poison, i32 12, i32 5, i32 1, i32 15, i32 poison>
  ret <16 x i8> %out
}
