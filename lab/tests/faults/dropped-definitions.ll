@tls = thread_local global i32 5
@plain = global i32 7
@as_number = global i64 ptrtoint (ptr @plain to i64)
@points = global ptr @as_number
@h = global half 1.0
@other = alias i32 (), ptr @f
define i32 @f() { ret i32 1 }
define i32 @g() { %r = call i32 @other() ret i32 %r }
