; ModuleID = './plain.c'
source_filename = "./plain.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@b64_encode.t = internal unnamed_addr constant [65 x i8] c"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\00", align 16, !dbg !0

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i64 @count_quotes(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 !dbg !51 {
    #dbg_value(ptr %0, !55, !DIExpression(), !60)
    #dbg_value(i64 %1, !56, !DIExpression(), !60)
    #dbg_value(i64 0, !57, !DIExpression(), !60)
    #dbg_value(i64 0, !58, !DIExpression(), !61)
  %3 = icmp eq i64 %1, 0, !dbg !62
  br i1 %3, label %31, label %4, !dbg !64

4:                                                ; preds = %2
  %5 = icmp ult i64 %1, 4, !dbg !65
  br i1 %5, label %28, label %6, !dbg !65

6:                                                ; preds = %4
  %7 = and i64 %1, -4
  br label %8, !dbg !65

8:                                                ; preds = %8, %6
  %9 = phi i64 [ 0, %6 ], [ %22, %8 ], !dbg !66
  %10 = phi <2 x i64> [ zeroinitializer, %6 ], [ %20, %8 ]
  %11 = phi <2 x i64> [ zeroinitializer, %6 ], [ %21, %8 ]
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 %9, !dbg !67
  %13 = getelementptr inbounds nuw i8, ptr %12, i64 2, !dbg !67
  %14 = load <2 x i8>, ptr %12, align 1, !dbg !67, !tbaa !68
  %15 = load <2 x i8>, ptr %13, align 1, !dbg !67, !tbaa !68
  %16 = icmp eq <2 x i8> %14, splat (i8 34), !dbg !69
  %17 = icmp eq <2 x i8> %15, splat (i8 34), !dbg !69
  %18 = zext <2 x i1> %16 to <2 x i64>, !dbg !67
  %19 = zext <2 x i1> %17 to <2 x i64>, !dbg !67
  %20 = add <2 x i64> %10, %18, !dbg !70
  %21 = add <2 x i64> %11, %19, !dbg !70
  %22 = add nuw i64 %9, 4, !dbg !66
  %23 = icmp eq i64 %22, %7, !dbg !71
  br i1 %23, label %24, label %8, !dbg !71, !llvm.loop !72

24:                                               ; preds = %8
  %25 = add <2 x i64> %21, %20, !dbg !71
  %26 = tail call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %25), !dbg !71
  %27 = icmp eq i64 %1, %7, !dbg !71
  br i1 %27, label %31, label %28, !dbg !71

28:                                               ; preds = %4, %24
  %29 = phi i64 [ 0, %4 ], [ %7, %24 ]
  %30 = phi i64 [ 0, %4 ], [ %26, %24 ]
  br label %33, !dbg !71

31:                                               ; preds = %33, %24, %2
  %32 = phi i64 [ 0, %2 ], [ %26, %24 ], [ %40, %33 ], !dbg !76
  ret i64 %32, !dbg !77

33:                                               ; preds = %28, %33
  %34 = phi i64 [ %41, %33 ], [ %29, %28 ]
  %35 = phi i64 [ %40, %33 ], [ %30, %28 ]
    #dbg_value(i64 %34, !58, !DIExpression(), !61)
    #dbg_value(i64 %35, !57, !DIExpression(), !60)
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 %34, !dbg !67
  %37 = load i8, ptr %36, align 1, !dbg !67, !tbaa !68
  %38 = icmp eq i8 %37, 34, !dbg !69
  %39 = zext i1 %38 to i64, !dbg !67
  %40 = add i64 %35, %39, !dbg !70
    #dbg_value(i64 %40, !57, !DIExpression(), !60)
  %41 = add nuw i64 %34, 1, !dbg !66
    #dbg_value(i64 %41, !58, !DIExpression(), !61)
  %42 = icmp eq i64 %41, %1, !dbg !78
  br i1 %42, label %31, label %33, !dbg !71, !llvm.loop !79
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @b64_encode(ptr noalias noundef readonly captures(none) %0, i64 noundef %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #1 !dbg !2 {
    #dbg_value(ptr %0, !23, !DIExpression(), !80)
    #dbg_value(i64 %1, !24, !DIExpression(), !80)
    #dbg_value(ptr %2, !25, !DIExpression(), !80)
    #dbg_value(i64 0, !26, !DIExpression(), !81)
  %4 = icmp eq i64 %1, 0, !dbg !82
  br i1 %4, label %5, label %6, !dbg !83

5:                                                ; preds = %6, %3
  ret void, !dbg !84

6:                                                ; preds = %3, %6
  %7 = phi i64 [ %45, %6 ], [ 0, %3 ]
    #dbg_value(i64 %7, !26, !DIExpression(), !81)
  %8 = mul i64 %7, 3, !dbg !85
  %9 = getelementptr inbounds nuw i8, ptr %0, i64 %8, !dbg !86
  %10 = load i8, ptr %9, align 1, !dbg !86, !tbaa !68
  %11 = zext i8 %10 to i32, !dbg !86
  %12 = shl nuw nsw i32 %11, 16, !dbg !87
  %13 = getelementptr i8, ptr %9, i64 1, !dbg !88
  %14 = load i8, ptr %13, align 1, !dbg !88, !tbaa !68
  %15 = zext i8 %14 to i32, !dbg !88
  %16 = shl nuw nsw i32 %15, 8, !dbg !89
  %17 = getelementptr i8, ptr %9, i64 2, !dbg !90
  %18 = load i8, ptr %17, align 1, !dbg !90, !tbaa !68
  %19 = zext i8 %18 to i32, !dbg !90
  %20 = or disjoint i32 %16, %19, !dbg !91
  %21 = or disjoint i32 %16, %12, !dbg !91
    #dbg_value(!DIArgList(i32 %12, i32 %19, i32 %16), !28, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 2, DW_OP_or, DW_OP_LLVM_arg, 1, DW_OP_or, DW_OP_stack_value), !92)
  %22 = lshr i32 %11, 2, !dbg !93
  %23 = zext nneg i32 %22 to i64, !dbg !94
  %24 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %23, !dbg !94
  %25 = load i8, ptr %24, align 1, !dbg !95, !tbaa !68
  %26 = shl i64 %7, 2, !dbg !96
  %27 = getelementptr inbounds nuw i8, ptr %2, i64 %26, !dbg !97
  store i8 %25, ptr %27, align 1, !dbg !98, !tbaa !68
  %28 = lshr i32 %21, 12, !dbg !99
  %29 = and i32 %28, 63, !dbg !100
  %30 = zext nneg i32 %29 to i64, !dbg !101
  %31 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %30, !dbg !101
  %32 = load i8, ptr %31, align 1, !dbg !102, !tbaa !68
  %33 = getelementptr inbounds nuw i8, ptr %27, i64 1, !dbg !103
  store i8 %32, ptr %33, align 1, !dbg !104, !tbaa !68
  %34 = lshr i32 %20, 6, !dbg !105
  %35 = and i32 %34, 63, !dbg !106
  %36 = zext nneg i32 %35 to i64, !dbg !107
  %37 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %36, !dbg !107
  %38 = load i8, ptr %37, align 1, !dbg !108, !tbaa !68
  %39 = getelementptr inbounds nuw i8, ptr %27, i64 2, !dbg !109
  store i8 %38, ptr %39, align 1, !dbg !110, !tbaa !68
  %40 = and i32 %19, 63, !dbg !111
  %41 = zext nneg i32 %40 to i64, !dbg !112
  %42 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %41, !dbg !112
  %43 = load i8, ptr %42, align 1, !dbg !113, !tbaa !68
  %44 = getelementptr inbounds nuw i8, ptr %27, i64 3, !dbg !114
  store i8 %43, ptr %44, align 1, !dbg !115, !tbaa !68
  %45 = add nuw i64 %7, 1, !dbg !116
    #dbg_value(i64 %45, !26, !DIExpression(), !81)
  %46 = icmp eq i64 %45, %1, !dbg !117
  br i1 %46, label %5, label %6, !dbg !118, !llvm.loop !119
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @rgb_grey(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 !dbg !122 {
    #dbg_value(ptr %0, !126, !DIExpression(), !131)
    #dbg_value(ptr %1, !127, !DIExpression(), !131)
    #dbg_value(i64 %2, !128, !DIExpression(), !131)
    #dbg_value(i64 0, !129, !DIExpression(), !132)
  %4 = icmp eq i64 %2, 0, !dbg !133
  br i1 %4, label %273, label %5, !dbg !135

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4, !dbg !136
  br i1 %6, label %271, label %7, !dbg !136

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 16, !dbg !136
  br i1 %8, label %207, label %9, !dbg !136

9:                                                ; preds = %7
  %10 = and i64 %2, 12
  %11 = and i64 %2, -16
  br label %12, !dbg !136

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %201, %12 ], !dbg !137
  %14 = mul i64 %13, 3, !dbg !138
  %15 = mul i64 %13, 3, !dbg !138
  %16 = mul i64 %13, 3, !dbg !138
  %17 = mul i64 %13, 3, !dbg !138
  %18 = mul i64 %13, 3, !dbg !138
  %19 = mul i64 %13, 3, !dbg !138
  %20 = mul i64 %13, 3, !dbg !138
  %21 = mul i64 %13, 3, !dbg !138
  %22 = mul i64 %13, 3, !dbg !138
  %23 = mul i64 %13, 3, !dbg !138
  %24 = mul i64 %13, 3, !dbg !138
  %25 = mul i64 %13, 3, !dbg !138
  %26 = mul i64 %13, 3, !dbg !138
  %27 = mul i64 %13, 3, !dbg !138
  %28 = mul i64 %13, 3, !dbg !138
  %29 = mul i64 %13, 3, !dbg !138
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 %14, !dbg !139
  %31 = getelementptr inbounds nuw i8, ptr %0, i64 %15, !dbg !139
  %32 = getelementptr inbounds nuw i8, ptr %31, i64 3, !dbg !139
  %33 = getelementptr inbounds nuw i8, ptr %0, i64 %16, !dbg !139
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 6, !dbg !139
  %35 = getelementptr inbounds nuw i8, ptr %0, i64 %17, !dbg !139
  %36 = getelementptr inbounds nuw i8, ptr %35, i64 9, !dbg !139
  %37 = getelementptr inbounds nuw i8, ptr %0, i64 %18, !dbg !139
  %38 = getelementptr inbounds nuw i8, ptr %37, i64 12, !dbg !139
  %39 = getelementptr inbounds nuw i8, ptr %0, i64 %19, !dbg !139
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 15, !dbg !139
  %41 = getelementptr i8, ptr %0, i64 %20, !dbg !139
  %42 = getelementptr i8, ptr %41, i64 18, !dbg !139
  %43 = getelementptr i8, ptr %0, i64 %21, !dbg !139
  %44 = getelementptr i8, ptr %43, i64 21, !dbg !139
  %45 = getelementptr i8, ptr %0, i64 %22, !dbg !139
  %46 = getelementptr i8, ptr %45, i64 24, !dbg !139
  %47 = getelementptr i8, ptr %0, i64 %23, !dbg !139
  %48 = getelementptr i8, ptr %47, i64 27, !dbg !139
  %49 = getelementptr i8, ptr %0, i64 %24, !dbg !139
  %50 = getelementptr i8, ptr %49, i64 30, !dbg !139
  %51 = getelementptr i8, ptr %0, i64 %25, !dbg !139
  %52 = getelementptr i8, ptr %51, i64 33, !dbg !139
  %53 = getelementptr i8, ptr %0, i64 %26, !dbg !139
  %54 = getelementptr i8, ptr %53, i64 36, !dbg !139
  %55 = getelementptr i8, ptr %0, i64 %27, !dbg !139
  %56 = getelementptr i8, ptr %55, i64 39, !dbg !139
  %57 = getelementptr i8, ptr %0, i64 %28, !dbg !139
  %58 = getelementptr i8, ptr %57, i64 42, !dbg !139
  %59 = getelementptr i8, ptr %0, i64 %29, !dbg !139
  %60 = getelementptr i8, ptr %59, i64 45, !dbg !139
  %61 = load i8, ptr %30, align 1, !dbg !139, !tbaa !68
  %62 = load i8, ptr %32, align 1, !dbg !139, !tbaa !68
  %63 = load i8, ptr %34, align 1, !dbg !139, !tbaa !68
  %64 = load i8, ptr %36, align 1, !dbg !139, !tbaa !68
  %65 = load i8, ptr %38, align 1, !dbg !139, !tbaa !68
  %66 = load i8, ptr %40, align 1, !dbg !139, !tbaa !68
  %67 = load i8, ptr %42, align 1, !dbg !139, !tbaa !68
  %68 = load i8, ptr %44, align 1, !dbg !139, !tbaa !68
  %69 = load i8, ptr %46, align 1, !dbg !139, !tbaa !68
  %70 = load i8, ptr %48, align 1, !dbg !139, !tbaa !68
  %71 = load i8, ptr %50, align 1, !dbg !139, !tbaa !68
  %72 = load i8, ptr %52, align 1, !dbg !139, !tbaa !68
  %73 = load i8, ptr %54, align 1, !dbg !139, !tbaa !68
  %74 = load i8, ptr %56, align 1, !dbg !139, !tbaa !68
  %75 = load i8, ptr %58, align 1, !dbg !139, !tbaa !68
  %76 = load i8, ptr %60, align 1, !dbg !139, !tbaa !68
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
  %93 = zext <16 x i8> %92 to <16 x i16>, !dbg !139
  %94 = mul nuw nsw <16 x i16> %93, splat (i16 77), !dbg !140
  %95 = getelementptr i8, ptr %30, i64 1, !dbg !141
  %96 = getelementptr i8, ptr %31, i64 4, !dbg !141
  %97 = getelementptr i8, ptr %33, i64 7, !dbg !141
  %98 = getelementptr i8, ptr %35, i64 10, !dbg !141
  %99 = getelementptr i8, ptr %37, i64 13, !dbg !141
  %100 = getelementptr i8, ptr %39, i64 16, !dbg !141
  %101 = getelementptr i8, ptr %41, i64 19, !dbg !141
  %102 = getelementptr i8, ptr %43, i64 22, !dbg !141
  %103 = getelementptr i8, ptr %45, i64 25, !dbg !141
  %104 = getelementptr i8, ptr %47, i64 28, !dbg !141
  %105 = getelementptr i8, ptr %49, i64 31, !dbg !141
  %106 = getelementptr i8, ptr %51, i64 34, !dbg !141
  %107 = getelementptr i8, ptr %53, i64 37, !dbg !141
  %108 = getelementptr i8, ptr %55, i64 40, !dbg !141
  %109 = getelementptr i8, ptr %57, i64 43, !dbg !141
  %110 = getelementptr i8, ptr %59, i64 46, !dbg !141
  %111 = load i8, ptr %95, align 1, !dbg !141, !tbaa !68
  %112 = load i8, ptr %96, align 1, !dbg !141, !tbaa !68
  %113 = load i8, ptr %97, align 1, !dbg !141, !tbaa !68
  %114 = load i8, ptr %98, align 1, !dbg !141, !tbaa !68
  %115 = load i8, ptr %99, align 1, !dbg !141, !tbaa !68
  %116 = load i8, ptr %100, align 1, !dbg !141, !tbaa !68
  %117 = load i8, ptr %101, align 1, !dbg !141, !tbaa !68
  %118 = load i8, ptr %102, align 1, !dbg !141, !tbaa !68
  %119 = load i8, ptr %103, align 1, !dbg !141, !tbaa !68
  %120 = load i8, ptr %104, align 1, !dbg !141, !tbaa !68
  %121 = load i8, ptr %105, align 1, !dbg !141, !tbaa !68
  %122 = load i8, ptr %106, align 1, !dbg !141, !tbaa !68
  %123 = load i8, ptr %107, align 1, !dbg !141, !tbaa !68
  %124 = load i8, ptr %108, align 1, !dbg !141, !tbaa !68
  %125 = load i8, ptr %109, align 1, !dbg !141, !tbaa !68
  %126 = load i8, ptr %110, align 1, !dbg !141, !tbaa !68
  %127 = insertelement <16 x i8> poison, i8 %111, i64 0
  %128 = insertelement <16 x i8> %127, i8 %112, i64 1
  %129 = insertelement <16 x i8> %128, i8 %113, i64 2
  %130 = insertelement <16 x i8> %129, i8 %114, i64 3
  %131 = insertelement <16 x i8> %130, i8 %115, i64 4
  %132 = insertelement <16 x i8> %131, i8 %116, i64 5
  %133 = insertelement <16 x i8> %132, i8 %117, i64 6
  %134 = insertelement <16 x i8> %133, i8 %118, i64 7
  %135 = insertelement <16 x i8> %134, i8 %119, i64 8
  %136 = insertelement <16 x i8> %135, i8 %120, i64 9
  %137 = insertelement <16 x i8> %136, i8 %121, i64 10
  %138 = insertelement <16 x i8> %137, i8 %122, i64 11
  %139 = insertelement <16 x i8> %138, i8 %123, i64 12
  %140 = insertelement <16 x i8> %139, i8 %124, i64 13
  %141 = insertelement <16 x i8> %140, i8 %125, i64 14
  %142 = insertelement <16 x i8> %141, i8 %126, i64 15
  %143 = zext <16 x i8> %142 to <16 x i16>, !dbg !141
  %144 = mul nuw <16 x i16> %143, splat (i16 150), !dbg !142
  %145 = getelementptr i8, ptr %30, i64 2, !dbg !143
  %146 = getelementptr i8, ptr %31, i64 5, !dbg !143
  %147 = getelementptr i8, ptr %33, i64 8, !dbg !143
  %148 = getelementptr i8, ptr %35, i64 11, !dbg !143
  %149 = getelementptr i8, ptr %37, i64 14, !dbg !143
  %150 = getelementptr i8, ptr %39, i64 17, !dbg !143
  %151 = getelementptr i8, ptr %41, i64 20, !dbg !143
  %152 = getelementptr i8, ptr %43, i64 23, !dbg !143
  %153 = getelementptr i8, ptr %45, i64 26, !dbg !143
  %154 = getelementptr i8, ptr %47, i64 29, !dbg !143
  %155 = getelementptr i8, ptr %49, i64 32, !dbg !143
  %156 = getelementptr i8, ptr %51, i64 35, !dbg !143
  %157 = getelementptr i8, ptr %53, i64 38, !dbg !143
  %158 = getelementptr i8, ptr %55, i64 41, !dbg !143
  %159 = getelementptr i8, ptr %57, i64 44, !dbg !143
  %160 = getelementptr i8, ptr %59, i64 47, !dbg !143
  %161 = load i8, ptr %145, align 1, !dbg !143, !tbaa !68
  %162 = load i8, ptr %146, align 1, !dbg !143, !tbaa !68
  %163 = load i8, ptr %147, align 1, !dbg !143, !tbaa !68
  %164 = load i8, ptr %148, align 1, !dbg !143, !tbaa !68
  %165 = load i8, ptr %149, align 1, !dbg !143, !tbaa !68
  %166 = load i8, ptr %150, align 1, !dbg !143, !tbaa !68
  %167 = load i8, ptr %151, align 1, !dbg !143, !tbaa !68
  %168 = load i8, ptr %152, align 1, !dbg !143, !tbaa !68
  %169 = load i8, ptr %153, align 1, !dbg !143, !tbaa !68
  %170 = load i8, ptr %154, align 1, !dbg !143, !tbaa !68
  %171 = load i8, ptr %155, align 1, !dbg !143, !tbaa !68
  %172 = load i8, ptr %156, align 1, !dbg !143, !tbaa !68
  %173 = load i8, ptr %157, align 1, !dbg !143, !tbaa !68
  %174 = load i8, ptr %158, align 1, !dbg !143, !tbaa !68
  %175 = load i8, ptr %159, align 1, !dbg !143, !tbaa !68
  %176 = load i8, ptr %160, align 1, !dbg !143, !tbaa !68
  %177 = insertelement <16 x i8> poison, i8 %161, i64 0
  %178 = insertelement <16 x i8> %177, i8 %162, i64 1
  %179 = insertelement <16 x i8> %178, i8 %163, i64 2
  %180 = insertelement <16 x i8> %179, i8 %164, i64 3
  %181 = insertelement <16 x i8> %180, i8 %165, i64 4
  %182 = insertelement <16 x i8> %181, i8 %166, i64 5
  %183 = insertelement <16 x i8> %182, i8 %167, i64 6
  %184 = insertelement <16 x i8> %183, i8 %168, i64 7
  %185 = insertelement <16 x i8> %184, i8 %169, i64 8
  %186 = insertelement <16 x i8> %185, i8 %170, i64 9
  %187 = insertelement <16 x i8> %186, i8 %171, i64 10
  %188 = insertelement <16 x i8> %187, i8 %172, i64 11
  %189 = insertelement <16 x i8> %188, i8 %173, i64 12
  %190 = insertelement <16 x i8> %189, i8 %174, i64 13
  %191 = insertelement <16 x i8> %190, i8 %175, i64 14
  %192 = insertelement <16 x i8> %191, i8 %176, i64 15
  %193 = zext <16 x i8> %192 to <16 x i16>, !dbg !143
  %194 = mul nuw nsw <16 x i16> %193, splat (i16 29), !dbg !144
  %195 = add nuw nsw <16 x i16> %94, splat (i16 128), !dbg !145
  %196 = add nuw <16 x i16> %195, %144, !dbg !146
  %197 = add nuw <16 x i16> %196, %194, !dbg !147
  %198 = lshr <16 x i16> %197, splat (i16 8), !dbg !148
  %199 = trunc nuw <16 x i16> %198 to <16 x i8>, !dbg !149
  %200 = getelementptr inbounds nuw i8, ptr %1, i64 %13, !dbg !150
  store <16 x i8> %199, ptr %200, align 1, !dbg !151, !tbaa !68
  %201 = add nuw i64 %13, 16, !dbg !137
  %202 = icmp eq i64 %201, %11, !dbg !152
  br i1 %202, label %203, label %12, !dbg !152, !llvm.loop !153

203:                                              ; preds = %12
  %204 = icmp eq i64 %2, %11, !dbg !152
  br i1 %204, label %273, label %205, !dbg !152

205:                                              ; preds = %203
  %206 = icmp eq i64 %10, 0
  br i1 %206, label %271, label %207, !prof !154

207:                                              ; preds = %7, %205
  %208 = phi i64 [ %11, %205 ], [ 0, %7 ]
  %209 = and i64 %2, -4
  br label %210

210:                                              ; preds = %210, %207
  %211 = phi i64 [ %208, %207 ], [ %267, %210 ], !dbg !137
  %212 = mul i64 %211, 3, !dbg !138
  %213 = mul i64 %211, 3, !dbg !138
  %214 = mul i64 %211, 3, !dbg !138
  %215 = mul i64 %211, 3, !dbg !138
  %216 = getelementptr inbounds nuw i8, ptr %0, i64 %212, !dbg !139
  %217 = getelementptr inbounds nuw i8, ptr %0, i64 %213, !dbg !139
  %218 = getelementptr inbounds nuw i8, ptr %217, i64 3, !dbg !139
  %219 = getelementptr i8, ptr %0, i64 %214, !dbg !139
  %220 = getelementptr i8, ptr %219, i64 6, !dbg !139
  %221 = getelementptr i8, ptr %0, i64 %215, !dbg !139
  %222 = getelementptr i8, ptr %221, i64 9, !dbg !139
  %223 = load i8, ptr %216, align 1, !dbg !139, !tbaa !68
  %224 = load i8, ptr %218, align 1, !dbg !139, !tbaa !68
  %225 = load i8, ptr %220, align 1, !dbg !139, !tbaa !68
  %226 = load i8, ptr %222, align 1, !dbg !139, !tbaa !68
  %227 = insertelement <4 x i8> poison, i8 %223, i64 0
  %228 = insertelement <4 x i8> %227, i8 %224, i64 1
  %229 = insertelement <4 x i8> %228, i8 %225, i64 2
  %230 = insertelement <4 x i8> %229, i8 %226, i64 3
  %231 = zext <4 x i8> %230 to <4 x i16>, !dbg !139
  %232 = mul nuw nsw <4 x i16> %231, splat (i16 77), !dbg !140
  %233 = getelementptr i8, ptr %216, i64 1, !dbg !141
  %234 = getelementptr i8, ptr %217, i64 4, !dbg !141
  %235 = getelementptr i8, ptr %219, i64 7, !dbg !141
  %236 = getelementptr i8, ptr %221, i64 10, !dbg !141
  %237 = load i8, ptr %233, align 1, !dbg !141, !tbaa !68
  %238 = load i8, ptr %234, align 1, !dbg !141, !tbaa !68
  %239 = load i8, ptr %235, align 1, !dbg !141, !tbaa !68
  %240 = load i8, ptr %236, align 1, !dbg !141, !tbaa !68
  %241 = insertelement <4 x i8> poison, i8 %237, i64 0
  %242 = insertelement <4 x i8> %241, i8 %238, i64 1
  %243 = insertelement <4 x i8> %242, i8 %239, i64 2
  %244 = insertelement <4 x i8> %243, i8 %240, i64 3
  %245 = zext <4 x i8> %244 to <4 x i16>, !dbg !141
  %246 = mul nuw <4 x i16> %245, splat (i16 150), !dbg !142
  %247 = getelementptr i8, ptr %216, i64 2, !dbg !143
  %248 = getelementptr i8, ptr %217, i64 5, !dbg !143
  %249 = getelementptr i8, ptr %219, i64 8, !dbg !143
  %250 = getelementptr i8, ptr %221, i64 11, !dbg !143
  %251 = load i8, ptr %247, align 1, !dbg !143, !tbaa !68
  %252 = load i8, ptr %248, align 1, !dbg !143, !tbaa !68
  %253 = load i8, ptr %249, align 1, !dbg !143, !tbaa !68
  %254 = load i8, ptr %250, align 1, !dbg !143, !tbaa !68
  %255 = insertelement <4 x i8> poison, i8 %251, i64 0
  %256 = insertelement <4 x i8> %255, i8 %252, i64 1
  %257 = insertelement <4 x i8> %256, i8 %253, i64 2
  %258 = insertelement <4 x i8> %257, i8 %254, i64 3
  %259 = zext <4 x i8> %258 to <4 x i16>, !dbg !143
  %260 = mul nuw nsw <4 x i16> %259, splat (i16 29), !dbg !144
  %261 = add nuw nsw <4 x i16> %232, splat (i16 128), !dbg !145
  %262 = add nuw <4 x i16> %261, %246, !dbg !146
  %263 = add nuw <4 x i16> %262, %260, !dbg !147
  %264 = lshr <4 x i16> %263, splat (i16 8), !dbg !148
  %265 = trunc nuw <4 x i16> %264 to <4 x i8>, !dbg !149
  %266 = getelementptr inbounds nuw i8, ptr %1, i64 %211, !dbg !150
  store <4 x i8> %265, ptr %266, align 1, !dbg !151, !tbaa !68
  %267 = add nuw i64 %211, 4, !dbg !137
  %268 = icmp eq i64 %267, %209, !dbg !152
  br i1 %268, label %269, label %210, !dbg !152, !llvm.loop !155

269:                                              ; preds = %210
  %270 = icmp eq i64 %2, %209, !dbg !152
  br i1 %270, label %273, label %271, !dbg !152

271:                                              ; preds = %5, %205, %269
  %272 = phi i64 [ 0, %5 ], [ %11, %205 ], [ %209, %269 ]
  br label %274, !dbg !152

273:                                              ; preds = %274, %203, %269, %3
  ret void, !dbg !156

274:                                              ; preds = %271, %274
  %275 = phi i64 [ %295, %274 ], [ %272, %271 ]
    #dbg_value(i64 %275, !129, !DIExpression(), !132)
  %276 = mul i64 %275, 3, !dbg !138
  %277 = getelementptr inbounds nuw i8, ptr %0, i64 %276, !dbg !139
  %278 = load i8, ptr %277, align 1, !dbg !139, !tbaa !68
  %279 = zext i8 %278 to i16, !dbg !139
  %280 = mul nuw nsw i16 %279, 77, !dbg !140
  %281 = getelementptr i8, ptr %277, i64 1, !dbg !141
  %282 = load i8, ptr %281, align 1, !dbg !141, !tbaa !68
  %283 = zext i8 %282 to i16, !dbg !141
  %284 = mul nuw i16 %283, 150, !dbg !142
  %285 = getelementptr i8, ptr %277, i64 2, !dbg !143
  %286 = load i8, ptr %285, align 1, !dbg !143, !tbaa !68
  %287 = zext i8 %286 to i16, !dbg !143
  %288 = mul nuw nsw i16 %287, 29, !dbg !144
  %289 = add nuw nsw i16 %280, 128, !dbg !145
  %290 = add nuw i16 %289, %284, !dbg !146
  %291 = add nuw i16 %290, %288, !dbg !147
  %292 = lshr i16 %291, 8, !dbg !148
  %293 = trunc nuw i16 %292 to i8, !dbg !149
  %294 = getelementptr inbounds nuw i8, ptr %1, i64 %275, !dbg !150
  store i8 %293, ptr %294, align 1, !dbg !151, !tbaa !68
  %295 = add nuw i64 %275, 1, !dbg !137
    #dbg_value(i64 %295, !129, !DIExpression(), !132)
  %296 = icmp eq i64 %295, %2, !dbg !157
  br i1 %296, label %273, label %274, !dbg !152, !llvm.loop !158
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @alpha_blend(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i64 noundef %3) local_unnamed_addr #1 !dbg !159 {
    #dbg_value(ptr %0, !163, !DIExpression(), !172)
    #dbg_value(ptr %1, !164, !DIExpression(), !172)
    #dbg_value(ptr %2, !165, !DIExpression(), !172)
    #dbg_value(i64 %3, !166, !DIExpression(), !172)
    #dbg_value(i64 0, !167, !DIExpression(), !173)
  %5 = icmp eq i64 %3, 0, !dbg !174
  br i1 %5, label %62, label %6, !dbg !175

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 4, !dbg !176
  br i1 %7, label %60, label %8, !dbg !176

8:                                                ; preds = %6
  %9 = icmp ult i64 %3, 16, !dbg !176
  br i1 %9, label %36, label %10, !dbg !176

10:                                               ; preds = %8
  %11 = and i64 %3, 12
  %12 = and i64 %3, -16
  br label %13, !dbg !176

13:                                               ; preds = %13, %10
  %14 = phi i64 [ 0, %10 ], [ %30, %13 ], !dbg !177
  %15 = getelementptr inbounds nuw i8, ptr %1, i64 %14, !dbg !178
  %16 = load <16 x i8>, ptr %15, align 1, !dbg !178, !tbaa !68
  %17 = zext <16 x i8> %16 to <16 x i16>, !dbg !178
  %18 = getelementptr inbounds nuw i8, ptr %2, i64 %14, !dbg !179
  %19 = load <16 x i8>, ptr %18, align 1, !dbg !179, !tbaa !68
  %20 = zext <16 x i8> %19 to <16 x i16>, !dbg !179
  %21 = mul nuw <16 x i16> %20, %17, !dbg !180
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 %14, !dbg !181
  %23 = load <16 x i8>, ptr %22, align 1, !dbg !181, !tbaa !68
  %24 = zext <16 x i8> %23 to <16 x i16>, !dbg !181
  %25 = xor <16 x i16> %20, splat (i16 255), !dbg !182
  %26 = mul nuw <16 x i16> %25, %24, !dbg !183
  %27 = add <16 x i16> %26, %21, !dbg !184
  %28 = udiv <16 x i16> %27, splat (i16 255), !dbg !185
  %29 = trunc <16 x i16> %28 to <16 x i8>, !dbg !186
  store <16 x i8> %29, ptr %22, align 1, !dbg !187, !tbaa !68
  %30 = add nuw i64 %14, 16, !dbg !177
  %31 = icmp eq i64 %30, %12, !dbg !188
  br i1 %31, label %32, label %13, !dbg !188, !llvm.loop !189

32:                                               ; preds = %13
  %33 = icmp eq i64 %3, %12, !dbg !188
  br i1 %33, label %62, label %34, !dbg !188

34:                                               ; preds = %32
  %35 = icmp eq i64 %11, 0
  br i1 %35, label %60, label %36, !prof !154

36:                                               ; preds = %8, %34
  %37 = phi i64 [ %12, %34 ], [ 0, %8 ]
  %38 = and i64 %3, -4
  br label %39

39:                                               ; preds = %39, %36
  %40 = phi i64 [ %37, %36 ], [ %56, %39 ], !dbg !177
  %41 = getelementptr inbounds nuw i8, ptr %1, i64 %40, !dbg !178
  %42 = load <4 x i8>, ptr %41, align 1, !dbg !178, !tbaa !68
  %43 = zext <4 x i8> %42 to <4 x i16>, !dbg !178
  %44 = getelementptr inbounds nuw i8, ptr %2, i64 %40, !dbg !179
  %45 = load <4 x i8>, ptr %44, align 1, !dbg !179, !tbaa !68
  %46 = zext <4 x i8> %45 to <4 x i16>, !dbg !179
  %47 = mul nuw <4 x i16> %46, %43, !dbg !180
  %48 = getelementptr inbounds nuw i8, ptr %0, i64 %40, !dbg !181
  %49 = load <4 x i8>, ptr %48, align 1, !dbg !181, !tbaa !68
  %50 = zext <4 x i8> %49 to <4 x i16>, !dbg !181
  %51 = xor <4 x i16> %46, splat (i16 255), !dbg !182
  %52 = mul nuw <4 x i16> %51, %50, !dbg !183
  %53 = add <4 x i16> %52, %47, !dbg !184
  %54 = udiv <4 x i16> %53, splat (i16 255), !dbg !185
  %55 = trunc <4 x i16> %54 to <4 x i8>, !dbg !186
  store <4 x i8> %55, ptr %48, align 1, !dbg !187, !tbaa !68
  %56 = add nuw i64 %40, 4, !dbg !177
  %57 = icmp eq i64 %56, %38, !dbg !188
  br i1 %57, label %58, label %39, !dbg !188, !llvm.loop !190

58:                                               ; preds = %39
  %59 = icmp eq i64 %3, %38, !dbg !188
  br i1 %59, label %62, label %60, !dbg !188

60:                                               ; preds = %6, %34, %58
  %61 = phi i64 [ 0, %6 ], [ %12, %34 ], [ %38, %58 ]
  br label %63, !dbg !188

62:                                               ; preds = %63, %32, %58, %4
  ret void, !dbg !191

63:                                               ; preds = %60, %63
  %64 = phi i64 [ %80, %63 ], [ %61, %60 ]
    #dbg_value(i64 %64, !167, !DIExpression(), !173)
  %65 = getelementptr inbounds nuw i8, ptr %1, i64 %64, !dbg !178
  %66 = load i8, ptr %65, align 1, !dbg !178, !tbaa !68
  %67 = zext i8 %66 to i16, !dbg !178
  %68 = getelementptr inbounds nuw i8, ptr %2, i64 %64, !dbg !179
  %69 = load i8, ptr %68, align 1, !dbg !179, !tbaa !68
  %70 = zext i8 %69 to i16, !dbg !179
  %71 = mul nuw i16 %70, %67, !dbg !180
  %72 = getelementptr inbounds nuw i8, ptr %0, i64 %64, !dbg !181
  %73 = load i8, ptr %72, align 1, !dbg !181, !tbaa !68
  %74 = zext i8 %73 to i16, !dbg !181
  %75 = xor i16 %70, 255, !dbg !182
  %76 = mul nuw i16 %75, %74, !dbg !183
  %77 = add i16 %76, %71, !dbg !184
    #dbg_value(!DIArgList(i8 %66, i8 %69, i8 %73, i8 %69), !169, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_LLVM_arg, 3, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_mul, DW_OP_LLVM_arg, 1, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_constu, 255, DW_OP_xor, DW_OP_LLVM_arg, 2, DW_OP_LLVM_convert, 8, DW_ATE_unsigned, DW_OP_LLVM_convert, 32, DW_ATE_unsigned, DW_OP_mul, DW_OP_plus, DW_OP_stack_value), !192)
  %78 = udiv i16 %77, 255, !dbg !185
  %79 = trunc i16 %78 to i8, !dbg !186
  store i8 %79, ptr %72, align 1, !dbg !187, !tbaa !68
  %80 = add nuw i64 %64, 1, !dbg !177
    #dbg_value(i64 %80, !167, !DIExpression(), !173)
  %81 = icmp eq i64 %80, %3, !dbg !193
  br i1 %81, label %62, label %63, !dbg !188, !llvm.loop !194
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @sad16(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !195 {
    #dbg_value(ptr %0, !200, !DIExpression(), !209)
    #dbg_value(ptr %1, !201, !DIExpression(), !209)
    #dbg_value(i32 %2, !202, !DIExpression(), !209)
    #dbg_value(i32 0, !203, !DIExpression(), !209)
    #dbg_value(i32 0, !204, !DIExpression(), !210)
  %4 = sext i32 %2 to i64
    #dbg_value(i32 0, !204, !DIExpression(), !210)
    #dbg_value(i32 0, !203, !DIExpression(), !209)
    #dbg_value(ptr %0, !200, !DIExpression(), !209)
    #dbg_value(ptr %1, !201, !DIExpression(), !209)
  br label %5, !dbg !211

5:                                                ; preds = %3, %5
  %6 = phi i32 [ 0, %3 ], [ %19, %5 ]
  %7 = phi i32 [ 0, %3 ], [ %18, %5 ]
  %8 = phi ptr [ %0, %3 ], [ %20, %5 ]
  %9 = phi ptr [ %1, %3 ], [ %21, %5 ]
    #dbg_value(i32 %6, !204, !DIExpression(), !210)
    #dbg_value(i32 %7, !203, !DIExpression(), !209)
    #dbg_value(ptr %8, !200, !DIExpression(), !209)
    #dbg_value(ptr %9, !201, !DIExpression(), !209)
    #dbg_value(i32 0, !206, !DIExpression(), !212)
    #dbg_value(i32 %7, !203, !DIExpression(), !209)
    #dbg_value(i64 0, !206, !DIExpression(), !212)
    #dbg_value(i32 %7, !203, !DIExpression(), !209)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 1, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 2, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 3, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 4, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 5, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 6, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 7, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 8, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 9, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 10, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 11, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 12, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 13, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 14, !206, !DIExpression(), !212)
    #dbg_value(i32 poison, !203, !DIExpression(), !209)
    #dbg_value(i64 15, !206, !DIExpression(), !212)
  %10 = load <16 x i8>, ptr %8, align 1, !dbg !213, !tbaa !68
  %11 = zext <16 x i8> %10 to <16 x i16>, !dbg !213
  %12 = load <16 x i8>, ptr %9, align 1, !dbg !215, !tbaa !68
  %13 = zext <16 x i8> %12 to <16 x i16>, !dbg !215
  %14 = sub nsw <16 x i16> %11, %13, !dbg !216
  %15 = tail call <16 x i16> @llvm.abs.v16i16(<16 x i16> %14, i1 false), !dbg !217
  %16 = zext <16 x i16> %15 to <16 x i32>, !dbg !218
  %17 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %16), !dbg !218
  %18 = add i32 %17, %7, !dbg !219
    #dbg_value(i32 %18, !203, !DIExpression(), !209)
    #dbg_value(i64 16, !206, !DIExpression(), !212)
  %19 = add nuw nsw i32 %6, 1, !dbg !220
    #dbg_value(i32 %19, !204, !DIExpression(), !210)
  %20 = getelementptr inbounds i8, ptr %8, i64 %4, !dbg !221
    #dbg_value(ptr %20, !200, !DIExpression(), !209)
  %21 = getelementptr inbounds i8, ptr %9, i64 %4, !dbg !222
    #dbg_value(ptr %21, !201, !DIExpression(), !209)
  %22 = icmp eq i32 %19, 16, !dbg !223
  br i1 %22, label %23, label %5, !dbg !224, !llvm.loop !225

23:                                               ; preds = %5
  ret i32 %18, !dbg !228
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @dot_i8(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 !dbg !229 {
    #dbg_value(ptr %0, !239, !DIExpression(), !245)
    #dbg_value(ptr %1, !240, !DIExpression(), !245)
    #dbg_value(i32 %2, !241, !DIExpression(), !245)
    #dbg_value(i32 0, !242, !DIExpression(), !245)
    #dbg_value(i32 0, !243, !DIExpression(), !246)
  %4 = icmp sgt i32 %2, 0, !dbg !247
  br i1 %4, label %5, label %39, !dbg !249

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64, !dbg !250
  %7 = icmp ult i32 %2, 8, !dbg !251
  br i1 %7, label %36, label %8, !dbg !251

8:                                                ; preds = %5
  %9 = and i64 %6, 2147483640
  br label %10, !dbg !251

10:                                               ; preds = %10, %8
  %11 = phi i64 [ 0, %8 ], [ %30, %10 ], !dbg !252
  %12 = phi <4 x i32> [ zeroinitializer, %8 ], [ %28, %10 ]
  %13 = phi <4 x i32> [ zeroinitializer, %8 ], [ %29, %10 ]
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 %11, !dbg !253
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 4, !dbg !253
  %16 = load <4 x i8>, ptr %14, align 1, !dbg !253, !tbaa !68
  %17 = load <4 x i8>, ptr %15, align 1, !dbg !253, !tbaa !68
  %18 = sext <4 x i8> %16 to <4 x i32>, !dbg !253
  %19 = sext <4 x i8> %17 to <4 x i32>, !dbg !253
  %20 = getelementptr inbounds nuw i8, ptr %1, i64 %11, !dbg !254
  %21 = getelementptr inbounds nuw i8, ptr %20, i64 4, !dbg !254
  %22 = load <4 x i8>, ptr %20, align 1, !dbg !254, !tbaa !68
  %23 = load <4 x i8>, ptr %21, align 1, !dbg !254, !tbaa !68
  %24 = sext <4 x i8> %22 to <4 x i32>, !dbg !254
  %25 = sext <4 x i8> %23 to <4 x i32>, !dbg !254
  %26 = mul nsw <4 x i32> %24, %18, !dbg !255
  %27 = mul nsw <4 x i32> %25, %19, !dbg !255
  %28 = add <4 x i32> %26, %12, !dbg !256
  %29 = add <4 x i32> %27, %13, !dbg !256
  %30 = add nuw i64 %11, 8, !dbg !252
  %31 = icmp eq i64 %30, %9, !dbg !257
  br i1 %31, label %32, label %10, !dbg !257, !llvm.loop !258

32:                                               ; preds = %10
  %33 = add <4 x i32> %29, %28, !dbg !257
  %34 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %33), !dbg !257
  %35 = icmp eq i64 %9, %6, !dbg !257
  br i1 %35, label %39, label %36, !dbg !257

36:                                               ; preds = %5, %32
  %37 = phi i64 [ 0, %5 ], [ %9, %32 ]
  %38 = phi i32 [ 0, %5 ], [ %34, %32 ]
  br label %41, !dbg !257

39:                                               ; preds = %41, %32, %3
  %40 = phi i32 [ 0, %3 ], [ %34, %32 ], [ %51, %41 ], !dbg !245
  ret i32 %40, !dbg !259

41:                                               ; preds = %36, %41
  %42 = phi i64 [ %52, %41 ], [ %37, %36 ]
  %43 = phi i32 [ %51, %41 ], [ %38, %36 ]
    #dbg_value(i64 %42, !243, !DIExpression(), !246)
    #dbg_value(i32 %43, !242, !DIExpression(), !245)
  %44 = getelementptr inbounds nuw i8, ptr %0, i64 %42, !dbg !253
  %45 = load i8, ptr %44, align 1, !dbg !253, !tbaa !68
  %46 = sext i8 %45 to i32, !dbg !253
  %47 = getelementptr inbounds nuw i8, ptr %1, i64 %42, !dbg !254
  %48 = load i8, ptr %47, align 1, !dbg !254, !tbaa !68
  %49 = sext i8 %48 to i32, !dbg !254
  %50 = mul nsw i32 %49, %46, !dbg !255
  %51 = add nsw i32 %50, %43, !dbg !256
    #dbg_value(i32 %51, !242, !DIExpression(), !245)
  %52 = add nuw nsw i64 %42, 1, !dbg !252
    #dbg_value(i64 %52, !243, !DIExpression(), !246)
  %53 = icmp eq i64 %52, %6, !dbg !250
  br i1 %53, label %39, label %41, !dbg !257, !llvm.loop !260
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i32 0, -983040) i32 @adler(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 !dbg !261 {
    #dbg_value(ptr %0, !265, !DIExpression(), !271)
    #dbg_value(i64 %1, !266, !DIExpression(), !271)
    #dbg_value(i32 1, !267, !DIExpression(), !271)
    #dbg_value(i32 0, !268, !DIExpression(), !271)
    #dbg_value(i64 0, !269, !DIExpression(), !272)
  %3 = icmp eq i64 %1, 0, !dbg !273
  br i1 %3, label %36, label %4, !dbg !275

4:                                                ; preds = %2
  %5 = and i64 %1, 3, !dbg !276
  %6 = icmp ult i64 %1, 4, !dbg !276
  br i1 %6, label %11, label %7, !dbg !276

7:                                                ; preds = %4
  %8 = and i64 %1, -4, !dbg !276
  br label %38, !dbg !276

9:                                                ; preds = %38
  %10 = icmp eq i64 %5, 0, !dbg !276
  br i1 %10, label %29, label %11, !dbg !276

11:                                               ; preds = %9, %4
  %12 = phi i64 [ 0, %4 ], [ %66, %9 ]
  %13 = phi i32 [ 0, %4 ], [ %65, %9 ]
  %14 = phi i32 [ 1, %4 ], [ %64, %9 ]
  %15 = icmp ne i64 %5, 0, !dbg !277
  tail call void @llvm.assume(i1 %15), !dbg !277
  br label %16, !dbg !277

16:                                               ; preds = %16, %11
  %17 = phi i64 [ %26, %16 ], [ %12, %11 ]
  %18 = phi i32 [ %25, %16 ], [ %13, %11 ]
  %19 = phi i32 [ %24, %16 ], [ %14, %11 ]
  %20 = phi i64 [ %27, %16 ], [ 0, %11 ]
    #dbg_value(i64 %17, !269, !DIExpression(), !272)
    #dbg_value(i32 %18, !268, !DIExpression(), !271)
    #dbg_value(i32 %19, !267, !DIExpression(), !271)
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 %17, !dbg !278
  %22 = load i8, ptr %21, align 1, !dbg !278, !tbaa !68
  %23 = zext i8 %22 to i32, !dbg !278
  %24 = add i32 %19, %23, !dbg !280
    #dbg_value(i32 %24, !267, !DIExpression(), !271)
  %25 = add i32 %24, %18, !dbg !281
    #dbg_value(i32 %25, !268, !DIExpression(), !271)
  %26 = add nuw i64 %17, 1, !dbg !282
    #dbg_value(i64 %26, !269, !DIExpression(), !272)
  %27 = add i64 %20, 1, !dbg !283
  %28 = icmp eq i64 %27, %5, !dbg !283
  br i1 %28, label %29, label %16, !dbg !283, !llvm.loop !284

29:                                               ; preds = %16, %9
  %30 = phi i32 [ %64, %9 ], [ %24, %16 ], !dbg !286
  %31 = phi i32 [ %65, %9 ], [ %25, %16 ], !dbg !287
  %32 = urem i32 %31, 65521, !dbg !288
  %33 = shl nuw i32 %32, 16, !dbg !289
  %34 = urem i32 %30, 65521, !dbg !290
  %35 = or disjoint i32 %33, %34, !dbg !288
  br label %36, !dbg !288

36:                                               ; preds = %29, %2
  %37 = phi i32 [ 1, %2 ], [ %35, %29 ], !dbg !291
  ret i32 %37, !dbg !292

38:                                               ; preds = %38, %7
  %39 = phi i64 [ 0, %7 ], [ %66, %38 ]
  %40 = phi i32 [ 0, %7 ], [ %65, %38 ]
  %41 = phi i32 [ 1, %7 ], [ %64, %38 ]
  %42 = phi i64 [ 0, %7 ], [ %67, %38 ]
    #dbg_value(i64 %39, !269, !DIExpression(), !272)
    #dbg_value(i32 %40, !268, !DIExpression(), !271)
    #dbg_value(i32 %41, !267, !DIExpression(), !271)
  %43 = getelementptr inbounds nuw i8, ptr %0, i64 %39, !dbg !278
  %44 = load i8, ptr %43, align 1, !dbg !278, !tbaa !68
  %45 = zext i8 %44 to i32, !dbg !278
  %46 = add i32 %41, %45, !dbg !286
    #dbg_value(i32 %46, !267, !DIExpression(), !271)
  %47 = add i32 %46, %40, !dbg !287
    #dbg_value(i32 %47, !268, !DIExpression(), !271)
    #dbg_value(i64 %39, !269, !DIExpression(DW_OP_constu, 1, DW_OP_or, DW_OP_stack_value), !272)
  %48 = getelementptr inbounds nuw i8, ptr %0, i64 %39, !dbg !278
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 1, !dbg !278
  %50 = load i8, ptr %49, align 1, !dbg !278, !tbaa !68
  %51 = zext i8 %50 to i32, !dbg !278
  %52 = add i32 %46, %51, !dbg !293
    #dbg_value(i32 %52, !267, !DIExpression(), !271)
  %53 = add i32 %52, %47, !dbg !294
    #dbg_value(i32 %53, !268, !DIExpression(), !271)
    #dbg_value(i64 %39, !269, !DIExpression(DW_OP_constu, 2, DW_OP_or, DW_OP_stack_value), !272)
  %54 = getelementptr inbounds nuw i8, ptr %0, i64 %39, !dbg !278
  %55 = getelementptr inbounds nuw i8, ptr %54, i64 2, !dbg !278
  %56 = load i8, ptr %55, align 1, !dbg !278, !tbaa !68
  %57 = zext i8 %56 to i32, !dbg !278
  %58 = add i32 %52, %57, !dbg !295
    #dbg_value(i32 %58, !267, !DIExpression(), !271)
  %59 = add i32 %58, %53, !dbg !296
    #dbg_value(i32 %59, !268, !DIExpression(), !271)
    #dbg_value(i64 %39, !269, !DIExpression(DW_OP_constu, 3, DW_OP_or, DW_OP_stack_value), !272)
  %60 = getelementptr inbounds nuw i8, ptr %0, i64 %39, !dbg !278
  %61 = getelementptr inbounds nuw i8, ptr %60, i64 3, !dbg !278
  %62 = load i8, ptr %61, align 1, !dbg !278, !tbaa !68
  %63 = zext i8 %62 to i32, !dbg !278
  %64 = add i32 %58, %63, !dbg !297
    #dbg_value(i32 %64, !267, !DIExpression(), !271)
  %65 = add i32 %64, %59, !dbg !298
    #dbg_value(i32 %65, !268, !DIExpression(), !271)
  %66 = add nuw i64 %39, 4, !dbg !299
    #dbg_value(i64 %66, !269, !DIExpression(), !272)
  %67 = add i64 %42, 4, !dbg !300
  %68 = icmp eq i64 %67, %8, !dbg !300
  br i1 %68, label %9, label %38, !dbg !300, !llvm.loop !301
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @mix_sat(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 !dbg !303 {
    #dbg_value(ptr %0, !315, !DIExpression(), !323)
    #dbg_value(ptr %1, !316, !DIExpression(), !323)
    #dbg_value(i64 %2, !317, !DIExpression(), !323)
    #dbg_value(i64 0, !318, !DIExpression(), !324)
  %4 = icmp eq i64 %2, 0, !dbg !325
  br i1 %4, label %46, label %5, !dbg !326

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4, !dbg !327
  br i1 %6, label %44, label %7, !dbg !327

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 16, !dbg !327
  br i1 %8, label %30, label %9, !dbg !327

9:                                                ; preds = %7
  %10 = and i64 %2, 12
  %11 = and i64 %2, -16
  br label %12, !dbg !327

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %24, %12 ], !dbg !328
  %14 = getelementptr inbounds nuw i16, ptr %0, i64 %13, !dbg !329
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 16, !dbg !329
  %16 = load <8 x i16>, ptr %14, align 2, !dbg !329, !tbaa !330
  %17 = load <8 x i16>, ptr %15, align 2, !dbg !329, !tbaa !330
  %18 = getelementptr inbounds nuw i16, ptr %1, i64 %13, !dbg !332
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 16, !dbg !332
  %20 = load <8 x i16>, ptr %18, align 2, !dbg !332, !tbaa !330
  %21 = load <8 x i16>, ptr %19, align 2, !dbg !332, !tbaa !330
  %22 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %16, <8 x i16> %20), !dbg !333
  %23 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %17, <8 x i16> %21), !dbg !333
  store <8 x i16> %22, ptr %14, align 2, !dbg !334, !tbaa !330
  store <8 x i16> %23, ptr %15, align 2, !dbg !334, !tbaa !330
  %24 = add nuw i64 %13, 16, !dbg !328
  %25 = icmp eq i64 %24, %11, !dbg !335
  br i1 %25, label %26, label %12, !dbg !335, !llvm.loop !336

26:                                               ; preds = %12
  %27 = icmp eq i64 %2, %11, !dbg !335
  br i1 %27, label %46, label %28, !dbg !335

28:                                               ; preds = %26
  %29 = icmp eq i64 %10, 0
  br i1 %29, label %44, label %30, !prof !154

30:                                               ; preds = %7, %28
  %31 = phi i64 [ %11, %28 ], [ 0, %7 ]
  %32 = and i64 %2, -4
  br label %33

33:                                               ; preds = %33, %30
  %34 = phi i64 [ %31, %30 ], [ %40, %33 ], !dbg !328
  %35 = getelementptr inbounds nuw i16, ptr %0, i64 %34, !dbg !329
  %36 = load <4 x i16>, ptr %35, align 2, !dbg !329, !tbaa !330
  %37 = getelementptr inbounds nuw i16, ptr %1, i64 %34, !dbg !332
  %38 = load <4 x i16>, ptr %37, align 2, !dbg !332, !tbaa !330
  %39 = tail call <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16> %36, <4 x i16> %38), !dbg !333
  store <4 x i16> %39, ptr %35, align 2, !dbg !334, !tbaa !330
  %40 = add nuw i64 %34, 4, !dbg !328
  %41 = icmp eq i64 %40, %32, !dbg !335
  br i1 %41, label %42, label %33, !dbg !335, !llvm.loop !337

42:                                               ; preds = %33
  %43 = icmp eq i64 %2, %32, !dbg !335
  br i1 %43, label %46, label %44, !dbg !335

44:                                               ; preds = %5, %28, %42
  %45 = phi i64 [ 0, %5 ], [ %11, %28 ], [ %32, %42 ]
  br label %47, !dbg !335

46:                                               ; preds = %47, %26, %42, %3
  ret void, !dbg !338

47:                                               ; preds = %44, %47
  %48 = phi i64 [ %54, %47 ], [ %45, %44 ]
    #dbg_value(i64 %48, !318, !DIExpression(), !324)
  %49 = getelementptr inbounds nuw i16, ptr %0, i64 %48, !dbg !329
  %50 = load i16, ptr %49, align 2, !dbg !329, !tbaa !330
  %51 = getelementptr inbounds nuw i16, ptr %1, i64 %48, !dbg !332
  %52 = load i16, ptr %51, align 2, !dbg !332, !tbaa !330
    #dbg_value(!DIArgList(i16 %50, i16 %52), !320, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_convert, 16, DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_LLVM_arg, 1, DW_OP_LLVM_convert, 16, DW_ATE_signed, DW_OP_LLVM_convert, 32, DW_ATE_signed, DW_OP_plus, DW_OP_stack_value), !339)
  %53 = tail call i16 @llvm.sadd.sat.i16(i16 %50, i16 %52), !dbg !333
  store i16 %53, ptr %49, align 2, !dbg !334, !tbaa !330
  %54 = add nuw i64 %48, 1, !dbg !328
    #dbg_value(i64 %54, !318, !DIExpression(), !324)
  %55 = icmp eq i64 %54, %2, !dbg !340
  br i1 %55, label %46, label %47, !dbg !335, !llvm.loop !341
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @f32_to_s16(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 !dbg !342 {
    #dbg_value(ptr %0, !350, !DIExpression(), !358)
    #dbg_value(ptr %1, !351, !DIExpression(), !358)
    #dbg_value(i64 %2, !352, !DIExpression(), !358)
    #dbg_value(i64 0, !353, !DIExpression(), !359)
  %4 = icmp eq i64 %2, 0, !dbg !360
  br i1 %4, label %27, label %5, !dbg !361

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4, !dbg !362
  br i1 %6, label %25, label %7, !dbg !362

7:                                                ; preds = %5
  %8 = and i64 %2, -4
  br label %9, !dbg !362

9:                                                ; preds = %9, %7
  %10 = phi i64 [ 0, %7 ], [ %21, %9 ], !dbg !363
  %11 = getelementptr inbounds nuw float, ptr %0, i64 %10, !dbg !364
  %12 = load <4 x float>, ptr %11, align 4, !dbg !364, !tbaa !365
  %13 = fmul <4 x float> %12, splat (float 3.276700e+04), !dbg !367
  %14 = tail call <4 x float> @llvm.rint.v4f32(<4 x float> %13), !dbg !368
  %15 = fcmp ogt <4 x float> %14, splat (float 3.276700e+04), !dbg !369
  %16 = fcmp olt <4 x float> %14, splat (float -3.276800e+04), !dbg !370
  %17 = select <4 x i1> %16, <4 x float> splat (float -3.276800e+04), <4 x float> %14, !dbg !371
  %18 = fptosi <4 x float> %17 to <4 x i16>, !dbg !372
  %19 = select <4 x i1> %15, <4 x i16> splat (i16 32767), <4 x i16> %18, !dbg !373
  %20 = getelementptr inbounds nuw i16, ptr %1, i64 %10, !dbg !374
  store <4 x i16> %19, ptr %20, align 2, !dbg !375, !tbaa !330
  %21 = add nuw i64 %10, 4, !dbg !363
  %22 = icmp eq i64 %21, %8, !dbg !376
  br i1 %22, label %23, label %9, !dbg !376, !llvm.loop !377

23:                                               ; preds = %9
  %24 = icmp eq i64 %2, %8, !dbg !376
  br i1 %24, label %27, label %25, !dbg !376

25:                                               ; preds = %5, %23
  %26 = phi i64 [ 0, %5 ], [ %8, %23 ]
  br label %28, !dbg !378

27:                                               ; preds = %39, %23, %3
  ret void, !dbg !379

28:                                               ; preds = %25, %39
  %29 = phi i64 [ %42, %39 ], [ %26, %25 ]
    #dbg_value(i64 %29, !353, !DIExpression(), !359)
  %30 = getelementptr inbounds nuw float, ptr %0, i64 %29, !dbg !364
  %31 = load float, ptr %30, align 4, !dbg !364, !tbaa !365
  %32 = fmul float %31, 3.276700e+04, !dbg !367
  %33 = tail call float @llvm.rint.f32(float %32), !dbg !368
    #dbg_value(float %33, !355, !DIExpression(), !380)
  %34 = fcmp ogt float %33, 3.276700e+04, !dbg !369
  br i1 %34, label %39, label %35, !dbg !378

35:                                               ; preds = %28
  %36 = fcmp olt float %33, -3.276800e+04, !dbg !370
  %37 = select i1 %36, float -3.276800e+04, float %33, !dbg !371
  %38 = fptosi float %37 to i16, !dbg !372
  br label %39, !dbg !381

39:                                               ; preds = %28, %35
  %40 = phi i16 [ %38, %35 ], [ 32767, %28 ], !dbg !373
  %41 = getelementptr inbounds nuw i16, ptr %1, i64 %29, !dbg !374
  store i16 %40, ptr %41, align 2, !dbg !375, !tbaa !330
  %42 = add nuw i64 %29, 1, !dbg !363
    #dbg_value(i64 %42, !353, !DIExpression(), !359)
  %43 = icmp eq i64 %42, %2, !dbg !382
  br i1 %43, label %27, label %28, !dbg !376, !llvm.loop !383
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.rint.f32(float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @gate(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, float noundef %2, i64 noundef %3) local_unnamed_addr #1 !dbg !384 {
    #dbg_value(ptr %0, !390, !DIExpression(), !396)
    #dbg_value(ptr %1, !391, !DIExpression(), !396)
    #dbg_value(float %2, !392, !DIExpression(), !396)
    #dbg_value(i64 %3, !393, !DIExpression(), !396)
    #dbg_value(i64 0, !394, !DIExpression(), !397)
  %5 = icmp eq i64 %3, 0, !dbg !398
  br i1 %5, label %73, label %6, !dbg !400

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 8, !dbg !401
  br i1 %7, label %71, label %8, !dbg !401

8:                                                ; preds = %6
  %9 = and i64 %3, -8
  %10 = insertelement <4 x float> poison, float %2, i64 0
  %11 = shufflevector <4 x float> %10, <4 x float> poison, <4 x i32> zeroinitializer
  br label %12, !dbg !401

12:                                               ; preds = %66, %8
  %13 = phi i64 [ 0, %8 ], [ %67, %66 ], !dbg !402
  %14 = getelementptr inbounds nuw float, ptr %1, i64 %13, !dbg !403
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 16, !dbg !403
  %16 = load <4 x float>, ptr %14, align 4, !dbg !403, !tbaa !365
  %17 = load <4 x float>, ptr %15, align 4, !dbg !403, !tbaa !365
  %18 = fcmp ogt <4 x float> %16, %11, !dbg !405
  %19 = fcmp ogt <4 x float> %17, %11, !dbg !405
  %20 = extractelement <4 x i1> %18, i64 0, !dbg !405
  br i1 %20, label %21, label %24, !dbg !405

21:                                               ; preds = %12
  %22 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %23 = extractelement <4 x float> %16, i64 0, !dbg !407
  store float %23, ptr %22, align 4, !dbg !407, !tbaa !365
  br label %24, !dbg !405

24:                                               ; preds = %21, %12
  %25 = extractelement <4 x i1> %18, i64 1, !dbg !405
  br i1 %25, label %26, label %30, !dbg !405

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %28 = getelementptr inbounds nuw i8, ptr %27, i64 4, !dbg !406
  %29 = extractelement <4 x float> %16, i64 1, !dbg !407
  store float %29, ptr %28, align 4, !dbg !407, !tbaa !365
  br label %30, !dbg !405

30:                                               ; preds = %26, %24
  %31 = extractelement <4 x i1> %18, i64 2, !dbg !405
  br i1 %31, label %32, label %36, !dbg !405

32:                                               ; preds = %30
  %33 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 8, !dbg !406
  %35 = extractelement <4 x float> %16, i64 2, !dbg !407
  store float %35, ptr %34, align 4, !dbg !407, !tbaa !365
  br label %36, !dbg !405

36:                                               ; preds = %32, %30
  %37 = extractelement <4 x i1> %18, i64 3, !dbg !405
  br i1 %37, label %38, label %42, !dbg !405

38:                                               ; preds = %36
  %39 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 12, !dbg !406
  %41 = extractelement <4 x float> %16, i64 3, !dbg !407
  store float %41, ptr %40, align 4, !dbg !407, !tbaa !365
  br label %42, !dbg !405

42:                                               ; preds = %38, %36
  %43 = extractelement <4 x i1> %19, i64 0, !dbg !405
  br i1 %43, label %44, label %48, !dbg !405

44:                                               ; preds = %42
  %45 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %46 = getelementptr inbounds nuw i8, ptr %45, i64 16, !dbg !406
  %47 = extractelement <4 x float> %17, i64 0, !dbg !407
  store float %47, ptr %46, align 4, !dbg !407, !tbaa !365
  br label %48, !dbg !405

48:                                               ; preds = %44, %42
  %49 = extractelement <4 x i1> %19, i64 1, !dbg !405
  br i1 %49, label %50, label %54, !dbg !405

50:                                               ; preds = %48
  %51 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 20, !dbg !406
  %53 = extractelement <4 x float> %17, i64 1, !dbg !407
  store float %53, ptr %52, align 4, !dbg !407, !tbaa !365
  br label %54, !dbg !405

54:                                               ; preds = %50, %48
  %55 = extractelement <4 x i1> %19, i64 2, !dbg !405
  br i1 %55, label %56, label %60, !dbg !405

56:                                               ; preds = %54
  %57 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 24, !dbg !406
  %59 = extractelement <4 x float> %17, i64 2, !dbg !407
  store float %59, ptr %58, align 4, !dbg !407, !tbaa !365
  br label %60, !dbg !405

60:                                               ; preds = %56, %54
  %61 = extractelement <4 x i1> %19, i64 3, !dbg !405
  br i1 %61, label %62, label %66, !dbg !405

62:                                               ; preds = %60
  %63 = getelementptr inbounds nuw float, ptr %0, i64 %13, !dbg !406
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 28, !dbg !406
  %65 = extractelement <4 x float> %17, i64 3, !dbg !407
  store float %65, ptr %64, align 4, !dbg !407, !tbaa !365
  br label %66, !dbg !405

66:                                               ; preds = %62, %60
  %67 = add nuw i64 %13, 8, !dbg !402
  %68 = icmp eq i64 %67, %9, !dbg !408
  br i1 %68, label %69, label %12, !dbg !408, !llvm.loop !409

69:                                               ; preds = %66
  %70 = icmp eq i64 %3, %9, !dbg !408
  br i1 %70, label %73, label %71, !dbg !408

71:                                               ; preds = %6, %69
  %72 = phi i64 [ 0, %6 ], [ %9, %69 ]
  br label %74, !dbg !410

73:                                               ; preds = %81, %69, %4
  ret void, !dbg !411

74:                                               ; preds = %71, %81
  %75 = phi i64 [ %82, %81 ], [ %72, %71 ]
    #dbg_value(i64 %75, !394, !DIExpression(), !397)
  %76 = getelementptr inbounds nuw float, ptr %1, i64 %75, !dbg !403
  %77 = load float, ptr %76, align 4, !dbg !403, !tbaa !365
  %78 = fcmp ogt float %77, %2, !dbg !405
  br i1 %78, label %79, label %81, !dbg !410

79:                                               ; preds = %74
  %80 = getelementptr inbounds nuw float, ptr %0, i64 %75, !dbg !406
  store float %77, ptr %80, align 4, !dbg !407, !tbaa !365
  br label %81, !dbg !406

81:                                               ; preds = %74, %79
  %82 = add nuw i64 %75, 1, !dbg !402
    #dbg_value(i64 %82, !394, !DIExpression(), !397)
  %83 = icmp eq i64 %82, %3, !dbg !412
  br i1 %83, label %73, label %74, !dbg !408, !llvm.loop !413
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.sadd.sat.i16(i16, i16) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v2i64(<2 x i64>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i16> @llvm.abs.v16i16(<16 x i16>, i1 immarg) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v16i32(<16 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16>, <8 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16>, <4 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <4 x float> @llvm.rint.v4f32(<4 x float>) #3

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }

!llvm.dbg.cu = !{!19}
!llvm.module.flags = !{!39, !40, !41, !42, !43, !44, !45}
!llvm.ident = !{!46}
!llvm.errno.tbaa = !{!47}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "t", scope: !2, file: !3, line: 5, type: !34, isLocal: true, isDefinition: true)
!2 = distinct !DISubprogram(name: "b64_encode", scope: !3, file: !3, line: 4, type: !4, scopeLine: 4, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !22, keyInstructions: true)
!3 = !DIFile(filename: "./plain.c", directory: ".", checksumkind: CSK_MD5, checksum: "0b15663ee76c11bdeab630c4774b242d")
!4 = !DISubroutineType(types: !5)
!5 = !{null, !6, !14, !17}
!6 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !7)
!7 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !8, size: 64)
!8 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !9)
!9 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint8_t", file: !10, line: 24, baseType: !11)
!10 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/stdint-uintn.h", directory: "", checksumkind: CSK_MD5, checksum: "2bf2ae53c58c01b1a1b9383b5195125c")
!11 = !DIDerivedType(tag: DW_TAG_typedef, name: "__uint8_t", file: !12, line: 38, baseType: !13)
!12 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/types.h", directory: "", checksumkind: CSK_MD5, checksum: "d108b5f93a74c50510d7d9bc0ab36df9")
!13 = !DIBasicType(name: "unsigned char", size: 8, encoding: DW_ATE_unsigned_char)
!14 = !DIDerivedType(tag: DW_TAG_typedef, name: "size_t", file: !15, line: 18, baseType: !16)
!15 = !DIFile(filename: "/usr/lib/llvm-22/lib/clang/22/include/__stddef_size_t.h", directory: "", checksumkind: CSK_MD5, checksum: "2c44e821a2b1951cde2eb0fb2e656867")
!16 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!17 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !18)
!18 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !9, size: 64)
!19 = distinct !DICompileUnit(language: DW_LANG_C11, file: !20, producer: "Debian clang version 22.1.8 (1~deb12u1)", isOptimized: true, runtimeVersion: 0, emissionKind: FullDebug, globals: !21, splitDebugInlining: false, nameTableKind: None)
!20 = !DIFile(filename: "plain.c", directory: ".", checksumkind: CSK_MD5, checksum: "0b15663ee76c11bdeab630c4774b242d")
!21 = !{!0}
!22 = !{!23, !24, !25, !26, !28}
!23 = !DILocalVariable(name: "s", arg: 1, scope: !2, file: !3, line: 4, type: !6)
!24 = !DILocalVariable(name: "n", arg: 2, scope: !2, file: !3, line: 4, type: !14)
!25 = !DILocalVariable(name: "d", arg: 3, scope: !2, file: !3, line: 4, type: !17)
!26 = !DILocalVariable(name: "i", scope: !27, file: !3, line: 6, type: !14)
!27 = distinct !DILexicalBlock(scope: !2, file: !3, line: 6, column: 3)
!28 = !DILocalVariable(name: "v", scope: !29, file: !3, line: 6, type: !31)
!29 = distinct !DILexicalBlock(scope: !30, file: !3, line: 6, column: 26)
!30 = distinct !DILexicalBlock(scope: !27, file: !3, line: 6, column: 3)
!31 = !DIDerivedType(tag: DW_TAG_typedef, name: "uint32_t", file: !10, line: 26, baseType: !32)
!32 = !DIDerivedType(tag: DW_TAG_typedef, name: "__uint32_t", file: !12, line: 42, baseType: !33)
!33 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!34 = !DICompositeType(tag: DW_TAG_array_type, baseType: !35, size: 520, elements: !37)
!35 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !36)
!36 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!37 = !{!38}
!38 = !DISubrange(count: 65)
!39 = !{i32 7, !"Dwarf Version", i32 5}
!40 = !{i32 2, !"Debug Info Version", i32 3}
!41 = !{i32 1, !"wchar_size", i32 4}
!42 = !{i32 8, !"PIC Level", i32 2}
!43 = !{i32 7, !"PIE Level", i32 2}
!44 = !{i32 7, !"uwtable", i32 2}
!45 = !{i32 7, !"debug-info-assignment-tracking", i1 true}
!46 = !{!"Debian clang version 22.1.8 (1~deb12u1)"}
!47 = !{!48, !48, i64 0}
!48 = !{!"int", !49, i64 0}
!49 = !{!"omnipotent char", !50, i64 0}
!50 = !{!"Simple C/C++ TBAA"}
!51 = distinct !DISubprogram(name: "count_quotes", scope: !3, file: !3, line: 3, type: !52, scopeLine: 3, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !54, keyInstructions: true)
!52 = !DISubroutineType(types: !53)
!53 = !{!14, !7, !14}
!54 = !{!55, !56, !57, !58}
!55 = !DILocalVariable(name: "p", arg: 1, scope: !51, file: !3, line: 3, type: !7)
!56 = !DILocalVariable(name: "n", arg: 2, scope: !51, file: !3, line: 3, type: !14)
!57 = !DILocalVariable(name: "c", scope: !51, file: !3, line: 3, type: !14)
!58 = !DILocalVariable(name: "i", scope: !59, file: !3, line: 3, type: !14)
!59 = distinct !DILexicalBlock(scope: !51, file: !3, line: 3, column: 59)
!60 = !DILocation(line: 0, scope: !51)
!61 = !DILocation(line: 0, scope: !59)
!62 = !DILocation(line: 3, column: 75, scope: !63, atomGroup: 17, atomRank: 1)
!63 = distinct !DILexicalBlock(scope: !59, file: !3, line: 3, column: 59)
!64 = !DILocation(line: 3, column: 59, scope: !59, atomGroup: 18, atomRank: 1)
!65 = !DILocation(line: 3, column: 59, scope: !59)
!66 = !DILocation(line: 3, column: 79, scope: !63, atomGroup: 6, atomRank: 2)
!67 = !DILocation(line: 3, column: 85, scope: !63)
!68 = !{!49, !49, i64 0}
!69 = !DILocation(line: 3, column: 89, scope: !63)
!70 = !DILocation(line: 3, column: 83, scope: !63, atomGroup: 5, atomRank: 2)
!71 = !DILocation(line: 3, column: 59, scope: !59, atomGroup: 4, atomRank: 1)
!72 = distinct !{!72, !73, !74, !75}
!73 = !{!"llvm.loop.mustprogress"}
!74 = !{!"llvm.loop.isvectorized", i32 1}
!75 = !{!"llvm.loop.unroll.runtime.disable"}
!76 = !DILocation(line: 3, scope: !51, atomGroup: 1, atomRank: 1)
!77 = !DILocation(line: 3, column: 95, scope: !51, atomGroup: 9, atomRank: 1)
!78 = !DILocation(line: 3, column: 75, scope: !63, atomGroup: 3, atomRank: 1)
!79 = distinct !{!79, !73, !75, !74}
!80 = !DILocation(line: 0, scope: !2)
!81 = !DILocation(line: 0, scope: !27)
!82 = !DILocation(line: 6, column: 19, scope: !30, atomGroup: 19, atomRank: 1)
!83 = !DILocation(line: 6, column: 3, scope: !27, atomGroup: 20, atomRank: 1)
!84 = !DILocation(line: 6, column: 145, scope: !2, atomGroup: 11, atomRank: 1)
!85 = !DILocation(line: 6, column: 41, scope: !29)
!86 = !DILocation(line: 6, column: 38, scope: !29)
!87 = !DILocation(line: 6, column: 44, scope: !29)
!88 = !DILocation(line: 6, column: 49, scope: !29)
!89 = !DILocation(line: 6, column: 57, scope: !29)
!90 = !DILocation(line: 6, column: 61, scope: !29)
!91 = !DILocation(line: 6, column: 60, scope: !29, atomGroup: 4, atomRank: 2)
!92 = !DILocation(line: 0, scope: !29)
!93 = !DILocation(line: 6, column: 80, scope: !29)
!94 = !DILocation(line: 6, column: 77, scope: !29)
!95 = !DILocation(line: 6, column: 77, scope: !29, atomGroup: 5, atomRank: 2)
!96 = !DILocation(line: 6, column: 73, scope: !29)
!97 = !DILocation(line: 6, column: 70, scope: !29)
!98 = !DILocation(line: 6, column: 76, scope: !29, atomGroup: 5, atomRank: 1)
!99 = !DILocation(line: 6, column: 98, scope: !29)
!100 = !DILocation(line: 6, column: 102, scope: !29)
!101 = !DILocation(line: 6, column: 95, scope: !29)
!102 = !DILocation(line: 6, column: 95, scope: !29, atomGroup: 6, atomRank: 2)
!103 = !DILocation(line: 6, column: 86, scope: !29)
!104 = !DILocation(line: 6, column: 94, scope: !29, atomGroup: 6, atomRank: 1)
!105 = !DILocation(line: 6, column: 119, scope: !29)
!106 = !DILocation(line: 6, column: 122, scope: !29)
!107 = !DILocation(line: 6, column: 116, scope: !29)
!108 = !DILocation(line: 6, column: 116, scope: !29, atomGroup: 7, atomRank: 2)
!109 = !DILocation(line: 6, column: 107, scope: !29)
!110 = !DILocation(line: 6, column: 115, scope: !29, atomGroup: 7, atomRank: 1)
!111 = !DILocation(line: 6, column: 139, scope: !29)
!112 = !DILocation(line: 6, column: 136, scope: !29)
!113 = !DILocation(line: 6, column: 136, scope: !29, atomGroup: 8, atomRank: 2)
!114 = !DILocation(line: 6, column: 127, scope: !29)
!115 = !DILocation(line: 6, column: 135, scope: !29, atomGroup: 8, atomRank: 1)
!116 = !DILocation(line: 6, column: 23, scope: !30, atomGroup: 9, atomRank: 2)
!117 = !DILocation(line: 6, column: 19, scope: !30, atomGroup: 2, atomRank: 1)
!118 = !DILocation(line: 6, column: 3, scope: !27, atomGroup: 3, atomRank: 1)
!119 = distinct !{!119, !120, !121, !73}
!120 = !DILocation(line: 6, column: 3, scope: !27)
!121 = !DILocation(line: 6, column: 144, scope: !27)
!122 = distinct !DISubprogram(name: "rgb_grey", scope: !3, file: !3, line: 7, type: !123, scopeLine: 7, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !125, keyInstructions: true)
!123 = !DISubroutineType(types: !124)
!124 = !{null, !6, !17, !14}
!125 = !{!126, !127, !128, !129}
!126 = !DILocalVariable(name: "s", arg: 1, scope: !122, file: !3, line: 7, type: !6)
!127 = !DILocalVariable(name: "d", arg: 2, scope: !122, file: !3, line: 7, type: !17)
!128 = !DILocalVariable(name: "n", arg: 3, scope: !122, file: !3, line: 7, type: !14)
!129 = !DILocalVariable(name: "i", scope: !130, file: !3, line: 8, type: !14)
!130 = distinct !DILexicalBlock(scope: !122, file: !3, line: 8, column: 3)
!131 = !DILocation(line: 0, scope: !122)
!132 = !DILocation(line: 0, scope: !130)
!133 = !DILocation(line: 8, column: 19, scope: !134, atomGroup: 21, atomRank: 1)
!134 = distinct !DILexicalBlock(scope: !130, file: !3, line: 8, column: 3)
!135 = !DILocation(line: 8, column: 3, scope: !130, atomGroup: 22, atomRank: 1)
!136 = !DILocation(line: 8, column: 3, scope: !130)
!137 = !DILocation(line: 8, column: 23, scope: !134, atomGroup: 5, atomRank: 2)
!138 = !DILocation(line: 9, column: 17, scope: !134)
!139 = !DILocation(line: 9, column: 14, scope: !134)
!140 = !DILocation(line: 9, column: 13, scope: !134)
!141 = !DILocation(line: 9, column: 25, scope: !134)
!142 = !DILocation(line: 9, column: 24, scope: !134)
!143 = !DILocation(line: 9, column: 37, scope: !134)
!144 = !DILocation(line: 9, column: 36, scope: !134)
!145 = !DILocation(line: 9, column: 20, scope: !134)
!146 = !DILocation(line: 9, column: 33, scope: !134)
!147 = !DILocation(line: 9, column: 45, scope: !134)
!148 = !DILocation(line: 9, column: 50, scope: !134, atomGroup: 4, atomRank: 3)
!149 = !DILocation(line: 9, column: 10, scope: !134, atomGroup: 4, atomRank: 2)
!150 = !DILocation(line: 9, column: 5, scope: !134)
!151 = !DILocation(line: 9, column: 9, scope: !134, atomGroup: 4, atomRank: 1)
!152 = !DILocation(line: 8, column: 3, scope: !130, atomGroup: 3, atomRank: 1)
!153 = distinct !{!153, !73, !74, !75}
!154 = !{!"branch_weights", i32 4, i32 12}
!155 = distinct !{!155, !73, !74, !75}
!156 = !DILocation(line: 10, column: 1, scope: !122, atomGroup: 7, atomRank: 1)
!157 = !DILocation(line: 8, column: 19, scope: !134, atomGroup: 2, atomRank: 1)
!158 = distinct !{!158, !73, !75, !74}
!159 = distinct !DISubprogram(name: "alpha_blend", scope: !3, file: !3, line: 11, type: !160, scopeLine: 11, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !162, keyInstructions: true)
!160 = !DISubroutineType(types: !161)
!161 = !{null, !17, !6, !6, !14}
!162 = !{!163, !164, !165, !166, !167, !169}
!163 = !DILocalVariable(name: "d", arg: 1, scope: !159, file: !3, line: 11, type: !17)
!164 = !DILocalVariable(name: "s", arg: 2, scope: !159, file: !3, line: 11, type: !6)
!165 = !DILocalVariable(name: "a", arg: 3, scope: !159, file: !3, line: 11, type: !6)
!166 = !DILocalVariable(name: "n", arg: 4, scope: !159, file: !3, line: 11, type: !14)
!167 = !DILocalVariable(name: "i", scope: !168, file: !3, line: 12, type: !14)
!168 = distinct !DILexicalBlock(scope: !159, file: !3, line: 12, column: 3)
!169 = !DILocalVariable(name: "v", scope: !170, file: !3, line: 13, type: !33)
!170 = distinct !DILexicalBlock(scope: !171, file: !3, line: 12, column: 26)
!171 = distinct !DILexicalBlock(scope: !168, file: !3, line: 12, column: 3)
!172 = !DILocation(line: 0, scope: !159)
!173 = !DILocation(line: 0, scope: !168)
!174 = !DILocation(line: 12, column: 19, scope: !171, atomGroup: 23, atomRank: 1)
!175 = !DILocation(line: 12, column: 3, scope: !168, atomGroup: 24, atomRank: 1)
!176 = !DILocation(line: 12, column: 3, scope: !168)
!177 = !DILocation(line: 12, column: 23, scope: !171, atomGroup: 6, atomRank: 2)
!178 = !DILocation(line: 13, column: 16, scope: !170)
!179 = !DILocation(line: 13, column: 21, scope: !170)
!180 = !DILocation(line: 13, column: 20, scope: !170)
!181 = !DILocation(line: 13, column: 26, scope: !170)
!182 = !DILocation(line: 13, column: 35, scope: !170)
!183 = !DILocation(line: 13, column: 30, scope: !170)
!184 = !DILocation(line: 13, column: 25, scope: !170, atomGroup: 4, atomRank: 2)
!185 = !DILocation(line: 14, column: 11, scope: !170, atomGroup: 5, atomRank: 3)
!186 = !DILocation(line: 14, column: 10, scope: !170, atomGroup: 5, atomRank: 2)
!187 = !DILocation(line: 14, column: 9, scope: !170, atomGroup: 5, atomRank: 1)
!188 = !DILocation(line: 12, column: 3, scope: !168, atomGroup: 3, atomRank: 1)
!189 = distinct !{!189, !73, !74, !75}
!190 = distinct !{!190, !73, !74, !75}
!191 = !DILocation(line: 16, column: 1, scope: !159, atomGroup: 8, atomRank: 1)
!192 = !DILocation(line: 0, scope: !170)
!193 = !DILocation(line: 12, column: 19, scope: !171, atomGroup: 2, atomRank: 1)
!194 = distinct !{!194, !73, !75, !74}
!195 = distinct !DISubprogram(name: "sad16", scope: !3, file: !3, line: 17, type: !196, scopeLine: 17, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !199, keyInstructions: true)
!196 = !DISubroutineType(types: !197)
!197 = !{!198, !7, !7, !198}
!198 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!199 = !{!200, !201, !202, !203, !204, !206}
!200 = !DILocalVariable(name: "a", arg: 1, scope: !195, file: !3, line: 17, type: !7)
!201 = !DILocalVariable(name: "b", arg: 2, scope: !195, file: !3, line: 17, type: !7)
!202 = !DILocalVariable(name: "st", arg: 3, scope: !195, file: !3, line: 17, type: !198)
!203 = !DILocalVariable(name: "s", scope: !195, file: !3, line: 17, type: !198)
!204 = !DILocalVariable(name: "y", scope: !205, file: !3, line: 17, type: !198)
!205 = distinct !DILexicalBlock(scope: !195, file: !3, line: 17, column: 61)
!206 = !DILocalVariable(name: "x", scope: !207, file: !3, line: 17, type: !198)
!207 = distinct !DILexicalBlock(scope: !208, file: !3, line: 17, column: 94)
!208 = distinct !DILexicalBlock(scope: !205, file: !3, line: 17, column: 61)
!209 = !DILocation(line: 0, scope: !195)
!210 = !DILocation(line: 0, scope: !205)
!211 = !DILocation(line: 17, column: 61, scope: !205, atomGroup: 28, atomRank: 1)
!212 = !DILocation(line: 0, scope: !207)
!213 = !DILocation(line: 17, column: 132, scope: !214)
!214 = distinct !DILexicalBlock(scope: !207, file: !3, line: 17, column: 94)
!215 = !DILocation(line: 17, column: 137, scope: !214)
!216 = !DILocation(line: 17, column: 136, scope: !214)
!217 = !DILocation(line: 17, column: 118, scope: !214)
!218 = !DILocation(line: 17, column: 116, scope: !214, atomGroup: 85, atomRank: 2)
!219 = !DILocation(line: 17, column: 116, scope: !214, atomGroup: 8, atomRank: 2)
!220 = !DILocation(line: 17, column: 79, scope: !208, atomGroup: 11, atomRank: 2)
!221 = !DILocation(line: 17, column: 83, scope: !208, atomGroup: 12, atomRank: 2)
!222 = !DILocation(line: 17, column: 89, scope: !208, atomGroup: 13, atomRank: 2)
!223 = !DILocation(line: 17, column: 74, scope: !208, atomGroup: 3, atomRank: 1)
!224 = !DILocation(line: 17, column: 61, scope: !205, atomGroup: 4, atomRank: 1)
!225 = distinct !{!225, !226, !227, !73}
!226 = !DILocation(line: 17, column: 61, scope: !205)
!227 = !DILocation(line: 17, column: 141, scope: !205)
!228 = !DILocation(line: 17, column: 143, scope: !195, atomGroup: 16, atomRank: 1)
!229 = distinct !DISubprogram(name: "dot_i8", scope: !3, file: !3, line: 18, type: !230, scopeLine: 18, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !238, keyInstructions: true)
!230 = !DISubroutineType(types: !231)
!231 = !{!198, !232, !232, !198}
!232 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !233, size: 64)
!233 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !234)
!234 = !DIDerivedType(tag: DW_TAG_typedef, name: "int8_t", file: !235, line: 24, baseType: !236)
!235 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/stdint-intn.h", directory: "", checksumkind: CSK_MD5, checksum: "55bcbdc3159515ebd91d351a70d505f4")
!236 = !DIDerivedType(tag: DW_TAG_typedef, name: "__int8_t", file: !12, line: 37, baseType: !237)
!237 = !DIBasicType(name: "signed char", size: 8, encoding: DW_ATE_signed_char)
!238 = !{!239, !240, !241, !242, !243}
!239 = !DILocalVariable(name: "a", arg: 1, scope: !229, file: !3, line: 18, type: !232)
!240 = !DILocalVariable(name: "b", arg: 2, scope: !229, file: !3, line: 18, type: !232)
!241 = !DILocalVariable(name: "n", arg: 3, scope: !229, file: !3, line: 18, type: !198)
!242 = !DILocalVariable(name: "s", scope: !229, file: !3, line: 19, type: !198)
!243 = !DILocalVariable(name: "i", scope: !244, file: !3, line: 20, type: !198)
!244 = distinct !DILexicalBlock(scope: !229, file: !3, line: 20, column: 3)
!245 = !DILocation(line: 0, scope: !229)
!246 = !DILocation(line: 0, scope: !244)
!247 = !DILocation(line: 20, column: 16, scope: !248, atomGroup: 89, atomRank: 1)
!248 = distinct !DILexicalBlock(scope: !244, file: !3, line: 20, column: 3)
!249 = !DILocation(line: 20, column: 3, scope: !244, atomGroup: 90, atomRank: 1)
!250 = !DILocation(line: 20, column: 16, scope: !248, atomGroup: 3, atomRank: 1)
!251 = !DILocation(line: 20, column: 3, scope: !244)
!252 = !DILocation(line: 20, column: 20, scope: !248, atomGroup: 6, atomRank: 2)
!253 = !DILocation(line: 21, column: 8, scope: !248)
!254 = !DILocation(line: 21, column: 13, scope: !248)
!255 = !DILocation(line: 21, column: 12, scope: !248)
!256 = !DILocation(line: 21, column: 6, scope: !248, atomGroup: 5, atomRank: 2)
!257 = !DILocation(line: 20, column: 3, scope: !244, atomGroup: 4, atomRank: 1)
!258 = distinct !{!258, !73, !74, !75}
!259 = !DILocation(line: 22, column: 3, scope: !229, atomGroup: 9, atomRank: 1)
!260 = distinct !{!260, !73, !75, !74}
!261 = distinct !DISubprogram(name: "adler", scope: !3, file: !3, line: 24, type: !262, scopeLine: 24, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !264, keyInstructions: true)
!262 = !DISubroutineType(types: !263)
!263 = !{!31, !7, !14}
!264 = !{!265, !266, !267, !268, !269}
!265 = !DILocalVariable(name: "p", arg: 1, scope: !261, file: !3, line: 24, type: !7)
!266 = !DILocalVariable(name: "n", arg: 2, scope: !261, file: !3, line: 24, type: !14)
!267 = !DILocalVariable(name: "a", scope: !261, file: !3, line: 24, type: !31)
!268 = !DILocalVariable(name: "b", scope: !261, file: !3, line: 24, type: !31)
!269 = !DILocalVariable(name: "i", scope: !270, file: !3, line: 24, type: !14)
!270 = distinct !DILexicalBlock(scope: !261, file: !3, line: 24, column: 60)
!271 = !DILocation(line: 0, scope: !261)
!272 = !DILocation(line: 0, scope: !270)
!273 = !DILocation(line: 24, column: 76, scope: !274, atomGroup: 91, atomRank: 1)
!274 = distinct !DILexicalBlock(scope: !270, file: !3, line: 24, column: 60)
!275 = !DILocation(line: 24, column: 60, scope: !270, atomGroup: 92, atomRank: 1)
!276 = !DILocation(line: 24, column: 60, scope: !270)
!277 = !DILocation(line: 24, column: 60, scope: !270, atomGroup: 5, atomRank: 1)
!278 = !DILocation(line: 24, column: 87, scope: !279)
!279 = distinct !DILexicalBlock(scope: !274, file: !3, line: 24, column: 83)
!280 = !DILocation(line: 24, column: 85, scope: !279, atomGroup: 99, atomRank: 2)
!281 = !DILocation(line: 24, column: 93, scope: !279, atomGroup: 100, atomRank: 2)
!282 = !DILocation(line: 24, column: 80, scope: !274, atomGroup: 101, atomRank: 2)
!283 = !DILocation(line: 24, column: 60, scope: !270, atomGroup: 103, atomRank: 1)
!284 = distinct !{!284, !285}
!285 = !{!"llvm.loop.unroll.disable"}
!286 = !DILocation(line: 24, column: 85, scope: !279, atomGroup: 6, atomRank: 2)
!287 = !DILocation(line: 24, column: 93, scope: !279, atomGroup: 7, atomRank: 2)
!288 = !DILocation(line: 24, column: 106, scope: !261)
!289 = !DILocation(line: 24, column: 112, scope: !261)
!290 = !DILocation(line: 24, column: 118, scope: !261)
!291 = !DILocation(line: 24, column: 116, scope: !261, atomGroup: 11, atomRank: 2)
!292 = !DILocation(line: 24, column: 98, scope: !261, atomGroup: 11, atomRank: 1)
!293 = !DILocation(line: 24, column: 85, scope: !279, atomGroup: 104, atomRank: 2)
!294 = !DILocation(line: 24, column: 93, scope: !279, atomGroup: 105, atomRank: 2)
!295 = !DILocation(line: 24, column: 85, scope: !279, atomGroup: 109, atomRank: 2)
!296 = !DILocation(line: 24, column: 93, scope: !279, atomGroup: 110, atomRank: 2)
!297 = !DILocation(line: 24, column: 85, scope: !279, atomGroup: 114, atomRank: 2)
!298 = !DILocation(line: 24, column: 93, scope: !279, atomGroup: 115, atomRank: 2)
!299 = !DILocation(line: 24, column: 80, scope: !274, atomGroup: 116, atomRank: 2)
!300 = !DILocation(line: 24, column: 60, scope: !270, atomGroup: 118, atomRank: 1)
!301 = distinct !{!301, !276, !302, !73}
!302 = !DILocation(line: 24, column: 97, scope: !270)
!303 = distinct !DISubprogram(name: "mix_sat", scope: !3, file: !3, line: 25, type: !304, scopeLine: 25, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !314, keyInstructions: true)
!304 = !DISubroutineType(types: !305)
!305 = !{null, !306, !311, !14}
!306 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !307)
!307 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !308, size: 64)
!308 = !DIDerivedType(tag: DW_TAG_typedef, name: "int16_t", file: !235, line: 25, baseType: !309)
!309 = !DIDerivedType(tag: DW_TAG_typedef, name: "__int16_t", file: !12, line: 39, baseType: !310)
!310 = !DIBasicType(name: "short", size: 16, encoding: DW_ATE_signed)
!311 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !312)
!312 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !313, size: 64)
!313 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !308)
!314 = !{!315, !316, !317, !318, !320}
!315 = !DILocalVariable(name: "d", arg: 1, scope: !303, file: !3, line: 25, type: !306)
!316 = !DILocalVariable(name: "s", arg: 2, scope: !303, file: !3, line: 25, type: !311)
!317 = !DILocalVariable(name: "n", arg: 3, scope: !303, file: !3, line: 25, type: !14)
!318 = !DILocalVariable(name: "i", scope: !319, file: !3, line: 25, type: !14)
!319 = distinct !DILexicalBlock(scope: !303, file: !3, line: 25, column: 70)
!320 = !DILocalVariable(name: "v", scope: !321, file: !3, line: 25, type: !198)
!321 = distinct !DILexicalBlock(scope: !322, file: !3, line: 25, column: 93)
!322 = distinct !DILexicalBlock(scope: !319, file: !3, line: 25, column: 70)
!323 = !DILocation(line: 0, scope: !303)
!324 = !DILocation(line: 0, scope: !319)
!325 = !DILocation(line: 25, column: 86, scope: !322, atomGroup: 93, atomRank: 1)
!326 = !DILocation(line: 25, column: 70, scope: !319, atomGroup: 94, atomRank: 1)
!327 = !DILocation(line: 25, column: 70, scope: !319)
!328 = !DILocation(line: 25, column: 90, scope: !322, atomGroup: 8, atomRank: 2)
!329 = !DILocation(line: 25, column: 100, scope: !321)
!330 = !{!331, !331, i64 0}
!331 = !{!"short", !49, i64 0}
!332 = !DILocation(line: 25, column: 105, scope: !321)
!333 = !DILocation(line: 25, column: 115, scope: !321, atomGroup: 6, atomRank: 1)
!334 = !DILocation(line: 25, column: 114, scope: !321, atomGroup: 5, atomRank: 1)
!335 = !DILocation(line: 25, column: 70, scope: !319, atomGroup: 3, atomRank: 1)
!336 = distinct !{!336, !73, !74, !75}
!337 = distinct !{!337, !73, !74, !75}
!338 = !DILocation(line: 25, column: 148, scope: !303, atomGroup: 10, atomRank: 1)
!339 = !DILocation(line: 0, scope: !321)
!340 = !DILocation(line: 25, column: 86, scope: !322, atomGroup: 2, atomRank: 1)
!341 = distinct !{!341, !73, !75, !74}
!342 = distinct !DISubprogram(name: "f32_to_s16", scope: !3, file: !3, line: 26, type: !343, scopeLine: 26, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !349, keyInstructions: true)
!343 = !DISubroutineType(types: !344)
!344 = !{null, !345, !306, !14}
!345 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !346)
!346 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !347, size: 64)
!347 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !348)
!348 = !DIBasicType(name: "float", size: 32, encoding: DW_ATE_float)
!349 = !{!350, !351, !352, !353, !355}
!350 = !DILocalVariable(name: "s", arg: 1, scope: !342, file: !3, line: 26, type: !345)
!351 = !DILocalVariable(name: "d", arg: 2, scope: !342, file: !3, line: 26, type: !306)
!352 = !DILocalVariable(name: "n", arg: 3, scope: !342, file: !3, line: 26, type: !14)
!353 = !DILocalVariable(name: "i", scope: !354, file: !3, line: 26, type: !14)
!354 = distinct !DILexicalBlock(scope: !342, file: !3, line: 26, column: 71)
!355 = !DILocalVariable(name: "v", scope: !356, file: !3, line: 26, type: !348)
!356 = distinct !DILexicalBlock(scope: !357, file: !3, line: 26, column: 94)
!357 = distinct !DILexicalBlock(scope: !354, file: !3, line: 26, column: 71)
!358 = !DILocation(line: 0, scope: !342)
!359 = !DILocation(line: 0, scope: !354)
!360 = !DILocation(line: 26, column: 87, scope: !357, atomGroup: 95, atomRank: 1)
!361 = !DILocation(line: 26, column: 71, scope: !354, atomGroup: 96, atomRank: 1)
!362 = !DILocation(line: 26, column: 71, scope: !354)
!363 = !DILocation(line: 26, column: 91, scope: !357, atomGroup: 8, atomRank: 2)
!364 = !DILocation(line: 26, column: 119, scope: !356)
!365 = !{!366, !366, i64 0}
!366 = !{!"float", !49, i64 0}
!367 = !DILocation(line: 26, column: 123, scope: !356)
!368 = !DILocation(line: 26, column: 103, scope: !356, atomGroup: 4, atomRank: 2)
!369 = !DILocation(line: 26, column: 139, scope: !356, atomGroup: 6, atomRank: 2)
!370 = !DILocation(line: 26, column: 157, scope: !356, atomGroup: 7, atomRank: 2)
!371 = !DILocation(line: 26, column: 156, scope: !356, atomGroup: 7, atomRank: 1)
!372 = !DILocation(line: 26, column: 138, scope: !356, atomGroup: 5, atomRank: 2)
!373 = !DILocation(line: 26, column: 138, scope: !356, atomGroup: 5, atomRank: 3)
!374 = !DILocation(line: 26, column: 133, scope: !356)
!375 = !DILocation(line: 26, column: 137, scope: !356, atomGroup: 5, atomRank: 1)
!376 = !DILocation(line: 26, column: 71, scope: !354, atomGroup: 3, atomRank: 1)
!377 = distinct !{!377, !73, !74, !75}
!378 = !DILocation(line: 26, column: 138, scope: !356, atomGroup: 6, atomRank: 1)
!379 = !DILocation(line: 26, column: 179, scope: !342, atomGroup: 10, atomRank: 1)
!380 = !DILocation(line: 0, scope: !356)
!381 = !DILocation(line: 26, column: 138, scope: !356)
!382 = !DILocation(line: 26, column: 87, scope: !357, atomGroup: 2, atomRank: 1)
!383 = distinct !{!383, !73, !75, !74}
!384 = distinct !DISubprogram(name: "gate", scope: !3, file: !3, line: 27, type: !385, scopeLine: 27, flags: DIFlagPrototyped | DIFlagAllCallsDescribed, spFlags: DISPFlagDefinition | DISPFlagOptimized, unit: !19, retainedNodes: !389, keyInstructions: true)
!385 = !DISubroutineType(types: !386)
!386 = !{null, !387, !345, !348, !14}
!387 = !DIDerivedType(tag: DW_TAG_restrict_type, baseType: !388)
!388 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !348, size: 64)
!389 = !{!390, !391, !392, !393, !394}
!390 = !DILocalVariable(name: "d", arg: 1, scope: !384, file: !3, line: 27, type: !387)
!391 = !DILocalVariable(name: "s", arg: 2, scope: !384, file: !3, line: 27, type: !345)
!392 = !DILocalVariable(name: "t", arg: 3, scope: !384, file: !3, line: 27, type: !348)
!393 = !DILocalVariable(name: "n", arg: 4, scope: !384, file: !3, line: 27, type: !14)
!394 = !DILocalVariable(name: "i", scope: !395, file: !3, line: 27, type: !14)
!395 = distinct !DILexicalBlock(scope: !384, file: !3, line: 27, column: 71)
!396 = !DILocation(line: 0, scope: !384)
!397 = !DILocation(line: 0, scope: !395)
!398 = !DILocation(line: 27, column: 87, scope: !399, atomGroup: 97, atomRank: 1)
!399 = distinct !DILexicalBlock(scope: !395, file: !3, line: 27, column: 71)
!400 = !DILocation(line: 27, column: 71, scope: !395, atomGroup: 98, atomRank: 1)
!401 = !DILocation(line: 27, column: 71, scope: !395)
!402 = !DILocation(line: 27, column: 91, scope: !399, atomGroup: 6, atomRank: 2)
!403 = !DILocation(line: 27, column: 97, scope: !404)
!404 = distinct !DILexicalBlock(scope: !399, file: !3, line: 27, column: 97)
!405 = !DILocation(line: 27, column: 101, scope: !404, atomGroup: 4, atomRank: 2)
!406 = !DILocation(line: 27, column: 104, scope: !404)
!407 = !DILocation(line: 27, column: 108, scope: !404, atomGroup: 5, atomRank: 1)
!408 = !DILocation(line: 27, column: 71, scope: !395, atomGroup: 3, atomRank: 1)
!409 = distinct !{!409, !73, !74, !75}
!410 = !DILocation(line: 27, column: 101, scope: !404, atomGroup: 4, atomRank: 1)
!411 = !DILocation(line: 27, column: 114, scope: !384, atomGroup: 8, atomRank: 1)
!412 = !DILocation(line: 27, column: 87, scope: !399, atomGroup: 2, atomRank: 1)
!413 = distinct !{!413, !73, !75, !74}
