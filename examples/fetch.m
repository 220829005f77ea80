// Fetches JSON with NSURLSession, parses it on a queue, and answers on the main queue.
//     oxobjc run examples/fetch.m
#import <Foundation/Foundation.h>
#include <arpa/inet.h>
#include <sys/socket.h>

static NSString *const HERD = @"[{\"name\": \"Babe\", \"kilos\": 910}, {\"name\": \"Bright\", \"kilos\": 1040}]";

// Starts a server on loopback that gives one answer, and returns its address.
static NSURL *serve(NSString *body) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (bind(listener, (void *)&address, size) || listen(listener, 1) || getsockname(listener, (void *)&address, &size)) {
        perror("cannot listen");
        exit(1);
    }
    dispatch_async(dispatch_get_global_queue(QOS_CLASS_UTILITY, 0), ^{
        FILE *client = fdopen(accept(listener, NULL, NULL), "r");
        // A request ends with an empty line.
        char line[1000];
        while (fgets(line, sizeof line, client) && line[0] != '\r')
            continue;
        dprintf(fileno(client), "HTTP/1.0 200 OK\r\nContent-Type: application/json\r\n\r\n%s", body.UTF8String);
        fclose(client);
    });
    return [NSURL URLWithString:[NSString stringWithFormat:@"http://127.0.0.1:%d/herd", ntohs(address.sin_port)]];
}

static const char *place(void) {
    return NSThread.isMainThread ? "the main thread" : dispatch_queue_get_label(DISPATCH_CURRENT_QUEUE_LABEL);
}

// Calls `answer` on the main queue, with the JSON or with an error.
static void fetch(NSURL *URL, void (^answer)(id JSON, NSError *error)) {
    dispatch_queue_t parsing = dispatch_queue_create("the parsing queue", DISPATCH_QUEUE_SERIAL);
    [[NSURLSession.sharedSession dataTaskWithURL:URL completionHandler:^(NSData *data, NSURLResponse *response, NSError *failure) {
        dispatch_async(parsing, ^{
            NSError *error = failure;
            id JSON = nil;
            if (data) {
                printf("parsing %lu bytes of %s on %s\n", data.length, response.MIMEType.UTF8String, place());
                JSON = [NSJSONSerialization JSONObjectWithData:data options:0 error:&error];
            }
            dispatch_async(dispatch_get_main_queue(), ^{ answer(JSON, error); });
        });
    }] resume];
}

int main(void) {
    @autoreleasepool {
        fetch(serve(HERD), ^(NSArray<NSDictionary *> *herd, NSError *error) {
            if (!herd) {
                NSLog(@"%@", error.localizedDescription);
                exit(1);
            }
            printf("answering on %s\n", place());
            for (NSDictionary *ox in herd)
                printf("%s weighs %d kg\n", [ox[@"name"] UTF8String], [ox[@"kilos"] intValue]);
            exit(0);
        });
        [NSRunLoop.mainRunLoop run];
    }
}
