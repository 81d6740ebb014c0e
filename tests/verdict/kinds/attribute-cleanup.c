// expect: UNSOUND_WARNING
int g; /*@ assigns g; ensures g==1; */ void c(int *p){ g = 1; }
/*@ assigns \nothing; */ void f(void){ int x __attribute__((cleanup(c))) = 0; }
