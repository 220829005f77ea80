// References and objects are the same things, and ARC knows who owns them.
//! needs: apple-foundation arc
//! object: literal.c
#include "tracked.h"

extern "C" const CFStringRef literal_from_c;

static const CFStringRef key = CFSTR("two " "parts");

typedef CF_ENUM(int, Colour) { Red, Green };
typedef CF_OPTIONS(unsigned, Sides) { Left = 1, Right = 2 };

static void types() {
    struct { id object; CFTypeID type; } rows[] = {
        {@"a", CFStringGetTypeID()}, {[NSMutableString string], CFStringGetTypeID()},
        {@1, CFNumberGetTypeID()}, {@1.5, CFNumberGetTypeID()}, {@YES, CFBooleanGetTypeID()},
        {@(false), CFBooleanGetTypeID()}, {NSNull.null, CFNullGetTypeID()}, {@[], CFArrayGetTypeID()},
        {@{}, CFDictionaryGetTypeID()}, {NSSet.set, CFSetGetTypeID()}, {NSData.data, CFDataGetTypeID()},
        {NSDate.date, CFDateGetTypeID()}, {[NSURL fileURLWithPath:@"/"], CFURLGetTypeID()},
        {[NSError errorWithDomain:@"a" code:1 userInfo:nil], CFErrorGetTypeID()},
    };
    for (auto &row : rows)
        CHECK_EQUAL(CFGetTypeID((__bridge CFTypeRef)row.object), row.type);
    CHECK(CFNumberGetTypeID() != CFBooleanGetTypeID());
    CHECK(CFGetTypeID((__bridge CFTypeRef)[NSObject new]) != CFStringGetTypeID());
    CHECK([CFBridgingRelease(CFCopyTypeIDDescription(CFArrayGetTypeID())) isEqual:@"CFArray"]);
    id yes = @YES, no = @NO;
    CHECK((id)kCFBooleanTrue == yes && (id)kCFBooleanFalse == no && (id)kCFNull == NSNull.null);
    CHECK((NSString *)kCFErrorDomainPOSIX == NSPOSIXErrorDomain && (NSString *)kCFRunLoopDefaultMode == NSDefaultRunLoopMode);
    Sides both = Left | Right;
    Colour colour = Green;
    CHECK(both == 3 && colour == 1);
}

static void strings() {
    NSString *fromC = (__bridge NSString *)literal_from_c;
    CHECK([fromC isEqual:(NSString *)CFSTR("two parts")] && [@"two parts" isEqual:fromC]);
    CHECK(@{(__bridge id)key : @1}[fromC] && [fromC.uppercaseString isEqual:@"TWO PARTS"]);
    __weak NSString *weak = fromC;
    CHECK(weak == fromC && [[fromC mutableCopy] isEqual:fromC]);
    CHECK_STRING(CFStringGetCStringPtr(key, kCFStringEncodingUTF8), "two parts");
    CHECK(!CFStringGetCStringPtr(CFSTR("\u00e9"), kCFStringEncodingUTF8));
    CHECK(!CFStringGetCStringPtr(CFSTR("a\0b"), kCFStringEncodingUTF8));

    NSString *read = [[NSString alloc] initWithBytes:"longer than a tag!" length:17 encoding:NSUTF8StringEncoding];
    CHECK_STRING(CFStringGetCStringPtr((CFStringRef)read, kCFStringEncodingUTF8), "longer than a tag");
    CHECK([read isEqual:@"longer than a tag"] && read.hash == @"longer than a tag".hash && [read copy] == read);
    CHECK([[read substringFromIndex:7] isEqual:@"than a tag"]);
    CHECK(!CFStringGetCStringPtr((CFStringRef)[read substringToIndex:11], kCFStringEncodingUTF8));
    CHECK(!CFStringGetCStringPtr((CFStringRef)[NSString stringWithUTF8String:"longer than \u00e0 tag"], kCFStringEncodingUTF8));

    char bytes[4];
    NSUInteger used;
    NSRange rest;
    CHECK([@"ab\u00e9\u00e9" getBytes:bytes maxLength:4 usedLength:&used encoding:NSUTF8StringEncoding options:0
                          range:NSMakeRange(1, 3) remainingRange:&rest]);
    CHECK(used == 3 && NSEqualRanges(rest, NSMakeRange(3, 1)));
    CHECK([[@"\u00e9" stringByApplyingTransform:NSStringTransformStripDiacritics reverse:NO] isEqual:@"e"]);
}

static void ownership() {
    CFTypeRef kept;
    @autoreleasepool {
        kept = CFBridgingRetain([Tracked new]);
    }
    CHECK_EQUAL(CFGetRetainCount(kept), 1);
    @autoreleasepool {
        CFArrayRef array = CFArrayCreate(NULL, &kept, 1, &kCFTypeArrayCallBacks);
        CFAutorelease(kept);
        id borrowed = (__bridge id)CFArrayGetValueAtIndex(array, 0);
        NSArray *owned = CFBridgingRelease(array);
        CHECK(owned[0] == borrowed && CFArrayGetCount((CFArrayRef)owned) == 1 && living() == 1);
    }
    CHECK_EQUAL(living(), 0);
}

int main() {
    @autoreleasepool {
        types();
        strings();
        ownership();
    }
}
