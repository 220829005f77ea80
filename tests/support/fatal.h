// Lets one program make several mistakes that are each fatal.
#pragma once
#include "threading.h"
#include <signal.h>
#include <sys/resource.h>

// Makes the mistake in a child, which must abort. Its message is in the program's standard error.
static inline void check_aborts(void (*mistake)(void)) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int status = run_in_child(mistake);
    CHECK(WIFSIGNALED(status) && WTERMSIG(status) == SIGABRT);
}
