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
    CHECK([[objc_getClass("Plugin") new] class] == objc_getClass("Plugin"));
    CHECK(objc_getClass("Plugin") != Nil);
}
