//! env: OBJC_PRINT_REPLACED_METHODS=YES
#include "story.h"
