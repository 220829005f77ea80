// A small program for the OBJC_PRINT_* options to describe.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
+ (void)load {}
+ (void)initialize {}
- (void)greet {}
@end

@interface Child : Parent @end
@implementation Child @end

@implementation Parent (Polite)
+ (void)load {}
- (void)greet {}
@end

int main(void) {
    fputs("main\n", stderr);
    [Child class];
}
