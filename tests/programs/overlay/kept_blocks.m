// Each of Foundation's methods that keeps a block copies it, calls it and lets it go.
//! needs: foundation|apple-foundation blocks
#include "support/keeping.h"

#include <sched.h>

static void timers(void) {
    NSTimer *timer = KEEPING([NSTimer timerWithTimeInterval:60 repeats:YES block:^(NSTimer *fired) {
        [fired invalidate];
        [witness note];
    }]);
    [timer fire];
    CHECK_EQUAL(living(), 0);
    USE_AND_RELEASE(timer, 1, [timer fire]);
}

static void observers(NSOperationQueue *queue) {
    NSNotificationCenter *center = [NSNotificationCenter defaultCenter];
    id token = KEEPING([center addObserverForName:@"Rang" object:nil queue:queue usingBlock:^(NSNotification *note) {
        [witness note];
    }]);
    [token release];
    @autoreleasepool {
        [center removeObserver:token name:@"Other" object:nil];
        [center postNotificationName:@"Rang" object:nil];
        [queue waitUntilAllOperationsAreFinished];
        [center removeObserver:token name:@"Rang" object:nil];
        [center postNotificationName:@"Rang" object:nil];
    }
    // The queue's thread has its own pool to drain. A leak ends in the harness's time limit.
    while (queue && living())
        sched_yield();
    USE_AND_RELEASE(queue, 1);
}

static void data(void) {
    static char bytes[4];
    NSData *data = KEEPING([[[NSData alloc] initWithBytesNoCopy:bytes length:4 deallocator:^(void *given, NSUInteger length) {
        CHECK(given == bytes);
        [witness note];
    }] autorelease]);
    USE_AND_RELEASE(data, 1);

    __block void *returned = NULL;
    [[[NSMutableData alloc] initWithBytesNoCopy:bytes length:4 deallocator:^(void *given, NSUInteger length) {
        returned = given;
    }] release];
    CHECK(returned == bytes);
#if ABI_APPLE_FOUNDATION
    data = KEEPING([[[NSMutableData alloc] initWithBytesNoCopy:bytes length:4 deallocator:^(void *given, NSUInteger length) {
        [witness note];
    }] autorelease]);
    USE_AND_RELEASE(data, 1);
#endif
}

static void predicates_and_descriptors(void) {
    NSPredicate *predicate = KEEPING([NSPredicate predicateWithBlock:^BOOL(id object, NSDictionary *bindings) {
        [witness note];
        return YES;
    }]);
    USE_AND_RELEASE(predicate, 1, CHECK([predicate evaluateWithObject:@"a"]));

    NSSortDescriptor *order = KEEPING([NSSortDescriptor sortDescriptorWithKey:nil ascending:NO comparator:^(id a, id b) {
        [witness note];
        return [(NSString *)a compare:b];
    }]);
    USE_AND_RELEASE(order, 1, CHECK([order compareObject:@"a" toObject:@"b"] == NSOrderedDescending));
}

static void progress(SEL setter, SEL action) {
    NSProgress *progress = [[NSProgress alloc] initWithParent:nil userInfo:nil];
    [KEEPING([progress performSelector:setter withObject:^{ [witness note]; }], progress) release];
    USE_AND_RELEASE(progress, 1, [progress performSelector:action]);
}

static void enumerators(void) {
    NSDirectoryEnumerator *enumerator = KEEPING([[NSFileManager defaultManager]
                   enumeratorAtURL:[NSURL fileURLWithPath:@"/dev/pts"]
        includingPropertiesForKeys:nil
                           options:0
                      errorHandler:^BOOL(NSURL *url, NSError *error) {
                          [witness note];
                          return YES;
                      }]);
    USE_AND_RELEASE(enumerator, 0, [enumerator allObjects]);
}

static void operations(void) {
    NSOperation *operation = [NSOperation new];
    [KEEPING([operation setCompletionBlock:^{
        CHECK(operation.isFinished);
        [witness note];
    }], operation) release];
    USE_AND_RELEASE(operation, 1, [operation start]);
}

static void schedulers(void) {
    NSBackgroundActivityScheduler *scheduler = [[NSBackgroundActivityScheduler alloc] initWithIdentifier:@"tidy"];
    scheduler.interval = 0.001;
    scheduler.repeats = NO;
    [KEEPING([scheduler scheduleWithBlock:^(NSBackgroundActivityCompletionHandler done) { [witness note]; }], scheduler)
        release];
    USE_AND_RELEASE(scheduler, 1, while (!calls) [NSRunLoop.currentRunLoop runUntilDate:NSDate.date]; [scheduler invalidate]);
}

#if ABI_APPLE_FOUNDATION
static void tasks(void) {
    __block NSTask *ended;
    NSTask *task = KEEPING([NSTask launchedTaskWithExecutableURL:[NSURL fileURLWithPath:@"/bin/sh"]
                                                       arguments:@[ @"-c", @"exit 3" ]
                                                           error:NULL
                                              terminationHandler:^(NSTask *given) {
                                                  ended = given;
                                                  [witness note];
                                              }]);
    USE_AND_RELEASE(task, 1, [task waitUntilExit]; while (!calls) [NSRunLoop.currentRunLoop runUntilDate:NSDate.date]);
    CHECK(ended == task);
}
#endif

int main(void) {
    @autoreleasepool {
        timers();
        observers(nil);
        observers([NSOperationQueue new]);
        data();
        predicates_and_descriptors();
        progress(@selector(setCancellationHandler:), @selector(cancel));
        progress(@selector(setPausingHandler:), @selector(pause));
        progress(@selector(setResumingHandler:), @selector(resume));
        enumerators();
        operations();
        schedulers();
#if ABI_APPLE_FOUNDATION
        tasks();
#endif
    }
}
