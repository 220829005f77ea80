#include "test.h"

#include <exception>

extern "C" id catch_in_cxx(void (*thrower)(id), id object) {
    try {
        throw 1;
    } catch (int) {
        try {
            thrower(object);
        } catch (id caught) {
            CHECK_EQUAL(std::uncaught_exceptions(), 0);
            return [caught self];
        }
    }
    return nil;
}
