// Code of every ABI shares a process. Each one's class takes messages and categories from the
// others, and its instances are counted, thrown and caught across them.
//! needs: apple
//! library: apple.m gcc.m
#include "three_abis/party.h"

extern const Party AppleParty, GCCParty, Gnustep1Party, Gnustep2Party;

int deallocations;

static void meet(const Party *user, const Party *owner) {
    Class class = objc_getClass(owner->class_name);
    int before = deallocations;
    id object = user->make(class);
    CHECK_STRING(user->origin_of(object), owner->class_name);
    CHECK(class_conformsToProtocol(class, user->protocol()));
    @autoreleasepool {
        CHECK(user->catch_from(owner->raise, object) == object);
    }
    user->release(object);
    CHECK_EQUAL(deallocations, before + 1);
}

static void say_categories_of(const Party *owner) {
    id object = [objc_getClass(owner->class_name) new];
    printf("%s:", owner->class_name);
    const char *names[] = {"fromApple", "fromGCC", "fromGnustep1", "fromGnustep2"};
    for (int i = 0; i < 4; i++) {
        SEL selector = sel_registerName(names[i]);
        if (class_respondsToSelector(object_getClass(object), selector))
            printf(" %s", ((const char *(*)(id, SEL))objc_msgSend)(object, selector));
    }
    putchar('\n');
    [object release];
}

static void say_origin(const char *subclass) {
    id object = [objc_getClass(subclass) new];
    say("%s: %s", subclass, [object origin]);
    [object release];
}

int main(void) {
    const Party *parties[] = {&AppleParty, &GCCParty, &Gnustep1Party, &Gnustep2Party};
    for (int owner = 0; owner < 4; owner++) {
        for (int user = 0; user < 4; user++)
            meet(parties[user], parties[owner]);
        say_categories_of(parties[owner]);
    }
    say_origin("GCCHeir");
    say_origin("Gnustep1Heir");
}
