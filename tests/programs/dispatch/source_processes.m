// Sources for signals and for the end of a process.
//! needs: arc apple native
#include "sources.h"
#include <sys/mman.h>
#include <sys/resource.h>

static Event caught;

static void catch_signal(int number) { announce(&caught); }

static dispatch_source_t source_for(int number) {
    return dispatch_source_create(DISPATCH_SOURCE_TYPE_SIGNAL, number, 0, NULL);
}

static void (*handler_of(int number))(int) {
    struct sigaction action;
    sigaction(number, NULL, &action);
    return action.sa_handler;
}

static void ignored_first(void) {
    signal(SIGUSR1, SIG_IGN);
    dispatch_source_t first = source_for(SIGUSR1), second = source_for(SIGUSR1);
    NextEvent first_event = follow(first), second_event = follow(second);
    raise(SIGUSR1);
    raise(SIGUSR1);
    CHECK_EQUAL(first_event(), 2);
    finish(first);
    CHECK_EQUAL(second_event(), 2);
    check_caused(second_event, 1, ^{ kill(getpid(), SIGUSR1); });
    finish(second);
    CHECK(handler_of(SIGUSR1) == SIG_IGN);
}

static void ignored_afterwards(void) {
    dispatch_source_t source = source_for(SIGHUP);
    NextEvent next = follow(source);
    signal(SIGHUP, SIG_IGN);
    check_caused(next, 1, ^{
        while (handler_of(SIGHUP) == SIG_IGN)
            dawdle();
        raise(SIGHUP);
    });
    finish(source);
    CHECK(handler_of(SIGHUP) == SIG_IGN);
}

// Every thread inherits the mask that blocks it.
static void caught_and_blocked(void) {
    struct sigaction action = {.sa_handler = catch_signal};
    sigaction(SIGUSR2, &action, NULL);
    dispatch_source_t source = source_for(SIGUSR2);
    check_caused(follow(source), 1, ^{ kill(getpid(), SIGUSR2); });
    finish(source);
    wait_for(&caught);
    CHECK(handler_of(SIGUSR2) == catch_signal);
}

static void process_ends(void) {
    pid_t child = fork();
    if (child == 0)
        _exit(alarm(60) + pause());
    dispatch_source_t source = dispatch_source_create(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, NULL);
    CHECK_EQUAL(dispatch_source_get_mask(source), DISPATCH_PROC_EXIT);
    check_caused(follow(source), DISPATCH_PROC_EXIT, ^{ kill(child, SIGKILL); });
    finish(source);
    CHECK_EQUAL(waitpid(child, NULL, WNOHANG), child);

    source = dispatch_source_create(DISPATCH_SOURCE_TYPE_PROC, child, DISPATCH_PROC_EXIT, NULL);
    CHECK_EQUAL(follow(source)(), DISPATCH_PROC_EXIT);
    finish(source);
}

static void crash_while_watching(void) {
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    signal(SIGSEGV, SIG_DFL);
    follow(source_for(SIGSEGV));
    *(volatile char *)mmap(NULL, 1, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) = 1;
}

int main(void) {
    CHECK_EQUAL(WTERMSIG(run_in_child(crash_while_watching)), SIGSEGV);
    sigset_t blocked;
    sigemptyset(&blocked);
    sigaddset(&blocked, SIGUSR2);
    sigprocmask(SIG_BLOCK, &blocked, NULL);
    ignored_first();
    ignored_afterwards();
    caught_and_blocked();
    process_ends();
}
