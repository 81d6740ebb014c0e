// expect: UNSOUND_WARNING
int g; /*@ assigns g; ensures g==1; */ __attribute__((constructor)) void c(void){ g = 1; }
/*@ assigns \nothing; ensures \result == 0; */ int main(void){ return g; }
