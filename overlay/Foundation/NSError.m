// Base's errors are equal only to themselves, and its -init gives nil.
#include "../support.h"

@implementation NSError (OXEquality)

// Tests often want any error at all.
- (id)init {
    return [self initWithDomain:@"" code:0 userInfo:nil];
}

- (BOOL)isEqual:(id)object {
    if (object == self)
        return YES;
    if (![object isKindOfClass:[NSError class]])
        return NO;
    NSError *other = object;
    NSDictionary *none = [NSDictionary dictionary];
    return [self code] == [other code] && [[self domain] isEqual:[other domain]] &&
           [[self userInfo] ?: none isEqual:[other userInfo] ?: none];
}

- (NSUInteger)hash {
    return [[self domain] hash] ^ (NSUInteger)[self code];
}

@end
