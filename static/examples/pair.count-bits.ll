; Clearing the lowest bit until none is left counts the bits.
define i8 @src(i8 %x) {
entry:
  br label %test
test:
  %rest = phi i8 [ %x, %entry ], [ %fewer, %clear ]
  %n = phi i8 [ 0, %entry ], [ %more, %clear ]
  %empty = icmp eq i8 %rest, 0
  br i1 %empty, label %done, label %clear
clear:
  %below = add i8 %rest, -1
  %fewer = and i8 %rest, %below
  %more = add i8 %n, 1
  br label %test
done:
  ret i8 %n
}

define i8 @tgt(i8 %x) {
  %n = call i8 @llvm.ctpop.i8(i8 %x)
  ret i8 %n
}

declare i8 @llvm.ctpop.i8(i8)
