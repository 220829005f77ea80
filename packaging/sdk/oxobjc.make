# gnustep-make reads this after its own settings. `oxobjc cc` chooses the runtime and the ABI.
RUNTIME_FLAG = -I$(GNUSTEP_MAKEFILES)/include -D__GNUSTEP_RUNTIME__=1 -DOBJC_OLD_DISPATCH_PROTOTYPES=1
-include $(GNUSTEP_MAKEFILES)/../../AppKit/Makefiles/gui.make
