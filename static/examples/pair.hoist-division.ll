; A branch becomes a select, so the division always runs.
define i8 @src(i8 %x, i8 %y) {
entry:
  %zero = icmp eq i8 %y, 0
  br i1 %zero, label %done, label %divide
divide:
  %q = udiv i8 %x, %y
  br label %done
done:
  %r = phi i8 [ 0, %entry ], [ %q, %divide ]
  ret i8 %r
}

define i8 @tgt(i8 %x, i8 %y) {
  %zero = icmp eq i8 %y, 0
  %q = udiv i8 %x, %y
  %r = select i1 %zero, i8 0, i8 %q
  ret i8 %r
}
