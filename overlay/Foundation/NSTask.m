// Base keeps only the address of a termination handler, and calls it without the task.
#include "../support.h"

static char handlerKey;

OX_WRAP("NSTask", "+launchedTaskWithExecutableURL:arguments:error:terminationHandler:", id, launch, NSURL *url,
        NSArray *arguments, NSError **error, id handler) {
    NSTask *task = launchOriginal(self, _cmd, url, arguments, error, nil);
    if (task)
        objc_setAssociatedObject(task, &handlerKey, handler, OBJC_ASSOCIATION_COPY);
    return task;
}

OX_WRAP("NSTask", "-_notifyOfTermination", void, notify) {
    void (^handler)(NSTask *) = objc_getAssociatedObject(self, &handlerKey);
    notifyOriginal(self, _cmd);
    if (handler) {
        objc_setAssociatedObject(self, &handlerKey, nil, OBJC_ASSOCIATION_COPY);
        handler(self);
    }
}
