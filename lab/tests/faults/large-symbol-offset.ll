@g = global i8 0
@n = internal global i8 0
define ptr @f() { %p = getelementptr i8, ptr @g, i64 4294967296  ret ptr %p }
define ptr @h() { %p = getelementptr i8, ptr @n, i64 -8589934592  ret ptr %p }
