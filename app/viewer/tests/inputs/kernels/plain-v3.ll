; ModuleID = './plain.c'
source_filename = "./plain.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"

@b64_encode.t = internal unnamed_addr constant [65 x i8] c"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/\00", align 16

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i64 @count_quotes(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %68, label %4

4:                                                ; preds = %2
  %5 = icmp ult i64 %1, 4
  br i1 %5, label %65, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %1, 16
  br i1 %7, label %47, label %8

8:                                                ; preds = %6
  %9 = and i64 %1, 12
  %10 = and i64 %1, -16
  br label %11

11:                                               ; preds = %11, %8
  %12 = phi i64 [ 0, %8 ], [ %37, %11 ]
  %13 = phi <4 x i64> [ zeroinitializer, %8 ], [ %33, %11 ]
  %14 = phi <4 x i64> [ zeroinitializer, %8 ], [ %34, %11 ]
  %15 = phi <4 x i64> [ zeroinitializer, %8 ], [ %35, %11 ]
  %16 = phi <4 x i64> [ zeroinitializer, %8 ], [ %36, %11 ]
  %17 = getelementptr inbounds nuw i8, ptr %0, i64 %12
  %18 = getelementptr inbounds nuw i8, ptr %17, i64 4
  %19 = getelementptr inbounds nuw i8, ptr %17, i64 8
  %20 = getelementptr inbounds nuw i8, ptr %17, i64 12
  %21 = load <4 x i8>, ptr %17, align 1, !tbaa !9
  %22 = load <4 x i8>, ptr %18, align 1, !tbaa !9
  %23 = load <4 x i8>, ptr %19, align 1, !tbaa !9
  %24 = load <4 x i8>, ptr %20, align 1, !tbaa !9
  %25 = icmp eq <4 x i8> %21, splat (i8 34)
  %26 = icmp eq <4 x i8> %22, splat (i8 34)
  %27 = icmp eq <4 x i8> %23, splat (i8 34)
  %28 = icmp eq <4 x i8> %24, splat (i8 34)
  %29 = zext <4 x i1> %25 to <4 x i64>
  %30 = zext <4 x i1> %26 to <4 x i64>
  %31 = zext <4 x i1> %27 to <4 x i64>
  %32 = zext <4 x i1> %28 to <4 x i64>
  %33 = add <4 x i64> %13, %29
  %34 = add <4 x i64> %14, %30
  %35 = add <4 x i64> %15, %31
  %36 = add <4 x i64> %16, %32
  %37 = add nuw i64 %12, 16
  %38 = icmp eq i64 %37, %10
  br i1 %38, label %39, label %11, !llvm.loop !10

39:                                               ; preds = %11
  %40 = add <4 x i64> %34, %33
  %41 = add <4 x i64> %35, %40
  %42 = add <4 x i64> %36, %41
  %43 = tail call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %42)
  %44 = icmp eq i64 %1, %10
  br i1 %44, label %68, label %45

45:                                               ; preds = %39
  %46 = icmp eq i64 %9, 0
  br i1 %46, label %65, label %47, !prof !14

47:                                               ; preds = %6, %45
  %48 = phi i64 [ %10, %45 ], [ 0, %6 ]
  %49 = phi i64 [ %43, %45 ], [ 0, %6 ]
  %50 = and i64 %1, -4
  %51 = insertelement <4 x i64> <i64 poison, i64 0, i64 0, i64 0>, i64 %49, i64 0
  br label %52

52:                                               ; preds = %52, %47
  %53 = phi i64 [ %48, %47 ], [ %60, %52 ]
  %54 = phi <4 x i64> [ %51, %47 ], [ %59, %52 ]
  %55 = getelementptr inbounds nuw i8, ptr %0, i64 %53
  %56 = load <4 x i8>, ptr %55, align 1, !tbaa !9
  %57 = icmp eq <4 x i8> %56, splat (i8 34)
  %58 = zext <4 x i1> %57 to <4 x i64>
  %59 = add <4 x i64> %54, %58
  %60 = add nuw i64 %53, 4
  %61 = icmp eq i64 %60, %50
  br i1 %61, label %62, label %52, !llvm.loop !15

62:                                               ; preds = %52
  %63 = tail call i64 @llvm.vector.reduce.add.v4i64(<4 x i64> %59)
  %64 = icmp eq i64 %1, %50
  br i1 %64, label %68, label %65

65:                                               ; preds = %4, %45, %62
  %66 = phi i64 [ 0, %4 ], [ %10, %45 ], [ %50, %62 ]
  %67 = phi i64 [ 0, %4 ], [ %43, %45 ], [ %63, %62 ]
  br label %70

68:                                               ; preds = %70, %39, %62, %2
  %69 = phi i64 [ 0, %2 ], [ %63, %62 ], [ %43, %39 ], [ %77, %70 ]
  ret i64 %69

70:                                               ; preds = %65, %70
  %71 = phi i64 [ %78, %70 ], [ %66, %65 ]
  %72 = phi i64 [ %77, %70 ], [ %67, %65 ]
  %73 = getelementptr inbounds nuw i8, ptr %0, i64 %71
  %74 = load i8, ptr %73, align 1, !tbaa !9
  %75 = icmp eq i8 %74, 34
  %76 = zext i1 %75 to i64
  %77 = add i64 %72, %76
  %78 = add nuw i64 %71, 1
  %79 = icmp eq i64 %78, %1
  br i1 %79, label %68, label %70, !llvm.loop !16
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @b64_encode(ptr noalias noundef readonly captures(none) %0, i64 noundef %1, ptr noalias noundef writeonly captures(none) %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %1, 0
  br i1 %4, label %1519, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %1, 8
  br i1 %6, label %1517, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %1, 32
  br i1 %8, label %1208, label %9

9:                                                ; preds = %7
  %10 = and i64 %1, 24
  %11 = and i64 %1, -32
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %1202, %12 ]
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
  %30 = mul i64 %13, 3
  %31 = mul i64 %13, 3
  %32 = mul i64 %13, 3
  %33 = mul i64 %13, 3
  %34 = mul i64 %13, 3
  %35 = mul i64 %13, 3
  %36 = mul i64 %13, 3
  %37 = mul i64 %13, 3
  %38 = mul i64 %13, 3
  %39 = mul i64 %13, 3
  %40 = mul i64 %13, 3
  %41 = mul i64 %13, 3
  %42 = mul i64 %13, 3
  %43 = mul i64 %13, 3
  %44 = mul i64 %13, 3
  %45 = mul i64 %13, 3
  %46 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %47 = getelementptr inbounds nuw i8, ptr %0, i64 %15
  %48 = getelementptr inbounds nuw i8, ptr %47, i64 3
  %49 = getelementptr inbounds nuw i8, ptr %0, i64 %16
  %50 = getelementptr inbounds nuw i8, ptr %49, i64 6
  %51 = getelementptr inbounds nuw i8, ptr %0, i64 %17
  %52 = getelementptr inbounds nuw i8, ptr %51, i64 9
  %53 = getelementptr inbounds nuw i8, ptr %0, i64 %18
  %54 = getelementptr inbounds nuw i8, ptr %53, i64 12
  %55 = getelementptr inbounds nuw i8, ptr %0, i64 %19
  %56 = getelementptr inbounds nuw i8, ptr %55, i64 15
  %57 = getelementptr inbounds nuw i8, ptr %0, i64 %20
  %58 = getelementptr inbounds nuw i8, ptr %57, i64 18
  %59 = getelementptr inbounds nuw i8, ptr %0, i64 %21
  %60 = getelementptr inbounds nuw i8, ptr %59, i64 21
  %61 = getelementptr inbounds nuw i8, ptr %0, i64 %22
  %62 = getelementptr inbounds nuw i8, ptr %61, i64 24
  %63 = getelementptr inbounds nuw i8, ptr %0, i64 %23
  %64 = getelementptr inbounds nuw i8, ptr %63, i64 27
  %65 = getelementptr inbounds nuw i8, ptr %0, i64 %24
  %66 = getelementptr inbounds nuw i8, ptr %65, i64 30
  %67 = getelementptr i8, ptr %0, i64 %25
  %68 = getelementptr i8, ptr %67, i64 33
  %69 = getelementptr i8, ptr %0, i64 %26
  %70 = getelementptr i8, ptr %69, i64 36
  %71 = getelementptr i8, ptr %0, i64 %27
  %72 = getelementptr i8, ptr %71, i64 39
  %73 = getelementptr i8, ptr %0, i64 %28
  %74 = getelementptr i8, ptr %73, i64 42
  %75 = getelementptr i8, ptr %0, i64 %29
  %76 = getelementptr i8, ptr %75, i64 45
  %77 = getelementptr i8, ptr %0, i64 %30
  %78 = getelementptr i8, ptr %77, i64 48
  %79 = getelementptr i8, ptr %0, i64 %31
  %80 = getelementptr i8, ptr %79, i64 51
  %81 = getelementptr i8, ptr %0, i64 %32
  %82 = getelementptr i8, ptr %81, i64 54
  %83 = getelementptr i8, ptr %0, i64 %33
  %84 = getelementptr i8, ptr %83, i64 57
  %85 = getelementptr i8, ptr %0, i64 %34
  %86 = getelementptr i8, ptr %85, i64 60
  %87 = getelementptr i8, ptr %0, i64 %35
  %88 = getelementptr i8, ptr %87, i64 63
  %89 = getelementptr i8, ptr %0, i64 %36
  %90 = getelementptr i8, ptr %89, i64 66
  %91 = getelementptr i8, ptr %0, i64 %37
  %92 = getelementptr i8, ptr %91, i64 69
  %93 = getelementptr i8, ptr %0, i64 %38
  %94 = getelementptr i8, ptr %93, i64 72
  %95 = getelementptr i8, ptr %0, i64 %39
  %96 = getelementptr i8, ptr %95, i64 75
  %97 = getelementptr i8, ptr %0, i64 %40
  %98 = getelementptr i8, ptr %97, i64 78
  %99 = getelementptr i8, ptr %0, i64 %41
  %100 = getelementptr i8, ptr %99, i64 81
  %101 = getelementptr i8, ptr %0, i64 %42
  %102 = getelementptr i8, ptr %101, i64 84
  %103 = getelementptr i8, ptr %0, i64 %43
  %104 = getelementptr i8, ptr %103, i64 87
  %105 = getelementptr i8, ptr %0, i64 %44
  %106 = getelementptr i8, ptr %105, i64 90
  %107 = getelementptr i8, ptr %0, i64 %45
  %108 = getelementptr i8, ptr %107, i64 93
  %109 = load i8, ptr %46, align 1, !tbaa !9
  %110 = load i8, ptr %48, align 1, !tbaa !9
  %111 = load i8, ptr %50, align 1, !tbaa !9
  %112 = load i8, ptr %52, align 1, !tbaa !9
  %113 = load i8, ptr %54, align 1, !tbaa !9
  %114 = load i8, ptr %56, align 1, !tbaa !9
  %115 = load i8, ptr %58, align 1, !tbaa !9
  %116 = load i8, ptr %60, align 1, !tbaa !9
  %117 = load i8, ptr %62, align 1, !tbaa !9
  %118 = load i8, ptr %64, align 1, !tbaa !9
  %119 = load i8, ptr %66, align 1, !tbaa !9
  %120 = load i8, ptr %68, align 1, !tbaa !9
  %121 = load i8, ptr %70, align 1, !tbaa !9
  %122 = load i8, ptr %72, align 1, !tbaa !9
  %123 = load i8, ptr %74, align 1, !tbaa !9
  %124 = load i8, ptr %76, align 1, !tbaa !9
  %125 = load i8, ptr %78, align 1, !tbaa !9
  %126 = load i8, ptr %80, align 1, !tbaa !9
  %127 = load i8, ptr %82, align 1, !tbaa !9
  %128 = load i8, ptr %84, align 1, !tbaa !9
  %129 = load i8, ptr %86, align 1, !tbaa !9
  %130 = load i8, ptr %88, align 1, !tbaa !9
  %131 = load i8, ptr %90, align 1, !tbaa !9
  %132 = load i8, ptr %92, align 1, !tbaa !9
  %133 = load i8, ptr %94, align 1, !tbaa !9
  %134 = load i8, ptr %96, align 1, !tbaa !9
  %135 = load i8, ptr %98, align 1, !tbaa !9
  %136 = load i8, ptr %100, align 1, !tbaa !9
  %137 = load i8, ptr %102, align 1, !tbaa !9
  %138 = load i8, ptr %104, align 1, !tbaa !9
  %139 = load i8, ptr %106, align 1, !tbaa !9
  %140 = load i8, ptr %108, align 1, !tbaa !9
  %141 = zext i8 %109 to i32
  %142 = zext i8 %110 to i32
  %143 = zext i8 %111 to i32
  %144 = zext i8 %112 to i32
  %145 = zext i8 %113 to i32
  %146 = zext i8 %114 to i32
  %147 = zext i8 %115 to i32
  %148 = zext i8 %116 to i32
  %149 = zext i8 %117 to i32
  %150 = zext i8 %118 to i32
  %151 = zext i8 %119 to i32
  %152 = zext i8 %120 to i32
  %153 = zext i8 %121 to i32
  %154 = zext i8 %122 to i32
  %155 = zext i8 %123 to i32
  %156 = zext i8 %124 to i32
  %157 = zext i8 %125 to i32
  %158 = zext i8 %126 to i32
  %159 = zext i8 %127 to i32
  %160 = zext i8 %128 to i32
  %161 = zext i8 %129 to i32
  %162 = zext i8 %130 to i32
  %163 = zext i8 %131 to i32
  %164 = zext i8 %132 to i32
  %165 = zext i8 %133 to i32
  %166 = zext i8 %134 to i32
  %167 = zext i8 %135 to i32
  %168 = zext i8 %136 to i32
  %169 = zext i8 %137 to i32
  %170 = zext i8 %138 to i32
  %171 = zext i8 %139 to i32
  %172 = zext i8 %140 to i32
  %173 = shl nuw nsw i32 %141, 16
  %174 = shl nuw nsw i32 %142, 16
  %175 = shl nuw nsw i32 %143, 16
  %176 = shl nuw nsw i32 %144, 16
  %177 = shl nuw nsw i32 %145, 16
  %178 = shl nuw nsw i32 %146, 16
  %179 = shl nuw nsw i32 %147, 16
  %180 = shl nuw nsw i32 %148, 16
  %181 = shl nuw nsw i32 %149, 16
  %182 = shl nuw nsw i32 %150, 16
  %183 = shl nuw nsw i32 %151, 16
  %184 = shl nuw nsw i32 %152, 16
  %185 = shl nuw nsw i32 %153, 16
  %186 = shl nuw nsw i32 %154, 16
  %187 = shl nuw nsw i32 %155, 16
  %188 = shl nuw nsw i32 %156, 16
  %189 = shl nuw nsw i32 %157, 16
  %190 = shl nuw nsw i32 %158, 16
  %191 = shl nuw nsw i32 %159, 16
  %192 = shl nuw nsw i32 %160, 16
  %193 = shl nuw nsw i32 %161, 16
  %194 = shl nuw nsw i32 %162, 16
  %195 = shl nuw nsw i32 %163, 16
  %196 = shl nuw nsw i32 %164, 16
  %197 = shl nuw nsw i32 %165, 16
  %198 = shl nuw nsw i32 %166, 16
  %199 = shl nuw nsw i32 %167, 16
  %200 = shl nuw nsw i32 %168, 16
  %201 = shl nuw nsw i32 %169, 16
  %202 = shl nuw nsw i32 %170, 16
  %203 = shl nuw nsw i32 %171, 16
  %204 = shl nuw nsw i32 %172, 16
  %205 = getelementptr i8, ptr %46, i64 1
  %206 = getelementptr i8, ptr %47, i64 4
  %207 = getelementptr i8, ptr %49, i64 7
  %208 = getelementptr i8, ptr %51, i64 10
  %209 = getelementptr i8, ptr %53, i64 13
  %210 = getelementptr i8, ptr %55, i64 16
  %211 = getelementptr i8, ptr %57, i64 19
  %212 = getelementptr i8, ptr %59, i64 22
  %213 = getelementptr i8, ptr %61, i64 25
  %214 = getelementptr i8, ptr %63, i64 28
  %215 = getelementptr i8, ptr %65, i64 31
  %216 = getelementptr i8, ptr %67, i64 34
  %217 = getelementptr i8, ptr %69, i64 37
  %218 = getelementptr i8, ptr %71, i64 40
  %219 = getelementptr i8, ptr %73, i64 43
  %220 = getelementptr i8, ptr %75, i64 46
  %221 = getelementptr i8, ptr %77, i64 49
  %222 = getelementptr i8, ptr %79, i64 52
  %223 = getelementptr i8, ptr %81, i64 55
  %224 = getelementptr i8, ptr %83, i64 58
  %225 = getelementptr i8, ptr %85, i64 61
  %226 = getelementptr i8, ptr %87, i64 64
  %227 = getelementptr i8, ptr %89, i64 67
  %228 = getelementptr i8, ptr %91, i64 70
  %229 = getelementptr i8, ptr %93, i64 73
  %230 = getelementptr i8, ptr %95, i64 76
  %231 = getelementptr i8, ptr %97, i64 79
  %232 = getelementptr i8, ptr %99, i64 82
  %233 = getelementptr i8, ptr %101, i64 85
  %234 = getelementptr i8, ptr %103, i64 88
  %235 = getelementptr i8, ptr %105, i64 91
  %236 = getelementptr i8, ptr %107, i64 94
  %237 = load i8, ptr %205, align 1, !tbaa !9
  %238 = load i8, ptr %206, align 1, !tbaa !9
  %239 = load i8, ptr %207, align 1, !tbaa !9
  %240 = load i8, ptr %208, align 1, !tbaa !9
  %241 = load i8, ptr %209, align 1, !tbaa !9
  %242 = load i8, ptr %210, align 1, !tbaa !9
  %243 = load i8, ptr %211, align 1, !tbaa !9
  %244 = load i8, ptr %212, align 1, !tbaa !9
  %245 = load i8, ptr %213, align 1, !tbaa !9
  %246 = load i8, ptr %214, align 1, !tbaa !9
  %247 = load i8, ptr %215, align 1, !tbaa !9
  %248 = load i8, ptr %216, align 1, !tbaa !9
  %249 = load i8, ptr %217, align 1, !tbaa !9
  %250 = load i8, ptr %218, align 1, !tbaa !9
  %251 = load i8, ptr %219, align 1, !tbaa !9
  %252 = load i8, ptr %220, align 1, !tbaa !9
  %253 = load i8, ptr %221, align 1, !tbaa !9
  %254 = load i8, ptr %222, align 1, !tbaa !9
  %255 = load i8, ptr %223, align 1, !tbaa !9
  %256 = load i8, ptr %224, align 1, !tbaa !9
  %257 = load i8, ptr %225, align 1, !tbaa !9
  %258 = load i8, ptr %226, align 1, !tbaa !9
  %259 = load i8, ptr %227, align 1, !tbaa !9
  %260 = load i8, ptr %228, align 1, !tbaa !9
  %261 = load i8, ptr %229, align 1, !tbaa !9
  %262 = load i8, ptr %230, align 1, !tbaa !9
  %263 = load i8, ptr %231, align 1, !tbaa !9
  %264 = load i8, ptr %232, align 1, !tbaa !9
  %265 = load i8, ptr %233, align 1, !tbaa !9
  %266 = load i8, ptr %234, align 1, !tbaa !9
  %267 = load i8, ptr %235, align 1, !tbaa !9
  %268 = load i8, ptr %236, align 1, !tbaa !9
  %269 = zext i8 %237 to i32
  %270 = zext i8 %238 to i32
  %271 = zext i8 %239 to i32
  %272 = zext i8 %240 to i32
  %273 = zext i8 %241 to i32
  %274 = zext i8 %242 to i32
  %275 = zext i8 %243 to i32
  %276 = zext i8 %244 to i32
  %277 = zext i8 %245 to i32
  %278 = zext i8 %246 to i32
  %279 = zext i8 %247 to i32
  %280 = zext i8 %248 to i32
  %281 = zext i8 %249 to i32
  %282 = zext i8 %250 to i32
  %283 = zext i8 %251 to i32
  %284 = zext i8 %252 to i32
  %285 = zext i8 %253 to i32
  %286 = zext i8 %254 to i32
  %287 = zext i8 %255 to i32
  %288 = zext i8 %256 to i32
  %289 = zext i8 %257 to i32
  %290 = zext i8 %258 to i32
  %291 = zext i8 %259 to i32
  %292 = zext i8 %260 to i32
  %293 = zext i8 %261 to i32
  %294 = zext i8 %262 to i32
  %295 = zext i8 %263 to i32
  %296 = zext i8 %264 to i32
  %297 = zext i8 %265 to i32
  %298 = zext i8 %266 to i32
  %299 = zext i8 %267 to i32
  %300 = zext i8 %268 to i32
  %301 = shl nuw nsw i32 %269, 8
  %302 = shl nuw nsw i32 %270, 8
  %303 = shl nuw nsw i32 %271, 8
  %304 = shl nuw nsw i32 %272, 8
  %305 = shl nuw nsw i32 %273, 8
  %306 = shl nuw nsw i32 %274, 8
  %307 = shl nuw nsw i32 %275, 8
  %308 = shl nuw nsw i32 %276, 8
  %309 = shl nuw nsw i32 %277, 8
  %310 = shl nuw nsw i32 %278, 8
  %311 = shl nuw nsw i32 %279, 8
  %312 = shl nuw nsw i32 %280, 8
  %313 = shl nuw nsw i32 %281, 8
  %314 = shl nuw nsw i32 %282, 8
  %315 = shl nuw nsw i32 %283, 8
  %316 = shl nuw nsw i32 %284, 8
  %317 = shl nuw nsw i32 %285, 8
  %318 = shl nuw nsw i32 %286, 8
  %319 = shl nuw nsw i32 %287, 8
  %320 = shl nuw nsw i32 %288, 8
  %321 = shl nuw nsw i32 %289, 8
  %322 = shl nuw nsw i32 %290, 8
  %323 = shl nuw nsw i32 %291, 8
  %324 = shl nuw nsw i32 %292, 8
  %325 = shl nuw nsw i32 %293, 8
  %326 = shl nuw nsw i32 %294, 8
  %327 = shl nuw nsw i32 %295, 8
  %328 = shl nuw nsw i32 %296, 8
  %329 = shl nuw nsw i32 %297, 8
  %330 = shl nuw nsw i32 %298, 8
  %331 = shl nuw nsw i32 %299, 8
  %332 = shl nuw nsw i32 %300, 8
  %333 = getelementptr i8, ptr %46, i64 2
  %334 = getelementptr i8, ptr %47, i64 5
  %335 = getelementptr i8, ptr %49, i64 8
  %336 = getelementptr i8, ptr %51, i64 11
  %337 = getelementptr i8, ptr %53, i64 14
  %338 = getelementptr i8, ptr %55, i64 17
  %339 = getelementptr i8, ptr %57, i64 20
  %340 = getelementptr i8, ptr %59, i64 23
  %341 = getelementptr i8, ptr %61, i64 26
  %342 = getelementptr i8, ptr %63, i64 29
  %343 = getelementptr i8, ptr %65, i64 32
  %344 = getelementptr i8, ptr %67, i64 35
  %345 = getelementptr i8, ptr %69, i64 38
  %346 = getelementptr i8, ptr %71, i64 41
  %347 = getelementptr i8, ptr %73, i64 44
  %348 = getelementptr i8, ptr %75, i64 47
  %349 = getelementptr i8, ptr %77, i64 50
  %350 = getelementptr i8, ptr %79, i64 53
  %351 = getelementptr i8, ptr %81, i64 56
  %352 = getelementptr i8, ptr %83, i64 59
  %353 = getelementptr i8, ptr %85, i64 62
  %354 = getelementptr i8, ptr %87, i64 65
  %355 = getelementptr i8, ptr %89, i64 68
  %356 = getelementptr i8, ptr %91, i64 71
  %357 = getelementptr i8, ptr %93, i64 74
  %358 = getelementptr i8, ptr %95, i64 77
  %359 = getelementptr i8, ptr %97, i64 80
  %360 = getelementptr i8, ptr %99, i64 83
  %361 = getelementptr i8, ptr %101, i64 86
  %362 = getelementptr i8, ptr %103, i64 89
  %363 = getelementptr i8, ptr %105, i64 92
  %364 = getelementptr i8, ptr %107, i64 95
  %365 = load i8, ptr %333, align 1, !tbaa !9
  %366 = load i8, ptr %334, align 1, !tbaa !9
  %367 = load i8, ptr %335, align 1, !tbaa !9
  %368 = load i8, ptr %336, align 1, !tbaa !9
  %369 = load i8, ptr %337, align 1, !tbaa !9
  %370 = load i8, ptr %338, align 1, !tbaa !9
  %371 = load i8, ptr %339, align 1, !tbaa !9
  %372 = load i8, ptr %340, align 1, !tbaa !9
  %373 = load i8, ptr %341, align 1, !tbaa !9
  %374 = load i8, ptr %342, align 1, !tbaa !9
  %375 = load i8, ptr %343, align 1, !tbaa !9
  %376 = load i8, ptr %344, align 1, !tbaa !9
  %377 = load i8, ptr %345, align 1, !tbaa !9
  %378 = load i8, ptr %346, align 1, !tbaa !9
  %379 = load i8, ptr %347, align 1, !tbaa !9
  %380 = load i8, ptr %348, align 1, !tbaa !9
  %381 = load i8, ptr %349, align 1, !tbaa !9
  %382 = load i8, ptr %350, align 1, !tbaa !9
  %383 = load i8, ptr %351, align 1, !tbaa !9
  %384 = load i8, ptr %352, align 1, !tbaa !9
  %385 = load i8, ptr %353, align 1, !tbaa !9
  %386 = load i8, ptr %354, align 1, !tbaa !9
  %387 = load i8, ptr %355, align 1, !tbaa !9
  %388 = load i8, ptr %356, align 1, !tbaa !9
  %389 = load i8, ptr %357, align 1, !tbaa !9
  %390 = load i8, ptr %358, align 1, !tbaa !9
  %391 = load i8, ptr %359, align 1, !tbaa !9
  %392 = load i8, ptr %360, align 1, !tbaa !9
  %393 = load i8, ptr %361, align 1, !tbaa !9
  %394 = load i8, ptr %362, align 1, !tbaa !9
  %395 = load i8, ptr %363, align 1, !tbaa !9
  %396 = load i8, ptr %364, align 1, !tbaa !9
  %397 = zext i8 %365 to i32
  %398 = zext i8 %366 to i32
  %399 = zext i8 %367 to i32
  %400 = zext i8 %368 to i32
  %401 = zext i8 %369 to i32
  %402 = zext i8 %370 to i32
  %403 = zext i8 %371 to i32
  %404 = zext i8 %372 to i32
  %405 = zext i8 %373 to i32
  %406 = zext i8 %374 to i32
  %407 = zext i8 %375 to i32
  %408 = zext i8 %376 to i32
  %409 = zext i8 %377 to i32
  %410 = zext i8 %378 to i32
  %411 = zext i8 %379 to i32
  %412 = zext i8 %380 to i32
  %413 = zext i8 %381 to i32
  %414 = zext i8 %382 to i32
  %415 = zext i8 %383 to i32
  %416 = zext i8 %384 to i32
  %417 = zext i8 %385 to i32
  %418 = zext i8 %386 to i32
  %419 = zext i8 %387 to i32
  %420 = zext i8 %388 to i32
  %421 = zext i8 %389 to i32
  %422 = zext i8 %390 to i32
  %423 = zext i8 %391 to i32
  %424 = zext i8 %392 to i32
  %425 = zext i8 %393 to i32
  %426 = zext i8 %394 to i32
  %427 = zext i8 %395 to i32
  %428 = zext i8 %396 to i32
  %429 = or disjoint i32 %301, %397
  %430 = or disjoint i32 %302, %398
  %431 = or disjoint i32 %303, %399
  %432 = or disjoint i32 %304, %400
  %433 = or disjoint i32 %305, %401
  %434 = or disjoint i32 %306, %402
  %435 = or disjoint i32 %307, %403
  %436 = or disjoint i32 %308, %404
  %437 = or disjoint i32 %309, %405
  %438 = or disjoint i32 %310, %406
  %439 = or disjoint i32 %311, %407
  %440 = or disjoint i32 %312, %408
  %441 = or disjoint i32 %313, %409
  %442 = or disjoint i32 %314, %410
  %443 = or disjoint i32 %315, %411
  %444 = or disjoint i32 %316, %412
  %445 = or disjoint i32 %317, %413
  %446 = or disjoint i32 %318, %414
  %447 = or disjoint i32 %319, %415
  %448 = or disjoint i32 %320, %416
  %449 = or disjoint i32 %321, %417
  %450 = or disjoint i32 %322, %418
  %451 = or disjoint i32 %323, %419
  %452 = or disjoint i32 %324, %420
  %453 = or disjoint i32 %325, %421
  %454 = or disjoint i32 %326, %422
  %455 = or disjoint i32 %327, %423
  %456 = or disjoint i32 %328, %424
  %457 = or disjoint i32 %329, %425
  %458 = or disjoint i32 %330, %426
  %459 = or disjoint i32 %331, %427
  %460 = or disjoint i32 %332, %428
  %461 = or disjoint i32 %301, %173
  %462 = or disjoint i32 %302, %174
  %463 = or disjoint i32 %303, %175
  %464 = or disjoint i32 %304, %176
  %465 = or disjoint i32 %305, %177
  %466 = or disjoint i32 %306, %178
  %467 = or disjoint i32 %307, %179
  %468 = or disjoint i32 %308, %180
  %469 = or disjoint i32 %309, %181
  %470 = or disjoint i32 %310, %182
  %471 = or disjoint i32 %311, %183
  %472 = or disjoint i32 %312, %184
  %473 = or disjoint i32 %313, %185
  %474 = or disjoint i32 %314, %186
  %475 = or disjoint i32 %315, %187
  %476 = or disjoint i32 %316, %188
  %477 = or disjoint i32 %317, %189
  %478 = or disjoint i32 %318, %190
  %479 = or disjoint i32 %319, %191
  %480 = or disjoint i32 %320, %192
  %481 = or disjoint i32 %321, %193
  %482 = or disjoint i32 %322, %194
  %483 = or disjoint i32 %323, %195
  %484 = or disjoint i32 %324, %196
  %485 = or disjoint i32 %325, %197
  %486 = or disjoint i32 %326, %198
  %487 = or disjoint i32 %327, %199
  %488 = or disjoint i32 %328, %200
  %489 = or disjoint i32 %329, %201
  %490 = or disjoint i32 %330, %202
  %491 = or disjoint i32 %331, %203
  %492 = or disjoint i32 %332, %204
  %493 = lshr i32 %141, 2
  %494 = lshr i32 %142, 2
  %495 = lshr i32 %143, 2
  %496 = lshr i32 %144, 2
  %497 = lshr i32 %145, 2
  %498 = lshr i32 %146, 2
  %499 = lshr i32 %147, 2
  %500 = lshr i32 %148, 2
  %501 = lshr i32 %149, 2
  %502 = lshr i32 %150, 2
  %503 = lshr i32 %151, 2
  %504 = lshr i32 %152, 2
  %505 = lshr i32 %153, 2
  %506 = lshr i32 %154, 2
  %507 = lshr i32 %155, 2
  %508 = lshr i32 %156, 2
  %509 = lshr i32 %157, 2
  %510 = lshr i32 %158, 2
  %511 = lshr i32 %159, 2
  %512 = lshr i32 %160, 2
  %513 = lshr i32 %161, 2
  %514 = lshr i32 %162, 2
  %515 = lshr i32 %163, 2
  %516 = lshr i32 %164, 2
  %517 = lshr i32 %165, 2
  %518 = lshr i32 %166, 2
  %519 = lshr i32 %167, 2
  %520 = lshr i32 %168, 2
  %521 = lshr i32 %169, 2
  %522 = lshr i32 %170, 2
  %523 = lshr i32 %171, 2
  %524 = lshr i32 %172, 2
  %525 = zext nneg i32 %493 to i64
  %526 = zext nneg i32 %494 to i64
  %527 = zext nneg i32 %495 to i64
  %528 = zext nneg i32 %496 to i64
  %529 = zext nneg i32 %497 to i64
  %530 = zext nneg i32 %498 to i64
  %531 = zext nneg i32 %499 to i64
  %532 = zext nneg i32 %500 to i64
  %533 = zext nneg i32 %501 to i64
  %534 = zext nneg i32 %502 to i64
  %535 = zext nneg i32 %503 to i64
  %536 = zext nneg i32 %504 to i64
  %537 = zext nneg i32 %505 to i64
  %538 = zext nneg i32 %506 to i64
  %539 = zext nneg i32 %507 to i64
  %540 = zext nneg i32 %508 to i64
  %541 = zext nneg i32 %509 to i64
  %542 = zext nneg i32 %510 to i64
  %543 = zext nneg i32 %511 to i64
  %544 = zext nneg i32 %512 to i64
  %545 = zext nneg i32 %513 to i64
  %546 = zext nneg i32 %514 to i64
  %547 = zext nneg i32 %515 to i64
  %548 = zext nneg i32 %516 to i64
  %549 = zext nneg i32 %517 to i64
  %550 = zext nneg i32 %518 to i64
  %551 = zext nneg i32 %519 to i64
  %552 = zext nneg i32 %520 to i64
  %553 = zext nneg i32 %521 to i64
  %554 = zext nneg i32 %522 to i64
  %555 = zext nneg i32 %523 to i64
  %556 = zext nneg i32 %524 to i64
  %557 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %525
  %558 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %526
  %559 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %527
  %560 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %528
  %561 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %529
  %562 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %530
  %563 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %531
  %564 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %532
  %565 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %533
  %566 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %534
  %567 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %535
  %568 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %536
  %569 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %537
  %570 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %538
  %571 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %539
  %572 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %540
  %573 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %541
  %574 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %542
  %575 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %543
  %576 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %544
  %577 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %545
  %578 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %546
  %579 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %547
  %580 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %548
  %581 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %549
  %582 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %550
  %583 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %551
  %584 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %552
  %585 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %553
  %586 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %554
  %587 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %555
  %588 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %556
  %589 = load i8, ptr %557, align 1, !tbaa !9
  %590 = load i8, ptr %558, align 1, !tbaa !9
  %591 = load i8, ptr %559, align 1, !tbaa !9
  %592 = load i8, ptr %560, align 1, !tbaa !9
  %593 = load i8, ptr %561, align 1, !tbaa !9
  %594 = load i8, ptr %562, align 1, !tbaa !9
  %595 = load i8, ptr %563, align 1, !tbaa !9
  %596 = load i8, ptr %564, align 1, !tbaa !9
  %597 = load i8, ptr %565, align 1, !tbaa !9
  %598 = load i8, ptr %566, align 1, !tbaa !9
  %599 = load i8, ptr %567, align 1, !tbaa !9
  %600 = load i8, ptr %568, align 1, !tbaa !9
  %601 = load i8, ptr %569, align 1, !tbaa !9
  %602 = load i8, ptr %570, align 1, !tbaa !9
  %603 = load i8, ptr %571, align 1, !tbaa !9
  %604 = load i8, ptr %572, align 1, !tbaa !9
  %605 = load i8, ptr %573, align 1, !tbaa !9
  %606 = load i8, ptr %574, align 1, !tbaa !9
  %607 = load i8, ptr %575, align 1, !tbaa !9
  %608 = load i8, ptr %576, align 1, !tbaa !9
  %609 = load i8, ptr %577, align 1, !tbaa !9
  %610 = load i8, ptr %578, align 1, !tbaa !9
  %611 = load i8, ptr %579, align 1, !tbaa !9
  %612 = load i8, ptr %580, align 1, !tbaa !9
  %613 = load i8, ptr %581, align 1, !tbaa !9
  %614 = load i8, ptr %582, align 1, !tbaa !9
  %615 = load i8, ptr %583, align 1, !tbaa !9
  %616 = load i8, ptr %584, align 1, !tbaa !9
  %617 = load i8, ptr %585, align 1, !tbaa !9
  %618 = load i8, ptr %586, align 1, !tbaa !9
  %619 = load i8, ptr %587, align 1, !tbaa !9
  %620 = load i8, ptr %588, align 1, !tbaa !9
  %621 = insertelement <32 x i8> poison, i8 %589, i64 0
  %622 = insertelement <32 x i8> %621, i8 %590, i64 1
  %623 = insertelement <32 x i8> %622, i8 %591, i64 2
  %624 = insertelement <32 x i8> %623, i8 %592, i64 3
  %625 = insertelement <32 x i8> %624, i8 %593, i64 4
  %626 = insertelement <32 x i8> %625, i8 %594, i64 5
  %627 = insertelement <32 x i8> %626, i8 %595, i64 6
  %628 = insertelement <32 x i8> %627, i8 %596, i64 7
  %629 = insertelement <32 x i8> %628, i8 %597, i64 8
  %630 = insertelement <32 x i8> %629, i8 %598, i64 9
  %631 = insertelement <32 x i8> %630, i8 %599, i64 10
  %632 = insertelement <32 x i8> %631, i8 %600, i64 11
  %633 = insertelement <32 x i8> %632, i8 %601, i64 12
  %634 = insertelement <32 x i8> %633, i8 %602, i64 13
  %635 = insertelement <32 x i8> %634, i8 %603, i64 14
  %636 = insertelement <32 x i8> %635, i8 %604, i64 15
  %637 = insertelement <32 x i8> %636, i8 %605, i64 16
  %638 = insertelement <32 x i8> %637, i8 %606, i64 17
  %639 = insertelement <32 x i8> %638, i8 %607, i64 18
  %640 = insertelement <32 x i8> %639, i8 %608, i64 19
  %641 = insertelement <32 x i8> %640, i8 %609, i64 20
  %642 = insertelement <32 x i8> %641, i8 %610, i64 21
  %643 = insertelement <32 x i8> %642, i8 %611, i64 22
  %644 = insertelement <32 x i8> %643, i8 %612, i64 23
  %645 = insertelement <32 x i8> %644, i8 %613, i64 24
  %646 = insertelement <32 x i8> %645, i8 %614, i64 25
  %647 = insertelement <32 x i8> %646, i8 %615, i64 26
  %648 = insertelement <32 x i8> %647, i8 %616, i64 27
  %649 = insertelement <32 x i8> %648, i8 %617, i64 28
  %650 = insertelement <32 x i8> %649, i8 %618, i64 29
  %651 = insertelement <32 x i8> %650, i8 %619, i64 30
  %652 = insertelement <32 x i8> %651, i8 %620, i64 31
  %653 = shl i64 %13, 2
  %654 = getelementptr inbounds nuw i8, ptr %2, i64 %653
  %655 = lshr i32 %461, 12
  %656 = lshr i32 %462, 12
  %657 = lshr i32 %463, 12
  %658 = lshr i32 %464, 12
  %659 = lshr i32 %465, 12
  %660 = lshr i32 %466, 12
  %661 = lshr i32 %467, 12
  %662 = lshr i32 %468, 12
  %663 = lshr i32 %469, 12
  %664 = lshr i32 %470, 12
  %665 = lshr i32 %471, 12
  %666 = lshr i32 %472, 12
  %667 = lshr i32 %473, 12
  %668 = lshr i32 %474, 12
  %669 = lshr i32 %475, 12
  %670 = lshr i32 %476, 12
  %671 = lshr i32 %477, 12
  %672 = lshr i32 %478, 12
  %673 = lshr i32 %479, 12
  %674 = lshr i32 %480, 12
  %675 = lshr i32 %481, 12
  %676 = lshr i32 %482, 12
  %677 = lshr i32 %483, 12
  %678 = lshr i32 %484, 12
  %679 = lshr i32 %485, 12
  %680 = lshr i32 %486, 12
  %681 = lshr i32 %487, 12
  %682 = lshr i32 %488, 12
  %683 = lshr i32 %489, 12
  %684 = lshr i32 %490, 12
  %685 = lshr i32 %491, 12
  %686 = lshr i32 %492, 12
  %687 = and i32 %655, 63
  %688 = and i32 %656, 63
  %689 = and i32 %657, 63
  %690 = and i32 %658, 63
  %691 = and i32 %659, 63
  %692 = and i32 %660, 63
  %693 = and i32 %661, 63
  %694 = and i32 %662, 63
  %695 = and i32 %663, 63
  %696 = and i32 %664, 63
  %697 = and i32 %665, 63
  %698 = and i32 %666, 63
  %699 = and i32 %667, 63
  %700 = and i32 %668, 63
  %701 = and i32 %669, 63
  %702 = and i32 %670, 63
  %703 = and i32 %671, 63
  %704 = and i32 %672, 63
  %705 = and i32 %673, 63
  %706 = and i32 %674, 63
  %707 = and i32 %675, 63
  %708 = and i32 %676, 63
  %709 = and i32 %677, 63
  %710 = and i32 %678, 63
  %711 = and i32 %679, 63
  %712 = and i32 %680, 63
  %713 = and i32 %681, 63
  %714 = and i32 %682, 63
  %715 = and i32 %683, 63
  %716 = and i32 %684, 63
  %717 = and i32 %685, 63
  %718 = and i32 %686, 63
  %719 = zext nneg i32 %687 to i64
  %720 = zext nneg i32 %688 to i64
  %721 = zext nneg i32 %689 to i64
  %722 = zext nneg i32 %690 to i64
  %723 = zext nneg i32 %691 to i64
  %724 = zext nneg i32 %692 to i64
  %725 = zext nneg i32 %693 to i64
  %726 = zext nneg i32 %694 to i64
  %727 = zext nneg i32 %695 to i64
  %728 = zext nneg i32 %696 to i64
  %729 = zext nneg i32 %697 to i64
  %730 = zext nneg i32 %698 to i64
  %731 = zext nneg i32 %699 to i64
  %732 = zext nneg i32 %700 to i64
  %733 = zext nneg i32 %701 to i64
  %734 = zext nneg i32 %702 to i64
  %735 = zext nneg i32 %703 to i64
  %736 = zext nneg i32 %704 to i64
  %737 = zext nneg i32 %705 to i64
  %738 = zext nneg i32 %706 to i64
  %739 = zext nneg i32 %707 to i64
  %740 = zext nneg i32 %708 to i64
  %741 = zext nneg i32 %709 to i64
  %742 = zext nneg i32 %710 to i64
  %743 = zext nneg i32 %711 to i64
  %744 = zext nneg i32 %712 to i64
  %745 = zext nneg i32 %713 to i64
  %746 = zext nneg i32 %714 to i64
  %747 = zext nneg i32 %715 to i64
  %748 = zext nneg i32 %716 to i64
  %749 = zext nneg i32 %717 to i64
  %750 = zext nneg i32 %718 to i64
  %751 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %719
  %752 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %720
  %753 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %721
  %754 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %722
  %755 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %723
  %756 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %724
  %757 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %725
  %758 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %726
  %759 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %727
  %760 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %728
  %761 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %729
  %762 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %730
  %763 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %731
  %764 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %732
  %765 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %733
  %766 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %734
  %767 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %735
  %768 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %736
  %769 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %737
  %770 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %738
  %771 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %739
  %772 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %740
  %773 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %741
  %774 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %742
  %775 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %743
  %776 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %744
  %777 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %745
  %778 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %746
  %779 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %747
  %780 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %748
  %781 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %749
  %782 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %750
  %783 = load i8, ptr %751, align 1, !tbaa !9
  %784 = load i8, ptr %752, align 1, !tbaa !9
  %785 = load i8, ptr %753, align 1, !tbaa !9
  %786 = load i8, ptr %754, align 1, !tbaa !9
  %787 = load i8, ptr %755, align 1, !tbaa !9
  %788 = load i8, ptr %756, align 1, !tbaa !9
  %789 = load i8, ptr %757, align 1, !tbaa !9
  %790 = load i8, ptr %758, align 1, !tbaa !9
  %791 = load i8, ptr %759, align 1, !tbaa !9
  %792 = load i8, ptr %760, align 1, !tbaa !9
  %793 = load i8, ptr %761, align 1, !tbaa !9
  %794 = load i8, ptr %762, align 1, !tbaa !9
  %795 = load i8, ptr %763, align 1, !tbaa !9
  %796 = load i8, ptr %764, align 1, !tbaa !9
  %797 = load i8, ptr %765, align 1, !tbaa !9
  %798 = load i8, ptr %766, align 1, !tbaa !9
  %799 = load i8, ptr %767, align 1, !tbaa !9
  %800 = load i8, ptr %768, align 1, !tbaa !9
  %801 = load i8, ptr %769, align 1, !tbaa !9
  %802 = load i8, ptr %770, align 1, !tbaa !9
  %803 = load i8, ptr %771, align 1, !tbaa !9
  %804 = load i8, ptr %772, align 1, !tbaa !9
  %805 = load i8, ptr %773, align 1, !tbaa !9
  %806 = load i8, ptr %774, align 1, !tbaa !9
  %807 = load i8, ptr %775, align 1, !tbaa !9
  %808 = load i8, ptr %776, align 1, !tbaa !9
  %809 = load i8, ptr %777, align 1, !tbaa !9
  %810 = load i8, ptr %778, align 1, !tbaa !9
  %811 = load i8, ptr %779, align 1, !tbaa !9
  %812 = load i8, ptr %780, align 1, !tbaa !9
  %813 = load i8, ptr %781, align 1, !tbaa !9
  %814 = load i8, ptr %782, align 1, !tbaa !9
  %815 = insertelement <32 x i8> poison, i8 %783, i64 0
  %816 = insertelement <32 x i8> %815, i8 %784, i64 1
  %817 = insertelement <32 x i8> %816, i8 %785, i64 2
  %818 = insertelement <32 x i8> %817, i8 %786, i64 3
  %819 = insertelement <32 x i8> %818, i8 %787, i64 4
  %820 = insertelement <32 x i8> %819, i8 %788, i64 5
  %821 = insertelement <32 x i8> %820, i8 %789, i64 6
  %822 = insertelement <32 x i8> %821, i8 %790, i64 7
  %823 = insertelement <32 x i8> %822, i8 %791, i64 8
  %824 = insertelement <32 x i8> %823, i8 %792, i64 9
  %825 = insertelement <32 x i8> %824, i8 %793, i64 10
  %826 = insertelement <32 x i8> %825, i8 %794, i64 11
  %827 = insertelement <32 x i8> %826, i8 %795, i64 12
  %828 = insertelement <32 x i8> %827, i8 %796, i64 13
  %829 = insertelement <32 x i8> %828, i8 %797, i64 14
  %830 = insertelement <32 x i8> %829, i8 %798, i64 15
  %831 = insertelement <32 x i8> %830, i8 %799, i64 16
  %832 = insertelement <32 x i8> %831, i8 %800, i64 17
  %833 = insertelement <32 x i8> %832, i8 %801, i64 18
  %834 = insertelement <32 x i8> %833, i8 %802, i64 19
  %835 = insertelement <32 x i8> %834, i8 %803, i64 20
  %836 = insertelement <32 x i8> %835, i8 %804, i64 21
  %837 = insertelement <32 x i8> %836, i8 %805, i64 22
  %838 = insertelement <32 x i8> %837, i8 %806, i64 23
  %839 = insertelement <32 x i8> %838, i8 %807, i64 24
  %840 = insertelement <32 x i8> %839, i8 %808, i64 25
  %841 = insertelement <32 x i8> %840, i8 %809, i64 26
  %842 = insertelement <32 x i8> %841, i8 %810, i64 27
  %843 = insertelement <32 x i8> %842, i8 %811, i64 28
  %844 = insertelement <32 x i8> %843, i8 %812, i64 29
  %845 = insertelement <32 x i8> %844, i8 %813, i64 30
  %846 = insertelement <32 x i8> %845, i8 %814, i64 31
  %847 = lshr i32 %429, 6
  %848 = lshr i32 %430, 6
  %849 = lshr i32 %431, 6
  %850 = lshr i32 %432, 6
  %851 = lshr i32 %433, 6
  %852 = lshr i32 %434, 6
  %853 = lshr i32 %435, 6
  %854 = lshr i32 %436, 6
  %855 = lshr i32 %437, 6
  %856 = lshr i32 %438, 6
  %857 = lshr i32 %439, 6
  %858 = lshr i32 %440, 6
  %859 = lshr i32 %441, 6
  %860 = lshr i32 %442, 6
  %861 = lshr i32 %443, 6
  %862 = lshr i32 %444, 6
  %863 = lshr i32 %445, 6
  %864 = lshr i32 %446, 6
  %865 = lshr i32 %447, 6
  %866 = lshr i32 %448, 6
  %867 = lshr i32 %449, 6
  %868 = lshr i32 %450, 6
  %869 = lshr i32 %451, 6
  %870 = lshr i32 %452, 6
  %871 = lshr i32 %453, 6
  %872 = lshr i32 %454, 6
  %873 = lshr i32 %455, 6
  %874 = lshr i32 %456, 6
  %875 = lshr i32 %457, 6
  %876 = lshr i32 %458, 6
  %877 = lshr i32 %459, 6
  %878 = lshr i32 %460, 6
  %879 = and i32 %847, 63
  %880 = and i32 %848, 63
  %881 = and i32 %849, 63
  %882 = and i32 %850, 63
  %883 = and i32 %851, 63
  %884 = and i32 %852, 63
  %885 = and i32 %853, 63
  %886 = and i32 %854, 63
  %887 = and i32 %855, 63
  %888 = and i32 %856, 63
  %889 = and i32 %857, 63
  %890 = and i32 %858, 63
  %891 = and i32 %859, 63
  %892 = and i32 %860, 63
  %893 = and i32 %861, 63
  %894 = and i32 %862, 63
  %895 = and i32 %863, 63
  %896 = and i32 %864, 63
  %897 = and i32 %865, 63
  %898 = and i32 %866, 63
  %899 = and i32 %867, 63
  %900 = and i32 %868, 63
  %901 = and i32 %869, 63
  %902 = and i32 %870, 63
  %903 = and i32 %871, 63
  %904 = and i32 %872, 63
  %905 = and i32 %873, 63
  %906 = and i32 %874, 63
  %907 = and i32 %875, 63
  %908 = and i32 %876, 63
  %909 = and i32 %877, 63
  %910 = and i32 %878, 63
  %911 = zext nneg i32 %879 to i64
  %912 = zext nneg i32 %880 to i64
  %913 = zext nneg i32 %881 to i64
  %914 = zext nneg i32 %882 to i64
  %915 = zext nneg i32 %883 to i64
  %916 = zext nneg i32 %884 to i64
  %917 = zext nneg i32 %885 to i64
  %918 = zext nneg i32 %886 to i64
  %919 = zext nneg i32 %887 to i64
  %920 = zext nneg i32 %888 to i64
  %921 = zext nneg i32 %889 to i64
  %922 = zext nneg i32 %890 to i64
  %923 = zext nneg i32 %891 to i64
  %924 = zext nneg i32 %892 to i64
  %925 = zext nneg i32 %893 to i64
  %926 = zext nneg i32 %894 to i64
  %927 = zext nneg i32 %895 to i64
  %928 = zext nneg i32 %896 to i64
  %929 = zext nneg i32 %897 to i64
  %930 = zext nneg i32 %898 to i64
  %931 = zext nneg i32 %899 to i64
  %932 = zext nneg i32 %900 to i64
  %933 = zext nneg i32 %901 to i64
  %934 = zext nneg i32 %902 to i64
  %935 = zext nneg i32 %903 to i64
  %936 = zext nneg i32 %904 to i64
  %937 = zext nneg i32 %905 to i64
  %938 = zext nneg i32 %906 to i64
  %939 = zext nneg i32 %907 to i64
  %940 = zext nneg i32 %908 to i64
  %941 = zext nneg i32 %909 to i64
  %942 = zext nneg i32 %910 to i64
  %943 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %911
  %944 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %912
  %945 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %913
  %946 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %914
  %947 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %915
  %948 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %916
  %949 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %917
  %950 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %918
  %951 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %919
  %952 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %920
  %953 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %921
  %954 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %922
  %955 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %923
  %956 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %924
  %957 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %925
  %958 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %926
  %959 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %927
  %960 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %928
  %961 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %929
  %962 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %930
  %963 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %931
  %964 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %932
  %965 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %933
  %966 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %934
  %967 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %935
  %968 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %936
  %969 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %937
  %970 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %938
  %971 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %939
  %972 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %940
  %973 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %941
  %974 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %942
  %975 = load i8, ptr %943, align 1, !tbaa !9
  %976 = load i8, ptr %944, align 1, !tbaa !9
  %977 = load i8, ptr %945, align 1, !tbaa !9
  %978 = load i8, ptr %946, align 1, !tbaa !9
  %979 = load i8, ptr %947, align 1, !tbaa !9
  %980 = load i8, ptr %948, align 1, !tbaa !9
  %981 = load i8, ptr %949, align 1, !tbaa !9
  %982 = load i8, ptr %950, align 1, !tbaa !9
  %983 = load i8, ptr %951, align 1, !tbaa !9
  %984 = load i8, ptr %952, align 1, !tbaa !9
  %985 = load i8, ptr %953, align 1, !tbaa !9
  %986 = load i8, ptr %954, align 1, !tbaa !9
  %987 = load i8, ptr %955, align 1, !tbaa !9
  %988 = load i8, ptr %956, align 1, !tbaa !9
  %989 = load i8, ptr %957, align 1, !tbaa !9
  %990 = load i8, ptr %958, align 1, !tbaa !9
  %991 = load i8, ptr %959, align 1, !tbaa !9
  %992 = load i8, ptr %960, align 1, !tbaa !9
  %993 = load i8, ptr %961, align 1, !tbaa !9
  %994 = load i8, ptr %962, align 1, !tbaa !9
  %995 = load i8, ptr %963, align 1, !tbaa !9
  %996 = load i8, ptr %964, align 1, !tbaa !9
  %997 = load i8, ptr %965, align 1, !tbaa !9
  %998 = load i8, ptr %966, align 1, !tbaa !9
  %999 = load i8, ptr %967, align 1, !tbaa !9
  %1000 = load i8, ptr %968, align 1, !tbaa !9
  %1001 = load i8, ptr %969, align 1, !tbaa !9
  %1002 = load i8, ptr %970, align 1, !tbaa !9
  %1003 = load i8, ptr %971, align 1, !tbaa !9
  %1004 = load i8, ptr %972, align 1, !tbaa !9
  %1005 = load i8, ptr %973, align 1, !tbaa !9
  %1006 = load i8, ptr %974, align 1, !tbaa !9
  %1007 = insertelement <32 x i8> poison, i8 %975, i64 0
  %1008 = insertelement <32 x i8> %1007, i8 %976, i64 1
  %1009 = insertelement <32 x i8> %1008, i8 %977, i64 2
  %1010 = insertelement <32 x i8> %1009, i8 %978, i64 3
  %1011 = insertelement <32 x i8> %1010, i8 %979, i64 4
  %1012 = insertelement <32 x i8> %1011, i8 %980, i64 5
  %1013 = insertelement <32 x i8> %1012, i8 %981, i64 6
  %1014 = insertelement <32 x i8> %1013, i8 %982, i64 7
  %1015 = insertelement <32 x i8> %1014, i8 %983, i64 8
  %1016 = insertelement <32 x i8> %1015, i8 %984, i64 9
  %1017 = insertelement <32 x i8> %1016, i8 %985, i64 10
  %1018 = insertelement <32 x i8> %1017, i8 %986, i64 11
  %1019 = insertelement <32 x i8> %1018, i8 %987, i64 12
  %1020 = insertelement <32 x i8> %1019, i8 %988, i64 13
  %1021 = insertelement <32 x i8> %1020, i8 %989, i64 14
  %1022 = insertelement <32 x i8> %1021, i8 %990, i64 15
  %1023 = insertelement <32 x i8> %1022, i8 %991, i64 16
  %1024 = insertelement <32 x i8> %1023, i8 %992, i64 17
  %1025 = insertelement <32 x i8> %1024, i8 %993, i64 18
  %1026 = insertelement <32 x i8> %1025, i8 %994, i64 19
  %1027 = insertelement <32 x i8> %1026, i8 %995, i64 20
  %1028 = insertelement <32 x i8> %1027, i8 %996, i64 21
  %1029 = insertelement <32 x i8> %1028, i8 %997, i64 22
  %1030 = insertelement <32 x i8> %1029, i8 %998, i64 23
  %1031 = insertelement <32 x i8> %1030, i8 %999, i64 24
  %1032 = insertelement <32 x i8> %1031, i8 %1000, i64 25
  %1033 = insertelement <32 x i8> %1032, i8 %1001, i64 26
  %1034 = insertelement <32 x i8> %1033, i8 %1002, i64 27
  %1035 = insertelement <32 x i8> %1034, i8 %1003, i64 28
  %1036 = insertelement <32 x i8> %1035, i8 %1004, i64 29
  %1037 = insertelement <32 x i8> %1036, i8 %1005, i64 30
  %1038 = insertelement <32 x i8> %1037, i8 %1006, i64 31
  %1039 = and i32 %397, 63
  %1040 = and i32 %398, 63
  %1041 = and i32 %399, 63
  %1042 = and i32 %400, 63
  %1043 = and i32 %401, 63
  %1044 = and i32 %402, 63
  %1045 = and i32 %403, 63
  %1046 = and i32 %404, 63
  %1047 = and i32 %405, 63
  %1048 = and i32 %406, 63
  %1049 = and i32 %407, 63
  %1050 = and i32 %408, 63
  %1051 = and i32 %409, 63
  %1052 = and i32 %410, 63
  %1053 = and i32 %411, 63
  %1054 = and i32 %412, 63
  %1055 = and i32 %413, 63
  %1056 = and i32 %414, 63
  %1057 = and i32 %415, 63
  %1058 = and i32 %416, 63
  %1059 = and i32 %417, 63
  %1060 = and i32 %418, 63
  %1061 = and i32 %419, 63
  %1062 = and i32 %420, 63
  %1063 = and i32 %421, 63
  %1064 = and i32 %422, 63
  %1065 = and i32 %423, 63
  %1066 = and i32 %424, 63
  %1067 = and i32 %425, 63
  %1068 = and i32 %426, 63
  %1069 = and i32 %427, 63
  %1070 = and i32 %428, 63
  %1071 = zext nneg i32 %1039 to i64
  %1072 = zext nneg i32 %1040 to i64
  %1073 = zext nneg i32 %1041 to i64
  %1074 = zext nneg i32 %1042 to i64
  %1075 = zext nneg i32 %1043 to i64
  %1076 = zext nneg i32 %1044 to i64
  %1077 = zext nneg i32 %1045 to i64
  %1078 = zext nneg i32 %1046 to i64
  %1079 = zext nneg i32 %1047 to i64
  %1080 = zext nneg i32 %1048 to i64
  %1081 = zext nneg i32 %1049 to i64
  %1082 = zext nneg i32 %1050 to i64
  %1083 = zext nneg i32 %1051 to i64
  %1084 = zext nneg i32 %1052 to i64
  %1085 = zext nneg i32 %1053 to i64
  %1086 = zext nneg i32 %1054 to i64
  %1087 = zext nneg i32 %1055 to i64
  %1088 = zext nneg i32 %1056 to i64
  %1089 = zext nneg i32 %1057 to i64
  %1090 = zext nneg i32 %1058 to i64
  %1091 = zext nneg i32 %1059 to i64
  %1092 = zext nneg i32 %1060 to i64
  %1093 = zext nneg i32 %1061 to i64
  %1094 = zext nneg i32 %1062 to i64
  %1095 = zext nneg i32 %1063 to i64
  %1096 = zext nneg i32 %1064 to i64
  %1097 = zext nneg i32 %1065 to i64
  %1098 = zext nneg i32 %1066 to i64
  %1099 = zext nneg i32 %1067 to i64
  %1100 = zext nneg i32 %1068 to i64
  %1101 = zext nneg i32 %1069 to i64
  %1102 = zext nneg i32 %1070 to i64
  %1103 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1071
  %1104 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1072
  %1105 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1073
  %1106 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1074
  %1107 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1075
  %1108 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1076
  %1109 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1077
  %1110 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1078
  %1111 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1079
  %1112 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1080
  %1113 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1081
  %1114 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1082
  %1115 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1083
  %1116 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1084
  %1117 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1085
  %1118 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1086
  %1119 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1087
  %1120 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1088
  %1121 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1089
  %1122 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1090
  %1123 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1091
  %1124 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1092
  %1125 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1093
  %1126 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1094
  %1127 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1095
  %1128 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1096
  %1129 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1097
  %1130 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1098
  %1131 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1099
  %1132 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1100
  %1133 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1101
  %1134 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1102
  %1135 = load i8, ptr %1103, align 1, !tbaa !9
  %1136 = load i8, ptr %1104, align 1, !tbaa !9
  %1137 = load i8, ptr %1105, align 1, !tbaa !9
  %1138 = load i8, ptr %1106, align 1, !tbaa !9
  %1139 = load i8, ptr %1107, align 1, !tbaa !9
  %1140 = load i8, ptr %1108, align 1, !tbaa !9
  %1141 = load i8, ptr %1109, align 1, !tbaa !9
  %1142 = load i8, ptr %1110, align 1, !tbaa !9
  %1143 = load i8, ptr %1111, align 1, !tbaa !9
  %1144 = load i8, ptr %1112, align 1, !tbaa !9
  %1145 = load i8, ptr %1113, align 1, !tbaa !9
  %1146 = load i8, ptr %1114, align 1, !tbaa !9
  %1147 = load i8, ptr %1115, align 1, !tbaa !9
  %1148 = load i8, ptr %1116, align 1, !tbaa !9
  %1149 = load i8, ptr %1117, align 1, !tbaa !9
  %1150 = load i8, ptr %1118, align 1, !tbaa !9
  %1151 = load i8, ptr %1119, align 1, !tbaa !9
  %1152 = load i8, ptr %1120, align 1, !tbaa !9
  %1153 = load i8, ptr %1121, align 1, !tbaa !9
  %1154 = load i8, ptr %1122, align 1, !tbaa !9
  %1155 = load i8, ptr %1123, align 1, !tbaa !9
  %1156 = load i8, ptr %1124, align 1, !tbaa !9
  %1157 = load i8, ptr %1125, align 1, !tbaa !9
  %1158 = load i8, ptr %1126, align 1, !tbaa !9
  %1159 = load i8, ptr %1127, align 1, !tbaa !9
  %1160 = load i8, ptr %1128, align 1, !tbaa !9
  %1161 = load i8, ptr %1129, align 1, !tbaa !9
  %1162 = load i8, ptr %1130, align 1, !tbaa !9
  %1163 = load i8, ptr %1131, align 1, !tbaa !9
  %1164 = load i8, ptr %1132, align 1, !tbaa !9
  %1165 = load i8, ptr %1133, align 1, !tbaa !9
  %1166 = load i8, ptr %1134, align 1, !tbaa !9
  %1167 = insertelement <32 x i8> poison, i8 %1135, i64 0
  %1168 = insertelement <32 x i8> %1167, i8 %1136, i64 1
  %1169 = insertelement <32 x i8> %1168, i8 %1137, i64 2
  %1170 = insertelement <32 x i8> %1169, i8 %1138, i64 3
  %1171 = insertelement <32 x i8> %1170, i8 %1139, i64 4
  %1172 = insertelement <32 x i8> %1171, i8 %1140, i64 5
  %1173 = insertelement <32 x i8> %1172, i8 %1141, i64 6
  %1174 = insertelement <32 x i8> %1173, i8 %1142, i64 7
  %1175 = insertelement <32 x i8> %1174, i8 %1143, i64 8
  %1176 = insertelement <32 x i8> %1175, i8 %1144, i64 9
  %1177 = insertelement <32 x i8> %1176, i8 %1145, i64 10
  %1178 = insertelement <32 x i8> %1177, i8 %1146, i64 11
  %1179 = insertelement <32 x i8> %1178, i8 %1147, i64 12
  %1180 = insertelement <32 x i8> %1179, i8 %1148, i64 13
  %1181 = insertelement <32 x i8> %1180, i8 %1149, i64 14
  %1182 = insertelement <32 x i8> %1181, i8 %1150, i64 15
  %1183 = insertelement <32 x i8> %1182, i8 %1151, i64 16
  %1184 = insertelement <32 x i8> %1183, i8 %1152, i64 17
  %1185 = insertelement <32 x i8> %1184, i8 %1153, i64 18
  %1186 = insertelement <32 x i8> %1185, i8 %1154, i64 19
  %1187 = insertelement <32 x i8> %1186, i8 %1155, i64 20
  %1188 = insertelement <32 x i8> %1187, i8 %1156, i64 21
  %1189 = insertelement <32 x i8> %1188, i8 %1157, i64 22
  %1190 = insertelement <32 x i8> %1189, i8 %1158, i64 23
  %1191 = insertelement <32 x i8> %1190, i8 %1159, i64 24
  %1192 = insertelement <32 x i8> %1191, i8 %1160, i64 25
  %1193 = insertelement <32 x i8> %1192, i8 %1161, i64 26
  %1194 = insertelement <32 x i8> %1193, i8 %1162, i64 27
  %1195 = insertelement <32 x i8> %1194, i8 %1163, i64 28
  %1196 = insertelement <32 x i8> %1195, i8 %1164, i64 29
  %1197 = insertelement <32 x i8> %1196, i8 %1165, i64 30
  %1198 = insertelement <32 x i8> %1197, i8 %1166, i64 31
  %1199 = shufflevector <32 x i8> %652, <32 x i8> %846, <64 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 32, i32 33, i32 34, i32 35, i32 36, i32 37, i32 38, i32 39, i32 40, i32 41, i32 42, i32 43, i32 44, i32 45, i32 46, i32 47, i32 48, i32 49, i32 50, i32 51, i32 52, i32 53, i32 54, i32 55, i32 56, i32 57, i32 58, i32 59, i32 60, i32 61, i32 62, i32 63>
  %1200 = shufflevector <32 x i8> %1038, <32 x i8> %1198, <64 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15, i32 16, i32 17, i32 18, i32 19, i32 20, i32 21, i32 22, i32 23, i32 24, i32 25, i32 26, i32 27, i32 28, i32 29, i32 30, i32 31, i32 32, i32 33, i32 34, i32 35, i32 36, i32 37, i32 38, i32 39, i32 40, i32 41, i32 42, i32 43, i32 44, i32 45, i32 46, i32 47, i32 48, i32 49, i32 50, i32 51, i32 52, i32 53, i32 54, i32 55, i32 56, i32 57, i32 58, i32 59, i32 60, i32 61, i32 62, i32 63>
  %1201 = shufflevector <64 x i8> %1199, <64 x i8> %1200, <128 x i32> <i32 0, i32 32, i32 64, i32 96, i32 1, i32 33, i32 65, i32 97, i32 2, i32 34, i32 66, i32 98, i32 3, i32 35, i32 67, i32 99, i32 4, i32 36, i32 68, i32 100, i32 5, i32 37, i32 69, i32 101, i32 6, i32 38, i32 70, i32 102, i32 7, i32 39, i32 71, i32 103, i32 8, i32 40, i32 72, i32 104, i32 9, i32 41, i32 73, i32 105, i32 10, i32 42, i32 74, i32 106, i32 11, i32 43, i32 75, i32 107, i32 12, i32 44, i32 76, i32 108, i32 13, i32 45, i32 77, i32 109, i32 14, i32 46, i32 78, i32 110, i32 15, i32 47, i32 79, i32 111, i32 16, i32 48, i32 80, i32 112, i32 17, i32 49, i32 81, i32 113, i32 18, i32 50, i32 82, i32 114, i32 19, i32 51, i32 83, i32 115, i32 20, i32 52, i32 84, i32 116, i32 21, i32 53, i32 85, i32 117, i32 22, i32 54, i32 86, i32 118, i32 23, i32 55, i32 87, i32 119, i32 24, i32 56, i32 88, i32 120, i32 25, i32 57, i32 89, i32 121, i32 26, i32 58, i32 90, i32 122, i32 27, i32 59, i32 91, i32 123, i32 28, i32 60, i32 92, i32 124, i32 29, i32 61, i32 93, i32 125, i32 30, i32 62, i32 94, i32 126, i32 31, i32 63, i32 95, i32 127>
  store <128 x i8> %1201, ptr %654, align 1, !tbaa !9
  %1202 = add nuw i64 %13, 32
  %1203 = icmp eq i64 %1202, %11
  br i1 %1203, label %1204, label %12, !llvm.loop !17

1204:                                             ; preds = %12
  %1205 = icmp eq i64 %1, %11
  br i1 %1205, label %1519, label %1206

1206:                                             ; preds = %1204
  %1207 = icmp eq i64 %10, 0
  br i1 %1207, label %1517, label %1208, !prof !18

1208:                                             ; preds = %7, %1206
  %1209 = phi i64 [ %11, %1206 ], [ 0, %7 ]
  %1210 = and i64 %1, -8
  br label %1211

1211:                                             ; preds = %1211, %1208
  %1212 = phi i64 [ %1209, %1208 ], [ %1513, %1211 ]
  %1213 = mul i64 %1212, 3
  %1214 = mul i64 %1212, 3
  %1215 = mul i64 %1212, 3
  %1216 = mul i64 %1212, 3
  %1217 = mul i64 %1212, 3
  %1218 = mul i64 %1212, 3
  %1219 = mul i64 %1212, 3
  %1220 = mul i64 %1212, 3
  %1221 = getelementptr inbounds nuw i8, ptr %0, i64 %1213
  %1222 = getelementptr inbounds nuw i8, ptr %0, i64 %1214
  %1223 = getelementptr inbounds nuw i8, ptr %1222, i64 3
  %1224 = getelementptr inbounds nuw i8, ptr %0, i64 %1215
  %1225 = getelementptr inbounds nuw i8, ptr %1224, i64 6
  %1226 = getelementptr i8, ptr %0, i64 %1216
  %1227 = getelementptr i8, ptr %1226, i64 9
  %1228 = getelementptr i8, ptr %0, i64 %1217
  %1229 = getelementptr i8, ptr %1228, i64 12
  %1230 = getelementptr i8, ptr %0, i64 %1218
  %1231 = getelementptr i8, ptr %1230, i64 15
  %1232 = getelementptr i8, ptr %0, i64 %1219
  %1233 = getelementptr i8, ptr %1232, i64 18
  %1234 = getelementptr i8, ptr %0, i64 %1220
  %1235 = getelementptr i8, ptr %1234, i64 21
  %1236 = load i8, ptr %1221, align 1, !tbaa !9
  %1237 = load i8, ptr %1223, align 1, !tbaa !9
  %1238 = load i8, ptr %1225, align 1, !tbaa !9
  %1239 = load i8, ptr %1227, align 1, !tbaa !9
  %1240 = load i8, ptr %1229, align 1, !tbaa !9
  %1241 = load i8, ptr %1231, align 1, !tbaa !9
  %1242 = load i8, ptr %1233, align 1, !tbaa !9
  %1243 = load i8, ptr %1235, align 1, !tbaa !9
  %1244 = zext i8 %1236 to i32
  %1245 = zext i8 %1237 to i32
  %1246 = zext i8 %1238 to i32
  %1247 = zext i8 %1239 to i32
  %1248 = zext i8 %1240 to i32
  %1249 = zext i8 %1241 to i32
  %1250 = zext i8 %1242 to i32
  %1251 = zext i8 %1243 to i32
  %1252 = shl nuw nsw i32 %1244, 16
  %1253 = shl nuw nsw i32 %1245, 16
  %1254 = shl nuw nsw i32 %1246, 16
  %1255 = shl nuw nsw i32 %1247, 16
  %1256 = shl nuw nsw i32 %1248, 16
  %1257 = shl nuw nsw i32 %1249, 16
  %1258 = shl nuw nsw i32 %1250, 16
  %1259 = shl nuw nsw i32 %1251, 16
  %1260 = getelementptr i8, ptr %1221, i64 1
  %1261 = getelementptr i8, ptr %1222, i64 4
  %1262 = getelementptr i8, ptr %1224, i64 7
  %1263 = getelementptr i8, ptr %1226, i64 10
  %1264 = getelementptr i8, ptr %1228, i64 13
  %1265 = getelementptr i8, ptr %1230, i64 16
  %1266 = getelementptr i8, ptr %1232, i64 19
  %1267 = getelementptr i8, ptr %1234, i64 22
  %1268 = load i8, ptr %1260, align 1, !tbaa !9
  %1269 = load i8, ptr %1261, align 1, !tbaa !9
  %1270 = load i8, ptr %1262, align 1, !tbaa !9
  %1271 = load i8, ptr %1263, align 1, !tbaa !9
  %1272 = load i8, ptr %1264, align 1, !tbaa !9
  %1273 = load i8, ptr %1265, align 1, !tbaa !9
  %1274 = load i8, ptr %1266, align 1, !tbaa !9
  %1275 = load i8, ptr %1267, align 1, !tbaa !9
  %1276 = zext i8 %1268 to i32
  %1277 = zext i8 %1269 to i32
  %1278 = zext i8 %1270 to i32
  %1279 = zext i8 %1271 to i32
  %1280 = zext i8 %1272 to i32
  %1281 = zext i8 %1273 to i32
  %1282 = zext i8 %1274 to i32
  %1283 = zext i8 %1275 to i32
  %1284 = shl nuw nsw i32 %1276, 8
  %1285 = shl nuw nsw i32 %1277, 8
  %1286 = shl nuw nsw i32 %1278, 8
  %1287 = shl nuw nsw i32 %1279, 8
  %1288 = shl nuw nsw i32 %1280, 8
  %1289 = shl nuw nsw i32 %1281, 8
  %1290 = shl nuw nsw i32 %1282, 8
  %1291 = shl nuw nsw i32 %1283, 8
  %1292 = getelementptr i8, ptr %1221, i64 2
  %1293 = getelementptr i8, ptr %1222, i64 5
  %1294 = getelementptr i8, ptr %1224, i64 8
  %1295 = getelementptr i8, ptr %1226, i64 11
  %1296 = getelementptr i8, ptr %1228, i64 14
  %1297 = getelementptr i8, ptr %1230, i64 17
  %1298 = getelementptr i8, ptr %1232, i64 20
  %1299 = getelementptr i8, ptr %1234, i64 23
  %1300 = load i8, ptr %1292, align 1, !tbaa !9
  %1301 = load i8, ptr %1293, align 1, !tbaa !9
  %1302 = load i8, ptr %1294, align 1, !tbaa !9
  %1303 = load i8, ptr %1295, align 1, !tbaa !9
  %1304 = load i8, ptr %1296, align 1, !tbaa !9
  %1305 = load i8, ptr %1297, align 1, !tbaa !9
  %1306 = load i8, ptr %1298, align 1, !tbaa !9
  %1307 = load i8, ptr %1299, align 1, !tbaa !9
  %1308 = zext i8 %1300 to i32
  %1309 = zext i8 %1301 to i32
  %1310 = zext i8 %1302 to i32
  %1311 = zext i8 %1303 to i32
  %1312 = zext i8 %1304 to i32
  %1313 = zext i8 %1305 to i32
  %1314 = zext i8 %1306 to i32
  %1315 = zext i8 %1307 to i32
  %1316 = or disjoint i32 %1284, %1308
  %1317 = or disjoint i32 %1285, %1309
  %1318 = or disjoint i32 %1286, %1310
  %1319 = or disjoint i32 %1287, %1311
  %1320 = or disjoint i32 %1288, %1312
  %1321 = or disjoint i32 %1289, %1313
  %1322 = or disjoint i32 %1290, %1314
  %1323 = or disjoint i32 %1291, %1315
  %1324 = or disjoint i32 %1284, %1252
  %1325 = or disjoint i32 %1285, %1253
  %1326 = or disjoint i32 %1286, %1254
  %1327 = or disjoint i32 %1287, %1255
  %1328 = or disjoint i32 %1288, %1256
  %1329 = or disjoint i32 %1289, %1257
  %1330 = or disjoint i32 %1290, %1258
  %1331 = or disjoint i32 %1291, %1259
  %1332 = lshr i32 %1244, 2
  %1333 = lshr i32 %1245, 2
  %1334 = lshr i32 %1246, 2
  %1335 = lshr i32 %1247, 2
  %1336 = lshr i32 %1248, 2
  %1337 = lshr i32 %1249, 2
  %1338 = lshr i32 %1250, 2
  %1339 = lshr i32 %1251, 2
  %1340 = zext nneg i32 %1332 to i64
  %1341 = zext nneg i32 %1333 to i64
  %1342 = zext nneg i32 %1334 to i64
  %1343 = zext nneg i32 %1335 to i64
  %1344 = zext nneg i32 %1336 to i64
  %1345 = zext nneg i32 %1337 to i64
  %1346 = zext nneg i32 %1338 to i64
  %1347 = zext nneg i32 %1339 to i64
  %1348 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1340
  %1349 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1341
  %1350 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1342
  %1351 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1343
  %1352 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1344
  %1353 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1345
  %1354 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1346
  %1355 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1347
  %1356 = load i8, ptr %1348, align 1, !tbaa !9
  %1357 = load i8, ptr %1349, align 1, !tbaa !9
  %1358 = load i8, ptr %1350, align 1, !tbaa !9
  %1359 = load i8, ptr %1351, align 1, !tbaa !9
  %1360 = load i8, ptr %1352, align 1, !tbaa !9
  %1361 = load i8, ptr %1353, align 1, !tbaa !9
  %1362 = load i8, ptr %1354, align 1, !tbaa !9
  %1363 = load i8, ptr %1355, align 1, !tbaa !9
  %1364 = insertelement <8 x i8> poison, i8 %1356, i64 0
  %1365 = insertelement <8 x i8> %1364, i8 %1357, i64 1
  %1366 = insertelement <8 x i8> %1365, i8 %1358, i64 2
  %1367 = insertelement <8 x i8> %1366, i8 %1359, i64 3
  %1368 = insertelement <8 x i8> %1367, i8 %1360, i64 4
  %1369 = insertelement <8 x i8> %1368, i8 %1361, i64 5
  %1370 = insertelement <8 x i8> %1369, i8 %1362, i64 6
  %1371 = insertelement <8 x i8> %1370, i8 %1363, i64 7
  %1372 = shl i64 %1212, 2
  %1373 = getelementptr inbounds nuw i8, ptr %2, i64 %1372
  %1374 = lshr i32 %1324, 12
  %1375 = lshr i32 %1325, 12
  %1376 = lshr i32 %1326, 12
  %1377 = lshr i32 %1327, 12
  %1378 = lshr i32 %1328, 12
  %1379 = lshr i32 %1329, 12
  %1380 = lshr i32 %1330, 12
  %1381 = lshr i32 %1331, 12
  %1382 = and i32 %1374, 63
  %1383 = and i32 %1375, 63
  %1384 = and i32 %1376, 63
  %1385 = and i32 %1377, 63
  %1386 = and i32 %1378, 63
  %1387 = and i32 %1379, 63
  %1388 = and i32 %1380, 63
  %1389 = and i32 %1381, 63
  %1390 = zext nneg i32 %1382 to i64
  %1391 = zext nneg i32 %1383 to i64
  %1392 = zext nneg i32 %1384 to i64
  %1393 = zext nneg i32 %1385 to i64
  %1394 = zext nneg i32 %1386 to i64
  %1395 = zext nneg i32 %1387 to i64
  %1396 = zext nneg i32 %1388 to i64
  %1397 = zext nneg i32 %1389 to i64
  %1398 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1390
  %1399 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1391
  %1400 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1392
  %1401 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1393
  %1402 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1394
  %1403 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1395
  %1404 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1396
  %1405 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1397
  %1406 = load i8, ptr %1398, align 1, !tbaa !9
  %1407 = load i8, ptr %1399, align 1, !tbaa !9
  %1408 = load i8, ptr %1400, align 1, !tbaa !9
  %1409 = load i8, ptr %1401, align 1, !tbaa !9
  %1410 = load i8, ptr %1402, align 1, !tbaa !9
  %1411 = load i8, ptr %1403, align 1, !tbaa !9
  %1412 = load i8, ptr %1404, align 1, !tbaa !9
  %1413 = load i8, ptr %1405, align 1, !tbaa !9
  %1414 = insertelement <8 x i8> poison, i8 %1406, i64 0
  %1415 = insertelement <8 x i8> %1414, i8 %1407, i64 1
  %1416 = insertelement <8 x i8> %1415, i8 %1408, i64 2
  %1417 = insertelement <8 x i8> %1416, i8 %1409, i64 3
  %1418 = insertelement <8 x i8> %1417, i8 %1410, i64 4
  %1419 = insertelement <8 x i8> %1418, i8 %1411, i64 5
  %1420 = insertelement <8 x i8> %1419, i8 %1412, i64 6
  %1421 = insertelement <8 x i8> %1420, i8 %1413, i64 7
  %1422 = lshr i32 %1316, 6
  %1423 = lshr i32 %1317, 6
  %1424 = lshr i32 %1318, 6
  %1425 = lshr i32 %1319, 6
  %1426 = lshr i32 %1320, 6
  %1427 = lshr i32 %1321, 6
  %1428 = lshr i32 %1322, 6
  %1429 = lshr i32 %1323, 6
  %1430 = and i32 %1422, 63
  %1431 = and i32 %1423, 63
  %1432 = and i32 %1424, 63
  %1433 = and i32 %1425, 63
  %1434 = and i32 %1426, 63
  %1435 = and i32 %1427, 63
  %1436 = and i32 %1428, 63
  %1437 = and i32 %1429, 63
  %1438 = zext nneg i32 %1430 to i64
  %1439 = zext nneg i32 %1431 to i64
  %1440 = zext nneg i32 %1432 to i64
  %1441 = zext nneg i32 %1433 to i64
  %1442 = zext nneg i32 %1434 to i64
  %1443 = zext nneg i32 %1435 to i64
  %1444 = zext nneg i32 %1436 to i64
  %1445 = zext nneg i32 %1437 to i64
  %1446 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1438
  %1447 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1439
  %1448 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1440
  %1449 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1441
  %1450 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1442
  %1451 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1443
  %1452 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1444
  %1453 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1445
  %1454 = load i8, ptr %1446, align 1, !tbaa !9
  %1455 = load i8, ptr %1447, align 1, !tbaa !9
  %1456 = load i8, ptr %1448, align 1, !tbaa !9
  %1457 = load i8, ptr %1449, align 1, !tbaa !9
  %1458 = load i8, ptr %1450, align 1, !tbaa !9
  %1459 = load i8, ptr %1451, align 1, !tbaa !9
  %1460 = load i8, ptr %1452, align 1, !tbaa !9
  %1461 = load i8, ptr %1453, align 1, !tbaa !9
  %1462 = insertelement <8 x i8> poison, i8 %1454, i64 0
  %1463 = insertelement <8 x i8> %1462, i8 %1455, i64 1
  %1464 = insertelement <8 x i8> %1463, i8 %1456, i64 2
  %1465 = insertelement <8 x i8> %1464, i8 %1457, i64 3
  %1466 = insertelement <8 x i8> %1465, i8 %1458, i64 4
  %1467 = insertelement <8 x i8> %1466, i8 %1459, i64 5
  %1468 = insertelement <8 x i8> %1467, i8 %1460, i64 6
  %1469 = insertelement <8 x i8> %1468, i8 %1461, i64 7
  %1470 = and i32 %1308, 63
  %1471 = and i32 %1309, 63
  %1472 = and i32 %1310, 63
  %1473 = and i32 %1311, 63
  %1474 = and i32 %1312, 63
  %1475 = and i32 %1313, 63
  %1476 = and i32 %1314, 63
  %1477 = and i32 %1315, 63
  %1478 = zext nneg i32 %1470 to i64
  %1479 = zext nneg i32 %1471 to i64
  %1480 = zext nneg i32 %1472 to i64
  %1481 = zext nneg i32 %1473 to i64
  %1482 = zext nneg i32 %1474 to i64
  %1483 = zext nneg i32 %1475 to i64
  %1484 = zext nneg i32 %1476 to i64
  %1485 = zext nneg i32 %1477 to i64
  %1486 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1478
  %1487 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1479
  %1488 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1480
  %1489 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1481
  %1490 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1482
  %1491 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1483
  %1492 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1484
  %1493 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1485
  %1494 = load i8, ptr %1486, align 1, !tbaa !9
  %1495 = load i8, ptr %1487, align 1, !tbaa !9
  %1496 = load i8, ptr %1488, align 1, !tbaa !9
  %1497 = load i8, ptr %1489, align 1, !tbaa !9
  %1498 = load i8, ptr %1490, align 1, !tbaa !9
  %1499 = load i8, ptr %1491, align 1, !tbaa !9
  %1500 = load i8, ptr %1492, align 1, !tbaa !9
  %1501 = load i8, ptr %1493, align 1, !tbaa !9
  %1502 = insertelement <8 x i8> poison, i8 %1494, i64 0
  %1503 = insertelement <8 x i8> %1502, i8 %1495, i64 1
  %1504 = insertelement <8 x i8> %1503, i8 %1496, i64 2
  %1505 = insertelement <8 x i8> %1504, i8 %1497, i64 3
  %1506 = insertelement <8 x i8> %1505, i8 %1498, i64 4
  %1507 = insertelement <8 x i8> %1506, i8 %1499, i64 5
  %1508 = insertelement <8 x i8> %1507, i8 %1500, i64 6
  %1509 = insertelement <8 x i8> %1508, i8 %1501, i64 7
  %1510 = shufflevector <8 x i8> %1371, <8 x i8> %1421, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %1511 = shufflevector <8 x i8> %1469, <8 x i8> %1509, <16 x i32> <i32 0, i32 1, i32 2, i32 3, i32 4, i32 5, i32 6, i32 7, i32 8, i32 9, i32 10, i32 11, i32 12, i32 13, i32 14, i32 15>
  %1512 = shufflevector <16 x i8> %1510, <16 x i8> %1511, <32 x i32> <i32 0, i32 8, i32 16, i32 24, i32 1, i32 9, i32 17, i32 25, i32 2, i32 10, i32 18, i32 26, i32 3, i32 11, i32 19, i32 27, i32 4, i32 12, i32 20, i32 28, i32 5, i32 13, i32 21, i32 29, i32 6, i32 14, i32 22, i32 30, i32 7, i32 15, i32 23, i32 31>
  store <32 x i8> %1512, ptr %1373, align 1, !tbaa !9
  %1513 = add nuw i64 %1212, 8
  %1514 = icmp eq i64 %1513, %1210
  br i1 %1514, label %1515, label %1211, !llvm.loop !19

1515:                                             ; preds = %1211
  %1516 = icmp eq i64 %1, %1210
  br i1 %1516, label %1519, label %1517

1517:                                             ; preds = %5, %1206, %1515
  %1518 = phi i64 [ 0, %5 ], [ %11, %1206 ], [ %1210, %1515 ]
  br label %1520

1519:                                             ; preds = %1520, %1204, %1515, %3
  ret void

1520:                                             ; preds = %1517, %1520
  %1521 = phi i64 [ %1559, %1520 ], [ %1518, %1517 ]
  %1522 = mul i64 %1521, 3
  %1523 = getelementptr inbounds nuw i8, ptr %0, i64 %1522
  %1524 = load i8, ptr %1523, align 1, !tbaa !9
  %1525 = zext i8 %1524 to i32
  %1526 = shl nuw nsw i32 %1525, 16
  %1527 = getelementptr i8, ptr %1523, i64 1
  %1528 = load i8, ptr %1527, align 1, !tbaa !9
  %1529 = zext i8 %1528 to i32
  %1530 = shl nuw nsw i32 %1529, 8
  %1531 = getelementptr i8, ptr %1523, i64 2
  %1532 = load i8, ptr %1531, align 1, !tbaa !9
  %1533 = zext i8 %1532 to i32
  %1534 = or disjoint i32 %1530, %1533
  %1535 = or disjoint i32 %1530, %1526
  %1536 = lshr i32 %1525, 2
  %1537 = zext nneg i32 %1536 to i64
  %1538 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1537
  %1539 = load i8, ptr %1538, align 1, !tbaa !9
  %1540 = shl i64 %1521, 2
  %1541 = getelementptr inbounds nuw i8, ptr %2, i64 %1540
  store i8 %1539, ptr %1541, align 1, !tbaa !9
  %1542 = lshr i32 %1535, 12
  %1543 = and i32 %1542, 63
  %1544 = zext nneg i32 %1543 to i64
  %1545 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1544
  %1546 = load i8, ptr %1545, align 1, !tbaa !9
  %1547 = getelementptr inbounds nuw i8, ptr %1541, i64 1
  store i8 %1546, ptr %1547, align 1, !tbaa !9
  %1548 = lshr i32 %1534, 6
  %1549 = and i32 %1548, 63
  %1550 = zext nneg i32 %1549 to i64
  %1551 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1550
  %1552 = load i8, ptr %1551, align 1, !tbaa !9
  %1553 = getelementptr inbounds nuw i8, ptr %1541, i64 2
  store i8 %1552, ptr %1553, align 1, !tbaa !9
  %1554 = and i32 %1533, 63
  %1555 = zext nneg i32 %1554 to i64
  %1556 = getelementptr inbounds nuw i8, ptr @b64_encode.t, i64 %1555
  %1557 = load i8, ptr %1556, align 1, !tbaa !9
  %1558 = getelementptr inbounds nuw i8, ptr %1541, i64 3
  store i8 %1557, ptr %1558, align 1, !tbaa !9
  %1559 = add nuw i64 %1521, 1
  %1560 = icmp eq i64 %1559, %1
  br i1 %1560, label %1519, label %1520, !llvm.loop !20
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @rgb_grey(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %67, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %65, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 32
  br i1 %8, label %38, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 24
  %11 = and i64 %2, -32
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %32, %12 ]
  %14 = mul i64 %13, 3
  %15 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %16 = load <96 x i8>, ptr %15, align 1, !tbaa !9
  %17 = shufflevector <96 x i8> %16, <96 x i8> poison, <32 x i32> <i32 0, i32 3, i32 6, i32 9, i32 12, i32 15, i32 18, i32 21, i32 24, i32 27, i32 30, i32 33, i32 36, i32 39, i32 42, i32 45, i32 48, i32 51, i32 54, i32 57, i32 60, i32 63, i32 66, i32 69, i32 72, i32 75, i32 78, i32 81, i32 84, i32 87, i32 90, i32 93>
  %18 = shufflevector <96 x i8> %16, <96 x i8> poison, <32 x i32> <i32 1, i32 4, i32 7, i32 10, i32 13, i32 16, i32 19, i32 22, i32 25, i32 28, i32 31, i32 34, i32 37, i32 40, i32 43, i32 46, i32 49, i32 52, i32 55, i32 58, i32 61, i32 64, i32 67, i32 70, i32 73, i32 76, i32 79, i32 82, i32 85, i32 88, i32 91, i32 94>
  %19 = shufflevector <96 x i8> %16, <96 x i8> poison, <32 x i32> <i32 2, i32 5, i32 8, i32 11, i32 14, i32 17, i32 20, i32 23, i32 26, i32 29, i32 32, i32 35, i32 38, i32 41, i32 44, i32 47, i32 50, i32 53, i32 56, i32 59, i32 62, i32 65, i32 68, i32 71, i32 74, i32 77, i32 80, i32 83, i32 86, i32 89, i32 92, i32 95>
  %20 = zext <32 x i8> %17 to <32 x i16>
  %21 = mul nuw nsw <32 x i16> %20, splat (i16 77)
  %22 = zext <32 x i8> %18 to <32 x i16>
  %23 = mul nuw <32 x i16> %22, splat (i16 150)
  %24 = zext <32 x i8> %19 to <32 x i16>
  %25 = mul nuw nsw <32 x i16> %24, splat (i16 29)
  %26 = add nuw nsw <32 x i16> %21, splat (i16 128)
  %27 = add nuw <32 x i16> %26, %23
  %28 = add nuw <32 x i16> %27, %25
  %29 = lshr <32 x i16> %28, splat (i16 8)
  %30 = trunc nuw <32 x i16> %29 to <32 x i8>
  %31 = getelementptr inbounds nuw i8, ptr %1, i64 %13
  store <32 x i8> %30, ptr %31, align 1, !tbaa !9
  %32 = add nuw i64 %13, 32
  %33 = icmp eq i64 %32, %11
  br i1 %33, label %34, label %12, !llvm.loop !21

34:                                               ; preds = %12
  %35 = icmp eq i64 %2, %11
  br i1 %35, label %67, label %36

36:                                               ; preds = %34
  %37 = icmp eq i64 %10, 0
  br i1 %37, label %65, label %38, !prof !18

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
  br i1 %62, label %63, label %41, !llvm.loop !22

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
  br i1 %90, label %67, label %68, !llvm.loop !23
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @alpha_blend(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, ptr noalias noundef readonly captures(none) %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %62, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 8
  br i1 %7, label %60, label %8

8:                                                ; preds = %6
  %9 = icmp ult i64 %3, 32
  br i1 %9, label %36, label %10

10:                                               ; preds = %8
  %11 = and i64 %3, 24
  %12 = and i64 %3, -32
  br label %13

13:                                               ; preds = %13, %10
  %14 = phi i64 [ 0, %10 ], [ %30, %13 ]
  %15 = getelementptr inbounds nuw i8, ptr %1, i64 %14
  %16 = load <32 x i8>, ptr %15, align 1, !tbaa !9
  %17 = zext <32 x i8> %16 to <32 x i16>
  %18 = getelementptr inbounds nuw i8, ptr %2, i64 %14
  %19 = load <32 x i8>, ptr %18, align 1, !tbaa !9
  %20 = zext <32 x i8> %19 to <32 x i16>
  %21 = mul nuw <32 x i16> %20, %17
  %22 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %23 = load <32 x i8>, ptr %22, align 1, !tbaa !9
  %24 = zext <32 x i8> %23 to <32 x i16>
  %25 = xor <32 x i16> %20, splat (i16 255)
  %26 = mul nuw <32 x i16> %25, %24
  %27 = add <32 x i16> %26, %21
  %28 = udiv <32 x i16> %27, splat (i16 255)
  %29 = trunc <32 x i16> %28 to <32 x i8>
  store <32 x i8> %29, ptr %22, align 1, !tbaa !9
  %30 = add nuw i64 %14, 32
  %31 = icmp eq i64 %30, %12
  br i1 %31, label %32, label %13, !llvm.loop !24

32:                                               ; preds = %13
  %33 = icmp eq i64 %3, %12
  br i1 %33, label %62, label %34

34:                                               ; preds = %32
  %35 = icmp eq i64 %11, 0
  br i1 %35, label %60, label %36, !prof !18

36:                                               ; preds = %8, %34
  %37 = phi i64 [ %12, %34 ], [ 0, %8 ]
  %38 = and i64 %3, -8
  br label %39

39:                                               ; preds = %39, %36
  %40 = phi i64 [ %37, %36 ], [ %56, %39 ]
  %41 = getelementptr inbounds nuw i8, ptr %1, i64 %40
  %42 = load <8 x i8>, ptr %41, align 1, !tbaa !9
  %43 = zext <8 x i8> %42 to <8 x i16>
  %44 = getelementptr inbounds nuw i8, ptr %2, i64 %40
  %45 = load <8 x i8>, ptr %44, align 1, !tbaa !9
  %46 = zext <8 x i8> %45 to <8 x i16>
  %47 = mul nuw <8 x i16> %46, %43
  %48 = getelementptr inbounds nuw i8, ptr %0, i64 %40
  %49 = load <8 x i8>, ptr %48, align 1, !tbaa !9
  %50 = zext <8 x i8> %49 to <8 x i16>
  %51 = xor <8 x i16> %46, splat (i16 255)
  %52 = mul nuw <8 x i16> %51, %50
  %53 = add <8 x i16> %52, %47
  %54 = udiv <8 x i16> %53, splat (i16 255)
  %55 = trunc <8 x i16> %54 to <8 x i8>
  store <8 x i8> %55, ptr %48, align 1, !tbaa !9
  %56 = add nuw i64 %40, 8
  %57 = icmp eq i64 %56, %38
  br i1 %57, label %58, label %39, !llvm.loop !25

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
  br i1 %81, label %62, label %63, !llvm.loop !26
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @sad16(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = sext i32 %2 to i64
  br label %5

5:                                                ; preds = %5, %3
  %6 = phi i32 [ 0, %3 ], [ %30, %5 ]
  %7 = phi i32 [ 0, %3 ], [ %29, %5 ]
  %8 = phi ptr [ %0, %3 ], [ %31, %5 ]
  %9 = phi ptr [ %1, %3 ], [ %32, %5 ]
  %10 = load <16 x i8>, ptr %8, align 1, !tbaa !9
  %11 = zext <16 x i8> %10 to <16 x i16>
  %12 = load <16 x i8>, ptr %9, align 1, !tbaa !9
  %13 = zext <16 x i8> %12 to <16 x i16>
  %14 = sub nsw <16 x i16> %11, %13
  %15 = tail call <16 x i16> @llvm.abs.v16i16(<16 x i16> %14, i1 false)
  %16 = zext <16 x i16> %15 to <16 x i32>
  %17 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %16)
  %18 = add i32 %17, %7
  %19 = getelementptr inbounds i8, ptr %8, i64 %4
  %20 = getelementptr inbounds i8, ptr %9, i64 %4
  %21 = load <16 x i8>, ptr %19, align 1, !tbaa !9
  %22 = zext <16 x i8> %21 to <16 x i16>
  %23 = load <16 x i8>, ptr %20, align 1, !tbaa !9
  %24 = zext <16 x i8> %23 to <16 x i16>
  %25 = sub nsw <16 x i16> %22, %24
  %26 = tail call <16 x i16> @llvm.abs.v16i16(<16 x i16> %25, i1 false)
  %27 = zext <16 x i16> %26 to <16 x i32>
  %28 = tail call i32 @llvm.vector.reduce.add.v16i32(<16 x i32> %27)
  %29 = add i32 %28, %18
  %30 = add nuw nsw i32 %6, 2
  %31 = getelementptr inbounds i8, ptr %19, i64 %4
  %32 = getelementptr inbounds i8, ptr %20, i64 %4
  %33 = icmp eq i32 %30, 16
  br i1 %33, label %34, label %5, !llvm.loop !27

34:                                               ; preds = %5
  ret i32 %29
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local i32 @dot_i8(ptr noundef readonly captures(none) %0, ptr noundef readonly captures(none) %1, i32 noundef %2) local_unnamed_addr #0 {
  %4 = icmp sgt i32 %2, 0
  br i1 %4, label %5, label %85

5:                                                ; preds = %3
  %6 = zext nneg i32 %2 to i64
  %7 = icmp ult i32 %2, 4
  br i1 %7, label %82, label %8

8:                                                ; preds = %5
  %9 = icmp ult i32 %2, 32
  br i1 %9, label %61, label %10

10:                                               ; preds = %8
  %11 = and i64 %6, 28
  %12 = and i64 %6, 2147483616
  br label %13

13:                                               ; preds = %13, %10
  %14 = phi i64 [ 0, %10 ], [ %51, %13 ]
  %15 = phi <8 x i32> [ zeroinitializer, %10 ], [ %47, %13 ]
  %16 = phi <8 x i32> [ zeroinitializer, %10 ], [ %48, %13 ]
  %17 = phi <8 x i32> [ zeroinitializer, %10 ], [ %49, %13 ]
  %18 = phi <8 x i32> [ zeroinitializer, %10 ], [ %50, %13 ]
  %19 = getelementptr inbounds nuw i8, ptr %0, i64 %14
  %20 = getelementptr inbounds nuw i8, ptr %19, i64 8
  %21 = getelementptr inbounds nuw i8, ptr %19, i64 16
  %22 = getelementptr inbounds nuw i8, ptr %19, i64 24
  %23 = load <8 x i8>, ptr %19, align 1, !tbaa !9
  %24 = load <8 x i8>, ptr %20, align 1, !tbaa !9
  %25 = load <8 x i8>, ptr %21, align 1, !tbaa !9
  %26 = load <8 x i8>, ptr %22, align 1, !tbaa !9
  %27 = sext <8 x i8> %23 to <8 x i32>
  %28 = sext <8 x i8> %24 to <8 x i32>
  %29 = sext <8 x i8> %25 to <8 x i32>
  %30 = sext <8 x i8> %26 to <8 x i32>
  %31 = getelementptr inbounds nuw i8, ptr %1, i64 %14
  %32 = getelementptr inbounds nuw i8, ptr %31, i64 8
  %33 = getelementptr inbounds nuw i8, ptr %31, i64 16
  %34 = getelementptr inbounds nuw i8, ptr %31, i64 24
  %35 = load <8 x i8>, ptr %31, align 1, !tbaa !9
  %36 = load <8 x i8>, ptr %32, align 1, !tbaa !9
  %37 = load <8 x i8>, ptr %33, align 1, !tbaa !9
  %38 = load <8 x i8>, ptr %34, align 1, !tbaa !9
  %39 = sext <8 x i8> %35 to <8 x i32>
  %40 = sext <8 x i8> %36 to <8 x i32>
  %41 = sext <8 x i8> %37 to <8 x i32>
  %42 = sext <8 x i8> %38 to <8 x i32>
  %43 = mul nsw <8 x i32> %39, %27
  %44 = mul nsw <8 x i32> %40, %28
  %45 = mul nsw <8 x i32> %41, %29
  %46 = mul nsw <8 x i32> %42, %30
  %47 = add <8 x i32> %43, %15
  %48 = add <8 x i32> %44, %16
  %49 = add <8 x i32> %45, %17
  %50 = add <8 x i32> %46, %18
  %51 = add nuw i64 %14, 32
  %52 = icmp eq i64 %51, %12
  br i1 %52, label %53, label %13, !llvm.loop !28

53:                                               ; preds = %13
  %54 = add <8 x i32> %48, %47
  %55 = add <8 x i32> %49, %54
  %56 = add <8 x i32> %50, %55
  %57 = tail call i32 @llvm.vector.reduce.add.v8i32(<8 x i32> %56)
  %58 = icmp eq i64 %12, %6
  br i1 %58, label %85, label %59

59:                                               ; preds = %53
  %60 = icmp eq i64 %11, 0
  br i1 %60, label %82, label %61, !prof !29

61:                                               ; preds = %8, %59
  %62 = phi i64 [ %12, %59 ], [ 0, %8 ]
  %63 = phi i32 [ %57, %59 ], [ 0, %8 ]
  %64 = and i64 %6, 2147483644
  %65 = insertelement <4 x i32> <i32 poison, i32 0, i32 0, i32 0>, i32 %63, i64 0
  br label %66

66:                                               ; preds = %66, %61
  %67 = phi i64 [ %62, %61 ], [ %77, %66 ]
  %68 = phi <4 x i32> [ %65, %61 ], [ %76, %66 ]
  %69 = getelementptr inbounds nuw i8, ptr %0, i64 %67
  %70 = load <4 x i8>, ptr %69, align 1, !tbaa !9
  %71 = sext <4 x i8> %70 to <4 x i32>
  %72 = getelementptr inbounds nuw i8, ptr %1, i64 %67
  %73 = load <4 x i8>, ptr %72, align 1, !tbaa !9
  %74 = sext <4 x i8> %73 to <4 x i32>
  %75 = mul nsw <4 x i32> %74, %71
  %76 = add <4 x i32> %75, %68
  %77 = add nuw i64 %67, 4
  %78 = icmp eq i64 %77, %64
  br i1 %78, label %79, label %66, !llvm.loop !30

79:                                               ; preds = %66
  %80 = tail call i32 @llvm.vector.reduce.add.v4i32(<4 x i32> %76)
  %81 = icmp eq i64 %64, %6
  br i1 %81, label %85, label %82

82:                                               ; preds = %5, %59, %79
  %83 = phi i64 [ 0, %5 ], [ %12, %59 ], [ %64, %79 ]
  %84 = phi i32 [ 0, %5 ], [ %57, %59 ], [ %80, %79 ]
  br label %87

85:                                               ; preds = %87, %53, %79, %3
  %86 = phi i32 [ 0, %3 ], [ %80, %79 ], [ %57, %53 ], [ %97, %87 ]
  ret i32 %86

87:                                               ; preds = %82, %87
  %88 = phi i64 [ %98, %87 ], [ %83, %82 ]
  %89 = phi i32 [ %97, %87 ], [ %84, %82 ]
  %90 = getelementptr inbounds nuw i8, ptr %0, i64 %88
  %91 = load i8, ptr %90, align 1, !tbaa !9
  %92 = sext i8 %91 to i32
  %93 = getelementptr inbounds nuw i8, ptr %1, i64 %88
  %94 = load i8, ptr %93, align 1, !tbaa !9
  %95 = sext i8 %94 to i32
  %96 = mul nsw i32 %95, %92
  %97 = add nsw i32 %96, %89
  %98 = add nuw nsw i64 %88, 1
  %99 = icmp eq i64 %98, %6
  br i1 %99, label %85, label %87, !llvm.loop !31
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: read) uwtable
define dso_local range(i32 0, -983040) i32 @adler(ptr noundef readonly captures(none) %0, i64 noundef %1) local_unnamed_addr #0 {
  %3 = icmp eq i64 %1, 0
  br i1 %3, label %36, label %4

4:                                                ; preds = %2
  %5 = and i64 %1, 7
  %6 = icmp ult i64 %1, 8
  br i1 %6, label %11, label %7

7:                                                ; preds = %4
  %8 = and i64 %1, -8
  br label %38

9:                                                ; preds = %38
  %10 = icmp eq i64 %5, 0
  br i1 %10, label %29, label %11

11:                                               ; preds = %9, %4
  %12 = phi i64 [ 0, %4 ], [ %90, %9 ]
  %13 = phi i32 [ 0, %4 ], [ %89, %9 ]
  %14 = phi i32 [ 1, %4 ], [ %88, %9 ]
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
  br i1 %28, label %29, label %16, !llvm.loop !32

29:                                               ; preds = %16, %9
  %30 = phi i32 [ %88, %9 ], [ %24, %16 ]
  %31 = phi i32 [ %89, %9 ], [ %25, %16 ]
  %32 = urem i32 %31, 65521
  %33 = shl nuw i32 %32, 16
  %34 = urem i32 %30, 65521
  %35 = or disjoint i32 %33, %34
  br label %36

36:                                               ; preds = %29, %2
  %37 = phi i32 [ 1, %2 ], [ %35, %29 ]
  ret i32 %37

38:                                               ; preds = %38, %7
  %39 = phi i64 [ 0, %7 ], [ %90, %38 ]
  %40 = phi i32 [ 0, %7 ], [ %89, %38 ]
  %41 = phi i32 [ 1, %7 ], [ %88, %38 ]
  %42 = phi i64 [ 0, %7 ], [ %91, %38 ]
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
  %66 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %67 = getelementptr inbounds nuw i8, ptr %66, i64 4
  %68 = load i8, ptr %67, align 1, !tbaa !9
  %69 = zext i8 %68 to i32
  %70 = add i32 %64, %69
  %71 = add i32 %70, %65
  %72 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %73 = getelementptr inbounds nuw i8, ptr %72, i64 5
  %74 = load i8, ptr %73, align 1, !tbaa !9
  %75 = zext i8 %74 to i32
  %76 = add i32 %70, %75
  %77 = add i32 %76, %71
  %78 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %79 = getelementptr inbounds nuw i8, ptr %78, i64 6
  %80 = load i8, ptr %79, align 1, !tbaa !9
  %81 = zext i8 %80 to i32
  %82 = add i32 %76, %81
  %83 = add i32 %82, %77
  %84 = getelementptr inbounds nuw i8, ptr %0, i64 %39
  %85 = getelementptr inbounds nuw i8, ptr %84, i64 7
  %86 = load i8, ptr %85, align 1, !tbaa !9
  %87 = zext i8 %86 to i32
  %88 = add i32 %82, %87
  %89 = add i32 %88, %83
  %90 = add nuw i64 %39, 8
  %91 = add i64 %42, 8
  %92 = icmp eq i64 %91, %8
  br i1 %92, label %9, label %38, !llvm.loop !34
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @mix_sat(ptr noalias noundef captures(none) %0, ptr noalias noundef readonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %56, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %54, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 64
  br i1 %8, label %40, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 56
  %11 = and i64 %2, -64
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %34, %12 ]
  %14 = getelementptr inbounds nuw i16, ptr %0, i64 %13
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 32
  %16 = getelementptr inbounds nuw i8, ptr %14, i64 64
  %17 = getelementptr inbounds nuw i8, ptr %14, i64 96
  %18 = load <16 x i16>, ptr %14, align 2, !tbaa !35
  %19 = load <16 x i16>, ptr %15, align 2, !tbaa !35
  %20 = load <16 x i16>, ptr %16, align 2, !tbaa !35
  %21 = load <16 x i16>, ptr %17, align 2, !tbaa !35
  %22 = getelementptr inbounds nuw i16, ptr %1, i64 %13
  %23 = getelementptr inbounds nuw i8, ptr %22, i64 32
  %24 = getelementptr inbounds nuw i8, ptr %22, i64 64
  %25 = getelementptr inbounds nuw i8, ptr %22, i64 96
  %26 = load <16 x i16>, ptr %22, align 2, !tbaa !35
  %27 = load <16 x i16>, ptr %23, align 2, !tbaa !35
  %28 = load <16 x i16>, ptr %24, align 2, !tbaa !35
  %29 = load <16 x i16>, ptr %25, align 2, !tbaa !35
  %30 = tail call <16 x i16> @llvm.sadd.sat.v16i16(<16 x i16> %18, <16 x i16> %26)
  %31 = tail call <16 x i16> @llvm.sadd.sat.v16i16(<16 x i16> %19, <16 x i16> %27)
  %32 = tail call <16 x i16> @llvm.sadd.sat.v16i16(<16 x i16> %20, <16 x i16> %28)
  %33 = tail call <16 x i16> @llvm.sadd.sat.v16i16(<16 x i16> %21, <16 x i16> %29)
  store <16 x i16> %30, ptr %14, align 2, !tbaa !35
  store <16 x i16> %31, ptr %15, align 2, !tbaa !35
  store <16 x i16> %32, ptr %16, align 2, !tbaa !35
  store <16 x i16> %33, ptr %17, align 2, !tbaa !35
  %34 = add nuw i64 %13, 64
  %35 = icmp eq i64 %34, %11
  br i1 %35, label %36, label %12, !llvm.loop !37

36:                                               ; preds = %12
  %37 = icmp eq i64 %2, %11
  br i1 %37, label %56, label %38

38:                                               ; preds = %36
  %39 = icmp eq i64 %10, 0
  br i1 %39, label %54, label %40, !prof !38

40:                                               ; preds = %7, %38
  %41 = phi i64 [ %11, %38 ], [ 0, %7 ]
  %42 = and i64 %2, -8
  br label %43

43:                                               ; preds = %43, %40
  %44 = phi i64 [ %41, %40 ], [ %50, %43 ]
  %45 = getelementptr inbounds nuw i16, ptr %0, i64 %44
  %46 = load <8 x i16>, ptr %45, align 2, !tbaa !35
  %47 = getelementptr inbounds nuw i16, ptr %1, i64 %44
  %48 = load <8 x i16>, ptr %47, align 2, !tbaa !35
  %49 = tail call <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16> %46, <8 x i16> %48)
  store <8 x i16> %49, ptr %45, align 2, !tbaa !35
  %50 = add nuw i64 %44, 8
  %51 = icmp eq i64 %50, %42
  br i1 %51, label %52, label %43, !llvm.loop !39

52:                                               ; preds = %43
  %53 = icmp eq i64 %2, %42
  br i1 %53, label %56, label %54

54:                                               ; preds = %5, %38, %52
  %55 = phi i64 [ 0, %5 ], [ %11, %38 ], [ %42, %52 ]
  br label %57

56:                                               ; preds = %57, %36, %52, %3
  ret void

57:                                               ; preds = %54, %57
  %58 = phi i64 [ %64, %57 ], [ %55, %54 ]
  %59 = getelementptr inbounds nuw i16, ptr %0, i64 %58
  %60 = load i16, ptr %59, align 2, !tbaa !35
  %61 = getelementptr inbounds nuw i16, ptr %1, i64 %58
  %62 = load i16, ptr %61, align 2, !tbaa !35
  %63 = tail call i16 @llvm.sadd.sat.i16(i16 %60, i16 %62)
  store i16 %63, ptr %59, align 2, !tbaa !35
  %64 = add nuw i64 %58, 1
  %65 = icmp eq i64 %64, %2
  br i1 %65, label %56, label %57, !llvm.loop !40
}

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @f32_to_s16(ptr noalias noundef readonly captures(none) %0, ptr noalias noundef writeonly captures(none) %1, i64 noundef %2) local_unnamed_addr #1 {
  %4 = icmp eq i64 %2, 0
  br i1 %4, label %81, label %5

5:                                                ; preds = %3
  %6 = icmp ult i64 %2, 8
  br i1 %6, label %79, label %7

7:                                                ; preds = %5
  %8 = icmp ult i64 %2, 32
  br i1 %8, label %60, label %9

9:                                                ; preds = %7
  %10 = and i64 %2, 24
  %11 = and i64 %2, -32
  br label %12

12:                                               ; preds = %12, %9
  %13 = phi i64 [ 0, %9 ], [ %54, %12 ]
  %14 = getelementptr inbounds nuw float, ptr %0, i64 %13
  %15 = getelementptr inbounds nuw i8, ptr %14, i64 32
  %16 = getelementptr inbounds nuw i8, ptr %14, i64 64
  %17 = getelementptr inbounds nuw i8, ptr %14, i64 96
  %18 = load <8 x float>, ptr %14, align 4, !tbaa !41
  %19 = load <8 x float>, ptr %15, align 4, !tbaa !41
  %20 = load <8 x float>, ptr %16, align 4, !tbaa !41
  %21 = load <8 x float>, ptr %17, align 4, !tbaa !41
  %22 = fmul <8 x float> %18, splat (float 3.276700e+04)
  %23 = fmul <8 x float> %19, splat (float 3.276700e+04)
  %24 = fmul <8 x float> %20, splat (float 3.276700e+04)
  %25 = fmul <8 x float> %21, splat (float 3.276700e+04)
  %26 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %22)
  %27 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %23)
  %28 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %24)
  %29 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %25)
  %30 = fcmp ogt <8 x float> %26, splat (float 3.276700e+04)
  %31 = fcmp ogt <8 x float> %27, splat (float 3.276700e+04)
  %32 = fcmp ogt <8 x float> %28, splat (float 3.276700e+04)
  %33 = fcmp ogt <8 x float> %29, splat (float 3.276700e+04)
  %34 = fcmp olt <8 x float> %26, splat (float -3.276800e+04)
  %35 = fcmp olt <8 x float> %27, splat (float -3.276800e+04)
  %36 = fcmp olt <8 x float> %28, splat (float -3.276800e+04)
  %37 = fcmp olt <8 x float> %29, splat (float -3.276800e+04)
  %38 = select <8 x i1> %34, <8 x float> splat (float -3.276800e+04), <8 x float> %26
  %39 = select <8 x i1> %35, <8 x float> splat (float -3.276800e+04), <8 x float> %27
  %40 = select <8 x i1> %36, <8 x float> splat (float -3.276800e+04), <8 x float> %28
  %41 = select <8 x i1> %37, <8 x float> splat (float -3.276800e+04), <8 x float> %29
  %42 = fptosi <8 x float> %38 to <8 x i16>
  %43 = fptosi <8 x float> %39 to <8 x i16>
  %44 = fptosi <8 x float> %40 to <8 x i16>
  %45 = fptosi <8 x float> %41 to <8 x i16>
  %46 = select <8 x i1> %30, <8 x i16> splat (i16 32767), <8 x i16> %42
  %47 = select <8 x i1> %31, <8 x i16> splat (i16 32767), <8 x i16> %43
  %48 = select <8 x i1> %32, <8 x i16> splat (i16 32767), <8 x i16> %44
  %49 = select <8 x i1> %33, <8 x i16> splat (i16 32767), <8 x i16> %45
  %50 = getelementptr inbounds nuw i16, ptr %1, i64 %13
  %51 = getelementptr inbounds nuw i8, ptr %50, i64 16
  %52 = getelementptr inbounds nuw i8, ptr %50, i64 32
  %53 = getelementptr inbounds nuw i8, ptr %50, i64 48
  store <8 x i16> %46, ptr %50, align 2, !tbaa !35
  store <8 x i16> %47, ptr %51, align 2, !tbaa !35
  store <8 x i16> %48, ptr %52, align 2, !tbaa !35
  store <8 x i16> %49, ptr %53, align 2, !tbaa !35
  %54 = add nuw i64 %13, 32
  %55 = icmp eq i64 %54, %11
  br i1 %55, label %56, label %12, !llvm.loop !43

56:                                               ; preds = %12
  %57 = icmp eq i64 %2, %11
  br i1 %57, label %81, label %58

58:                                               ; preds = %56
  %59 = icmp eq i64 %10, 0
  br i1 %59, label %79, label %60, !prof !18

60:                                               ; preds = %7, %58
  %61 = phi i64 [ %11, %58 ], [ 0, %7 ]
  %62 = and i64 %2, -8
  br label %63

63:                                               ; preds = %63, %60
  %64 = phi i64 [ %61, %60 ], [ %75, %63 ]
  %65 = getelementptr inbounds nuw float, ptr %0, i64 %64
  %66 = load <8 x float>, ptr %65, align 4, !tbaa !41
  %67 = fmul <8 x float> %66, splat (float 3.276700e+04)
  %68 = tail call <8 x float> @llvm.rint.v8f32(<8 x float> %67)
  %69 = fcmp ogt <8 x float> %68, splat (float 3.276700e+04)
  %70 = fcmp olt <8 x float> %68, splat (float -3.276800e+04)
  %71 = select <8 x i1> %70, <8 x float> splat (float -3.276800e+04), <8 x float> %68
  %72 = fptosi <8 x float> %71 to <8 x i16>
  %73 = select <8 x i1> %69, <8 x i16> splat (i16 32767), <8 x i16> %72
  %74 = getelementptr inbounds nuw i16, ptr %1, i64 %64
  store <8 x i16> %73, ptr %74, align 2, !tbaa !35
  %75 = add nuw i64 %64, 8
  %76 = icmp eq i64 %75, %62
  br i1 %76, label %77, label %63, !llvm.loop !44

77:                                               ; preds = %63
  %78 = icmp eq i64 %2, %62
  br i1 %78, label %81, label %79

79:                                               ; preds = %5, %58, %77
  %80 = phi i64 [ 0, %5 ], [ %11, %58 ], [ %62, %77 ]
  br label %82

81:                                               ; preds = %82, %56, %77, %3
  ret void

82:                                               ; preds = %79, %82
  %83 = phi i64 [ %94, %82 ], [ %80, %79 ]
  %84 = getelementptr inbounds nuw float, ptr %0, i64 %83
  %85 = load float, ptr %84, align 4, !tbaa !41
  %86 = fmul float %85, 3.276700e+04
  %87 = tail call float @llvm.rint.f32(float %86)
  %88 = fcmp ogt float %87, 3.276700e+04
  %89 = fcmp olt float %87, -3.276800e+04
  %90 = select i1 %89, float -3.276800e+04, float %87
  %91 = fptosi float %90 to i16
  %92 = select i1 %88, i16 32767, i16 %91
  %93 = getelementptr inbounds nuw i16, ptr %1, i64 %83
  store i16 %92, ptr %93, align 2, !tbaa !35
  %94 = add nuw i64 %83, 1
  %95 = icmp eq i64 %94, %2
  br i1 %95, label %81, label %82, !llvm.loop !45
}

; Function Attrs: mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare float @llvm.rint.f32(float) #2

; Function Attrs: nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable
define dso_local void @gate(ptr noalias noundef writeonly captures(none) %0, ptr noalias noundef readonly captures(none) %1, float noundef %2, i64 noundef %3) local_unnamed_addr #1 {
  %5 = icmp eq i64 %3, 0
  br i1 %5, label %56, label %6

6:                                                ; preds = %4
  %7 = icmp ult i64 %3, 8
  br i1 %7, label %54, label %8

8:                                                ; preds = %6
  %9 = icmp ult i64 %3, 32
  br i1 %9, label %39, label %10

10:                                               ; preds = %8
  %11 = and i64 %3, 24
  %12 = and i64 %3, -32
  %13 = insertelement <8 x float> poison, float %2, i64 0
  %14 = shufflevector <8 x float> %13, <8 x float> poison, <8 x i32> zeroinitializer
  br label %15

15:                                               ; preds = %15, %10
  %16 = phi i64 [ 0, %10 ], [ %33, %15 ]
  %17 = getelementptr inbounds nuw float, ptr %1, i64 %16
  %18 = getelementptr inbounds nuw i8, ptr %17, i64 32
  %19 = getelementptr inbounds nuw i8, ptr %17, i64 64
  %20 = getelementptr inbounds nuw i8, ptr %17, i64 96
  %21 = load <8 x float>, ptr %17, align 4, !tbaa !41
  %22 = load <8 x float>, ptr %18, align 4, !tbaa !41
  %23 = load <8 x float>, ptr %19, align 4, !tbaa !41
  %24 = load <8 x float>, ptr %20, align 4, !tbaa !41
  %25 = fcmp ogt <8 x float> %21, %14
  %26 = fcmp ogt <8 x float> %22, %14
  %27 = fcmp ogt <8 x float> %23, %14
  %28 = fcmp ogt <8 x float> %24, %14
  %29 = getelementptr float, ptr %0, i64 %16
  %30 = getelementptr i8, ptr %29, i64 32
  %31 = getelementptr i8, ptr %29, i64 64
  %32 = getelementptr i8, ptr %29, i64 96
  tail call void @llvm.masked.store.v8f32.p0(<8 x float> %21, ptr align 4 %29, <8 x i1> %25), !tbaa !41
  tail call void @llvm.masked.store.v8f32.p0(<8 x float> %22, ptr align 4 %30, <8 x i1> %26), !tbaa !41
  tail call void @llvm.masked.store.v8f32.p0(<8 x float> %23, ptr align 4 %31, <8 x i1> %27), !tbaa !41
  tail call void @llvm.masked.store.v8f32.p0(<8 x float> %24, ptr align 4 %32, <8 x i1> %28), !tbaa !41
  %33 = add nuw i64 %16, 32
  %34 = icmp eq i64 %33, %12
  br i1 %34, label %35, label %15, !llvm.loop !46

35:                                               ; preds = %15
  %36 = icmp eq i64 %3, %12
  br i1 %36, label %56, label %37

37:                                               ; preds = %35
  %38 = icmp eq i64 %11, 0
  br i1 %38, label %54, label %39, !prof !18

39:                                               ; preds = %8, %37
  %40 = phi i64 [ %12, %37 ], [ 0, %8 ]
  %41 = and i64 %3, -8
  %42 = insertelement <8 x float> poison, float %2, i64 0
  %43 = shufflevector <8 x float> %42, <8 x float> poison, <8 x i32> zeroinitializer
  br label %44

44:                                               ; preds = %44, %39
  %45 = phi i64 [ %40, %39 ], [ %50, %44 ]
  %46 = getelementptr inbounds nuw float, ptr %1, i64 %45
  %47 = load <8 x float>, ptr %46, align 4, !tbaa !41
  %48 = fcmp ogt <8 x float> %47, %43
  %49 = getelementptr float, ptr %0, i64 %45
  tail call void @llvm.masked.store.v8f32.p0(<8 x float> %47, ptr align 4 %49, <8 x i1> %48), !tbaa !41
  %50 = add nuw i64 %45, 8
  %51 = icmp eq i64 %50, %41
  br i1 %51, label %52, label %44, !llvm.loop !47

52:                                               ; preds = %44
  %53 = icmp eq i64 %3, %41
  br i1 %53, label %56, label %54

54:                                               ; preds = %6, %37, %52
  %55 = phi i64 [ 0, %6 ], [ %12, %37 ], [ %41, %52 ]
  br label %57

56:                                               ; preds = %64, %35, %52, %4
  ret void

57:                                               ; preds = %54, %64
  %58 = phi i64 [ %65, %64 ], [ %55, %54 ]
  %59 = getelementptr inbounds nuw float, ptr %1, i64 %58
  %60 = load float, ptr %59, align 4, !tbaa !41
  %61 = fcmp ogt float %60, %2
  br i1 %61, label %62, label %64

62:                                               ; preds = %57
  %63 = getelementptr inbounds nuw float, ptr %0, i64 %58
  store float %60, ptr %63, align 4, !tbaa !41
  br label %64

64:                                               ; preds = %57, %62
  %65 = add nuw i64 %58, 1
  %66 = icmp eq i64 %65, %3
  br i1 %66, label %56, label %57, !llvm.loop !48
}

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare i16 @llvm.sadd.sat.i16(i16, i16) #3

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i64 @llvm.vector.reduce.add.v4i64(<4 x i64>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i16> @llvm.abs.v16i16(<16 x i16>, i1 immarg) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v16i32(<16 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v8i32(<8 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind speculatable willreturn memory(none)
declare i32 @llvm.vector.reduce.add.v4i32(<4 x i32>) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write)
declare void @llvm.assume(i1 noundef) #5

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <16 x i16> @llvm.sadd.sat.v16i16(<16 x i16>, <16 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x i16> @llvm.sadd.sat.v8i16(<8 x i16>, <8 x i16>) #3

; Function Attrs: nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none)
declare <8 x float> @llvm.rint.v8f32(<8 x float>) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: write)
declare void @llvm.masked.store.v8f32.p0(<8 x float>, ptr captures(none), <8 x i1>) #6

attributes #0 = { nofree norecurse nosync nounwind memory(argmem: read) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #1 = { nofree norecurse nosync nounwind memory(argmem: readwrite) uwtable "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64-v3" "target-features"="+avx,+avx2,+bmi,+bmi2,+cmov,+crc32,+cx16,+cx8,+f16c,+fma,+fxsr,+lzcnt,+mmx,+movbe,+popcnt,+sahf,+sse,+sse2,+sse3,+sse4.1,+sse4.2,+ssse3,+x87,+xsave" }
attributes #2 = { mustprogress nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #3 = { nocallback nocreateundeforpoison nofree nosync nounwind speculatable willreturn memory(none) }
attributes #4 = { nocallback nofree nosync nounwind speculatable willreturn memory(none) }
attributes #5 = { nocallback nofree nosync nounwind willreturn memory(inaccessiblemem: write) }
attributes #6 = { nocallback nofree nosync nounwind willreturn memory(argmem: write) }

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
!14 = !{!"branch_weights", i32 4, i32 12}
!15 = distinct !{!15, !11, !12, !13}
!16 = distinct !{!16, !11, !13, !12}
!17 = distinct !{!17, !11, !12, !13}
!18 = !{!"branch_weights", i32 8, i32 24}
!19 = distinct !{!19, !11, !12, !13}
!20 = distinct !{!20, !11, !13, !12}
!21 = distinct !{!21, !11, !12, !13}
!22 = distinct !{!22, !11, !12, !13}
!23 = distinct !{!23, !11, !13, !12}
!24 = distinct !{!24, !11, !12, !13}
!25 = distinct !{!25, !11, !12, !13}
!26 = distinct !{!26, !11, !13, !12}
!27 = distinct !{!27, !11}
!28 = distinct !{!28, !11, !12, !13}
!29 = !{!"branch_weights", i32 4, i32 28}
!30 = distinct !{!30, !11, !12, !13}
!31 = distinct !{!31, !11, !13, !12}
!32 = distinct !{!32, !33}
!33 = !{!"llvm.loop.unroll.disable"}
!34 = distinct !{!34, !11}
!35 = !{!36, !36, i64 0}
!36 = !{!"short", !7, i64 0}
!37 = distinct !{!37, !11, !12, !13}
!38 = !{!"branch_weights", i32 8, i32 56}
!39 = distinct !{!39, !11, !12, !13}
!40 = distinct !{!40, !11, !13, !12}
!41 = !{!42, !42, i64 0}
!42 = !{!"float", !7, i64 0}
!43 = distinct !{!43, !11, !12, !13}
!44 = distinct !{!44, !11, !12, !13}
!45 = distinct !{!45, !11, !13, !12}
!46 = distinct !{!46, !11, !12, !13}
!47 = distinct !{!47, !11, !12, !13}
!48 = distinct !{!48, !11, !13, !12}
