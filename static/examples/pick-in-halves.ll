; Indices 16 to 31 look as if they named the upper half. vpshufb reads only four bits of each.
define <32 x i8> @pick(<32 x i8> %v) {
  %r = call <32 x i8> @llvm.x86.avx2.pshuf.b(<32 x i8> %v, <32 x i8> <i8 31, i8 30, i8 29, i8 28, i8 27, i8 26, i8 25, i8 24, i8 23, i8 22, i8 21, i8 20, i8 19, i8 18, i8 17, i8 16, i8 15, i8 14, i8 13, i8 12, i8 11, i8 10, i8 9, i8 8, i8 7, i8 6, i8 5, i8 4, i8 3, i8 2, i8 1, i8 0>)
  ret <32 x i8> %r
}
