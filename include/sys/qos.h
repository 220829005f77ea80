/* Quality of service: how urgent a piece of work is. */
#ifndef OXOBJC_SYS_QOS_H
#define OXOBJC_SYS_QOS_H

#include "../dispatch/base.h"

DISPATCH_ENUM(qos_class, unsigned int,
    /** Keeps an interface moving. */
    QOS_CLASS_USER_INTERACTIVE = 0x21,
    /** The user is waiting for the result. */
    QOS_CLASS_USER_INITIATED = 0x19,
    QOS_CLASS_DEFAULT = 0x15,
    /** The user knows of it, but is not waiting. */
    QOS_CLASS_UTILITY = 0x11,
    /** The user does not know of it. */
    QOS_CLASS_BACKGROUND = 0x09,
    QOS_CLASS_UNSPECIFIED = 0x00);

/** A relative priority within a class runs from this up to 0. */
#define QOS_MIN_RELATIVE_PRIORITY (-15)

/** The class of the work that this thread is running. */
DISPATCH_EXPORT qos_class_t qos_class_self(void);

/** The class that the main thread starts with. */
DISPATCH_EXPORT qos_class_t qos_class_main(void);

#endif
