#include_next <Foundation/NSURLResponse.h>

#ifndef OXOBJC_NSURLRESPONSE_H
#  define OXOBJC_NSURLRESPONSE_H

@interface NSHTTPURLResponse (OXFields)
/** The case of the name does not matter. */
- (NSString *)valueForHTTPHeaderField:(NSString *)name;
@end

#endif
