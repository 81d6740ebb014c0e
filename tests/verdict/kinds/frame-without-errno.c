// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: parse
// With WRONG, a frame leaves out errno, which the program reads.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <errno.h>
#include <stdlib.h>

//@ assigns EITHER(errno, \nothing);
long parse(void) { return strtol("99999999999999999999999", 0, 10); }

int error(void) { return errno; }
int main(void) { parse(); }
