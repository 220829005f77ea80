// As on a Mac, NULL cannot be released.
//! needs: apple-foundation
//! signal: SIGABRT
#include <CoreFoundation/CoreFoundation.h>

int main(void) {
    CFRelease(NULL);
}
