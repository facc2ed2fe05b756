// NSArray and NSDictionary.
#include <algorithm>
#include <unordered_map>
#include <vector>

#include "api/metal/foundation/bridge.hpp"

using namespace gridsan::metal;

namespace {

struct ObjectHash {
  std::size_t operator()(id object) const { return [object hash]; }
};

struct ObjectsEqual {
  bool operator()(id one, id other) const { return [one isEqual:other]; }
};

}  // namespace

@implementation NSArray {
 @protected
  std::vector<id> elements_;
  unsigned long changes_;
}

+ (instancetype)array {
  return [self new];
}
+ (instancetype)arrayWithObject:(id)object {
  return [self arrayWithObjects:&object count:1];
}

+ (instancetype)arrayWithObjects:(id)first, ... {
  NSArray* const array = [self new];
  va_list arguments;
  va_start(arguments, first);
  for (id object = first; object != nil; object = va_arg(arguments, id)) array->elements_.push_back(object);
  va_end(arguments);
  return array;
}

+ (instancetype)arrayWithObjects:(const id[])objects count:(NSUInteger)count {
  return [[self alloc] initWithObjects:objects count:count];
}

- (instancetype)initWithObjects:(const id[])objects count:(NSUInteger)count {
  for (NSUInteger index = 0; index < count; ++index) elements_.push_back(objects[index]);
  return self;
}

- (id)copyWithZone:(NSZone*)zone {
  return [NSMutableArray arrayWithObjects:elements_.data() count:self.count];
}
- (id)mutableCopy {
  return [self copy];
}
- (NSUInteger)count {
  return elements_.size();
}
- (id)firstObject {
  return elements_.empty() ? nil : elements_.front();
}
- (id)lastObject {
  return elements_.empty() ? nil : elements_.back();
}

- (id)objectAtIndex:(NSUInteger)index {
  require_within({index, 1}, self.count, _cmd);
  return elements_[index];
}

- (id)objectAtIndexedSubscript:(NSUInteger)index {
  return [self objectAtIndex:index];
}

- (BOOL)isEqual:(id)other {
  return [other isKindOfClass:[NSArray class]] &&
         std::ranges::equal(elements_, static_cast<NSArray*>(other)->elements_, ObjectsEqual());
}
- (NSUInteger)hash {
  return self.count;
}

- (NSUInteger)indexOfObject:(id)object {
  for (NSUInteger index = 0; index < self.count; ++index)
    if ([elements_[index] isEqual:object]) return index;
  return NSNotFound;
}

- (BOOL)containsObject:(id)object {
  return [self indexOfObject:object] != NSNotFound;
}

- (NSString*)componentsJoinedByString:(NSString*)separator {
  std::string text;
  for (NSUInteger index = 0; index < self.count; ++index)
    text += (index != 0 ? text_of(separator) : "") + text_of([elements_[index] description]);
  return string_from(text);
}

- (NSString*)description {
  return [NSString stringWithFormat:@"(%@)", [self componentsJoinedByString:@", "]];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(id __unsafe_unretained[])objects
                                    count:(NSUInteger)room {
  NSUInteger given = 0;
  for (; given < room && state->state < self.count; ++given) objects[given] = elements_[state->state++];
  state->itemsPtr = objects;
  state->mutationsPtr = &changes_;
  return given;
}

@end

@implementation NSMutableArray

+ (instancetype)arrayWithCapacity:(NSUInteger)capacity {
  return [self new];
}
- (instancetype)initWithCapacity:(NSUInteger)capacity {
  return self;
}

- (void)addObject:(id)object {
  elements_.push_back(object);
  ++changes_;
}

- (void)setObject:(id)object atIndexedSubscript:(NSUInteger)index {
  if (index == self.count) return [self addObject:object];
  require_within({index, 1}, self.count, _cmd);
  elements_[index] = object;
}

- (void)removeObjectAtIndex:(NSUInteger)index {
  require_within({index, 1}, self.count, _cmd);
  elements_.erase(elements_.begin() + index);
  ++changes_;
}

- (void)removeLastObject {
  if (!elements_.empty()) [self removeObjectAtIndex:self.count - 1];
}

- (void)removeAllObjects {
  elements_.clear();
  ++changes_;
}

@end

@implementation NSEnumerator {
 @public
  NSArray* objects_;
  NSUInteger next_;
}

- (id)nextObject {
  return next_ < objects_.count ? objects_[next_++] : nil;
}

@end

@implementation NSDictionary {
 @protected
  std::unordered_map<id, id, ObjectHash, ObjectsEqual> entries_;
}

+ (instancetype)dictionary {
  return [self new];
}

+ (instancetype)dictionaryWithObject:(id)object forKey:(id<NSCopying>)key {
  return [self dictionaryWithObjects:&object forKeys:&key count:1];
}

+ (instancetype)dictionaryWithObjects:(const id[])objects
                              forKeys:(const id<NSCopying>[])keys
                                count:(NSUInteger)count {
  return [[self alloc] initWithObjects:objects forKeys:keys count:count];
}

- (instancetype)initWithObjects:(const id[])objects
                        forKeys:(const id<NSCopying>[])keys
                          count:(NSUInteger)count {
  for (NSUInteger index = 0; index < count; ++index)
    entries_[[keys[index] copyWithZone:nullptr]] = objects[index];
  return self;
}

- (id)copyWithZone:(NSZone*)zone {
  NSDictionary* const copy = [NSMutableDictionary new];
  copy->entries_ = entries_;
  return copy;
}

- (id)mutableCopy {
  return [self copy];
}
- (NSUInteger)count {
  return entries_.size();
}

- (BOOL)isEqual:(id)other {
  if (![other isKindOfClass:[NSDictionary class]]) return NO;
  NSDictionary* const theirs = other;
  return theirs.count == self.count && std::ranges::all_of(entries_, [&](const auto& entry) {
           return [entry.second isEqual:[theirs objectForKey:entry.first]];
         });
}
- (NSUInteger)hash {
  return self.count;
}

- (NSArray*)allKeys {
  NSMutableArray* const keys = [NSMutableArray new];
  for (const auto& entry : entries_) [keys addObject:entry.first];
  return keys;
}

- (NSArray*)allValues {
  NSMutableArray* const values = [NSMutableArray new];
  for (const auto& entry : entries_) [values addObject:entry.second];
  return values;
}

- (NSEnumerator*)keyEnumerator {
  NSEnumerator* const keys = [NSEnumerator new];
  keys->objects_ = self.allKeys;
  return keys;
}

- (id)objectForKey:(id)key {
  const auto found = entries_.find(key);
  return found == entries_.end() ? nil : found->second;
}

- (id)objectForKeyedSubscript:(id)key {
  return [self objectForKey:key];
}

- (NSString*)description {
  NSMutableString* const text = [NSMutableString new];
  for (const auto& entry : entries_) [text appendFormat:@"%@ = %@; ", entry.first, entry.second];
  return [NSString stringWithFormat:@"{ %@}", text];
}

- (NSUInteger)countByEnumeratingWithState:(NSFastEnumerationState*)state
                                  objects:(id __unsafe_unretained[])objects
                                    count:(NSUInteger)room {
  if (state->state == 0) {
    __autoreleasing NSArray* const keys = self.allKeys;
    state->extra[0] = reinterpret_cast<unsigned long>((__bridge void*)keys);
  }
  return [(__bridge NSArray*)reinterpret_cast<void*>(state->extra[0]) countByEnumeratingWithState:state
                                                                                          objects:objects
                                                                                            count:room];
}

@end

@implementation NSMutableDictionary

+ (instancetype)dictionaryWithCapacity:(NSUInteger)capacity {
  return [self new];
}
- (void)setObject:(id)object forKey:(id<NSCopying>)key {
  entries_[[key copyWithZone:nullptr]] = object;
}

- (void)setObject:(id)object forKeyedSubscript:(id<NSCopying>)key {
  if (object == nil) return [self removeObjectForKey:key];
  [self setObject:object forKey:key];
}

- (void)removeObjectForKey:(id)key {
  entries_.erase(key);
}
- (void)removeAllObjects {
  entries_.clear();
}

@end
