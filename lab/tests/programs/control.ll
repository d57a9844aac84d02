; Branches, loops and stack slots. Each function stands alone.

define i32 @phis_that_swap(i32 %a, i32 %b, i32 %any) {
entry:
  %turns = and i32 %any, 7
  br label %loop
loop:
  %x = phi i32 [ %a, %entry ], [ %y, %loop ]
  %y = phi i32 [ %b, %entry ], [ %x, %loop ]
  %turn = phi i32 [ 0, %entry ], [ %next, %loop ]
  %next = add i32 %turn, 1
  %again = icmp ult i32 %turn, %turns
  br i1 %again, label %loop, label %done
done:
  %r = sub i32 %x, %y
  ret i32 %r
}

define <3 x i64> @illegal_phis(<3 x i64> %v, i128 %w, <4 x i1> %m, i8 %any) {
entry:
  %turns = and i8 %any, 3
  br label %loop
loop:
  %sum = phi <3 x i64> [ zeroinitializer, %entry ], [ %more, %loop ]
  %wide = phi i128 [ %w, %entry ], [ %shifted, %loop ]
  %mask = phi <4 x i1> [ %m, %entry ], [ %turned, %loop ]
  %left = phi i8 [ %turns, %entry ], [ %fewer, %loop ]
  %shifted = lshr i128 %wide, 29
  %low = trunc i128 %shifted to i64
  %turned = shufflevector <4 x i1> %mask, <4 x i1> poison, <4 x i32> <i32 1, i32 2, i32 3, i32 0>
  %some = shufflevector <4 x i1> %mask, <4 x i1> poison, <3 x i32> <i32 0, i32 1, i32 2>
  %with = insertelement <3 x i64> %v, i64 %low, i64 1
  %picked = select <3 x i1> %some, <3 x i64> %with, <3 x i64> splat (i64 9)
  %more = add <3 x i64> %sum, %picked
  %fewer = add i8 %left, -1
  %stop = icmp eq i8 %left, 0
  br i1 %stop, label %done, label %loop
done:
  ret <3 x i64> %more
}

define i32 @switch_with_shared_arms(i8 %x, i32 %y) {
entry:
  switch i8 %x, label %other [
    i8 0, label %done
    i8 1, label %done
    i8 2, label %two
    i8 3, label %two
    i8 -128, label %least
    i8 -1, label %done
  ]
two:
  %twice = shl i32 %y, 1
  br label %done
least:
  ret i32 -1
other:
  br label %done
done:
  %r = phi i32 [ 10, %entry ], [ 10, %entry ], [ 10, %entry ], [ %twice, %two ], [ %y, %other ]
  ret i32 %r
}

define i32 @switch_on_wide_numbers(i64 %x, i128 %y) {
entry:
  switch i64 %x, label %second [
    i64 9223372036854775807, label %one
    i64 -9223372036854775808, label %two
    i64 256, label %two
  ]
second:
  switch i128 %y, label %three [
    i128 -1, label %one
    i128 1, label %two
    i128 18446744073709551617, label %one
  ]
one:
  ret i32 1
two:
  ret i32 2
three:
  ret i32 3
}

define i32 @unreachable_and_assume(i32 %x) {
entry:
  %low = and i32 %x, 1
  %small = icmp ult i32 %low, 2
  call void @llvm.assume(i1 %small)
  switch i32 %low, label %never [
    i32 0, label %even
    i32 1, label %odd
  ]
never:
  unreachable
even:
  ret i32 %x
odd:
  ret i32 7
cut.off:
  br label %odd
}

define i32 @two_ways_into_a_loop(i32 %x, i1 %side) {
entry:
  %start = and i32 %x, 15
  br i1 %side, label %up, label %down
up:
  %a = phi i32 [ %start, %entry ], [ %less, %down ]
  %more = add i32 %a, 5
  %high = icmp sgt i32 %more, 40
  br i1 %high, label %done, label %down
down:
  %b = phi i32 [ %start, %entry ], [ %more, %up ]
  %less = add i32 %b, -2
  br label %up
done:
  ret i32 %more
}

define <4 x float> @variables_in_slots(ptr %p, i32 %any) {
entry:
  %sum = alloca <4 x float>
  %i = alloca i32
  call void @llvm.lifetime.start.p0(ptr %i)
  store <4 x float> zeroinitializer, ptr %sum
  store i32 0, ptr %i
  br label %test
test:
  %now = load i32, ptr %i
  %count = and i32 %any, 7
  %go = icmp slt i32 %now, %count
  br i1 %go, label %body, label %done
body:
  %odd = trunc i32 %now to i1
  br i1 %odd, label %step, label %add
add:
  %at = getelementptr <4 x float>, ptr %p, i32 %now
  %v = load <4 x float>, ptr %at
  %old = load <4 x float>, ptr %sum
  %new = fadd <4 x float> %old, %v
  store <4 x float> %new, ptr %sum
  br label %step
step:
  %again = load i32, ptr %i
  %next = add i32 %again, 1
  store i32 %next, ptr %i
  br label %test
done:
  call void @llvm.lifetime.end.p0(ptr %i)
  %r = load <4 x float>, ptr %sum
  ret <4 x float> %r
}

define i16 @array_in_a_slot(<8 x i16> %v, i64 %any) {
  %array = alloca [20 x i16], align 16
  call void @llvm.memset.p0.i64(ptr %array, i8 1, i64 40, i1 false)
  %middle = getelementptr i8, ptr %array, i64 6
  store <8 x i16> %v, ptr %middle, align 2
  %index = urem i64 %any, 20
  %at = getelementptr [20 x i16], ptr %array, i64 0, i64 %index
  %r = load i16, ptr %at
  ret i16 %r
}

define i64 @large_and_overaligned_slots(i64 %x) {
  %large = alloca [70000 x i8]
  %aligned = alloca i64, align 128
  %far = getelementptr i8, ptr %large, i64 69000
  store volatile i64 %x, ptr %far, align 1
  store volatile i64 1, ptr %aligned
  %address = ptrtoint ptr %aligned to i64
  %off = and i64 %address, 127
  %back = load volatile i64, ptr %far, align 1
  %r = add i64 %back, %off
  ret i64 %r
}

define <2 x ptr> @vector_addresses(ptr %p, <2 x i16> %rows, i8 %column) {
  %r = getelementptr { i8, [3 x i64] }, ptr %p, <2 x i16> %rows, i32 1, i8 %column
  ret <2 x ptr> %r
}

define void @lengths_that_vary(ptr %p, ptr %q, i64 %any) {
  %length = and i64 %any, 31
  call void @llvm.memmove.p0.p0.i64(ptr %p, ptr %q, i64 %length, i1 false)
  %rest = getelementptr i8, ptr %p, i64 40
  call void @llvm.memset.p0.i64(ptr %rest, i8 3, i64 %length, i1 false)
  ret void
}
