// expect: UNSOUND_WARNING
extern int opt __attribute__((weak));
/*@ assigns \nothing; */ int f(void){ return opt; }
