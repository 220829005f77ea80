//! env: OBJC_PRINT_CLASS_SETUP=YES
#include "story.h"
