; ModuleID = './plain.c'
source_filename = "./plain.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@b64_encode.t = internal unnamed_addr constant [65 x i8] c"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\00", align 16

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i64 @count_quotes(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %31, label %4

4:                                                ; preds = %2
  %5 = icmp ult i64 %1, 4
  br i1 %5, label %28, label %6

6:                                                ; preds = %4
  %7 = and i64 %1, -4
  br label %8

8:                                                ; preds = %8, %6
  %9 = phi i64 [ 0, %6 ], [ %22, %8 ]
  %10 = phi <2 x i64> [ zeroinitializer, %6 ], [ %20, %8 ]
  %11 = phi <2 x i64> [ zeroinitializer, %6 ], [ %21, %8 ]
  %12 = getelementptr inbounds nuw i8, ptr %0, i64 %9
  %13 = getelementptr inbounds nuw i8, ptr %12, i64 2
  %14 = load <2 x i8>, ptr %12, align 1, !tbaa !9
  %15 = load <2 x i8>, ptr %13, align 1, !tbaa !9
  %16 = icmp eq <2 x i8> %14, splat (i8 34)
  %17 = icmp eq <2 x i8> %15, splat (i8 34)
  %18 = zext <2 x i1> %16 to <2 x i64>
  %19 = zext <2 x i1> %17 to <2 x i64>
  %20 = add <2 x i64> %10, %18
  %21 = add <2 x i64> %11, %19
  %22 = add nuw i64 %9, 4
  %23 = icmp eq i64 %22, %7
  br i1 %23, label %24, label %8, !llvm.loop !10

24:                                               ; preds = %8
  %25 = add <2 x i64> %21, %20
  %26 = tail call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %25)
  %27 = icmp eq i64 %1, %7
  br i1 %27, label %31, label %28

28:                                               ; preds = %4, %24
  %29 = phi i64 [ 0, %4 ], [ %7, %24 ]
  %30 = phi i64 [ 0, %4 ], [ %26, %24 ]
  br label %33

31:                                               ; preds = %33, %24, %2
  %32 = phi i64 [ 0, %2 ], [ %26, %24 ], [ %40, %33 ]
  ret i64 %32

33:                                               ; preds = %28, %33
  %34 = phi i64 [ %41, %33 ], [ %29, %28 ]
  %35 = phi i64 [ %40, %33 ], [ %30, %28 ]
  %36 = getelementptr inbounds nuw i8, ptr %0, i64 %34
  %37 = load i8, ptr %36, align 1, !tbaa !9
  %38 = icmp eq i8 %37, 34
  %39 = zext i1 %38 to i64
  %40 = add i64 %35, %39
  %41 = add nuw i64 %34, 1
  %42 = icmp eq i64 %41, %1
  br i1 %42, label %31, label %33, !llvm.loop !14
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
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
  br i1 %46, label %5, label %6, !llvm.loop !15
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @rgb_grey(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %273, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4
  br i1 %6, label %271, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 16
  br i1 %8, label %207, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 12
  %11 = and i64 %2, -16
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %201, %12 ]
  %14 = mul i64 %13, 3
  %15 = mul i64 %13, 3
  %16 = mul i64 %13, 3
  %17 = mul i64 %13, 3
  %18 = mul i64 %13, 3
  %19 = mul i64 %13, 3
  %20 = mul i64 %13, 3
  %21 = mul i64 %13, 3
  %22 = mul i64 %13, 3
  %23 = mul i64 %13, 3
  %24 = mul i64 %13, 3
  %25 = mul i64 %13, 3
  %26 = mul i64 %13, 3
  %27 = mul i64 %13, 3
  %28 = mul i64 %13, 3
  %29 = mul i64 %13, 3
  %30 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %31 = getelementptr inbounds nuw i8, ptr %0, i64 %15
  %32 = getelementptr inbounds nuw i8, ptr %31, i64 3
  %33 = getelementptr inbounds nuw i8, ptr %0, i64 %16
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 6
  %35 = getelementptr inbounds nuw i8, ptr %0, i64 %17
  %36 = getelementptr inbounds nuw i8, ptr %35, i64 9
  %37 = getelementptr inbounds nuw i8, ptr %0, i64 %18
  %38 = getelementptr inbounds nuw i8, ptr %37, i64 12
  %39 = getelementptr inbounds nuw i8, ptr %0, i64 %19
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 15
  %41 = getelementptr i8, ptr %0, i64 %20
  %42 = getelementptr i8, ptr %41, i64 18
  %43 = getelementptr i8, ptr %0, i64 %21
  %44 = getelementptr i8, ptr %43, i64 21
  %45 = getelementptr i8, ptr %0, i64 %22
  %46 = getelementptr i8, ptr %45, i64 24
  %47 = getelementptr i8, ptr %0, i64 %23
  %48 = getelementptr i8, ptr %47, i64 27
  %49 = getelementptr i8, ptr %0, i64 %24
  %50 = getelementptr i8, ptr %49, i64 30
  %51 = getelementptr i8, ptr %0, i64 %25
  %52 = getelementptr i8, ptr %51, i64 33
  %53 = getelementptr i8, ptr %0, i64 %26
  %54 = getelementptr i8, ptr %53, i64 36
  %55 = getelementptr i8, ptr %0, i64 %27
  %56 = getelementptr i8, ptr %55, i64 39
  %57 = getelementptr i8, ptr %0, i64 %28
  %58 = getelementptr i8, ptr %57, i64 42
  %59 = getelementptr i8, ptr %0, i64 %29
  %60 = getelementptr i8, ptr %59, i64 45
  %61 = load i8, ptr %30, align 1, !tbaa !9
  %62 = load i8, ptr %32, align 1, !tbaa !9
  %63 = load i8, ptr %34, align 1, !tbaa !9
  %64 = load i8, ptr %36, align 1, !tbaa !9
  %65 = load i8, ptr %38, align 1, !tbaa !9
  %66 = load i8, ptr %40, align 1, !tbaa !9
  %67 = load i8, ptr %42, align 1, !tbaa !9
  %68 = load i8, ptr %44, align 1, !tbaa !9
  %69 = load i8, ptr %46, align 1, !tbaa !9
  %70 = load i8, ptr %48, align 1, !tbaa !9
  %71 = load i8, ptr %50, align 1, !tbaa !9
  %72 = load i8, ptr %52, align 1, !tbaa !9
  %73 = load i8, ptr %54, align 1, !tbaa !9
  %74 = load i8, ptr %56, align 1, !tbaa !9
  %75 = load i8, ptr %58, align 1, !tbaa !9
  %76 = load i8, ptr %60, align 1, !tbaa !9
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
  %95 = getelementptr i8, ptr %30, i64 1
  %96 = getelementptr i8, ptr %31, i64 4
  %97 = getelementptr i8, ptr %33, i64 7
  %98 = getelementptr i8, ptr %35, i64 10
  %99 = getelementptr i8, ptr %37, i64 13
  %100 = getelementptr i8, ptr %39, i64 16
  %101 = getelementptr i8, ptr %41, i64 19
  %102 = getelementptr i8, ptr %43, i64 22
  %103 = getelementptr i8, ptr %45, i64 25
  %104 = getelementptr i8, ptr %47, i64 28
  %105 = getelementptr i8, ptr %49, i64 31
  %106 = getelementptr i8, ptr %51, i64 34
  %107 = getelementptr i8, ptr %53, i64 37
  %108 = getelementptr i8, ptr %55, i64 40
  %109 = getelementptr i8, ptr %57, i64 43
  %110 = getelementptr i8, ptr %59, i64 46
  %111 = load i8, ptr %95, align 1, !tbaa !9
  %112 = load i8, ptr %96, align 1, !tbaa !9
  %113 = load i8, ptr %97, align 1, !tbaa !9
  %114 = load i8, ptr %98, align 1, !tbaa !9
  %115 = load i8, ptr %99, align 1, !tbaa !9
  %116 = load i8, ptr %100, align 1, !tbaa !9
  %117 = load i8, ptr %101, align 1, !tbaa !9
  %118 = load i8, ptr %102, align 1, !tbaa !9
  %119 = load i8, ptr %103, align 1, !tbaa !9
  %120 = load i8, ptr %104, align 1, !tbaa !9
  %121 = load i8, ptr %105, align 1, !tbaa !9
  %122 = load i8, ptr %106, align 1, !tbaa !9
  %123 = load i8, ptr %107, align 1, !tbaa !9
  %124 = load i8, ptr %108, align 1, !tbaa !9
  %125 = load i8, ptr %109, align 1, !tbaa !9
  %126 = load i8, ptr %110, align 1, !tbaa !9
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
  %143 = zext <16 x i8> %142 to <16 x i16>
  %144 = mul nuw <16 x i16> %143, splat (i16 150)
  %145 = getelementptr i8, ptr %30, i64 2
  %146 = getelementptr i8, ptr %31, i64 5
  %147 = getelementptr i8, ptr %33, i64 8
  %148 = getelementptr i8, ptr %35, i64 11
  %149 = getelementptr i8, ptr %37, i64 14
  %150 = getelementptr i8, ptr %39, i64 17
  %151 = getelementptr i8, ptr %41, i64 20
  %152 = getelementptr i8, ptr %43, i64 23
  %153 = getelementptr i8, ptr %45, i64 26
  %154 = getelementptr i8, ptr %47, i64 29
  %155 = getelementptr i8, ptr %49, i64 32
  %156 = getelementptr i8, ptr %51, i64 35
  %157 = getelementptr i8, ptr %53, i64 38
  %158 = getelementptr i8, ptr %55, i64 41
  %159 = getelementptr i8, ptr %57, i64 44
  %160 = getelementptr i8, ptr %59, i64 47
  %161 = load i8, ptr %145, align 1, !tbaa !9
  %162 = load i8, ptr %146, align 1, !tbaa !9
  %163 = load i8, ptr %147, align 1, !tbaa !9
  %164 = load i8, ptr %148, align 1, !tbaa !9
  %165 = load i8, ptr %149, align 1, !tbaa !9
  %166 = load i8, ptr %150, align 1, !tbaa !9
  %167 = load i8, ptr %151, align 1, !tbaa !9
  %168 = load i8, ptr %152, align 1, !tbaa !9
  %169 = load i8, ptr %153, align 1, !tbaa !9
  %170 = load i8, ptr %154, align 1, !tbaa !9
  %171 = load i8, ptr %155, align 1, !tbaa !9
  %172 = load i8, ptr %156, align 1, !tbaa !9
  %173 = load i8, ptr %157, align 1, !tbaa !9
  %174 = load i8, ptr %158, align 1, !tbaa !9
  %175 = load i8, ptr %159, align 1, !tbaa !9
  %176 = load i8, ptr %160, align 1, !tbaa !9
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
  %193 = zext <16 x i8> %192 to <16 x i16>
  %194 = mul nuw nsw <16 x i16> %193, splat (i16 29)
  %195 = add nuw nsw <16 x i16> %94, splat (i16 128)
  %196 = add nuw <16 x i16> %195, %144
  %197 = add nuw <16 x i16> %196, %194
  %198 = lshr <16 x i16> %197, splat (i16 8)
  %199 = trunc nuw <16 x i16> %198 to <16 x i8>
  %200 = getelementptr inbounds nuw i8, ptr %1, i64 %13
  store <16 x i8> %199, ptr %200, align 1, !tbaa !9
  %201 = add nuw i64 %13, 16
  %202 = icmp eq i64 %201, %11
  br i1 %202, label %203, label %12, !llvm.loop !16

203:                                              ; preds = %12
  %204 = icmp eq i64 %2, %11
  br i1 %204, label %273, label %205

205:                                              ; preds = %203
  %206 = icmp eq i64 %10, 0
  br i1 %206, label %271, label %207, !prof !17

207:                                              ; preds = %7, %205
  %208 = phi i64 [ %11, %205 ], [ 0, %7 ]
  %209 = and i64 %2, -4
  br label %210

210:                                              ; preds = %210, %207
  %211 = phi i64 [ %208, %207 ], [ %267, %210 ]
  %212 = mul i64 %211, 3
  %213 = mul i64 %211, 3
  %214 = mul i64 %211, 3
  %215 = mul i64 %211, 3
  %216 = getelementptr inbounds nuw i8, ptr %0, i64 %212
  %217 = getelementptr inbounds nuw i8, ptr %0, i64 %213
  %218 = getelementptr inbounds nuw i8, ptr %217, i64 3
  %219 = getelementptr i8, ptr %0, i64 %214
  %220 = getelementptr i8, ptr %219, i64 6
  %221 = getelementptr i8, ptr %0, i64 %215
  %222 = getelementptr i8, ptr %221, i64 9
  %223 = load i8, ptr %216, align 1, !tbaa !9
  %224 = load i8, ptr %218, align 1, !tbaa !9
  %225 = load i8, ptr %220, align 1, !tbaa !9
  %226 = load i8, ptr %222, align 1, !tbaa !9
  %227 = insertelement <4 x i8> poison, i8 %223, i64 0
  %228 = insertelement <4 x i8> %227, i8 %224, i64 1
  %229 = insertelement <4 x i8> %228, i8 %225, i64 2
  %230 = insertelement <4 x i8> %229, i8 %226, i64 3
  %231 = zext <4 x i8> %230 to <4 x i16>
  %232 = mul nuw nsw <4 x i16> %231, splat (i16 77)
  %233 = getelementptr i8, ptr %216, i64 1
  %234 = getelementptr i8, ptr %217, i64 4
  %235 = getelementptr i8, ptr %219, i64 7
  %236 = getelementptr i8, ptr %221, i64 10
  %237 = load i8, ptr %233, align 1, !tbaa !9
  %238 = load i8, ptr %234, align 1, !tbaa !9
  %239 = load i8, ptr %235, align 1, !tbaa !9
  %240 = load i8, ptr %236, align 1, !tbaa !9
  %241 = insertelement <4 x i8> poison, i8 %237, i64 0
  %242 = insertelement <4 x i8> %241, i8 %238, i64 1
  %243 = insertelement <4 x i8> %242, i8 %239, i64 2
  %244 = insertelement <4 x i8> %243, i8 %240, i64 3
  %245 = zext <4 x i8> %244 to <4 x i16>
  %246 = mul nuw <4 x i16> %245, splat (i16 150)
  %247 = getelementptr i8, ptr %216, i64 2
  %248 = getelementptr i8, ptr %217, i64 5
  %249 = getelementptr i8, ptr %219, i64 8
  %250 = getelementptr i8, ptr %221, i64 11
  %251 = load i8, ptr %247, align 1, !tbaa !9
  %252 = load i8, ptr %248, align 1, !tbaa !9
  %253 = load i8, ptr %249, align 1, !tbaa !9
  %254 = load i8, ptr %250, align 1, !tbaa !9
  %255 = insertelement <4 x i8> poison, i8 %251, i64 0
  %256 = insertelement <4 x i8> %255, i8 %252, i64 1
  %257 = insertelement <4 x i8> %256, i8 %253, i64 2
  %258 = insertelement <4 x i8> %257, i8 %254, i64 3
  %259 = zext <4 x i8> %258 to <4 x i16>
  %260 = mul nuw nsw <4 x i16> %259, splat (i16 29)
  %261 = add nuw nsw <4 x i16> %232, splat (i16 128)
  %262 = add nuw <4 x i16> %261, %246
  %263 = add nuw <4 x i16> %262, %260
  %264 = lshr <4 x i16> %263, splat (i16 8)
  %265 = trunc nuw <4 x i16> %264 to <4 x i8>
  %266 = getelementptr inbounds nuw i8, ptr %1, i64 %211
  store <4 x i8> %265, ptr %266, align 1, !tbaa !9
  %267 = add nuw i64 %211, 4
  %268 = icmp eq i64 %267, %209
  br i1 %268, label %269, label %210, !llvm.loop !18

269:                                              ; preds = %210
  %270 = icmp eq i64 %2, %209
  br i1 %270, label %273, label %271

271:                                              ; preds = %5, %205, %269
  %272 = phi i64 [ 0, %5 ], [ %11, %205 ], [ %209, %269 ]
  br label %274

273:                                              ; preds = %274, %203, %269, %3
  ret void

274:                                              ; preds = %271, %274
  %275 = phi i64 [ %295, %274 ], [ %272, %271 ]
  %276 = mul i64 %275, 3
  %277 = getelementptr inbounds nuw i8, ptr %0, i64 %276
  %278 = load i8, ptr %277, align 1, !tbaa !9
  %279 = zext i8 %278 to i16
  %280 = mul nuw nsw i16 %279, 77
  %281 = getelementptr i8, ptr %277, i64 1
  %282 = load i8, ptr %281, align 1, !tbaa !9
  %283 = zext i8 %282 to i16
  %284 = mul nuw i16 %283, 150
  %285 = getelementptr i8, ptr %277, i64 2
  %286 = load i8, ptr %285, align 1, !tbaa !9
  %287 = zext i8 %286 to i16
  %288 = mul nuw nsw i16 %287, 29
  %289 = add nuw nsw i16 %280, 128
  %290 = add nuw i16 %289, %284
  %291 = add nuw i16 %290, %288
  %292 = lshr i16 %291, 8
  %293 = trunc nuw i16 %292 to i8
  %294 = getelementptr inbounds nuw i8, ptr %1, i64 %275
  store i8 %293, ptr %294, align 1, !tbaa !9
  %295 = add nuw i64 %275, 1
  %296 = icmp eq i64 %295, %2
  br i1 %296, label %273, label %274, !llvm.loop !19
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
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
  br i1 %31, label %32, label %13, !llvm.loop !20

32:                                               ; preds = %13
  %33 = icmp eq i64 %3, %12
  br i1 %33, label %62, label %34

34:                                               ; preds = %32
  %35 = icmp eq i64 %11, 0
  br i1 %35, label %60, label %36, !prof !17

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
  br i1 %57, label %58, label %39, !llvm.loop !21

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
  br i1 %81, label %62, label %63, !llvm.loop !22
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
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
  br i1 %22, label %23, label %5, !llvm.loop !23

23:                                               ; preds = %5
  ret i32 %18
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @dot_i8(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %5, label %39

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64
  %7 = icmp ult i32 %2, 8
  br i1 %7, label %36, label %8

8:                                                ; preds = %5
  %9 = and i64 %6, 2147483640
  br label %10

10:                                               ; preds = %10, %8
  %11 = phi i64 [ 0, %8 ], [ %30, %10 ]
  %12 = phi <4 x i32> [ zeroinitializer, %8 ], [ %28, %10 ]
  %13 = phi <4 x i32> [ zeroinitializer, %8 ], [ %29, %10 ]
  %14 = getelementptr inbounds nuw i8, ptr %0, i64 %11
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 4
  %16 = load <4 x i8>, ptr %14, align 1, !tbaa !9
  %17 = load <4 x i8>, ptr %15, align 1, !tbaa !9
  %18 = sext <4 x i8> %16 to <4 x i32>
  %19 = sext <4 x i8> %17 to <4 x i32>
  %20 = getelementptr inbounds nuw i8, ptr %1, i64 %11
  %21 = getelementptr inbounds nuw i8, ptr %20, i64 4
  %22 = load <4 x i8>, ptr %20, align 1, !tbaa !9
  %23 = load <4 x i8>, ptr %21, align 1, !tbaa !9
  %24 = sext <4 x i8> %22 to <4 x i32>
  %25 = sext <4 x i8> %23 to <4 x i32>
  %26 = mul nsw <4 x i32> %24, %18
  %27 = mul nsw <4 x i32> %25, %19
  %28 = add <4 x i32> %26, %12
  %29 = add <4 x i32> %27, %13
  %30 = add nuw i64 %11, 8
  %31 = icmp eq i64 %30, %9
  br i1 %31, label %32, label %10, !llvm.loop !24

32:                                               ; preds = %10
  %33 = add <4 x i32> %29, %28
  %34 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %33)
  %35 = icmp eq i64 %9, %6
  br i1 %35, label %39, label %36

36:                                               ; preds = %5, %32
  %37 = phi i64 [ 0, %5 ], [ %9, %32 ]
  %38 = phi i32 [ 0, %5 ], [ %34, %32 ]
  br label %41

39:                                               ; preds = %41, %32, %3
  %40 = phi i32 [ 0, %3 ], [ %34, %32 ], [ %51, %41 ]
  ret i32 %40

41:                                               ; preds = %36, %41
  %42 = phi i64 [ %52, %41 ], [ %37, %36 ]
  %43 = phi i32 [ %51, %41 ], [ %38, %36 ]
  %44 = getelementptr inbounds nuw i8, ptr %0, i64 %42
  %45 = load i8, ptr %44, align 1, !tbaa !9
  %46 = sext i8 %45 to i32
  %47 = getelementptr inbounds nuw i8, ptr %1, i64 %42
  %48 = load i8, ptr %47, align 1, !tbaa !9
  %49 = sext i8 %48 to i32
  %50 = mul nsw i32 %49, %46
  %51 = add nsw i32 %50, %43
  %52 = add nuw nsw i64 %42, 1
  %53 = icmp eq i64 %52, %6
  br i1 %53, label %39, label %41, !llvm.loop !25
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i32 0, -983040) i32 @adler(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %36, label %4

4:                                                ; preds = %2
  %5 = and i64 %1, 3
  %6 = icmp ult i64 %1, 4
  br i1 %6, label %11, label %7

7:                                                ; preds = %4
  %8 = and i64 %1, -4
  br label %38

9:                                                ; preds = %38
  %10 = icmp eq i64 %5, 0
  br i1 %10, label %29, label %11

11:                                               ; preds = %9, %4
  %12 = phi i64 [ 0, %4 ], [ %66, %9 ]
  %13 = phi i32 [ 0, %4 ], [ %65, %9 ]
  %14 = phi i32 [ 1, %4 ], [ %64, %9 ]
  %15 = icmp ne i64 %5, 0
  tail call void @llvm.assume(i1 %15)
  br label %16

16:                                               ; preds = %16, %11
  %17 = phi i64 [ %26, %16 ], [ %12, %11 ]
  %18 = phi i32 [ %25, %16 ], [ %13, %11 ]
  %19 = phi i32 [ %24, %16 ], [ %14, %11 ]
  %20 = phi i64 [ %27, %16 ], [ 0, %11 ]
  %21 = getelementptr inbounds nuw i8, ptr %0, i64 %17
  %22 = load i8, ptr %21, align 1, !tbaa !9
  %23 = zext i8 %22 to i32
  %24 = add i32 %19, %23
  %25 = add i32 %24, %18
  %26 = add nuw i64 %17, 1
  %27 = add i64 %20, 1
  %28 = icmp eq i64 %27, %5
  br i1 %28, label %29, label %16, !llvm.loop !26

29:                                               ; preds = %16, %9
  %30 = phi i32 [ %64, %9 ], [ %24, %16 ]
  %31 = phi i32 [ %65, %9 ], [ %25, %16 ]
  %32 = urem i32 %31, 65521
  %33 = shl nuw i32 %32, 16
  %34 = urem i32 %30, 65521
  %35 = or disjoint i32 %33, %34
  br label %36

36:                                               ; preds = %29, %2
  %37 = phi i32 [ 1, %2 ], [ %35, %29 ]
  ret i32 %37

38:                                               ; preds = %38, %7
  %39 = phi i64 [ 0, %7 ], [ %66, %38 ]
  %40 = phi i32 [ 0, %7 ], [ %65, %38 ]
  %41 = phi i32 [ 1, %7 ], [ %64, %38 ]
  %42 = phi i64 [ 0, %7 ], [ %67, %38 ]
  %43 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %44 = load i8, ptr %43, align 1, !tbaa !9
  %45 = zext i8 %44 to i32
  %46 = add i32 %41, %45
  %47 = add i32 %46, %40
  %48 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %49 = getelementptr inbounds nuw i8, ptr %48, i64 1
  %50 = load i8, ptr %49, align 1, !tbaa !9
  %51 = zext i8 %50 to i32
  %52 = add i32 %46, %51
  %53 = add i32 %52, %47
  %54 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %55 = getelementptr inbounds nuw i8, ptr %54, i64 2
  %56 = load i8, ptr %55, align 1, !tbaa !9
  %57 = zext i8 %56 to i32
  %58 = add i32 %52, %57
  %59 = add i32 %58, %53
  %60 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %61 = getelementptr inbounds nuw i8, ptr %60, i64 3
  %62 = load i8, ptr %61, align 1, !tbaa !9
  %63 = zext i8 %62 to i32
  %64 = add i32 %58, %63
  %65 = add i32 %64, %59
  %66 = add nuw i64 %39, 4
  %67 = add i64 %42, 4
  %68 = icmp eq i64 %67, %8
  br i1 %68, label %9, label %38, !llvm.loop !28
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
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
  %16 = load <8 x i16>, ptr %14, align 2, !tbaa !29
  %17 = load <8 x i16>, ptr %15, align 2, !tbaa !29
  %18 = getelementptr inbounds nuw i16, ptr %1, i64 %13
  %19 = getelementptr inbounds nuw i8, ptr %18, i64 16
  %20 = load <8 x i16>, ptr %18, align 2, !tbaa !29
  %21 = load <8 x i16>, ptr %19, align 2, !tbaa !29
  %22 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %16, <8 x i16> %20)
  %23 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %17, <8 x i16> %21)
  store <8 x i16> %22, ptr %14, align 2, !tbaa !29
  store <8 x i16> %23, ptr %15, align 2, !tbaa !29
  %24 = add nuw i64 %13, 16
  %25 = icmp eq i64 %24, %11
  br i1 %25, label %26, label %12, !llvm.loop !31

26:                                               ; preds = %12
  %27 = icmp eq i64 %2, %11
  br i1 %27, label %46, label %28

28:                                               ; preds = %26
  %29 = icmp eq i64 %10, 0
  br i1 %29, label %44, label %30, !prof !17

30:                                               ; preds = %7, %28
  %31 = phi i64 [ %11, %28 ], [ 0, %7 ]
  %32 = and i64 %2, -4
  br label %33

33:                                               ; preds = %33, %30
  %34 = phi i64 [ %31, %30 ], [ %40, %33 ]
  %35 = getelementptr inbounds nuw i16, ptr %0, i64 %34
  %36 = load <4 x i16>, ptr %35, align 2, !tbaa !29
  %37 = getelementptr inbounds nuw i16, ptr %1, i64 %34
  %38 = load <4 x i16>, ptr %37, align 2, !tbaa !29
  %39 = tail call <4 x i16> @llvm.sadd.sat.v4i16(<4 x i16> %36, <4 x i16> %38)
  store <4 x i16> %39, ptr %35, align 2, !tbaa !29
  %40 = add nuw i64 %34, 4
  %41 = icmp eq i64 %40, %32
  br i1 %41, label %42, label %33, !llvm.loop !32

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
  %50 = load i16, ptr %49, align 2, !tbaa !29
  %51 = getelementptr inbounds nuw i16, ptr %1, i64 %48
  %52 = load i16, ptr %51, align 2, !tbaa !29
  %53 = tail call i16 @llvm.sadd.sat.i16(i16 %50, i16 %52)
  store i16 %53, ptr %49, align 2, !tbaa !29
  %54 = add nuw i64 %48, 1
  %55 = icmp eq i64 %54, %2
  br i1 %55, label %46, label %47, !llvm.loop !33
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @f32_to_s16(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %27, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 4
  br i1 %6, label %25, label %7

7:                                                ; preds = %5
  %8 = and i64 %2, -4
  br label %9

9:                                                ; preds = %9, %7
  %10 = phi i64 [ 0, %7 ], [ %21, %9 ]
  %11 = getelementptr inbounds nuw float, ptr %0, i64 %10
  %12 = load <4 x float>, ptr %11, align 4, !tbaa !34
  %13 = fmul <4 x float> %12, splat (float 3.276700e+04)
  %14 = tail call <4 x float> @llvm.rint.v4f32(<4 x float> %13)
  %15 = fcmp ogt <4 x float> %14, splat (float 3.276700e+04)
  %16 = fcmp olt <4 x float> %14, splat (float -3.276800e+04)
  %17 = select <4 x i1> %16, <4 x float> splat (float -3.276800e+04), <4 x float> %14
  %18 = fptosi <4 x float> %17 to <4 x i16>
  %19 = select <4 x i1> %15, <4 x i16> splat (i16 32767), <4 x i16> %18
  %20 = getelementptr inbounds nuw i16, ptr %1, i64 %10
  store <4 x i16> %19, ptr %20, align 2, !tbaa !29
  %21 = add nuw i64 %10, 4
  %22 = icmp eq i64 %21, %8
  br i1 %22, label %23, label %9, !llvm.loop !36

23:                                               ; preds = %9
  %24 = icmp eq i64 %2, %8
  br i1 %24, label %27, label %25

25:                                               ; preds = %5, %23
  %26 = phi i64 [ 0, %5 ], [ %8, %23 ]
  br label %28

27:                                               ; preds = %39, %23, %3
  ret void

28:                                               ; preds = %25, %39
  %29 = phi i64 [ %42, %39 ], [ %26, %25 ]
  %30 = getelementptr inbounds nuw float, ptr %0, i64 %29
  %31 = load float, ptr %30, align 4, !tbaa !34
  %32 = fmul float %31, 3.276700e+04
  %33 = tail call float @llvm.rint.f32(float %32)
  %34 = fcmp ogt float %33, 3.276700e+04
  br i1 %34, label %39, label %35

35:                                               ; preds = %28
  %36 = fcmp olt float %33, -3.276800e+04
  %37 = select i1 %36, float -3.276800e+04, float %33
  %38 = fptosi float %37 to i16
  br label %39

39:                                               ; preds = %28, %35
  %40 = phi i16 [ %38, %35 ], [ 32767, %28 ]
  %41 = getelementptr inbounds nuw i16, ptr %1, i64 %29
  store i16 %40, ptr %41, align 2, !tbaa !29
  %42 = add nuw i64 %29, 1
  %43 = icmp eq i64 %42, %2
  br i1 %43, label %27, label %28, !llvm.loop !37
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.rint.f32(float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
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
  %16 = load <4 x float>, ptr %14, align 4, !tbaa !34
  %17 = load <4 x float>, ptr %15, align 4, !tbaa !34
  %18 = fcmp ogt <4 x float> %16, %11
  %19 = fcmp ogt <4 x float> %17, %11
  %20 = extractelement <4 x i1> %18, i64 0
  br i1 %20, label %21, label %24

21:                                               ; preds = %12
  %22 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %23 = extractelement <4 x float> %16, i64 0
  store float %23, ptr %22, align 4, !tbaa !34
  br label %24

24:                                               ; preds = %21, %12
  %25 = extractelement <4 x i1> %18, i64 1
  br i1 %25, label %26, label %30

26:                                               ; preds = %24
  %27 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %28 = getelementptr inbounds nuw i8, ptr %27, i64 4
  %29 = extractelement <4 x float> %16, i64 1
  store float %29, ptr %28, align 4, !tbaa !34
  br label %30

30:                                               ; preds = %26, %24
  %31 = extractelement <4 x i1> %18, i64 2
  br i1 %31, label %32, label %36

32:                                               ; preds = %30
  %33 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %34 = getelementptr inbounds nuw i8, ptr %33, i64 8
  %35 = extractelement <4 x float> %16, i64 2
  store float %35, ptr %34, align 4, !tbaa !34
  br label %36

36:                                               ; preds = %32, %30
  %37 = extractelement <4 x i1> %18, i64 3
  br i1 %37, label %38, label %42

38:                                               ; preds = %36
  %39 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %40 = getelementptr inbounds nuw i8, ptr %39, i64 12
  %41 = extractelement <4 x float> %16, i64 3
  store float %41, ptr %40, align 4, !tbaa !34
  br label %42

42:                                               ; preds = %38, %36
  %43 = extractelement <4 x i1> %19, i64 0
  br i1 %43, label %44, label %48

44:                                               ; preds = %42
  %45 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %46 = getelementptr inbounds nuw i8, ptr %45, i64 16
  %47 = extractelement <4 x float> %17, i64 0
  store float %47, ptr %46, align 4, !tbaa !34
  br label %48

48:                                               ; preds = %44, %42
  %49 = extractelement <4 x i1> %19, i64 1
  br i1 %49, label %50, label %54

50:                                               ; preds = %48
  %51 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 20
  %53 = extractelement <4 x float> %17, i64 1
  store float %53, ptr %52, align 4, !tbaa !34
  br label %54

54:                                               ; preds = %50, %48
  %55 = extractelement <4 x i1> %19, i64 2
  br i1 %55, label %56, label %60

56:                                               ; preds = %54
  %57 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 24
  %59 = extractelement <4 x float> %17, i64 2
  store float %59, ptr %58, align 4, !tbaa !34
  br label %60

60:                                               ; preds = %56, %54
  %61 = extractelement <4 x i1> %19, i64 3
  br i1 %61, label %62, label %66

62:                                               ; preds = %60
  %63 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 28
  %65 = extractelement <4 x float> %17, i64 3
  store float %65, ptr %64, align 4, !tbaa !34
  br label %66

66:                                               ; preds = %62, %60
  %67 = add nuw i64 %13, 8
  %68 = icmp eq i64 %67, %9
  br i1 %68, label %69, label %12, !llvm.loop !38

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
  %77 = load float, ptr %76, align 4, !tbaa !34
  %78 = fcmp ogt float %77, %2
  br i1 %78, label %79, label %81

79:                                               ; preds = %74
  %80 = getelementptr inbounds nuw float, ptr %0, i64 %75
  store float %77, ptr %80, align 4, !tbaa !34
  br label %81

81:                                               ; preds = %74, %79
  %82 = add nuw i64 %75, 1
  %83 = icmp eq i64 %82, %3
  br i1 %83, label %73, label %74, !llvm.loop !39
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

!llvm.module.flags = !{!0, !1, !2, !3}
!llvm.ident = !{!4}
!llvm.errno.tbaa = !{!5}

!0 = !{i32 1, !"wchar_size", i32 4}
!1 = !{i32 8, !"PIC Level", i32 2}
!2 = !{i32 7, !"PIE Level", i32 2}
!3 = !{i32 7, !"uwtable", i32 2}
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
!14 = distinct !{!14, !11, !13, !12}
!15 = distinct !{!15, !11}
!16 = distinct !{!16, !11, !12, !13}
!17 = !{!"branch_weights", i32 4, i32 12}
!18 = distinct !{!18, !11, !12, !13}
!19 = distinct !{!19, !11, !13, !12}
!20 = distinct !{!20, !11, !12, !13}
!21 = distinct !{!21, !11, !12, !13}
!22 = distinct !{!22, !11, !13, !12}
!23 = distinct !{!23, !11}
!24 = distinct !{!24, !11, !12, !13}
!25 = distinct !{!25, !11, !13, !12}
!26 = distinct !{!26, !27}
!27 = !{!"llvm.loop.unroll.disable"}
!28 = distinct !{!28, !11}
!29 = !{!30, !30, i64 0}
!30 = !{!"short", !7, i64 0}
!31 = distinct !{!31, !11, !12, !13}
!32 = distinct !{!32, !11, !12, !13}
!33 = distinct !{!33, !11, !13, !12}
!34 = !{!35, !35, i64 0}
!35 = !{!"float", !7, i64 0}
!36 = distinct !{!36, !11, !12, !13}
!37 = distinct !{!37, !11, !13, !12}
!38 = distinct !{!38, !11, !12, !13}
!39 = distinct !{!39, !11, !13, !12}
