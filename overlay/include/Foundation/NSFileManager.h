/* On a Mac, a directory enumerator has a type parameter. */
#pragma once
#pragma GCC system_header
#import <Foundation/NSDictionary.h>
#import <Foundation/NSPathUtilities.h>

#ifdef OXOBJC_ABI_APPLE
/* It names the parameter where the class is declared. Elsewhere it is this protocol, and says nothing. */
@protocol OXEntry
@end
#  define NSDirectoryEnumerator NSDirectoryEnumerator<OXEntry>
#endif
#include_next <Foundation/NSFileManager.h>
#undef NSDirectoryEnumerator
