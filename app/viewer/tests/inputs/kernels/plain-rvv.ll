; ModuleID = './plain.c'
source_filename = "./plain.c"
target datalayout = "e-m:e-p:64:64-i64:64-i128:128-n32:64-S128"
target triple = "riscv64-unknown-linux-gnu"

@b64_encode.t = internal unnamed_addr constant [65 x i8] c"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\00", align 1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) vscale_range(2,1024)
define dso_local i64 @count_quotes(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %21, label %4

4:                                                ; preds = %2, %4
  %5 = phi i64 [ %16, %4 ], [ 0, %2 ]
  %6 = phi <vscale x 2 x i64> [ %14, %4 ], [ zeroinitializer, %2 ]
  %7 = phi i64 [ %17, %4 ], [ %1, %2 ]
  %8 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %7, i32 2, i1 true)
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 %5
  %10 = tail call <vscale x 2 x i8> @llvm.vp.load.nxv2i8.p0(ptr align 1 %9, <vscale x 2 x i1> splat (i1 true), i32 %8), !tbaa !12
  %11 = icmp eq <vscale x 2 x i8> %10, splat (i8 34)
  %12 = zext <vscale x 2 x i1> %11 to <vscale x 2 x i64>
  %13 = add <vscale x 2 x i64> %6, %12
  %14 = tail call <vscale x 2 x i64> @llvm.vp.merge.nxv2i64(<vscale x 2 x i1> splat (i1 true), <vscale x 2 x i64> %13, <vscale x 2 x i64> %6, i32 %8)
  %15 = zext i32 %8 to i64
  %16 = add i64 %5, %15
  %17 = sub nuw i64 %7, %15
  %18 = icmp eq i64 %17, 0
  br i1 %18, label %19, label %4, !llvm.loop !13

19:                                               ; preds = %4
  %20 = tail call i64 @llvm.vector.reduce.add.nxv2i64(<vscale x 2 x i64> %14)
  br label %21

21:                                               ; preds = %19, %2
  %22 = phi i64 [ 0, %2 ], [ %20, %19 ]
  ret i64 %22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @b64_encode(ptr noalias noundef readonly captures(none) %0, i64 noundef %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %1, 0
  br i1 %4, label %50, label %5

5:                                                ; preds = %3, %5
  %6 = phi i64 [ %47, %5 ], [ 0, %3 ]
  %7 = phi i64 [ %48, %5 ], [ %1, %3 ]
  %8 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %7, i32 8, i1 true)
  %9 = mul i64 %6, 3
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 %9
  %11 = mul nuw nsw i32 %8, 3
  %12 = tail call <vscale x 24 x i8> @llvm.vp.load.nxv24i8.p0(ptr align 1 %10, <vscale x 24 x i1> splat (i1 true), i32 %11), !tbaa !12
  %13 = tail call { <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8> } @llvm.vector.deinterleave3.nxv24i8(<vscale x 24 x i8> %12)
  %14 = extractvalue { <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8> } %13, 0
  %15 = extractvalue { <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8> } %13, 1
  %16 = extractvalue { <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8> } %13, 2
  %17 = zext <vscale x 8 x i8> %14 to <vscale x 8 x i32>
  %18 = shl nuw nsw <vscale x 8 x i32> %17, splat (i32 16)
  %19 = zext <vscale x 8 x i8> %15 to <vscale x 8 x i32>
  %20 = shl nuw nsw <vscale x 8 x i32> %19, splat (i32 8)
  %21 = zext <vscale x 8 x i8> %16 to <vscale x 8 x i32>
  %22 = or disjoint <vscale x 8 x i32> %20, %21
  %23 = or disjoint <vscale x 8 x i32> %20, %18
  %24 = lshr <vscale x 8 x i32> %17, splat (i32 2)
  %25 = zext nneg <vscale x 8 x i32> %24 to <vscale x 8 x i64>
  %26 = getelementptr inbounds nuw i8, ptr @b64_encode.t, <vscale x 8 x i64> %25
  %27 = tail call <vscale x 8 x i8> @llvm.vp.gather.nxv8i8.nxv8p0(<vscale x 8 x ptr> align 1 %26, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !12
  %28 = shl i64 %6, 2
  %29 = getelementptr inbounds nuw i8, ptr %2, i64 %28
  %30 = lshr <vscale x 8 x i32> %23, splat (i32 12)
  %31 = and <vscale x 8 x i32> %30, splat (i32 63)
  %32 = zext nneg <vscale x 8 x i32> %31 to <vscale x 8 x i64>
  %33 = getelementptr inbounds nuw i8, ptr @b64_encode.t, <vscale x 8 x i64> %32
  %34 = tail call <vscale x 8 x i8> @llvm.vp.gather.nxv8i8.nxv8p0(<vscale x 8 x ptr> align 1 %33, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !12
  %35 = lshr <vscale x 8 x i32> %22, splat (i32 6)
  %36 = and <vscale x 8 x i32> %35, splat (i32 63)
  %37 = zext nneg <vscale x 8 x i32> %36 to <vscale x 8 x i64>
  %38 = getelementptr inbounds nuw i8, ptr @b64_encode.t, <vscale x 8 x i64> %37
  %39 = tail call <vscale x 8 x i8> @llvm.vp.gather.nxv8i8.nxv8p0(<vscale x 8 x ptr> align 1 %38, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !12
  %40 = and <vscale x 8 x i32> %21, splat (i32 63)
  %41 = zext nneg <vscale x 8 x i32> %40 to <vscale x 8 x i64>
  %42 = getelementptr inbounds nuw i8, ptr @b64_encode.t, <vscale x 8 x i64> %41
  %43 = tail call <vscale x 8 x i8> @llvm.vp.gather.nxv8i8.nxv8p0(<vscale x 8 x ptr> align 1 %42, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !12
  %44 = shl nuw nsw i32 %8, 2
  %45 = tail call <vscale x 32 x i8> @llvm.vector.interleave4.nxv32i8(<vscale x 8 x i8> %27, <vscale x 8 x i8> %34, <vscale x 8 x i8> %39, <vscale x 8 x i8> %43)
  tail call void @llvm.vp.store.nxv32i8.p0(<vscale x 32 x i8> %45, ptr align 1 %29, <vscale x 32 x i1> splat (i1 true), i32 %44), !tbaa !12
  %46 = zext i32 %8 to i64
  %47 = add i64 %6, %46
  %48 = sub nuw i64 %7, %46
  %49 = icmp eq i64 %48, 0
  br i1 %49, label %50, label %5, !llvm.loop !17

50:                                               ; preds = %5, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @rgb_grey(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %33, label %5

5:                                                ; preds = %3, %5
  %6 = phi i64 [ %30, %5 ], [ 0, %3 ]
  %7 = phi i64 [ %31, %5 ], [ %2, %3 ]
  %8 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %7, i32 16, i1 true)
  %9 = mul i64 %6, 3
  %10 = getelementptr inbounds nuw i8, ptr %0, i64 %9
  %11 = mul nuw nsw i32 %8, 3
  %12 = tail call <vscale x 48 x i8> @llvm.vp.load.nxv48i8.p0(ptr align 1 %10, <vscale x 48 x i1> splat (i1 true), i32 %11), !tbaa !12
  %13 = tail call { <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8> } @llvm.vector.deinterleave3.nxv48i8(<vscale x 48 x i8> %12)
  %14 = extractvalue { <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8> } %13, 0
  %15 = extractvalue { <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8> } %13, 1
  %16 = extractvalue { <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8> } %13, 2
  %17 = zext <vscale x 16 x i8> %14 to <vscale x 16 x i16>
  %18 = mul nuw nsw <vscale x 16 x i16> %17, splat (i16 77)
  %19 = zext <vscale x 16 x i8> %15 to <vscale x 16 x i16>
  %20 = mul nuw <vscale x 16 x i16> %19, splat (i16 150)
  %21 = zext <vscale x 16 x i8> %16 to <vscale x 16 x i16>
  %22 = mul nuw nsw <vscale x 16 x i16> %21, splat (i16 29)
  %23 = add nuw nsw <vscale x 16 x i16> %18, splat (i16 128)
  %24 = add nuw <vscale x 16 x i16> %23, %20
  %25 = add nuw <vscale x 16 x i16> %24, %22
  %26 = lshr <vscale x 16 x i16> %25, splat (i16 8)
  %27 = trunc nuw <vscale x 16 x i16> %26 to <vscale x 16 x i8>
  %28 = getelementptr inbounds nuw i8, ptr %1, i64 %6
  tail call void @llvm.vp.store.nxv16i8.p0(<vscale x 16 x i8> %27, ptr align 1 %28, <vscale x 16 x i1> splat (i1 true), i32 %8), !tbaa !12
  %29 = zext i32 %8 to i64
  %30 = add i64 %6, %29
  %31 = sub nuw i64 %7, %29
  %32 = icmp eq i64 %31, 0
  br i1 %32, label %33, label %5, !llvm.loop !18

33:                                               ; preds = %5, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @alpha_blend(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %29, label %6

6:                                                ; preds = %4, %6
  %7 = phi i64 [ %26, %6 ], [ 0, %4 ]
  %8 = phi i64 [ %27, %6 ], [ %3, %4 ]
  %9 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %8, i32 16, i1 true)
  %10 = getelementptr inbounds nuw i8, ptr %1, i64 %7
  %11 = tail call <vscale x 16 x i8> @llvm.vp.load.nxv16i8.p0(ptr align 1 %10, <vscale x 16 x i1> splat (i1 true), i32 %9), !tbaa !12
  %12 = zext <vscale x 16 x i8> %11 to <vscale x 16 x i16>
  %13 = getelementptr inbounds nuw i8, ptr %2, i64 %7
  %14 = tail call <vscale x 16 x i8> @llvm.vp.load.nxv16i8.p0(ptr align 1 %13, <vscale x 16 x i1> splat (i1 true), i32 %9), !tbaa !12
  %15 = zext <vscale x 16 x i8> %14 to <vscale x 16 x i16>
  %16 = mul nuw <vscale x 16 x i16> %15, %12
  %17 = getelementptr inbounds nuw i8, ptr %0, i64 %7
  %18 = tail call <vscale x 16 x i8> @llvm.vp.load.nxv16i8.p0(ptr align 1 %17, <vscale x 16 x i1> splat (i1 true), i32 %9), !tbaa !12
  %19 = zext <vscale x 16 x i8> %18 to <vscale x 16 x i16>
  %20 = xor <vscale x 16 x i16> %15, splat (i16 255)
  %21 = mul nuw <vscale x 16 x i16> %20, %19
  %22 = add <vscale x 16 x i16> %21, %16
  %23 = udiv <vscale x 16 x i16> %22, splat (i16 255)
  %24 = trunc <vscale x 16 x i16> %23 to <vscale x 16 x i8>
  tail call void @llvm.vp.store.nxv16i8.p0(<vscale x 16 x i8> %24, ptr align 1 %17, <vscale x 16 x i1> splat (i1 true), i32 %9), !tbaa !12
  %25 = zext i32 %9 to i64
  %26 = add i64 %7, %25
  %27 = sub nuw i64 %8, %25
  %28 = icmp eq i64 %27, 0
  br i1 %28, label %29, label %6, !llvm.loop !19

29:                                               ; preds = %6, %4
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) vscale_range(2,1024)
define dso_local signext i32 @sad16(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef signext %2) local_unnamed_addr #0 {
  %4 = sext i32 %2 to i64
  br label %5

5:                                                ; preds = %31, %3
  %6 = phi i32 [ 0, %3 ], [ %33, %31 ]
  %7 = phi i32 [ 0, %3 ], [ %32, %31 ]
  %8 = phi ptr [ %0, %3 ], [ %34, %31 ]
  %9 = phi ptr [ %1, %3 ], [ %35, %31 ]
  %10 = insertelement <vscale x 4 x i32> zeroinitializer, i32 %7, i64 0
  br label %11

11:                                               ; preds = %11, %5
  %12 = phi i64 [ 0, %5 ], [ %27, %11 ]
  %13 = phi <vscale x 4 x i32> [ %10, %5 ], [ %25, %11 ]
  %14 = phi i64 [ 16, %5 ], [ %28, %11 ]
  %15 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %14, i32 4, i1 true)
  %16 = getelementptr inbounds nuw i8, ptr %8, i64 %12
  %17 = tail call <vscale x 4 x i8> @llvm.vp.load.nxv4i8.p0(ptr align 1 %16, <vscale x 4 x i1> splat (i1 true), i32 %15), !tbaa !12
  %18 = zext <vscale x 4 x i8> %17 to <vscale x 4 x i32>
  %19 = getelementptr inbounds nuw i8, ptr %9, i64 %12
  %20 = tail call <vscale x 4 x i8> @llvm.vp.load.nxv4i8.p0(ptr align 1 %19, <vscale x 4 x i1> splat (i1 true), i32 %15), !tbaa !12
  %21 = zext <vscale x 4 x i8> %20 to <vscale x 4 x i32>
  %22 = sub nsw <vscale x 4 x i32> %18, %21
  %23 = tail call <vscale x 4 x i32> @llvm.abs.nxv4i32(<vscale x 4 x i32> %22, i1 true)
  %24 = add <vscale x 4 x i32> %23, %13
  %25 = tail call <vscale x 4 x i32> @llvm.vp.merge.nxv4i32(<vscale x 4 x i1> splat (i1 true), <vscale x 4 x i32> %24, <vscale x 4 x i32> %13, i32 %15)
  %26 = zext i32 %15 to i64
  %27 = add nuw i64 %12, %26
  %28 = sub nuw i64 %14, %26
  %29 = icmp eq i64 %28, 0
  br i1 %29, label %31, label %11, !llvm.loop !20

30:                                               ; preds = %31
  ret i32 %32

31:                                               ; preds = %11
  %32 = tail call i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32> %25)
  %33 = add nuw nsw i32 %6, 1
  %34 = getelementptr inbounds i8, ptr %8, i64 %4
  %35 = getelementptr inbounds i8, ptr %9, i64 %4
  %36 = icmp eq i32 %33, 16
  br i1 %36, label %30, label %5, !llvm.loop !21
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) vscale_range(2,1024)
define dso_local signext i32 @dot_i8(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef signext %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %5, label %27

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64
  br label %7

7:                                                ; preds = %7, %5
  %8 = phi i64 [ 0, %5 ], [ %22, %7 ]
  %9 = phi <vscale x 4 x i32> [ zeroinitializer, %5 ], [ %20, %7 ]
  %10 = phi i64 [ %6, %5 ], [ %23, %7 ]
  %11 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %10, i32 4, i1 true)
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 %8
  %13 = tail call <vscale x 4 x i8> @llvm.vp.load.nxv4i8.p0(ptr align 1 %12, <vscale x 4 x i1> splat (i1 true), i32 %11), !tbaa !12
  %14 = sext <vscale x 4 x i8> %13 to <vscale x 4 x i32>
  %15 = getelementptr inbounds nuw i8, ptr %1, i64 %8
  %16 = tail call <vscale x 4 x i8> @llvm.vp.load.nxv4i8.p0(ptr align 1 %15, <vscale x 4 x i1> splat (i1 true), i32 %11), !tbaa !12
  %17 = sext <vscale x 4 x i8> %16 to <vscale x 4 x i32>
  %18 = mul nsw <vscale x 4 x i32> %17, %14
  %19 = add <vscale x 4 x i32> %18, %9
  %20 = tail call <vscale x 4 x i32> @llvm.vp.merge.nxv4i32(<vscale x 4 x i1> splat (i1 true), <vscale x 4 x i32> %19, <vscale x 4 x i32> %9, i32 %11)
  %21 = zext i32 %11 to i64
  %22 = add nuw i64 %8, %21
  %23 = sub nuw i64 %10, %21
  %24 = icmp eq i64 %23, 0
  br i1 %24, label %25, label %7, !llvm.loop !22

25:                                               ; preds = %7
  %26 = tail call i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32> %20)
  br label %27

27:                                               ; preds = %25, %3
  %28 = phi i32 [ 0, %3 ], [ %26, %25 ]
  ret i32 %28
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) vscale_range(2,1024)
define dso_local signext range(i32 0, -983040) i32 @adler(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %9, label %11

4:                                                ; preds = %11
  %5 = urem i32 %19, 65521
  %6 = shl nuw i32 %5, 16
  %7 = urem i32 %18, 65521
  %8 = or disjoint i32 %6, %7
  br label %9

9:                                                ; preds = %4, %2
  %10 = phi i32 [ 1, %2 ], [ %8, %4 ]
  ret i32 %10

11:                                               ; preds = %2, %11
  %12 = phi i64 [ %20, %11 ], [ 0, %2 ]
  %13 = phi i32 [ %19, %11 ], [ 0, %2 ]
  %14 = phi i32 [ %18, %11 ], [ 1, %2 ]
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 %12
  %16 = load i8, ptr %15, align 1, !tbaa !12
  %17 = zext i8 %16 to i32
  %18 = add i32 %14, %17
  %19 = add i32 %18, %13
  %20 = add nuw i64 %12, 1
  %21 = icmp eq i64 %20, %1
  br i1 %21, label %4, label %11, !llvm.loop !23
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @mix_sat(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %18, label %5

5:                                                ; preds = %3, %5
  %6 = phi i64 [ %15, %5 ], [ 0, %3 ]
  %7 = phi i64 [ %16, %5 ], [ %2, %3 ]
  %8 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %7, i32 8, i1 true)
  %9 = getelementptr inbounds nuw i16, ptr %0, i64 %6
  %10 = tail call <vscale x 8 x i16> @llvm.vp.load.nxv8i16.p0(ptr align 2 %9, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !24
  %11 = getelementptr inbounds nuw i16, ptr %1, i64 %6
  %12 = tail call <vscale x 8 x i16> @llvm.vp.load.nxv8i16.p0(ptr align 2 %11, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !24
  %13 = tail call <vscale x 8 x i16> @llvm.sadd.sat.nxv8i16(<vscale x 8 x i16> %10, <vscale x 8 x i16> %12)
  tail call void @llvm.vp.store.nxv8i16.p0(<vscale x 8 x i16> %13, ptr align 2 %9, <vscale x 8 x i1> splat (i1 true), i32 %8), !tbaa !24
  %14 = zext i32 %8 to i64
  %15 = add i64 %6, %14
  %16 = sub nuw i64 %7, %14
  %17 = icmp eq i64 %16, 0
  br i1 %17, label %18, label %5, !llvm.loop !26

18:                                               ; preds = %5, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @f32_to_s16(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %23, label %5

5:                                                ; preds = %3, %5
  %6 = phi i64 [ %20, %5 ], [ 0, %3 ]
  %7 = phi i64 [ %21, %5 ], [ %2, %3 ]
  %8 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %7, i32 4, i1 true)
  %9 = getelementptr inbounds nuw float, ptr %0, i64 %6
  %10 = tail call <vscale x 4 x float> @llvm.vp.load.nxv4f32.p0(ptr align 4 %9, <vscale x 4 x i1> splat (i1 true), i32 %8), !tbaa !27
  %11 = fmul <vscale x 4 x float> %10, splat (float 3.276700e+04)
  %12 = tail call <vscale x 4 x float> @llvm.rint.nxv4f32(<vscale x 4 x float> %11)
  %13 = fcmp ogt <vscale x 4 x float> %12, splat (float 3.276700e+04)
  %14 = fcmp olt <vscale x 4 x float> %12, splat (float -3.276800e+04)
  %15 = select <vscale x 4 x i1> %14, <vscale x 4 x float> splat (float -3.276800e+04), <vscale x 4 x float> %12
  %16 = select <vscale x 4 x i1> %13, <vscale x 4 x float> splat (float 3.276700e+04), <vscale x 4 x float> %15
  %17 = fptosi <vscale x 4 x float> %16 to <vscale x 4 x i16>
  %18 = getelementptr inbounds nuw i16, ptr %1, i64 %6
  tail call void @llvm.vp.store.nxv4i16.p0(<vscale x 4 x i16> %17, ptr align 2 %18, <vscale x 4 x i1> splat (i1 true), i32 %8), !tbaa !24
  %19 = zext i32 %8 to i64
  %20 = add i64 %6, %19
  %21 = sub nuw i64 %7, %19
  %22 = icmp eq i64 %21, 0
  br i1 %22, label %23, label %5, !llvm.loop !29

23:                                               ; preds = %5, %3
  ret void
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024)
define dso_local void @gate(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, float noundef %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %21, label %6

6:                                                ; preds = %4
  %7 = insertelement <vscale x 4 x float> poison, float %2, i64 0
  %8 = shufflevector <vscale x 4 x float> %7, <vscale x 4 x float> poison, <vscale x 4 x i32> zeroinitializer
  br label %9

9:                                                ; preds = %9, %6
  %10 = phi i64 [ 0, %6 ], [ %18, %9 ]
  %11 = phi i64 [ %3, %6 ], [ %19, %9 ]
  %12 = tail call i32 @llvm.experimental.get.vector.length.i64(i64 %11, i32 4, i1 true)
  %13 = getelementptr inbounds nuw float, ptr %1, i64 %10
  %14 = tail call <vscale x 4 x float> @llvm.vp.load.nxv4f32.p0(ptr align 4 %13, <vscale x 4 x i1> splat (i1 true), i32 %12), !tbaa !27
  %15 = fcmp ogt <vscale x 4 x float> %14, %8
  %16 = getelementptr float, ptr %0, i64 %10
  tail call void @llvm.vp.store.nxv4f32.p0(<vscale x 4 x float> %14, ptr align 4 %16, <vscale x 4 x i1> %15, i32 %12), !tbaa !27
  %17 = zext i32 %12 to i64
  %18 = add i64 %10, %17
  %19 = sub nuw i64 %11, %17
  %20 = icmp eq i64 %19, 0
  br i1 %20, label %21, label %9, !llvm.loop !30

21:                                               ; preds = %9, %4
  ret void
}

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.experimental.get.vector.length.i64(i64, i32 immarg, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 2 x i8> @llvm.vp.load.nxv2i8.p0(ptr captures(none), <vscale x 2 x i1>, i32) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 2 x i64> @llvm.vp.merge.nxv2i64(<vscale x 2 x i1>, <vscale x 2 x i64>, <vscale x 2 x i64>, i32) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.nxv2i64(<vscale x 2 x i64>) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 24 x i8> @llvm.vp.load.nxv24i8.p0(ptr captures(none), <vscale x 24 x i1>, i32) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8> } @llvm.vector.deinterleave3.nxv24i8(<vscale x 24 x i8>) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(read)
declare <vscale x 8 x i8> @llvm.vp.gather.nxv8i8.nxv8p0(<vscale x 8 x ptr>, <vscale x 8 x i1>, i32) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 32 x i8> @llvm.vector.interleave4.nxv32i8(<vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8>, <vscale x 8 x i8>) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.vp.store.nxv32i8.p0(<vscale x 32 x i8>, ptr captures(none), <vscale x 32 x i1>, i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 48 x i8> @llvm.vp.load.nxv48i8.p0(ptr captures(none), <vscale x 48 x i1>, i32) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare { <vscale x 16 x i8>, <vscale x 16 x i8>, <vscale x 16 x i8> } @llvm.vector.deinterleave3.nxv48i8(<vscale x 48 x i8>) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.vp.store.nxv16i8.p0(<vscale x 16 x i8>, ptr captures(none), <vscale x 16 x i1>, i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 16 x i8> @llvm.vp.load.nxv16i8.p0(ptr captures(none), <vscale x 16 x i1>, i32) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 4 x i8> @llvm.vp.load.nxv4i8.p0(ptr captures(none), <vscale x 4 x i1>, i32) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 4 x i32> @llvm.abs.nxv4i32(<vscale x 4 x i32>, i1 immarg) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 4 x i32> @llvm.vp.merge.nxv4i32(<vscale x 4 x i1>, <vscale x 4 x i32>, <vscale x 4 x i32>, i32) #2

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.nxv4i32(<vscale x 4 x i32>) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 8 x i16> @llvm.vp.load.nxv8i16.p0(ptr captures(none), <vscale x 8 x i1>, i32) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 8 x i16> @llvm.sadd.sat.nxv8i16(<vscale x 8 x i16>, <vscale x 8 x i16>) #6

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.vp.store.nxv8i16.p0(<vscale x 8 x i16>, ptr captures(none), <vscale x 8 x i1>, i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: read)
declare <vscale x 4 x float> @llvm.vp.load.nxv4f32.p0(ptr captures(none), <vscale x 4 x i1>, i32) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <vscale x 4 x float> @llvm.rint.nxv4f32(<vscale x 4 x float>) #6

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.vp.store.nxv4i16.p0(<vscale x 4 x i16>, ptr captures(none), <vscale x 4 x i1>, i32) #5

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.vp.store.nxv4f32.p0(<vscale x 4 x float>, ptr captures(none), <vscale x 4 x i1>, i32) #5

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) vscale_range(2,1024) "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic-rv64" "target-features"="+64bit,+a,+c,+d,+f,+i,+m,+relax,+v,+zaamo,+zalrsc,+zca,+zcd,+zicsr,+zifencei,+zmmul,+zve32f,+zve32x,+zve64d,+zve64f,+zve64x,+zvl128b,+zvl32b,+zvl64b,-b,-e,-experimental-p,-experimental-smpmpmt,-experimental-svukte,-experimental-xrivosvisni,-experimental-xrivosvizip,-experimental-xsfmclic,-experimental-xsfsclic,-experimental-zibi,-experimental-zicfilp,-experimental-zicfiss,-experimental-zvbc32e,-experimental-zvfbfa,-experimental-zvfofp8min,-experimental-zvkgs,-experimental-zvqdotq,-h,-q,-sdext,-sdtrig,-sha,-shcounterenw,-shgatpa,-shlcofideleg,-shtvala,-shvsatpa,-shvstvala,-shvstvecd,-smaia,-smcdeleg,-smcntrpmf,-smcsrind,-smctr,-smdbltrp,-smepmp,-smmpm,-smnpm,-smrnmi,-smstateen,-ssaia,-ssccfg,-ssccptr,-sscofpmf,-sscounterenw,-sscsrind,-ssctr,-ssdbltrp,-ssnpm,-sspm,-ssqosid,-ssstateen,-ssstrict,-sstc,-sstvala,-sstvecd,-ssu64xl,-supm,-svade,-svadu,-svbare,-svinval,-svnapot,-svpbmt,-svvptc,-xandesbfhcvt,-xandesperf,-xandesvbfhcvt,-xandesvdot,-xandesvpackfph,-xandesvsinth,-xandesvsintload,-xcvalu,-xcvbi,-xcvbitmanip,-xcvelw,-xcvmac,-xcvmem,-xcvsimd,-xmipscbop,-xmipscmov,-xmipsexectl,-xmipslsp,-xqccmp,-xqci,-xqcia,-xqciac,-xqcibi,-xqcibm,-xqcicli,-xqcicm,-xqcics,-xqcicsr,-xqciint,-xqciio,-xqcilb,-xqcili,-xqcilia,-xqcilo,-xqcilsm,-xqcisim,-xqcisls,-xqcisync,-xsfcease,-xsfmm128t,-xsfmm16t,-xsfmm32a16f,-xsfmm32a32f,-xsfmm32a8f,-xsfmm32a8i,-xsfmm32t,-xsfmm64a64f,-xsfmm64t,-xsfmmbase,-xsfvcp,-xsfvfbfexp16e,-xsfvfexp16e,-xsfvfexp32e,-xsfvfexpa,-xsfvfexpa64e,-xsfvfnrclipxfqf,-xsfvfwmaccqqq,-xsfvqmaccdod,-xsfvqmaccqoq,-xsifivecdiscarddlone,-xsifivecflushdlone,-xsmtvdot,-xtheadba,-xtheadbb,-xtheadbs,-xtheadcmo,-xtheadcondmov,-xtheadfmemidx,-xtheadmac,-xtheadmemidx,-xtheadmempair,-xtheadsync,-xtheadvdot,-xventanacondops,-xwchc,-za128rs,-za64rs,-zabha,-zacas,-zalasr,-zama16b,-zawrs,-zba,-zbb,-zbc,-zbkb,-zbkc,-zbkx,-zbs,-zcb,-zce,-zcf,-zclsd,-zcmop,-zcmp,-zcmt,-zdinx,-zfa,-zfbfmin,-zfh,-zfhmin,-zfinx,-zhinx,-zhinxmin,-zic64b,-zicbom,-zicbop,-zicboz,-ziccamoa,-ziccamoc,-ziccif,-zicclsm,-ziccrse,-zicntr,-zicond,-zihintntl,-zihintpause,-zihpm,-zilsd,-zimop,-zk,-zkn,-zknd,-zkne,-zknh,-zkr,-zks,-zksed,-zksh,-zkt,-ztso,-zvbb,-zvbc,-zvfbfmin,-zvfbfwma,-zvfh,-zvfhmin,-zvkb,-zvkg,-zvkn,-zvknc,-zvkned,-zvkng,-zvknha,-zvknhb,-zvks,-zvksc,-zvksed,-zvksg,-zvksh,-zvkt,-zvl1024b,-zvl16384b,-zvl2048b,-zvl256b,-zvl32768b,-zvl4096b,-zvl512b,-zvl65536b,-zvl8192b" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) vscale_range(2,1024) "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic-rv64" "target-features"="+64bit,+a,+c,+d,+f,+i,+m,+relax,+v,+zaamo,+zalrsc,+zca,+zcd,+zicsr,+zifencei,+zmmul,+zve32f,+zve32x,+zve64d,+zve64f,+zve64x,+zvl128b,+zvl32b,+zvl64b,-b,-e,-experimental-p,-experimental-smpmpmt,-experimental-svukte,-experimental-xrivosvisni,-experimental-xrivosvizip,-experimental-xsfmclic,-experimental-xsfsclic,-experimental-zibi,-experimental-zicfilp,-experimental-zicfiss,-experimental-zvbc32e,-experimental-zvfbfa,-experimental-zvfofp8min,-experimental-zvkgs,-experimental-zvqdotq,-h,-q,-sdext,-sdtrig,-sha,-shcounterenw,-shgatpa,-shlcofideleg,-shtvala,-shvsatpa,-shvstvala,-shvstvecd,-smaia,-smcdeleg,-smcntrpmf,-smcsrind,-smctr,-smdbltrp,-smepmp,-smmpm,-smnpm,-smrnmi,-smstateen,-ssaia,-ssccfg,-ssccptr,-sscofpmf,-sscounterenw,-sscsrind,-ssctr,-ssdbltrp,-ssnpm,-sspm,-ssqosid,-ssstateen,-ssstrict,-sstc,-sstvala,-sstvecd,-ssu64xl,-supm,-svade,-svadu,-svbare,-svinval,-svnapot,-svpbmt,-svvptc,-xandesbfhcvt,-xandesperf,-xandesvbfhcvt,-xandesvdot,-xandesvpackfph,-xandesvsinth,-xandesvsintload,-xcvalu,-xcvbi,-xcvbitmanip,-xcvelw,-xcvmac,-xcvmem,-xcvsimd,-xmipscbop,-xmipscmov,-xmipsexectl,-xmipslsp,-xqccmp,-xqci,-xqcia,-xqciac,-xqcibi,-xqcibm,-xqcicli,-xqcicm,-xqcics,-xqcicsr,-xqciint,-xqciio,-xqcilb,-xqcili,-xqcilia,-xqcilo,-xqcilsm,-xqcisim,-xqcisls,-xqcisync,-xsfcease,-xsfmm128t,-xsfmm16t,-xsfmm32a16f,-xsfmm32a32f,-xsfmm32a8f,-xsfmm32a8i,-xsfmm32t,-xsfmm64a64f,-xsfmm64t,-xsfmmbase,-xsfvcp,-xsfvfbfexp16e,-xsfvfexp16e,-xsfvfexp32e,-xsfvfexpa,-xsfvfexpa64e,-xsfvfnrclipxfqf,-xsfvfwmaccqqq,-xsfvqmaccdod,-xsfvqmaccqoq,-xsifivecdiscarddlone,-xsifivecflushdlone,-xsmtvdot,-xtheadba,-xtheadbb,-xtheadbs,-xtheadcmo,-xtheadcondmov,-xtheadfmemidx,-xtheadmac,-xtheadmemidx,-xtheadmempair,-xtheadsync,-xtheadvdot,-xventanacondops,-xwchc,-za128rs,-za64rs,-zabha,-zacas,-zalasr,-zama16b,-zawrs,-zba,-zbb,-zbc,-zbkb,-zbkc,-zbkx,-zbs,-zcb,-zce,-zcf,-zclsd,-zcmop,-zcmp,-zcmt,-zdinx,-zfa,-zfbfmin,-zfh,-zfhmin,-zfinx,-zhinx,-zhinxmin,-zic64b,-zicbom,-zicbop,-zicboz,-ziccamoa,-ziccamoc,-ziccif,-zicclsm,-ziccrse,-zicntr,-zicond,-zihintntl,-zihintpause,-zihpm,-zilsd,-zimop,-zk,-zkn,-zknd,-zkne,-zknh,-zkr,-zks,-zksed,-zksh,-zkt,-ztso,-zvbb,-zvbc,-zvfbfmin,-zvfbfwma,-zvfh,-zvfhmin,-zvkb,-zvkg,-zvkn,-zvknc,-zvkned,-zvkng,-zvknha,-zvknhb,-zvks,-zvksc,-zvksed,-zvksg,-zvksh,-zvkt,-zvl1024b,-zvl16384b,-zvl2048b,-zvl256b,-zvl32768b,-zvl4096b,-zvl512b,-zvl65536b,-zvl8192b" }
attributes #2 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nofree nosync nounwind willreturn memory(argmem: read) }
attributes #4 = { nocallback nofree nosync nounwind willreturn memory(read) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }
attributes #6 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !4, !5, !6}
!llvm.ident = !{!7}
!llvm.errno.tbaa = !{!8}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 1, !"target-abi", !"lp64d"}
!2 = !{i32 6, !"riscv-isa", !3}
!3 = !{!"rv64i2p1_m2p0_a2p1_f2p2_d2p2_c2p0_v1p0_zicsr2p0_zifencei2p0_zmmul1p0_zaamo1p0_zalrsc1p0_zca1p0_zcd1p0_zve32f1p0_zve32x1p0_zve64d1p0_zve64f1p0_zve64x1p0_zvl128b1p0_zvl32b1p0_zvl64b1p0"}
!4 = !{i32 8, !"PIC Level", i32 2}
!5 = !{i32 7, !"PIE Level", i32 2}
!6 = !{i32 8, !"SmallDataLimit", i32 0}
!7 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!8 = !{!9, !9, i64 0}
!9 = !{!"int", !10, i64 0}
!10 = !{!"omnipotent char", !11, i64 0}
!11 = !{!"Simple C/C++ TBAA"}
!12 = !{!10, !10, i64 0}
!13 = distinct !{!13, !14, !15, !16}
!14 = !{!"llvm.loop.mustprogress"}
!15 = !{!"llvm.loop.isvectorized", i32 1}
!16 = !{!"llvm.loop.unroll.runtime.disable"}
!17 = distinct !{!17, !14, !15, !16}
!18 = distinct !{!18, !14, !15, !16}
!19 = distinct !{!19, !14, !15, !16}
!20 = distinct !{!20, !14, !15, !16}
!21 = distinct !{!21, !14}
!22 = distinct !{!22, !14, !15, !16}
!23 = distinct !{!23, !14}
!24 = !{!25, !25, i64 0}
!25 = !{!"short", !10, i64 0}
!26 = distinct !{!26, !14, !15, !16}
!27 = !{!28, !28, i64 0}
!28 = !{!"float", !10, i64 0}
!29 = distinct !{!29, !14, !15, !16}
!30 = distinct !{!30, !14, !15, !16}
