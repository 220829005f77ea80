# Builds ../word_count.m, with ARC and blocks, by Debian's gnustep-make and on its Foundation.
GNUSTEP_MAKEFILES ?= $(shell gnustep-config --variable=GNUSTEP_MAKEFILES)
include $(GNUSTEP_MAKEFILES)/common.make

CC = oxobjc cc --abi foundation
# gnustep-make would ask for GCC's ABI here, which has no ARC.
RUNTIME_FLAG =

TOOL_NAME = word_count
word_count_OBJC_FILES = word_count.m
word_count_OBJCFLAGS = -fobjc-arc
vpath %.m ..

include $(GNUSTEP_MAKEFILES)/tool.make
