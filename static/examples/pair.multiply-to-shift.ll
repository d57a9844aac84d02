; x * 2^n --> x << n, lane by lane. Do the flags carry over?
define <4 x i8> @src(<4 x i8> %x) {
  %r = mul nsw <4 x i8> %x, <i8 2, i8 16, i8 -128, i8 64>
  ret <4 x i8> %r
}

define <4 x i8> @tgt(<4 x i8> %x) {
  %r = shl nsw <4 x i8> %x, <i8 1, i8 4, i8 7, i8 6>
  ret <4 x i8> %r
}
