// A call reads little more than the type that it is asked about, so a walk over many costs their sum.
#include "test.h"

#include <sys/mman.h>
#include <unistd.h>

enum { READABLE = 128 << 10, LENGTH = 2 * READABLE };

@interface Empty : Root @end
@implementation Empty @end

int main(void) {
    char *text = mmap(NULL, LENGTH, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(text != MAP_FAILED);
    memset(text, 'i', LENGTH - 2);
    memcpy(text, "{Many=r{Pair=cq}", 16);
    text[LENGTH - 2] = '}';
    // A member that is longer than any first guess at a type's length.
    char *member = text + 6, *longer = text + 100;
    memcpy(longer, "{?=", 3);
    longer[1003] = '}';

    struct objc_struct_layout walk;
    objc_layout_structure(text, &walk);
    CHECK(mprotect(text + READABLE, LENGTH - READABLE, PROT_NONE) == 0);

    CHECK_EQUAL(objc_sizeof_type(member), 16);
    CHECK_EQUAL(objc_alignof_type(member), 8);
    CHECK_EQUAL(objc_sizeof_type(longer), 4000);
    CHECK(objc_skip_typespec(longer) == longer + 1004);
    CHECK(objc_skip_argspec(member) == member + 10);
    CHECK(objc_skip_type_qualifiers(member) == member + 1);
    CHECK(objc_skip_offset(member) == member);
    CHECK_EQUAL(objc_get_type_qualifiers(member), _F_CONST);

    for (unsigned index = 0, offset; index < 50; index++) {
        const char *type;
        CHECK(objc_layout_structure_next_member(&walk));
        objc_layout_structure_get_info(&walk, &offset, NULL, &type);
        CHECK_EQUAL(offset, index ? 12 + 4 * index : 0);
        CHECK(type == (index ? member + 9 + index : member));
    }

    // The runtime keeps a copy of a method's types, so the same is done to the middle of that.
    CHECK(mprotect(text, LENGTH, PROT_READ | PROT_WRITE) == 0);
    text[LENGTH - 2] = 'i';
    class_addMethod([Empty class], @selector(many), (IMP)main, member);
    Method method = class_getInstanceMethod([Empty class], @selector(many));
    size_t page = getpagesize();
    void *middle = (void *)(((size_t)method_getTypeEncoding(method) + READABLE) & -page);
    CHECK(mprotect(middle, page, PROT_NONE) == 0);
    char type[16];
    method_getReturnType(method, type, sizeof type);
    CHECK_STRING(type, "r{Pair=cq}");
    method_getArgumentType(method, 20, type, sizeof type);
    CHECK_STRING(type, "i");
    CHECK(mprotect(middle, page, PROT_READ | PROT_WRITE) == 0);
}
