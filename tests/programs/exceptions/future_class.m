// A clause still matches a class that moved into a future class's placeholder.
//! needs: apple
//! plugin: late.m
#include "test.h"

int main(void) {
    Class future = objc_getFutureClass("Late");
    id (*catch_late)(id) = dlsym(load_plugin("late"), "catch_late");
    id object = [future new];
    CHECK(catch_late(object) == object);
    [object release];
}
