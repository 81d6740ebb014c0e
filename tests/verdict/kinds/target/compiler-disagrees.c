// expect: UNSOUND_WARNING
// says: __GLIBC_MINOR__
// says: _POSIX_TIMERS
// says: SOMAXCONN is
// says: dev_t is unsigned
// says: struct stat has
// says: SEEK_SET
// Wrong: each function is right only with Frama-C's libc, and not with glibc.
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#define BACKLOG SOMAXCONN

/*@ assigns \nothing; ensures \result == 1; */
int version(void)
{
#if __GLIBC_MINOR__ >= 10
    return 0;
#endif
    return 1;
}

/*@ assigns \nothing; ensures \result == 1; */
int timers(void)
{
#if defined _POSIX_TIMERS && defined __USE_MISC
    return 0;
#else
    return 1;
#endif
}

/*@ assigns \nothing; ensures \result < 1000; */
int backlog(void) { return BACKLOG; }

/*@ assigns \nothing; ensures \result <= 4294967295; */
unsigned long long device(dev_t d) { return d; }

/*@ assigns \nothing; ensures \result < 144; */
int size(void) { return sizeof(struct stat); }

#if SEEK_SET == 0 && defined _IO_EOF_SEEN
#define STEP 2
#else
#define STEP 1
#endif
/*@ assigns \nothing; ensures \result == 1; */
int step(void) { return STEP; }
