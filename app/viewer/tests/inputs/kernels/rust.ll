; ModuleID = 'slices.f0040b55f5118aa0-cgu.0'
source_filename = "slices.f0040b55f5118aa0-cgu.0"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@alloc_6df2486763e3e943f21de7f6124fbe71 = private unnamed_addr constant [12 x i8] c"./slices.rs\00", align 1
@alloc_455641aac88221c8a9bd605f5bb82507 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_6df2486763e3e943f21de7f6124fbe71, [16 x i8] c"\0B\00\00\00\00\00\00\00\0C\00\00\00Z\00\00\00" }>, align 8
@alloc_45b8f559f0d69658348fe9acb7be9782 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_6df2486763e3e943f21de7f6124fbe71, [16 x i8] c"\0B\00\00\00\00\00\00\00\05\00\00\009\00\00\00" }>, align 8
@alloc_7c5c00e988040e8ce62c918ba033b561 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_6df2486763e3e943f21de7f6124fbe71, [16 x i8] c"\0B\00\00\00\00\00\00\00\06\00\00\00P\00\00\00" }>, align 8
@alloc_1a17ee7eb360a150bcee340c92a8b0fc = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_6df2486763e3e943f21de7f6124fbe71, [16 x i8] c"\0B\00\00\00\00\00\00\00\06\00\00\00b\00\00\00" }>, align 8
@alloc_817f71a72cba0c528bf75807ca787015 = private unnamed_addr constant <{ ptr, [16 x i8] }> <{ ptr @alloc_6df2486763e3e943f21de7f6124fbe71, [16 x i8] c"\0B\00\00\00\00\00\00\00\06\00\00\00u\00\00\00" }>, align 8

; Function Attrs: mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable
define void @add4(ptr dead_on_unwind noalias noundef writable writeonly sret([16 x i8]) align 4 captures(none) dereferenceable(16) initializes((0, 16)) %_0, ptr dead_on_return noalias noundef readonly align 4 captures(none) dereferenceable(16) %a, ptr dead_on_return noalias noundef readonly align 4 captures(none) dereferenceable(16) %b) unnamed_addr #0 personality ptr @rust_eh_personality {
start:
  tail call void @llvm.experimental.noalias.scope.decl(metadata !3)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !6)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !8)
  tail call void @llvm.experimental.noalias.scope.decl(metadata !11)
  %0 = load <4 x float>, ptr %a, align 4, !alias.scope !13, !noalias !14
  %1 = load <4 x float>, ptr %b, align 4, !alias.scope !17, !noalias !18
  %2 = fadd <4 x float> %0, %1
  store <4 x float> %2, ptr %_0, align 4
  ret void
}

; Function Attrs: nonlazybind uwtable
define noundef i32 @checked_sum(ptr noalias noundef nonnull readonly align 4 captures(none) %s.0, i64 noundef range(i64 0, 2305843009213693952) %s.1) unnamed_addr #1 personality ptr @rust_eh_personality {
start:
  %0 = icmp eq i64 %s.1, 0
  br i1 %0, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17he884cf6d7061724bE.exit", label %bb8.i

bb8.i:                                            ; preds = %start, %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i"
  %i.sroa.0.0.i = phi i64 [ %_27.i, %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i" ], [ 0, %start ]
  %acc.sroa.0.0.i = phi i32 [ %_7.0.i.i, %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i" ], [ 0, %start ]
  %_45.i = getelementptr inbounds nuw i32, ptr %s.0, i64 %i.sroa.0.0.i
  %_45.val.i = load i32, ptr %_45.i, align 4, !noundef !19
  %_7.0.i.i = add i32 %_45.val.i, %acc.sroa.0.0.i
  %_7.1.i.i = icmp ult i32 %_7.0.i.i, %acc.sroa.0.0.i
  br i1 %_7.1.i.i, label %bb1.i.i, label %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i", !prof !20

bb1.i.i:                                          ; preds = %bb8.i
; call core::option::unwrap_failed
  tail call void @_RNvNtCsgEmfK2I1SDS_4core6option13unwrap_failed(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_455641aac88221c8a9bd605f5bb82507) #19
  unreachable

"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i": ; preds = %bb8.i
  %_27.i = add nuw nsw i64 %i.sroa.0.0.i, 1
  %_28.i = icmp eq i64 %_27.i, %s.1
  br i1 %_28.i, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17he884cf6d7061724bE.exit", label %bb8.i

"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17he884cf6d7061724bE.exit": ; preds = %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i", %start
  %_0.sroa.0.0.i = phi i32 [ 0, %start ], [ %_7.0.i.i, %"_ZN6slices11checked_sum28_$u7b$$u7b$closure$u7d$$u7d$17h03ce52ffba341a1aE.exit.i" ]
  ret i32 %_0.sroa.0.0.i
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read, inaccessiblemem: write) uwtable
define noundef range(i64 0, -9223372036854775808) i64 @count_quotes(ptr noalias noundef nonnull readonly align 1 captures(none) %p.0, i64 noundef range(i64 0, -9223372036854775808) %p.1) unnamed_addr #2 personality ptr @rust_eh_personality {
start:
  %0 = icmp samesign eq i64 %p.1, 0
  br i1 %0, label %"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17hd9acbfaf28fcf5e8E.exit", label %bb8.i.i.preheader

bb8.i.i.preheader:                                ; preds = %start
  %min.iters.check = icmp samesign ult i64 %p.1, 4
  br i1 %min.iters.check, label %bb8.i.i.preheader3, label %vector.ph

vector.ph:                                        ; preds = %bb8.i.i.preheader
  %n.vec = and i64 %p.1, 9223372036854775804
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <2 x i64> [ zeroinitializer, %vector.ph ], [ %7, %vector.body ]
  %vec.phi1 = phi <2 x i64> [ zeroinitializer, %vector.ph ], [ %8, %vector.body ]
  %1 = getelementptr inbounds nuw i8, ptr %p.0, i64 %index
  %2 = getelementptr inbounds nuw i8, ptr %1, i64 2
  %wide.load = load <2 x i8>, ptr %1, align 1, !alias.scope !21
  %wide.load2 = load <2 x i8>, ptr %2, align 1, !alias.scope !21
  %3 = icmp eq <2 x i8> %wide.load, splat (i8 34)
  %4 = icmp eq <2 x i8> %wide.load2, splat (i8 34)
  %5 = zext <2 x i1> %3 to <2 x i64>
  %6 = zext <2 x i1> %4 to <2 x i64>
  %7 = add <2 x i64> %vec.phi, %5
  %8 = add <2 x i64> %vec.phi1, %6
  %index.next = add nuw i64 %index, 4
  %9 = icmp eq i64 %index.next, %n.vec
  br i1 %9, label %middle.block, label %vector.body, !llvm.loop !24

middle.block:                                     ; preds = %vector.body
  %bin.rdx = add <2 x i64> %8, %7
  %10 = tail call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %bin.rdx)
  %cmp.n = icmp eq i64 %p.1, %n.vec
  br i1 %cmp.n, label %"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17hd9acbfaf28fcf5e8E.exit", label %bb8.i.i.preheader3

bb8.i.i.preheader3:                               ; preds = %bb8.i.i.preheader, %middle.block
  %i.sroa.0.0.i.i.ph = phi i64 [ 0, %bb8.i.i.preheader ], [ %n.vec, %middle.block ]
  %acc.sroa.0.0.i.i.ph = phi i64 [ 0, %bb8.i.i.preheader ], [ %10, %middle.block ]
  br label %bb8.i.i

bb8.i.i:                                          ; preds = %bb8.i.i.preheader3, %bb8.i.i
  %i.sroa.0.0.i.i = phi i64 [ %_27.i.i, %bb8.i.i ], [ %i.sroa.0.0.i.i.ph, %bb8.i.i.preheader3 ]
  %acc.sroa.0.0.i.i = phi i64 [ %_4.0.i.i.i.i, %bb8.i.i ], [ %acc.sroa.0.0.i.i.ph, %bb8.i.i.preheader3 ]
  %_45.i.i = getelementptr inbounds nuw i8, ptr %p.0, i64 %i.sroa.0.0.i.i
  %_45.val.i.i = load i8, ptr %_45.i.i, align 1, !alias.scope !21, !noundef !19
  %_0.i.i.i.i.i = icmp eq i8 %_45.val.i.i, 34
  %_0.i.i.i.i = zext i1 %_0.i.i.i.i.i to i64
  %_4.0.i.i.i.i = add i64 %acc.sroa.0.0.i.i, %_0.i.i.i.i
  %_27.i.i = add nuw nsw i64 %i.sroa.0.0.i.i, 1
  %_28.i.i = icmp eq i64 %_27.i.i, %p.1
  br i1 %_28.i.i, label %"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17hd9acbfaf28fcf5e8E.exit", label %bb8.i.i, !llvm.loop !27

"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count17hd9acbfaf28fcf5e8E.exit": ; preds = %bb8.i.i, %middle.block, %start
  %_0.sroa.0.0.i.i = phi i64 [ 0, %start ], [ %10, %middle.block ], [ %_4.0.i.i.i.i, %bb8.i.i ]
  %cond.i.i = icmp ule i64 %_0.sroa.0.0.i.i, %p.1
  tail call void @llvm.assume(i1 %cond.i.i)
  ret i64 %_0.sroa.0.0.i.i
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable
define noundef i32 @dot_i8(ptr noalias noundef nonnull readonly align 1 captures(none) %a.0, i64 noundef range(i64 0, -9223372036854775808) %a.1, ptr noalias noundef nonnull readonly align 1 captures(none) %b.0, i64 noundef range(i64 0, -9223372036854775808) %b.1) unnamed_addr #3 personality ptr @rust_eh_personality {
start:
  %_0.sroa.0.0.i.i.i = tail call noundef i64 @llvm.umin.i64(i64 range(i64 0, -9223372036854775808) %b.1, i64 %a.1)
  %_207.not.i = icmp eq i64 %_0.sroa.0.0.i.i.i, 0
  br i1 %_207.not.i, label %"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E.exit", label %bb14.i.preheader

bb14.i.preheader:                                 ; preds = %start
  %min.iters.check = icmp samesign ult i64 %_0.sroa.0.0.i.i.i, 8
  br i1 %min.iters.check, label %bb14.i.preheader5, label %vector.ph

vector.ph:                                        ; preds = %bb14.i.preheader
  %n.vec = and i64 %_0.sroa.0.0.i.i.i, 9223372036854775800
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %10, %vector.body ]
  %vec.phi1 = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %11, %vector.body ]
  %0 = getelementptr inbounds nuw i8, ptr %a.0, i64 %index
  %1 = getelementptr inbounds nuw i8, ptr %b.0, i64 %index
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 4
  %wide.load = load <4 x i8>, ptr %0, align 1, !noalias !28
  %wide.load2 = load <4 x i8>, ptr %2, align 1, !noalias !28
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 4
  %wide.load3 = load <4 x i8>, ptr %1, align 1, !noalias !28
  %wide.load4 = load <4 x i8>, ptr %3, align 1, !noalias !28
  %4 = sext <4 x i8> %wide.load to <4 x i32>
  %5 = sext <4 x i8> %wide.load2 to <4 x i32>
  %6 = sext <4 x i8> %wide.load3 to <4 x i32>
  %7 = sext <4 x i8> %wide.load4 to <4 x i32>
  %8 = mul nsw <4 x i32> %6, %4
  %9 = mul nsw <4 x i32> %7, %5
  %10 = add <4 x i32> %8, %vec.phi
  %11 = add <4 x i32> %9, %vec.phi1
  %index.next = add nuw i64 %index, 8
  %12 = icmp eq i64 %index.next, %n.vec
  br i1 %12, label %middle.block, label %vector.body, !llvm.loop !31

middle.block:                                     ; preds = %vector.body
  %bin.rdx = add <4 x i32> %11, %10
  %13 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %bin.rdx)
  %cmp.n = icmp eq i64 %_0.sroa.0.0.i.i.i, %n.vec
  br i1 %cmp.n, label %"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E.exit", label %bb14.i.preheader5

bb14.i.preheader5:                                ; preds = %bb14.i.preheader, %middle.block
  %accum.sroa.0.09.i.ph = phi i32 [ 0, %bb14.i.preheader ], [ %13, %middle.block ]
  %iter.sroa.0.08.i.ph = phi i64 [ 0, %bb14.i.preheader ], [ %n.vec, %middle.block ]
  br label %bb14.i

bb14.i:                                           ; preds = %bb14.i.preheader5, %bb14.i
  %accum.sroa.0.09.i = phi i32 [ %_4.0.i.i.i, %bb14.i ], [ %accum.sroa.0.09.i.ph, %bb14.i.preheader5 ]
  %iter.sroa.0.08.i = phi i64 [ %_24.i, %bb14.i ], [ %iter.sroa.0.08.i.ph, %bb14.i.preheader5 ]
  %_24.i = add nuw nsw i64 %iter.sroa.0.08.i, 1
  %_3.i.i.i = getelementptr inbounds nuw i8, ptr %a.0, i64 %iter.sroa.0.08.i
  %_3.i2.i.i = getelementptr inbounds nuw i8, ptr %b.0, i64 %iter.sroa.0.08.i
  %_16.0.val.i = load i8, ptr %_3.i.i.i, align 1, !noalias !28, !noundef !19
  %_16.1.val.i = load i8, ptr %_3.i2.i.i, align 1, !noalias !28, !noundef !19
  %_5.i.i.i = sext i8 %_16.0.val.i to i32
  %_6.i.i.i = sext i8 %_16.1.val.i to i32
  %_0.i.i.i = mul nsw i32 %_6.i.i.i, %_5.i.i.i
  %_4.0.i.i.i = add i32 %_0.i.i.i, %accum.sroa.0.09.i
  %exitcond.not.i = icmp eq i64 %_24.i, %_0.sroa.0.0.i.i.i
  br i1 %exitcond.not.i, label %"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E.exit", label %bb14.i, !llvm.loop !32

"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E.exit": ; preds = %bb14.i, %middle.block, %start
  %accum.sroa.0.0.lcssa.i = phi i32 [ 0, %start ], [ %13, %middle.block ], [ %_4.0.i.i.i, %bb14.i ]
  ret i32 %accum.sroa.0.0.lcssa.i
}

; Function Attrs: nonlazybind uwtable
define noundef i32 @dot_indexed(ptr noalias noundef nonnull readonly align 2 captures(none) %a.0, i64 noundef range(i64 0, 4611686018427387904) %a.1, ptr noalias noundef nonnull readonly align 2 captures(none) %b.0, i64 noundef range(i64 0, 4611686018427387904) %b.1) unnamed_addr #1 {
start:
  %_6 = alloca [8 x i8], align 8
  %iter = alloca [8 x i8], align 8
  store i64 %a.1, ptr %iter, align 8
  store i64 %b.1, ptr %_6, align 8
  %_7 = icmp eq i64 %a.1, %b.1
  br i1 %_7, label %bb3.preheader.split, label %bb2, !prof !33

bb3.preheader.split:                              ; preds = %start
  %_187.not = icmp eq i64 %a.1, 0
  br i1 %_187.not, label %bb7, label %bb6.preheader

bb6.preheader:                                    ; preds = %bb3.preheader.split
  %min.iters.check = icmp samesign ult i64 %a.1, 8
  br i1 %min.iters.check, label %bb6.preheader14, label %vector.ph

vector.ph:                                        ; preds = %bb6.preheader
  %n.vec = and i64 %a.1, 4611686018427387896
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %10, %vector.body ]
  %vec.phi10 = phi <4 x i32> [ zeroinitializer, %vector.ph ], [ %11, %vector.body ]
  %0 = getelementptr inbounds nuw i16, ptr %a.0, i64 %index
  %1 = getelementptr inbounds nuw i8, ptr %0, i64 8
  %wide.load = load <4 x i16>, ptr %0, align 2
  %wide.load11 = load <4 x i16>, ptr %1, align 2
  %2 = sext <4 x i16> %wide.load to <4 x i32>
  %3 = sext <4 x i16> %wide.load11 to <4 x i32>
  %4 = getelementptr inbounds nuw i16, ptr %b.0, i64 %index
  %5 = getelementptr inbounds nuw i8, ptr %4, i64 8
  %wide.load12 = load <4 x i16>, ptr %4, align 2
  %wide.load13 = load <4 x i16>, ptr %5, align 2
  %6 = sext <4 x i16> %wide.load12 to <4 x i32>
  %7 = sext <4 x i16> %wide.load13 to <4 x i32>
  %8 = mul nsw <4 x i32> %6, %2
  %9 = mul nsw <4 x i32> %7, %3
  %10 = add <4 x i32> %8, %vec.phi
  %11 = add <4 x i32> %9, %vec.phi10
  %index.next = add nuw i64 %index, 8
  %12 = icmp eq i64 %index.next, %n.vec
  br i1 %12, label %middle.block, label %vector.body, !llvm.loop !34

middle.block:                                     ; preds = %vector.body
  %bin.rdx = add <4 x i32> %11, %10
  %13 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %bin.rdx)
  %cmp.n = icmp eq i64 %a.1, %n.vec
  br i1 %cmp.n, label %bb7, label %bb6.preheader14

bb6.preheader14:                                  ; preds = %bb6.preheader, %middle.block
  %s.sroa.0.09.ph = phi i32 [ 0, %bb6.preheader ], [ %13, %middle.block ]
  %iter1.sroa.0.08.ph = phi i64 [ 0, %bb6.preheader ], [ %n.vec, %middle.block ]
  br label %bb6

bb2:                                              ; preds = %start
; call core::panicking::assert_failed::<usize, usize>
  call void @_RINvNtCsgEmfK2I1SDS_4core9panicking13assert_failedjjEB4_(i8 noundef 0, ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(8) %iter, ptr noalias noundef nonnull readonly align 8 captures(address, read_provenance) dereferenceable(8) %_6, ptr noundef null, ptr undef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_45b8f559f0d69658348fe9acb7be9782) #19
  unreachable

bb7:                                              ; preds = %bb6, %middle.block, %bb3.preheader.split
  %s.sroa.0.0.lcssa = phi i32 [ 0, %bb3.preheader.split ], [ %13, %middle.block ], [ %17, %bb6 ]
  ret i32 %s.sroa.0.0.lcssa

bb6:                                              ; preds = %bb6.preheader14, %bb6
  %s.sroa.0.09 = phi i32 [ %17, %bb6 ], [ %s.sroa.0.09.ph, %bb6.preheader14 ]
  %iter1.sroa.0.08 = phi i64 [ %14, %bb6 ], [ %iter1.sroa.0.08.ph, %bb6.preheader14 ]
  %14 = add nuw nsw i64 %iter1.sroa.0.08, 1
  %15 = getelementptr inbounds nuw i16, ptr %a.0, i64 %iter1.sroa.0.08
  %_13 = load i16, ptr %15, align 2, !noundef !19
  %_12 = sext i16 %_13 to i32
  %16 = getelementptr inbounds nuw i16, ptr %b.0, i64 %iter1.sroa.0.08
  %_16 = load i16, ptr %16, align 2, !noundef !19
  %_15 = sext i16 %_16 to i32
  %_11 = mul nsw i32 %_15, %_12
  %17 = add i32 %_11, %s.sroa.0.09
  %exitcond.not = icmp eq i64 %14, %a.1
  br i1 %exitcond.not, label %bb7, label %bb6, !llvm.loop !35
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @f32_to_s16(ptr noalias noundef nonnull readonly align 4 captures(none) %s.0, i64 noundef range(i64 0, 2305843009213693952) %s.1, ptr noalias noundef nonnull writeonly align 2 captures(none) %d.0, i64 noundef range(i64 0, 4611686018427387904) %d.1) unnamed_addr #4 personality ptr @rust_eh_personality {
start:
  %_0.sroa.0.0.i.i.i = tail call noundef i64 @llvm.umin.i64(i64 range(i64 0, 2305843009213693952) %s.1, i64 %d.1)
  %_2.i5.not = icmp eq i64 %_0.sroa.0.0.i.i.i, 0
  br i1 %_2.i5.not, label %bb5, label %bb4.preheader

bb4.preheader:                                    ; preds = %start
  %min.iters.check = icmp samesign ult i64 %_0.sroa.0.0.i.i.i, 4
  br i1 %min.iters.check, label %bb4.preheader7, label %vector.ph

vector.ph:                                        ; preds = %bb4.preheader
  %n.vec = and i64 %_0.sroa.0.0.i.i.i, 2305843009213693948
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %0 = getelementptr inbounds nuw i16, ptr %d.0, i64 %index
  %1 = getelementptr inbounds nuw float, ptr %s.0, i64 %index
  %wide.load = load <4 x float>, ptr %1, align 4
  %2 = fmul <4 x float> %wide.load, splat (float 3.276700e+04)
  %3 = tail call <4 x i16> @llvm.fptosi.sat.v4i16.v4f32(<4 x float> %2)
  store <4 x i16> %3, ptr %0, align 2
  %index.next = add nuw i64 %index, 4
  %4 = icmp eq i64 %index.next, %n.vec
  br i1 %4, label %middle.block, label %vector.body, !llvm.loop !36

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %_0.sroa.0.0.i.i.i, %n.vec
  br i1 %cmp.n, label %bb5, label %bb4.preheader7

bb4.preheader7:                                   ; preds = %bb4.preheader, %middle.block
  %iter.sroa.8.06.ph = phi i64 [ 0, %bb4.preheader ], [ %n.vec, %middle.block ]
  br label %bb4

bb4:                                              ; preds = %bb4.preheader7, %bb4
  %iter.sroa.8.06 = phi i64 [ %5, %bb4 ], [ %iter.sroa.8.06.ph, %bb4.preheader7 ]
  %5 = add nuw nsw i64 %iter.sroa.8.06, 1
  %_3.i.i = getelementptr inbounds nuw i16, ptr %d.0, i64 %iter.sroa.8.06
  %_3.i1.i = getelementptr inbounds nuw float, ptr %s.0, i64 %iter.sroa.8.06
  %_20 = load float, ptr %_3.i1.i, align 4, !noundef !19
  %_11 = fmul float %_20, 3.276700e+04
  %6 = tail call i16 @llvm.fptosi.sat.i16.f32(float %_11)
  store i16 %6, ptr %_3.i.i, align 2
  %exitcond.not = icmp eq i64 %5, %_0.sroa.0.0.i.i.i
  br i1 %exitcond.not, label %bb5, label %bb4, !llvm.loop !37

bb5:                                              ; preds = %bb4, %middle.block, %start
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read, inaccessiblemem: write) uwtable
define { i64, i64 } @find_quote(ptr noalias noundef nonnull readonly align 1 captures(address) %p.0, i64 noundef range(i64 0, -9223372036854775808) %p.1) unnamed_addr #2 personality ptr @rust_eh_personality {
start:
  %_8 = getelementptr inbounds nuw i8, ptr %p.0, i64 %p.1
  %_295.i = icmp samesign eq i64 %p.1, 0
  br i1 %_295.i, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E.exit", label %bb23.i

bb23.i:                                           ; preds = %start, %bb7.i
  %i.sroa.0.07.i = phi i64 [ %0, %bb7.i ], [ 0, %start ]
  %_3946.i = phi ptr [ %_39.i, %bb7.i ], [ %p.0, %start ]
  %ptr.val.i = load i8, ptr %_3946.i, align 1, !noalias !38, !noundef !19
  %_0.i.i = icmp eq i8 %ptr.val.i, 34
  br i1 %_0.i.i, label %bb6.i, label %bb7.i

bb7.i:                                            ; preds = %bb23.i
  %_39.i = getelementptr inbounds nuw i8, ptr %_3946.i, i64 1
  %0 = add nuw nsw i64 %i.sroa.0.07.i, 1
  %_29.i = icmp eq ptr %_39.i, %_8
  br i1 %_29.i, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E.exit", label %bb23.i

bb6.i:                                            ; preds = %bb23.i
  %cond.i = icmp samesign ult i64 %i.sroa.0.07.i, %p.1
  tail call void @llvm.assume(i1 %cond.i)
  br label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E.exit"

"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E.exit": ; preds = %bb7.i, %start, %bb6.i
  %_0.sroa.3.0.i = phi i64 [ %i.sroa.0.07.i, %bb6.i ], [ undef, %start ], [ undef, %bb7.i ]
  %_0.sroa.0.0.i = phi i64 [ 1, %bb6.i ], [ 0, %start ], [ 0, %bb7.i ]
  %1 = insertvalue { i64, i64 } poison, i64 %_0.sroa.0.0.i, 0
  %2 = insertvalue { i64, i64 } %1, i64 %_0.sroa.3.0.i, 1
  ret { i64, i64 } %2
}

; Function Attrs: nonlazybind uwtable
define void @hex(ptr dead_on_unwind noalias noundef writable writeonly sret([24 x i8]) align 8 captures(none) dereferenceable(24) %_0, ptr noalias noundef nonnull readonly align 1 captures(none) %s.0, i64 noundef range(i64 0, -9223372036854775808) %s.1) unnamed_addr #1 personality ptr @rust_eh_personality {
bb28.i.i.i.i:
  %_84.0.i.i.i.i = shl nuw i64 %s.1, 1
  %_38.i.i.i = icmp sgt i64 %_84.0.i.i.i.i, -1
  br i1 %_38.i.i.i, label %bb18.i.i.i, label %bb3.i.i

bb18.i.i.i:                                       ; preds = %bb28.i.i.i.i
  %0 = icmp eq i64 %s.1, 0
  br i1 %0, label %"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E.exit", label %_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate.exit.i.i.i

_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate.exit.i.i.i: ; preds = %bb18.i.i.i
; call __rustc::__rust_no_alloc_shim_is_unstable_v2
  tail call void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() #20, !noalias !41
; call __rustc::__rust_alloc
  %1 = tail call noundef ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef range(i64 0, -9223372036854775808) %_84.0.i.i.i.i, i64 noundef 1) #20, !noalias !41
  %2 = icmp eq ptr %1, null
  br i1 %2, label %bb3.i.i, label %bb8.i.i.i.i.i.i.i.i.i.i.preheader

bb3.i.i:                                          ; preds = %_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate.exit.i.i.i, %bb28.i.i.i.i
  %_4.sroa.4.0.ph.i.i = phi i64 [ 1, %_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate.exit.i.i.i ], [ 0, %bb28.i.i.i.i ]
; call alloc::raw_vec::handle_error
  tail call void @_RNvNtCslNYArtu3iFV_5alloc7raw_vec12handle_error(i64 noundef %_4.sroa.4.0.ph.i.i, i64 %_84.0.i.i.i.i) #21, !noalias !47
  unreachable

bb8.i.i.i.i.i.i.i.i.i.i.preheader:                ; preds = %_RNvXs_NtCslNYArtu3iFV_5alloc5allocNtB4_6GlobalNtNtCsgEmfK2I1SDS_4core5alloc9Allocator8allocate.exit.i.i.i
  %min.iters.check = icmp samesign ult i64 %s.1, 8
  br i1 %min.iters.check, label %bb8.i.i.i.i.i.i.i.i.i.i.preheader4, label %vector.ph

vector.ph:                                        ; preds = %bb8.i.i.i.i.i.i.i.i.i.i.preheader
  %n.vec = and i64 %s.1, 9223372036854775800
  %3 = shl nuw i64 %n.vec, 1
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %offset.idx = shl i64 %index, 1
  %4 = getelementptr inbounds nuw i8, ptr %s.0, i64 %index
  %wide.load = load <8 x i8>, ptr %4, align 1, !noalias !48
  %5 = lshr <8 x i8> %wide.load, splat (i8 4)
  %6 = and <8 x i8> %wide.load, splat (i8 15)
  %7 = icmp ult <8 x i8> %wide.load, splat (i8 -96)
  %8 = or disjoint <8 x i8> %5, splat (i8 48)
  %9 = add nuw nsw <8 x i8> %5, splat (i8 87)
  %10 = select <8 x i1> %7, <8 x i8> %8, <8 x i8> %9
  %11 = getelementptr inbounds nuw i8, ptr %1, i64 %offset.idx
  %12 = icmp samesign ult <8 x i8> %6, splat (i8 10)
  %13 = or disjoint <8 x i8> %6, splat (i8 48)
  %14 = add nuw nsw <8 x i8> %6, splat (i8 87)
  %15 = select <8 x i1> %12, <8 x i8> %13, <8 x i8> %14
  %interleaved.vec = shufflevector <8 x i8> %10, <8 x i8> %15, <16 x i32> <i32 0, i32 8, i32 1, i32 9, i32 2, i32 10, i32 3, i32 11, i32 4, i32 12, i32 5, i32 13, i32 6, i32 14, i32 7, i32 15>
  store <16 x i8> %interleaved.vec, ptr %11, align 1, !noalias !74
  %index.next = add nuw i64 %index, 8
  %16 = icmp eq i64 %index.next, %n.vec
  br i1 %16, label %middle.block, label %vector.body, !llvm.loop !86

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %s.1, %n.vec
  br i1 %cmp.n, label %"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E.exit", label %bb8.i.i.i.i.i.i.i.i.i.i.preheader4

bb8.i.i.i.i.i.i.i.i.i.i.preheader4:               ; preds = %bb8.i.i.i.i.i.i.i.i.i.i.preheader, %middle.block
  %.ph = phi i64 [ 0, %bb8.i.i.i.i.i.i.i.i.i.i.preheader ], [ %3, %middle.block ]
  %i.sroa.0.0.i.i.i.i.i.i.i.i.i.i.ph = phi i64 [ 0, %bb8.i.i.i.i.i.i.i.i.i.i.preheader ], [ %n.vec, %middle.block ]
  br label %bb8.i.i.i.i.i.i.i.i.i.i

bb8.i.i.i.i.i.i.i.i.i.i:                          ; preds = %bb8.i.i.i.i.i.i.i.i.i.i.preheader4, %bb8.i.i.i.i.i.i.i.i.i.i
  %17 = phi i64 [ %22, %bb8.i.i.i.i.i.i.i.i.i.i ], [ %.ph, %bb8.i.i.i.i.i.i.i.i.i.i.preheader4 ]
  %i.sroa.0.0.i.i.i.i.i.i.i.i.i.i = phi i64 [ %_27.i.i.i.i.i.i.i.i.i.i, %bb8.i.i.i.i.i.i.i.i.i.i ], [ %i.sroa.0.0.i.i.i.i.i.i.i.i.i.i.ph, %bb8.i.i.i.i.i.i.i.i.i.i.preheader4 ]
  %_45.i.i.i.i.i.i.i.i.i.i = getelementptr inbounds nuw i8, ptr %s.0, i64 %i.sroa.0.0.i.i.i.i.i.i.i.i.i.i
  %_45.val.i.i.i.i.i.i.i.i.i.i = load i8, ptr %_45.i.i.i.i.i.i.i.i.i.i, align 1, !noalias !48, !noundef !19
  %_3.i.i.i.i.i.i.i.i.i.i.i.i = lshr i8 %_45.val.i.i.i.i.i.i.i.i.i.i, 4
  %_4.i.i.i.i.i.i.i.i.i.i.i.i = and i8 %_45.val.i.i.i.i.i.i.i.i.i.i, 15
  %_3.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i = icmp ult i8 %_45.val.i.i.i.i.i.i.i.i.i.i, -96
  %18 = or disjoint i8 %_3.i.i.i.i.i.i.i.i.i.i.i.i, 48
  %19 = add nuw nsw i8 %_3.i.i.i.i.i.i.i.i.i.i.i.i, 87
  %_0.sroa.0.0.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i = select i1 %_3.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i, i8 %18, i8 %19
  %_3.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i = getelementptr inbounds nuw i8, ptr %1, i64 %17
  store i8 %_0.sroa.0.0.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i, ptr %_3.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i, align 1, !noalias !87
  %_3.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i = icmp samesign ult i8 %_4.i.i.i.i.i.i.i.i.i.i.i.i, 10
  %20 = or disjoint i8 %_4.i.i.i.i.i.i.i.i.i.i.i.i, 48
  %21 = add nuw nsw i8 %_4.i.i.i.i.i.i.i.i.i.i.i.i, 87
  %_0.sroa.0.0.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i = select i1 %_3.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i, i8 %20, i8 %21
  %_3.i.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i = getelementptr i8, ptr %_3.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i.i, i64 1
  store i8 %_0.sroa.0.0.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i, ptr %_3.i.i.i.i.i.i.i.i.i.1.i.i.i.i.i.i.i.i.i.i.i.i, align 1, !noalias !94
  %22 = add nuw i64 %17, 2
  %_27.i.i.i.i.i.i.i.i.i.i = add nuw nsw i64 %i.sroa.0.0.i.i.i.i.i.i.i.i.i.i, 1
  %_28.i.i.i.i.i.i.i.i.i.i = icmp eq i64 %_27.i.i.i.i.i.i.i.i.i.i, %s.1
  br i1 %_28.i.i.i.i.i.i.i.i.i.i, label %"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E.exit", label %bb8.i.i.i.i.i.i.i.i.i.i, !llvm.loop !98

"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E.exit": ; preds = %bb8.i.i.i.i.i.i.i.i.i.i, %middle.block, %bb18.i.i.i
  %23 = phi ptr [ inttoptr (i64 1 to ptr), %bb18.i.i.i ], [ %1, %middle.block ], [ %1, %bb8.i.i.i.i.i.i.i.i.i.i ]
  %_4.sroa.4.1.i.i.i.i.i.i.i = phi i64 [ 0, %bb18.i.i.i ], [ %3, %middle.block ], [ %22, %bb8.i.i.i.i.i.i.i.i.i.i ]
  store i64 %_84.0.i.i.i.i, ptr %_0, align 8, !noalias !99
  %vector.i.sroa.4.0._0.sroa_idx = getelementptr inbounds nuw i8, ptr %_0, i64 8
  store ptr %23, ptr %vector.i.sroa.4.0._0.sroa_idx, align 8, !noalias !99
  %vector.i.sroa.5.0._0.sroa_idx = getelementptr inbounds nuw i8, ptr %_0, i64 16
  store i64 %_4.sroa.4.1.i.i.i.i.i.i.i, ptr %vector.i.sroa.5.0._0.sroa_idx, align 8, !noalias !99
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable
define noundef i64 @memchr16(ptr noalias noundef nonnull readonly align 1 captures(none) %p.0, i64 noundef range(i64 0, -9223372036854775808) %p.1, i8 noundef %c) unnamed_addr #5 {
start:
  %0 = insertelement <16 x i8> poison, i8 %c, i64 0
  %1 = shufflevector <16 x i8> %0, <16 x i8> poison, <16 x i32> zeroinitializer
  br label %bb1

bb1:                                              ; preds = %"_ZN4core5slice5index74_$LT$impl$u20$core..ops..index..Index$LT$I$GT$$u20$for$u20$$u5b$T$u5d$$GT$5index17h8bdf9ddc1eb3e55eE.exit", %start
  %i.sroa.0.0 = phi i64 [ 0, %start ], [ %_7, %"_ZN4core5slice5index74_$LT$impl$u20$core..ops..index..Index$LT$I$GT$$u20$for$u20$$u5b$T$u5d$$GT$5index17h8bdf9ddc1eb3e55eE.exit" ]
  %_7 = add nuw i64 %i.sroa.0.0, 16
  %_6.not = icmp ugt i64 %_7, %p.1
  br i1 %_6.not, label %bb10, label %"_ZN4core5slice5index74_$LT$impl$u20$core..ops..index..Index$LT$I$GT$$u20$for$u20$$u5b$T$u5d$$GT$5index17h8bdf9ddc1eb3e55eE.exit"

"_ZN4core5slice5index74_$LT$impl$u20$core..ops..index..Index$LT$I$GT$$u20$for$u20$$u5b$T$u5d$$GT$5index17h8bdf9ddc1eb3e55eE.exit": ; preds = %bb1
  %_16.i.i = getelementptr inbounds nuw i8, ptr %p.0, i64 %i.sroa.0.0
  %_22.sroa.0.0.copyload18 = load <16 x i8>, ptr %_16.i.i, align 1
  %2 = icmp eq <16 x i8> %_22.sroa.0.0.copyload18, %1
  %3 = bitcast <16 x i1> %2 to i16
  %4 = icmp eq i16 %3, 0
  br i1 %4, label %bb1, label %bb6

bb10:                                             ; preds = %bb1, %bb6
  %_0.sroa.0.0 = phi i64 [ %6, %bb6 ], [ %p.1, %bb1 ]
  ret i64 %_0.sroa.0.0

bb6:                                              ; preds = %"_ZN4core5slice5index74_$LT$impl$u20$core..ops..index..Index$LT$I$GT$$u20$for$u20$$u5b$T$u5d$$GT$5index17h8bdf9ddc1eb3e55eE.exit"
  %5 = tail call range(i16 0, 17) i16 @llvm.cttz.i16(i16 %3, i1 true)
  %_19 = zext nneg i16 %5 to i64
  %6 = or disjoint i64 %i.sroa.0.0, %_19
  br label %bb10
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable
define { i32, i32 } @minmax(ptr noalias noundef nonnull readonly align 4 captures(none) %s.0, i64 noundef range(i64 0, 2305843009213693952) %s.1) unnamed_addr #3 personality ptr @rust_eh_personality {
start:
  %0 = icmp eq i64 %s.1, 0
  br i1 %0, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h5c5e87781e2d4b54E.exit", label %bb8.i.preheader

bb8.i.preheader:                                  ; preds = %start
  %min.iters.check = icmp samesign ult i64 %s.1, 8
  br i1 %min.iters.check, label %bb8.i.preheader7, label %vector.ph

vector.ph:                                        ; preds = %bb8.i.preheader
  %n.vec = and i64 %s.1, 2305843009213693944
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %vec.phi = phi <4 x i32> [ splat (i32 -2147483648), %vector.ph ], [ %5, %vector.body ]
  %vec.phi1 = phi <4 x i32> [ splat (i32 -2147483648), %vector.ph ], [ %6, %vector.body ]
  %vec.phi2 = phi <4 x i32> [ splat (i32 2147483647), %vector.ph ], [ %3, %vector.body ]
  %vec.phi3 = phi <4 x i32> [ splat (i32 2147483647), %vector.ph ], [ %4, %vector.body ]
  %1 = getelementptr inbounds nuw i32, ptr %s.0, i64 %index
  %2 = getelementptr inbounds nuw i8, ptr %1, i64 16
  %wide.load = load <4 x i32>, ptr %1, align 4
  %wide.load4 = load <4 x i32>, ptr %2, align 4
  %3 = tail call <4 x i32> @llvm.smin.v4i32(<4 x i32> %wide.load, <4 x i32> %vec.phi2)
  %4 = tail call <4 x i32> @llvm.smin.v4i32(<4 x i32> %wide.load4, <4 x i32> %vec.phi3)
  %5 = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %wide.load, <4 x i32> %vec.phi)
  %6 = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %wide.load4, <4 x i32> %vec.phi1)
  %index.next = add nuw i64 %index, 8
  %7 = icmp eq i64 %index.next, %n.vec
  br i1 %7, label %middle.block, label %vector.body, !llvm.loop !100

middle.block:                                     ; preds = %vector.body
  %rdx.minmax = tail call <4 x i32> @llvm.smax.v4i32(<4 x i32> %5, <4 x i32> %6)
  %8 = tail call i32 @llvm.vector.reduce.smax.v4i32(<4 x i32> %rdx.minmax)
  %rdx.minmax5 = tail call <4 x i32> @llvm.smin.v4i32(<4 x i32> %3, <4 x i32> %4)
  %9 = tail call i32 @llvm.vector.reduce.smin.v4i32(<4 x i32> %rdx.minmax5)
  %cmp.n = icmp eq i64 %s.1, %n.vec
  br i1 %cmp.n, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h5c5e87781e2d4b54E.exit", label %bb8.i.preheader7

bb8.i.preheader7:                                 ; preds = %bb8.i.preheader, %middle.block
  %i.sroa.0.0.i.ph = phi i64 [ 0, %bb8.i.preheader ], [ %n.vec, %middle.block ]
  %acc.sroa.6.0.i.ph = phi i32 [ -2147483648, %bb8.i.preheader ], [ %8, %middle.block ]
  %acc.sroa.0.0.i.ph = phi i32 [ 2147483647, %bb8.i.preheader ], [ %9, %middle.block ]
  br label %bb8.i

bb8.i:                                            ; preds = %bb8.i.preheader7, %bb8.i
  %i.sroa.0.0.i = phi i64 [ %_27.i, %bb8.i ], [ %i.sroa.0.0.i.ph, %bb8.i.preheader7 ]
  %acc.sroa.6.0.i = phi i32 [ %_0.sroa.0.0.i1.i.i, %bb8.i ], [ %acc.sroa.6.0.i.ph, %bb8.i.preheader7 ]
  %acc.sroa.0.0.i = phi i32 [ %_0.sroa.0.0.i.i.i, %bb8.i ], [ %acc.sroa.0.0.i.ph, %bb8.i.preheader7 ]
  %_45.i = getelementptr inbounds nuw i32, ptr %s.0, i64 %i.sroa.0.0.i
  %_45.val.i = load i32, ptr %_45.i, align 4, !noundef !19
  %_0.sroa.0.0.i.i.i = tail call noundef i32 @llvm.smin.i32(i32 %_45.val.i, i32 %acc.sroa.0.0.i)
  %_0.sroa.0.0.i1.i.i = tail call noundef i32 @llvm.smax.i32(i32 %_45.val.i, i32 %acc.sroa.6.0.i)
  %_27.i = add nuw nsw i64 %i.sroa.0.0.i, 1
  %_28.i = icmp eq i64 %_27.i, %s.1
  br i1 %_28.i, label %"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h5c5e87781e2d4b54E.exit", label %bb8.i, !llvm.loop !101

"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h5c5e87781e2d4b54E.exit": ; preds = %bb8.i, %middle.block, %start
  %_0.sroa.3.0.i = phi i32 [ -2147483648, %start ], [ %8, %middle.block ], [ %_0.sroa.0.0.i1.i.i, %bb8.i ]
  %_0.sroa.0.0.i = phi i32 [ 2147483647, %start ], [ %9, %middle.block ], [ %_0.sroa.0.0.i.i.i, %bb8.i ]
  %10 = insertvalue { i32, i32 } poison, i32 %_0.sroa.0.0.i, 0
  %11 = insertvalue { i32, i32 } %10, i32 %_0.sroa.3.0.i, 1
  ret { i32, i32 } %11
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable
define void @mix_sat(ptr noalias noundef nonnull align 2 captures(none) %d.0, i64 noundef range(i64 0, 4611686018427387904) %d.1, ptr noalias noundef nonnull readonly align 2 captures(none) %s.0, i64 noundef range(i64 0, 4611686018427387904) %s.1) unnamed_addr #4 personality ptr @rust_eh_personality {
start:
  %_0.sroa.0.0.i.i.i = tail call noundef i64 @llvm.umin.i64(i64 range(i64 0, 4611686018427387904) %s.1, i64 %d.1)
  %_2.i5.not = icmp eq i64 %_0.sroa.0.0.i.i.i, 0
  br i1 %_2.i5.not, label %bb5, label %iter.check

iter.check:                                       ; preds = %start
  %min.iters.check = icmp samesign ult i64 %_0.sroa.0.0.i.i.i, 4
  br i1 %min.iters.check, label %bb4.preheader, label %vector.main.loop.iter.check

vector.main.loop.iter.check:                      ; preds = %iter.check
  %min.iters.check7 = icmp samesign ult i64 %_0.sroa.0.0.i.i.i, 16
  br i1 %min.iters.check7, label %vec.epilog.ph, label %vector.ph

vector.ph:                                        ; preds = %vector.main.loop.iter.check
  %n.mod.vf = and i64 %_0.sroa.0.0.i.i.i, 12
  %n.vec = and i64 %_0.sroa.0.0.i.i.i, 4611686018427387888
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %0 = getelementptr inbounds nuw i16, ptr %d.0, i64 %index
  %1 = getelementptr inbounds nuw i16, ptr %s.0, i64 %index
  %2 = getelementptr inbounds nuw i8, ptr %0, i64 16
  %wide.load = load <8 x i16>, ptr %0, align 2
  %wide.load8 = load <8 x i16>, ptr %2, align 2
  %3 = getelementptr inbounds nuw i8, ptr %1, i64 16
  %wide.load9 = load <8 x i16>, ptr %1, align 2
  %wide.load10 = load <8 x i16>, ptr %3, align 2
  %4 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %wide.load, <8 x i16> %wide.load9)
  %5 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %wide.load8, <8 x i16> %wide.load10)
  store <8 x i16> %4, ptr %0, align 2
  store <8 x i16> %5, ptr %2, align 2
  %index.next = add nuw i64 %index, 16
  %6 = icmp eq i64 %index.next, %n.vec
  br i1 %6, label %middle.block, label %vector.body, !llvm.loop !102

middle.block:                                     ; preds = %vector.body
  %cmp.n = icmp eq i64 %_0.sroa.0.0.i.i.i, %n.vec
  br i1 %cmp.n, label %bb5, label %vec.epilog.iter.check

vec.epilog.iter.check:                            ; preds = %middle.block
  %min.epilog.iters.check = icmp eq i64 %n.mod.vf, 0
  br i1 %min.epilog.iters.check, label %bb4.preheader, label %vec.epilog.ph, !prof !103

vec.epilog.ph:                                    ; preds = %vector.main.loop.iter.check, %vec.epilog.iter.check
  %vec.epilog.resume.val = phi i64 [ %n.vec, %vec.epilog.iter.check ], [ 0, %vector.main.loop.iter.check ]
  %n.vec12 = and i64 %_0.sroa.0.0.i.i.i, 4611686018427387900
  br label %vec.epilog.vector.body

vec.epilog.vector.body:                           ; preds = %vec.epilog.vector.body, %vec.epilog.ph
  %index13 = phi i64 [ %vec.epilog.resume.val, %vec.epilog.ph ], [ %index.next16, %vec.epilog.vector.body ]
  %7 = getelementptr inbounds nuw i16, ptr %d.0, i64 %index13
  %8 = getelementptr inbounds nuw i16, ptr %s.0, i64 %index13
  %wide.load14 = load <4 x i16>, ptr %7, align 2
  %wide.load15 = load <4 x i16>, ptr %8, align 2
  %9 = tail call <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16> %wide.load14, <4 x i16> %wide.load15)
  store <4 x i16> %9, ptr %7, align 2
  %index.next16 = add nuw i64 %index13, 4
  %10 = icmp eq i64 %index.next16, %n.vec12
  br i1 %10, label %vec.epilog.middle.block, label %vec.epilog.vector.body, !llvm.loop !104

vec.epilog.middle.block:                          ; preds = %vec.epilog.vector.body
  %cmp.n17 = icmp eq i64 %_0.sroa.0.0.i.i.i, %n.vec12
  br i1 %cmp.n17, label %bb5, label %bb4.preheader

bb4.preheader:                                    ; preds = %iter.check, %vec.epilog.iter.check, %vec.epilog.middle.block
  %iter.sroa.8.06.ph = phi i64 [ 0, %iter.check ], [ %n.vec, %vec.epilog.iter.check ], [ %n.vec12, %vec.epilog.middle.block ]
  br label %bb4

bb4:                                              ; preds = %bb4.preheader, %bb4
  %iter.sroa.8.06 = phi i64 [ %11, %bb4 ], [ %iter.sroa.8.06.ph, %bb4.preheader ]
  %11 = add nuw nsw i64 %iter.sroa.8.06, 1
  %_3.i.i = getelementptr inbounds nuw i16, ptr %d.0, i64 %iter.sroa.8.06
  %_3.i1.i = getelementptr inbounds nuw i16, ptr %s.0, i64 %iter.sroa.8.06
  %_12 = load i16, ptr %_3.i.i, align 2, !noundef !19
  %_13 = load i16, ptr %_3.i1.i, align 2, !noundef !19
  %12 = tail call i16 @llvm.sadd.sat.i16(i16 %_12, i16 %_13)
  store i16 %12, ptr %_3.i.i, align 2
  %exitcond.not = icmp eq i64 %11, %_0.sroa.0.0.i.i.i
  br i1 %exitcond.not, label %bb5, label %bb4, !llvm.loop !105

bb5:                                              ; preds = %bb4, %middle.block, %vec.epilog.middle.block, %start
  ret void
}

; Function Attrs: mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(argmem: readwrite) uwtable
define void @nibble_lut(ptr dead_on_unwind noalias noundef writable writeonly sret([16 x i8]) align 16 captures(none) dereferenceable(16) initializes((0, 16)) %_0, ptr dead_on_return noalias noundef readonly align 16 captures(none) dereferenceable(16) %v, ptr dead_on_return noalias noundef readonly align 16 captures(none) dereferenceable(16) %t) unnamed_addr #6 {
start:
  %0 = load <8 x i16>, ptr %v, align 16
  %1 = lshr <8 x i16> %0, splat (i16 4)
  %2 = load <16 x i8>, ptr %t, align 16
  %3 = bitcast <8 x i16> %1 to <16 x i8>
  %4 = and <16 x i8> %3, splat (i8 15)
  %_6 = tail call <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8> %2, <16 x i8> %4)
  store <16 x i8> %_6, ptr %_0, align 16
  ret void
}

; Function Attrs: nonlazybind uwtable
define void @rgb_grey(ptr noalias noundef nonnull readonly align 1 captures(none) %s.0, i64 noundef range(i64 0, -9223372036854775808) %s.1, ptr noalias noundef nonnull writeonly align 1 captures(none) %d.0, i64 noundef range(i64 0, -9223372036854775808) %d.1) unnamed_addr #1 {
start:
  %_268.not = icmp eq i64 %d.1, 0
  br i1 %_268.not, label %bb7, label %bb6.preheader

bb6.preheader:                                    ; preds = %start
  %umax = tail call i64 @llvm.umax.i64(i64 %s.1, i64 2)
  %0 = udiv i64 %umax, 3
  %1 = icmp samesign ugt i64 %s.1, 1
  %umin = zext i1 %1 to i64
  %2 = tail call i64 @llvm.usub.sat.i64(i64 %s.1, i64 1)
  %3 = sub nsw i64 %2, %umin
  %4 = udiv i64 %3, 3
  %5 = add nuw nsw i64 %4, %umin
  %umin30 = tail call i64 @llvm.umin.i64(i64 %0, i64 %5)
  %6 = icmp ne i64 %s.1, 0
  %umin31 = zext i1 %6 to i64
  %7 = sub nsw i64 %s.1, %umin31
  %8 = udiv i64 %7, 3
  %9 = add nuw nsw i64 %8, %umin31
  %umin32 = tail call i64 @llvm.umin.i64(i64 %umin30, i64 %9)
  %10 = add nsw i64 %d.1, -1
  %umin33 = tail call i64 @llvm.umin.i64(i64 %umin32, i64 %10)
  %min.iters.check = icmp samesign ult i64 %umin33, 16
  br i1 %min.iters.check, label %bb6.preheader34, label %vector.ph

bb6.preheader34:                                  ; preds = %vector.body, %bb6.preheader
  %iter.sroa.0.09.ph = phi i64 [ 0, %bb6.preheader ], [ %n.vec, %vector.body ]
  br label %bb6

vector.ph:                                        ; preds = %bb6.preheader
  %11 = add nuw nsw i64 %umin33, 1
  %n.mod.vf = and i64 %11, 15
  %12 = icmp eq i64 %n.mod.vf, 0
  %13 = select i1 %12, i64 16, i64 %n.mod.vf
  %n.vec = sub nsw i64 %11, %13
  br label %vector.body

vector.body:                                      ; preds = %vector.body, %vector.ph
  %index = phi i64 [ 0, %vector.ph ], [ %index.next, %vector.body ]
  %14 = mul nuw nsw i64 %index, 3
  %15 = mul nuw i64 %index, 3
  %16 = mul nuw i64 %index, 3
  %17 = mul nuw i64 %index, 3
  %18 = mul nuw i64 %index, 3
  %19 = mul nuw i64 %index, 3
  %20 = mul nuw i64 %index, 3
  %21 = mul nuw i64 %index, 3
  %22 = mul nuw i64 %index, 3
  %23 = mul nuw i64 %index, 3
  %24 = mul nuw i64 %index, 3
  %25 = mul nuw i64 %index, 3
  %26 = mul nuw i64 %index, 3
  %27 = mul nuw i64 %index, 3
  %28 = mul nuw i64 %index, 3
  %29 = mul nuw i64 %index, 3
  %30 = getelementptr inbounds nuw i8, ptr %s.0, i64 %14
  %31 = getelementptr inbounds nuw i8, ptr %s.0, i64 %15
  %32 = getelementptr inbounds nuw i8, ptr %31, i64 3
  %33 = getelementptr inbounds nuw i8, ptr %s.0, i64 %16
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 6
  %35 = getelementptr inbounds nuw i8, ptr %s.0, i64 %17
  %36 = getelementptr inbounds nuw i8, ptr %35, i64 9
  %37 = getelementptr inbounds nuw i8, ptr %s.0, i64 %18
  %38 = getelementptr inbounds nuw i8, ptr %37, i64 12
  %39 = getelementptr inbounds nuw i8, ptr %s.0, i64 %19
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 15
  %41 = getelementptr inbounds nuw i8, ptr %s.0, i64 %20
  %42 = getelementptr inbounds nuw i8, ptr %41, i64 18
  %43 = getelementptr inbounds nuw i8, ptr %s.0, i64 %21
  %44 = getelementptr inbounds nuw i8, ptr %43, i64 21
  %45 = getelementptr inbounds nuw i8, ptr %s.0, i64 %22
  %46 = getelementptr inbounds nuw i8, ptr %45, i64 24
  %47 = getelementptr inbounds nuw i8, ptr %s.0, i64 %23
  %48 = getelementptr inbounds nuw i8, ptr %47, i64 27
  %49 = getelementptr inbounds nuw i8, ptr %s.0, i64 %24
  %50 = getelementptr inbounds nuw i8, ptr %49, i64 30
  %51 = getelementptr inbounds nuw i8, ptr %s.0, i64 %25
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 33
  %53 = getelementptr inbounds nuw i8, ptr %s.0, i64 %26
  %54 = getelementptr inbounds nuw i8, ptr %53, i64 36
  %55 = getelementptr inbounds nuw i8, ptr %s.0, i64 %27
  %56 = getelementptr inbounds nuw i8, ptr %55, i64 39
  %57 = getelementptr inbounds nuw i8, ptr %s.0, i64 %28
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 42
  %59 = getelementptr inbounds nuw i8, ptr %s.0, i64 %29
  %60 = getelementptr inbounds nuw i8, ptr %59, i64 45
  %61 = load i8, ptr %30, align 1, !noundef !19
  %62 = load i8, ptr %32, align 1, !noundef !19
  %63 = load i8, ptr %34, align 1, !noundef !19
  %64 = load i8, ptr %36, align 1, !noundef !19
  %65 = load i8, ptr %38, align 1, !noundef !19
  %66 = load i8, ptr %40, align 1, !noundef !19
  %67 = load i8, ptr %42, align 1, !noundef !19
  %68 = load i8, ptr %44, align 1, !noundef !19
  %69 = load i8, ptr %46, align 1, !noundef !19
  %70 = load i8, ptr %48, align 1, !noundef !19
  %71 = load i8, ptr %50, align 1, !noundef !19
  %72 = load i8, ptr %52, align 1, !noundef !19
  %73 = load i8, ptr %54, align 1, !noundef !19
  %74 = load i8, ptr %56, align 1, !noundef !19
  %75 = load i8, ptr %58, align 1, !noundef !19
  %76 = load i8, ptr %60, align 1, !noundef !19
  %77 = insertelement <16 x i8> poison, i8 %61, i64 0
  %78 = insertelement <16 x i8> %77, i8 %62, i64 1
  %79 = insertelement <16 x i8> %78, i8 %63, i64 2
  %80 = insertelement <16 x i8> %79, i8 %64, i64 3
  %81 = insertelement <16 x i8> %80, i8 %65, i64 4
  %82 = insertelement <16 x i8> %81, i8 %66, i64 5
  %83 = insertelement <16 x i8> %82, i8 %67, i64 6
  %84 = insertelement <16 x i8> %83, i8 %68, i64 7
  %85 = insertelement <16 x i8> %84, i8 %69, i64 8
  %86 = insertelement <16 x i8> %85, i8 %70, i64 9
  %87 = insertelement <16 x i8> %86, i8 %71, i64 10
  %88 = insertelement <16 x i8> %87, i8 %72, i64 11
  %89 = insertelement <16 x i8> %88, i8 %73, i64 12
  %90 = insertelement <16 x i8> %89, i8 %74, i64 13
  %91 = insertelement <16 x i8> %90, i8 %75, i64 14
  %92 = insertelement <16 x i8> %91, i8 %76, i64 15
  %93 = zext <16 x i8> %92 to <16 x i16>
  %94 = mul nuw nsw <16 x i16> %93, splat (i16 77)
  %95 = getelementptr inbounds nuw i8, ptr %s.0, i64 %14
  %96 = getelementptr inbounds nuw i8, ptr %95, i64 1
  %97 = getelementptr inbounds nuw i8, ptr %s.0, i64 %15
  %98 = getelementptr inbounds nuw i8, ptr %97, i64 4
  %99 = getelementptr inbounds nuw i8, ptr %s.0, i64 %16
  %100 = getelementptr inbounds nuw i8, ptr %99, i64 7
  %101 = getelementptr inbounds nuw i8, ptr %s.0, i64 %17
  %102 = getelementptr inbounds nuw i8, ptr %101, i64 10
  %103 = getelementptr inbounds nuw i8, ptr %s.0, i64 %18
  %104 = getelementptr inbounds nuw i8, ptr %103, i64 13
  %105 = getelementptr inbounds nuw i8, ptr %s.0, i64 %19
  %106 = getelementptr inbounds nuw i8, ptr %105, i64 16
  %107 = getelementptr inbounds nuw i8, ptr %s.0, i64 %20
  %108 = getelementptr inbounds nuw i8, ptr %107, i64 19
  %109 = getelementptr inbounds nuw i8, ptr %s.0, i64 %21
  %110 = getelementptr inbounds nuw i8, ptr %109, i64 22
  %111 = getelementptr inbounds nuw i8, ptr %s.0, i64 %22
  %112 = getelementptr inbounds nuw i8, ptr %111, i64 25
  %113 = getelementptr inbounds nuw i8, ptr %s.0, i64 %23
  %114 = getelementptr inbounds nuw i8, ptr %113, i64 28
  %115 = getelementptr inbounds nuw i8, ptr %s.0, i64 %24
  %116 = getelementptr inbounds nuw i8, ptr %115, i64 31
  %117 = getelementptr inbounds nuw i8, ptr %s.0, i64 %25
  %118 = getelementptr inbounds nuw i8, ptr %117, i64 34
  %119 = getelementptr inbounds nuw i8, ptr %s.0, i64 %26
  %120 = getelementptr inbounds nuw i8, ptr %119, i64 37
  %121 = getelementptr inbounds nuw i8, ptr %s.0, i64 %27
  %122 = getelementptr inbounds nuw i8, ptr %121, i64 40
  %123 = getelementptr inbounds nuw i8, ptr %s.0, i64 %28
  %124 = getelementptr inbounds nuw i8, ptr %123, i64 43
  %125 = getelementptr inbounds nuw i8, ptr %s.0, i64 %29
  %126 = getelementptr inbounds nuw i8, ptr %125, i64 46
  %127 = load i8, ptr %96, align 1, !noundef !19
  %128 = load i8, ptr %98, align 1, !noundef !19
  %129 = load i8, ptr %100, align 1, !noundef !19
  %130 = load i8, ptr %102, align 1, !noundef !19
  %131 = load i8, ptr %104, align 1, !noundef !19
  %132 = load i8, ptr %106, align 1, !noundef !19
  %133 = load i8, ptr %108, align 1, !noundef !19
  %134 = load i8, ptr %110, align 1, !noundef !19
  %135 = load i8, ptr %112, align 1, !noundef !19
  %136 = load i8, ptr %114, align 1, !noundef !19
  %137 = load i8, ptr %116, align 1, !noundef !19
  %138 = load i8, ptr %118, align 1, !noundef !19
  %139 = load i8, ptr %120, align 1, !noundef !19
  %140 = load i8, ptr %122, align 1, !noundef !19
  %141 = load i8, ptr %124, align 1, !noundef !19
  %142 = load i8, ptr %126, align 1, !noundef !19
  %143 = insertelement <16 x i8> poison, i8 %127, i64 0
  %144 = insertelement <16 x i8> %143, i8 %128, i64 1
  %145 = insertelement <16 x i8> %144, i8 %129, i64 2
  %146 = insertelement <16 x i8> %145, i8 %130, i64 3
  %147 = insertelement <16 x i8> %146, i8 %131, i64 4
  %148 = insertelement <16 x i8> %147, i8 %132, i64 5
  %149 = insertelement <16 x i8> %148, i8 %133, i64 6
  %150 = insertelement <16 x i8> %149, i8 %134, i64 7
  %151 = insertelement <16 x i8> %150, i8 %135, i64 8
  %152 = insertelement <16 x i8> %151, i8 %136, i64 9
  %153 = insertelement <16 x i8> %152, i8 %137, i64 10
  %154 = insertelement <16 x i8> %153, i8 %138, i64 11
  %155 = insertelement <16 x i8> %154, i8 %139, i64 12
  %156 = insertelement <16 x i8> %155, i8 %140, i64 13
  %157 = insertelement <16 x i8> %156, i8 %141, i64 14
  %158 = insertelement <16 x i8> %157, i8 %142, i64 15
  %159 = zext <16 x i8> %158 to <16 x i16>
  %160 = mul nuw <16 x i16> %159, splat (i16 150)
  %161 = add nuw <16 x i16> %160, %94
  %162 = getelementptr inbounds nuw i8, ptr %s.0, i64 %14
  %163 = getelementptr inbounds nuw i8, ptr %162, i64 2
  %164 = getelementptr inbounds nuw i8, ptr %s.0, i64 %15
  %165 = getelementptr inbounds nuw i8, ptr %164, i64 5
  %166 = getelementptr inbounds nuw i8, ptr %s.0, i64 %16
  %167 = getelementptr inbounds nuw i8, ptr %166, i64 8
  %168 = getelementptr inbounds nuw i8, ptr %s.0, i64 %17
  %169 = getelementptr inbounds nuw i8, ptr %168, i64 11
  %170 = getelementptr inbounds nuw i8, ptr %s.0, i64 %18
  %171 = getelementptr inbounds nuw i8, ptr %170, i64 14
  %172 = getelementptr inbounds nuw i8, ptr %s.0, i64 %19
  %173 = getelementptr inbounds nuw i8, ptr %172, i64 17
  %174 = getelementptr inbounds nuw i8, ptr %s.0, i64 %20
  %175 = getelementptr inbounds nuw i8, ptr %174, i64 20
  %176 = getelementptr inbounds nuw i8, ptr %s.0, i64 %21
  %177 = getelementptr inbounds nuw i8, ptr %176, i64 23
  %178 = getelementptr inbounds nuw i8, ptr %s.0, i64 %22
  %179 = getelementptr inbounds nuw i8, ptr %178, i64 26
  %180 = getelementptr inbounds nuw i8, ptr %s.0, i64 %23
  %181 = getelementptr inbounds nuw i8, ptr %180, i64 29
  %182 = getelementptr inbounds nuw i8, ptr %s.0, i64 %24
  %183 = getelementptr inbounds nuw i8, ptr %182, i64 32
  %184 = getelementptr inbounds nuw i8, ptr %s.0, i64 %25
  %185 = getelementptr inbounds nuw i8, ptr %184, i64 35
  %186 = getelementptr inbounds nuw i8, ptr %s.0, i64 %26
  %187 = getelementptr inbounds nuw i8, ptr %186, i64 38
  %188 = getelementptr inbounds nuw i8, ptr %s.0, i64 %27
  %189 = getelementptr inbounds nuw i8, ptr %188, i64 41
  %190 = getelementptr inbounds nuw i8, ptr %s.0, i64 %28
  %191 = getelementptr inbounds nuw i8, ptr %190, i64 44
  %192 = getelementptr inbounds nuw i8, ptr %s.0, i64 %29
  %193 = getelementptr inbounds nuw i8, ptr %192, i64 47
  %194 = load i8, ptr %163, align 1, !noundef !19
  %195 = load i8, ptr %165, align 1, !noundef !19
  %196 = load i8, ptr %167, align 1, !noundef !19
  %197 = load i8, ptr %169, align 1, !noundef !19
  %198 = load i8, ptr %171, align 1, !noundef !19
  %199 = load i8, ptr %173, align 1, !noundef !19
  %200 = load i8, ptr %175, align 1, !noundef !19
  %201 = load i8, ptr %177, align 1, !noundef !19
  %202 = load i8, ptr %179, align 1, !noundef !19
  %203 = load i8, ptr %181, align 1, !noundef !19
  %204 = load i8, ptr %183, align 1, !noundef !19
  %205 = load i8, ptr %185, align 1, !noundef !19
  %206 = load i8, ptr %187, align 1, !noundef !19
  %207 = load i8, ptr %189, align 1, !noundef !19
  %208 = load i8, ptr %191, align 1, !noundef !19
  %209 = load i8, ptr %193, align 1, !noundef !19
  %210 = insertelement <16 x i8> poison, i8 %194, i64 0
  %211 = insertelement <16 x i8> %210, i8 %195, i64 1
  %212 = insertelement <16 x i8> %211, i8 %196, i64 2
  %213 = insertelement <16 x i8> %212, i8 %197, i64 3
  %214 = insertelement <16 x i8> %213, i8 %198, i64 4
  %215 = insertelement <16 x i8> %214, i8 %199, i64 5
  %216 = insertelement <16 x i8> %215, i8 %200, i64 6
  %217 = insertelement <16 x i8> %216, i8 %201, i64 7
  %218 = insertelement <16 x i8> %217, i8 %202, i64 8
  %219 = insertelement <16 x i8> %218, i8 %203, i64 9
  %220 = insertelement <16 x i8> %219, i8 %204, i64 10
  %221 = insertelement <16 x i8> %220, i8 %205, i64 11
  %222 = insertelement <16 x i8> %221, i8 %206, i64 12
  %223 = insertelement <16 x i8> %222, i8 %207, i64 13
  %224 = insertelement <16 x i8> %223, i8 %208, i64 14
  %225 = insertelement <16 x i8> %224, i8 %209, i64 15
  %226 = zext <16 x i8> %225 to <16 x i16>
  %227 = mul nuw nsw <16 x i16> %226, splat (i16 29)
  %228 = add nuw <16 x i16> %161, %227
  %229 = lshr <16 x i16> %228, splat (i16 8)
  %230 = getelementptr inbounds nuw i8, ptr %d.0, i64 %index
  %231 = trunc nuw <16 x i16> %229 to <16 x i8>
  store <16 x i8> %231, ptr %230, align 1
  %index.next = add nuw i64 %index, 16
  %232 = icmp eq i64 %index.next, %n.vec
  br i1 %232, label %bb6.preheader34, label %vector.body, !llvm.loop !106

bb7:                                              ; preds = %bb5, %start
  ret void

bb6:                                              ; preds = %bb6.preheader34, %bb5
  %iter.sroa.0.09 = phi i64 [ %233, %bb5 ], [ %iter.sroa.0.09.ph, %bb6.preheader34 ]
  %233 = add nuw nsw i64 %iter.sroa.0.09, 1
  %_12 = mul nuw nsw i64 %iter.sroa.0.09, 3
  %_14 = icmp samesign ult i64 %_12, %s.1
  br i1 %_14, label %bb2, label %panic

bb2:                                              ; preds = %bb6
  %_18 = add nuw nsw i64 %_12, 1
  %_19 = icmp samesign ult i64 %_18, %s.1
  br i1 %_19, label %bb3, label %panic1

panic:                                            ; preds = %bb6
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_12, i64 noundef %s.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_7c5c00e988040e8ce62c918ba033b561) #19
  unreachable

bb3:                                              ; preds = %bb2
  %_23 = add nuw i64 %_12, 2
  %exitcond.not = icmp eq i64 %iter.sroa.0.09, %0
  br i1 %exitcond.not, label %panic2, label %bb5

panic1:                                           ; preds = %bb2
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_18, i64 noundef %s.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_1a17ee7eb360a150bcee340c92a8b0fc) #19
  unreachable

panic2:                                           ; preds = %bb3
; call core::panicking::panic_bounds_check
  tail call void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef %_23, i64 noundef %s.1, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24) @alloc_817f71a72cba0c528bf75807ca787015) #19
  unreachable

bb5:                                              ; preds = %bb3
  %234 = getelementptr inbounds nuw i8, ptr %s.0, i64 %_12
  %_11 = load i8, ptr %234, align 1, !noundef !19
  %_10 = zext i8 %_11 to i16
  %_9 = mul nuw nsw i16 %_10, 77
  %235 = getelementptr inbounds nuw i8, ptr %s.0, i64 %_18
  %_17 = load i8, ptr %235, align 1, !noundef !19
  %_16 = zext i8 %_17 to i16
  %_15 = mul nuw i16 %_16, 150
  %_8 = add nuw i16 %_15, %_9
  %236 = getelementptr inbounds nuw i8, ptr %s.0, i64 %_23
  %_22 = load i8, ptr %236, align 1, !noundef !19
  %_21 = zext i8 %_22 to i16
  %_20 = mul nuw nsw i16 %_21, 29
  %_7 = add nuw i16 %_8, %_20
  %_6 = lshr i16 %_7, 8
  %237 = getelementptr inbounds nuw i8, ptr %d.0, i64 %iter.sroa.0.09
  %238 = trunc nuw i16 %_6 to i8
  store i8 %238, ptr %237, align 1
  %exitcond16.not = icmp eq i64 %233, %d.1
  br i1 %exitcond16.not, label %bb7, label %bb6, !llvm.loop !107
}

; Function Attrs: nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable
define noundef i64 @sum_bytes(ptr noalias noundef nonnull readonly align 1 captures(none) %p.0, i64 noundef range(i64 0, -9223372036854775808) %p.1) unnamed_addr #7 personality ptr @rust_eh_personality {
start:
  %fst_len.i = and i64 %p.1, 9223372036854775776
  %_6.not.i19 = icmp eq i64 %fst_len.i, 0
  br i1 %_6.not.i19, label %bb5.i.i.i, label %bb7.preheader

bb7.preheader:                                    ; preds = %start
  %0 = add nsw i64 %p.1, -32
  %1 = lshr i64 %0, 5
  %2 = add nuw nsw i64 %1, 1
  %xtraiter = and i64 %2, 3
  %3 = and i64 %0, 96
  %lcmp.mod.not = icmp eq i64 %3, 96
  br i1 %lcmp.mod.not, label %bb7.prol.loopexit, label %bb7.prol

bb7.prol:                                         ; preds = %bb7.preheader, %bb7.prol
  %s.sroa.0.022.prol = phi <4 x i64> [ %4, %bb7.prol ], [ zeroinitializer, %bb7.preheader ]
  %iter.sroa.5.021.prol = phi i64 [ %len.i.i3.prol, %bb7.prol ], [ %fst_len.i, %bb7.preheader ]
  %iter.sroa.0.020.prol = phi ptr [ %data.i.i2.prol, %bb7.prol ], [ %p.0, %bb7.preheader ]
  %prol.iter = phi i64 [ %prol.iter.next, %bb7.prol ], [ 0, %bb7.preheader ]
  %data.i.i2.prol = getelementptr inbounds nuw i8, ptr %iter.sroa.0.020.prol, i64 32
  %len.i.i3.prol = add i64 %iter.sroa.5.021.prol, -32
  %dst.sroa.0.0.copyload.i18.prol = load <32 x i8>, ptr %iter.sroa.0.020.prol, align 1, !noalias !108
  %_19.prol = tail call <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8> %dst.sroa.0.0.copyload.i18.prol, <32 x i8> zeroinitializer)
  %4 = add <4 x i64> %_19.prol, %s.sroa.0.022.prol
  %prol.iter.next = add i64 %prol.iter, 1
  %prol.iter.cmp.not = icmp eq i64 %prol.iter.next, %xtraiter
  br i1 %prol.iter.cmp.not, label %bb7.prol.loopexit, label %bb7.prol, !llvm.loop !111

bb7.prol.loopexit:                                ; preds = %bb7.prol, %bb7.preheader
  %.lcssa.unr = phi <4 x i64> [ poison, %bb7.preheader ], [ %4, %bb7.prol ]
  %s.sroa.0.022.unr = phi <4 x i64> [ zeroinitializer, %bb7.preheader ], [ %4, %bb7.prol ]
  %iter.sroa.5.021.unr = phi i64 [ %fst_len.i, %bb7.preheader ], [ %len.i.i3.prol, %bb7.prol ]
  %iter.sroa.0.020.unr = phi ptr [ %p.0, %bb7.preheader ], [ %data.i.i2.prol, %bb7.prol ]
  %5 = icmp ult i64 %0, 96
  br i1 %5, label %bb5.i.i.i.loopexit, label %bb7

bb7:                                              ; preds = %bb7.prol.loopexit, %bb7
  %s.sroa.0.022 = phi <4 x i64> [ %9, %bb7 ], [ %s.sroa.0.022.unr, %bb7.prol.loopexit ]
  %iter.sroa.5.021 = phi i64 [ %len.i.i3.3, %bb7 ], [ %iter.sroa.5.021.unr, %bb7.prol.loopexit ]
  %iter.sroa.0.020 = phi ptr [ %data.i.i2.3, %bb7 ], [ %iter.sroa.0.020.unr, %bb7.prol.loopexit ]
  %data.i.i2 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.020, i64 32
  %dst.sroa.0.0.copyload.i18 = load <32 x i8>, ptr %iter.sroa.0.020, align 1, !noalias !108
  %_19 = tail call <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8> %dst.sroa.0.0.copyload.i18, <32 x i8> zeroinitializer)
  %6 = add <4 x i64> %_19, %s.sroa.0.022
  %data.i.i2.1 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.020, i64 64
  %dst.sroa.0.0.copyload.i18.1 = load <32 x i8>, ptr %data.i.i2, align 1, !noalias !108
  %_19.1 = tail call <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8> %dst.sroa.0.0.copyload.i18.1, <32 x i8> zeroinitializer)
  %7 = add <4 x i64> %_19.1, %6
  %data.i.i2.2 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.020, i64 96
  %dst.sroa.0.0.copyload.i18.2 = load <32 x i8>, ptr %data.i.i2.1, align 1, !noalias !108
  %_19.2 = tail call <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8> %dst.sroa.0.0.copyload.i18.2, <32 x i8> zeroinitializer)
  %8 = add <4 x i64> %_19.2, %7
  %data.i.i2.3 = getelementptr inbounds nuw i8, ptr %iter.sroa.0.020, i64 128
  %len.i.i3.3 = add i64 %iter.sroa.5.021, -128
  %dst.sroa.0.0.copyload.i18.3 = load <32 x i8>, ptr %data.i.i2.2, align 1, !noalias !108
  %_19.3 = tail call <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8> %dst.sroa.0.0.copyload.i18.3, <32 x i8> zeroinitializer)
  %9 = add <4 x i64> %_19.3, %8
  %_6.not.i.3 = icmp eq i64 %len.i.i3.3, 0
  br i1 %_6.not.i.3, label %bb5.i.i.i.loopexit, label %bb7

bb5.i.i.i.loopexit:                               ; preds = %bb7, %bb7.prol.loopexit
  %.lcssa = phi <4 x i64> [ %.lcssa.unr, %bb7.prol.loopexit ], [ %9, %bb7 ]
  %10 = tail call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %.lcssa)
  br label %bb5.i.i.i

bb5.i.i.i:                                        ; preds = %bb5.i.i.i.loopexit, %start
  %s.sroa.0.0.lcssa = phi i64 [ 0, %start ], [ %10, %bb5.i.i.i.loopexit ]
  ret i64 %s.sroa.0.0.lcssa
}

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #8

; __rustc::__rust_no_alloc_shim_is_unstable_v2
; Function Attrs: nounwind nonlazybind uwtable
declare void @_RNvCsfLfy6EI15iL_7___rustc35___rust_no_alloc_shim_is_unstable_v2() unnamed_addr #9

; __rustc::__rust_alloc
; Function Attrs: nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable
declare noalias noundef ptr @_RNvCsfLfy6EI15iL_7___rustc12___rust_alloc(i64 noundef, i64 allocalign noundef range(i64 1, -9223372036854775807)) unnamed_addr #10

; Function Attrs: nounwind nonlazybind uwtable
declare noundef range(i32 0, 10) i32 @rust_eh_personality(i32 noundef, i32 noundef, i64 noundef, ptr noundef, ptr noundef) unnamed_addr #9

; alloc::raw_vec::handle_error
; Function Attrs: cold minsize noreturn nonlazybind optsize uwtable
declare void @_RNvNtCslNYArtu3iFV_5alloc7raw_vec12handle_error(i64 noundef range(i64 0, -9223372036854775807), i64) unnamed_addr #11

; core::option::unwrap_failed
; Function Attrs: cold noinline noreturn nonlazybind uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core6option13unwrap_failed(ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #12

; core::panicking::panic_bounds_check
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RNvNtCsgEmfK2I1SDS_4core9panicking18panic_bounds_check(i64 noundef, i64 noundef, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #13

; core::panicking::assert_failed::<usize, usize>
; Function Attrs: cold minsize noinline noreturn nonlazybind optsize uwtable
declare void @_RINvNtCsgEmfK2I1SDS_4core9panicking13assert_failedjjEB4_(i8 noundef range(i8 0, 3), ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(8), ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(8), ptr noundef, ptr, ptr noalias noundef readonly align 8 captures(address, read_provenance) dereferenceable(24)) unnamed_addr #13

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.fptosi.sat.i16.f32(float) #14

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.sadd.sat.i16(i16, i16) #14

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <16 x i8> @llvm.x86.ssse3.pshuf.b.128(<16 x i8>, <16 x i8>) unnamed_addr #15

; Function Attrs: mustprogress nocallback nofree nosync nounwind willreturn memory(none)
declare <4 x i64> @llvm.x86.avx2.psad.bw(<32 x i8>, <32 x i8>) unnamed_addr #15

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite)
declare void @llvm.experimental.noalias.scope.decl(metadata) #16

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umin.i64(i64, i64) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.umax.i64(i64, i64) #17

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.cttz.i16(i16, i1 immarg) #18

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smin.i32(i32, i32) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.smax.i32(i32, i32) #17

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>) #18

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #18

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i16> @llvm.fptosi.sat.v4i16.v4f32(<4 x float>) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.smin.v4i32(<4 x i32>, <4 x i32>) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i32> @llvm.smax.v4i32(<4 x i32>, <4 x i32>) #17

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.smax.v4i32(<4 x i32>) #18

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.smin.v4i32(<4 x i32>) #18

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16>, <8 x i16>) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16>, <4 x i16>) #17

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.usub.sat.i64(i64, i64) #17

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v4i64(<4 x i64>) #18

attributes #0 = { mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(argmem: readwrite, inaccessiblemem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #1 = { nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #2 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read, inaccessiblemem: write) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #3 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #4 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #5 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" "target-features"="+sse,+sse2" }
attributes #6 = { mustprogress nofree norecurse nosync nounwind nonlazybind willreturn memory(argmem: readwrite) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" "target-features"="+sse,+sse2,+sse3,+ssse3" }
attributes #7 = { nofree norecurse nosync nounwind nonlazybind memory(argmem: read) uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" "target-features"="+avx,+avx2,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+crc32,+ssse3" }
attributes #8 = { mustprogress nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #9 = { nounwind nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #10 = { nounwind nonlazybind allockind("alloc,uninitialized,aligned") allocsize(0) uwtable "alloc-family"="__rust_alloc" "alloc-variant-zeroed"="_RNvCsfLfy6EI15iL_7___rustc19___rust_alloc_zeroed" "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #11 = { cold minsize noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #12 = { cold noinline noreturn nonlazybind uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #13 = { cold minsize noinline noreturn nonlazybind optsize uwtable "probe-stack"="inline-asm" "target-cpu"="x86-64" }
attributes #14 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #15 = { mustprogress nocallback nofree nosync nounwind willreturn memory(none) }
attributes #16 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: readwrite) }
attributes #17 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #18 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #19 = { noinline noreturn }
attributes #20 = { nounwind }
attributes #21 = { noreturn }

!llvm.module.flags = !{!0, !1}
!llvm.ident = !{!2}

!0 = !{i32 8, !"PIC Level", i32 2}
!1 = !{i32 2, !"RtLibUseGOT", i32 1}
!2 = !{!"rustc version 1.95.0 (59807616e 2026-04-14)"}
!3 = !{!4}
!4 = distinct !{!4, !5, !"_ZN4core5array11try_from_fn17h22c0588825e6299cE: %cb.0"}
!5 = distinct !{!5, !"_ZN4core5array11try_from_fn17h22c0588825e6299cE"}
!6 = !{!7}
!7 = distinct !{!7, !5, !"_ZN4core5array11try_from_fn17h22c0588825e6299cE: %cb.1"}
!8 = !{!9}
!9 = distinct !{!9, !10, !"_ZN4core5array18try_from_fn_erased17h84a8a884d45cfff4E: argument 1"}
!10 = distinct !{!10, !"_ZN4core5array18try_from_fn_erased17h84a8a884d45cfff4E"}
!11 = !{!12}
!12 = distinct !{!12, !10, !"_ZN4core5array18try_from_fn_erased17h84a8a884d45cfff4E: argument 2"}
!13 = !{!9, !4}
!14 = !{!15, !12, !16, !7}
!15 = distinct !{!15, !10, !"_ZN4core5array18try_from_fn_erased17h84a8a884d45cfff4E: %buffer.0"}
!16 = distinct !{!16, !5, !"_ZN4core5array11try_from_fn17h22c0588825e6299cE: %_0"}
!17 = !{!12, !7}
!18 = !{!15, !9, !16, !4}
!19 = !{}
!20 = !{!"branch_weights", !"expected", i32 1, i32 2000}
!21 = !{!22}
!22 = distinct !{!22, !23, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h322eba30f510700dE: argument 0"}
!23 = distinct !{!23, !"_ZN108_$LT$core..iter..adapters..filter..Filter$LT$I$C$P$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$5count8to_usize28_$u7b$$u7b$closure$u7d$$u7d$17h322eba30f510700dE"}
!24 = distinct !{!24, !25, !26}
!25 = !{!"llvm.loop.isvectorized", i32 1}
!26 = !{!"llvm.loop.unroll.runtime.disable"}
!27 = distinct !{!27, !26, !25}
!28 = !{!29}
!29 = distinct !{!29, !30, !"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E: %self"}
!30 = distinct !{!30, !"_ZN111_$LT$core..iter..adapters..zip..Zip$LT$A$C$B$GT$$u20$as$u20$core..iter..adapters..zip..ZipImpl$LT$A$C$B$GT$$GT$4fold17hc74df611e9c3b343E"}
!31 = distinct !{!31, !25, !26}
!32 = distinct !{!32, !26, !25}
!33 = !{!"branch_weights", !"expected", i32 2000, i32 1}
!34 = distinct !{!34, !25, !26}
!35 = distinct !{!35, !26, !25}
!36 = distinct !{!36, !25, !26}
!37 = distinct !{!37, !26, !25}
!38 = !{!39}
!39 = distinct !{!39, !40, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E: %self"}
!40 = distinct !{!40, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8position17hf7df03b1d8fffc44E"}
!41 = !{!42, !44, !46}
!42 = distinct !{!42, !43, !"_ZN5alloc7raw_vec20RawVecInner$LT$A$GT$15try_allocate_in17h1607ed33fac169d3E: %_0"}
!43 = distinct !{!43, !"_ZN5alloc7raw_vec20RawVecInner$LT$A$GT$15try_allocate_in17h1607ed33fac169d3E"}
!44 = distinct !{!44, !45, !"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E: %_0"}
!45 = distinct !{!45, !"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E"}
!46 = distinct !{!46, !45, !"_ZN111_$LT$alloc..vec..Vec$LT$T$GT$$u20$as$u20$alloc..vec..spec_from_iter_nested..SpecFromIterNested$LT$T$C$I$GT$$GT$9from_iter17hf430b27dcdf8bf49E: %iterator"}
!47 = !{!44, !46}
!48 = !{!49, !51, !53, !55, !56, !58, !59, !61, !62, !64, !65, !67, !68, !70, !71, !73, !44, !46}
!49 = distinct !{!49, !50, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h27a4a12ca6a38f4cE: argument 0"}
!50 = distinct !{!50, !"_ZN91_$LT$core..slice..iter..Iter$LT$T$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h27a4a12ca6a38f4cE"}
!51 = distinct !{!51, !52, !"_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h1d890d88e1460142E: %g"}
!52 = distinct !{!52, !"_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h1d890d88e1460142E"}
!53 = distinct !{!53, !54, !"_ZN4core4iter8adapters7flatten26FlattenCompat$LT$I$C$U$GT$9iter_fold17h27ca8f1df6200db2E: %self"}
!54 = distinct !{!54, !"_ZN4core4iter8adapters7flatten26FlattenCompat$LT$I$C$U$GT$9iter_fold17h27ca8f1df6200db2E"}
!55 = distinct !{!55, !54, !"_ZN4core4iter8adapters7flatten26FlattenCompat$LT$I$C$U$GT$9iter_fold17h27ca8f1df6200db2E: %fold"}
!56 = distinct !{!56, !57, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h954d735255413525E: %self"}
!57 = distinct !{!57, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h954d735255413525E"}
!58 = distinct !{!58, !57, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h954d735255413525E: %fold"}
!59 = distinct !{!59, !60, !"_ZN114_$LT$core..iter..adapters..flatten..FlatMap$LT$I$C$U$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hea4721fd1534ca06E: %self"}
!60 = distinct !{!60, !"_ZN114_$LT$core..iter..adapters..flatten..FlatMap$LT$I$C$U$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hea4721fd1534ca06E"}
!61 = distinct !{!61, !60, !"_ZN114_$LT$core..iter..adapters..flatten..FlatMap$LT$I$C$U$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17hea4721fd1534ca06E: %fold"}
!62 = distinct !{!62, !63, !"_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h2692bda66714cb15E: %self"}
!63 = distinct !{!63, !"_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h2692bda66714cb15E"}
!64 = distinct !{!64, !63, !"_ZN102_$LT$core..iter..adapters..map..Map$LT$I$C$F$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h2692bda66714cb15E: %g"}
!65 = distinct !{!65, !66, !"_ZN4core4iter6traits8iterator8Iterator8for_each17h83485bed20a00bdbE: %self"}
!66 = distinct !{!66, !"_ZN4core4iter6traits8iterator8Iterator8for_each17h83485bed20a00bdbE"}
!67 = distinct !{!67, !66, !"_ZN4core4iter6traits8iterator8Iterator8for_each17h83485bed20a00bdbE: %f"}
!68 = distinct !{!68, !69, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted17hdc658a078b24f9efE: %self"}
!69 = distinct !{!69, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted17hdc658a078b24f9efE"}
!70 = distinct !{!70, !69, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted17hdc658a078b24f9efE: %iterator"}
!71 = distinct !{!71, !72, !"_ZN97_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$alloc..vec..spec_extend..SpecExtend$LT$T$C$I$GT$$GT$11spec_extend17h4970d5ec7a41afe8E: %self"}
!72 = distinct !{!72, !"_ZN97_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$alloc..vec..spec_extend..SpecExtend$LT$T$C$I$GT$$GT$11spec_extend17h4970d5ec7a41afe8E"}
!73 = distinct !{!73, !72, !"_ZN97_$LT$alloc..vec..Vec$LT$T$C$A$GT$$u20$as$u20$alloc..vec..spec_extend..SpecExtend$LT$T$C$I$GT$$GT$11spec_extend17h4970d5ec7a41afe8E: %iterator"}
!74 = !{!75, !77, !79, !80, !82, !83, !85, !49, !51, !53, !55, !56, !58, !59, !61, !62, !64, !65, !67, !68, !70, !71, !73, !44, !46}
!75 = distinct !{!75, !76, !"_ZN4core5array4iter10iter_inner78PolymorphicIter$LT$$u5b$core..mem..maybe_uninit..MaybeUninit$LT$T$GT$$u5d$$GT$8try_fold28_$u7b$$u7b$closure$u7d$$u7d$17he88afff6f154650eE: %_1"}
!76 = distinct !{!76, !"_ZN4core5array4iter10iter_inner78PolymorphicIter$LT$$u5b$core..mem..maybe_uninit..MaybeUninit$LT$T$GT$$u5d$$GT$8try_fold28_$u7b$$u7b$closure$u7d$$u7d$17he88afff6f154650eE"}
!77 = distinct !{!77, !78, !"_ZN93_$LT$core..ops..index_range..IndexRange$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8try_fold17ha614f1e364fde106E: %self"}
!78 = distinct !{!78, !"_ZN93_$LT$core..ops..index_range..IndexRange$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8try_fold17ha614f1e364fde106E"}
!79 = distinct !{!79, !78, !"_ZN93_$LT$core..ops..index_range..IndexRange$u20$as$u20$core..iter..traits..iterator..Iterator$GT$8try_fold17ha614f1e364fde106E: %f"}
!80 = distinct !{!80, !81, !"_ZN99_$LT$core..array..iter..IntoIter$LT$T$C$_$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h81477b928d84a7a4E: %self"}
!81 = distinct !{!81, !"_ZN99_$LT$core..array..iter..IntoIter$LT$T$C$_$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h81477b928d84a7a4E"}
!82 = distinct !{!82, !81, !"_ZN99_$LT$core..array..iter..IntoIter$LT$T$C$_$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold17h81477b928d84a7a4E: %fold"}
!83 = distinct !{!83, !84, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold7flatten28_$u7b$$u7b$closure$u7d$$u7d$17h018e5fdfce41d506E: %_1"}
!84 = distinct !{!84, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold7flatten28_$u7b$$u7b$closure$u7d$$u7d$17h018e5fdfce41d506E"}
!85 = distinct !{!85, !84, !"_ZN116_$LT$core..iter..adapters..flatten..FlattenCompat$LT$I$C$U$GT$$u20$as$u20$core..iter..traits..iterator..Iterator$GT$4fold7flatten28_$u7b$$u7b$closure$u7d$$u7d$17h018e5fdfce41d506E: %iter"}
!86 = distinct !{!86, !25, !26}
!87 = !{!88, !90, !92, !75, !77, !79, !80, !82, !83, !85, !49, !51, !53, !55, !56, !58, !59, !61, !62, !64, !65, !67, !68, !70, !71, !73, !44, !46}
!88 = distinct !{!88, !89, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted28_$u7b$$u7b$closure$u7d$$u7d$17hc55d136e32e3bd00E: %_1"}
!89 = distinct !{!89, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted28_$u7b$$u7b$closure$u7d$$u7d$17hc55d136e32e3bd00E"}
!90 = distinct !{!90, !91, !"_ZN4core4iter6traits8iterator8Iterator8for_each4call28_$u7b$$u7b$closure$u7d$$u7d$17h0fe747cd2028a71bE: %_1"}
!91 = distinct !{!91, !"_ZN4core4iter6traits8iterator8Iterator8for_each4call28_$u7b$$u7b$closure$u7d$$u7d$17h0fe747cd2028a71bE"}
!92 = distinct !{!92, !93, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17h5434986f75f26e64E: %_1"}
!93 = distinct !{!93, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17h5434986f75f26e64E"}
!94 = !{!95, !96, !97, !75, !77, !79, !80, !82, !83, !85, !49, !51, !53, !55, !56, !58, !59, !61, !62, !64, !65, !67, !68, !70, !71, !73, !44, !46}
!95 = distinct !{!95, !89, !"_ZN5alloc3vec16Vec$LT$T$C$A$GT$14extend_trusted28_$u7b$$u7b$closure$u7d$$u7d$17hc55d136e32e3bd00E: %_1:It1"}
!96 = distinct !{!96, !91, !"_ZN4core4iter6traits8iterator8Iterator8for_each4call28_$u7b$$u7b$closure$u7d$$u7d$17h0fe747cd2028a71bE: %_1:It1"}
!97 = distinct !{!97, !93, !"_ZN4core4iter8adapters3map8map_fold28_$u7b$$u7b$closure$u7d$$u7d$17h5434986f75f26e64E: %_1:It1"}
!98 = distinct !{!98, !26, !25}
!99 = !{!46}
!100 = distinct !{!100, !25, !26}
!101 = distinct !{!101, !26, !25}
!102 = distinct !{!102, !25, !26}
!103 = !{!"branch_weights", i32 4, i32 12}
!104 = distinct !{!104, !25, !26}
!105 = distinct !{!105, !26, !25}
!106 = distinct !{!106, !25, !26}
!107 = distinct !{!107, !26, !25}
!108 = !{!109}
!109 = distinct !{!109, !110, !"_RNvNtNtNtCsgEmfK2I1SDS_4core9core_arch3x863avx18__mm256_loadu_si256: %_0"}
!110 = distinct !{!110, !"_RNvNtNtNtCsgEmfK2I1SDS_4core9core_arch3x863avx18__mm256_loadu_si256"}
!111 = distinct !{!111, !112}
!112 = !{!"llvm.loop.unroll.disable"}
