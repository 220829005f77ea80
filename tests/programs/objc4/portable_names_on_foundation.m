// The same names on Debian's Foundation, where the headers are otherwise those of GCC's ABI.
//! needs: foundation arc
#include "portable_names.m"
