// expect: UNSUPPORTED_CONSTRUCT
// flags: --machdep avr8
// fails: product precise
// says: a bit-field on AVR
// says: avr-libc
// Wrong: int has 16 bits and double 32, bit-fields straddle, and RAND_MAX is 32767.
#include <stdlib.h>
struct bits { unsigned char a : 5, b : 5, c : 5; };

/*@ assigns \nothing; */
int product(unsigned char a, unsigned char b) { return a * b; }

/*@ assigns \nothing; ensures \result == 1; */
int precise(void) { return 16777216.0 + 1.0 > 16777216.0; }

/*@ assigns \nothing; ensures \result == 1; */
int constants(void) { return sizeof(struct bits) == 3 && RAND_MAX > 40000; }
