// What a class is known to inherit follows changes to its superclasses.
//! needs: apple|gnustep
#include "test.h"

@protocol Early @end
@protocol Added @end
@protocol Elsewhere @end

@interface Top : Root <Early> @end
@implementation Top @end
@interface Middle : Top @end
@implementation Middle @end
@interface Bottom : Middle @end
@implementation Bottom @end
@interface Other : Root <Elsewhere> @end
@implementation Other @end

static BOOL inherits(Protocol *protocol) {
#if ABI_APPLE
    CHECK(!class_conformsToProtocol([Bottom class], protocol));
    return [Bottom conformsToProtocol:protocol];
#else
    return class_conformsToProtocol([Bottom class], protocol);
#endif
}

static void expect(BOOL early, BOOL added, BOOL elsewhere) {
    for (int time = 0; time < 2; time++) {
        CHECK_EQUAL(inherits(@protocol(Early)), early);
        CHECK_EQUAL(inherits(@protocol(Added)), added);
        CHECK_EQUAL(inherits(@protocol(Elsewhere)), elsewhere);
    }
}

int main(void) {
    expect(YES, NO, NO);
    CHECK(class_addProtocol([Top class], @protocol(Added)));
    expect(YES, YES, NO);
#pragma clang diagnostic ignored "-Wdeprecated-declarations"
    class_setSuperclass([Middle class], [Other class]);
    expect(NO, NO, YES);
}
