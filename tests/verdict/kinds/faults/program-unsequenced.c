// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `*p` is written twice (once as `*q`), with no sequence point between
// Wrong: x is incremented twice with no sequence point between.
int f(int *p, int *q) { return (*p)++ + (*q)++; }
int main(void) { int x = 0, y = 0; return f(&x, &x); }
