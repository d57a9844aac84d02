define i96 @f(i96 %a, i96 %b, i96 %n) {
  %r = call i96 @llvm.fshl.i96(i96 %a, i96 %b, i96 %n)
  ret i96 %r
}
