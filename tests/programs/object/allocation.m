// Instances are zeroed, aligned to 16 bytes and as large as was asked, even in reused memory.
#include "test.h"

@interface Record : Root {
@public
    long fields[3];
}
@end
@implementation Record @end

int main(void) {
    Class cls = [Record class];
    CHECK_EQUAL(class_getInstanceSize(cls), 4 * sizeof(long));
    for (size_t extra = 0; extra < 100000; extra = extra * 5 / 4 + 1) {
        for (int round = 0; round < 2; round++) {
            Record *record = class_createInstance(cls, extra);
            CHECK(object_getClass(record) == cls);
            CHECK_EQUAL((uintptr_t)record % 16, 0);
            CHECK(object_getIndexedIvars(record) == &record->fields[3]);
            char *bytes = (char *)record + sizeof(Class);
            size_t size = sizeof record->fields + extra;
            for (size_t i = 0; i < size; i++)
                CHECK(bytes[i] == 0);
            memset(bytes, 0xff, size);

            Record *copy = object_copy(record, extra);
            CHECK(copy != record && memcmp(copy, record, sizeof(Class) + size) == 0);
            CHECK(object_dispose(copy) == nil && object_dispose(record) == nil);
        }
    }
    CHECK(class_createInstance(Nil, 0) == nil);
    CHECK(object_dispose(nil) == nil);
}
