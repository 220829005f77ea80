//! link: -static-libstdc++ -Wl,--exclude-libs,ALL
#include "user.h"
