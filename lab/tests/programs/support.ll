; What the functions under test call. LLVM compiles it.

@outside = global [4 x i32] [i32 5, i32 -6, i32 7, i32 8], align 16

define i64 @mix(i64 %x) {
  %r = mul i64 %x, 6364136223846793005
  ret i64 %r
}

define void @fill(ptr %to, i32 %x) {
  store i32 %x, ptr %to
  %next = getelementptr i32, ptr %to, i64 1
  store i32 77, ptr %next
  ret void
}

define signext i8 @narrow(i8 signext %a, i16 zeroext %b, i1 zeroext %c) {
  %wide.a = sext i8 %a to i32
  %wide.b = zext i16 %b to i32
  %wide.c = zext i1 %c to i32
  %sum = add i32 %wide.a, %wide.b
  %all = add i32 %sum, %wide.c
  %high = lshr i32 %all, 12
  %mixed = xor i32 %high, %all
  %r = trunc i32 %mixed to i8
  ret i8 %r
}

define i1 @last.i1(i1, i1, i1, i1, i1, i1, i1, i1, i1, i1 %last) {
  ret i1 %last
}

define i8 @last.i8(i8, i8, i8, i8, i8, i8, i8, i8, i8, i8 %last) {
  ret i8 %last
}

define i32 @last.i32(i32, i32, i32, i32, i32, i32, i32, i32, i32, i32 %last) {
  ret i32 %last
}

define i128 @last.i128(i128, i128, i128, i128, i128, i128, i128, i128, i128, i128 %last) {
  ret i128 %last
}

define float @last.f32(float, float, float, float, float, float, float, float, float, float %last) {
  ret float %last
}

define double @last.f64(double, double, double, double, double, double, double, double, double, double %last) {
  ret double %last
}

define <4 x i32> @last.v4i32(<4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32>, <4 x i32> %last) {
  ret <4 x i32> %last
}

define <2 x float> @last.v2f32(<2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float>, <2 x float> %last) {
  ret <2 x float> %last
}

define <4 x i8> @last.v4i8(<4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8>, <4 x i8> %last) {
  ret <4 x i8> %last
}

define <3 x i32> @last.v3i32(<3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32>, <3 x i32> %last) {
  ret <3 x i32> %last
}

define <8 x i32> @last.v8i32(<8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32>, <8 x i32> %last) {
  ret <8 x i32> %last
}

define <4 x i1> @last.v4i1(<4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1>, <4 x i1> %last) {
  ret <4 x i1> %last
}

define <3 x i64> @last.v3i64(<3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64>, <3 x i64> %last) {
  ret <3 x i64> %last
}

define <9 x i32> @last.v9i32(<9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32>, <9 x i32> %last) {
  ret <9 x i32> %last
}

define <17 x i64> @last.v17i64(<17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64>, <17 x i64> %last) {
  ret <17 x i64> %last
}

define <2 x i128> @last.v2i128(<2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128>, <2 x i128> %last) {
  ret <2 x i128> %last
}
