// Checks a record's layout against sizeof, alignof and offsetof: as @encode writes it, as an ivar,
// where its fields and classes are named, and as a method's argument.
#pragma once

#include "record_types.h"

#define DEFINE_FOR(T)                               \
    @interface HolderOf##T : Root {                 \
      @public                                       \
        T held;                                     \
    }                                               \
    @end                                            \
    @implementation HolderOf##T                     \
    - (void)take:(T)record then:(short)last {}      \
    @end

static unsigned next_offset(struct objc_struct_layout *walk) {
    unsigned offset;
    CHECK(objc_layout_structure_next_member(walk));
    objc_layout_structure_get_info(walk, &offset, NULL, NULL);
    return offset;
}

static size_t first_nonzero_byte(const void *bytes) {
    size_t offset = 0;
    while (((const char *)bytes)[offset] == 0)
        offset++;
    return offset;
}

// The record's encodings: from @encode, as an ivar, and as an argument.
static const char *encoding_of(int way, const char *encoded, Class holder) {
    static char argument[1 << 16];
    if (way == 0)
        return encoded;
    if (way == 1)
        return ivar_getTypeEncoding(class_getInstanceVariable(holder, "held"));
    Method method = class_getInstanceMethod(holder, sel_registerName("take:then:"));
    CHECK_EQUAL(method_getNumberOfArguments(method), 4);
    method_getArgumentType(method, 3, argument, sizeof argument);
    CHECK_STRING(argument, "s");
    method_getArgumentType(method, 2, argument, sizeof argument);
    return argument;
}

static void check_whole(const char *encoding, struct objc_struct_layout *walk, size_t size,
                        size_t align) {
    unsigned walked_size, walked_align;
    CHECK(!objc_layout_structure_next_member(walk));
    objc_layout_finish_structure(walk, &walked_size, &walked_align);
    size_t read_size = objc_sizeof_type(encoding), read_align = objc_alignof_type(encoding);
    if (read_size != size || read_align != align)
        FAIL("%s has size %zu and alignment %zu, not %zu and %zu", encoding, size, align,
             read_size, read_align);
    CHECK_EQUAL(walked_size, size);
    CHECK_EQUAL(walked_align, align);
    CHECK_STRING(objc_skip_typespec(encoding), "");
}

#define NEXT(member) CHECK_EQUAL(next_offset(&walk), offsetof(Record, member))

#define NEXT_BIT_FIELD(member)            \
    memset(&record, 0, sizeof record);    \
    record.member = ~record.member;       \
    CHECK_EQUAL(next_offset(&walk), first_nonzero_byte(&record))

#define CHECK_RECORD(T, check_members)                                              \
    for (int way = 0; way < 3; way++) {                                             \
        typedef T Record;                                                           \
        Record record;                                                              \
        const char *encoding = encoding_of(way, @encode(T), [HolderOf##T class]);   \
        struct objc_struct_layout walk;                                             \
        objc_layout_structure(encoding, &walk);                                     \
        check_members;                                                              \
        check_whole(encoding, &walk, sizeof record, __alignof__(Record));           \
    }                                                                               \
    records_checked++;
