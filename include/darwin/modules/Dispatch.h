/* What `@import Dispatch;` brings. */
#include <dispatch/dispatch.h>
