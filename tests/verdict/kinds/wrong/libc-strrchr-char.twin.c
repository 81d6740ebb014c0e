// Corrected: c is a value of char.
#include <string.h>
/*@ requires valid_read_string(s) && 0 <= c <= 127 && strchr(s, c); assigns \nothing; ensures \result == c; */
int last(const char *s, int c) { return *strrchr(s, c); }
