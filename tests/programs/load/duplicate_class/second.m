#define NUMBER 2
#include "twin.h"
