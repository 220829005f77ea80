// Takes a task from its first request to its end, and tells the delegate or the completion handler.
// Base's own code loses the body after a redirection, fails on a 304, and knows no NSURLProtocol.
//! flags: -fobjc-arc
#include "url-session.h"

#ifdef OXOBJC_ABI_APPLE

enum { MOST_REDIRECTIONS = 20, USUAL_TIMEOUT = 60 };

@interface NSURLProtocol (BasePrivate)
+ (Class)_classToHandleRequest:(NSURLRequest *)request;
@end

NSError *OXURLError(NSInteger code, NSString *text, NSURL *URL) {
    NSMutableDictionary *details = [NSMutableDictionary dictionary];
    [details setValue:text forKey:NSLocalizedDescriptionKey];
    [details setValue:URL forKey:NSURLErrorFailingURLErrorKey];
    [details setValue:URL.absoluteString forKey:NSURLErrorFailingURLStringErrorKey];
    return [NSError errorWithDomain:NSURLErrorDomain code:code userInfo:details];
}

// A program's own loader expects a run loop.
static NSThread *loadersThread(void) {
    static NSThread *thread;
    static dispatch_once_t once;
    dispatch_once(&once, ^{
        thread = [[NSThread alloc] initWithTarget:[OXTransfer class] selector:@selector(runLoaders) object:nil];
        [thread start];
    });
    return thread;
}

static NSTimeInterval now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return time.tv_sec + time.tv_nsec * 1e-9;
}

@interface OXTransfer () <NSURLProtocolClient>
@end

@implementation OXTransfer {
    // nil once it has ended.
    NSURLSessionTask *task;
    NSURLProtocol *loader;
    // What the loader has reported. These wait while the task is suspended or the delegate decides.
    NSMutableArray<dispatch_block_t> *events;
    BOOL hasStarted, awaitsDelegate;
    int redirections;
    dispatch_source_t timer;
    NSTimeInterval start, lastProgress;
    NSMutableData *body;
    NSURL *file;
    FILE *output;
}

+ (void)runLoaders {
    @autoreleasepool {
        [NSTimer scheduledTimerWithTimeInterval:1e9 repeats:YES block:^(NSTimer *keepsLoopRunning){}];
        [NSRunLoop.currentRunLoop run];
    }
}

- (instancetype)initWithTask:(NSURLSessionTask *)owner session:(NSURLSession *)session {
    self = [super init];
    task = owner;
    _session = session;
    events = [NSMutableArray array];
    return self;
}

// Calls the block on the delegate's queue, if the task's or the session's delegate has the method,
// which may be NULL.
- (BOOL)tell:(SEL)method with:(void (^)(id delegate, NSURLSession *session, id task))call {
    id delegate = method && [task.delegate respondsToSelector:method] ? task.delegate : _session.delegate;
    if (!method || ![delegate respondsToSelector:method])
        return NO;
    NSURLSessionTask *subject = task;
    [_session.delegateQueue addOperationWithBlock:^{ call(delegate, self.session, subject); }];
    return YES;
}

// Goes on from the delegate's answer, which comes on any thread.
- (void)proceed:(dispatch_block_t)step {
    dispatch_async(_session._workQueue, ^{
        awaitsDelegate = NO;
        if (task)
            step();
        [self followState];
    });
}

- (void)fail:(NSInteger)code saying:(NSString *)text {
    [self finishWithError:OXURLError(code, text, task.currentRequest.URL)];
}

- (BOOL)isHeld {
    return awaitsDelegate || task.state != NSURLSessionTaskStateRunning;
}

- (void)followState {
    if (task && task.state == NSURLSessionTaskStateCanceling)
        [self fail:NSURLErrorCancelled saying:@"cancelled"];
    if (task && !hasStarted && !self.isHeld)
        [self begin];
    while (task && events.count && !self.isHeld) {
        dispatch_block_t event = events[0];
        [events removeObjectAtIndex:0];
        event();
    }
    lastProgress = now();
    if ([loader isKindOfClass:[OXHTTPLoader class]])
        [(OXHTTPLoader *)loader setPaused:self.isHeld];
}

- (void)begin {
    hasStarted = YES;
    start = lastProgress = now();
    timer = dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, _session._workQueue);
    dispatch_source_set_event_handler(timer, ^{ [self checkDeadline]; });
    dispatch_source_set_timer(timer, DISPATCH_TIME_NOW, DISPATCH_TIME_FOREVER, 0);
    dispatch_resume(timer);
    NSMutableURLRequest *request = [task.originalRequest mutableCopy];
    NSDictionary *upload = task._taskData;
    if (upload[@"uploadData"])
        request.HTTPBody = upload[@"uploadData"];
    else if (upload[@"inputStream"])
        request.HTTPBodyStream = upload[@"inputStream"];
    if ([task isKindOfClass:[NSURLSessionUploadTask class]] && !request.HTTPBody && !request.HTTPBodyStream)
        [self loadWithNewStream:request];
    else
        [self load:request];
}

- (void)checkDeadline {
    NSURLSessionConfiguration *configuration = _session.configuration;
    NSTimeInterval silence = task.originalRequest.timeoutInterval, whole = configuration.timeoutIntervalForResource;
    if (silence == USUAL_TIMEOUT || silence <= 0)
        silence = configuration.timeoutIntervalForRequest > 0 ? configuration.timeoutIntervalForRequest : USUAL_TIMEOUT;
    NSTimeInterval left = self.isHeld ? silence : lastProgress + silence - now();
    if (whole > 0)
        left = MIN(left, start + whole - now());
    if (left <= 0)
        return [self fail:NSURLErrorTimedOut saying:@"The request timed out."];
    // Programs ask for DBL_MAX seconds, which no clock can count.
    dispatch_time_t next = dispatch_time(DISPATCH_TIME_NOW, MIN(left, 86400) * NSEC_PER_SEC);
    dispatch_source_set_timer(timer, next, DISPATCH_TIME_FOREVER, 0);
}

- (Class)loaderClassFor:(NSURLRequest *)request {
    for (Class own in _session.configuration.protocolClasses) {
        if ([own canInitWithTask:task] || [own canInitWithRequest:request])
            return own;
    }
    Class registered = [NSURLProtocol _classToHandleRequest:request];
    BOOL isBases = [NSStringFromClass(registered) hasPrefix:@"_NS"];
    if (registered && !isBases && _session == NSURLSession.sharedSession)
        return registered;
    NSString *scheme = request.URL.scheme.lowercaseString;
    if ([scheme isEqual:@"http"] || [scheme isEqual:@"https"])
        return [OXHTTPLoader class];
    // A server must not have a program read its own files.
    return !redirections && isBases && [@[ @"file", @"data" ] containsObject:scheme] ? registered : Nil;
}

- (void)load:(NSURLRequest *)request {
    [self stopLoader];
    [task _setCurrentRequest:request];
    Class kind = request.URL ? [self loaderClassFor:request] : Nil;
    if (!kind)
        return [self fail:NSURLErrorUnsupportedURL saying:@"unsupported URL"];
    [task _setCurrentRequest:[kind canonicalRequestForRequest:request]];
    loader = [[kind alloc] initWithTask:task cachedResponse:nil client:self];
    [self command:@selector(startLoading)];
}

- (void)loadWithNewStream:(NSURLRequest *)request {
    awaitsDelegate = [self tell:@selector(URLSession:task:needNewBodyStream:) with:^(id delegate, NSURLSession *session, id it) {
        [delegate URLSession:session task:it needNewBodyStream:^(NSInputStream *stream) {
            NSMutableURLRequest *next = [request mutableCopy];
            next.HTTPBodyStream = stream;
            [self proceed:^{ [self load:next]; }];
        }];
    }];
    if (!awaitsDelegate)
        [self fail:NSURLErrorRequestBodyStreamExhausted saying:@"There is no body to send."];
}

- (void)command:(SEL)method {
    if ([loader isKindOfClass:[OXHTTPLoader class]])
        ((void (*)(id, SEL))objc_msgSend)(loader, method);
    else if (loader)
        [loader performSelector:method onThread:loadersThread() withObject:nil waitUntilDone:NO];
}

- (void)stopLoader {
    [self command:@selector(stopLoading)];
    loader = nil;
    [events removeAllObjects];
}

- (void)from:(NSURLProtocol *)sender queue:(dispatch_block_t)event {
    dispatch_async(_session._workQueue, ^{
        if (sender == loader) {
            [events addObject:event];
            [self followState];
        }
    });
}

- (void)follow:(NSURLRequest *)request {
    if (++redirections > MOST_REDIRECTIONS)
        [self fail:NSURLErrorHTTPTooManyRedirects saying:@"too many HTTP redirects"];
    else if (request.HTTPBodyStream)
        [self loadWithNewStream:request];
    else
        [self load:request];
}

- (void)URLProtocol:(NSURLProtocol *)sender wasRedirectedToRequest:(NSURLRequest *)request redirectResponse:(id)response {
    [self from:sender queue:^{
        SEL method = @selector(URLSession:task:willPerformHTTPRedirection:newRequest:completionHandler:);
        awaitsDelegate = [self tell:method with:^(id delegate, NSURLSession *session, id it) {
            [delegate URLSession:session task:it willPerformHTTPRedirection:response newRequest:request
                completionHandler:^(NSURLRequest *chosen) {
                    // If there is none, the response and its body are the next events.
                    [self proceed:^{ if (chosen) [self follow:chosen]; }];
                }];
        }];
        if (!awaitsDelegate)
            [self follow:request];
    }];
}

- (void)URLProtocol:(NSURLProtocol *)sender didReceiveResponse:(NSURLResponse *)response cacheStoragePolicy:(NSURLCacheStoragePolicy)policy {
    [self from:sender queue:^{
        [task _setResponse:response];
        [task _setCountOfBytesExpectedToReceive:response.expectedContentLength];
        if (task._completionHandler || ![task isKindOfClass:[NSURLSessionDataTask class]])
            return;
        SEL method = @selector(URLSession:dataTask:didReceiveResponse:completionHandler:);
        awaitsDelegate = [self tell:method with:^(id delegate, NSURLSession *session, id it) {
            [delegate URLSession:session dataTask:it didReceiveResponse:response
                completionHandler:^(NSURLSessionResponseDisposition choice) {
                    [self proceed:^{ if (choice == NSURLSessionResponseCancel) [it cancel]; }];
                }];
        }];
    }];
}

- (BOOL)save:(NSData *)data {
    if (!file) {
        file = [NSURL fileURLWithPath:[NSTemporaryDirectory() stringByAppendingPathComponent:NSUUID.UUID.UUIDString]];
        output = fopen(file.path.fileSystemRepresentation, "wxe");
    }
    return output && fwrite(data.bytes ?: "", 1, data.length, output) == data.length && fflush(output) == 0;
}

- (void)URLProtocol:(NSURLProtocol *)sender didLoadData:(NSData *)loaded {
    NSData *data = [loaded copy];
    [self from:sender queue:^{
        int64_t total = task.countOfBytesReceived + data.length, expected = task.countOfBytesExpectedToReceive;
        [task _setCountOfBytesReceived:total];
        if ([task isKindOfClass:[NSURLSessionDownloadTask class]]) {
            if (![self save:data])
                return [self fail:NSURLErrorCannotWriteToFile saying:@(strerror(errno))];
            SEL method = @selector(URLSession:downloadTask:didWriteData:totalBytesWritten:totalBytesExpectedToWrite:);
            [self tell:task._completionHandler ? NULL : method with:^(id delegate, NSURLSession *session, id it) {
                [delegate URLSession:session downloadTask:it didWriteData:data.length totalBytesWritten:total
                    totalBytesExpectedToWrite:expected];
            }];
        } else if (task._completionHandler) {
            [body = body ?: [NSMutableData data] appendData:data];
        } else {
            [self tell:@selector(URLSession:dataTask:didReceiveData:) with:^(id delegate, NSURLSession *session, id it) {
                [delegate URLSession:session dataTask:it didReceiveData:data];
            }];
        }
    }];
}

- (void)didSend:(int64_t)total of:(int64_t)expected {
    int64_t more = total - task.countOfBytesSent;
    lastProgress = now();
    [task _setCountOfBytesSent:total];
    [task _setCountOfBytesExpectedToSend:expected];
    SEL method = @selector(URLSession:task:didSendBodyData:totalBytesSent:totalBytesExpectedToSend:);
    [self tell:more > 0 ? method : NULL with:^(id delegate, NSURLSession *session, id it) {
        [delegate URLSession:session task:it didSendBodyData:more totalBytesSent:total totalBytesExpectedToSend:expected];
    }];
}

- (void)URLProtocolDidFinishLoading:(NSURLProtocol *)sender {
    [self from:sender queue:^{
        if ([task isKindOfClass:[NSURLSessionDownloadTask class]] && ![self save:nil])
            [self fail:NSURLErrorCannotWriteToFile saying:@(strerror(errno))];
        else
            [self finishWithError:nil];
    }];
}

- (void)URLProtocol:(NSURLProtocol *)sender didFailWithError:(NSError *)error {
    [self from:sender queue:^{
        // Base's loaders of files and data put a sentence in place of the domain.
        if (![NSStringFromClass([sender class]) hasPrefix:@"_NS"])
            [self finishWithError:error];
        else
            [self fail:sender.request.URL.isFileURL ? NSURLErrorFileDoesNotExist : NSURLErrorBadURL saying:error.domain];
    }];
}

- (void)URLProtocol:(NSURLProtocol *)sender cachedResponseIsValid:(NSCachedURLResponse *)cached {
    [self URLProtocol:sender didReceiveResponse:cached.response cacheStoragePolicy:cached.storagePolicy];
    [self URLProtocol:sender didLoadData:cached.data];
    [self URLProtocolDidFinishLoading:sender];
}

- (void)URLProtocol:(NSURLProtocol *)sender didReceiveAuthenticationChallenge:(NSURLAuthenticationChallenge *)challenge {
    [challenge.sender continueWithoutCredentialForAuthenticationChallenge:challenge];
}

- (void)URLProtocol:(NSURLProtocol *)sender didCancelAuthenticationChallenge:(NSURLAuthenticationChallenge *)challenge {
    [self from:sender queue:^{ [self fail:NSURLErrorUserCancelledAuthentication saying:@"cancelled"]; }];
}

- (void)finishWithError:(NSError *)error {
    [self stopLoader];
    if (timer)
        dispatch_source_cancel(timer);
    if (output)
        fclose(output);
    NSURL *saved = file;
    id result = error ? nil : saved ?: (body ?: [NSData data]);
    NSURLResponse *response = error ? nil : task.response;
    void (^handler)(id, NSURLResponse *, NSError *) = task._completionHandler;
    [task ox_completeWithError:error];
    if (handler) {
        [_session.delegateQueue addOperationWithBlock:^{
            handler(result, response, error);
            if (saved)
                unlink(saved.path.fileSystemRepresentation);
        }];
    } else {
        SEL method = @selector(URLSession:downloadTask:didFinishDownloadingToURL:);
        BOOL isOffered = [self tell:saved && !error ? method : NULL with:^(id delegate, NSURLSession *session, id it) {
            [delegate URLSession:session downloadTask:it didFinishDownloadingToURL:saved];
            unlink(saved.path.fileSystemRepresentation);
        }];
        if (saved && !isOffered)
            unlink(saved.path.fileSystemRepresentation);
        [self tell:@selector(URLSession:task:didCompleteWithError:) with:^(id delegate, NSURLSession *session, id it) {
            [delegate URLSession:session task:it didCompleteWithError:error];
        }];
    }
    // The delegate often keeps the task.
    task.delegate = nil;
    [_session ox_forget:task];
    task = nil;
    timer = nil;
    body = nil;
}

@end

#endif
