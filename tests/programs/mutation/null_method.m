// A method added with no implementation hides the inherited one, so the message is forwarded.
//! needs: apple
#include "test.h"

@interface Parent : NSObject
@end
@implementation Parent
- (int)number { return 1; }
@end

@interface Child : Parent
@end
@implementation Child
@end

static int forwarded(id self, SEL _cmd) { return 2; }

int main(void) {
    objc_setForwardHandler(forwarded, NULL);
    Parent *parent = [Parent new], *child = [Child new];
    CHECK_EQUAL([child number], 1);
    CHECK(class_addMethod([Child class], @selector(number), NULL, "i@:"));
    CHECK_EQUAL([child number], 2);
    CHECK_EQUAL([parent number], 1);

    CHECK(class_replaceMethod([Parent class], @selector(number), NULL, "i@:"));
    CHECK_EQUAL([parent number], 2);
    [parent release];
    [child release];
}
