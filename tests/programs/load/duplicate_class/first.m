#define NUMBER 1
#include "twin.h"
