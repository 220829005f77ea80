// os_log's formats. Where no one is watching, it hides private values and leaves out the detail.
//! needs: foundation|apple-foundation arc
#include <os/log.h>

#include "test.h"

int main(void) {
    @autoreleasepool {
        os_log_t log = os_log_create("com.example", "shop");
        CHECK(log == os_log_create("com.example", "shop") && [@{@"log" : log}[@"log"] isEqual:log]);

        os_log(OS_LOG_DEFAULT, "plain, 100%%");
        os_log(log, "%d %5u|%-4x|%hhd %ld %llu %zu %c %p", -1, 2u, 255, (char)-3, -(4L << 40), ~0ULL, sizeof(int), 'z', NULL);
        os_log(log, "%.2f %g %Lg %*d|%-*.*f|", 3.14159, 1e100, -2.5L, 4, 7, 6, 1, 0.25f);
        errno = ENOENT;
        os_log_error(log, "%{bool}d %{BOOL}d %{errno}d %m", 1, NO, EACCES);
        CHECK_EQUAL(errno, ENOENT);

        char secret[] = "secret";
        id list = [NSString stringWithFormat:@"caf%C", (unichar)0xe9];
        os_log_fault(log, "%s %@ %{private}d %{private, mask.hash}s %s %@", secret, list, 1, "x", "constant", nil);
        os_log(log, "%{public}s %{public}.3s %{public}.*s %{public}@ %d", secret, secret, 2, secret, list, 9);
        const uint8_t bytes[16] = {0xab, 1, 2, [15] = 0xff};
        os_log(log, "%{public}.*P %{uuid_t}.16P %d\n", 3, bytes, bytes, 9);

        int evaluated = 0;
        os_log_info(log, "%d", ++evaluated);
        os_log_debug(log, "%d", ++evaluated);
        os_log_fault(OS_LOG_DISABLED, "%d", ++evaluated);
        CHECK(!evaluated && !os_log_info_enabled(log) && os_log_type_enabled(log, OS_LOG_TYPE_ERROR));
    }
}
