/* Base does not say what a query's items are. A category cannot outrank it, so they are renamed out of its way. */
#pragma once
#pragma GCC system_header
#import <Foundation/NSURLHandle.h>

#ifdef OXOBJC_ABI_APPLE
#  define queryItems OXUnused_queryItems
#  define percentEncodedQueryItems OXUnused_percentEncodedQueryItems
#endif
#include_next <Foundation/NSURL.h>
#undef queryItems
#undef percentEncodedQueryItems

#ifdef OXOBJC_ABI_APPLE
@interface NSURLComponents (OXQueries)
@property(copy) NSArray<NSURLQueryItem *> *queryItems, *percentEncodedQueryItems;
@end
#endif
