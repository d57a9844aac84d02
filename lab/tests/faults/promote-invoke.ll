declare i64 @wide()
declare i32 @pers(...)
define <2 x i32> @f() personality ptr @pers {
entry:
  %slot = alloca i64
  %x = invoke i64 @wide() to label %ok unwind label %bad
ok:
  store i64 %x, ptr %slot
  %y = load <2 x i32>, ptr %slot
  ret <2 x i32> %y
bad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e
}
