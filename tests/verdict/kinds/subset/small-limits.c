// expect: proved
// The limits of the types below int have the type int, so -1 is less.
#include <limits.h>
#include <stdint.h>
/*@ requires x == -1; assigns \nothing; ensures \result == 5; */
int below(int x) { return (x < UCHAR_MAX) + (x < USHRT_MAX) + (x < UINT_LEAST8_MAX) + (x < UINT8_C(1)) + (x < UINT16_C(1)); }
