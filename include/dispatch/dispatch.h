/* Queues of work that run on a pool of threads, and the events that feed them. Link with -ldispatch. */
#ifndef OXOBJC_DISPATCH_DISPATCH_H
#define OXOBJC_DISPATCH_DISPATCH_H

/* Code written for a Mac counts on getting these. */
#include <fcntl.h>
#include <string.h>
#include <unistd.h>

/** The date of the interface that these headers declare. */
#define DISPATCH_API_VERSION 20181008

#include "base.h"
#include "block.h"
#include "data.h"
#include "group.h"
#include "io.h"
#include "object.h"
#include "once.h"
#include "queue.h"
#include "semaphore.h"
#include "source.h"
#include "time.h"

#endif
