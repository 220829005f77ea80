//! link: -static-libstdc++ -static-libgcc -Wl,--exclude-libs,ALL -lgcc_eh
#include "user.h"
