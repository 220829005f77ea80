// A weak-imported class that is absent is nil, and so are its subclasses. Their categories and
// +load methods are ignored. One that is present is an ordinary class.
//! needs: apple
//! library: present.m
#include "test.h"

__attribute__((weak_import)) @interface Absent : Root @end
__attribute__((weak_import)) @interface Present : Root @end

@interface Orphan : Absent @end
@implementation Orphan
+ (void)load { FAIL("loaded a class with no superclass"); }
@end

@interface OrphanChild : Orphan @end
@implementation OrphanChild @end

@implementation Absent (Extra)
+ (void)load { FAIL("loaded a category of an absent class"); }
@end

@implementation Orphan (Extra)
+ (void)load { FAIL("loaded a category of a class with no superclass"); }
@end

@interface Heir : Present @end
@implementation Heir @end

int main(void) {
    CHECK([Absent class] == Nil);
    CHECK([Orphan class] == Nil);
    CHECK([OrphanChild new] == nil);
    CHECK([[Orphan alloc] init] == nil);
    CHECK(objc_getClass("Orphan") == Nil);
    CHECK(objc_getClass("OrphanChild") == Nil);
    CHECK_STRING(class_getName([Heir superclass]), "Present");

    Class *classes = objc_copyClassList(NULL);
    for (Class *cls = classes; *cls; cls++)
        CHECK(!strstr(class_getName(*cls), "Orphan"));
    free(classes);
}
