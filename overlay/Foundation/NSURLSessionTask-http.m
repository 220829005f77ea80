// One HTTP request and its response, by libcurl.
//! flags: -fobjc-arc
#include "url-session.h"

#ifdef OXOBJC_ABI_APPLE

#include <arpa/inet.h>

static NSInteger errorCodeFor(CURLcode code) {
    switch (code) {
    case CURLE_URL_MALFORMAT:
        return NSURLErrorBadURL;
    case CURLE_COULDNT_RESOLVE_HOST:
    case CURLE_COULDNT_RESOLVE_PROXY:
        return NSURLErrorCannotFindHost;
    case CURLE_COULDNT_CONNECT:
        return NSURLErrorCannotConnectToHost;
    case CURLE_OPERATION_TIMEDOUT:
        return NSURLErrorTimedOut;
    case CURLE_GOT_NOTHING:
    case CURLE_PARTIAL_FILE:
    case CURLE_RECV_ERROR:
    case CURLE_SEND_ERROR:
        return NSURLErrorNetworkConnectionLost;
    case CURLE_UNSUPPORTED_PROTOCOL:
    case CURLE_WEIRD_SERVER_REPLY:
        return NSURLErrorCannotParseResponse;
    case CURLE_BAD_CONTENT_ENCODING:
        return NSURLErrorCannotDecodeRawData;
    case CURLE_ABORTED_BY_CALLBACK:
        return NSURLErrorRequestBodyStreamExhausted;
    case CURLE_PEER_FAILED_VERIFICATION:
        return NSURLErrorServerCertificateUntrusted;
    case CURLE_SSL_CACERT_BADFILE:
    case CURLE_SSL_CONNECT_ERROR:
        return NSURLErrorSecureConnectionFailed;
    default:
        return NSURLErrorUnknown;
    }
}

static BOOL isSameOrigin(NSURL *one, NSURL *other) {
    return [one.scheme.lowercaseString isEqual:other.scheme.lowercaseString] &&
           [one.host.lowercaseString isEqual:other.host.lowercaseString] && one.port.intValue == other.port.intValue;
}

static BOOL isLoopback(NSString *host) {
    struct in_addr address;
    BOOL isIPv4 = inet_pton(AF_INET, host.UTF8String ?: "", &address) == 1;
    return isIPv4 ? ntohl(address.s_addr) >> 24 == 127 : [@[ @"localhost", @"::1", @"[::1]" ] containsObject:host];
}

static BOOL hasLineBreak(NSString *text) {
    return strpbrk(text.UTF8String ?: "", "\r\n") != NULL;
}

// A copy without these fields, whose names are in lower case.
static NSMutableDictionary *without(NSDictionary *fields, NSArray *names) {
    NSMutableDictionary *rest = [NSMutableDictionary dictionary];
    for (NSString *name in fields) {
        if (![names containsObject:name.lowercaseString])
            rest[name] = fields[name];
    }
    return rest;
}

#define CREDENTIALS @[ @"authorization", @"cookie" ]

@implementation OXHTTPLoader {
    CURL *handle;
    struct curl_slist *sentFields;
    NSMutableArray<NSString *> *lines;
    BOOL isRunning, isPaused, hasResponded;
    curl_off_t sent;
    char complaint[CURL_ERROR_SIZE];
}

- (OXTransfer *)transfer {
    return (OXTransfer *)self.client;
}

static size_t takeLine(char *bytes, size_t one, size_t length, OXHTTPLoader *self) {
    NSString *line = [[NSString alloc] initWithBytes:bytes length:length encoding:NSUTF8StringEncoding]
                         ?: [[NSString alloc] initWithBytes:bytes length:length encoding:NSISOLatin1StringEncoding];
    line = [line stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceAndNewlineCharacterSet];
    NSMutableArray *lines = self->lines;
    if (!line.length)
        [self takeHead];
    else if (isblank(*bytes) && lines.count)
        lines[lines.count - 1] = [NSString stringWithFormat:@"%@ %@", lines.lastObject, line];
    else
        [lines addObject:line];
    return length;
}

static size_t takeBody(char *bytes, size_t one, size_t length, OXHTTPLoader *self) {
    [self.client URLProtocol:self didLoadData:[NSData dataWithBytes:bytes length:length]];
    return length;
}

static size_t giveBody(uint8_t *bytes, size_t one, size_t room, OXHTTPLoader *self) {
    NSInteger length = [self.request.HTTPBodyStream read:bytes maxLength:room];
    return length < 0 ? CURL_READFUNC_ABORT : length;
}

static int noteProgress(OXHTTPLoader *self, curl_off_t toGet, curl_off_t got, curl_off_t toSend, curl_off_t sent) {
    if (sent > self->sent)
        [self.transfer didSend:self->sent = sent of:toSend ?: NSURLSessionTransferSizeUnknown];
    return 0;
}

- (void)takeHead {
    long status = 0;
    curl_easy_getinfo(handle, CURLINFO_RESPONSE_CODE, &status);
    NSArray<NSString *> *head = lines;
    lines = [NSMutableArray array];
    // The others are interim responses, and trailers.
    if (status < 200 || hasResponded)
        return;
    hasResponded = YES;
    NSMutableDictionary *fields = [NSMutableDictionary dictionary];
    for (NSString *line in head) {
        NSUInteger colon = [line rangeOfString:@":"].location;
        if (line == head[0] || colon == NSNotFound)
            continue;
        NSString *name = [line substringToIndex:colon];
        NSString *value = [[line substringFromIndex:colon + 1] stringByTrimmingCharactersInSet:NSCharacterSet.whitespaceCharacterSet];
        fields[name] = fields[name] ? [NSString stringWithFormat:@"%@, %@", fields[name], value] : value;
        if ([name caseInsensitiveCompare:@"Set-Cookie"] == NSOrderedSame)
            [self.task _setCookiesFromHeaders:@{@"Set-Cookie" : value}];
    }
    NSHTTPURLResponse *response = [[NSHTTPURLResponse alloc] initWithURL:self.request.URL
                                                              statusCode:status
                                                             HTTPVersion:[head.firstObject componentsSeparatedByString:@" "][0]
                                                            headerFields:fields];
    NSURLRequest *next = [self requestAfter:response];
    if (next)
        [self.client URLProtocol:self wasRedirectedToRequest:next redirectResponse:response];
    [self.client URLProtocol:self didReceiveResponse:response cacheStoragePolicy:NSURLCacheStorageNotAllowed];
}

// The request that a redirection asks for.
- (NSURLRequest *)requestAfter:(NSHTTPURLResponse *)response {
    NSInteger status = response.statusCode;
    NSString *place = [response valueForHTTPHeaderField:@"Location"];
    NSURLRequest *last = self.request;
    NSURL *URL = place ? [[NSURL URLWithString:place relativeToURL:last.URL] absoluteURL] : nil;
    if (!URL || ![@[ @301, @302, @303, @307, @308 ] containsObject:@(status)])
        return nil;
    // A copy of the last could not lose a field.
    NSMutableURLRequest *next = [NSMutableURLRequest requestWithURL:URL cachePolicy:last.cachePolicy timeoutInterval:last.timeoutInterval];
    next.HTTPShouldHandleCookies = last.HTTPShouldHandleCookies;
    NSDictionary *fields = without(last.allHTTPHeaderFields, isSameOrigin(URL, last.URL) ? nil : CREDENTIALS);
    if (status == 303 ? ![last.HTTPMethod isEqual:@"HEAD"] : status < 303 && [last.HTTPMethod isEqual:@"POST"]) {
        fields = without(fields, @[ @"content-length", @"content-type" ]);
    } else {
        next.HTTPMethod = last.HTTPMethod;
        if (last.HTTPBodyStream)
            next.HTTPBodyStream = last.HTTPBodyStream;
        else
            next.HTTPBody = last.HTTPBody;
    }
    next.allHTTPHeaderFields = without(fields, @[ @"host" ]);
    return next;
}

- (NSDictionary *)fieldsToSend {
    NSURLRequest *request = self.request;
    NSURLSessionConfiguration *configuration = self.transfer.session.configuration;
    BOOL isTrusted = isSameOrigin(request.URL, self.task.originalRequest.URL);
    NSDictionary *cookies = nil;
    if (configuration.HTTPShouldSetCookies && request.HTTPShouldHandleCookies) {
        NSArray *stored = [configuration.HTTPCookieStorage cookiesForURL:request.URL];
        cookies = stored.count ? [NSHTTPCookie requestHeaderFieldsWithCookies:stored] : nil;
    }
    NSDictionary *layers[] = {
        @{@"User-Agent" : NSProcessInfo.processInfo.processName},
        cookies,
        without(configuration.HTTPAdditionalHeaders, isTrusted ? nil : CREDENTIALS),
        request.allHTTPHeaderFields,
    };
    NSMutableDictionary *fields = nil;
    for (size_t index = 0; index < sizeof layers / sizeof *layers; index++) {
        fields = without(fields, [layers[index].allKeys valueForKey:@"lowercaseString"]);
        for (NSString *name in layers[index])
            fields[name] = [layers[index][name] description];
    }
    return fields;
}

- (void)addField:(NSString *)line {
    if (!hasLineBreak(line))
        sentFields = curl_slist_append(sentFields, line.UTF8String);
}

- (void)setMethodAndBody {
    NSURLRequest *request = self.request;
    NSString *method = request.HTTPMethod ?: @"GET";
    if (request.HTTPBodyStream) {
        NSString *length = [request valueForHTTPHeaderField:@"Content-Length"];
        curl_easy_setopt(handle, CURLOPT_UPLOAD, 1L);
        curl_easy_setopt(handle, CURLOPT_INFILESIZE_LARGE, (curl_off_t)(length ? length.longLongValue : -1));
        curl_easy_setopt(handle, CURLOPT_READFUNCTION, giveBody);
    } else if (request.HTTPBody.length || [@[ @"POST", @"PUT", @"PATCH" ] containsObject:method]) {
        curl_easy_setopt(handle, CURLOPT_POSTFIELDSIZE_LARGE, (curl_off_t)request.HTTPBody.length);
        curl_easy_setopt(handle, CURLOPT_POSTFIELDS, request.HTTPBody.bytes ?: "");
    }
    if ([method isEqual:@"HEAD"])
        curl_easy_setopt(handle, CURLOPT_NOBODY, 1L);
    curl_easy_setopt(handle, CURLOPT_CUSTOMREQUEST, method.UTF8String);
}

- (void)startLoading {
    NSURL *URL = self.request.URL;
    if (hasLineBreak(self.request.HTTPMethod))
        return [self.client URLProtocol:self didFailWithError:OXURLError(NSURLErrorBadURL, @"bad HTTP method", URL)];
    NSInputStream *stream = self.request.HTTPBodyStream;
    if (stream.streamStatus == NSStreamStatusNotOpen)
        [stream open];
    if (stream.streamStatus == NSStreamStatusError)
        return [self.client URLProtocol:self didFailWithError:OXURLError(NSURLErrorCannotOpenFile, stream.streamError.localizedDescription, URL)];
    NSURLSession *session = self.transfer.session;
    lines = [NSMutableArray array];
    handle = curl_easy_init();
    curl_easy_setopt(handle, CURLOPT_URL, URL.absoluteString.UTF8String);
    if (isLoopback(URL.host))
        curl_easy_setopt(handle, CURLOPT_PROXY, "");
    if (session._certificatePath)
        curl_easy_setopt(handle, CURLOPT_CAINFO, session._certificatePath.fileSystemRepresentation);
    [self setMethodAndBody];
    [self.fieldsToSend enumerateKeysAndObjectsUsingBlock:^(NSString *name, NSString *value, BOOL *stop) {
        // To curl, a colon with nothing after it leaves a field out.
        [self addField:[NSString stringWithFormat:@"%@%s%@", name, value.length ? ": " : ";", value]];
    }];
    [self addField:@"Expect:"];
    curl_easy_setopt(handle, CURLOPT_HTTPHEADER, sentFields);
    curl_easy_setopt(handle, CURLOPT_ACCEPT_ENCODING, "");
    curl_easy_setopt(handle, CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
    curl_easy_setopt(handle, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(handle, CURLOPT_NOPROGRESS, 0L);
    curl_easy_setopt(handle, CURLOPT_ERRORBUFFER, complaint);
    curl_easy_setopt(handle, CURLOPT_HEADERFUNCTION, takeLine);
    curl_easy_setopt(handle, CURLOPT_WRITEFUNCTION, takeBody);
    curl_easy_setopt(handle, CURLOPT_XFERINFOFUNCTION, noteProgress);
    const CURLoption contexts[] = {CURLOPT_PRIVATE, CURLOPT_HEADERDATA, CURLOPT_WRITEDATA, CURLOPT_READDATA, CURLOPT_XFERINFODATA};
    for (size_t index = 0; index < sizeof contexts / sizeof *contexts; index++)
        curl_easy_setopt(handle, contexts[index], (__bridge void *)self);
    isRunning = YES;
    [session _addHandle:handle];
}

- (void)setPaused:(BOOL)pauses {
    if (isRunning && pauses != isPaused) {
        isPaused = pauses;
        curl_easy_pause(handle, pauses ? CURLPAUSE_ALL : CURLPAUSE_CONT);
    }
}

// The session's connections must be left on its own queue, so this cannot wait for -dealloc.
- (void)stopLoading {
    if (isRunning) {
        isRunning = NO;
        [self.transfer.session _removeHandle:handle];
        curl_easy_cleanup(handle);
        curl_slist_free_all(sentFields);
        [self.request.HTTPBodyStream close];
    }
}

- (void)endWithCode:(CURLcode)code {
    [self stopLoading];
    if (code == CURLE_OK)
        return [self.client URLProtocolDidFinishLoading:self];
    NSString *text = @(*complaint ? complaint : curl_easy_strerror(code));
    [self.client URLProtocol:self didFailWithError:OXURLError(errorCodeFor(code), text, self.request.URL)];
}

@end

#endif
