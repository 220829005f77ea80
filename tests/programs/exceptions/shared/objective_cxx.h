// Both kinds of exception, under both syntaxes.
#include "crossing.h"

#include <exception>
#include <stdexcept>

// Its name is also the mangled name of `long`.
@interface l : Root
@end
@implementation l
@end

struct Guard {
    ~Guard() { step('0' + std::uncaught_exceptions()); }
};

static char clause_that_catches(id object) {
    try {
        throw object;
    } catch (long) {
    } catch (const char *) {
    } catch (const std::exception &) {
    } catch (FileError *error) {
        CHECK(error == object);
        return 'F';
    } catch (id other) {
        CHECK(other == object);
        return '@';
    }
    return 0;
}

static NOINLINE void alternate(id object) {
    Guard outer;
    @try {
        try {
            Guard inner;
            throw_object(object);
        } catch (Error *) {
            Guard in_handler;
            step('c');
            throw;
        }
    } @catch (Error *error) {
        CHECK(std::current_exception());
        step('d');
        throw;
    } @finally {
        Guard in_finally;
        step('f');
    }
}

static void outliving_the_handler(id object) {
    std::exception_ptr stored;
    try {
        alternate(object);
    } catch (...) {
        stored = std::current_exception();
    }
    CHECK_STEPS("1c1df01");
    for (int i = 0; i < 2; i++) {
        @try {
            std::rethrow_exception(stored);
        } @catch (Error *error) {
            CHECK(error == object);
            step('s');
        }
    }
    CHECK_STEPS("ss");
}

static void a_value_is_no_object() {
    try {
        try {
            throw std::runtime_error("why");
        } catch (id) {
            step('!');
        }
    } catch (const std::exception &error) {
        CHECK_STRING(error.what(), "why");
        step('c');
    }
    CHECK_STEPS("c");
}

static void run_objective_cxx_checks() {
    run_crossing_checks();

    id error = [FileError new], other = [l new];
    CHECK_EQUAL(clause_that_catches(error), 'F');
    CHECK_EQUAL(clause_that_catches(other), '@');
    CHECK_EQUAL(clause_that_catches(nil), '@');
    outliving_the_handler(error);
    a_value_is_no_object();
    CHECK_EQUAL([error retainCount], 1);
    CHECK(cxx_is_idle());
    [error release];
    [other release];
}
