// The earlier versions of the gnustep-2 ABI load too.
//! needs: gnustep arc
//! flags: -fobjc-runtime=gnustep-2.1
#include "../arc/lifetimes.m"
