// NSURLSession's tasks with completion handlers, against a server of the test's own.
//! needs: apple-foundation arc
#include "support/server.h"

#include <dlfcn.h>

static NSString *server;
static NSURLSession *session;
static NSHTTPURLResponse *response;
static NSError *error;

static NSMutableURLRequest *requestFor(NSString *place) {
    return [NSMutableURLRequest requestWithURL:[NSURL URLWithString:[place hasPrefix:@"/"] ? [server stringByAppendingString:place] : place]];
}

// `start` makes a task with the handler, and starts or cancels it. This gives the body as text.
static NSString *outcomeOf(NSURLSessionTask * (^start)(void (^)(id, NSURLResponse *, NSError *))) {
    dispatch_semaphore_t done = dispatch_semaphore_create(0);
    __block NSData *body;
    NSURLSessionTask *task = start(^(id result, NSURLResponse *head, NSError *failure) {
        body = [result isKindOfClass:[NSURL class]] ? [NSData dataWithContentsOfURL:result] : result;
        response = (NSHTTPURLResponse *)head;
        error = failure;
        dispatch_semaphore_signal(done);
    });
    dispatch_semaphore_wait(done, DISPATCH_TIME_FOREVER);
    CHECK(task.state == NSURLSessionTaskStateCompleted && task.error == error && !body != !error);
    return body ? [[NSString alloc] initWithData:body encoding:NSUTF8StringEncoding] : nil;
}

#define RUN(...)                              \
    outcomeOf(^(id handler) {                 \
        NSURLSessionTask *task = __VA_ARGS__; \
        [task resume];                        \
        return task;                          \
    })

static NSString *load(NSURLRequest *request) {
    return RUN([session dataTaskWithRequest:request completionHandler:handler]);
}

static NSInteger failureOf(NSURLRequest *request) {
    CHECK(!load(request) && [error.domain isEqual:NSURLErrorDomain] && error.userInfo[NSURLErrorFailingURLErrorKey]);
    return error.code;
}

static NSMutableURLRequest *post(NSString *place) {
    NSMutableURLRequest *request = requestFor(place);
    request.HTTPMethod = @"POST";
    request.HTTPBody = bytesOf(@"parcel");
    [request setValue:@"secret" forHTTPHeaderField:@"Authorization"];
    return request;
}

static void responses(void) {
    CHECK([load(requestFor(@"/nowhere")) isEqual:@"absent"] && response.statusCode == 404);
    CHECK([response.MIMEType isEqual:@"text/plain"] && response.expectedContentLength == 6);
    CHECK([load(requestFor(@"/same")) isEqual:@""] && response.statusCode == 304);
    CHECK([[response valueForHTTPHeaderField:@"name"] isEqual:@"café"] && [response.allHeaderFields[@"List"] isEqual:@"a, b"]);
    CHECK_EQUAL(load(requestFor(@"/large")).length, LARGE);
    CHECK_EQUAL(RUN([session downloadTaskWithRequest:requestFor(@"/large") completionHandler:handler]).length, LARGE);
    CHECK([RUN([session downloadTaskWithRequest:requestFor(@"/same") completionHandler:handler]) isEqual:@""]);
    CHECK([load(requestFor(@"data:text/plain,hay")) isEqual:@"hay"]);
}

static void requests(void) {
    NSMutableURLRequest *request = post(@"/echo");
    [request setValue:@"a\r\nForged: b" forHTTPHeaderField:@"Note"];
    NSString *echo = load(request);
    CHECK([echo hasPrefix:@"POST\n"] && [echo hasSuffix:@"\nparcel"] && ![echo containsString:@"Forged"]);
    CHECK([echo containsString:@"Cookie: kept"] && [echo containsString:@"Authorization: secret"]);

    request.HTTPBody = nil;
    CHECK([RUN([session uploadTaskWithRequest:request fromData:bytesOf(@"data") completionHandler:handler]) hasSuffix:@"\ndata"]);
    NSURL *file = [NSURL fileURLWithPath:[NSTemporaryDirectory() stringByAppendingString:NSUUID.UUID.UUIDString]];
    [bytesOf(@"file") writeToURL:file atomically:NO];
    echo = RUN([session uploadTaskWithRequest:request fromFile:file completionHandler:handler]);
    CHECK([echo hasSuffix:@"\nfile"] && [echo containsString:@"Content-Length: 4"]);
    CHECK([load([NSURLRequest requestWithURL:file]) isEqual:@"file"]);
    CHECK_EQUAL(failureOf(requestFor([@"/302?" stringByAppendingString:file.absoluteString])), NSURLErrorUnsupportedURL);
    unlink(file.path.UTF8String);
    CHECK_EQUAL(failureOf([NSURLRequest requestWithURL:file]), NSURLErrorFileDoesNotExist);
    CHECK(!RUN([session uploadTaskWithRequest:request fromFile:file completionHandler:handler]));
    request.HTTPBodyStream = [NSInputStream inputStreamWithData:bytesOf(@"stream")];
    CHECK([load(request) hasSuffix:@"\nstream"]);
}

static void redirections(void) {
    NSString *echo = load(post(@"/302?/echo"));
    CHECK([echo hasPrefix:@"GET\n"] && ![echo containsString:@"parcel"] && [echo containsString:@"secret"]);
    CHECK([response.URL.path isEqual:@"/echo"]);
    echo = load(post([NSString stringWithFormat:@"/307?%@/echo", startServer(YES)]));
    CHECK([echo hasPrefix:@"POST\n"] && [echo hasSuffix:@"parcel"]);
    CHECK(![echo containsString:@"secret"] && ![echo containsString:@"kept"]);
    CHECK_EQUAL(failureOf(requestFor(@"/loop")), NSURLErrorHTTPTooManyRedirects);
}

static void failures(void) {
    CHECK_EQUAL(failureOf(requestFor(startServer(NO))), NSURLErrorCannotConnectToHost);
    CHECK_EQUAL(failureOf(requestFor(@"/cut")), NSURLErrorNetworkConnectionLost);
    CHECK_EQUAL(failureOf(requestFor(@"cart://barn")), NSURLErrorUnsupportedURL);
    NSMutableURLRequest *silent = requestFor(@"/silent");
    for (int starts = 0; starts < 2; starts++) {
        outcomeOf(^(id handler) {
            NSURLSessionTask *task = [session dataTaskWithRequest:silent completionHandler:handler];
            if (starts) {
                [task resume];
                load(requestFor(@"/echo"));
            }
            [task cancel];
            return task;
        });
        CHECK_EQUAL(error.code, NSURLErrorCancelled);
    }
    silent.timeoutInterval = 0.05;
    CHECK_EQUAL(failureOf(silent), NSURLErrorTimedOut);
}

static void manyAtOnce(void) {
    dispatch_group_t all = dispatch_group_create();
    for (int index = 0; index < 200; index++) {
        dispatch_group_enter(all);
        NSURLSession *any = index % 4 ? NSURLSession.sharedSession : [NSURLSession sessionWithConfiguration:session.configuration];
        NSURLSessionTask *task = [any dataTaskWithRequest:post(@"/echo") completionHandler:^(NSData *body, id head, NSError *failure) {
            CHECK(body.length && !failure);
            dispatch_group_leave(all);
        }];
        [task resume];
        [task suspend];
        [task resume];
    }
    dispatch_group_wait(all, DISPATCH_TIME_FOREVER);
}

int main(void) {
    @autoreleasepool {
        CHECK(!dlopen("libcurl-gnutls.so.4", RTLD_LAZY | RTLD_NOLOAD) && !dlopen("libcurl.so.4", RTLD_LAZY | RTLD_NOLOAD));
        server = startServer(YES);
        NSURLSessionConfiguration *configuration = NSURLSessionConfiguration.defaultSessionConfiguration;
        configuration.HTTPAdditionalHeaders = @{@"Cookie" : @"kept", @"authorization" : @"general"};
        configuration.URLCache = [[NSURLCache alloc] initWithMemoryCapacity:0 diskCapacity:0 diskPath:nil];
        session = [NSURLSession sessionWithConfiguration:configuration];
        responses();
        requests();
        redirections();
        failures();
        manyAtOnce();
    }
}
