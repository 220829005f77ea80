// A task's states. In Base a task never reaches the last, has no error, is lost if it is cancelled
// before it starts, and is cancelled by -suspend.
#include "url-session.h"

#ifdef OXOBJC_ABI_APPLE

static char transferKey;

OX_WRAP("NSURLSessionTask", "-initWithSession:request:taskIdentifier:", id, initTask, NSURLSession *session,
        NSURLRequest *request, NSUInteger identifier) {
    self = initTaskOriginal(self, _cmd, session, request, identifier);
    OXTransfer *transfer = [[OXTransfer alloc] initWithTask:self session:session];
    objc_setAssociatedObject(self, &transferKey, transfer, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    [transfer release];
    return self;
}

OX_WRAP("NSURLSessionTask", "-dealloc", void, deallocTask) {
    [[self error] release];
    [self setDelegate:nil];
    deallocTaskOriginal(self, _cmd);
}

@implementation NSURLSessionTask (OXTransfers)

// The states are in order, and only the first two lead back.
- (BOOL)ox_enter:(NSURLSessionTaskState)state {
    @synchronized(self) {
        if (state == _state || (_state >= NSURLSessionTaskStateCanceling && state < _state))
            return NO;
        [self willChangeValueForKey:@"state"];
        _state = state;
        [self didChangeValueForKey:@"state"];
        return YES;
    }
}

- (void)ox_request:(NSURLSessionTaskState)state {
    OXTransfer *transfer = objc_getAssociatedObject(self, &transferKey);
    if ([self ox_enter:state])
        dispatch_async(transfer.session._workQueue, ^{ [transfer followState]; });
}

- (void)resume {
    [self ox_request:NSURLSessionTaskStateRunning];
}

- (void)suspend {
    [self ox_request:NSURLSessionTaskStateSuspended];
}

- (void)cancel {
    [self ox_request:NSURLSessionTaskStateCanceling];
}

- (void)ox_completeWithError:(NSError *)error {
    _error = [error retain];
    [self ox_enter:NSURLSessionTaskStateCompleted];
    // The handler often keeps the task.
    void **handler = OXIvar(self, "_completionHandler");
    [(id)*handler autorelease];
    *handler = NULL;
}

// It stands for one transfer, and Base's copy would be a task with none.
- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}

@end

#endif
