// Arrays and dictionaries.
#pragma once

#include <Foundation/NSObjCRuntime.h>

typedef struct {
  unsigned long state;
  id __unsafe_unretained* itemsPtr;
  unsigned long* mutationsPtr;
  unsigned long extra[5];
} NSFastEnumerationState;

@protocol NSFastEnumeration
- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(id __unsafe_unretained[])objects
                                    count:(NSUInteger)room;
@end

@interface NSArray<__covariant Element> : NSObject <NSCopying, NSFastEnumeration>
+ (instancetype)array;
+ (instancetype)arrayWithObject:(Element)object;
+ (instancetype)arrayWithObjects:(Element)first, ...;
+ (instancetype)arrayWithObjects:(const Element[])objects count:(NSUInteger)count;
- (instancetype)initWithObjects:(const Element[])objects count:(NSUInteger)count;
- (id)mutableCopy;
@property(readonly) NSUInteger count;
@property(readonly) Element firstObject;
@property(readonly) Element lastObject;
- (Element)objectAtIndex:(NSUInteger)index;
- (Element)objectAtIndexedSubscript:(NSUInteger)index;
- (NSUInteger)indexOfObject:(Element)object;
- (BOOL)containsObject:(Element)object;
- (NSString*)componentsJoinedByString:(NSString*)separator;
@end

@interface NSMutableArray<Element> : NSArray <Element>
+ (instancetype)arrayWithCapacity:(NSUInteger)capacity;
- (instancetype)initWithCapacity:(NSUInteger)capacity;
- (void)addObject:(Element)object;
- (void)setObject:(Element)object atIndexedSubscript:(NSUInteger)index;
- (void)removeObjectAtIndex:(NSUInteger)index;
- (void)removeLastObject;
- (void)removeAllObjects;
@end

@interface NSEnumerator<Element> : NSObject
- (Element)nextObject;
@end

@interface NSDictionary<__covariant Key, __covariant Value> : NSObject <NSCopying, NSFastEnumeration>
+ (instancetype)dictionary;
+ (instancetype)dictionaryWithObject:(Value)object forKey:(Key<NSCopying>)key;
+ (instancetype)dictionaryWithObjects:(const Value[])objects
                              forKeys:(const Key<NSCopying>[])keys
                                count:(NSUInteger)count;
- (instancetype)initWithObjects:(const Value[])objects
                        forKeys:(const Key<NSCopying>[])keys
                          count:(NSUInteger)count;
- (id)mutableCopy;
@property(readonly) NSUInteger count;
@property(readonly) NSArray<Key>* allKeys;
@property(readonly) NSArray<Value>* allValues;
- (NSEnumerator<Key>*)keyEnumerator;
- (Value)objectForKey:(Key)key;
- (Value)objectForKeyedSubscript:(Key)key;
@end

@interface NSMutableDictionary<Key, Value> : NSDictionary <Key, Value>
+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity;
- (void)setObject:(Value)object forKey:(Key<NSCopying>)key;
- (void)setObject:(Value)object forKeyedSubscript:(Key<NSCopying>)key;
- (void)removeObjectForKey:(Key)key;
- (void)removeAllObjects;
@end
