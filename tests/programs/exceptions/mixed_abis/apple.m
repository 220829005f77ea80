//! abi: apple
#define RELAY relay_apple
#define BYSTANDER AppleBystander
#include "relay.h"
