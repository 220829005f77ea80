// Base would deallocate an object again on a release during -dealloc.
//! needs: foundation arc
//! env: MALLOC_PERTURB_=165
#include "../arc/dying_self.h"
