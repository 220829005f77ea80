// GUI leaks the handler of a panel that is begun again, or freed, before it is answered.
#include "../support.h"

static void dropHandler(id panel) {
    id *handler = OXIvar(panel, "_completionHandler");
    [*handler release];
    *handler = nil;
}

OX_WRAP("NSSavePanel", "-beginWithCompletionHandler:", void, begin, id block) {
    id copy = [[block copy] autorelease];
    dropHandler(self);
    beginOriginal(self, _cmd, copy);
}

OX_WRAP("NSSavePanel", "-dealloc", void, deallocate) {
    if (class_getInstanceVariable(object_getClass(self), "_completionHandler"))
        dropHandler(self);
    deallocateOriginal(self, _cmd);
}
