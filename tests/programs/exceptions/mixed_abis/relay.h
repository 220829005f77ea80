// Defines RELAY, which catches what `thrower` throws, and gives it back or throws it on.
#include "test.h"

@interface BYSTANDER : Root
@end
@implementation BYSTANDER
@end

id RELAY(void (*thrower)(id), id object, int rethrow) {
    @try {
        thrower(object);
    } @catch (BYSTANDER *bystander) {
        FAIL("the wrong clause caught it");
    } @catch (id caught) {
        if (rethrow)
            @throw;
        return caught;
    }
    return nil;
}
