// Blocks that Base would drop, or call wrongly, are called once.
//! needs: foundation|apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        __block int calls = 0;
        [NSProcessInfo.processInfo performActivityWithOptions:0 reason:@"test" usingBlock:^{ calls++; }];
        CHECK_EQUAL(calls, 1);

        NSConditionLock *done = [[NSConditionLock alloc] initWithCondition:0];
        [NSProcessInfo.processInfo performExpiringActivityWithReason:@"test" usingBlock:^(BOOL expired) {
            [done lock];
            [done unlockWithCondition:expired ? 2 : 1];
        }];
        [done lockWhenCondition:1];
        [done unlock];

        NSFileCoordinator *coordinator = [NSFileCoordinator new];
        NSOperationQueue *queue = [NSOperationQueue new];
        NSFileAccessIntent *intent = [NSFileAccessIntent readingIntentWithURL:[NSURL fileURLWithPath:@"/"] options:0];
        [coordinator coordinateAccessWithIntents:@[ intent, intent ] queue:queue byAccessor:^(NSError *error) {
            calls += error ? 100 : 1;
        }];
        [queue waitUntilAllOperationsAreFinished];
        CHECK_EQUAL(calls, 2);

        [coordinator prepareForReadingItemsAtURLs:@[] options:0 writingItemsAtURLs:@[] options:0 error:NULL
                                       byAccessor:^(GSBatchAccessorCompletionHandler finish) {
                                           calls++;
                                           finish();
                                       }];
        CHECK_EQUAL(calls, 3);

        __weak id URL, purpose;
        @autoreleasepool {
            NSFileCoordinator *brief = [NSFileCoordinator new];
            purpose = brief.purposeIdentifier;
            URL = [NSFileAccessIntent writingIntentWithURL:[NSURL fileURLWithPath:@"/"] options:0].URL;
            CHECK(URL && purpose);
        }
        CHECK(!URL && !purpose);
    }
}
