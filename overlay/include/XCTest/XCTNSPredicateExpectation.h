// An expectation whose predicate is evaluated again and again during a wait.
#import <XCTest/XCTestExpectation.h>

NS_ASSUME_NONNULL_BEGIN

typedef BOOL (^XCPredicateExpectationHandler)(void);

@interface XCTNSPredicateExpectation : XCTestExpectation

- (instancetype)initWithPredicate:(NSPredicate *)predicate object:(nullable id)object;

@property(readonly, copy) NSPredicate *predicate;
@property(readonly, strong, nullable) id object;
/// Asked each time that the predicate holds, and says whether that counts.
@property(copy, nullable) XCPredicateExpectationHandler handler;

@end

NS_ASSUME_NONNULL_END
