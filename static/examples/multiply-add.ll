; A multiply and an add: two nodes, and on NEON one instruction.
define <4 x i32> @multiply_add(<4 x i32> %x, <4 x i32> %y, <4 x i32> %z) {
  %product = mul <4 x i32> %x, %y
  %sum = add <4 x i32> %product, %z
  ret <4 x i32> %sum
}
