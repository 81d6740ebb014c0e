// expect: ALARM_NOT_VALID
// flags: --level safety --want runs
// says: `*cur++` writes past the end of the 4-byte member that its pointer came from
// Wrong: The fifth put() leaves rec.name and zeroes rec.id, the divisor.
struct r { char name[4]; unsigned char id; } rec; char *cur;
/*@ assigns cur; ensures cur == &rec.name[0]; */
void start(void) { cur = rec.name; }
/*@ requires \valid(cur); assigns *cur, cur; ensures cur == \old(cur) + 1; */
void put(char c) { *cur++ = c; }
int f(void) { rec.id = 1; start(); put(0); put(0); put(0); put(0); put(0); return 10 / rec.id; }
