// expect: proved
/*@ assigns \nothing; ensures \result == 1; */ static int f(void) { return 1; }
/*@ assigns \nothing; ensures \result == 2; */ static int g(void) { return 2; }
static int (*const t[2])(void) = { f, g };
/*@ assigns \nothing; */
int d(unsigned i) { return i < 2 ? t[i]() : 0; }
