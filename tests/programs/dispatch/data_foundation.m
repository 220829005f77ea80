// With Foundation, dispatch data is an NSData, and a source that is released stops.
//! needs: arc foundation|apple-foundation
#import <Foundation/Foundation.h>
#include "sources.h"

int main(void) {
    @autoreleasepool {
        NSData *data = (NSData *)dispatch_data_create_concat(data_of("[1, "), data_of("2]"));
        NSData *plain = [NSData dataWithBytes:"[1, 2]" length:6];
        CHECK([data isKindOfClass:NSData.class]);
        CHECK([data isEqual:plain] && [plain isEqual:data] && data.hash == plain.hash);
        CHECK(data.bytes == data.bytes);
        CHECK([[data copy] isEqual:plain] && [[data mutableCopy] isEqual:plain]);
        CHECK([[data subdataWithRange:NSMakeRange(3, 2)] isEqual:[NSData dataWithBytes:" 2" length:2]]);
        CHECK([data.description isEqual:plain.description]);
        CHECK([[NSJSONSerialization JSONObjectWithData:data options:0 error:NULL] isEqual:(@[ @1, @2 ])]);
        NSData *archive = [NSKeyedArchiver archivedDataWithRootObject:@[ data ]];
        CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:archive] isEqual:@[ plain ]]);
        CHECK([(NSData *)dispatch_data_empty isEqual:[NSData data]]);
    }

    __weak dispatch_source_t weak;
    dispatch_queue_t queue = serial("ticks");
    dispatch_semaphore_t ticked = dispatch_semaphore_create(0);
    @autoreleasepool {
        NSArray *timers = @[ dispatch_source_create(DISPATCH_SOURCE_TYPE_TIMER, 0, 0, queue) ];
        weak = timers[0];
        dispatch_source_set_event_handler(weak, ^{ dispatch_semaphore_signal(ticked); });
        dispatch_source_set_timer(weak, soon(), NSEC_PER_MSEC, 0);
        dispatch_resume(weak);
        await(ticked);
        CHECK_EQUAL(timers.count, 1);
    }
    for (bool is_alive = true; is_alive; dawdle())
        @autoreleasepool {
            is_alive = weak != nil;
        }
}
