// Has no class, category or selector of its own.
//! needs: arc
#include "test.h"

BOOL is_cancelled(NSThread *thread) {
    return thread->_cancelled;
}
