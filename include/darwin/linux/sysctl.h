/* The system's header has a member with the name of a macro in our <sys/cdefs.h>. */
#pragma GCC system_header
#include <sys/cdefs.h>
#pragma push_macro("__unused")
#undef __unused
#include_next <linux/sysctl.h>
#pragma pop_macro("__unused")
