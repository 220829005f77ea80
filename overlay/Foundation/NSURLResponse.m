#include "../support.h"

@implementation NSHTTPURLResponse (OXFields)

- (NSString *)valueForHTTPHeaderField:(NSString *)name {
    // Base's dictionary ignores case.
    return [self.allHeaderFields objectForKey:name];
}

@end
