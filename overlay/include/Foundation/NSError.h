/* Base's factories give `id` here. A category cannot outrank them, so they are renamed out of its way. */
#ifndef OXOBJC_ABI_APPLE
#  include_next <Foundation/NSError.h>
#elif !defined(OXOBJC_NSERROR_H)
#  define OXOBJC_NSERROR_H
#  pragma GCC system_header
#  import <Foundation/NSObject.h>

#  define errorWithDomain OXUnused_errorWithDomain
#  include_next <Foundation/NSError.h>
#  undef errorWithDomain

@interface NSError (OXFactories)
+ (instancetype)errorWithDomain:(NSString *)domain code:(NSInteger)code userInfo:(NSDictionary *)details;
@end

#endif
