//! needs: avx
//! flags: -mavx
#define LANES 4
#include "wide_arguments.h"
