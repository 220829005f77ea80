// The launch leaves alone a plug-in that another thread is opening, and that is not yet relocated.
//! needs: apple native
//! plugin: plugin.m
//! library: opener.c
#include "threading.h"

extern pthread_t opener;
extern Event main_has_begun;

int main(void) {
    announce(&main_has_begun);
    join_thread(opener);
    id plugin = [objc_getClass("Plugin") new];
    CHECK([plugin class] == objc_getClass("Plugin"));
    object_dispose(plugin);
    CHECK(objc_getClass("Plugin") != Nil);
}
