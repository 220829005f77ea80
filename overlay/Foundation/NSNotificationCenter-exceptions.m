// On a Mac an observer's exception reaches whoever posted the notification. Base catches it, and the
// SDK's build sends it here in place of the log.
#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

// The first exception of this thread's innermost posting.
static _Thread_local NSException *held;

void OXHoldObserverException(NSException *exception) {
    held = held ?: [exception retain];
}

OX_WRAP("NSNotificationCenter", "-_postAndRelease:", void, post, NSNotification *notification) {
    NSException *outer = held, *own;
    held = nil;
    @try {
        postOriginal(self, _cmd, notification);
    } @finally {
        own = held;
        held = outer;
    }
    if (own)
        @throw [own autorelease];
}

#endif
