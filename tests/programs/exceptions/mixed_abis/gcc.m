//! abi: gcc
#define RELAY relay_gcc
#define BYSTANDER GCCBystander
#include "relay.h"
