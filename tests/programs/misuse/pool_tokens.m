// Only a token of this thread's own pops a pool.
//! needs: counted
#include "fatal.h"
#include <objc/objc-arc.h>

static void *token;

static void pop_token(void) {
    objc_autoreleasePoolPush();
    objc_autoreleasePoolPop(token);
}

static void pop_on_another_thread(void) {
    token = objc_autoreleasePoolPush();
    join_thread(start_thread(pop_token));
}

static void pop_nonsense(void) {
    token = &token;
    pop_token();
}

int main(void) {
    check_aborts(pop_on_another_thread);
    check_aborts(pop_nonsense);
    check_aborts(pop_token);
}
