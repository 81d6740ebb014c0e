// expect: safe
// flags: --level safety
// twin: WRONG
// fails: measure
// With WRONG, the address of the string is cut to one byte.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
#include <string.h>
size_t measure(void) { return strlen((const char *)EITHER(, (unsigned char)) "text"); }
