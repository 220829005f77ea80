// Which image a class came from, which classes an image holds, and news of each image.
//! plugin: extra.m
#include <elf.h>
#include <objc/oxobjc.h>

#include "test.h"

@interface Local : Root
@end
@implementation Local
@end

static BOOL contains(const char **list, const char *wanted) {
    BOOL found = NO;
    for (const char **entry = list; entry && *entry; entry++)
        found |= strcmp(*entry, wanted) == 0;
    free(list);
    return found;
}

static int images_seen;

static void see_image(const struct mach_header *header) {
    CHECK(memcmp(header, ELFMAG, SELFMAG) == 0);
    images_seen++;
}

static objc_hook_getImageName previous;

static BOOL claim_local(Class cls, const char **path) {
    if (cls != [Local class])
        return previous(cls, path);
    *path = "elsewhere";
    return YES;
}

int main(void) {
    const char *program = class_getImageName([Local class]);
    CHECK(program && strstr(program, "images"));
    CHECK_STRING(class_getImageName(object_getClass([Local class])), program);
    CHECK(contains(objc_copyImageNames(NULL), program));
    CHECK(contains(objc_copyClassNamesForImage(program, NULL), "Local"));

    unsigned before, after, count = 9;
    free(objc_copyImageNames(&before));
    objc_addLoadImageFunc(see_image);
    CHECK_EQUAL(images_seen, before);

    load_plugin("extra");
    free(objc_copyImageNames(&after));
    CHECK_EQUAL(after, before + 1);
    CHECK_EQUAL(images_seen, after);

    const char *plugin = class_getImageName(objc_getClass("Extra"));
    CHECK(strstr(plugin, "extra.so"));
    CHECK(contains(objc_copyClassNamesForImage(plugin, &count), "Untouched"));
    CHECK_EQUAL(count, 2);
    CHECK_EQUAL(oxobjc_getClassState("Untouched") & OXOBJC_CLASS_REALIZED, 0);
    CHECK(!objc_copyClassNamesForImage("no such image", &count));
    CHECK_EQUAL(count, 0);

    Class made = objc_allocateClassPair([Root class], "Made", 0);
    objc_registerClassPair(made);
    CHECK(!class_getImageName(made) && !class_getImageName(Nil));

    objc_setHook_getImageName(claim_local, &previous);
    CHECK_STRING(class_getImageName([Local class]), "elsewhere");
    CHECK_STRING(class_getImageName(objc_getClass("Extra")), plugin);
}
