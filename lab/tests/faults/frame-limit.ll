declare void @g(ptr, ptr, ptr)
define void @f() {
  %a = alloca [6000000 x i8]
  %b = alloca [6000000 x i8]
  %c = alloca [6000000 x i8]
  call void @g(ptr %a, ptr %b, ptr %c)
  ret void
}
