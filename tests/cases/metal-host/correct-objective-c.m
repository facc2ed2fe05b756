// The language as programs for ARC use it, and Foundation.
// RUN: gridsan run %s -- first
// OUTPUT: counter 3 of 2.5, weak 1 then 0, freed 1, loaded 1
// OUTPUT: block 42, once 1, sum 10
// OUTPUT: 3 short héllo😀 7 (1, 2.5, 1) b=two  3.14 kernels.metal metal x+y+z first
// OUTPUT: keys 3, total 6, error 7 bad, conforms 1 0, responds 1 0
@import Foundation;

static int freed, loaded;

@protocol Counting <NSObject>
- (void)add;
@end

@interface Base : NSObject
@property(copy) NSString *name;
@end

@implementation Base {
    char hidden[3];
}
+ (void)initialize { loaded = 1; }
- (void)dealloc { ++freed; }
@end

@interface Counter : Base <Counting>
@property(nonatomic, weak) Base *owner;
@property(nonatomic, copy) int (^make)(void);
@property NSRange range;
@property(readonly) int count;
@end

@implementation Counter {
    @public
    double limit;
}
- (instancetype)init
{
    if ((self = [super init]))
        limit = 2.5;
    return self;
}
- (void)add { @synchronized(self) { ++_count; } }
@end

@interface NSString (Shouting)
- (NSString *)twice;
@end

@implementation NSString (Shouting)
- (NSString *)twice { return [self stringByAppendingString:self]; }
@end

static void give_block(Counter *counter, int base)
{
    __block int calls = 0;
    NSNumber *captured = @(base);
    counter.make = ^{ return captured.intValue + ++calls; };
}

int main(void)
{
    @autoreleasepool {
        Counter *counter = [Counter new];
        counter.name = @"a name that is not short";
        counter.range = NSMakeRange(1, 3);
        for (NSUInteger i = 0; i < counter.range.length; ++i)
            [counter add];
        int had_owner;
        @autoreleasepool {
            Base *owner = [[Base alloc] init];
            counter.owner = owner;
            had_owner = counter.owner != nil;
        }
        printf("counter %d of %g, weak %d then %d, freed %d, loaded %d\n", counter.count, counter->limit, had_owner,
               counter.owner != nil, freed, loaded);

        give_block(counter, 40);
        counter.make();
        __block int once = 0, sum = 0;
        dispatch_queue_t serial = dispatch_queue_create("sum", DISPATCH_QUEUE_SERIAL);
        for (int i = 1; i <= 4; ++i) {
            static dispatch_once_t token;
            dispatch_once(&token, ^{ ++once; });
            dispatch_async(serial, ^{ sum += i; });
        }
        dispatch_sync(serial, ^{});
        printf("block %d, once %d, sum %d\n", counter.make(), once, sum);

        NSArray *numbers = @[ @1, @2.5f, @YES ];
        NSMutableDictionary<NSString *, id> *words = [@{@"a" : @"one"} mutableCopy];
        words[@"b"] = @"two";
        words[[@"c" twice]] = @3;
        NSString *path = @"some/folder/kernels.metal";
        puts([NSString stringWithFormat:@"%lu %@ %@ %lu %@ b=%@ %*.2f %@ %s %@ %@", numbers.count, @"short", @"héllo😀",
                                        @"héllo😀".length, numbers, words[@"b"], 5, M_PI, path.lastPathComponent,
                                        path.pathExtension.UTF8String,
                                        [@"x y z" stringByReplacingOccurrencesOfString:@" " withString:@"+"],
                                        NSProcessInfo.processInfo.arguments[1]].UTF8String);

        int keys = 0, total = [words[@"cc"] intValue];
        for (NSString *key in words)
            keys += words[key] != nil;
        for (NSNumber *number in @[ @1, @2 ])
            total += number.intValue;
        NSError *error = [NSError errorWithDomain:@"test" code:7 userInfo:@{NSLocalizedDescriptionKey : @"bad"}];
        @try {
            printf("keys %d, total %d, error %ld %s, conforms %d %d, responds %d %d\n", keys, total, error.code,
                   error.localizedDescription.UTF8String, [counter conformsToProtocol:@protocol(Counting)],
                   [error conformsToProtocol:@protocol(Counting)], [counter respondsToSelector:@selector(add)],
                   [error respondsToSelector:@selector(add)]);
        } @catch (NSException *exception) {
            NSLog(@"%@", exception.reason);
        }
    }
}
