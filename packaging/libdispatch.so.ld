/* What -ldispatch links. The runtime supplies blocks, so plain C needs nothing else. */
INPUT(liboxobjc-dispatch.so.0 AS_NEEDED(liboxobjc.so.0))
