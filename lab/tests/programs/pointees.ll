; What pointers.ll calls and reads.

@counter = thread_local global i32 5
@steps = constant [2 x ptr] [ptr @twice, ptr @count]

define internal i32 @twice(i32 %x) {
  %r = shl i32 %x, 1
  ret i32 %r
}

define i32 @count(i32 %x) {
  %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %before = load i32, ptr %own
  %after = add i32 %before, %x
  store i32 %after, ptr %own
  ret i32 %after
}

define ptr @in_a_thread(ptr %unused) {
  %r = call i32 @count(i32 100)
  %p = inttoptr i32 %r to ptr
  ret ptr %p
}

; Only the lanes that the mask selects can be touched without a fault.
define <4 x i32> @at_the_edge(ptr %p, <4 x i1> %m) {
  call void @llvm.masked.store.v4i32.p0(<4 x i32> <i32 1, i32 2, i32 3, i32 4>, ptr %p, <4 x i1> %m)
  %loaded = call <4 x i32> @llvm.masked.load.v4i32.p0(ptr %p, <4 x i1> %m, <4 x i32> splat (i32 10))
  call void @llvm.masked.compressstore.v4i32(<4 x i32> %loaded, ptr %p, <4 x i1> %m)
  %expanded = call <4 x i32> @llvm.masked.expandload.v4i32(ptr %p, <4 x i1> %m, <4 x i32> %loaded)
  %each = getelementptr i32, ptr %p, <4 x i64> <i64 0, i64 1, i64 2, i64 3>
  call void @llvm.masked.scatter.v4i32.v4p0(<4 x i32> %expanded, <4 x ptr> align 4 %each, <4 x i1> %m)
  %r = call <4 x i32> @llvm.masked.gather.v4i32.v4p0(<4 x ptr> align 4 %each, <4 x i1> %m, <4 x i32> %expanded)
  ret <4 x i32> %r
}
