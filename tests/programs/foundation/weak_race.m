// A weak load that races with the last release gets nil or an object that stays whole.
//! needs: foundation arc
//! object: self_counted.m
#include "test.h"
#include <pthread.h>
#include <stdatomic.h>

static atomic_int deaths, hits;
static atomic_bool finished;
static __weak id shared;

@interface SelfCounted : NSObject
@end

#define DEFINE_MORTAL(Name, Superclass) \
    @interface Name : Superclass        \
    @property(nonatomic) int pulse;     \
    @end                                \
    @implementation Name                \
    -(void)dealloc {                    \
        CHECK_EQUAL(_pulse, 72);        \
        _pulse = 0;                     \
        deaths++;                       \
    }                                   \
    @end

DEFINE_MORTAL(Plain, NSObject)
DEFINE_MORTAL(Proxy, NSProxy)
DEFINE_MORTAL(Custom, SelfCounted)

static void *load_until_finished(void *unused) {
    while (!finished) {
        Plain *object = shared;
        if (object) {
            CHECK_EQUAL(object.pulse, 72);
            hits++;
        }
    }
    return NULL;
}

int main(void) {
    pthread_t readers[2];
    for (int i = 0; i < 2; i++)
        pthread_create(&readers[i], NULL, load_until_finished, NULL);
    Class classes[] = {Plain.class, Proxy.class, Custom.class};
    int made = 0;
    for (; made < 60000 || hits < 100; made++) {
        Plain *object = [classes[made % 3] alloc];
        object.pulse = 72;
        shared = object;
    }
    finished = 1;
    for (int i = 0; i < 2; i++)
        pthread_join(readers[i], NULL);
    CHECK_EQUAL(deaths, made);
    CHECK(shared == nil);
}
