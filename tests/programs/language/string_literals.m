// A string literal needs no Foundation, works inside +load, and outlives any number of releases.
//! needs: apple
#include "test.h"
#include <objc/objc-arc.h>

@implementation NSConstantString (Shouting)
+ (void)load { say("%s", [@"from +load" UTF8String]); }
- (char)initial { return self.UTF8String[0]; }
@end

int main(void) {
    NSConstantString *greeting = (id) @"héllo";
    CHECK_STRING(greeting.UTF8String, "héllo");
    CHECK_EQUAL(greeting.length, 5);
    CHECK_EQUAL([greeting initial], 'h');
    CHECK([greeting isKindOfClass:[NSObject class]]);
    CHECK([greeting isEqual:@"héllo"] && ![greeting isEqual:@"hello"] && ![greeting isEqual:nil]);
    CHECK([greeting copy] == greeting);

    id weak;
    objc_initWeak(&weak, greeting);
    for (int i = 0; i < 3; i++)
        objc_release(greeting);
    CHECK(objc_loadWeakRetained(&weak) == greeting);
    objc_destroyWeak(&weak);
}
