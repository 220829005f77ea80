//! needs: arc
#include "holder.h"

@implementation Holder {
    __weak id referent;
}
@synthesize strong;
- (id)weak { return referent; }
- (void)setWeak:(id)value { referent = value; }
@end
