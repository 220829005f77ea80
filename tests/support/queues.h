// What the tests of dispatch share.
#pragma once
#include "threading.h"
#include <dirent.h>
#include <dispatch/dispatch.h>

#define GLOBAL dispatch_get_global_queue(DISPATCH_QUEUE_PRIORITY_DEFAULT, 0)

static inline dispatch_queue_t serial(const char *label) { return dispatch_queue_create(label, NULL); }

static inline dispatch_queue_t concurrent(const char *label) {
    return dispatch_queue_create(label, DISPATCH_QUEUE_CONCURRENT);
}

static inline void await(dispatch_semaphore_t semaphore) {
    CHECK_EQUAL(dispatch_semaphore_wait(semaphore, DISPATCH_TIME_FOREVER), 0);
}

static inline void await_all(dispatch_group_t group) {
    CHECK_EQUAL(dispatch_group_wait(group, DISPATCH_TIME_FOREVER), 0);
}

static inline dispatch_time_t soon(void) { return dispatch_time(DISPATCH_TIME_NOW, 5 * NSEC_PER_MSEC); }

static inline int add(int *counter, int amount) {
    return __atomic_add_fetch(counter, amount, __ATOMIC_SEQ_CST);
}

static inline int count_threads(void) {
    DIR *tasks = opendir("/proc/self/task");
    int count = 0;
    for (struct dirent *entry; (entry = readdir(tasks));)
        count += entry->d_name[0] != '.';
    closedir(tasks);
    return count;
}
