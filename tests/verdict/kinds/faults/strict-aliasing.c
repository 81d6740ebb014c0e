// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `*f` writes the int of `x` as a float, which the aliasing rules forbid
// Wrong: gcc -O2 returns 1 where the analysis follows the bytes and has 0.
__attribute__((noipa)) int set(int *i, float *f) { *i = 1; *f = 0.0f; return *i; }
int main(void) { int x; return set(&x, (float *)&x); }
