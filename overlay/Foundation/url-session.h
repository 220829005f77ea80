// The parts of NSURLSession. Base makes the tasks, and has curl watch the sockets from the session's
// work queue. A task's transfer picks a loader, which is an NSURLProtocol, and reports what it loads.
#pragma once

#include "../support.h"

#ifdef OXOBJC_ABI_APPLE

#import <GNUstepBase/lazy-curl.h>

@interface NSURLSession (BasePrivate)
- (dispatch_queue_t)_workQueue;
- (NSString *)_certificatePath;
- (void)_addHandle:(CURL *)handle;
- (void)_removeHandle:(CURL *)handle;
@end

@interface NSURLSessionTask (BasePrivate)
- (NSDictionary *)_taskData;
- (id)_completionHandler;
- (void)_setCurrentRequest:(NSURLRequest *)request;
- (void)_setResponse:(NSURLResponse *)response;
- (void)_setCookiesFromHeaders:(NSDictionary *)fields;
- (void)_setCountOfBytesSent:(int64_t)count;
- (void)_setCountOfBytesReceived:(int64_t)count;
- (void)_setCountOfBytesExpectedToSend:(int64_t)count;
- (void)_setCountOfBytesExpectedToReceive:(int64_t)count;
@end

// From here on, a method runs on the work queue.

@interface NSURLSession (OXTasks)
- (void)ox_forget:(NSURLSessionTask *)task;
@end

@interface NSURLSessionTask (OXTransfers)
- (void)ox_completeWithError:(NSError *)error;
@end

@interface OXTransfer : NSObject
@property(readonly) NSURLSession *session;
// On any thread.
- (instancetype)initWithTask:(NSURLSessionTask *)task session:(NSURLSession *)session;
// Starts or pauses it, as the task's state says.
- (void)followState;
- (void)didSend:(int64_t)total of:(int64_t)expected;
@end

// Loads one HTTP request, for a client that is a transfer. It follows no redirection.
@interface OXHTTPLoader : NSURLProtocol
- (void)setPaused:(BOOL)pauses;
- (void)endWithCode:(CURLcode)code;
@end

// `text` may be nil.
OX_HIDDEN NSError *OXURLError(NSInteger code, NSString *text, NSURL *URL);

#endif
