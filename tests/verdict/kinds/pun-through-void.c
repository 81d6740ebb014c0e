// expect: TYPE_PUNNING
/*@ requires \valid(w); assigns *w; ensures *w == 0; */
void f(int *w) { void *any = w; short *low = any; *w = 0; *low = 1; }
