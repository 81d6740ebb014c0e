// expect: UNSOUND_WARNING
int g; extern int h __attribute__((alias("g")));
/*@ assigns g, h; ensures g == 1 && h == 2; */ void f(void){ g = 1; h = 2; }
