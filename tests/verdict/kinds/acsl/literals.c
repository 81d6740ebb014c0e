// expect: proved
// Each form of constant has the value that C gives it.
#include <stdbool.h>
typedef _Bool flag;
typedef float single;
enum { READY = 4 };

/*@ requires 0 <= x <= 1e6; assigns \nothing; ensures \result == x && \result <= 1000000; */
int million(int x) { return x; }

/*@ assigns \nothing;
    ensures 1e6 == 1000000 && 25E2 == 2500 && 1e+3 == 1000 && 1e-2 == 0.01 && 1.5e1 == 15 && .5 + 1. == 1.50;
    ensures 0x1.8p1 == 3 && 0x1p-2 == 0.25 && 0x1.00000000000000001p0 > 1 && 0.5L == 0.5;
    ensures 1e3f == 1000 && 0.1f > 0.1 && 0.1d > 0.1; */
void reals(void) {}

/*@ assigns \nothing;
    ensures 010 == 8 && 0x1F == 31 && 0b101 == 5 && 7uL == 7 && 0 - 1u == -1;
    ensures 'a' == 97 && '\n' == 10 && '\\' == 92 && '\'' == 39 && '\0' == 0 && '\101' == 65 && '\x20' == 32;
    ensures '\xff' == -1 && L'a' == 97 && L'\xff' == 255;
    ensures sizeof("OK") == 3 && sizeof("OK\r\n") == 5 && sizeof("a\0b") == 4 && sizeof("a" "b") == 3; */
void integers(void) {}

/*@ assigns \nothing;
    ensures (_Bool)4 == 1 && (bool)READY == 1 && (flag)2 == 1 && (_Bool)0 == 0 && (_Bool)(integer)8 == 1;
    ensures (unsigned char)-1 == 255 && (char)200 == -56 && (int)2.9 == 2 && (int)-2.9 == -2;
    ensures (float)123456789.0 == 123456792 && (single)16777217.0 == 16777216 && (float)0.5 == 0.5; */
void casts(void) {}
