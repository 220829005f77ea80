// From plain C, and with Xcode's settings, os_log shows everything, signposts included.
//! needs: apple
//! env: OS_ACTIVITY_MODE=debug OS_ACTIVITY_DT_MODE=YES
#include <os/signpost.h>

#include "test.h"

int main(void) {
    os_log_t log = os_log_create("com.example", "c");
    os_release(os_retain(log));
    char secret[] = "secret";
    os_log_info(log, "%s %{private}d", secret, 1);

    os_signpost_id_t first = os_signpost_id_generate(log);
    CHECK(os_signpost_enabled(log) && first != os_signpost_id_generate(log));
    os_signpost_interval_begin(log, first, "load", "%d files", 2);
    os_signpost_event_emit(log, os_signpost_id_make_with_pointer(log, (void *)16), "50%", "half");
    os_signpost_interval_end(log, first, "load");
    os_release(log);
}
