// Files, the process, and time.
#pragma once

#include <Foundation/NSCollections.h>

/// Only files have one.
@interface NSURL : NSObject
+ (instancetype)fileURLWithPath:(NSString*)path;
+ (instancetype)URLWithString:(NSString*)text;
- (instancetype)initFileURLWithPath:(NSString*)path;
- (instancetype)initWithString:(NSString*)text;
@property(readonly) NSString* path;
@property(readonly) const char* fileSystemRepresentation __attribute__((objc_returns_inner_pointer));
- (NSURL*)URLByAppendingPathComponent:(NSString*)component;
@end

/// Its resources are the .metal files that the program was built with, and the files of the current folder.
@interface NSBundle : NSObject
@property(class, readonly) NSBundle* mainBundle;
+ (NSBundle*)bundleForClass:(Class)type;
@property(readonly) NSString* bundlePath;
@property(readonly) NSString* resourcePath;
- (NSString*)pathForResource:(NSString*)name ofType:(NSString*)extension;
- (NSURL*)URLForResource:(NSString*)name withExtension:(NSString*)extension;
@end

@interface NSFileManager : NSObject
@property(class, readonly) NSFileManager* defaultManager;
@property(readonly) NSString* currentDirectoryPath;
- (BOOL)fileExistsAtPath:(NSString*)path;
@end

@interface NSProcessInfo : NSObject
@property(class, readonly) NSProcessInfo* processInfo;
@property(readonly) NSArray<NSString*>* arguments;
@property(readonly) NSDictionary<NSString*, NSString*>* environment;
@property(readonly) NSUInteger processorCount;
@property(readonly) NSUInteger activeProcessorCount;
@property(readonly) unsigned long long physicalMemory;
@property(readonly) NSTimeInterval systemUptime;
@end

@interface NSThread : NSObject
+ (void)sleepForTimeInterval:(NSTimeInterval)seconds;
@end

@interface NSLock : NSObject
- (void)lock;
- (void)unlock;
@end

@interface NSDate : NSObject
+ (instancetype)date;
@property(readonly) NSTimeInterval timeIntervalSince1970;
@property(readonly) NSTimeInterval timeIntervalSinceNow;
- (NSTimeInterval)timeIntervalSinceDate:(NSDate*)earlier;
@end
