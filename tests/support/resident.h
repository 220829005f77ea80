// Measures the process's memory, to show that repeating something does not make it grow.
#pragma once
#include "test.h"
#include <unistd.h>

// A sanitizer holds freed memory back, and finds leaks by itself.
static inline int is_sanitized(void) { return dlsym(NULL, "__sanitizer_get_allocated_size") != NULL; }

// The resident memory that no file backs, in KiB.
static inline long resident_kib(void) {
    long size, resident, shared;
    FILE *file = fopen("/proc/self/statm", "r");
    CHECK(file && fscanf(file, "%ld %ld %ld", &size, &resident, &shared) == 3);
    fclose(file);
    return (resident - shared) * (sysconf(_SC_PAGESIZE) / 1024);
}

// A figure from /proc/self/status, such as "VmSize".
static inline long status_kib(const char *name) {
    char line[256];
    FILE *file = fopen("/proc/self/status", "r");
    CHECK(file);
    do
        CHECK(fgets(line, sizeof line, file));
    while (strncmp(line, name, strlen(name)) != 0);
    fclose(file);
    return atol(line + strlen(name) + 1);
}

// Runs `cycle` to warm up, then `count` times more, in which memory must grow by less than 256 KiB.
#define CHECK_FLAT(cycle, count)                                              \
    do {                                                                      \
        for (long i = 0; i < (count) / 10; i++)                               \
            cycle(i);                                                         \
        long before = resident_kib();                                         \
        for (long i = (count) / 10; i < (count) / 10 + (count); i++)          \
            cycle(i);                                                         \
        long growth = resident_kib() - before;                                \
        if (growth >= 256 && !is_sanitized())                                 \
            FAIL("%ld times %s took %ld KiB", (long)(count), #cycle, growth); \
    } while (0)
