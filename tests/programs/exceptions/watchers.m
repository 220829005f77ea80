// objc_addExceptionHandler's callbacks run when an exception unwinds to the nearest @try.
//! needs: apple
//! signal: SIGABRT
#include "shared/errors.h"

static void watch(id unused, void *letter) { step(*(char *)letter); }

static NOINLINE uintptr_t add(const char *letter) {
    return objc_addExceptionHandler(watch, (void *)letter);
}

static NOINLINE void catch_own_exception(void) {
    @try {
        throw_object(nil);
    } @catch (id object) {
        step('o');
    }
}

int main(void) {
    CHECK_EQUAL(add("!"), 0);
    objc_removeExceptionHandler(0);

    uintptr_t spent = 0;
    @try {
        spent = add("1");
        uintptr_t removed = add("!");
        add("2");
        objc_removeExceptionHandler(removed);
        catch_own_exception();
        throw_object(nil);
    } @catch (id object) {
        step('c');
    }
    CHECK_STEPS("o12c");
    objc_removeExceptionHandler(spent);
}
