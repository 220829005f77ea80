// As a key, a selector means its name, wherever it came from. Any other key means its address.
//! plugin: other.m
#include "test.h"

@interface Owner : Root
@end

@implementation Owner
- (id)label { return objc_getAssociatedObject(self, _cmd); }
@end

int main(void) {
    Owner *owner = [Owner new];
    id value = [Root new];
    objc_setAssociatedObject(owner, @selector(label), value, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK([owner label] == value);

    SEL from_plugin = ((SEL(*)(void))dlsym(load_plugin("other"), "label_selector"))();
    SEL from_method = method_getName(class_getInstanceMethod([Owner class], @selector(label)));
    SEL spellings[] = {from_plugin, from_method, sel_registerName("label")};
    for (int i = 0; i < 3; i++) {
        char *words = (void *)spellings[i];
        CHECK(sel_isMapped(spellings[i]));
        CHECK(objc_getAssociatedObject(owner, spellings[i]) == value);
        CHECK(!sel_isMapped((SEL)(words + 8)) && !sel_isMapped((SEL)(words + 1)));
        CHECK(objc_getAssociatedObject(owner, words + 8) == nil);
    }

    // Neither text nor a copy of a selector's words is a selector, and no key is ever read.
    static void *copy[2];
    memcpy(copy, from_method, sizeof copy);
    const void *others[] = {"label", copy, (void *)16, (void *)-16};
    for (int i = 0; i < 4; i++)
        CHECK(!sel_isMapped((SEL)others[i]) && objc_getAssociatedObject(owner, others[i]) == nil);

    objc_setAssociatedObject(owner, from_plugin, nil, OBJC_ASSOCIATION_RETAIN_NONATOMIC);
    CHECK([owner label] == nil);
    [value release];
    [owner release];
    return 0;
}
