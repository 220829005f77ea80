// On a Mac a bundle always prefers some language, and code takes the first without looking.
#ifdef OXOBJC_ABI_APPLE
#include "../support.h"

OX_WRAP("NSBundle", "-preferredLocalizations", NSArray *, preferred) {
    NSArray *languages = preferredOriginal(self, _cmd);
    return languages.count ? languages : @[ [self objectForInfoDictionaryKey:@"CFBundleDevelopmentRegion"] ?: @"en" ];
}

#endif
