//! env: OBJC_PRINT_LOAD_METHODS=YES
#include "story.h"
