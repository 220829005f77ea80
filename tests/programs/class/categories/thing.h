#include "test.h"

@protocol Named @end

@interface Thing : Root @end

@interface Thing (Methods)
- (const char *)name;
+ (const char *)name;
- (const char *)onlyInFirst;
- (id)selfFromSuper;
@end
