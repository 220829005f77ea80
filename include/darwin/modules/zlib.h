/* What `@import zlib;` brings, from the system's zlib1g-dev. */
#include <zlib.h>
