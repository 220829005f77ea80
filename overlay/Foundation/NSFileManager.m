// Base keeps only the address of an enumerator's error handler.
#include "../support.h"

OX_WRAP("NSFileManager", "-enumeratorAtURL:includingPropertiesForKeys:options:errorHandler:", id, enumerate,
        NSURL *url, NSArray *keys, NSUInteger options, id block) {
    id copy = [[block copy] autorelease], enumerator = enumerateOriginal(self, _cmd, url, keys, options, copy);
    if (enumerator)
        objc_setAssociatedObject(enumerator, &enumerateOriginal, copy, OBJC_ASSOCIATION_RETAIN);
#if GNUSTEP_BASE_MINOR_VERSION <= 28
    // This version leaks it.
    [enumerator autorelease];
#endif
    return enumerator;
}
