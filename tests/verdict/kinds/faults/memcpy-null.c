// expect: ALARM_NOT_VALID
// flags: --want runs
// says: memcpy is given a null pointer, which C forbids even with a length of 0
// Wrong: memcpy gets a null source, so gcc -O2 drops the test and returns 1, not the proved 0.
#include <string.h>
/*@ requires n <= 4 && \valid(d + (0 .. 3)) && \valid_read(s + (0 .. n - 1)) && \separated(d + (0 .. 3), s + (0 .. n - 1));
    assigns d[0 .. n - 1]; ensures \forall integer k; 0 <= k < n ==> d[k] == \old(s[k]);
    ensures \result == (s != \null ? 1 : 0); */
__attribute__((noipa)) int put(char *d, const char *s, size_t n) { memcpy(d, s, n); return s != 0; }
/*@ assigns \nothing; ensures \result == 0; */
int main(void) { char b[4]; return put(b, 0, 0); }
