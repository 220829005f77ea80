// Base's session does not retain its queue, never lets go of its delegate, spins on a socket that it
// has finished writing to, and has a timer that uses it after it has gone.
#include "url-session.h"

#ifdef OXOBJC_ABI_APPLE

@implementation NSURLSession (OXTasks)

- (void)_checkForCompletion {
    int left;
    for (CURLMsg *message; (message = curl_multi_info_read(OX_IVAR(CURLM *, _multiHandle), &left));) {
        OXHTTPLoader *loader;
        curl_easy_getinfo(message->easy_handle, CURLINFO_PRIVATE, &loader);
        [loader endWithCode:message->data.result];
    }
}

- (void)ox_forget:(NSURLSessionTask *)task {
    NSMutableArray *tasks = OX_IVAR(id, _tasks);
    // Tasks mostly end in the order of their making, and Base's -removeObject: searches to the end.
    NSUInteger index = [tasks indexOfObjectIdenticalTo:task];
    if (task && index != NSNotFound)
        [tasks removeObjectAtIndex:index];
    if (OX_IVAR(BOOL, _invalidated) && !tasks.count) {
        id<NSURLSessionDelegate> delegate = [self.delegate autorelease];
        OX_IVAR(id, _delegate) = nil;
        if ([delegate respondsToSelector:@selector(URLSession:didBecomeInvalidWithError:)])
            [self.delegateQueue addOperationWithBlock:^{ [delegate URLSession:self didBecomeInvalidWithError:nil]; }];
    }
}

- (void)getAllTasksWithCompletionHandler:(void (^)(NSArray *))handler {
    dispatch_async(self._workQueue, ^{
        NSArray *tasks = [NSArray arrayWithArray:OX_IVAR(id, _tasks)];
        [self.delegateQueue addOperationWithBlock:^{ handler(tasks); }];
    });
}

- (void)getTasksWithCompletionHandler:(void (^)(NSArray *, NSArray *, NSArray *))handler {
    [self getAllTasksWithCompletionHandler:^(NSArray *tasks) {
        NSMutableArray *data = [NSMutableArray array], *up = [NSMutableArray array], *down = [NSMutableArray array];
        for (NSURLSessionTask *task in tasks) {
            BOOL isUp = [task isKindOfClass:[NSURLSessionUploadTask class]];
            [isUp ? up : [task isKindOfClass:[NSURLSessionDataTask class]] ? data : down addObject:task];
        }
        handler(data, up, down);
    }];
}

@end

OX_WRAP("NSURLSession", "-initWithConfiguration:delegate:delegateQueue:", id, initSession,
        NSURLSessionConfiguration *configuration, id delegate, NSOperationQueue *queue) {
    self = initSessionOriginal(self, _cmd, configuration, delegate, [queue retain]);
    NSHashTable *weakSelf = [NSHashTable weakObjectsHashTable];
    [weakSelf addObject:self];
    CURLM *transfers = OX_IVAR(CURLM *, _multiHandle);
    int *running = &OX_IVAR(int, _stillRunning);
    dispatch_source_set_cancel_handler(OX_IVAR(id, _timer), nil);
    dispatch_source_set_event_handler(OX_IVAR(id, _timer), ^{
        NSURLSession *session = weakSelf.anyObject;
        if (session)
            curl_multi_socket_action(transfers, CURL_SOCKET_TIMEOUT, 0, running);
        [session _checkForCompletion];
    });
    return self;
}

OX_WRAP("NSURLSession", "-dealloc", void, deallocSession) {
    // Closing the idle connections would call back.
    curl_multi_setopt(OX_IVAR(CURLM *, _multiHandle), CURLMOPT_SOCKETFUNCTION, NULL);
    curl_multi_setopt(OX_IVAR(CURLM *, _multiHandle), CURLMOPT_TIMERFUNCTION, NULL);
    dispatch_source_t timer = OX_IVAR(id, _timer);
    if (OX_IVAR(BOOL, _isTimerSuspended))
        dispatch_resume(timer);
    [self setSessionDescription:(NSString *_Nonnull)nil];
    deallocSessionOriginal(self, _cmd);
    [timer release];
}

OX_WRAP("NSURLSession", "-_setSocket:sources:what:", int, watch, curl_socket_t socket, dispatch_source_t *sources,
        int events) {
    const int watched[] = {CURL_POLL_IN, CURL_POLL_OUT};
    for (int index = 0; index < 2; index++) {
        if (sources[index] && !(events & watched[index])) {
            dispatch_source_cancel(sources[index]);
            DESTROY(sources[index]);
        }
    }
    return watchOriginal(self, _cmd, socket, sources, events);
}

// Base notices that the session is invalid only when a task ends, and there may be none.
OX_WRAP("NSURLSession", "-finishTasksAndInvalidate", void, invalidate) {
    invalidateOriginal(self, _cmd);
    dispatch_async([self _workQueue], ^{ [self ox_forget:nil]; });
}

OX_WRAP("NSURLSession", "-invalidateAndCancel", void, cancel) {
    cancelOriginal(self, _cmd);
    dispatch_async([self _workQueue], ^{ [self ox_forget:nil]; });
}

// Many servers refuse a body of unknown length, which is how Base sends a file.
static NSData *mapped(NSURL *file) {
    BOOL isReadable = file.isFileURL && [NSFileManager.defaultManager isReadableFileAtPath:file.path];
    return isReadable ? [NSData dataWithContentsOfMappedFile:file.path] : nil;
}

OX_WRAP("NSURLSession", "-uploadTaskWithRequest:fromFile:", id, upload, NSURLRequest *request, NSURL *file) {
    NSData *body = mapped(file);
    return body ? [self uploadTaskWithRequest:request fromData:body] : uploadOriginal(self, _cmd, request, file);
}

OX_WRAP("NSURLSession", "-uploadTaskWithRequest:fromFile:completionHandler:", id, uploadAndCall,
        NSURLRequest *request, NSURL *file, id handler) {
    NSData *body = mapped(file);
    return body ? [self uploadTaskWithRequest:request fromData:body completionHandler:handler]
                : uploadAndCallOriginal(self, _cmd, request, file, handler);
}

@implementation NSURLSessionConfiguration (OXProtocols)

- (void)setProtocolClasses:(NSArray *)classes {
    ASSIGNCOPY(_protocolClasses, classes);
}

@end

// Base copies a configuration's cache and credentials, which it gives no way to copy.
@implementation NSURLCache (OXSharing)
- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}
@end

@implementation NSURLCredentialStorage (OXSharing)
- (id)copyWithZone:(NSZone *)zone {
    return [self retain];
}
@end

#endif
