// The program and two plug-ins each have a C++ library, and one of them an unwinder too. Each catches
// what any throws.
//! needs: modern
//! plugin: hidden.mm hidden_unwinder.mm
#include "several_cxx/user.h"

int main() {
    const User *users[] = {
        &user,
        (const User *)dlsym(load_plugin("hidden"), "user"),
        (const User *)dlsym(load_plugin("hidden_unwinder"), "user"),
    };
    id object = [Root new];
    for (const User *catcher : {users[2], users[1], users[0]}) {
        for (const User *thrower : users) {
            catcher->check(thrower, object);
            CHECK(catcher->is_idle() && thrower->is_idle());
        }
    }
    CHECK_EQUAL([object retainCount], 1);
    [object release];
}
