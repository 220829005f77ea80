// The variations on public calls that <objc/objc-internal.h> declares.
//! needs: apple
#include <objc/objc-internal.h>

#include "test.h"

@interface Thing : NSObject
@end
@implementation Thing
- (int)old { return 0; }
@end

@interface Thing (Added)
- (int)added;
@end

static int one(id self, SEL _cmd) { return 1; }
static int two(id self, SEL _cmd) { return 2; }

static void methods_in_bulk(Thing *thing) {
    SEL selectors[] = {@selector(old), @selector(added)};
    const char *types[] = {"i@:", "i@:"};
    uint32_t count;
    IMP ones[] = {(IMP)one, (IMP)one}, twos[] = {(IMP)two, (IMP)two};
    SEL *refused = class_addMethodsBulk([Thing class], selectors, ones, types, 2, &count);
    CHECK(count == 1 && refused[0] == @selector(old) && !refused[1]);
    free(refused);
    CHECK([thing old] == 0 && [thing added] == 1);

    class_replaceMethodsBulk([Thing class], selectors, twos, types, 2);
    CHECK_EQUAL([thing old], 2);
    CHECK(object_getMethodImplementation(thing, @selector(added)) == (IMP)two);
}

int main(void) {
    id things[4] = {nil};
    CHECK_EQUAL(class_createInstances([Thing class], 0, things, 3), 3);
    CHECK([things[2] isKindOfClass:[Thing class]] && things[0] != things[1] && !things[3]);
    methods_in_bulk(things[0]);
    for (int i = 0; i < 3; i++)
        [things[i] release];

    CHECK(!sel_lookUpByName("neverSeen"));
    CHECK(sel_lookUpByName("old") == @selector(old));
    CHECK(gdb_class_getClass([Thing class]) == [Thing class]);

    unsigned count;
    Class *classes = objc_copyClassesForImage(class_getImageName([Thing class]), &count);
    CHECK(count == 1 && classes[0] == [Thing class]);
    free(classes);
}
