# Builds ../orders.m by the gnustep-make that comes with Foundation for Apple's ABI.
export GNUSTEP_MAKEFILES := $(shell oxobjc prefix)/lib/oxobjc/sdk/Foundation/Makefiles
include $(GNUSTEP_MAKEFILES)/common.make

TOOL_NAME = orders
orders_OBJC_FILES = orders.m
orders_OBJCFLAGS = -fobjc-arc
vpath %.m ..

include $(GNUSTEP_MAKEFILES)/tool.make
