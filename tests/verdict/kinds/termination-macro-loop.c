// expect: TERMINATION_NOT_PROVED
#define WAIT(c) while (!(c)) { }
void f(int n) { WAIT(n <= 0); }
