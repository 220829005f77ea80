// Block methods work in a static executable where no memory may become executable.
//! needs: blocks native apple
//! link: -static
#include "hardened/policies.h"
