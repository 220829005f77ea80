/* What -lobjc links: the object that announces this image to the runtime, the offsets of any of
   GNUstep's ivars that ARC code uses, then the runtime. */
INPUT(oxobjc-start.o liboxobjc-ivars.a liboxobjc.so.0)
