#include "kit.h"
#include <pthread.h>

enum { CHANNEL_SIZE = 16, MAX_JOBS = 8 };

@implementation Channel {
    pthread_mutex_t _mutex;
    pthread_cond_t _changed;
    id _slots[CHANNEL_SIZE];
    long _sent, _received;
    bool _isClosed;
}

- (instancetype)init {
    if ((self = [super init])) {
        pthread_mutex_init(&_mutex, NULL);
        pthread_cond_init(&_changed, NULL);
    }
    return self;
}

- (void)announceAndUnlock {
    pthread_cond_broadcast(&_changed);
    pthread_mutex_unlock(&_mutex);
}

- (void)send:(id)object {
    pthread_mutex_lock(&_mutex);
    while (_sent - _received == CHANNEL_SIZE)
        pthread_cond_wait(&_changed, &_mutex);
    _slots[_sent++ % CHANNEL_SIZE] = object;
    [self announceAndUnlock];
}

- (void)close {
    pthread_mutex_lock(&_mutex);
    _isClosed = true;
    [self announceAndUnlock];
}

- (id)receive {
    pthread_mutex_lock(&_mutex);
    while (_sent == _received && !_isClosed)
        pthread_cond_wait(&_changed, &_mutex);
    id object = _slots[_received % CHANNEL_SIZE];
    if (object)
        _slots[_received++ % CHANNEL_SIZE] = nil;
    [self announceAndUnlock];
    return object;
}
@end

static void *runJob(void *job) {
    @autoreleasepool {
        [(__bridge id<Job>)job run];
    }
    return NULL;
}

void runInParallel(List<id<Job>> *jobs) {
    pthread_t threads[MAX_JOBS];
    CHECK(jobs.count <= MAX_JOBS);
    for (long i = 0; i < jobs.count; i++)
        CHECK(pthread_create(&threads[i], NULL, runJob, (__bridge void *)jobs[i]) == 0);
    for (long i = 0; i < jobs.count; i++)
        pthread_join(threads[i], NULL);
}
