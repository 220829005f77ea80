// A completion block goes once it has run, so it may refer to its own operation. Base keeps it.
#include "../support.h"

static void dropCompletionBlock(NSOperation *operation) {
    if (operation.completionBlock) {
        // The block may have the last reference to the operation, which is still in use.
        [[operation retain] autorelease];
        operation.completionBlock = nil;
    }
}

OX_WRAP("NSOperation", "-_finish", void, finish) {
    finishOriginal(self, _cmd);
    dropCompletionBlock(self);
}

#if GNUSTEP_BASE_MINOR_VERSION > 28
// This is where Base sees a concurrent operation finish.
OX_WRAP("NSOperation", "-observeValueForKeyPath:ofObject:change:context:", void, observe, NSString *path,
        id object, NSDictionary *change, void *context) {
    BOOL finishes = object == self && [self isConcurrent] && [self isFinished];
    observeOriginal(self, _cmd, path, object, change, context);
    if (finishes)
        dropCompletionBlock(self);
}
#endif
