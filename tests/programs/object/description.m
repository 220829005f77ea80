// NSObject describes itself in a counted string that behaves as a literal does.
//! needs: apple
#include "test.h"

@interface Named : NSObject
@end
@implementation Named
- (id)description { return @"custom"; }
@end

int main(void) {
    NSObject *object = [NSObject new];
    char expected[64];
    snprintf(expected, sizeof expected, "<NSObject: %p>", object);

    id kept;
    @autoreleasepool {
        CHECK_STRING([object.description UTF8String], expected);
        CHECK_STRING([[[Named new] autorelease].debugDescription UTF8String], "custom");
        kept = [[Named description] copy];
    }
    CHECK_EQUAL([kept retainCount], 1);
    CHECK([kept isEqual:@"Named"] && [@"Named" isEqual:kept] && [kept hash] == [@"Named" hash]);
    [kept release];
    [object release];
}
