; Thirty-two words, clamped to bytes: the last step of many image filters.
define <32 x i8> @narrow(<32 x i16> %v) {
  %low = call <32 x i16> @llvm.smax.v32i16(<32 x i16> %v, <32 x i16> zeroinitializer)
  %both = call <32 x i16> @llvm.smin.v32i16(<32 x i16> %low, <32 x i16> splat (i16 255))
  %r = trunc <32 x i16> %both to <32 x i8>
  ret <32 x i8> %r
}
