/* XML's entities. There is no parser here: NSXMLParser is one. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <CoreFoundation/CFXMLParser.h>
#elif !defined(OXOBJC_CFXMLPARSER_H)
#define OXOBJC_CFXMLPARSER_H

#include <CoreFoundation/CFDictionary.h>

CF_EXTERN_C_BEGIN
CF_IMPLICIT_BRIDGING_ENABLED

/** Escapes the five characters that XML has names for. As on a Mac, `entities` is not used. */
CF_EXPORT CFStringRef CFXMLCreateStringByEscapingEntities(CFAllocatorRef allocator, CFStringRef string,
    CFDictionaryRef entities);
/** Replaces those five, numbered characters, and the names in `entities`, which may be NULL. */
CF_EXPORT CFStringRef CFXMLCreateStringByUnescapingEntities(CFAllocatorRef allocator, CFStringRef string,
    CFDictionaryRef entities);

CF_IMPLICIT_BRIDGING_DISABLED
CF_EXTERN_C_END

#endif
