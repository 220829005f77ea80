// Objects thrown through plain C++, and C++ values thrown through Objective-C.
#include "cxx.h"
#include "errors.h"

static id thrown;

static void throw_it(void) { throw_object(thrown); }

static void comes_through(void (*route)(void (*)(void))) {
    @try {
        route(throw_it);
    } @catch (Error *error) {
        CHECK(error == thrown);
        step('c');
    }
    CHECK_STEPS("c");
    CHECK_EQUAL(live_cxx_values, 0);
    CHECK(cxx_is_idle());
}

static void value_through_finally(void) {
    @try {
        throw_cxx_value();
    } @catch (Error *error) {
        step('!');
    } @catch (id object) {
        step('!');
    } @finally {
        CHECK_EQUAL(live_cxx_values, 1);
        step('f');
    }
}

static void value_inside_a_handler(void) {
    @try {
        throw_it();
    } @catch (Error *error) {
        value_through_finally();
    }
}

#if HAS_MODERN
static void (*thrower)(void);

static void rethrow_anything(void) {
    @try {
        thrower();
    } @catch (...) {
        step('r');
        @throw;
    }
}

// gcc takes `@catch (...)` to mean `@catch (id)`.
static void catching_values(void) {
    @try {
        value_through_finally();
    } @catch (...) {
        CHECK_EQUAL(live_cxx_values, 1);
        step('c');
    }
    thrower = throw_cxx_value;
    CHECK_EQUAL(catches_cxx_value(rethrow_anything), 1);
    thrower = throw_cxx_string;
    CHECK_STRING(catches_cxx_string(rethrow_anything), "text");
    CHECK_STEPS("fcrr");
}
#endif

static void run_crossing_checks(void) {
    thrown = [Error new];
    // The second round shows that the first left nothing behind.
    for (int round = 0; round < 2; round++) {
        comes_through(pass_through_cxx);
        comes_through(catch_and_rethrow);
        comes_through(store_and_rethrow);
        CHECK(catches_id(throw_it) == thrown);
        CHECK(catches_anything(throw_it));

        CHECK_EQUAL(catches_cxx_value(value_through_finally), 1);
        CHECK_EQUAL(catches_cxx_value(value_inside_a_handler), 1);
        CHECK_STEPS("ff");
#if HAS_MODERN
        catching_values();
#endif
        CHECK_EQUAL(live_cxx_values, 0);
        CHECK(cxx_is_idle());
    }
    [thrown release];
    CHECK_EQUAL(errors_freed, 1);
}
