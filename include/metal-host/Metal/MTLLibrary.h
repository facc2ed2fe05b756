// From source to a pipeline.
#pragma once

#include <Metal/MTLTypes.h>

#define GRIDSAN_DATA_TYPES(Scalar, first) \
  MTLDataType##Scalar = first, MTLDataType##Scalar##2, MTLDataType##Scalar##3, MTLDataType##Scalar##4

typedef NS_ENUM(NSUInteger, MTLDataType) {
  MTLDataTypeNone = 0,
  GRIDSAN_DATA_TYPES(Float, 3),
  GRIDSAN_DATA_TYPES(Half, 16),
  GRIDSAN_DATA_TYPES(Int, 29),
  GRIDSAN_DATA_TYPES(UInt, 33),
  GRIDSAN_DATA_TYPES(Short, 37),
  GRIDSAN_DATA_TYPES(UShort, 41),
  GRIDSAN_DATA_TYPES(Char, 45),
  GRIDSAN_DATA_TYPES(UChar, 49),
  GRIDSAN_DATA_TYPES(Bool, 53),
  GRIDSAN_DATA_TYPES(Long, 81),
  GRIDSAN_DATA_TYPES(ULong, 85),
  GRIDSAN_DATA_TYPES(BFloat, 121),
};

typedef NS_ENUM(NSUInteger, MTLLanguageVersion) {
  MTLLanguageVersion1_0 = 0x10000,
  MTLLanguageVersion1_1,
  MTLLanguageVersion1_2,
  MTLLanguageVersion2_0 = 0x20000,
  MTLLanguageVersion2_1,
  MTLLanguageVersion2_2,
  MTLLanguageVersion2_3,
  MTLLanguageVersion2_4,
  MTLLanguageVersion3_0 = 0x30000,
  MTLLanguageVersion3_1,
  MTLLanguageVersion3_2,
};
typedef NS_ENUM(NSInteger, MTLMathMode) { MTLMathModeSafe, MTLMathModeRelaxed, MTLMathModeFast };
typedef NS_ENUM(NSInteger, MTLLibraryOptimizationLevel) {
  MTLLibraryOptimizationLevelDefault,
  MTLLibraryOptimizationLevelSize
};
typedef NS_ENUM(NSUInteger, MTLFunctionType) {
  MTLFunctionTypeVertex = 1,
  MTLFunctionTypeFragment,
  MTLFunctionTypeKernel,
  MTLFunctionTypeVisible = 5,
  MTLFunctionTypeIntersection,
  MTLFunctionTypeMesh,
  MTLFunctionTypeObject,
};
typedef NS_ENUM(NSUInteger, MTLLibraryError) {
  MTLLibraryErrorUnsupported = 1,
  MTLLibraryErrorInternal,
  MTLLibraryErrorCompileFailure,
  MTLLibraryErrorCompileWarning,
  MTLLibraryErrorFunctionNotFound,
  MTLLibraryErrorFileNotFound,
};
typedef NS_OPTIONS(NSUInteger, MTLPipelineOption) {
  MTLPipelineOptionNone = 0,
  MTLPipelineOptionArgumentInfo = 1,
  MTLPipelineOptionBindingInfo = 1,
  MTLPipelineOptionBufferTypeInfo = 2
};

GRIDSAN_EXTERN NSErrorDomain const MTLLibraryErrorDomain;

@interface MTLCompileOptions : NSObject
@property(copy) NSDictionary<NSString*, NSObject*>* preprocessorMacros;
@property MTLLanguageVersion languageVersion;
@property BOOL fastMathEnabled, preserveInvariance;
@property MTLMathMode mathMode;
@property MTLLibraryOptimizationLevel optimizationLevel;
@end

@interface MTLFunctionConstantValues : NSObject <NSCopying>
- (void)setConstantValue:(const void*)value type:(MTLDataType)type atIndex:(NSUInteger)index;
- (void)setConstantValues:(const void*)values type:(MTLDataType)type withRange:(NSRange)range;
- (void)setConstantValue:(const void*)value type:(MTLDataType)type withName:(NSString*)name;
- (void)reset;
@end

@interface MTLFunctionConstant : NSObject
@property(readonly) NSString* name;
@property(readonly) MTLDataType type;
@property(readonly) NSUInteger index;
@property(readonly) BOOL required;
@end

@interface MTLFunctionDescriptor : NSObject
+ (MTLFunctionDescriptor*)functionDescriptor;
@property(copy) NSString* name;
@property(copy) NSString* specializedName;
@property(copy) MTLFunctionConstantValues* constantValues;
@end

@protocol MTLFunction <GridsanDeviceObject>
@property(readonly, copy) NSString* name;
@property(readonly) MTLFunctionType functionType;
@property(readonly) NSDictionary<NSString*, MTLFunctionConstant*>* functionConstantsDictionary;
@end

@protocol MTLLibrary <GridsanDeviceObject>
@property(readonly) NSArray<NSString*>* functionNames;
- (id<MTLFunction>)newFunctionWithName:(NSString*)name;
- (id<MTLFunction>)newFunctionWithName:(NSString*)name
                        constantValues:(MTLFunctionConstantValues*)values
                                 error:(NSError**)error;
- (void)newFunctionWithName:(NSString*)name
             constantValues:(MTLFunctionConstantValues*)values
          completionHandler:(void (^)(id<MTLFunction>, NSError*))handler;
- (id<MTLFunction>)newFunctionWithDescriptor:(MTLFunctionDescriptor*)descriptor error:(NSError**)error;
@end

@interface MTLComputePipelineDescriptor : NSObject
@property(copy) NSString* label;
@property(strong) id<MTLFunction> computeFunction;
@property NSUInteger maxTotalThreadsPerThreadgroup;
@property BOOL threadGroupSizeIsMultipleOfThreadExecutionWidth, supportIndirectCommandBuffers;
@end

/// gridsan never gives one.
@class MTLComputePipelineReflection;
typedef __autoreleasing MTLComputePipelineReflection* MTLAutoreleasedComputePipelineReflection;

@protocol MTLComputePipelineState <GridsanDeviceObject>
@property(readonly) NSUInteger maxTotalThreadsPerThreadgroup, threadExecutionWidth,
    staticThreadgroupMemoryLength;
@end
