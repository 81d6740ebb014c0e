// expect: safe
// flags: --level safety
/*@ requires \valid(p); assigns *p; ensures *p == 0 && \result == 0; */
int reset(int *p){ if (!p) return -1; *p = 0; return 0; }
