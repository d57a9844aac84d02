define double @scalar(double %x, double %y) {
  %flipped = fsub double 0.0, %x
  %out = fmul double %flipped, %y
  ret double %out
}

define void @either_zero(<2 x double> %x, ptr %out) {
  %flipped = fsub nsz <2 x double> splat (double -0.0), %x
  store <2 x double> %flipped, ptr %out
  ret void
}
