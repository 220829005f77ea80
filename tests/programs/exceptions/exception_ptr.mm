// An object that C++ stores with std::make_exception_ptr is caught as an object. No other pointer is.
//! object: catcher.m namesake.cpp
#include "test.h"

#include <exception>

@protocol Marked
@end
@interface Failure : Root
@end
@implementation Failure
@end
@interface FileFailure : Failure <Marked>
@end
@implementation FileFailure
@end

extern "C" id caught_in_objective_c(void (*body)());
std::exception_ptr pointer_to_namesake();

static std::exception_ptr stored;

static void rethrow() { std::rethrow_exception(stored); }

template <typename T> static void check_caught(T object) {
    stored = std::make_exception_ptr(object);
    CHECK(caught_in_objective_c(rethrow) == (id)object);
#if HAS_MODERN
    id caught = nil;
    int as_failure = 0;
    try {
        rethrow();
    } catch (FileFailure *failure) {
        caught = failure;
        as_failure = 1;
    } catch (id other) {
        caught = other;
    }
    CHECK(caught == (id)object);
    CHECK_EQUAL(as_failure, object_getClass((id)object) == [FileFailure class]);
#endif
    CHECK_EQUAL(std::uncaught_exceptions(), 0);
}

static void check_not_caught(std::exception_ptr pointer) {
    stored = pointer;
    try {
        caught_in_objective_c(rethrow);
    } catch (...) {
        return;
    }
    FAIL("a C++ value was taken for an object");
}

int main() {
    FileFailure *failure = [FileFailure new];
    check_caught<id>(failure);
    check_caught<Failure *>(failure);
    check_caught<id<Marked> >(failure);
    check_caught<Failure<Marked> *>(failure);
    check_caught<Class>([Failure class]);
    check_caught<id>(nil);
    check_not_caught(std::make_exception_ptr("text"));
    check_not_caught(std::make_exception_ptr(&failure));
    check_not_caught(pointer_to_namesake());
    stored = nullptr;
    CHECK_EQUAL([failure retainCount], 1);
    [failure release];
}
