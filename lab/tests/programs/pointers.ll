; Indirect calls, thread-local variables, constant expressions, and masked accesses at the end of a page. Gives 0.

@counter = external thread_local global i32
@steps = external constant [2 x ptr]

declare ptr @in_a_thread(ptr)
declare <4 x i32> @at_the_edge(ptr, <4 x i1>)
declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)
declare ptr @mmap(ptr, i64, i32, i32, i32, i64)
declare i32 @mprotect(ptr, i64, i32)

define i32 @main() {
  %thread = alloca i64
  %ended = alloca i64
  %twice = load ptr, ptr @steps
  %second = inttoptr i64 add (i64 ptrtoint (ptr @steps to i64), i64 8) to ptr
  %count = load ptr, ptr %second
  %six = call i32 %twice(i32 3)
  %eleven = call i32 %count(i32 %six)

  ; Another thread starts from 5, and leaves this one's counter alone.
  call i32 @pthread_create(ptr %thread, ptr null, ptr @in_a_thread, ptr null)
  %id = load i64, ptr %thread
  call i32 @pthread_join(i64 %id, ptr %ended)
  %theirs = load i32, ptr %ended
  %own = call ptr @llvm.threadlocal.address.p0(ptr @counter)
  %mine = load i32, ptr %own

  %pages = call ptr @mmap(ptr null, i64 131072, i32 3, i32 34, i32 -1, i64 0)
  %closed = getelementptr i8, ptr %pages, i64 65536
  call i32 @mprotect(ptr %closed, i64 65536, i32 0)
  %edge = getelementptr i8, ptr %closed, i64 -8
  %lanes = call <4 x i32> @at_the_edge(ptr %edge, <4 x i1> <i1 true, i1 true, i1 false, i1 false>)
  %sum = call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %lanes)

  %a = xor i32 %eleven, 11
  %b = xor i32 %theirs, 105
  %c = xor i32 %mine, 11
  %d = xor i32 %sum, 23
  %ab = or i32 %a, %b
  %cd = or i32 %c, %d
  %any = or i32 %ab, %cd
  %is_wrong = icmp ne i32 %any, 0
  %status = zext i1 %is_wrong to i32
  ret i32 %status
}
