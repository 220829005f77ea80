// The program that runs a bundle: its reporters, and its channel to `oxobjc test`.
// crates/oxobjc/src/test/event.rs is the other end, and lists the events.
#pragma once

#include "internal.h"

#pragma GCC visibility push(hidden)

// Takes over standard input, which is a datagram socket, and starts to report fatal signals on it.
void OXTOpenChannel(void);
// Sends an event, whose fields are the objects' descriptions, and waits for the answer.
BOOL OXTAsk(NSArray *fields);

#pragma GCC visibility pop

// Chooses the tests that run, and reports on them.
@protocol OXTReporter <OXTObservation>
- (void)selectFrom:(XCTestSuite *)bundleSuite;
@property(readonly) int exitStatus;
@end

// For `oxobjc test`.
@interface OXTChannelReporter : NSObject <OXTReporter>
@end

// For a program that is run by hand, or under a debugger.
@interface OXTPlainReporter : NSObject <OXTReporter>
@end
