// A session's delegate hears of each step in order, may stop it, and goes when the session is invalid.
//! needs: apple-foundation arc
#include "support/server.h"
#include "support/waiting.h"
#include "tracked.h"

static NSMutableArray *steps;
static BOOL follows = YES, accepts = YES;

@interface Delegate : Tracked <NSURLSessionDataDelegate, NSURLSessionDownloadDelegate>
@property NSInteger received;
@end

@implementation Delegate
- (void)URLSession:(NSURLSession *)session task:(NSURLSessionTask *)task willPerformHTTPRedirection:(NSHTTPURLResponse *)response
           newRequest:(NSURLRequest *)request completionHandler:(void (^)(NSURLRequest *))decide {
    [steps addObject:request.URL.path];
    decide(follows ? request : nil);
}

- (void)URLSession:(NSURLSession *)session dataTask:(NSURLSessionDataTask *)task didReceiveResponse:(NSURLResponse *)response
    completionHandler:(void (^)(NSURLSessionResponseDisposition))decide {
    dispatch_async(dispatch_get_main_queue(), ^{
        CHECK_EQUAL(_received, 0);
        [steps addObject:@(((NSHTTPURLResponse *)response).statusCode)];
        decide(accepts ? NSURLSessionResponseAllow : NSURLSessionResponseCancel);
    });
}

- (void)URLSession:(NSURLSession *)session dataTask:(NSURLSessionDataTask *)task didReceiveData:(NSData *)data {
    _received += data.length;
}

- (void)URLSession:(NSURLSession *)session downloadTask:(NSURLSessionDownloadTask *)task didFinishDownloadingToURL:(NSURL *)file {
    _received = [[NSData dataWithContentsOfURL:file] length];
}

- (void)URLSession:(NSURLSession *)session task:(NSURLSessionTask *)task didCompleteWithError:(NSError *)error {
    CHECK(NSThread.isMainThread);
    [steps addObjectsFromArray:@[ @(error ? error.code : _received), @"end" ]];
    _received = 0;
}

- (void)URLSession:(NSURLSession *)session didBecomeInvalidWithError:(NSError *)error {
    [steps addObject:@"invalid"];
}
@end

@interface Stub : NSURLProtocol
@end

@implementation Stub
+ (BOOL)canInitWithRequest:(NSURLRequest *)request {
    return [request.URL.path isEqual:@"/stubbed"];
}

- (void)startLoading {
    [self performSelector:@selector(respond) withObject:nil afterDelay:0];
}

- (void)respond {
    id response = [[NSHTTPURLResponse alloc] initWithURL:self.request.URL statusCode:201 HTTPVersion:nil headerFields:nil];
    [self.client URLProtocol:self didReceiveResponse:response cacheStoragePolicy:NSURLCacheStorageNotAllowed];
    [self.client URLProtocol:self didLoadData:bytesOf(@"ox")];
    [self.client URLProtocolDidFinishLoading:self];
}

- (void)stopLoading {
}
@end

static void expect(NSURLSessionTask *task, NSString *expected) {
    steps = [NSMutableArray array];
    [task resume];
    RUN_UNTIL([steps containsObject:[expected componentsSeparatedByString:@" "].lastObject]);
    CHECK_STRING([steps componentsJoinedByString:@" "].UTF8String, expected.UTF8String);
}

int main(void) {
    __weak NSURLSession *weakSession;
    @autoreleasepool {
        NSString *server = startServer(YES);
        NSURL * (^at)(NSString *) = ^(NSString *path) { return [NSURL URLWithString:[server stringByAppendingString:path]]; };
        NSURLSessionConfiguration *configuration = NSURLSessionConfiguration.ephemeralSessionConfiguration;
        configuration.protocolClasses = @[ [Stub class] ];
        NSURLSession *session = [NSURLSession sessionWithConfiguration:configuration delegate:[Delegate new]
                                                         delegateQueue:NSOperationQueue.mainQueue];
        weakSession = session;
        expect([session dataTaskWithURL:at(@"/302?/large")], @"/large 200 3145728 end");
        expect([session downloadTaskWithURL:at(@"/large")], @"3145728 end");
        expect([session dataTaskWithURL:at(@"/same")], @"304 0 end");
        expect([session dataTaskWithURL:at(@"/stubbed")], @"201 2 end");
        follows = NO;
        expect([session dataTaskWithURL:at(@"/302?/large")], @"/large 302 5 end");
        accepts = NO;
        expect([session dataTaskWithURL:at(@"/large")], @"200 -999 end");
        NSURLSessionTask *waiting = [session dataTaskWithURL:at(@"/silent")];
        [session invalidateAndCancel];
        expect(waiting, @"-999 end invalid");

        [[NSURLSession sessionWithConfiguration:configuration delegate:[Delegate new] delegateQueue:NSOperationQueue.mainQueue]
            finishTasksAndInvalidate];
        expect(nil, @"invalid");
    }
    RUN_UNTIL(!living() && !weakSession);
}
