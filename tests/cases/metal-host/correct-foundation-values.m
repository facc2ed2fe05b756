// Nothing is wrong. Data and collections compare by their contents, and a path may end with a slash.
// RUN: gridsan run %s
// OUTPUT: equal=1111 unequal=00000 prefix=100
// OUTPUT: [/tmp/kernels.d/|kernels.d|d|/tmp] [/tmp//|tmp||/] [/|/||/] [a.metal|a.metal|metal|] [a//b|b||a]
#import <Metal/Metal.h>
#include <stdio.h>

static NSData *data(const char *text) { return [NSData dataWithBytes:text length:3]; }

int main(void) {
    @autoreleasepool {
        NSArray *array = @[ @1, @"two" ];
        NSDictionary *table = @{@"n" : @4};
        printf("equal=%d%d%d%d ", [data("abc") isEqual:data("abc")], [array isEqual:@[ @1, @"two" ]],
               [table isEqual:@{@"n" : @4}], [@{data("abc") : @1}[data("abc")] intValue]);
        printf("unequal=%d%d%d%d%d ", [data("abc") isEqual:data("abd")], [array isEqual:@[ @1 ]],
               [table isEqual:@{@"n" : @5}], [table isEqual:@{@"m" : @4}], [array isEqual:table]);
        printf("prefix=%d%d%d\n", [@"ab" hasPrefix:@"a"], [@"ab" hasPrefix:@""], [@"ab" hasSuffix:@""]);
        for (NSString *path in @[ @"/tmp/kernels.d/", @"/tmp//", @"/", @"a.metal", @"a//b" ])
            printf("[%s|%s|%s|%s] ", path.UTF8String, path.lastPathComponent.UTF8String,
                   path.pathExtension.UTF8String, path.stringByDeletingLastPathComponent.UTF8String);
    }
}
