// An expectation that key-value observing fulfils.
#import <XCTest/XCTestExpectation.h>

NS_ASSUME_NONNULL_BEGIN

typedef BOOL (^XCKeyValueObservingExpectationHandler)(id observedObject, NSDictionary *change);

@interface XCTKVOExpectation : XCTestExpectation

- (instancetype)initWithKeyPath:(NSString *)keyPath
                         object:(id)object
                  expectedValue:(nullable id)expectedValue
                        options:(NSKeyValueObservingOptions)options;
/// The value that the key path has already counts.
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object expectedValue:(nullable id)expectedValue;
/// Any change counts.
- (instancetype)initWithKeyPath:(NSString *)keyPath object:(id)object;

@property(readonly, copy) NSString *keyPath;
@property(readonly, strong) id observedObject;
@property(readonly, strong, nullable) id expectedValue;
@property(readonly) NSKeyValueObservingOptions options;
/// Decides in place of `expectedValue`.
@property(copy, nullable) XCKeyValueObservingExpectationHandler handler;

@end

NS_ASSUME_NONNULL_END
