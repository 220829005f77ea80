/* What -lobjc links under -static: the start object, then the runtime. */
INPUT(oxobjc-start.o liboxobjc.a)
