; Calls and globals. Whatever a function needs stands between it and the one before. No input leads to poison.

@squares = private unnamed_addr constant [8 x i16] [i16 0, i16 1, i16 4, i16 9, i16 16, i16 25, i16 36, i16 49]

define i16 @constant_table(i64 %any) {
  %index = and i64 %any, 7
  %at = getelementptr inbounds [8 x i16], ptr @squares, i64 0, i64 %index
  %r = load i16, ptr %at
  ret i16 %r
}

@total = global <4 x i32> <i32 1, i32 2, i32 3, i32 4>
@count = internal global i64 0
@preferred = weak dso_local global double 1.5

define <4 x i32> @variables_keep_their_values(<4 x i32> %v, ptr %out) {
  %old = load <4 x i32>, ptr @total
  %r = add <4 x i32> %old, %v
  store <4 x i32> %r, ptr @total
  %calls = load i64, ptr @count
  %more = add i64 %calls, 1
  store i64 %more, ptr @count
  %weight = load i64, ptr @preferred
  %both = xor i64 %more, %weight
  store i64 %both, ptr %out
  ret <4 x i32> %r
}

@outside = external global [4 x i32]

define i32 @variable_of_another_module(i32 %x) {
  %old = load i32, ptr getelementptr inbounds (i8, ptr @outside, i64 8)
  %r = sub i32 %old, %x
  store i32 %r, ptr getelementptr inbounds ([4 x i32], ptr @outside, i64 0, i64 2)
  ret i32 %r
}

%entry = type { i8, ptr, float }
@"odd name" = private constant [6 x i8] c"a\22\5C\0Az\00"
@zeros = internal global [100 x i8] zeroinitializer, align 32
@entries = internal constant [2 x %entry] [
  %entry { i8 -3, ptr getelementptr (i8, ptr @"odd name", i64 1), float 2.5 },
  %entry { i8 9, ptr @zeros, float -0.0 }
]

define i32 @addresses_in_data(i1 %second, i64 %any) {
  %index = zext i1 %second to i64
  %link = getelementptr [2 x %entry], ptr @entries, i64 0, i64 %index, i32 1
  %text = load ptr, ptr %link
  %skip = and i64 %any, 3
  %at = getelementptr i8, ptr %text, i64 %skip
  %letter = load i8, ptr %at
  %number = getelementptr [2 x %entry], ptr @entries, i64 0, i64 %index, i32 2
  %bits = load i32, ptr %number
  %wide = zext i8 %letter to i32
  %r = add i32 %bits, %wide
  ret i32 %r
}

@left = internal constant i32 11
@right = constant i32 22

define i32 @globals_as_lanes(i1 %which) {
  %at = extractelement <2 x ptr> <ptr @left, ptr @right>, i1 %which
  %r = load i32, ptr %at
  ret i32 %r
}

declare i64 @mix(i64)

define i64 @values_survive_calls(i64 %a, i64 %b, <4 x float> %v, double %d, ptr %out) {
  %x = call i64 @mix(i64 %a)
  %y = tail call i64 @mix(i64 %b)
  %z = call i64 @mix(i64 %x)
  store <4 x float> %v, ptr %out
  %after = getelementptr i8, ptr %out, i64 16
  store double %d, ptr %after
  %xy = xor i64 %x, %y
  %xyz = add i64 %xy, %z
  %r = sub i64 %xyz, %a
  ret i64 %r
}

declare void @fill(ptr, i32)

define i64 @callee_writes_a_slot(i32 %x) {
  %slot = alloca i64
  store i64 -1, ptr %slot
  call void @fill(ptr %slot, i32 %x)
  %r = load i64, ptr %slot
  ret i64 %r
}

declare signext i8 @narrow(i8 signext, i16 zeroext, i1 zeroext)

define i32 @narrow_arguments(i32 %x, i32 %y) {
  %a = trunc i32 %x to i8
  %b = trunc i32 %y to i16
  %c = trunc i32 %y to i1
  %got = call signext i8 @narrow(i8 signext %a, i16 zeroext %b, i1 zeroext %c)
  %r = sext i8 %got to i32
  ret i32 %r
}

define internal fastcc <2 x i64> @halve(<2 x i64> %v, i32 %times) noinline {
  %stop = icmp eq i32 %times, 0
  br i1 %stop, label %done, label %again
again:
  %half = lshr <2 x i64> %v, splat (i64 1)
  %fewer = sub i32 %times, 1
  %rest = call fastcc <2 x i64> @halve(<2 x i64> %half, i32 %fewer)
  %r = add <2 x i64> %rest, %v
  ret <2 x i64> %r
done:
  ret <2 x i64> %v
}

define <2 x i64> @recursion(<2 x i64> %v, i32 %any) {
  %times = and i32 %any, 7
  %r = call fastcc <2 x i64> @halve(<2 x i64> %v, i32 %times)
  ret <2 x i64> %r
}

@format = private constant [10 x i8] c"%d %g %ld\00"
declare i32 @snprintf(ptr, i64, ptr, ...)

define i32 @variadic_call(ptr %out, i32 %x, i64 %y) {
  %number = sitofp i32 %x to double
  %r = call i32 (ptr, i64, ptr, ...) @snprintf(ptr %out, i64 60, ptr @format, i32 %x, double %number, i64 %y)
  ret i32 %r
}
