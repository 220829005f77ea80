// Base's classes are declared as a Mac's are: in their factories, properties and type parameters.
//! needs: apple-foundation arc
#include "test.h"

int main(void) {
    @autoreleasepool {
        CHECK([NSData dataWithBytes:"ab" length:2].length == 2 && [NSIndexSet indexSetWithIndex:3].firstIndex == 3);
        CHECK([NSCharacterSet.decimalDigitCharacterSet.invertedSet characterIsMember:'a']);
        CHECK([NSScanner scannerWithString:@""].atEnd && [NSIndexPath indexPathWithIndex:1].length == 1);
        CHECK(NSCalendar.currentCalendar.timeZone && [NSPointerArray weakObjectsPointerArray].count == 0);
        CHECK(!NSThread.currentThread.cancelled && @"/".absolutePath && [NSURL fileURLWithPath:@"/"].fileURL);
        CHECK([@(1).debugDescription isEqual:@"1"]);

        NSDictionary *plain = @{@"key" : @1};
        CHECK_EQUAL([plain.allKeys[0] length], 3);
        NSMutableDictionary<id<NSObject>, NSNumber *> *typed = [plain mutableCopy];
        CHECK_EQUAL(typed[@"key"].intValue, 1);
        NSDirectoryEnumerator<NSString *> *names = [NSFileManager.defaultManager enumeratorAtPath:@"."];
        CHECK(names.nextObject);

        int calls = 0;
        CHECK(MAX(++calls, MIN(0, -1)) == 1 && calls == 1);
    }
}
