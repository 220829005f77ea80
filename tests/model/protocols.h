// Each odd protocol inherits the one before it.
#pragma once
#include "test.h"

@protocol P0 @end
@protocol P1 <P0> @end
@protocol P2 @end
@protocol P3 <P2> @end
