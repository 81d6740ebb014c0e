// Wrong: a length of 0 does not excuse a null pointer.
#include <string.h>
int nondet_int(void);
int main(void) { return strnlen(nondet_int() ? 0 : "a", 0); }
