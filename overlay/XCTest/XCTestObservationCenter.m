// The list of observers.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

__attribute__((noinline)) void _XCTFailureBreakpoint(void) {
    __asm__ volatile("");
}

@interface XCTestObservationCenter ()
// Replaced whole, so that observers can come and go while they are being told.
@property(copy) NSArray<id<OXTObservation>> *ox_observers;
@property BOOL ox_isSuspended;
@end

@implementation XCTestObservationCenter

static XCTestObservationCenter *shared;

+ (void)initialize {
    if (self == [XCTestObservationCenter class]) {
        shared = [self new];
        shared.ox_observers = @[];
    }
}

+ (XCTestObservationCenter *)sharedTestObservationCenter {
    return shared;
}

- (void)addTestObserver:(id)observer {
    @synchronized(self) {
        if ([self.ox_observers indexOfObjectIdenticalTo:observer] == NSNotFound)
            self.ox_observers = [self.ox_observers arrayByAddingObject:observer];
    }
}

- (void)removeTestObserver:(id)observer {
    @synchronized(self) {
        NSMutableArray *observers = [self.ox_observers mutableCopy];
        [observers removeObjectIdenticalTo:observer];
        self.ox_observers = observers;
    }
}

// Apple does not declare this, but test frameworks use it to run their own failing examples.
- (void)_suspendObservationForBlock:(XCT_NOESCAPE void (^)(void))block {
    BOOL wasSuspended = self.ox_isSuspended;
    self.ox_isSuspended = YES;
    @try {
        block();
    } @finally {
        self.ox_isSuspended = wasSuspended;
    }
}

static void tellEach(NSEnumerator *observers, SEL method, XCT_NOESCAPE void (^tell)(id<OXTObservation>)) {
    if (shared.ox_isSuspended)
        return;
    for (id<OXTObservation> observer in observers) {
        if ([observer respondsToSelector:method])
            tell(observer);
    }
}

+ (void)ox_tell:(SEL)method with:(XCT_NOESCAPE void (^)(id<OXTObservation>))tell {
    tellEach(shared.ox_observers.objectEnumerator, method, tell);
}

+ (void)ox_tellInReverse:(SEL)method with:(XCT_NOESCAPE void (^)(id<OXTObservation>))tell {
    tellEach(shared.ox_observers.reverseObjectEnumerator, method, tell);
}

+ (void)ox_test:(id)test didRecordIssue:(XCTIssue *)issue {
    XCTSourceCodeLocation *at = issue.sourceCodeContext.location;
    NSString *text = issue.compactDescription;
    BOOL isCase = [test isKindOfClass:[XCTestCase class]];
    [self ox_tell:@selector(self)
             with:^(id<OXTObservation> it) {
                 if (isCase && [it respondsToSelector:@selector(testCase:didRecordIssue:)])
                     [it testCase:test didRecordIssue:issue];
                 else if (isCase && [it respondsToSelector:@selector(testCase:didFailWithDescription:inFile:atLine:)])
                     [it testCase:test didFailWithDescription:text inFile:at.ox_path atLine:at.lineNumber];
                 else if (!isCase && [it respondsToSelector:@selector(testSuite:didRecordIssue:)])
                     [it testSuite:test didRecordIssue:issue];
                 else if (!isCase && [it respondsToSelector:@selector(testSuite:didFailWithDescription:inFile:atLine:)])
                     [it testSuite:test didFailWithDescription:text inFile:at.ox_path atLine:at.lineNumber];
             }];
    _XCTFailureBreakpoint();
}

@end
