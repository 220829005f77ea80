// Objects come from malloc when `ulimit -v` leaves no room for the runtime's own heap.
//! needs: counted native
#include "tracked.h"
#include <objc/objc-arc.h>
#include <sys/resource.h>
#include <unistd.h>

int main(int count, char **arguments) {
    if (count == 1) {
        CHECK(setrlimit(RLIMIT_AS, &(struct rlimit){1 << 28, 1 << 28}) == 0);
        execl(arguments[0], arguments[0], "limited", NULL);
        FAIL("cannot run again");
    }
    id object = [Tracked new], weak;
    objc_initWeak(&weak, object);
    CHECK_EQUAL([[object retain] retainCount], 2);
    [object release];
    [object release];
    CHECK(living() == 0 && weak == nil);
}
