declare void @exit(i32)
define i32 @require(i32 %n) {
  %zero = icmp eq i32 %n, 0
  br i1 %zero, label %stop, label %go
stop:
  call void @exit(i32 3)
  unreachable
go:
  ret i32 0
}
define i32 @average(i32 %sum, i32 %n) {
  %ignored = call i32 @require(i32 %n)
  %q = sdiv i32 %sum, %n
  ret i32 %q
}
define i32 @main() {
  %r = call i32 @average(i32 7, i32 0)
  ret i32 %r
}
