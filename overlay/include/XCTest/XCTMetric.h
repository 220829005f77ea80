// What a performance test measures.
#import <XCTest/XCTestDefines.h>

NS_ASSUME_NONNULL_BEGIN

@interface XCTPerformanceMeasurementTimestamp : NSObject

- (instancetype)initWithAbsoluteTime:(uint64_t)absoluteTime date:(NSDate *)date;

@property(readonly) uint64_t absoluteTime;
@property(readonly) uint64_t absoluteTimeNanoSeconds;
@property(readonly, copy) NSDate *date;

@end

@interface XCTPerformanceMeasurement : NSObject

- (instancetype)initWithIdentifier:(NSString *)identifier
                       displayName:(NSString *)displayName
                       doubleValue:(double)doubleValue
                        unitSymbol:(NSString *)unitSymbol;

@property(readonly, copy) NSString *identifier;
@property(readonly, copy) NSString *displayName;
@property(readonly) double doubleValue;
@property(readonly, copy) NSString *unitSymbol;

@end

/// Each iteration measures with a copy of its own.
@protocol XCTMetric <NSCopying, NSObject>
- (nullable NSArray<XCTPerformanceMeasurement *> *)
    reportMeasurementsFromStartTime:(XCTPerformanceMeasurementTimestamp *)startTime
                          toEndTime:(XCTPerformanceMeasurementTimestamp *)endTime
                              error:(NSError **)error;
@optional
- (void)willBeginMeasuring;
- (void)didStartMeasuring;
- (void)didStopMeasuring;
@end

/// Elapsed time.
@interface XCTClockMetric : NSObject <XCTMetric>
@end

/// Time on a processor.
@interface XCTCPUMetric : NSObject <XCTMetric>
- (instancetype)initLimitingToCurrentThread:(BOOL)limitToCurrentThread;
@end

/// The growth of resident memory.
@interface XCTMemoryMetric : NSObject <XCTMetric>
@end

/// Bytes written to storage.
@interface XCTStorageMetric : NSObject <XCTMetric>
@end

NS_ASSUME_NONNULL_END
