// The metrics, each of which reads one of the kernel's counters before and after.
//! flags: -fobjc-arc -fobjc-arc-exceptions
#include "internal.h"

#include <sys/resource.h>

@implementation XCTPerformanceMeasurementTimestamp

- (instancetype)initWithAbsoluteTime:(uint64_t)absoluteTime date:(NSDate *)date {
    if ((self = [super init])) {
        _absoluteTime = _absoluteTimeNanoSeconds = absoluteTime;
        _date = [date copy];
    }
    return self;
}

- (instancetype)init {
    NSDate *date = [NSDate new];
    return [self initWithAbsoluteTime:OXTNanoseconds() date:date];
}

@end

@implementation XCTPerformanceMeasurement

- (instancetype)initWithIdentifier:(NSString *)identifier
                       displayName:(NSString *)displayName
                       doubleValue:(double)doubleValue
                        unitSymbol:(NSString *)unitSymbol {
    if ((self = [super init])) {
        _identifier = [identifier copy];
        _displayName = [displayName copy];
        _doubleValue = doubleValue;
        _unitSymbol = [unitSymbol copy];
    }
    return self;
}

@end

// The part of XCTMetric that is the same for each, given an expression for the counter.
#define COUNTER(title, unit, reading)                                                                       \
    -(void)didStartMeasuring {                                                                              \
        _change = -(reading);                                                                               \
    }                                                                                                       \
    -(void)didStopMeasuring {                                                                               \
        _change += (reading);                                                                               \
    }                                                                                                       \
    -(NSArray *)reportMeasurementsFromStartTime:(id)start toEndTime:(id)end error:(NSError **)error {       \
        return measurement(self, title, _change, unit);                                                     \
    }

static NSArray *measurement(id metric, NSString *title, double value, NSString *unit) {
    NSString *identifier = NSStringFromClass([metric class]);
    return @[ [[XCTPerformanceMeasurement alloc] initWithIdentifier:identifier displayName:title doubleValue:value unitSymbol:unit] ];
}

static double secondsOf(clockid_t clock) {
    struct timespec time;
    clock_gettime(clock, &time);
    return time.tv_sec + time.tv_nsec / 1e9;
}

static double residentKilobytes(void) {
    double pages = NAN;
    FILE *file = fopen("/proc/self/statm", "re");
    if (file) {
        fscanf(file, "%*s %lf", &pages);
        fclose(file);
    }
    return pages * getpagesize() / 1000;
}

static double writtenKilobytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_oublock * 0.512;
}

@implementation XCTClockMetric

- (NSArray *)reportMeasurementsFromStartTime:(XCTPerformanceMeasurementTimestamp *)start
                                   toEndTime:(XCTPerformanceMeasurementTimestamp *)end
                                       error:(NSError **)error {
    return measurement(self, @"time", (end.absoluteTimeNanoSeconds - start.absoluteTimeNanoSeconds) / 1e9, @"s");
}

- (id)copyWithZone:(NSZone *)zone {
    return [self.class new];
}

@end

@implementation XCTCPUMetric {
    double _change;
    BOOL _isForThread;
}

- (instancetype)initLimitingToCurrentThread:(BOOL)isForThread {
    if ((self = [super init]))
        _isForThread = isForThread;
    return self;
}

COUNTER(@"processor time", @"s", secondsOf(_isForThread ? CLOCK_THREAD_CPUTIME_ID : CLOCK_PROCESS_CPUTIME_ID))

- (id)copyWithZone:(NSZone *)zone {
    return [[self.class alloc] initLimitingToCurrentThread:_isForThread];
}

@end

@implementation XCTMemoryMetric {
    double _change;
}

COUNTER(@"growth of memory", @"kB", residentKilobytes())

- (id)copyWithZone:(NSZone *)zone {
    return [self.class new];
}

@end

@implementation XCTStorageMetric {
    double _change;
}

COUNTER(@"writes to storage", @"kB", writtenKilobytes())

- (id)copyWithZone:(NSZone *)zone {
    return [self.class new];
}

@end
