// Numbers, data, dates, identifiers, errors, URLs, property lists and bundles, from plain C.
//! needs: apple-foundation
#include "support/checks.h"

#include <sys/stat.h>

static void numbers(void) {
    CFNumberRef big = CFNumberCreate(NULL, kCFNumberLongLongType, &(long long){(1LL << 60) + 1});
    CFNumberRef half = CFNumberCreate(NULL, kCFNumberDoubleType, &(double){2.5});
    CFNumberRef minus = CFNumberCreate(NULL, kCFNumberSInt8Type, &(SInt8){-3});
    long whole;
    int narrow;
    float single;
    double wide;
    CHECK(CFNumberGetValue(big, kCFNumberLongType, &whole) && whole == (1L << 60) + 1);
    CHECK(!CFNumberGetValue(big, kCFNumberIntType, &narrow) && !CFNumberGetValue(big, kCFNumberDoubleType, &wide));
    CHECK(!CFNumberGetValue(half, kCFNumberIntType, &narrow) && narrow == 2);
    CHECK(CFNumberGetValue(half, kCFNumberFloatType, &single) && single == 2.5f);
    CHECK(CFNumberGetValue(minus, kCFNumberCGFloatType, &wide) && wide == -3);
    CHECK(CFNumberIsFloatType(half) && !CFNumberIsFloatType(big));
    CHECK(CFNumberGetType(big) == kCFNumberSInt64Type && CFNumberGetByteSize(big) == 8);
    CHECK_EQUAL(CFNumberCompare(minus, half, NULL), kCFCompareLessThan);
    CHECK_EQUAL(CFNumberCompare(kCFNumberPositiveInfinity, big, NULL), kCFCompareGreaterThan);
    CHECK(CFNumberGetValue(kCFNumberNaN, kCFNumberDoubleType, &wide) && isnan(wide));
    CHECK(kCFCoreFoundationVersionNumber > kCFCoreFoundationVersionNumber10_11);
    CHECK(CFBooleanGetValue(kCFBooleanTrue) && !CFBooleanGetValue(kCFBooleanFalse));
    CFRelease(big), CFRelease(half), CFRelease(minus);

    CHECK_EQUAL(CFSwapInt32BigToHost(1), ntohl(1));
    CHECK_EQUAL(OSSwapInt32(1), CFSwapInt32(1));
    CHECK_EQUAL(CFSwapInt32(0x01020304), 0x04030201);
    CHECK(memcmp(&(uint16_t){CFSwapInt16HostToBig(0x0102)}, "\1\2", 2) == 0);
    CHECK(memcmp(&(uint64_t){CFSwapInt64HostToLittle(0x0102)}, "\2\1\0\0\0\0\0\0", 8) == 0);
    CFSwappedFloat32 swapped = CFConvertFloatHostToSwapped(1);
    CHECK(memcmp(&swapped, "\x3f\x80\0\0", 4) == 0 && CFConvertFloat32SwappedToHost(swapped) == 1);
}

static void count_call(void *memory, void *count) {
    ++*(int *)count;
}

static void data(void) {
    int freed = 0;
    CFAllocatorRef counter = CFAllocatorCreate(NULL, &(CFAllocatorContext){.info = &freed, .deallocate = count_call});
    static const UInt8 bytes[] = "abcabc";
    CFDataRef borrowed = CFDataCreateWithBytesNoCopy(NULL, bytes, 6, counter);
    CFRelease(counter);
    CHECK(CFDataGetBytePtr(borrowed) == bytes);
    CFMutableDataRef changed = CFDataCreateMutableCopy(NULL, 0, borrowed);
    CFDataRef sought = CFDataCreate(NULL, (const UInt8 *)"bc", 2);
    CHECK_RANGE(CFDataFind(borrowed, sought, CFRangeMake(0, 6), kCFDataSearchBackwards), 4, 2);
    CHECK_RANGE(CFDataFind(borrowed, sought, CFRangeMake(0, 6), kCFDataSearchAnchored), kCFNotFound, 0);
    CHECK_EQUAL(freed, 0);
    CFRelease(borrowed);
    CHECK_EQUAL(freed, 1);

    CFDataDeleteBytes(changed, CFRangeMake(0, 2));
    CFDataReplaceBytes(changed, CFRangeMake(1, 1), (const UInt8 *)"XYZ", 3);
    CFDataAppendBytes(changed, (const UInt8 *)"!", 1);
    CFDataIncreaseLength(changed, 1);
    CHECK_STRING((char *)CFDataGetMutableBytePtr(changed), "cXYZbc!");
    CFRelease(changed), CFRelease(sought);

    char *memory = CFAllocatorReallocate(NULL, strcpy(CFAllocatorAllocate(NULL, 2, 0), "a"), 4096, 0);
    CHECK_STRING(memory, "a");
    CFAllocatorDeallocate(kCFAllocatorMalloc, memory);
    CHECK(!CFAllocatorAllocate(kCFAllocatorNull, 2, 0));
}

static void dates_and_identifiers(void) {
    time_t before = time(NULL);
    double now = CFAbsoluteTimeGetCurrent() + kCFAbsoluteTimeIntervalSince1970;
    CHECK(before <= now && now < time(NULL) + 2);
    CFDateRef first = CFDateCreate(NULL, 10), second = CFDateCreate(NULL, 12.5);
    CHECK(CFDateGetTimeIntervalSinceDate(second, first) == 2.5 && CFDateGetAbsoluteTime(first) == 10);
    CHECK_EQUAL(CFDateCompare(first, second, NULL), kCFCompareLessThan);
    CFRelease(first), CFRelease(second);

    CFUUIDRef known = CFUUIDCreateFromString(NULL, CFSTR("68753a44-4d6f-1226-9c60-0050e4c00067"));
    CFUUIDRef same = CFUUIDCreateFromUUIDBytes(NULL, CFUUIDGetUUIDBytes(known)), fresh = CFUUIDCreate(NULL);
    CHECK(CFUUIDGetUUIDBytes(known).byte15 == 0x67 && CFEqual(known, same) && !CFEqual(known, fresh));
    CHECK_OWNED(CFUUIDCreateString(NULL, same), "68753A44-4D6F-1226-9C60-0050E4C00067");
    CHECK(!CFUUIDCreateFromString(NULL, CFSTR("no")));
    CFRelease(known), CFRelease(same), CFRelease(fresh);
}

static void errors(void) {
    const void *keys[] = {kCFErrorLocalizedDescriptionKey, kCFErrorLocalizedFailureReasonKey};
    const void *values[] = {CFSTR("what"), CFSTR("why")};
    CFErrorRef error = CFErrorCreateWithUserInfoKeysAndValues(NULL, kCFErrorDomainPOSIX, 2, keys, values, 2);
    CHECK(CFErrorGetCode(error) == 2 && CFEqual(CFErrorGetDomain(error), kCFErrorDomainPOSIX));
    CHECK_OWNED(CFErrorCopyDescription(error), "what");
    CHECK_OWNED(CFErrorCopyFailureReason(error), "why");
    CHECK(!CFErrorCopyRecoverySuggestion(error));
    CFRelease(error);
    error = CFErrorCreate(NULL, CFSTR("Mine"), 1, NULL);
    CFDictionaryRef info = CFErrorCopyUserInfo(error);
    CHECK_EQUAL(CFDictionaryGetCount(info), 0);
    CFRelease(info), CFRelease(error);
}

static void urls(void) {
    CFURLRef url = CFURLCreateWithString(NULL, CFSTR("http://me:pw@example.test:81/a%20b/c.txt?q=%26%41#%42"), NULL);
    CHECK_OWNED(CFURLCopyScheme(url), "http");
    CHECK_OWNED(CFURLCopyUserName(url), "me");
    CHECK_OWNED(CFURLCopyHostName(url), "example.test");
    CHECK_EQUAL(CFURLGetPortNumber(url), 81);
    CHECK_OWNED(CFURLCopyPath(url), "/a%20b/c.txt");
    CHECK_OWNED(CFURLCopyPathExtension(url), "txt");
    CHECK_OWNED(CFURLCopyQueryString(url, NULL), "q=%26%41");
    CHECK_OWNED(CFURLCopyQueryString(url, CFSTR("&")), "q=%26A");
    CHECK_OWNED(CFURLCopyFragment(url, CFSTR("")), "B");
    CFURLRef relative = CFURLCreateWithString(NULL, CFSTR("/d?e#f"), url), absolute = CFURLCopyAbsoluteURL(relative);
    CHECK_TEXT(CFURLGetString(relative), "/d?e#f");
    CHECK_TEXT(CFURLGetString(absolute), "http://me:pw@example.test:81/d?e#f");
    CFRelease(absolute), CFRelease(relative), CFRelease(url);

    CFURLRef folder = CFURLCreateWithFileSystemPath(NULL, CFSTR("/no such"), kCFURLPOSIXPathStyle, true);
    CFURLRef file = CFURLCreateCopyAppendingPathComponent(NULL, folder, CFSTR("\u00e9"), false);
    CHECK(CFURLHasDirectoryPath(folder) && !CFURLHasDirectoryPath(file) && CFURLGetPortNumber(file) == -1);
    CHECK_OWNED(CFURLCopyFileSystemPath(folder, kCFURLPOSIXPathStyle), "/no such");
    char path[32];
    CHECK(CFURLGetFileSystemRepresentation(file, true, (UInt8 *)path, sizeof path));
    CHECK_STRING(path, "/no such/\u00e9");
    CHECK(!CFURLGetFileSystemRepresentation(file, true, (UInt8 *)path, 4) && !CFURLCopyPathExtension(file));
    CFRelease(file), CFRelease(folder);

    CFStringRef text = CFSTR("a b&[\u00e9]/%\U0001F600");
    CFStringRef escaped = CFURLCreateStringByAddingPercentEscapes(NULL, text, CFSTR("[]"), CFSTR("&"), kCFStringEncodingUTF8);
    CHECK_TEXT(escaped, "a%20b%26[%C3%A9]/%25%F0%9F%98%80");
    CHECK_OWNED(CFURLCreateStringByReplacingPercentEscapes(NULL, escaped, CFSTR("")), "a b&[\u00e9]/%\U0001F600");
    CHECK(!CFURLCreateStringByAddingPercentEscapes(NULL, text, NULL, NULL, kCFStringEncodingASCII));
    CHECK(!CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("%4"), CFSTR("")));
    CHECK(!CFURLCreateStringByReplacingPercentEscapes(NULL, CFSTR("%ff"), CFSTR("")));
    CFRelease(escaped);
}

static const char settings[] = "<?xml version=\"1.0\"?><plist version=\"1.0\"><dict><key>on</key><true/>"
                               "<key>CFBundleIdentifier</key><string>test.kit</string>"
                               "<key>list</key><array><string>a</string></array></dict></plist>";

static void property_lists(void) {
    CFDataRef xml = CFDataCreate(NULL, (const UInt8 *)settings, strlen(settings));
    CFPropertyListFormat format;
    CFPropertyListRef list = CFPropertyListCreateWithData(NULL, xml, kCFPropertyListImmutable, &format, NULL);
    CHECK(format == kCFPropertyListXMLFormat_v1_0 && CFDictionaryGetValue(list, CFSTR("on")) == kCFBooleanTrue);
    CFDataRef binary = CFPropertyListCreateData(NULL, list, kCFPropertyListBinaryFormat_v1_0, 0, NULL);
    CFPropertyListRef back = CFPropertyListCreateWithData(NULL, binary, 0, &format, NULL);
    CHECK(format == kCFPropertyListBinaryFormat_v1_0 && CFEqual(list, back));

    CFPropertyListRef copy = CFPropertyListCreateDeepCopy(NULL, list, kCFPropertyListMutableContainersAndLeaves);
    CFMutableArrayRef inner = (CFMutableArrayRef)CFDictionaryGetValue(copy, CFSTR("list"));
    CFStringAppend((CFMutableStringRef)CFArrayGetValueAtIndex(inner, 0), CFSTR("b"));
    CHECK(CFEqual(list, back) && !CFEqual(list, copy) && CFPropertyListIsValid(copy, format));
    CFArrayAppendValue(inner, kCFNull);
    CFErrorRef error = NULL;
    CHECK(!CFPropertyListIsValid(copy, format) && !CFPropertyListCreateData(NULL, copy, format, 0, &error));
    CFRelease(error);

    CFDataRef cut = CFDataCreate(NULL, (const UInt8 *)"{ a = (", 7);
    error = NULL;
    CHECK(!CFPropertyListCreateWithData(NULL, cut, 0, NULL, &error));
    CFRelease(error), CFRelease(cut), CFRelease(copy), CFRelease(back), CFRelease(binary), CFRelease(list), CFRelease(xml);
}

static void bundles(void) {
    mkdir("Kit.bundle", 0777), mkdir("Kit.bundle/Resources", 0777);
    FILE *file = fopen("Kit.bundle/Resources/Info.plist", "w");
    fputs(settings, file), fclose(file);
    CFURLRef url = CFURLCreateFromFileSystemRepresentation(NULL, (const UInt8 *)"Kit.bundle", 10, true);
    CFBundleRef bundle = CFBundleCreate(NULL, url);
    CHECK_TEXT(CFBundleGetIdentifier(bundle), "test.kit");
    CHECK(CFBundleGetBundleWithIdentifier(CFSTR("test.kit")) == bundle && bundle != CFBundleGetMainBundle());
    CHECK(CFBundleGetValueForInfoDictionaryKey(bundle, CFSTR("on")) == kCFBooleanTrue);
    CFURLRef resource = CFBundleCopyResourceURL(bundle, CFSTR("Info"), CFSTR("plist"), NULL);
    CHECK_OWNED(CFURLCopyLastPathComponent(resource), "Info.plist");
    CHECK(!CFBundleCopyResourceURL(bundle, CFSTR("absent"), NULL, NULL));
    CHECK_OWNED(CFCopyLocalizedString(CFSTR("untranslated"), ""), "untranslated");
    CFRelease(resource), CFRelease(bundle), CFRelease(url);
}

int main(void) {
    numbers();
    data();
    dates_and_identifiers();
    errors();
    urls();
    property_lists();
    bundles();
}
