// Collections with the usual callbacks, with none, and with a program's own. Each is still Foundation's class.
//! needs: apple-foundation
#include "support/checks.h"
#include "tracked.h"

#define INT(number) ((const void *)(long)(number))

// Callbacks that own copies of C strings.
static int copies;

static const void *copy_text(CFAllocatorRef allocator, const void *text) {
    copies++;
    return strdup(text);
}

static void free_text(CFAllocatorRef allocator, const void *text) {
    copies--;
    free((void *)text);
}

static CFStringRef describe_text(const void *text) {
    return CFStringCreateWithCString(NULL, text, kCFStringEncodingUTF8);
}

static Boolean same_text(const void *first, const void *second) {
    return strcasecmp(first, second) == 0;
}

static CFHashCode hash_text(const void *text) {
    return strlen(text);
}

#define FOR_TEXT 0, copy_text, free_text, describe_text, same_text

static CFComparisonResult compare_integers(const void *first, const void *second, void *context) {
    return (first > second) - (first < second);
}

static void add_value(const void *value, void *sum) {
    *(long *)sum += (long)value;
}

static void add_product(const void *key, const void *value, void *sum) {
    *(long *)sum += (long)key * (long)value;
}

static void arrays_of_integers(void) {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, NULL);
    for (int i = 0; i < 200000; i++)
        CFArrayAppendValue(array, INT(i % 10));
    CFArrayReplaceValues(array, CFRangeMake(5, 199995), (const void *[]){INT(3), INT(9)}, 2);
    CFArrayExchangeValuesAtIndices(array, 0, 6);
    CFArraySetValueAtIndex(array, 7, INT(7));
    CFRange all = {0, 8};
    CHECK_EQUAL(CFArrayGetCount(array), 8);
    CHECK_EQUAL(CFArrayGetFirstIndexOfValue(array, all, INT(3)), 3);
    CHECK_EQUAL(CFArrayGetLastIndexOfValue(array, all, INT(3)), 5);
    CHECK_EQUAL(CFArrayGetCountOfValue(array, all, INT(3)), 2);
    CHECK(CFArrayContainsValue(array, all, NULL) && !CFArrayContainsValue(array, all, INT(8)));
    CFArraySortValues(array, all, compare_integers, NULL);
    CFArrayRef sorted =
        CFArrayCreate(NULL, (const void *[]){NULL, INT(1), INT(2), INT(3), INT(3), INT(4), INT(7), INT(9)}, 8, NULL);
    CHECK(CFEqual(array, sorted));
    CHECK_EQUAL(CFArrayBSearchValues(array, all, INT(5), compare_integers, NULL), 6);
    long sum = 0;
    CFArrayApplyFunction(array, CFRangeMake(6, 2), add_value, &sum);
    CHECK_EQUAL(sum, 16);
    CFArrayRemoveValueAtIndex(array, 0);
    CHECK(!CFEqual(array, sorted) && strstr(text_of(array), "0x9"));
    @try {
        CFArrayGetValueAtIndex(array, 7);
        FAIL("no exception");
    } @catch (NSException *exception) {
        CHECK([exception.name isEqual:NSRangeException]);
    }
    CFRelease(sorted), CFRelease(array);
}

static void arrays_of_objects(void) {
    NSMutableArray *unretained = (id)CFArrayCreateMutable(NULL, 0, &(CFArrayCallBacks){.equal = CFEqual});
    Tracked *object = [Tracked new];
    [unretained addObject:object];
    [unretained addObjectsFromArray:@[ @"b", @"a" ]];
    CHECK(object.retainCount == 1 && unretained[0] == object && [unretained containsObject:@"a"]);
    [unretained removeObject:object];
    [unretained sortUsingSelector:@selector(compare:)];
    CHECK_TEXT([unretained componentsJoinedByString:@""], "ab");
    CHECK([unretained isEqual:(@[ @"a", @"b" ])] && [(@[ @"a", @"b" ]) isEqual:unretained]);
    [unretained release];

    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &kCFTypeArrayCallBacks);
    CFArrayAppendValue(array, object);
    [object release];
    CFArrayAppendArray(array, (CFArrayRef) @[ @"z", @"c", @"B", @"a" ], CFRangeMake(1, 3));
    CFArraySortValues(array, CFRangeMake(1, 3), (CFComparatorFunction)CFStringCompare, (void *)kCFCompareCaseInsensitive);
    CHECK_EQUAL(living(), 1);
    @autoreleasepool {
        CFArrayReplaceValues(array, CFRangeMake(0, 1), (const void *[]){@"1", @"2"}, 2);
    }
    CHECK_EQUAL(living(), 0);
    CHECK_TEXT([(id)array componentsJoinedByString:@""], "12aBc");
    CFRelease(array);
}

static void arrays_of_text(void) {
    CFMutableArrayRef array = CFArrayCreateMutable(NULL, 0, &(CFArrayCallBacks){FOR_TEXT});
    CFArrayAppendValue(array, "one");
    CFArrayInsertValueAtIndex(array, 0, "two");
    CFArraySetValueAtIndex(array, 0, CFArrayGetValueAtIndex(array, 0));
    CFArrayRef copy = CFArrayCreateCopy(NULL, array);
    CHECK_EQUAL(copies, 4);
    CFArrayRemoveAllValues(array);
    CHECK_EQUAL(CFArrayGetFirstIndexOfValue(copy, CFRangeMake(0, 2), "ONE"), 1);
    CHECK_TEXT(copy, "(\n    two,\n    one\n)");
    CFRelease(copy), CFRelease(array);
    CHECK_EQUAL(copies, 0);
}

static void dictionaries_of_integers(void) {
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(NULL, 0, NULL, NULL);
    for (int i = -1; i < 100000; i++)
        CFDictionarySetValue(dictionary, INT(i), INT(i % 2));
    const void *value = INT(9);
    CHECK(CFDictionaryGetValueIfPresent(dictionary, NULL, &value) && !value);
    CHECK(CFDictionaryContainsKey(dictionary, INT(-1)) && !CFDictionaryContainsKey(dictionary, INT(-2)));
    CHECK_EQUAL(CFDictionaryGetCountOfValue(dictionary, NULL), 50000);
    CFDictionaryRef copy = CFDictionaryCreateCopy(NULL, dictionary);
    CHECK(CFEqual(copy, dictionary));
    CFDictionaryRemoveAllValues(dictionary);
    long sum = 0;
    CFDictionaryApplyFunction(copy, add_product, &sum);
    CHECK_EQUAL(sum, 50000L * 50000 + 1);
    CHECK_EQUAL([(id)copy count], 100001);
    CFRelease(copy), CFRelease(dictionary);
}

static void add_replace_and_set(CFMutableDictionaryRef dictionary) {
    CFDictionaryReplaceValue(dictionary, @"a", @1);
    CHECK_EQUAL(CFDictionaryGetCount(dictionary), 0);
    CFDictionaryAddValue(dictionary, @"a", @2);
    CFDictionaryAddValue(dictionary, @"a", @3);
    CFDictionarySetValue(dictionary, @"b", @4);
    CFDictionaryReplaceValue(dictionary, @"b", @5);
    NSDictionary *expected = @{@"a" : @2, @"b" : @5};
    CHECK(CFEqual(dictionary, expected) && CFEqual(expected, dictionary) && CFDictionaryContainsValue(dictionary, @5));
    CHECK([[(id)dictionary description] isEqual:expected.description]);
    CHECK([[NSJSONSerialization JSONObjectWithData:[NSJSONSerialization dataWithJSONObject:(id)dictionary options:0 error:NULL]
                                           options:0
                                             error:NULL] isEqual:expected]);
    CHECK([[NSKeyedUnarchiver unarchiveObjectWithData:[NSKeyedArchiver archivedDataWithRootObject:(id)dictionary]] isEqual:expected]);
    CFDictionaryRemoveValue(dictionary, @"a");
    const void *key, *value;
    CFDictionaryGetKeysAndValues(dictionary, &key, &value);
    CHECK(CFEqual(key, @"b") && CFEqual(value, @5));
}

static CFMutableDictionaryRef new_dictionary(void) {
    return CFDictionaryCreateMutable(NULL, 0, &kCFTypeDictionaryKeyCallBacks, &kCFTypeDictionaryValueCallBacks);
}

static void dictionaries_of_objects(void) {
    add_replace_and_set((CFMutableDictionaryRef)[NSMutableDictionary dictionary]);
    add_replace_and_set((CFMutableDictionaryRef)CFAutorelease(new_dictionary()));

    @autoreleasepool {
        // The function retains a key, even one that cannot be copied. The method copies it.
        CFMutableDictionaryRef dictionary = new_dictionary();
        Tracked *key = [[Tracked new] autorelease];
        CFDictionarySetValue(dictionary, key, [[Tracked new] autorelease]);
        NSMutableString *name = [NSMutableString stringWithString:@"name"];
        ((NSMutableDictionary *)dictionary)[name] = @1;
        [name appendString:@"s"];
        CHECK(CFDictionaryContainsKey(dictionary, @"name"));
        int found = 0;
        for (id each in (id)dictionary)
            found += each == key;
        NSEnumerator *keys = [(id)dictionary keyEnumerator];
        CFRelease(dictionary);
        CHECK(found == 1 && [keys.allObjects containsObject:@"name"]);
    }
    CHECK_EQUAL(living(), 0);
}

static void dictionaries_of_text(void) {
    CFMutableDictionaryRef dictionary = CFDictionaryCreateMutable(
        NULL, 0, &(CFDictionaryKeyCallBacks){FOR_TEXT, hash_text}, &(CFDictionaryValueCallBacks){FOR_TEXT});
    CFDictionarySetValue(dictionary, "key", "one");
    CFDictionarySetValue(dictionary, "KEY", "two");
    CFDictionarySetValue(dictionary, "kez", "three");
    CFDictionarySetValue(dictionary, "key", CFDictionaryGetValue(dictionary, "key"));
    CHECK_EQUAL(copies, 4);
    CFDictionaryRemoveValue(dictionary, "Kez");
    CHECK_TEXT(dictionary, "{\n    key = two;\n}");
    CFRelease(dictionary);
    CHECK_EQUAL(copies, 0);
}

static void sets(void) {
    CFMutableSetRef texts = CFSetCreateMutable(NULL, 0, &(CFSetCallBacks){FOR_TEXT, hash_text});
    CFSetAddValue(texts, "one");
    CFSetAddValue(texts, "One");
    CHECK_STRING(CFSetGetValue(texts, "ONE"), "one");
    CFSetReplaceValue(texts, "oNe");
    CFSetReplaceValue(texts, "two");
    CHECK_TEXT(texts, "(\n    oNe\n)");
    CFRelease(texts);
    CHECK_EQUAL(copies, 0);

    CFSetRef integers = CFSetCreate(NULL, (const void *[]){NULL, INT(4), INT(5), INT(4)}, 4, NULL);
    CFMutableSetRef copy = CFSetCreateMutableCopy(NULL, 0, integers);
    CHECK(CFSetGetCount(copy) == 3 && CFSetContainsValue(copy, NULL) && CFEqual(copy, integers));
    CFSetRemoveValue(copy, INT(4));
    long sum = 0;
    CFSetApplyFunction(copy, add_value, &sum);
    CHECK(sum == 5 && !CFEqual(copy, integers));
    CFRelease(copy), CFRelease(integers);

    CFMutableSetRef objects = CFSetCreateMutable(NULL, 0, &kCFTypeSetCallBacks);
    NSString *first = [NSMutableString stringWithString:@"a"], *second = [NSMutableString stringWithString:@"a"];
    CFSetAddValue(objects, first);
    CFSetAddValue(objects, second);
    CHECK(CFSetGetValue(objects, @"a") == first);
    CFSetSetValue(objects, second);
    CHECK(CFSetGetValue(objects, @"a") == second);

    NSMutableSet *unretained = (id)CFSetCreateMutable(NULL, 0, &(CFSetCallBacks){.equal = CFEqual, .hash = CFHash});
    [unretained addObject:first];
    CHECK(first.retainCount == 1 && [unretained isEqual:(id)objects] && unretained.anyObject == first);
    [unretained release];
    CFRelease(objects);
}

static void heaps(void) {
    CFBinaryHeapRef heap = CFBinaryHeapCreate(NULL, 0, &(CFBinaryHeapCallBacks){.compare = compare_integers}, NULL);
    for (int i = 0; i < 1000; i++)
        CFBinaryHeapAddValue(heap, INT(i * 337 % 1000));
    const void *sorted[1000], *least;
    CFBinaryHeapGetValues(heap, sorted);
    CFBinaryHeapRef copy = CFBinaryHeapCreateCopy(NULL, 0, heap);
    CFBinaryHeapAddValue(copy, INT(7));
    CHECK(CFBinaryHeapGetCountOfValue(copy, INT(7)) == 2 && CFBinaryHeapGetCountOfValue(heap, INT(7)) == 1);
    CHECK(!CFBinaryHeapContainsValue(copy, INT(1000)));
    CFRelease(copy);
    for (int i = 0; i < 1000; i++) {
        CHECK(CFBinaryHeapGetMinimumIfPresent(heap, &least) && least == INT(i) && sorted[i] == least);
        CFBinaryHeapRemoveMinimumValue(heap);
    }
    CHECK(!CFBinaryHeapGetMinimumIfPresent(heap, &least));
    CFRelease(heap);
}

int main(void) {
    @autoreleasepool {
        arrays_of_integers();
        arrays_of_objects();
        arrays_of_text();
        dictionaries_of_integers();
        dictionaries_of_objects();
        dictionaries_of_text();
        sets();
        heaps();
    }
}
