// Nothing is printed for an option that is set to NO.
//! env: OBJC_PRINT_LOAD_METHODS=NO OBJC_PRINT_CLASS_SETUP=NO
#include "story.h"
