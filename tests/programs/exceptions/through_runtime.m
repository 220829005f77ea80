// An exception unwinds through the runtime's own frames and leaves it usable.
#include "shared/errors.h"

#include <pthread.h>

static id thrown;

@interface Hasty : Root
@end
@interface Hasty (Missing)
+ (void)missing;
@end

@implementation Hasty
+ (void)initialize {
    step('i');
    @throw thrown;
}
+ (BOOL)resolveClassMethod:(SEL)selector {
    if (!sel_isEqual(selector, @selector(missing)))
        return NO;
    step('r');
    @throw thrown;
}
+ (void)present { step('p'); }
@end

#define CHECK_THROWS(statement)     \
    @try {                          \
        statement;                  \
        step('!');                  \
    } @catch (Error *error) {       \
        CHECK(error == thrown);     \
    }

static void *from_another_thread(void *unused) {
    @synchronized(thrown) {
        [Hasty present];
    }
    return NULL;
}

int main(void) {
    thrown = [Error new];
    CHECK_THROWS(@synchronized(thrown) { [Hasty present]; });
    CHECK_THROWS([Hasty missing]);
    CHECK_THROWS([Hasty missing]);

    pthread_t thread;
    CHECK_EQUAL(pthread_create(&thread, NULL, from_another_thread, NULL), 0);
    CHECK_EQUAL(pthread_join(thread, NULL), 0);
    CHECK_STEPS("irrp");
}
