// Relative URLs resolve as in section 5.4 of RFC 3986.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSURL *base = [NSURL URLWithString:@"http://a/b/c/d;p?q#f"];
        NSDictionary *resolved = @{
            @"g" : @"/b/c/g", @"./g" : @"/b/c/g", @"g/" : @"/b/c/g/", @"/g" : @"/g", @"?y" : @"/b/c/d;p?y",
            @"g?y" : @"/b/c/g?y", @"#s" : @"/b/c/d;p?q#s", @"g;x?y#s" : @"/b/c/g;x?y#s", @"." : @"/b/c/",
            @".." : @"/b/", @"../g" : @"/b/g", @"../.." : @"/", @"../../../g" : @"/g", @".g" : @"/b/c/.g",
            @"g/../h" : @"/b/c/h", @"g?y/../x" : @"/b/c/g?y/../x",
        };
        for (NSString *reference in resolved)
            CHECK_STRING([NSURL URLWithString:reference relativeToURL:base].absoluteString.UTF8String,
                         [@"http://a" stringByAppendingString:resolved[reference]].UTF8String);
        NSURL *sibling = [NSURL URLWithString:@"../g" relativeToURL:base];
        CHECK_STRING(sibling.path.UTF8String, "/b/g");
        CHECK(!sibling.query && !sibling.fragment && [sibling.relativeString isEqual:@"../g"]);
    }
}
