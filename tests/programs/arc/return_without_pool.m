// The return handshake needs no pool.
//! needs: arc counted
//! library: ../return_handshake/maker.m
#include "test.h"

int made_and_living(void);
id make(void);

int main(void) {
    {
        id object = make();
        CHECK([object self]);
    }
    CHECK_EQUAL(made_and_living(), 0);
}
