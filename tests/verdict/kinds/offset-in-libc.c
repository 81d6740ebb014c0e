// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// With WRONG, the offset is Frama-C's, and the real one is 48.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <stddef.h>
#include <sys/stat.h>
struct own { char first[40]; int second; };
int main(void) { return 1 / (int)(EITHER(offsetof(struct own, second), offsetof(struct stat, st_size)) - 48); }
