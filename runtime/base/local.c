#include "base/local.h"

PROF_THREAD_LOCAL struct prof_local prof_local;
