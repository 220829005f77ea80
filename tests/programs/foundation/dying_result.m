// A dying object stays out of Base's pools in a program that has no weak reference, too.
//! needs: foundation arc
//! env: MALLOC_PERTURB_=165
#define WITHOUT_WEAK
#include "../arc/dying_self.h"
