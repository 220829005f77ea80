/* A real libunwind if one is installed. Otherwise, enough to list the callers of a function. */
#pragma GCC system_header
#if __has_include_next(<libunwind.h>)
#  include_next <libunwind.h>
#elif !defined(OXOBJC_LIBUNWIND_H)
#define OXOBJC_LIBUNWIND_H

#include <execinfo.h>
#include <os/base.h>
#include <stdint.h>

typedef uintptr_t unw_word_t;
/** The innermost 256 frames. */
typedef struct {
    void *addresses[256];
    int count, index;
} unw_context_t, unw_cursor_t;

enum { UNW_REG_IP = -1 };
enum { UNW_ESUCCESS = 0, UNW_EBADREG = -6542 };

#define unw_getcontext(context) ((context)->count = backtrace((context)->addresses, 256), (context)->index = 0)

OS_INLINE int unw_init_local(unw_cursor_t *cursor, unw_context_t *context) {
    *cursor = *context;
    return UNW_ESUCCESS;
}

/** Moves to the caller and gives 1, or gives 0 if there is none. */
OS_INLINE int unw_step(unw_cursor_t *cursor) {
    return cursor->index + 1 < cursor->count && ++cursor->index;
}

OS_INLINE int unw_get_reg(unw_cursor_t *cursor, int which, unw_word_t *value) {
    if (which != UNW_REG_IP) return UNW_EBADREG;
    *value = (unw_word_t)cursor->addresses[cursor->index];
    return UNW_ESUCCESS;
}

#endif
