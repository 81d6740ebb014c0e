// expect: safe_from_entry
// flags: --level program
// twin: WRONG
// fails: main
// With WRONG, strsep writes into a constant member through the pointer that it is led to.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
static struct { EITHER(, const) char text[4]; } line = { "a,b" };

int main(void) { char *rest = (char *)&line; strsep(&rest, ","); return 0; }
