/* What -lobjc links under -static: the same as libobjc.so, with the runtime's archive. */
INPUT(oxobjc-start.o liboxobjc-ivars.a liboxobjc.a)
