// expect: ALARM_NOT_VALID
// flags: --want runs
// says: fwrite reads what the pervasive property hidden forbids
// Wrong: fwrite reads the secret and prints it.
#include <stdio.h>
char secret[8] = "hunter2";
/*@ meta \prop, \name(hidden), \targets(\ALL), \context(\reading), \separated(\read, secret + (0 .. 7)); */
int main(void) { char pub[8] = "public"; fwrite(secret, 1, 8, stdout); return 0; }
