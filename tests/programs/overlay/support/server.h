// An HTTP server on loopback, with a thread for each connection. A path chooses the answer.
#pragma once
#include "test.h"

#include <arpa/inet.h>
#include <pthread.h>
#include <stdio_ext.h>
#include <sys/socket.h>

enum { LARGE = 3 << 20 };

static void reply(FILE *out, const char *head, NSData *body) {
    fprintf(out, "HTTP/1.1 %s\r\nContent-Length: %lu\r\n\r\n", head, body.length);
    fwrite(body.bytes ?: "", 1, body.length, out);
}

static NSData *bytesOf(NSString *text) {
    return [text dataUsingEncoding:NSUTF8StringEncoding];
}

// Whether the connection may be used again.
static BOOL answer(FILE *in, FILE *out) {
    char line[1000], method[20], path[500];
    if (!fgets(line, sizeof line, in) || sscanf(line, "%19s %499s", method, path) != 2)
        return NO;
    NSMutableString *head = [NSMutableString stringWithFormat:@"%s\n", method];
    size_t length = 0;
    while (fgets(line, sizeof line, in) && *line != '\r') {
        sscanf(line, "Content-Length: %zu", &length);
        [head appendString:@(line)];
    }
    NSMutableData *body = [NSMutableData data];
    BOOL isChunked = [head containsString:@"chunked"];
    do {
        if (isChunked)
            CHECK(fgets(line, sizeof line, in) && sscanf(line, "%zx", &length) == 1);
        body.length += length;
        CHECK_EQUAL(fread((char *)body.mutableBytes + body.length - length, 1, length, in), length);
    } while (isChunked && fgets(line, sizeof line, in) && length);

    int status;
    char place[500];
    if (sscanf(path, "/%d?%499s", &status, place) == 2)
        reply(out, [NSString stringWithFormat:@"%d Moved\r\nLocation: %s", status, place].UTF8String, bytesOf(@"moved"));
    else if (!strcmp(path, "/loop"))
        reply(out, "302 Found\r\nLocation: /loop", nil);
    else if (!strcmp(path, "/echo"))
        reply(out, "200 OK", bytesOf([head stringByAppendingString:[[NSString alloc] initWithData:body encoding:NSUTF8StringEncoding]]));
    else if (!strcmp(path, "/large"))
        reply(out, "200 OK", [NSMutableData dataWithLength:LARGE]);
    else if (!strcmp(path, "/same"))
        reply(out, "304 Not Modified\r\nName: caf\xe9\r\nList: a\r\nList: b", nil);
    else if (!strcmp(path, "/cut"))
        return fputs("HTTP/1.1 200 OK\r\nContent-Length: 9\r\n\r\nhalf", out), NO;
    else if (strcmp(path, "/silent"))
        reply(out, "404 Not Found\r\nContent-Type: text/plain; charset=utf-8", bytesOf(@"absent"));
    return fflush(out) == 0;
}

static void *converse(void *socket) {
    FILE *in = fdopen((int)(long)socket, "r"), *out = fdopen(dup(fileno(in)), "w");
    // A newer glibc's exit would wait for the lock of a stream that is being read.
    __fsetlocking(in, FSETLOCKING_BYCALLER);
    for (BOOL goesOn = YES; goesOn;) {
        @autoreleasepool {
            goesOn = answer(in, out);
        }
    }
    fclose(out);
    fclose(in);
    return NULL;
}

static void *serve(void *listener) {
    for (pthread_t thread;; pthread_detach(thread))
        pthread_create(&thread, NULL, converse, (void *)(long)accept((int)(long)listener, NULL, NULL));
}

// The address of a new server. If it does not listen, it refuses every connection.
static NSString *startServer(BOOL listens) {
    signal(SIGPIPE, SIG_IGN);
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    long listener = socket(AF_INET, SOCK_STREAM, 0);
    CHECK(!bind(listener, (void *)&address, size) && !getsockname(listener, (void *)&address, &size));
    pthread_t thread;
    CHECK(!listens || (!listen(listener, 100) && !pthread_create(&thread, NULL, serve, (void *)listener)));
    return [NSString stringWithFormat:@"http://127.0.0.1:%d", ntohs(address.sin_port)];
}
