// A method list of 32-bit offsets in read-only memory, which still allows swizzling.
//! needs: apple
#include "apple_records.h"

int one(id self, SEL _cmd) { return 1; }
int two(id self, SEL _cmd) { return 2; }
static int three(id self, SEL _cmd) { return 3; }

extern const char relative_methods[];
__asm__(".pushsection objc_selrefs, \"aw\"\n"
        ".Lone_reference: .quad .Lone_name\n"
        ".Ltwo_reference: .quad .Ltwo_name\n"
        ".section .rodata\n"
        ".Lone_name: .asciz \"one\"\n"
        ".Ltwo_name: .asciz \"two\"\n"
        ".Ltypes: .asciz \"i16@0:8\"\n"
        ".balign 4\n"
        "relative_methods: .long 0x80000000 + 12, 2\n"
        ".long .Ltwo_reference - ., .Ltypes - ., two - .\n"
        ".long .Lone_reference - ., .Ltypes - ., one - .\n"
        ".popsection");

SWIFT_CLASS(Compact, "Compact", NSObject, NULL);

@interface Compact : NSObject
- (int)one;
- (int)two;
@end

int main(void) {
    Compact_ro.methods = relative_methods;
    Compact *compact = [[Compact new] autorelease];
    CHECK_EQUAL([compact one], 1);
    CHECK_EQUAL([compact two], 2);

    Method method = class_getInstanceMethod([Compact class], @selector(two));
    CHECK(method_getName(method) == @selector(two));
    CHECK_STRING(method_getTypeEncoding(method), "i16@0:8");
    CHECK(method_setImplementation(method, (IMP)three) == (IMP)two);
    CHECK_EQUAL([compact two], 3);
}
