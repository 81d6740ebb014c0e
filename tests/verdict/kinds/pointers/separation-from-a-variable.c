// expect: safe
// flags: --level safety
// twin: WRONG
// fails: constant other_type local shifted
// With WRONG, the pointer may be the address of the variable.
#ifdef WRONG
#define EITHER(right, wrong) wrong
#else
#define EITHER(right, wrong) right
#endif
const int limit = 1;
int g, cells[4];

/*@ requires EITHER(\valid(p), \valid_read(p)); ensures \separated(p, &limit); */
void constant(const int *p) {}

/*@ requires EITHER((int *)p != &g, \true); ensures \separated((int *)p, &g); */
void other_type(void *p) {}

void local(void) {
  int x = 0;
  //@ assert \forall int *p; EITHER(p != &x, \true) ==> \separated(p, &x);
}

/*@ requires \valid(rows); assigns rows[0][2]; */
void set(int (*rows)[4]) { rows[0][2] = 1; }

/*@ assigns cells[EITHER(0 .. 3, 0)]; */
void shifted(void) { EITHER(cells[2] = 1, set(&cells)); }
