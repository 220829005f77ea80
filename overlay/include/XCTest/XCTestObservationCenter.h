// The observers. To see the whole run, add one in +load or in the -init of the bundle's NSPrincipalClass.
#import <XCTest/XCTestObservation.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTestObservationCenter : NSObject

@property(class, readonly) XCTestObservationCenter *sharedTestObservationCenter;

/// The observer is retained.
- (void)addTestObserver:(id<XCTestObservation>)testObserver;
- (void)removeTestObserver:(id<XCTestObservation>)testObserver;

@end

NS_ASSUME_NONNULL_END
