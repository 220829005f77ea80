// A launch loads no converter that it does not use, and each still works, with or without loss.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        NSString *mapped = @"";
        FILE *maps = fopen("/proc/self/maps", "r");
        for (char line[4096]; fgets(line, sizeof line, maps);)
            mapped = [mapped stringByAppendingFormat:@"%s", line];
        fclose(maps);
        CHECK([mapped containsString:@"libc.so"] && ![mapped containsString:@"KOI8-R"]);

        NSData *russian = [@"\u0434\u0430" dataUsingEncoding:NSKOI8RStringEncoding];
        CHECK([russian isEqual:[NSData dataWithBytes:"\xc4\xc1" length:2]]);
        CHECK([[[NSString alloc] initWithData:russian encoding:NSKOI8RStringEncoding] isEqual:@"\u0434\u0430"]);
        CHECK(![@"\u20ac" dataUsingEncoding:NSKOI8RStringEncoding]);
        NSData *euro = [@"\u20ac" dataUsingEncoding:NSKOI8RStringEncoding allowLossyConversion:YES];
        CHECK([euro isEqual:[NSData dataWithBytes:"EUR" length:3]]);
    }
    return 0;
}
