// expect: safe
// flags: --level safety
// twin: WRONG
// fails: wide_member unnamed_whole local_whole decayed
// With WRONG, each takes a size from Frama-C that the compiler does not give.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
#include <sys/stat.h>
#include <time.h>
struct date { int parts[9]; };
enum { COUNT = 1 };

/*@ requires \valid(s); */
long wide_member(struct stat *s) { return (long)s->EITHER(st_mode, st_blksize) * 2; }

static struct { struct EITHER(date, tm) when; } unnamed;
void unnamed_whole(void) { char copy[36]; memcpy(copy, &unnamed, sizeof unnamed); }

/*@ ensures \result == 36; */
int local_whole(void) { struct own { struct EITHER(date, tm) when; }; return sizeof(struct own); }

/*@ ensures \result == 2; */
int own_enumerator(void) { enum { COUNT = 2 }; return COUNT; }

void decayed(void) { char cells[4]; memset(cells, 0, sizeof(EITHER("abc", 1 ? "abc" : "xy"))); }
