// GUI only retains an action's handler.
#include "../support.h"

OX_COPY_FIRST("NSAccessibilityCustomAction", "-setHandler:", setHandler)

OX_WRAP("NSAccessibilityCustomAction", "-initWithName:handler:", id, initAction, NSString *name, id block) {
    return initActionOriginal(self, _cmd, name, [[block copy] autorelease]);
}
