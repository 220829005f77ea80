// -dealloc may return self from a method and point weak variables at it, and still runs only once.
//! needs: arc
#include "dying_self.h"
