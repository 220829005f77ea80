// Base keeps only the addresses of a progress's handlers.
#include "../support.h"

OX_KEEP_ARGUMENT("NSProgress", "-setCancellationHandler:", setCancellationHandler)
OX_KEEP_ARGUMENT("NSProgress", "-setPausingHandler:", setPausingHandler)
OX_KEEP_ARGUMENT("NSProgress", "-setResumingHandler:", setResumingHandler)
