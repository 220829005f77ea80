// What debuggers and memory tools ask.
#define _GNU_SOURCE
#include <objc/objc-internal.h>
#include <objc/oxobjc.h>

#include "test.h"

@interface Used : Root
@end
@implementation Used
@end

@interface Unused : Root
@end
@implementation Unused
@end

static int times_listed_as_realized(const char *name) {
    unsigned count, times = 0;
    Class *classes = objc_copyRealizedClassList(&count);
    while (count--)
        times += strcmp(class_getName(classes[count]), name) == 0;
    free(classes);
    return times;
}

static void realized_classes(void) {
    CHECK_EQUAL(times_listed_as_realized("Used"), 1);
    CHECK_EQUAL(times_listed_as_realized("Unused"), 0);
    CHECK(!(oxobjc_getClassState("Unused") & OXOBJC_CLASS_REALIZED));
    Class made = objc_allocateClassPair([Used class], "Made", 0);
    CHECK_EQUAL(times_listed_as_realized("Made"), 0);
    objc_registerClassPair(made);
    CHECK_EQUAL(times_listed_as_realized("Made"), 1);
}

static void classes_by_header(void) {
    Dl_info image;
    CHECK(dladdr((void *)classes_by_header, &image));
    unsigned count, found = 0;
    const char **names = objc_copyClassNamesForImageHeader(image.dli_fbase, &count);
    while (count--) {
        CHECK(strcmp(names[count], "Protocol") != 0);
        found += !strcmp(names[count], "Used") || !strcmp(names[count], "Unused");
    }
    free(names);
    CHECK_EQUAL(found, 2);
    CHECK(!objc_copyClassNamesForImageHeader(NULL, &count) && count == 0);
}

int main(void) {
    id object = [Used new];
    CHECK(gdb_object_getClass(object) == [Used class] && !gdb_object_getClass(nil));
    CHECK_STRING(class_getName(_objc_getFreedObjectClass()), "_OXFreedObject");
    realized_classes();
    classes_by_header();

    void *outer = objc_autoreleasePoolPush();
    objc_autorelease(object);
    objc_autoreleasePoolPush();
    objc_retainAutoreleaseReturnValue(object);
    _objc_autoreleasePoolPrint();
    objc_autoreleasePoolPop(outer);
    return 0;
}
