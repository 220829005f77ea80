// Code may read a literal's ivars before any message has gone to its class.
//! needs: gnustep
#include "test.h"

@interface NSConstantString : Root {
@public
    uint32_t flags, length, size, hash;
    const char *text;
}
@end
@implementation NSConstantString @end

int main(void) {
    NSConstantString *literal = (id) @"too long to be a small object";
    CHECK_STRING(literal->text, "too long to be a small object");
    CHECK_EQUAL(literal->length, strlen(literal->text));
}
