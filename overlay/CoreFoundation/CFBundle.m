#include "bridge.h"

const CFStringRef kCFBundleInfoDictionaryVersionKey = CFSTR("CFBundleInfoDictionaryVersion");
const CFStringRef kCFBundleExecutableKey = CFSTR("CFBundleExecutable");
const CFStringRef kCFBundleIdentifierKey = CFSTR("CFBundleIdentifier");
const CFStringRef kCFBundleVersionKey = CFSTR("CFBundleVersion");
const CFStringRef kCFBundleDevelopmentRegionKey = CFSTR("CFBundleDevelopmentRegion");
const CFStringRef kCFBundleNameKey = CFSTR("CFBundleName");
const CFStringRef kCFBundleLocalizationsKey = CFSTR("CFBundleLocalizations");

OX_BRIDGE(CFBundle, NSBundle)

static NSURL *fileURL(NSString *path) {
    return path ? [NSURL fileURLWithPath:path] : nil;
}

CFBundleRef CFBundleGetMainBundle(void) {
    return (CFBundleRef)OX_POOLED([NSBundle mainBundle]);
}

CFBundleRef CFBundleGetBundleWithIdentifier(CFStringRef identifier) {
    return (CFBundleRef)[NSBundle bundleWithIdentifier:(NSString *)identifier];
}

CFBundleRef CFBundleCreate(CFAllocatorRef allocator, CFURLRef url) {
    return OX_OWNED([NSBundle bundleWithPath:[(NSURL *)url path]]);
}

CFStringRef CFBundleGetIdentifier(CFBundleRef bundle) {
    return CFBundleGetValueForInfoDictionaryKey(bundle, kCFBundleIdentifierKey);
}

CFDictionaryRef CFBundleGetInfoDictionary(CFBundleRef bundle) {
    return (CFDictionaryRef)OX_POOLED([(NSBundle *)bundle infoDictionary]);
}

CFTypeRef CFBundleGetValueForInfoDictionaryKey(CFBundleRef bundle, CFStringRef key) {
    return CFDictionaryGetValue(CFBundleGetInfoDictionary(bundle), key);
}

CFURLRef CFBundleCopyBundleURL(CFBundleRef bundle) {
    return OX_OWNED(fileURL([(NSBundle *)bundle bundlePath]));
}

CFURLRef CFBundleCopyExecutableURL(CFBundleRef bundle) {
    return OX_OWNED(fileURL([(NSBundle *)bundle executablePath]));
}

CFURLRef CFBundleCopyResourcesDirectoryURL(CFBundleRef bundle) {
    return OX_OWNED(fileURL([(NSBundle *)bundle resourcePath]));
}

CFURLRef CFBundleCopyResourceURL(CFBundleRef bundle, CFStringRef name, CFStringRef type, CFStringRef folder) {
    return OX_OWNED(fileURL([(NSBundle *)bundle pathForResource:(NSString *)name
                                                         ofType:(NSString *)type
                                                    inDirectory:(NSString *)folder]));
}

CFStringRef CFBundleCopyLocalizedString(CFBundleRef bundle, CFStringRef key, CFStringRef fallback, CFStringRef table) {
    return OX_OWNED([(NSBundle *)bundle localizedStringForKey:(NSString *)key
                                                        value:(NSString *)fallback
                                                        table:(NSString *)table]);
}
