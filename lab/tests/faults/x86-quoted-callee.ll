define void @"a@b"() {
  ret void
}
define void @f() {
  call void @"a@b"()
  ret void
}
