#include_next <Foundation/NSKeyValueObserving.h>

#if GNUSTEP_BASE_MINOR_VERSION < 29 && !defined(OXOBJC_NSKEYVALUEOBSERVING_H)
#  define OXOBJC_NSKEYVALUEOBSERVING_H

@interface NSObject (OXObserving)
- (void)removeObserver:(NSObject *)observer forKeyPath:(NSString *)path context:(void *)context;
@end

#endif
