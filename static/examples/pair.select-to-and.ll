; select c, y, false --> and c, y
define i1 @src_plain(i1 %c, i1 %y) {
  %r = select i1 %c, i1 %y, i1 false
  ret i1 %r
}

define i1 @tgt_plain(i1 %c, i1 %y) {
  %r = and i1 %c, %y
  ret i1 %r
}

; The same, with y frozen.
define i1 @src_frozen(i1 %c, i1 %y) {
  %r = select i1 %c, i1 %y, i1 false
  ret i1 %r
}

define i1 @tgt_frozen(i1 %c, i1 %y) {
  %f = freeze i1 %y
  %r = and i1 %c, %f
  ret i1 %r
}
