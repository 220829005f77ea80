// Two processes exchange objects, structures and an exception through NSConnection.
//! needs: foundation arc
#include "test.h"
#include <unistd.h>

@protocol Listener
- (int)secret;
@end

@protocol Service
- (int)processIdentifier;
- (NSArray *)split:(bycopy NSString *)text at:(NSRange)range;
- (int)askBack:(byref id<Listener>)listener;
- (void)fail;
@end

@interface Party : NSObject <Service, Listener>
@end

@implementation Party
- (int)processIdentifier {
    return getpid();
}
- (NSArray *)split:(bycopy NSString *)text at:(NSRange)range {
    return @[ [text substringToIndex:range.location], [text substringFromIndex:NSMaxRange(range)] ];
}
- (int)askBack:(byref id<Listener>)listener {
    return listener.secret;
}
- (int)secret {
    return getpid();
}
- (void)fail {
    [NSException raise:@"Remote" format:@"as asked"];
}
@end

// Serves until the client closes this process's standard input.
static void serve(NSString *name) {
    __attribute__((objc_precise_lifetime)) NSConnection *connection = [NSConnection new];
    connection.rootObject = [Party new];
    CHECK([connection registerName:name]);
    say("ready");
    [NSNotificationCenter.defaultCenter addObserverForName:NSFileHandleDataAvailableNotification
                                                    object:NSFileHandle.fileHandleWithStandardInput
                                                     queue:nil
                                                usingBlock:^(NSNotification *note) { exit(0); }];
    [NSFileHandle.fileHandleWithStandardInput waitForDataInBackgroundAndNotify];
    [NSRunLoop.currentRunLoop run];
}

static void call(NSString *program) {
    NSString *name = [NSString stringWithFormat:@"oxobjc-test-%d", getpid()];
    NSPipe *input = [NSPipe pipe], *output = [NSPipe pipe];
    NSTask *server = [NSTask new];
    server.launchPath = program;
    server.arguments = @[ name ];
    server.standardInput = input;
    server.standardOutput = output;
    [server launch];
    CHECK(output.fileHandleForReading.availableData.length > 0);

    id service = [NSConnection rootProxyForConnectionWithRegisteredName:name host:nil];
    [service setProtocolForProxy:@protocol(Service)];
    CHECK_EQUAL([(id<Service>)service processIdentifier], server.processIdentifier);
    NSArray *halves = [service split:@"ox and cart" at:NSMakeRange(2, 5)];
    CHECK_STRING([halves componentsJoinedByString:@"+"].UTF8String, "ox+cart");
    CHECK_EQUAL([service askBack:[Party new]], getpid());
    @try {
        [service fail];
        FAIL("no exception came back");
    } @catch (NSException *exception) {
        CHECK_STRING(exception.name.UTF8String, "Remote");
    }
    [input.fileHandleForWriting closeFile];
    [server waitUntilExit];
    CHECK_EQUAL(server.terminationStatus, 0);
}

int main(int count, char **arguments) {
    @autoreleasepool {
        count > 1 ? serve(@(arguments[1])) : call(@(arguments[0]));
    }
}
