// What the two root classes answer alike.
#pragma once

#include "../support.h"

OX_HIDDEN NSMethodSignature *OXSignatureIn(Class cls, SEL selector);
OX_HIDDEN BOOL OXInherits(Class cls, Class ancestor);
OX_HIDDEN BOOL OXConforms(Class cls, Protocol *protocol);
