//! link: -Wl,-Bsymbolic
#include "test.h"

@protocol Inherited
- (void)inherited;
@end

@protocol Late <Inherited>
- (void)required;
@end

Protocol *full_protocol(void) { return @protocol(Late); }
