#include "bench.h"

const Row *const rowTables[] = {floorRows, sendRows, lifetimeRows, sideTableRows, reflectionRows, NULL};
