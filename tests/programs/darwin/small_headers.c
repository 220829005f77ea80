// The macros and inline functions that Darwin adds to small headers.
//! needs: apple
#define NDEBUG
#include <AssertMacros.h>
#include <Security/SecRandom.h>
#include <ctype.h>
#include <limits.h>
#include <netinet6/in6.h>
#include <sys/select.h>

#include "test.h"

__Check_Compile_Time(LONG_LONG_MIN == LLONG_MIN && ULONG_LONG_MAX == ULLONG_MAX && sizeof(struct in6_addr) == 16);

static int firstFailure(int status, int isReady) {
    int step = 0;
    __Require_noErr_Action(status, done, step = 1);
    __Require_Action_Quiet(isReady, done, step = 2);
    __Verify(++step);
    __Check(++step);
    __Require(!step, done);
    step = -1;
done:
    return step;
}

int main(void) {
    CHECK(firstFailure(-50, 0) == 1 && firstFailure(0, 0) == 2 && firstFailure(0, 1) == 1);
    CHECK(ishexnumber('f') && !ishexnumber('g') && digittoint('7') == 7 && digittoint('B') == 11 && !digittoint('x'));
    CHECK(isdigit('7') == 1 && isalpha('a') == 1 && isspace('\n') == 1 && !isspace(EOF) && !isalnum(0xFFFF));
    fd_set first, second;
    FD_ZERO(&first);
    FD_SET(700, &first);
    FD_COPY(&first, &second);
    CHECK(FD_ISSET(700, &second) && !FD_ISSET(699, &second));
    char random[32] = {0}, zeros[32] = {0};
    CHECK(SecRandomCopyBytes(kSecRandomDefault, 32, random) == errSecSuccess && memcmp(random, zeros, 32));
    CHECK(SecRandomCopyBytes(kSecRandomDefault, 32, NULL) == errSecParam);
}
