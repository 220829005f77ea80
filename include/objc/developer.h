/* libobjc2's switch that lets a class which is loaded again replace the first. */
#ifndef OXOBJC_DEVELOPER_H
#define OXOBJC_DEVELOPER_H

#include "objc-api.h"

enum objc_developer_mode_np { objc_developer_mode_user, objc_developer_mode_developer };

/** oxobjc has only the user mode, and warns when asked for the other. */
OBJC_EXPORT void objc_setDeveloperMode_np(enum objc_developer_mode_np mode);

#endif
