#include "test.h"

@interface Late : Root
@end
@implementation Late
@end

id catch_late(id object) {
    @try {
        @throw object;
    } @catch (Late *late) {
        return late;
    }
}
