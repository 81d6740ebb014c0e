// expect: MEMORY_MODEL_HYPOTHESIS
// flags: --level safety
// Wrong: p may be &g, and then g changes.
//@ ghost int g;
/*@ requires \valid(p); assigns *p; ensures *p == 1; ensures g == \old(g); */
void f(void) /*@ ghost (int \ghost *p) */ { /*@ ghost *p = 1; */ }
