//! env: OBJC_PRINT_INITIALIZE_METHODS=YES
#include "story.h"
