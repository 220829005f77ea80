//! needs: avx512
//! flags: -mavx512f
#define LANES 8
#include "wide_arguments.h"
