// A block can be a method's implementation, with no page writable and executable at once.
//! needs: blocks
#include "tracked.h"

#include <objc/blocks_runtime.h>

typedef struct { long values[5]; } Big;

@interface Tracked (Added)
- (double)sum:(int)a :(long)b :(double)c :(long)d :(long)e :(long)f :(long)g;
- (Big)big:(long)last;
@end

static void arguments_and_results(void) {
    Tracked *object = [Tracked new];
    IMP sum = imp_implementationWithBlock(
        ^(id self, int a, long b, double c, long d, long e, long f, long g) {
            CHECK(self == object);
            return a + 10 * b + c + 100 * d + 1000 * e + 10000 * f + 100000 * g;
        });
    id big_block = ^(id self, long last) {
        CHECK(self == object);
        return (Big){{1, 2, 3, 4, last}};
    };
    IMP big = imp_implementationWithBlock(big_block);
    char *types = block_copyIMPTypeEncoding_np(big_block);
    CHECK_STRING(types, "{?=[5q]}24@0:8q16");
    CHECK(block_copyIMPTypeEncoding_np(^(int not_a_receiver) {}) == NULL);
    class_addMethod([Tracked class], @selector(sum:::::::), sum, "d@:iqdqqqq");
    class_addMethod([Tracked class], @selector(big:), big, types);
    free(types);
    CHECK([object sum:1 :2 :0.5 :3 :4 :5 :6] == 654321.5);
    CHECK_EQUAL([object big:9].values[4], 9);

    [object release];
    CHECK(imp_removeBlock(sum));
    CHECK_EQUAL(living(), 1);
    CHECK(imp_removeBlock(big));
    CHECK_EQUAL(living(), 0);
    CHECK(imp_getBlock(big) == nil);
    CHECK(!imp_removeBlock(big));
}

static void no_page_is_writable_code(void) {
    FILE *maps = fopen("/proc/self/maps", "r");
    CHECK(maps);
    char line[1024];
    while (fgets(line, sizeof line, maps))
        CHECK(!strstr(line, " rwx") && !strstr(line, " -wx"));
    fclose(maps);
}

static void many(void) {
    enum { COUNT = 10000 };
    static IMP imps[COUNT];
    for (long i = 0; i < COUNT; i++)
        imps[i] = imp_implementationWithBlock(^(id self) { return i; });
    no_page_is_writable_code();

    IMP freed = imps[COUNT / 2];
    CHECK(imp_removeBlock(freed));
    imps[COUNT / 2] = imp_implementationWithBlock(^(id self) { return (long)COUNT / 2; });
    CHECK(imps[COUNT / 2] == freed);

    for (long i = 0; i < COUNT; i++) {
        CHECK_EQUAL(((long (*)(id, SEL))imps[i])(nil, NULL), i);
        CHECK_EQUAL(((long (^)(id))imp_getBlock(imps[i]))(nil), i);
        CHECK(imp_getBlock((IMP)((char *)imps[i] + 1)) == nil);
        CHECK(imp_removeBlock(imps[i]));
    }
}

int main(void) {
    arguments_and_results();
    many();
    CHECK(imp_getBlock((IMP)main) == nil);
    CHECK(!imp_removeBlock((IMP)main));
    CHECK(imp_getBlock(NULL) == nil);
}
