; ModuleID = './plain.c'
source_filename = "./plain.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i8:8:32-i16:16:32-i64:64-i128:128-n32:64-S128-Fn32"
target triple = "aarch64-unknown-linux-gnu"

@b64_encode.t = internal unnamed_addr constant [65 x i8] c"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\00", align 1

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read)
define dso_local i64 @count_quotes(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %54, label %4

4:                                                ; preds = %2
  %5 = icmp ult i64 %1, 8
  br i1 %5, label %51, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %1, 32
  br i1 %7, label %33, label %8

8:                                                ; preds = %6
  %9 = and i64 %1, 24
  %10 = and i64 %1, -32
  br label %11

11:                                               ; preds = %11, %8
  %12 = phi i64 [ 0, %8 ], [ %25, %11 ]
  %13 = phi <16 x i64> [ zeroinitializer, %8 ], [ %23, %11 ]
  %14 = phi <16 x i64> [ zeroinitializer, %8 ], [ %24, %11 ]
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 %12
  %16 = getelementptr inbounds nuw i8, ptr %15, i64 16
  %17 = load <16 x i8>, ptr %15, align 1, !tbaa !9
  %18 = load <16 x i8>, ptr %16, align 1, !tbaa !9
  %19 = icmp eq <16 x i8> %17, splat (i8 34)
  %20 = icmp eq <16 x i8> %18, splat (i8 34)
  %21 = zext <16 x i1> %19 to <16 x i64>
  %22 = zext <16 x i1> %20 to <16 x i64>
  %23 = add <16 x i64> %13, %21
  %24 = add <16 x i64> %14, %22
  %25 = add nuw i64 %12, 32
  %26 = icmp eq i64 %25, %10
  br i1 %26, label %27, label %11, !llvm.loop !10

27:                                               ; preds = %11
  %28 = add <16 x i64> %24, %23
  %29 = tail call i64 @llvm.vector.reduce.add.v16i64(<16 x i64> %28)
  %30 = icmp eq i64 %1, %10
  br i1 %30, label %54, label %31

31:                                               ; preds = %27
  %32 = icmp eq i64 %9, 0
  br i1 %32, label %51, label %33, !prof !14

33:                                               ; preds = %6, %31
  %34 = phi i64 [ %10, %31 ], [ 0, %6 ]
  %35 = phi i64 [ %29, %31 ], [ 0, %6 ]
  %36 = and i64 %1, -8
  %37 = insertelement <8 x i64> <i64 poison, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0, i64 0>, i64 %35, i64 0
  br label %38

38:                                               ; preds = %38, %33
  %39 = phi i64 [ %34, %33 ], [ %46, %38 ]
  %40 = phi <8 x i64> [ %37, %33 ], [ %45, %38 ]
  %41 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %42 = load <8 x i8>, ptr %41, align 1, !tbaa !9
  %43 = icmp eq <8 x i8> %42, splat (i8 34)
  %44 = zext <8 x i1> %43 to <8 x i64>
  %45 = add <8 x i64> %40, %44
  %46 = add nuw i64 %39, 8
  %47 = icmp eq i64 %46, %36
  br i1 %47, label %48, label %38, !llvm.loop !15

48:                                               ; preds = %38
  %49 = tail call i64 @llvm.vector.reduce.add.v8i64(<8 x i64> %45)
  %50 = icmp eq i64 %1, %36
  br i1 %50, label %54, label %51

51:                                               ; preds = %4, %31, %48
  %52 = phi i64 [ 0, %4 ], [ %10, %31 ], [ %36, %48 ]
  %53 = phi i64 [ 0, %4 ], [ %29, %31 ], [ %49, %48 ]
  br label %56

54:                                               ; preds = %56, %27, %48, %2
  %55 = phi i64 [ 0, %2 ], [ %49, %48 ], [ %29, %27 ], [ %63, %56 ]
  ret i64 %55

56:                                               ; preds = %51, %56
  %57 = phi i64 [ %64, %56 ], [ %52, %51 ]
  %58 = phi i64 [ %63, %56 ], [ %53, %51 ]
  %59 = getelementptr inbounds nuw i8, ptr %0, i64 %57
  %60 = load i8, ptr %59, align 1, !tbaa !9
  %61 = icmp eq i8 %60, 34
  %62 = zext i1 %61 to i64
  %63 = add i64 %58, %62
  %64 = add nuw i64 %57, 1
  %65 = icmp eq i64 %64, %1
  br i1 %65, label %54, label %56, !llvm.loop !16
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @b64_encode(ptr noalias noundef readonly captures(none) %0, i64 noundef %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %1, 0
  br i1 %4, label %5, label %6

5:                                                ; preds = %6, %3
  ret void

6:                                                ; preds = %3, %6
  %7 = phi i64 [ %45, %6 ], [ 0, %3 ]
  %8 = mul i64 %7, 3
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 %8
  %10 = load i8, ptr %9, align 1, !tbaa !9
  %11 = zext i8 %10 to i32
  %12 = shl nuw nsw i32 %11, 16
  %13 = getelementptr i8, ptr %9, i64 1
  %14 = load i8, ptr %13, align 1, !tbaa !9
  %15 = zext i8 %14 to i32
  %16 = shl nuw nsw i32 %15, 8
  %17 = getelementptr i8, ptr %9, i64 2
  %18 = load i8, ptr %17, align 1, !tbaa !9
  %19 = zext i8 %18 to i32
  %20 = or disjoint i32 %16, %19
  %21 = or disjoint i32 %16, %12
  %22 = lshr i32 %11, 2
  %23 = zext nneg i32 %22 to i64
  %24 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %23
  %25 = load i8, ptr %24, align 1, !tbaa !9
  %26 = shl i64 %7, 2
  %27 = getelementptr inbounds nuw i8, ptr %2, i64 %26
  store i8 %25, ptr %27, align 1, !tbaa !9
  %28 = lshr i32 %21, 12
  %29 = and i32 %28, 63
  %30 = zext nneg i32 %29 to i64
  %31 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %30
  %32 = load i8, ptr %31, align 1, !tbaa !9
  %33 = getelementptr inbounds nuw i8, ptr %27, i64 1
  store i8 %32, ptr %33, align 1, !tbaa !9
  %34 = lshr i32 %20, 6
  %35 = and i32 %34, 63
  %36 = zext nneg i32 %35 to i64
  %37 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %36
  %38 = load i8, ptr %37, align 1, !tbaa !9
  %39 = getelementptr inbounds nuw i8, ptr %27, i64 2
  store i8 %38, ptr %39, align 1, !tbaa !9
  %40 = and i32 %19, 63
  %41 = zext nneg i32 %40 to i64
  %42 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %41
  %43 = load i8, ptr %42, align 1, !tbaa !9
  %44 = getelementptr inbounds nuw i8, ptr %27, i64 3
  store i8 %43, ptr %44, align 1, !tbaa !9
  %45 = add nuw i64 %7, 1
  %46 = icmp eq i64 %45, %1
  br i1 %46, label %5, label %6, !llvm.loop !17
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @rgb_grey(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %67, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %65, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 16
  br i1 %8, label %38, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 8
  %11 = and i64 %2, -16
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %32, %12 ]
  %14 = mul i64 %13, 3
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %16 = load <48 x i8>, ptr %15, align 1, !tbaa !9
  %17 = shufflevector <48 x i8> %16, <48 x i8> poison, <16 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45>
  %18 = shufflevector <48 x i8> %16, <48 x i8> poison, <16 x i32> <i32 1, i32 4, i32 7, i32 10, i32 13, i32 16, i32 19, i32 22, i32 25, i32 28, i32 31, i32 34, i32 37, i32 40, i32 43, i32 46>
  %19 = shufflevector <48 x i8> %16, <48 x i8> poison, <16 x i32> <i32 2, i32 5, i32 8, i32 11, i32 14, i32 17, i32 20, i32 23, i32 26, i32 29, i32 32, i32 35, i32 38, i32 41, i32 44, i32 47>
  %20 = zext <16 x i8> %17 to <16 x i16>
  %21 = mul nuw nsw <16 x i16> %20, splat (i16 77)
  %22 = zext <16 x i8> %18 to <16 x i16>
  %23 = mul nuw <16 x i16> %22, splat (i16 150)
  %24 = zext <16 x i8> %19 to <16 x i16>
  %25 = mul nuw nsw <16 x i16> %24, splat (i16 29)
  %26 = add nuw nsw <16 x i16> %21, splat (i16 128)
  %27 = add nuw <16 x i16> %26, %23
  %28 = add nuw <16 x i16> %27, %25
  %29 = lshr <16 x i16> %28, splat (i16 8)
  %30 = trunc nuw <16 x i16> %29 to <16 x i8>
  %31 = getelementptr inbounds nuw i8, ptr %1, i64 %13
  store <16 x i8> %30, ptr %31, align 1, !tbaa !9
  %32 = add nuw i64 %13, 16
  %33 = icmp eq i64 %32, %11
  br i1 %33, label %34, label %12, !llvm.loop !18

34:                                               ; preds = %12
  %35 = icmp eq i64 %2, %11
  br i1 %35, label %67, label %36

36:                                               ; preds = %34
  %37 = icmp eq i64 %10, 0
  br i1 %37, label %65, label %38, !prof !19

38:                                               ; preds = %7, %36
  %39 = phi i64 [ %11, %36 ], [ 0, %7 ]
  %40 = and i64 %2, -8
  br label %41

41:                                               ; preds = %41, %38
  %42 = phi i64 [ %39, %38 ], [ %61, %41 ]
  %43 = mul i64 %42, 3
  %44 = getelementptr inbounds nuw i8, ptr %0, i64 %43
  %45 = load <24 x i8>, ptr %44, align 1, !tbaa !9
  %46 = shufflevector <24 x i8> %45, <24 x i8> poison, <8 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21>
  %47 = shufflevector <24 x i8> %45, <24 x i8> poison, <8 x i32> <i32 1, i32 4, i32 7, i32 10, i32 13, i32 16, i32 19, i32 22>
  %48 = shufflevector <24 x i8> %45, <24 x i8> poison, <8 x i32> <i32 2, i32 5, i32 8, i32 11, i32 14, i32 17, i32 20, i32 23>
  %49 = zext <8 x i8> %46 to <8 x i16>
  %50 = mul nuw nsw <8 x i16> %49, splat (i16 77)
  %51 = zext <8 x i8> %47 to <8 x i16>
  %52 = mul nuw <8 x i16> %51, splat (i16 150)
  %53 = zext <8 x i8> %48 to <8 x i16>
  %54 = mul nuw nsw <8 x i16> %53, splat (i16 29)
  %55 = add nuw nsw <8 x i16> %50, splat (i16 128)
  %56 = add nuw <8 x i16> %55, %52
  %57 = add nuw <8 x i16> %56, %54
  %58 = lshr <8 x i16> %57, splat (i16 8)
  %59 = trunc nuw <8 x i16> %58 to <8 x i8>
  %60 = getelementptr inbounds nuw i8, ptr %1, i64 %42
  store <8 x i8> %59, ptr %60, align 1, !tbaa !9
  %61 = add nuw i64 %42, 8
  %62 = icmp eq i64 %61, %40
  br i1 %62, label %63, label %41, !llvm.loop !20

63:                                               ; preds = %41
  %64 = icmp eq i64 %2, %40
  br i1 %64, label %67, label %65

65:                                               ; preds = %5, %36, %63
  %66 = phi i64 [ 0, %5 ], [ %11, %36 ], [ %40, %63 ]
  br label %68

67:                                               ; preds = %68, %34, %63, %3
  ret void

68:                                               ; preds = %65, %68
  %69 = phi i64 [ %89, %68 ], [ %66, %65 ]
  %70 = mul i64 %69, 3
  %71 = getelementptr inbounds nuw i8, ptr %0, i64 %70
  %72 = load i8, ptr %71, align 1, !tbaa !9
  %73 = zext i8 %72 to i16
  %74 = mul nuw nsw i16 %73, 77
  %75 = getelementptr i8, ptr %71, i64 1
  %76 = load i8, ptr %75, align 1, !tbaa !9
  %77 = zext i8 %76 to i16
  %78 = mul nuw i16 %77, 150
  %79 = getelementptr i8, ptr %71, i64 2
  %80 = load i8, ptr %79, align 1, !tbaa !9
  %81 = zext i8 %80 to i16
  %82 = mul nuw nsw i16 %81, 29
  %83 = add nuw nsw i16 %74, 128
  %84 = add nuw i16 %83, %78
  %85 = add nuw i16 %84, %82
  %86 = lshr i16 %85, 8
  %87 = trunc nuw i16 %86 to i8
  %88 = getelementptr inbounds nuw i8, ptr %1, i64 %69
  store i8 %87, ptr %88, align 1, !tbaa !9
  %89 = add nuw i64 %69, 1
  %90 = icmp eq i64 %89, %2
  br i1 %90, label %67, label %68, !llvm.loop !21
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @alpha_blend(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %62, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 4
  br i1 %7, label %60, label %8

8:                                                ; preds = %6
  %9 = icmp ult i64 %3, 16
  br i1 %9, label %36, label %10

10:                                               ; preds = %8
  %11 = and i64 %3, 12
  %12 = and i64 %3, -16
  br label %13

13:                                               ; preds = %13, %10
  %14 = phi i64 [ 0, %10 ], [ %30, %13 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i64 %14
  %16 = load <16 x i8>, ptr %15, align 1, !tbaa !9
  %17 = zext <16 x i8> %16 to <16 x i16>
  %18 = getelementptr inbounds nuw i8, ptr %2, i64 %14
  %19 = load <16 x i8>, ptr %18, align 1, !tbaa !9
  %20 = zext <16 x i8> %19 to <16 x i16>
  %21 = mul nuw <16 x i16> %20, %17
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %23 = load <16 x i8>, ptr %22, align 1, !tbaa !9
  %24 = zext <16 x i8> %23 to <16 x i16>
  %25 = xor <16 x i16> %20, splat (i16 255)
  %26 = mul nuw <16 x i16> %25, %24
  %27 = add <16 x i16> %26, %21
  %28 = udiv <16 x i16> %27, splat (i16 255)
  %29 = trunc <16 x i16> %28 to <16 x i8>
  store <16 x i8> %29, ptr %22, align 1, !tbaa !9
  %30 = add nuw i64 %14, 16
  %31 = icmp eq i64 %30, %12
  br i1 %31, label %32, label %13, !llvm.loop !22

32:                                               ; preds = %13
  %33 = icmp eq i64 %3, %12
  br i1 %33, label %62, label %34

34:                                               ; preds = %32
  %35 = icmp eq i64 %11, 0
  br i1 %35, label %60, label %36, !prof !23

36:                                               ; preds = %8, %34
  %37 = phi i64 [ %12, %34 ], [ 0, %8 ]
  %38 = and i64 %3, -4
  br label %39

39:                                               ; preds = %39, %36
  %40 = phi i64 [ %37, %36 ], [ %56, %39 ]
  %41 = getelementptr inbounds nuw i8, ptr %1, i64 %40
  %42 = load <4 x i8>, ptr %41, align 1, !tbaa !9
  %43 = zext <4 x i8> %42 to <4 x i16>
  %44 = getelementptr inbounds nuw i8, ptr %2, i64 %40
  %45 = load <4 x i8>, ptr %44, align 1, !tbaa !9
  %46 = zext <4 x i8> %45 to <4 x i16>
  %47 = mul nuw <4 x i16> %46, %43
  %48 = getelementptr inbounds nuw i8, ptr %0, i64 %40
  %49 = load <4 x i8>, ptr %48, align 1, !tbaa !9
  %50 = zext <4 x i8> %49 to <4 x i16>
  %51 = xor <4 x i16> %46, splat (i16 255)
  %52 = mul nuw <4 x i16> %51, %50
  %53 = add <4 x i16> %52, %47
  %54 = udiv <4 x i16> %53, splat (i16 255)
  %55 = trunc <4 x i16> %54 to <4 x i8>
  store <4 x i8> %55, ptr %48, align 1, !tbaa !9
  %56 = add nuw i64 %40, 4
  %57 = icmp eq i64 %56, %38
  br i1 %57, label %58, label %39, !llvm.loop !24

58:                                               ; preds = %39
  %59 = icmp eq i64 %3, %38
  br i1 %59, label %62, label %60

60:                                               ; preds = %6, %34, %58
  %61 = phi i64 [ 0, %6 ], [ %12, %34 ], [ %38, %58 ]
  br label %63

62:                                               ; preds = %63, %32, %58, %4
  ret void

63:                                               ; preds = %60, %63
  %64 = phi i64 [ %80, %63 ], [ %61, %60 ]
  %65 = getelementptr inbounds nuw i8, ptr %1, i64 %64
  %66 = load i8, ptr %65, align 1, !tbaa !9
  %67 = zext i8 %66 to i16
  %68 = getelementptr inbounds nuw i8, ptr %2, i64 %64
  %69 = load i8, ptr %68, align 1, !tbaa !9
  %70 = zext i8 %69 to i16
  %71 = mul nuw i16 %70, %67
  %72 = getelementptr inbounds nuw i8, ptr %0, i64 %64
  %73 = load i8, ptr %72, align 1, !tbaa !9
  %74 = zext i8 %73 to i16
  %75 = xor i16 %70, 255
  %76 = mul nuw i16 %75, %74
  %77 = add i16 %76, %71
  %78 = udiv i16 %77, 255
  %79 = trunc i16 %78 to i8
  store i8 %79, ptr %72, align 1, !tbaa !9
  %80 = add nuw i64 %64, 1
  %81 = icmp eq i64 %80, %3
  br i1 %81, label %62, label %63, !llvm.loop !25
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read)
define dso_local i32 @sad16(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = sext i32 %2 to i64
  br label %5

5:                                                ; preds = %3, %5
  %6 = phi i32 [ 0, %3 ], [ %19, %5 ]
  %7 = phi i32 [ 0, %3 ], [ %18, %5 ]
  %8 = phi ptr [ %0, %3 ], [ %20, %5 ]
  %9 = phi ptr [ %1, %3 ], [ %21, %5 ]
  %10 = load <16 x i8>, ptr %8, align 1, !tbaa !9
  %11 = zext <16 x i8> %10 to <16 x i16>
  %12 = load <16 x i8>, ptr %9, align 1, !tbaa !9
  %13 = zext <16 x i8> %12 to <16 x i16>
  %14 = sub nsw <16 x i16> %11, %13
  %15 = tail call <16 x i16> @llvm.abs.v16i16(<16 x i16> %14, i1 false)
  %16 = zext <16 x i16> %15 to <16 x i32>
  %17 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %16)
  %18 = add i32 %17, %7
  %19 = add nuw nsw i32 %6, 1
  %20 = getelementptr inbounds i8, ptr %8, i64 %4
  %21 = getelementptr inbounds i8, ptr %9, i64 %4
  %22 = icmp eq i32 %19, 16
  br i1 %22, label %23, label %5, !llvm.loop !26

23:                                               ; preds = %5
  ret i32 %18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read)
define dso_local i32 @dot_i8(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %5, label %65

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64
  %7 = icmp ult i32 %2, 8
  br i1 %7, label %62, label %8

8:                                                ; preds = %5
  %9 = icmp ult i32 %2, 32
  br i1 %9, label %41, label %10

10:                                               ; preds = %8
  %11 = and i64 %6, 24
  %12 = and i64 %6, 2147483616
  br label %13

13:                                               ; preds = %13, %10
  %14 = phi i64 [ 0, %10 ], [ %33, %13 ]
  %15 = phi <16 x i32> [ zeroinitializer, %10 ], [ %31, %13 ]
  %16 = phi <16 x i32> [ zeroinitializer, %10 ], [ %32, %13 ]
  %17 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %18 = getelementptr inbounds nuw i8, ptr %17, i64 16
  %19 = load <16 x i8>, ptr %17, align 1, !tbaa !9
  %20 = load <16 x i8>, ptr %18, align 1, !tbaa !9
  %21 = sext <16 x i8> %19 to <16 x i32>
  %22 = sext <16 x i8> %20 to <16 x i32>
  %23 = getelementptr inbounds nuw i8, ptr %1, i64 %14
  %24 = getelementptr inbounds nuw i8, ptr %23, i64 16
  %25 = load <16 x i8>, ptr %23, align 1, !tbaa !9
  %26 = load <16 x i8>, ptr %24, align 1, !tbaa !9
  %27 = sext <16 x i8> %25 to <16 x i32>
  %28 = sext <16 x i8> %26 to <16 x i32>
  %29 = mul nsw <16 x i32> %27, %21
  %30 = mul nsw <16 x i32> %28, %22
  %31 = add <16 x i32> %29, %15
  %32 = add <16 x i32> %30, %16
  %33 = add nuw i64 %14, 32
  %34 = icmp eq i64 %33, %12
  br i1 %34, label %35, label %13, !llvm.loop !27

35:                                               ; preds = %13
  %36 = add <16 x i32> %32, %31
  %37 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %36)
  %38 = icmp eq i64 %12, %6
  br i1 %38, label %65, label %39

39:                                               ; preds = %35
  %40 = icmp eq i64 %11, 0
  br i1 %40, label %62, label %41, !prof !14

41:                                               ; preds = %8, %39
  %42 = phi i64 [ %12, %39 ], [ 0, %8 ]
  %43 = phi i32 [ %37, %39 ], [ 0, %8 ]
  %44 = and i64 %6, 2147483640
  %45 = insertelement <8 x i32> <i32 poison, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0, i32 0>, i32 %43, i64 0
  br label %46

46:                                               ; preds = %46, %41
  %47 = phi i64 [ %42, %41 ], [ %57, %46 ]
  %48 = phi <8 x i32> [ %45, %41 ], [ %56, %46 ]
  %49 = getelementptr inbounds nuw i8, ptr %0, i64 %47
  %50 = load <8 x i8>, ptr %49, align 1, !tbaa !9
  %51 = sext <8 x i8> %50 to <8 x i32>
  %52 = getelementptr inbounds nuw i8, ptr %1, i64 %47
  %53 = load <8 x i8>, ptr %52, align 1, !tbaa !9
  %54 = sext <8 x i8> %53 to <8 x i32>
  %55 = mul nsw <8 x i32> %54, %51
  %56 = add <8 x i32> %55, %48
  %57 = add nuw i64 %47, 8
  %58 = icmp eq i64 %57, %44
  br i1 %58, label %59, label %46, !llvm.loop !28

59:                                               ; preds = %46
  %60 = tail call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %56)
  %61 = icmp eq i64 %44, %6
  br i1 %61, label %65, label %62

62:                                               ; preds = %5, %39, %59
  %63 = phi i64 [ 0, %5 ], [ %12, %39 ], [ %44, %59 ]
  %64 = phi i32 [ 0, %5 ], [ %37, %39 ], [ %60, %59 ]
  br label %67

65:                                               ; preds = %67, %35, %59, %3
  %66 = phi i32 [ 0, %3 ], [ %60, %59 ], [ %37, %35 ], [ %77, %67 ]
  ret i32 %66

67:                                               ; preds = %62, %67
  %68 = phi i64 [ %78, %67 ], [ %63, %62 ]
  %69 = phi i32 [ %77, %67 ], [ %64, %62 ]
  %70 = getelementptr inbounds nuw i8, ptr %0, i64 %68
  %71 = load i8, ptr %70, align 1, !tbaa !9
  %72 = sext i8 %71 to i32
  %73 = getelementptr inbounds nuw i8, ptr %1, i64 %68
  %74 = load i8, ptr %73, align 1, !tbaa !9
  %75 = sext i8 %74 to i32
  %76 = mul nsw i32 %75, %72
  %77 = add nsw i32 %76, %69
  %78 = add nuw nsw i64 %68, 1
  %79 = icmp eq i64 %78, %6
  br i1 %79, label %65, label %67, !llvm.loop !29
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read)
define dso_local range(i32 0, -983040) i32 @adler(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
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
  %16 = load i8, ptr %15, align 1, !tbaa !9
  %17 = zext i8 %16 to i32
  %18 = add i32 %14, %17
  %19 = add i32 %18, %13
  %20 = add nuw i64 %12, 1
  %21 = icmp eq i64 %20, %1
  br i1 %21, label %4, label %11, !llvm.loop !30
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @mix_sat(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %46, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4
  br i1 %6, label %44, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 16
  br i1 %8, label %30, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 12
  %11 = and i64 %2, -16
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %24, %12 ]
  %14 = getelementptr inbounds nuw i16, ptr %0, i64 %13
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 16
  %16 = load <8 x i16>, ptr %14, align 2, !tbaa !31
  %17 = load <8 x i16>, ptr %15, align 2, !tbaa !31
  %18 = getelementptr inbounds nuw i16, ptr %1, i64 %13
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 16
  %20 = load <8 x i16>, ptr %18, align 2, !tbaa !31
  %21 = load <8 x i16>, ptr %19, align 2, !tbaa !31
  %22 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %16, <8 x i16> %20)
  %23 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %17, <8 x i16> %21)
  store <8 x i16> %22, ptr %14, align 2, !tbaa !31
  store <8 x i16> %23, ptr %15, align 2, !tbaa !31
  %24 = add nuw i64 %13, 16
  %25 = icmp eq i64 %24, %11
  br i1 %25, label %26, label %12, !llvm.loop !33

26:                                               ; preds = %12
  %27 = icmp eq i64 %2, %11
  br i1 %27, label %46, label %28

28:                                               ; preds = %26
  %29 = icmp eq i64 %10, 0
  br i1 %29, label %44, label %30, !prof !23

30:                                               ; preds = %7, %28
  %31 = phi i64 [ %11, %28 ], [ 0, %7 ]
  %32 = and i64 %2, -4
  br label %33

33:                                               ; preds = %33, %30
  %34 = phi i64 [ %31, %30 ], [ %40, %33 ]
  %35 = getelementptr inbounds nuw i16, ptr %0, i64 %34
  %36 = load <4 x i16>, ptr %35, align 2, !tbaa !31
  %37 = getelementptr inbounds nuw i16, ptr %1, i64 %34
  %38 = load <4 x i16>, ptr %37, align 2, !tbaa !31
  %39 = tail call <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16> %36, <4 x i16> %38)
  store <4 x i16> %39, ptr %35, align 2, !tbaa !31
  %40 = add nuw i64 %34, 4
  %41 = icmp eq i64 %40, %32
  br i1 %41, label %42, label %33, !llvm.loop !34

42:                                               ; preds = %33
  %43 = icmp eq i64 %2, %32
  br i1 %43, label %46, label %44

44:                                               ; preds = %5, %28, %42
  %45 = phi i64 [ 0, %5 ], [ %11, %28 ], [ %32, %42 ]
  br label %47

46:                                               ; preds = %47, %26, %42, %3
  ret void

47:                                               ; preds = %44, %47
  %48 = phi i64 [ %54, %47 ], [ %45, %44 ]
  %49 = getelementptr inbounds nuw i16, ptr %0, i64 %48
  %50 = load i16, ptr %49, align 2, !tbaa !31
  %51 = getelementptr inbounds nuw i16, ptr %1, i64 %48
  %52 = load i16, ptr %51, align 2, !tbaa !31
  %53 = tail call i16 @llvm.sadd.sat.i16(i16 %50, i16 %52)
  store i16 %53, ptr %49, align 2, !tbaa !31
  %54 = add nuw i64 %48, 1
  %55 = icmp eq i64 %54, %2
  br i1 %55, label %46, label %47, !llvm.loop !35
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @f32_to_s16(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %37, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %35, label %7

7:                                                ; preds = %5
  %8 = and i64 %2, -8
  br label %9

9:                                                ; preds = %9, %7
  %10 = phi i64 [ 0, %7 ], [ %31, %9 ]
  %11 = getelementptr inbounds nuw float, ptr %0, i64 %10
  %12 = getelementptr inbounds nuw i8, ptr %11, i64 16
  %13 = load <4 x float>, ptr %11, align 4, !tbaa !36
  %14 = load <4 x float>, ptr %12, align 4, !tbaa !36
  %15 = fmul <4 x float> %13, splat (float 3.276700e+04)
  %16 = fmul <4 x float> %14, splat (float 3.276700e+04)
  %17 = tail call <4 x float> @llvm.rint.v4f32(<4 x float> %15)
  %18 = tail call <4 x float> @llvm.rint.v4f32(<4 x float> %16)
  %19 = fcmp ogt <4 x float> %17, splat (float 3.276700e+04)
  %20 = fcmp ogt <4 x float> %18, splat (float 3.276700e+04)
  %21 = fcmp olt <4 x float> %17, splat (float -3.276800e+04)
  %22 = fcmp olt <4 x float> %18, splat (float -3.276800e+04)
  %23 = select <4 x i1> %21, <4 x float> splat (float -3.276800e+04), <4 x float> %17
  %24 = select <4 x i1> %22, <4 x float> splat (float -3.276800e+04), <4 x float> %18
  %25 = select <4 x i1> %19, <4 x float> splat (float 3.276700e+04), <4 x float> %23
  %26 = select <4 x i1> %20, <4 x float> splat (float 3.276700e+04), <4 x float> %24
  %27 = fptosi <4 x float> %25 to <4 x i16>
  %28 = fptosi <4 x float> %26 to <4 x i16>
  %29 = getelementptr inbounds nuw i16, ptr %1, i64 %10
  %30 = getelementptr inbounds nuw i8, ptr %29, i64 8
  store <4 x i16> %27, ptr %29, align 2, !tbaa !31
  store <4 x i16> %28, ptr %30, align 2, !tbaa !31
  %31 = add nuw i64 %10, 8
  %32 = icmp eq i64 %31, %8
  br i1 %32, label %33, label %9, !llvm.loop !38

33:                                               ; preds = %9
  %34 = icmp eq i64 %2, %8
  br i1 %34, label %37, label %35

35:                                               ; preds = %5, %33
  %36 = phi i64 [ 0, %5 ], [ %8, %33 ]
  br label %38

37:                                               ; preds = %38, %33, %3
  ret void

38:                                               ; preds = %35, %38
  %39 = phi i64 [ %50, %38 ], [ %36, %35 ]
  %40 = getelementptr inbounds nuw float, ptr %0, i64 %39
  %41 = load float, ptr %40, align 4, !tbaa !36
  %42 = fmul float %41, 3.276700e+04
  %43 = tail call float @llvm.rint.f32(float %42)
  %44 = fcmp ogt float %43, 3.276700e+04
  %45 = fcmp olt float %43, -3.276800e+04
  %46 = select i1 %45, float -3.276800e+04, float %43
  %47 = select i1 %44, float 3.276700e+04, float %46
  %48 = fptosi float %47 to i16
  %49 = getelementptr inbounds nuw i16, ptr %1, i64 %39
  store i16 %48, ptr %49, align 2, !tbaa !31
  %50 = add nuw i64 %39, 1
  %51 = icmp eq i64 %50, %2
  br i1 %51, label %37, label %38, !llvm.loop !39
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.rint.f32(float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite)
define dso_local void @gate(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, float noundef %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %73, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 8
  br i1 %7, label %71, label %8

8:                                                ; preds = %6
  %9 = and i64 %3, -8
  %10 = insertelement <4 x float> poison, float %2, i64 0
  %11 = shufflevector <4 x float> %10, <4 x float> poison, <4 x i32> zeroinitializer
  br label %12

12:                                               ; preds = %66, %8
  %13 = phi i64 [ 0, %8 ], [ %67, %66 ]
  %14 = getelementptr inbounds nuw float, ptr %1, i64 %13
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 16
  %16 = load <4 x float>, ptr %14, align 4, !tbaa !36
  %17 = load <4 x float>, ptr %15, align 4, !tbaa !36
  %18 = fcmp ogt <4 x float> %16, %11
  %19 = fcmp ogt <4 x float> %17, %11
  %20 = extractelement <4 x i1> %18, i64 0
  br i1 %20, label %21, label %24

21:                                               ; preds = %12
  %22 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %23 = extractelement <4 x float> %16, i64 0
  store float %23, ptr %22, align 4, !tbaa !36
  br label %24

24:                                               ; preds = %21, %12
  %25 = extractelement <4 x i1> %18, i64 1
  br i1 %25, label %26, label %30

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %28 = getelementptr inbounds nuw i8, ptr %27, i64 4
  %29 = extractelement <4 x float> %16, i64 1
  store float %29, ptr %28, align 4, !tbaa !36
  br label %30

30:                                               ; preds = %26, %24
  %31 = extractelement <4 x i1> %18, i64 2
  br i1 %31, label %32, label %36

32:                                               ; preds = %30
  %33 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 8
  %35 = extractelement <4 x float> %16, i64 2
  store float %35, ptr %34, align 4, !tbaa !36
  br label %36

36:                                               ; preds = %32, %30
  %37 = extractelement <4 x i1> %18, i64 3
  br i1 %37, label %38, label %42

38:                                               ; preds = %36
  %39 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 12
  %41 = extractelement <4 x float> %16, i64 3
  store float %41, ptr %40, align 4, !tbaa !36
  br label %42

42:                                               ; preds = %38, %36
  %43 = extractelement <4 x i1> %19, i64 0
  br i1 %43, label %44, label %48

44:                                               ; preds = %42
  %45 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %46 = getelementptr inbounds nuw i8, ptr %45, i64 16
  %47 = extractelement <4 x float> %17, i64 0
  store float %47, ptr %46, align 4, !tbaa !36
  br label %48

48:                                               ; preds = %44, %42
  %49 = extractelement <4 x i1> %19, i64 1
  br i1 %49, label %50, label %54

50:                                               ; preds = %48
  %51 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 20
  %53 = extractelement <4 x float> %17, i64 1
  store float %53, ptr %52, align 4, !tbaa !36
  br label %54

54:                                               ; preds = %50, %48
  %55 = extractelement <4 x i1> %19, i64 2
  br i1 %55, label %56, label %60

56:                                               ; preds = %54
  %57 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 24
  %59 = extractelement <4 x float> %17, i64 2
  store float %59, ptr %58, align 4, !tbaa !36
  br label %60

60:                                               ; preds = %56, %54
  %61 = extractelement <4 x i1> %19, i64 3
  br i1 %61, label %62, label %66

62:                                               ; preds = %60
  %63 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 28
  %65 = extractelement <4 x float> %17, i64 3
  store float %65, ptr %64, align 4, !tbaa !36
  br label %66

66:                                               ; preds = %62, %60
  %67 = add nuw i64 %13, 8
  %68 = icmp eq i64 %67, %9
  br i1 %68, label %69, label %12, !llvm.loop !40

69:                                               ; preds = %66
  %70 = icmp eq i64 %3, %9
  br i1 %70, label %73, label %71

71:                                               ; preds = %6, %69
  %72 = phi i64 [ 0, %6 ], [ %9, %69 ]
  br label %74

73:                                               ; preds = %81, %69, %4
  ret void

74:                                               ; preds = %71, %81
  %75 = phi i64 [ %82, %81 ], [ %72, %71 ]
  %76 = getelementptr inbounds nuw float, ptr %1, i64 %75
  %77 = load float, ptr %76, align 4, !tbaa !36
  %78 = fcmp ogt float %77, %2
  br i1 %78, label %79, label %81

79:                                               ; preds = %74
  %80 = getelementptr inbounds nuw float, ptr %0, i64 %75
  store float %77, ptr %80, align 4, !tbaa !36
  br label %81

81:                                               ; preds = %74, %79
  %82 = add nuw i64 %75, 1
  %83 = icmp eq i64 %82, %3
  br i1 %83, label %73, label %74, !llvm.loop !41
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.sadd.sat.i16(i16, i16) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v16i64(<16 x i64>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v8i64(<8 x i64>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i16> @llvm.abs.v16i16(<16 x i16>, i1 immarg) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v16i32(<16 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #4

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16>, <8 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16>, <4 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.rint.v4f32(<4 x float>) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) "frame-pointer"="non-leaf-no-reserve" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) "frame-pointer"="non-leaf-no-reserve" "no-builtins" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="generic" "target-features"="+fp-armv8,+neon,+outline-atomics,+v8a,-fmv" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"frame-pointer", i32 4}
!4 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!5 = !{!6, !6, i64 0}
!6 = !{!"int", !7, i64 0}
!7 = !{!"omnipotent char", !8, i64 0}
!8 = !{!"Simple C/C++ TBAA"}
!9 = !{!7, !7, i64 0}
!10 = distinct !{!10, !11, !12, !13}
!11 = !{!"llvm.loop.mustprogress"}
!12 = !{!"llvm.loop.isvectorized", i32 1}
!13 = !{!"llvm.loop.unroll.runtime.disable"}
!14 = !{!"branch_weights", i32 8, i32 24}
!15 = distinct !{!15, !11, !12, !13}
!16 = distinct !{!16, !11, !13, !12}
!17 = distinct !{!17, !11}
!18 = distinct !{!18, !11, !12, !13}
!19 = !{!"branch_weights", i32 8, i32 8}
!20 = distinct !{!20, !11, !12, !13}
!21 = distinct !{!21, !11, !13, !12}
!22 = distinct !{!22, !11, !12, !13}
!23 = !{!"branch_weights", i32 4, i32 12}
!24 = distinct !{!24, !11, !12, !13}
!25 = distinct !{!25, !11, !13, !12}
!26 = distinct !{!26, !11}
!27 = distinct !{!27, !11, !12, !13}
!28 = distinct !{!28, !11, !12, !13}
!29 = distinct !{!29, !11, !13, !12}
!30 = distinct !{!30, !11}
!31 = !{!32, !32, i64 0}
!32 = !{!"short", !7, i64 0}
!33 = distinct !{!33, !11, !12, !13}
!34 = distinct !{!34, !11, !12, !13}
!35 = distinct !{!35, !11, !13, !12}
!36 = !{!37, !37, i64 0}
!37 = !{!"float", !7, i64 0}
!38 = distinct !{!38, !11, !12, !13}
!39 = distinct !{!39, !11, !13, !12}
!40 = distinct !{!40, !11, !12, !13}
!41 = distinct !{!41, !11, !13, !12}
