// A method's signature is split into one type per argument, _Complex and _Atomic ones included.
#include "test.h"

typedef struct Point { double x, y; } Point;

@interface Sample : Root
@end

@implementation Sample
- (oneway void)nothing {}
- (Point)scale:(_Complex double)factor name:(const char *)name into:(out id *)result {
    return (Point){0, 0};
}
@end

static void describe(const char *name) {
    Method method = class_getInstanceMethod([Sample class], sel_registerName(name));
    unsigned count = method_getNumberOfArguments(method);
    char buffer[64], *type = method_copyReturnType(method);
    method_getReturnType(method, buffer, sizeof buffer);
    CHECK_STRING(buffer, type);
    printf("%s returns <%s> and takes %u:", name, type, count);
    free(type);
    for (unsigned index = 0; index < count; index++) {
        type = method_copyArgumentType(method, index);
        method_getArgumentType(method, index, buffer, sizeof buffer);
        CHECK_STRING(buffer, type);
        printf(" %s", type);
        free(type);
    }
    putchar('\n');
    CHECK(!method_copyArgumentType(method, count));
    CHECK(!method_copyArgumentType(method, -1));
}

static void add_and_describe(const char *name, const char *types) {
    IMP imp = class_getMethodImplementation([Sample class], @selector(nothing));
    CHECK(class_addMethod([Sample class], sel_registerName(name), imp, types));
    describe(name);
}

static void buffers_are_filled_as_by_strncpy(void) {
    Method method = class_getInstanceMethod([Sample class], @selector(scale:name:into:));
    char buffer[] = "#####";
    method_getReturnType(method, buffer, 0);
    CHECK_STRING(buffer, "#####");
    method_getReturnType(method, buffer, 3);
    CHECK_STRING(buffer, "{Po##");
    method_getArgumentType(method, 2, buffer, 4);
    CHECK(memcmp(buffer, "jd\0\0#", 5) == 0);
    method_getArgumentType(method, 99, buffer, 4);
    CHECK(memcmp(buffer, "\0\0\0\0#", 5) == 0);
    method_getReturnType(method, NULL, 4);
}

static void a_null_method_has_no_types(void) {
    char buffer[] = "#";
    CHECK_EQUAL(method_getNumberOfArguments(NULL), 0);
    CHECK(!method_copyReturnType(NULL));
    CHECK(!method_copyArgumentType(NULL, 0));
    method_getReturnType(NULL, buffer, 1);
    CHECK_STRING(buffer, "");
}

int main(void) {
    describe("nothing");
    describe("scale:name:into:");
    add_and_describe("atomic:block:", "Ai@:A^i@?<v@?i>");
    add_and_describe("vectorFromClang", "16@0:8");
    add_and_describe("untyped", "");
    buffers_are_filled_as_by_strncpy();
    a_null_method_has_no_types();
}
