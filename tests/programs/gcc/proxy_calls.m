// The calls with which GNUstep Base takes a message apart, as it does to send one elsewhere.
//! needs: gcc
#include "test.h"

BOOL __objc_responds_to(id, SEL);

struct Sample {
    signed char tag;
    double value;
};

@interface Server : Root @end
@implementation Server
- (oneway void)take:(in struct Sample *)sample count:(signed char)count {}
@end

int main(void) {
    id server = [Server new];
    SEL take = @selector(take:count:);
    CHECK(__objc_responds_to(server, take) && !__objc_responds_to(server, @selector(give)));

    const char *result = method_getTypeEncoding(class_getInstanceMethod([Server class], take));
    CHECK_EQUAL(objc_get_type_qualifiers(result), _F_ONEWAY);
    const char *sample = objc_skip_argspec(objc_skip_argspec(objc_skip_argspec(result)));
    CHECK_EQUAL(objc_get_type_qualifiers(sample), _F_IN);
    CHECK_STRING(objc_skip_typespec(sample), "16c24");
    CHECK_EQUAL(objc_promoted_size(objc_skip_argspec(sample)), sizeof(void *));

    const char *pointee = objc_skip_type_qualifiers(sample) + 1;
    CHECK_EQUAL(objc_alignof_type(pointee), _Alignof(struct Sample));
    CHECK_EQUAL(objc_sizeof_type(pointee), sizeof(struct Sample));

    struct Sample *copy = objc_malloc(objc_sizeof_type(pointee));
    *copy = (struct Sample){'t', 1.5};
    struct objc_struct_layout layout;
    objc_layout_structure(pointee, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        unsigned offset, alignment;
        const char *type;
        objc_layout_structure_get_info(&layout, &offset, &alignment, &type);
        char *member = (char *)copy + offset;
        say("%c at %u is %g", *type, offset, *type == 'd' ? *(double *)member : *member);
    }
    objc_free(copy);
    [server release];
}
