// Base retains the block without copying it, and neither calls nor releases it.
#include "../support.h"

OX_COPY_FIRST("NSBackgroundActivityScheduler", "-scheduleWithBlock:", schedule)

OX_WRAP("NSBackgroundActivityScheduler", "-invalidate", void, invalidate) {
    id *block = OXIvar(self, "_block");
    // It may be the caller.
    [*block autorelease];
    *block = nil;
    invalidateOriginal(self, _cmd);
}

OX_WRAP("NSBackgroundActivityScheduler", "-dealloc", void, deallocate) {
    [*(id *)OXIvar(self, "_block") release];
    deallocateOriginal(self, _cmd);
}

OX_WRAP("NSBackgroundActivityScheduler", "-_performActivity", void, perform) {
    // The scheduler does not own its timer, which is about to go.
    if (![self repeats])
        *(id *)OXIvar(self, "_timer") = nil;
    GSScheduledBlock block = *(id *)OXIvar(self, "_block");
    if (block)
        block(^(NSBackgroundActivityResult result){});
}

// Its -dealloc releases two strings that this never retained.
OX_WRAP("NSBackgroundActivityScheduler", "-initWithIdentifier:", id, initScheduler, NSString *identifier) {
    self = initSchedulerOriginal(self, _cmd, [identifier copy]);
    [*(id *)OXIvar(self, "_reason") retain];
    return self;
}
