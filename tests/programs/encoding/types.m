// The functions of <objc/encoding.h>, on the cases that tests/layouts does not generate.
#include "test.h"
#include <objc/encoding.h>

static void sizes(void) {
    CHECK_EQUAL(objc_sizeof_type(@encode(long double)), sizeof(long double));
    CHECK_EQUAL(objc_alignof_type(@encode(_Complex float)), __alignof__(_Complex float));
    CHECK_EQUAL(objc_aligned_size(@encode(short[3])), sizeof(short[3]));
    CHECK_EQUAL(objc_promoted_size(@encode(char)), sizeof(void *));
    CHECK_EQUAL(objc_promoted_size(@encode(char[9])), 16);
    CHECK_EQUAL(objc_sizeof_type("v"), 1);
    // Only the first type is read, whatever stands around it.
    CHECK_EQUAL(objc_sizeof_type("\"field\"rs}16@0:8"), sizeof(short));
    // A bit-field has the bytes that it touches.
    CHECK_EQUAL(objc_sizeof_type("b17I1"), 1);
    CHECK_EQUAL(objc_sizeof_type("b23I2"), 2);
}

static void skipping(void) {
    CHECK_STRING(objc_skip_type_qualifiers("rnNoORV|^ri"), "^ri");
    CHECK_STRING(objc_skip_type_qualifiers(""), "");
    CHECK_STRING(objc_skip_typespec("Vv16@0:8"), "16@0:8");
    CHECK_STRING(objc_skip_typespec("@?i"), "i");
    CHECK_STRING(objc_skip_typespec("@?<v@?i>c"), "c");
    CHECK_STRING(objc_skip_typespec("@\"Name\"c"), "c");
    CHECK_STRING(objc_skip_typespec("Ajdc"), "c");
    CHECK_STRING(objc_skip_typespec("{Opaque}c"), "c");
    CHECK_STRING(objc_skip_typespec("{Flags=b1b2}c"), "c");
    CHECK_STRING(objc_skip_typespec("(Either<void (*)(int)>=if)c"), "c");
    CHECK_STRING(objc_skip_offset("16@"), "@");
    CHECK_STRING(objc_skip_offset("+-4@"), "@");
    CHECK_STRING(objc_skip_offset("@"), "@");
    CHECK_STRING(objc_skip_argspec("r*16i24"), "i24");
    CHECK_STRING(objc_skip_argspec("@:"), ":");
}

static void qualifiers(void) {
    CHECK_EQUAL(objc_get_type_qualifiers("^ri"), 0);
    CHECK_EQUAL(objc_get_type_qualifiers("r*"), _F_CONST);
    CHECK_EQUAL(objc_get_type_qualifiers("n@"), _F_IN);
    CHECK_EQUAL(objc_get_type_qualifiers("N^i"), _F_INOUT);
    CHECK_EQUAL(objc_get_type_qualifiers("oO^@"), _F_OUT | _F_BYCOPY);
    CHECK_EQUAL(objc_get_type_qualifiers("R|@"), _F_BYREF | _F_GCINVISIBLE);
    CHECK_EQUAL(objc_get_type_qualifiers("Vv"), _F_ONEWAY);
}

static void walk(const char *record) {
    struct objc_struct_layout layout;
    unsigned offset, size, align;
    const char *type;
    objc_layout_structure(record, &layout);
    while (objc_layout_structure_next_member(&layout)) {
        objc_layout_structure_get_info(&layout, NULL, NULL, NULL);
        objc_layout_structure_get_info(&layout, &offset, &align, &type);
        say("%s at %u, aligning to %u", type, offset, align);
    }
    CHECK(!objc_layout_structure_next_member(&layout));
    objc_layout_finish_structure(&layout, NULL, NULL);
    objc_layout_finish_structure(&layout, &size, &align);
    say("size %u, alignment %u", size, align);
}

int main(void) {
    sizes();
    skipping();
    qualifiers();
    walk("{S=\"a\"c\"b\"@\"c\"rs\"d\"b144i3}");
    walk("r(U=[5c]i)");
    walk("{Empty=}");
}
