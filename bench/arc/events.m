// Sensors post events to subscribers that come and go, through blocks that hold their owners weakly.
#include "kit.h"

#if HAS_BLOCKS
@interface Event : Root
@property(nonatomic, copy) Text *topic;
@property(nonatomic, strong) Number *reading;
@end

@implementation Event
@end

typedef void (^Handler)(Event *event);

@interface Bus : Root
@property(nonatomic, strong) Map<Text *, List<Handler> *> *handlers;
@property(nonatomic, strong) List<void (^)(void)> *pending;
@end

// Cancels itself when it is released.
@interface Subscription : Root
@property(nonatomic, copy) void (^cancel)(void);
@end

@implementation Subscription
- (void)dealloc { _cancel(); }
@end

@implementation Bus
- (Subscription *)on:(Text *)topic call:(Handler)handler {
    List<Handler> *handlers = self.handlers[topic] ?: (self.handlers[topic] = [List list]);
    Handler kept = handler;
    [handlers addObject:kept];
    Subscription *subscription = [Subscription new];
    subscription.cancel = ^{ [handlers removeObject:kept]; };
    return subscription;
}

- (void)post:(Text *)topic reading:(long)reading then:(void (^)(void))completion {
    Event *event = [Event new];
    event.topic = topic;
    event.reading = [Number numberWithValue:reading];
    List<Handler> *handlers = self.handlers[event.topic];
    [self.pending addObject:^{
        for (Handler handler in handlers)
            handler(event);
        completion();
    }];
}

- (void)deliver {
    List<void (^)(void)> *batch = self.pending;
    self.pending = [List list];
    for (void (^delivery)(void) in batch)
        delivery();
}
@end

@protocol GaugeDelegate
- (void)gaugeMovedBy:(Number *)amount;
@end

@interface Gauge : Root
@property(nonatomic, weak) id<GaugeDelegate> delegate;
@property(nonatomic, strong) Subscription *subscription;
@property(nonatomic, strong) Event *latest;
@end

@implementation Gauge
- (void)watch:(Text *)topic on:(Bus *)bus {
    __weak Gauge *weakSelf = self;
    self.subscription = [bus on:topic call:^(Event *event) {
        Gauge *gauge = weakSelf;
        gauge.latest = event;
        [gauge.delegate gaugeMovedBy:event.reading];
    }];
}
@end

@interface Dashboard : Root <GaugeDelegate>
@property(nonatomic) long total;
@end

@implementation Dashboard
- (void)gaugeMovedBy:(Number *)amount { self.total += amount.value; }
@end

void events(void) {
    enum { TOPICS = 16, GAUGES_EACH = 3, TICKS = 40, POSTS = 400 };
    Bus *bus = [Bus new];
    bus.handlers = [Map map];
    bus.pending = [List list];
    Dashboard *dashboard = [Dashboard new];
    List<Text *> *topics = [List list];
    for (int i = 0; i < TOPICS; i++)
        [topics addObject:[Text textWithFormat:"sensor.%d", i]];
    __block long delivered = 0;
    for (int tick = 0; tick < TICKS; tick++)
        @autoreleasepool {
            __attribute__((objc_precise_lifetime)) List<Gauge *> *gauges = [List list];
            for (int i = 0; i < TOPICS * GAUGES_EACH; i++) {
                [gauges addObject:[Gauge new]];
                gauges.lastObject.delegate = dashboard;
                [gauges.lastObject watch:topics[i % TOPICS] on:bus];
            }
            for (int i = 1; i <= POSTS; i++)
                [bus post:topics[i % TOPICS] reading:i then:^{ delivered++; }];
            [bus deliver];
        }
    CHECK(delivered == TICKS * POSTS && dashboard.total == TICKS * GAUGES_EACH * POSTS * (POSTS + 1) / 2);
    CHECK(bus.handlers[topics[0]].count == 0);
}
#endif
