// expect: ALARM_NOT_VALID
// flags: --level program --want runs
// says: `10 / word` divides by zero
// Wrong: u.b is &word, through the union; with in == 0, f divides by zero.
volatile unsigned char in; unsigned word; unsigned char c;
union { unsigned *w; unsigned char *b; } u;
void aim(void) { u.w = &word; }
unsigned f(unsigned char v) { word = 1; *u.b = v; return 10 / word; }
int main(void) { aim(); return f(in); }
