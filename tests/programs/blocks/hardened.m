// Block methods work where no memory may become executable and no file may be opened or made.
//! needs: blocks native
#include "hardened/policies.h"
