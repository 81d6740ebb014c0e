// expect: ALARM_NOT_VALID
// flags: --want runs
// says: `*b` writes an object that is written, and reached both through the restrict pointer `b` and otherwise
// Wrong: gcc -O2 returns 1, not the proved 2.
/*@ requires \valid(a) && \valid(b); assigns *a, *b; ensures *b == 2 && \result == *a; ensures a != b ==> *a == 1; */
__attribute__((noipa)) int set(int *restrict a, int *restrict b) { *a = 1; *b = 2; return *a; }
/*@ assigns \nothing; ensures \result == 2; */
int main(void) { int x = 0; return set(&x, &x); }
