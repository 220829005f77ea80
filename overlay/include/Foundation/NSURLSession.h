#include_next <Foundation/NSURLSession.h>

#if defined(OXOBJC_ABI_APPLE) && !defined(OXOBJC_NSURLSESSION_H)
#  define OXOBJC_NSURLSESSION_H

@interface NSURLSessionConfiguration (OXProtocols)
/** Subclasses of NSURLProtocol, which are offered each request in this order. */
- (void)setProtocolClasses:(NSArray<Class> *)classes;
@end

#endif
