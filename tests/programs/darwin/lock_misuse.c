// Each misuse of an os_unfair_lock ends the program, and the child of a fork holds its parent's.
//! needs: apple
#include <os/lock.h>
#include <signal.h>

#include "threading.h"

static os_unfair_lock held, unheld;

static void lock_again(void) { os_unfair_lock_lock(&held); }
static void unlock(void) { os_unfair_lock_unlock(&held); }
static void unlock_elsewhere(void) { run_in_threads(1, unlock); }
static void assert_owner(void) { os_unfair_lock_assert_owner(&unheld); }
static void assert_not_owner(void) { os_unfair_lock_assert_not_owner(&held); }

int main(void) {
    os_unfair_lock_lock(&held);
    CHECK_EQUAL(run_in_child(unlock), 0);
    void (*misuses[])(void) = {lock_again, unlock_elsewhere, assert_owner, assert_not_owner};
    for (int i = 0; i < 4; i++) CHECK_EQUAL(WTERMSIG(run_in_child(misuses[i])), SIGABRT);
}
