/*
 * libobjc2's numbers for the features of a runtime. That a macro is defined only means that the
 * question can be asked; objc_test_capability gives the answer.
 */
#ifndef OXOBJC_CAPABILITIES_H
#define OXOBJC_CAPABILITIES_H

#include "objc-api.h"

/* oxobjc has these. */
#define OBJC_CAP_EXCEPTIONS 0
#define OBJC_CAP_SYNCRONIZE 1
#define OBJC_CAP_PROPERTIES 2
#define OBJC_CAP_PROPERTY_INTROSPECTION 3
#define OBJC_CAP_OPTIONAL_PROTOCOLS 4
#define OBJC_CAP_NONFRAGILE_IVARS 5
#define OBJC_UNIFIED_EXCEPTION_MODEL 9
#define OBJC_CAP_REGISTERED_COMPATIBILITY_ALIASES 10
#define OBJC_CAP_ARC 11
#define OBJC_CAP_ASSOCIATED_REFERENCES 13
#define OBJC_CAP_SMALL_OBJECTS 14
#define OBJC_CAP_PROTOTYPES 15
#define OBJC_ARC_AUTORELEASE_DEBUG 16

/* It lacks these. */
#define OBJC_CAP_TYPE_DEPENDENT_DISPATCH 6
#define OBJC_CAP_LOW_MEMORY 7
#define OBJC_DEVELOPER_MODE 8
#define OBJC_CAP_GARBAGE_COLLECTION 12
#define OBJC_CAP_TRACING 17

/** 1 if the runtime has the feature, and 0 if it lacks it or does not know the number. */
OBJC_EXPORT int objc_test_capability(int capability);

/** At file scope, after <stdio.h> and <stdlib.h>: exits before `main` if a feature is missing. */
#define OBJC_REQUIRE_CAPABILITY(capability)                                    \
    __attribute__((constructor)) static void oxobjc_require_##capability(void) \
    {                                                                          \
        if (objc_test_capability(capability))                                  \
            return;                                                            \
        fputs("the Objective-C runtime lacks " #capability "\n", stderr);      \
        exit(EXIT_FAILURE);                                                    \
    }

#endif
