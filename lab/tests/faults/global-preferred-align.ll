@pad = global i32 1
@t = global [8 x i32] [i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8]
define i32 @main(i32 %n) {
  %one = insertelement <4 x i32> poison, i32 %n, i64 0
  %all = shufflevector <4 x i32> %one, <4 x i32> poison, <4 x i32> zeroinitializer
  %v = load <4 x i32>, ptr @t, align 16
  %s = add <4 x i32> %v, %all
  store <4 x i32> %s, ptr @t, align 16
  ret i32 0
}
