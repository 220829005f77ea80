// Our Base cannot join a process whose NSObject is already the runtime's.
//! needs: apple native
//! plugin: ../two_bases/ours.m
//! signal: SIGABRT
#include "test.h"

int main(void) {
    [[Root new] release];
    load_plugin("ours");
}
