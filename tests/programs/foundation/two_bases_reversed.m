// Our Base cannot join a process that has Debian's.
//! needs: foundation
//! plugin: ../two_bases/ours.m
//! signal: SIGABRT
#include "test.h"

int main(void) {
    load_plugin("ours");
}
