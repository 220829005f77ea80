# gnustep-make reads this after its own settings. `oxobjc cc` chooses the runtime and the ABI.
RUNTIME_FLAG = -I$(GNUSTEP_MAKEFILES)/include -D__GNUSTEP_RUNTIME__=1 -DOBJC_OLD_DISPATCH_PROTOTYPES=1
-include $(GNUSTEP_MAKEFILES)/../../AppKit/Makefiles/gui.make

# For every build but that of AppKit itself.
ifndef SDK_PREFIX
  RUNTIME_FLAG += -I$(GNUSTEP_MAKEFILES)/../../../overlay/include -DOXOBJC_FOUNDATION
  FND_LIBS = -lFoundation
  GUI_LIBS = -lAppKit
  # Builds run plmerge and the like, which must not be Debian's.
  export PATH := $(GNUSTEP_SYSTEM_TOOLS):$(PATH)
endif
