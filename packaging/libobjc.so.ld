/* What -lobjc links: the object that announces this image to the runtime, then the runtime. */
INPUT(oxobjc-start.o liboxobjc.so.0)
