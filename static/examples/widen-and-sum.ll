; Eight 32-bit products take a group of two registers. The loads, the multiplication
; and the reduction each need a mode, but some of them can agree on one.
define i32 @dot(ptr %a, ptr %b, i32 %sum) {
  %x = load <8 x i16>, ptr %a, align 2
  %y = load <8 x i16>, ptr %b, align 2
  %wide.x = sext <8 x i16> %x to <8 x i32>
  %wide.y = sext <8 x i16> %y to <8 x i32>
  %products = mul <8 x i32> %wide.x, %wide.y
  %total = call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %products)
  %out = add i32 %total, %sum
  ret i32 %out
}

declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>)
