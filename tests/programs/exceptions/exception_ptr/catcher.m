#include "test.h"

id caught_in_objective_c(void (*body)(void)) {
    @try {
        body();
    } @catch (id object) {
        return object;
    }
    FAIL("nothing was thrown");
}
