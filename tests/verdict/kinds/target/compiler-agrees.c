// expect: proved
#include <errno.h>
#include <float.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/stat.h>

/* Neither is used, so neither counts. */
#define BACKLOG SOMAXCONN
dev_t device_of(const struct stat *file);

#if defined _WIN32
#include <windows.h>
#elif __GNUC__ >= 5 && defined __linux__
#include <limits.h>
#define WORD long
#endif

typedef struct { char tag; WORD value; unsigned flag : 3; } cell;
enum state { IDLE = -1, BUSY = sizeof(cell) };

/*@ assigns \nothing; ensures \result == 8 + 24; */
size_t layout(void) { return offsetof(cell, value) + BUSY; }

/*@ assigns \nothing; ensures \result == (c == EOF ? EINVAL : RAND_MAX); */
int_fast32_t constants(int c) { return c == EOF ? EINVAL : RAND_MAX; }

/*@ assigns \nothing; ensures \result == FLT_MAX; */
float largest(void) { return FLT_MAX; }
