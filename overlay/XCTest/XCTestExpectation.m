// Expectations of each kind.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

#include <pthread.h>

@implementation XCTestExpectation {
    // These and the two counts are guarded by `self`.
    void (^_wake)(void);
    uint64_t _turn;
    NSUInteger _count;
    pthread_t _thread;
    __weak XCTest *_test;
}

- (instancetype)initWithDescription:(NSString *)description {
    if ((self = [super init])) {
        _expectationDescription = [description copy];
        _expectedFulfillmentCount = 1;
        _ox_origin = [XCTSourceCodeContext new];
        _thread = pthread_self();
        _test = OXTRunningTest();
    }
    return self;
}

- (instancetype)init {
    return [self initWithDescription:@"no description"];
}

- (NSString *)description {
    return self.expectationDescription;
}

- (void)setExpectedFulfillmentCount:(NSUInteger)count {
    if (count == 0)
        OXTMisuse(@"the fulfillment count must be greater than 0");
    @synchronized(self) {
        _expectedFulfillmentCount = count;
    }
}

- (void)fulfill {
    static _Atomic uint64_t turns;
    @synchronized(self) {
        if (!_turn && ++_count < _expectedFulfillmentCount)
            return;
        if (!_turn) {
            _turn = ++turns;
            if (_wake)
                _wake();
            return;
        }
        if (!_assertForOverFulfill)
            return;
    }
    NSString *text = [NSString stringWithFormat:@"multiple calls made to -[XCTestExpectation fulfill] for %@", self];
    // Anywhere but in the test's own code, an exception would end the process.
    if (pthread_equal(_thread, pthread_self()) && !OXTIsWaiting() && _test == OXTRunningTest())
        OXTMisuse(@"%@", text);
    OXTRecord(_test, OXTIssueAt([@"API violation - " stringByAppendingString:text], nil, 0, YES));
}

- (uint64_t)ox_turn {
    @synchronized(self) {
        return _turn;
    }
}

- (void)ox_beginWait:(void (^)(void))wake {
    @synchronized(self) {
        _ox_hasBeenWaitedOn = YES;
        _wake = wake;
    }
}

- (void)ox_endWait {
    @synchronized(self) {
        _wake = nil;
    }
    [self ox_stopObserving];
}

- (BOOL)ox_poll {
    return NO;
}

- (void)ox_stopObserving {
}

@end

@implementation XCTKVOExpectation {
    _Atomic BOOL _isObserving;
}

- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(id)expectedValue
                        options:(NSKeyValueObservingOptions)options {
    NSString *description = [NSString stringWithFormat:@"Expect value of '%@' of %@ to %@%@", keyPath, object,
                                                       expectedValue ? @"be " : @"change", expectedValue ?: @""];
    if ((self = [super initWithDescription:description])) {
        _keyPath = [keyPath copy];
        _observedObject = object;
        _expectedValue = expectedValue;
        _options = options;
        _isObserving = YES;
        [object addObserver:self forKeyPath:keyPath options:options context:NULL];
    }
    return self;
}

- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(id)expectedValue {
    NSKeyValueObservingOptions options = NSKeyValueObservingOptionNew | NSKeyValueObservingOptionOld;
    if (expectedValue)
        options |= NSKeyValueObservingOptionInitial;
    return [self initWithKeyPath:keyPath object:object expectedValue:expectedValue options:options];
}

- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object {
    return [self initWithKeyPath:keyPath object:object expectedValue:nil];
}

- (void)observeValueForKeyPath:(NSString *)keyPath ofObject:(id)object change:(NSDictionary *)change context:(void *)context {
    if (self.ox_turn && !self.assertForOverFulfill)
        return;
    XCKeyValueObservingExpectationHandler handler = self.handler;
    if (handler ? handler(object, change) : !_expectedValue || [_expectedValue isEqual:[object valueForKeyPath:_keyPath]])
        [self fulfill];
}

- (void)ox_stopObserving {
    if (__c11_atomic_exchange(&_isObserving, NO, __ATOMIC_SEQ_CST))
        [_observedObject removeObserver:self forKeyPath:_keyPath];
}

- (void)dealloc {
    [self ox_stopObserving];
}

@end

@implementation XCTNSNotificationExpectation

- (instancetype)initWithName:(NSString *)name object:(id)object notificationCenter:(NSNotificationCenter *)center {
    NSString *description = [NSString stringWithFormat:@"Expect notification '%@' from %@", name, object ?: @"any object"];
    if ((self = [super initWithDescription:description])) {
        _notificationName = [name copy];
        _observedObject = object;
        _notificationCenter = center;
        [center addObserver:self selector:@selector(ox_notice:) name:name object:object];
    }
    return self;
}

- (instancetype)initWithName:(NSString *)name object:(id)object {
    return [self initWithName:name object:object notificationCenter:NSNotificationCenter.defaultCenter];
}

- (instancetype)initWithName:(NSString *)name {
    return [self initWithName:name object:nil];
}

- (void)ox_notice:(NSNotification *)notification {
    if (self.ox_turn && !self.assertForOverFulfill)
        return;
    XCNotificationExpectationHandler handler = self.handler;
    if (!handler || handler(notification))
        [self fulfill];
}

- (void)ox_stopObserving {
    [_notificationCenter removeObserver:self];
}

- (void)dealloc {
    [self ox_stopObserving];
}

@end

@implementation XCTNSPredicateExpectation

- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(id)object {
    if ((self = [super initWithDescription:[NSString stringWithFormat:@"Expect predicate `%@` for object %@", predicate, object]])) {
        _predicate = predicate;
        _object = object;
    }
    return self;
}

- (BOOL)ox_poll {
    XCPredicateExpectationHandler handler = self.handler;
    if (!self.ox_turn && [_predicate evaluateWithObject:_object] && (!handler || handler()))
        [self fulfill];
    return !self.ox_turn;
}

@end
