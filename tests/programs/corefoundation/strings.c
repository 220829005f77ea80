// Strings, from plain C with no autorelease pool.
//! needs: apple-foundation
#include "support/checks.h"

static const CFStringRef greeting = CFSTR("hello"), accented = CFSTR("h\u00e9llo \U0001F600");

static void constants(void) {
    CHECK_EQUAL(CFGetTypeID(greeting), CFStringGetTypeID());
    CHECK(CFRetain(greeting) == greeting);
    for (int i = 0; i < 3; i++)
        CFRelease(greeting);
    CHECK_STRING(CFStringGetCStringPtr(greeting, kCFStringEncodingUTF8), "hello");
    CHECK(!CFStringGetCStringPtr(greeting, kCFStringEncodingUTF16) && !CFStringGetCharactersPtr(greeting));
    CHECK(!CFStringGetCStringPtr(accented, kCFStringEncodingUTF8));
    CHECK_EQUAL(CFStringGetCharactersPtr(accented)[1], 0xe9);
    CHECK_EQUAL(CFStringGetLength(accented), 8);

    CFStringRef made = CFStringCreateWithCString(NULL, "h\u00e9llo \U0001F600", kCFStringEncodingUTF8);
    CHECK(CFEqual(made, accented) && CFEqual(accented, made) && CFHash(made) == CFHash(accented));
    CFRelease(made);
}

static void making(void) {
    CHECK_OWNED(CFStringCreateWithFormat(NULL, NULL, CFSTR("%@ %d %s"), greeting, 4, "x"), "hello 4 x");
    CHECK_OWNED(CFStringCreateWithSubstring(NULL, accented, CFRangeMake(1, 2)), "\u00e9l");
    CHECK_OWNED(CFStringCreateWithCharacters(NULL, (UniChar[]){'o', 'k'}, 2), "ok");
    CHECK_OWNED(CFStringCreateWithCString(NULL, "\x8e", kCFStringEncodingMacRoman), "\u00e9");
    CHECK_OWNED(CFStringCreateWithCStringNoCopy(NULL, strdup("heap"), kCFStringEncodingASCII, NULL), "heap");
    CHECK_OWNED(CFStringCreateWithCStringNoCopy(NULL, "static", kCFStringEncodingASCII, kCFAllocatorNull), "static");
    CHECK_OWNED(CFStringCreateWithBytes(NULL, (UInt8[]){0, 'a'}, 2, kCFStringEncodingUTF16, true), "a");
    CHECK_OWNED(CFStringCreateWithBytes(NULL, (UInt8[]){0xff, 0xfe, 'a', 0}, 4, kCFStringEncodingUTF16, true), "a");
    CHECK(!CFStringCreateWithCString(NULL, "\xff", kCFStringEncodingUTF8));
    CFArrayRef parts = CFStringCreateArrayBySeparatingStrings(NULL, CFSTR("a,b,,c"), CFSTR(","));
    CHECK_OWNED(CFStringCreateByCombiningStrings(NULL, parts, CFSTR("+")), "a+b++c");
    CFRelease(parts);
    CHECK_EQUAL(CFStringGetIntValue(CFSTR(" -42x")), -42);
    CHECK_EQUAL(CFStringGetIntValue(CFSTR("99999999999")), INT32_MAX);
    CHECK(CFStringGetDoubleValue(CFSTR("2.5")) == 2.5);
}

#define CHECK_BYTES(encoding, loss, room, units, expected)                                                  \
    do {                                                                                                    \
        UInt8 bytes[64];                                                                                    \
        CFIndex used;                                                                                       \
        CHECK_EQUAL(CFStringGetBytes(accented, ALL(accented), encoding, loss, false, bytes, room, &used), units); \
        CHECK_EQUAL(used, sizeof expected - 1);                                                             \
        CHECK(memcmp(bytes, expected, used) == 0);                                                          \
    } while (0)

static void bytes(void) {
    CHECK_BYTES(kCFStringEncodingUTF8, 0, 64, 8, "h\u00e9llo \U0001F600");
    CHECK_BYTES(kCFStringEncodingUTF8, 0, 10, 6, "h\u00e9llo ");
    CHECK_BYTES(kCFStringEncodingUTF8, 0, 2, 1, "h");
    CHECK_BYTES(kCFStringEncodingASCII, 0, 64, 1, "h");
    CHECK_BYTES(kCFStringEncodingASCII, '?', 64, 8, "h?llo ?");
    CHECK_BYTES(kCFStringEncodingISOLatin1, 0, 64, 6, "h\xe9llo ");
    CHECK_BYTES(kCFStringEncodingMacRoman, '?', 64, 8, "h\x8ello ?");
    CHECK_BYTES(kCFStringEncodingUTF16BE, 0, 5, 2, "\0h\0\xe9");
    CHECK_BYTES(kCFStringEncodingUTF32BE, 0, 4, 1, "\0\0\0h");

    char small[6];
    CHECK(CFStringGetCString(greeting, small, 6, kCFStringEncodingUTF8));
    CHECK(!CFStringGetCString(greeting, small, 5, kCFStringEncodingUTF8));
    CHECK(!CFStringGetCString(CFSTR("\u00e9"), small, 6, kCFStringEncodingASCII));

    // Pairs fall on every boundary at which a long string is read.
    CFMutableStringRef text = CFStringCreateMutableCopy(NULL, 0, CFSTR("x"));
    for (int i = 0; i < 3000; i++)
        CFStringAppend(text, CFSTR("\U0001F600"));
    CFIndex size;
    CHECK_EQUAL(CFStringGetBytes(text, ALL(text), kCFStringEncodingUTF8, 0, false, NULL, 0, &size), 6001);
    CHECK_EQUAL(size, 12001);
    CFStringEncoding whole[] = {kCFStringEncodingUTF8, kCFStringEncodingUTF16, kCFStringEncodingUTF16BE,
                                kCFStringEncodingUTF32, kCFStringEncodingUTF32LE, kCFStringEncodingGB_18030_2000};
    for (size_t i = 0; i < sizeof whole / sizeof *whole; i++) {
        CFDataRef data = CFStringCreateExternalRepresentation(NULL, text, whole[i], 0);
        CFStringRef back = data ? CFStringCreateFromExternalRepresentation(NULL, data, whole[i]) : NULL;
        if (!back || !CFEqual(back, text))
            FAIL("encoding %x does not come back", whole[i]);
        CFRelease(back);
        CFRelease(data);
    }
    CHECK(!CFStringCreateExternalRepresentation(NULL, text, kCFStringEncodingASCII, 0));

    CFStringInlineBuffer window;
    CFStringInitInlineBuffer(text, &window, CFRangeMake(1, 200));
    for (CFIndex i = 199; i >= 0; i--)
        CHECK_EQUAL(CFStringGetCharacterFromInlineBuffer(&window, i), i % 2 ? 0xde00 : 0xd83d);
    CHECK(!CFStringGetCharacterFromInlineBuffer(&window, 200) && !CFStringGetCharacterFromInlineBuffer(&window, -1));
    CHECK_EQUAL(CFStringGetLongCharacterForSurrogatePair(0xd83d, 0xde00), 0x1f600);
    CFRelease(text);
}

static void encodings(void) {
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("UTF-8")), kCFStringEncodingUTF8);
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("latin1")), kCFStringEncodingISOLatin1);
    CHECK_EQUAL(CFStringConvertIANACharSetNameToEncoding(CFSTR("nonsense")), kCFStringEncodingInvalidId);
    CHECK_TEXT(CFStringConvertEncodingToIANACharSetName(CFStringConvertNSStringEncodingToEncoding(4)), "utf-8");
    CHECK_EQUAL(CFStringConvertEncodingToNSStringEncoding(kCFStringEncodingGB_18030_2000), 0x80000632);
    CHECK(CFStringIsEncodingAvailable(kCFStringEncodingKOI8_R) && !CFStringIsEncodingAvailable(0x7777));
    int count = 0;
    for (const CFStringEncoding *each = CFStringGetListOfAvailableEncodings(); *each != kCFStringEncodingInvalidId; each++) {
        CFDataRef data = CFStringCreateExternalRepresentation(NULL, greeting, *each, 0);
        if (!data)
            FAIL("%s cannot be written", text_of(CFStringGetNameOfEncoding(*each)));
        CHECK_OWNED(CFStringCreateFromExternalRepresentation(NULL, data, *each), "hello");
        CFRelease(data);
        count++;
    }
    CHECK(count > 20);
    CFDataRef shifting = CFStringCreateExternalRepresentation(NULL, CFSTR("\u65e5a\u672c"), kCFStringEncodingISO_2022_JP, 0);
    CHECK_OWNED(CFStringCreateFromExternalRepresentation(NULL, shifting, kCFStringEncodingISO_2022_JP), "\u65e5a\u672c");
    CFRelease(shifting);
    CHECK_EQUAL(CFStringGetMaximumSizeForEncoding(5, kCFStringEncodingUTF8), 15);
}

static void searching(void) {
    CHECK_EQUAL(CFStringCompare(CFSTR("a"), CFSTR("B"), 0), kCFCompareGreaterThan);
    CHECK_EQUAL(CFStringCompare(CFSTR("a"), CFSTR("B"), kCFCompareCaseInsensitive), kCFCompareLessThan);
    CHECK_EQUAL(CFStringCompare(CFSTR("v9"), CFSTR("v10"), kCFCompareNumerically), kCFCompareLessThan);
    CHECK_EQUAL(CFStringCompare(CFSTR("a"), CFSTR("B"), kCFCompareLocalized | kCFCompareCaseInsensitive), -1);
    CHECK(CFStringCompare(CFSTR("\u00e9"), CFSTR("e\u0301"), 0) != kCFCompareEqualTo);
    CHECK_EQUAL(CFStringCompare(CFSTR("\u00e9"), CFSTR("e\u0301"), kCFCompareNonliteral), kCFCompareEqualTo);
    CHECK(CFStringHasPrefix(greeting, CFSTR("he")) && !CFStringHasPrefix(greeting, CFSTR("el")));
    CHECK(CFStringHasSuffix(greeting, CFSTR("lo")) && !CFStringHasSuffix(greeting, CFSTR("ll")));
    CHECK_RANGE(CFStringFind(greeting, CFSTR("L"), kCFCompareCaseInsensitive | kCFCompareBackwards), 3, 1);
    CHECK_RANGE(CFStringFind(greeting, CFSTR("z"), 0), kCFNotFound, 0);
    CFRange found;
    CFCharacterSetRef spaces = CFCharacterSetGetPredefined(kCFCharacterSetWhitespace);
    CHECK(CFStringFindCharacterFromSet(accented, spaces, ALL(accented), 0, &found));
    CHECK_RANGE(found, 5, 1);
    CHECK(!CFStringFindCharacterFromSet(accented, spaces, ALL(accented), kCFCompareAnchored, NULL));
    CHECK_RANGE(CFStringGetRangeOfComposedCharactersAtIndex(CFSTR("ae\u0301"), 2), 1, 2);
}

static void changing(void) {
    CFMutableStringRef text = CFStringCreateMutable(NULL, 0);
    CFStringAppendCString(text, " one", kCFStringEncodingUTF8);
    CFStringAppendFormat(text, NULL, CFSTR(" %d\n"), 2);
    CFStringTrimWhitespace(text);
    CFStringInsert(text, 0, CFSTR("--"));
    CFStringPad(text, CFSTR("-"), 10, 0);
    CHECK_TEXT(text, "--one 2---");
    CFStringTrim(text, CFSTR("--"));
    CHECK_TEXT(text, "one 2-");
    CFStringPad(text, NULL, 5, 0);
    CHECK_EQUAL(CFStringFindAndReplace(text, CFSTR("2"), CFSTR("in stra\u00dfe"), ALL(text), 0), 1);
    CFStringCapitalize(text, NULL);
    CHECK_TEXT(text, "One In Stra\u00dfe");
    CFLocaleRef turkish = CFLocaleCreate(NULL, CFSTR("tr_TR"));
    CFStringLowercase(text, turkish);
    CFRelease(turkish);
    CHECK_TEXT(text, "one \u0131n stra\u00dfe");
    CFStringUppercase(text, NULL);
    CFStringDelete(text, CFRangeMake(0, 4));
    CHECK_TEXT(text, "IN STRASSE");

    CFStringReplaceAll(text, CFSTR("<\u4e2d\u6587>"));
    CFRange part = {1, 2};
    CHECK(CFStringTransform(text, &part, kCFStringTransformMandarinLatin, false));
    CHECK_TEXT(text, "<zh\u014dng w\u00e9n>");
    CHECK_RANGE(part, 1, 9);
    CFStringNormalize(text, kCFStringNormalizationFormD);
    CHECK_EQUAL(CFStringGetLength(text), 13);
    CHECK(CFStringTransform(text, NULL, kCFStringTransformStripDiacritics, false));
    CHECK_TEXT(text, "<zhong wen>");
    CHECK(!CFStringTransform(text, NULL, CFSTR("Nothing-Known"), false));
    CFStringReplaceAll(text, CFSTR("a\u00e9\u00e9\u00e9\u00e9\u00e9\u00e9"));
    CHECK(CFStringTransform(text, NULL, kCFStringTransformToXMLHex, false));
    CHECK_TEXT(text, "a&#xE9;&#xE9;&#xE9;&#xE9;&#xE9;&#xE9;");
    CHECK(CFStringTransform(text, NULL, kCFStringTransformToXMLHex, true));
    CHECK_EQUAL(CFStringGetLength(text), 7);
    CFRelease(text);
}

static void character_sets(void) {
    CFMutableCharacterSetRef set = CFCharacterSetCreateMutable(NULL);
    CFCharacterSetAddCharactersInRange(set, CFRangeMake('a', 26));
    CFCharacterSetRemoveCharactersInString(set, CFSTR("q"));
    CFCharacterSetUnion(set, CFCharacterSetGetPredefined(kCFCharacterSetDecimalDigit));
    CHECK(CFCharacterSetIsCharacterMember(set, 'z') && CFCharacterSetIsLongCharacterMember(set, '7'));
    CHECK(CFCharacterSetIsSupersetOfSet(CFCharacterSetGetPredefined(kCFCharacterSetAlphaNumeric), set));
    CFCharacterSetRef others = CFCharacterSetCreateInvertedSet(NULL, set);
    CHECK(CFCharacterSetIsCharacterMember(others, 'q') && !CFCharacterSetIsCharacterMember(others, 'z'));
    CFRelease(others);
    CFRelease(set);
}

int main(void) {
    constants();
    making();
    bytes();
    encodings();
    searching();
    changing();
    character_sets();
}
