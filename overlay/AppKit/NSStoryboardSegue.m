// GUI only retains a segue's handler.
#include "../support.h"

OX_COPY_FIRST("NSStoryboardSegue", "-_setHandler:", setHandler)
