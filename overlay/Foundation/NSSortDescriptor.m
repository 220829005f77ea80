// Base only retains a comparator, and refuses the nil key that means the objects themselves.
#include "../support.h"

OX_WRAP("NSSortDescriptor", "-initWithKey:ascending:comparator:", id, initDescriptor, NSString *key,
        BOOL isAscending, id block) {
    return initDescriptorOriginal(self, _cmd, key ?: @"self", isAscending, [[block copy] autorelease]);
}

OX_WRAP("NSSortDescriptor", "-initWithKey:ascending:selector:", id, initWithSelector, NSString *key,
        BOOL isAscending, SEL selector) {
    return initWithSelectorOriginal(self, _cmd, key ?: @"self", isAscending, selector);
}
