// Describing methods.
#include "test.h"

@interface Parent : Root @end
@implementation Parent
- (double)mix:(int)count with:(id)other { return count; }
+ (void)shared {}
@end

@interface Child : Parent @end
@implementation Child @end

int main(void) {
    Class parent = [Parent class], child = [Child class];
    SEL mix = @selector(mix:with:);
    Method method = class_getInstanceMethod(child, mix);
    CHECK(method && method == class_getInstanceMethod(parent, mix));
    CHECK(sel_isEqual(method_getName(method), mix));
    CHECK(method_getImplementation(method) == class_getMethodImplementation(child, mix));
    CHECK_STRING(method_getTypeEncoding(method), "d28@0:8i16@20");
    CHECK_EQUAL(method_getNumberOfArguments(method), 4);
    CHECK(sel_isEqual(method_getDescription(method)->name, mix));
    CHECK_STRING(method_getDescription(method)->types, "d28@0:8i16@20");

    CHECK(class_respondsToSelector(child, mix) && !class_respondsToSelector(child, @selector(shared)));
    CHECK(class_getClassMethod(child, @selector(shared)) && !class_getClassMethod(child, mix));

    unsigned count = 9;
    CHECK(class_copyMethodList(child, &count) == NULL && count == 0);
    Method *methods = class_copyMethodList(parent, &count);
    CHECK(count == 1 && methods[0] == method && methods[1] == NULL);
    free(methods);

    CHECK(!method_getName(NULL) && !method_getImplementation(NULL) && !method_getTypeEncoding(NULL));
}
