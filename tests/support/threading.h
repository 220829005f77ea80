// Threads and child processes, with their errors checked.
#pragma once
#include "test.h"
#include <pthread.h>
#include <sched.h>
#include <sys/wait.h>
#include <unistd.h>

static inline void *call_thread_body(void *body) {
    ((void (*)(void))body)();
    return NULL;
}

static inline pthread_t start_thread(void (*body)(void)) {
    pthread_t thread;
    CHECK(pthread_create(&thread, NULL, call_thread_body, (void *)body) == 0);
    return thread;
}

static inline void join_thread(pthread_t thread) { CHECK(pthread_join(thread, NULL) == 0); }

static inline void run_in_threads(int count, void (*body)(void)) {
    pthread_t threads[64];
    CHECK(count <= 64);
    for (int i = 0; i < count; i++)
        threads[i] = start_thread(body);
    for (int i = 0; i < count; i++)
        join_thread(threads[i]);
}

// Runs `body` in a forked child and returns its wait status.
static inline int run_in_child(void (*body)(void)) {
    pid_t child = fork();
    CHECK(child >= 0);
    if (child == 0) {
        alarm(30); // The harness's timeout would not reach this process.
        body();
        _Exit(0);
    }
    int status;
    CHECK(waitpid(child, &status, 0) == child);
    return status;
}

// Something that happens once, for other threads to wait on. Zero means not yet.
typedef struct {
    int happened;
} Event;

static inline void announce(Event *event) { __atomic_store_n(&event->happened, 1, __ATOMIC_SEQ_CST); }

static inline int has_happened(Event *event) {
    return __atomic_load_n(&event->happened, __ATOMIC_SEQ_CST);
}

static inline void wait_for(Event *event) {
    while (!has_happened(event))
        usleep(100);
}

// Gives another thread the chance to go wrong. No test needs it to be long enough.
static inline void dawdle(void) { usleep(20000); }
