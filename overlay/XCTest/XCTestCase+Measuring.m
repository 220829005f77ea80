// Runs a block several times, and reports the mean and spread of each metric.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

XCTPerformanceMetric const XCTPerformanceMetric_WallClockTime = @"com.apple.XCTPerformanceMetric_WallClockTime";

@implementation XCTMeasureOptions

+ (XCTMeasureOptions *)defaultOptions {
    return [self new];
}

- (instancetype)init {
    if ((self = [super init]))
        _iterationCount = 5;
    return self;
}

- (id)copyWithZone:(NSZone *)zone {
    XCTMeasureOptions *copy = [self.class new];
    copy.invocationOptions = _invocationOptions;
    copy.iterationCount = _iterationCount;
    return copy;
}

@end

// One run of the block.
@interface OXTMeter : NSObject
@property NSArray<id<XCTMetric>> *metrics;
@property XCTPerformanceMeasurementTimestamp *start, *end;
@end

@implementation OXTMeter

- (void)tell:(SEL)method {
    for (NSObject *metric in _metrics) {
        if ([metric respondsToSelector:method])
            ((void (*)(id, SEL))[metric methodForSelector:method])(metric, method);
    }
}

@end

static NSString *summary(NSArray<XCTPerformanceMeasurement *> *series) {
    double mean = 0, variance = 0;
    for (XCTPerformanceMeasurement *it in series)
        mean += it.doubleValue / series.count;
    for (XCTPerformanceMeasurement *it in series)
        variance += pow(it.doubleValue - mean, 2) / series.count;
    return [NSString stringWithFormat:@"measured %@: mean %.3g %@, standard deviation %.2g, of %lu runs", series[0].displayName,
                                      mean, series[0].unitSymbol, sqrt(variance), (unsigned long)series.count];
}

@implementation XCTestCase (XCTPerformanceAnalysis)

+ (NSArray *)defaultPerformanceMetrics {
    return @[ XCTPerformanceMetric_WallClockTime ];
}

+ (NSArray *)defaultMetrics {
    return @[ [XCTClockMetric new] ];
}

+ (XCTMeasureOptions *)defaultMeasureOptions {
    return XCTMeasureOptions.defaultOptions;
}

- (void)startMeasuring {
    OXTMeter *meter = self.ox_meter;
    if (!meter || meter.start)
        OXTMisuse(@"-startMeasuring is for once in each run of a block that does not start automatically");
    [meter tell:@selector(didStartMeasuring)];
    meter.start = [XCTPerformanceMeasurementTimestamp new];
}

- (void)stopMeasuring {
    XCTPerformanceMeasurementTimestamp *end = [XCTPerformanceMeasurementTimestamp new];
    OXTMeter *meter = self.ox_meter;
    if (!meter.start || meter.end)
        OXTMisuse(@"-stopMeasuring is for once in each run of a block, after measuring has started");
    meter.end = end;
    [meter tell:@selector(didStopMeasuring)];
}

- (NSArray *)ox_measureOnce:(NSArray *)metrics starting:(BOOL)starts block:(XCT_NOESCAPE void (^)(void))block {
    OXTMeter *meter = self.ox_meter = [OXTMeter new];
    meter.metrics = [[NSArray alloc] initWithArray:metrics copyItems:YES];
    [meter tell:@selector(willBeginMeasuring)];
    @autoreleasepool {
        if (starts)
            [self startMeasuring];
        block();
        if (!meter.start)
            OXTMisuse(@"the block did not call -startMeasuring");
        if (!meter.end)
            [self stopMeasuring];
    }
    NSMutableArray *all = [NSMutableArray new];
    for (id<XCTMetric> metric in meter.metrics) {
        NSError *error;
        NSArray *some = [metric reportMeasurementsFromStartTime:meter.start toEndTime:meter.end error:&error];
        if (some)
            [all addObjectsFromArray:some];
        else
            [self recordIssue:OXTIssueAt([NSString stringWithFormat:@"%@ failed: %@", metric.class, error], nil, 0, YES)];
    }
    return all;
}

- (void)ox_measure:(NSArray *)metrics
           warmUps:(NSUInteger)warmUps
              runs:(NSUInteger)runs
          starting:(BOOL)starts
             block:(XCT_NOESCAPE void (^)(void))block {
    if (self.ox_meter)
        OXTMisuse(@"a test can measure only one block");
    NSMutableDictionary<NSString *, NSMutableArray *> *series = [NSMutableDictionary new];
    for (NSUInteger run = 0; run < warmUps + runs; run++) {
        for (XCTPerformanceMeasurement *it in [self ox_measureOnce:metrics starting:starts block:block]) {
            if (run >= warmUps)
                [(series[it.identifier] ?: (series[it.identifier] = [NSMutableArray new])) addObject:it];
        }
    }
    for (NSString *identifier in [series.allKeys sortedArrayUsingSelector:@selector(compare:)]) {
        [XCTestObservationCenter ox_tell:@selector(ox_testCase:didNote:)
                                    with:^(id<OXTObservation> it) { [it ox_testCase:self didNote:summary(series[identifier])]; }];
    }
}

- (void)measureBlock:(XCT_NOESCAPE void (^)(void))block {
    [self measureMetrics:self.class.defaultPerformanceMetrics automaticallyStartMeasuring:YES forBlock:block];
}

- (void)measureMetrics:(NSArray *)metrics automaticallyStartMeasuring:(BOOL)starts forBlock:(XCT_NOESCAPE void (^)(void))block {
    if (![metrics containsObject:XCTPerformanceMetric_WallClockTime])
        OXTMisuse(@"the metrics must include XCTPerformanceMetric_WallClockTime");
    [self ox_measure:@[ [XCTClockMetric new] ] warmUps:0 runs:10 starting:starts block:block];
}

- (void)measureWithMetrics:(NSArray *)metrics block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:metrics options:self.class.defaultMeasureOptions block:block];
}

- (void)measureWithOptions:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block {
    [self measureWithMetrics:self.class.defaultMetrics options:options block:block];
}

- (void)measureWithMetrics:(NSArray *)metrics options:(XCTMeasureOptions *)options block:(XCT_NOESCAPE void (^)(void))block {
    BOOL starts = !(options.invocationOptions & XCTMeasurementInvocationManuallyStart);
    [self ox_measure:metrics warmUps:1 runs:options.iterationCount starting:starts block:block];
}

@end
