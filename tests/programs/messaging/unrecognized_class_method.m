// The same for a class method that returns a struct, where the receiver is in another register.
//! needs: counted
//! signal: SIGABRT
#include "test.h"

typedef struct { long a, b, c, d; } Large;

@interface Mute : Root @end
@implementation Mute @end

@interface Mute (Missing)
+ (Large)song;
@end

int main(void) { [Mute song]; }
