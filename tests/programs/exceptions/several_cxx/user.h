// What each image does with its own C++ library.
#include "test.h"

#include <exception>
#include <initializer_list>
#include <stdexcept>

struct User {
    void (*throw_object)(id);
    void (*throw_value)();
    void (*check)(const User *thrower, id object);
    bool (*is_idle)();
};

static void check(const User *thrower, id object) {
    int steps = 0;
    try {
        @try {
            @try {
                thrower->throw_object(object);
            } @finally {
                steps++;
            }
        } @catch (Root *caught) {
            CHECK(caught == object && std::current_exception());
            CHECK_EQUAL(std::uncaught_exceptions(), 0);
            steps++;
            throw;
        }
    } catch (id caught) {
        CHECK(caught == object);
        steps++;
    }

    try {
        @try {
            thrower->throw_value();
        } @catch (id) {
            FAIL("a value was taken for an object");
        } @catch (...) {
            steps++;
            @throw;
        }
    } catch (const std::exception &error) {
        CHECK_STRING(error.what(), "why");
        steps++;
    }
    CHECK_EQUAL(steps, 5);
}

extern "C" const User user = {
    [](id object) { @throw object; },
    [] { throw std::runtime_error("why"); },
    check,
    [] { return std::uncaught_exceptions() == 0 && !std::current_exception(); },
};
