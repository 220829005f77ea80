/* What `@import os;` brings. */
#include <os/lock.h>
#include <os/log.h>
#include <os/signpost.h>
