define void @f(ptr %p) {
  %v0 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v0, ptr %p
  %v1 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v1, ptr %p
  %v2 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v2, ptr %p
  %v3 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v3, ptr %p
  %v4 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v4, ptr %p
  %v5 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v5, ptr %p
  %v6 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v6, ptr %p
  %v7 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v7, ptr %p
  %v8 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v8, ptr %p
  %v9 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v9, ptr %p
  %v10 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v10, ptr %p
  %v11 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v11, ptr %p
  %v12 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v12, ptr %p
  %v13 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v13, ptr %p
  %v14 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v14, ptr %p
  %v15 = load volatile <4096 x i7>, ptr %p
  store volatile <4096 x i7> %v15, ptr %p
  ret void
}
