// Debian's Base cannot join a process that has ours.
//! needs: apple-foundation
//! plugin: other.m
//! signal: SIGABRT
#include "test.h"

int main(void) {
    load_plugin("other");
}
