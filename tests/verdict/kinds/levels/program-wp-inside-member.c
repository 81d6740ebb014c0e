// expect: safe_from_entry
// flags: --level program --precision 3
#include <string.h>
#include "__fc_builtin.h"
struct record { unsigned name[3]; int id; };
/*@ ensures a == 1 ==> \result == 7; */
int filled(int a) { struct record v = { { 0 }, 7 }; memset(v.name, 1, sizeof v.name); return v.id; }
/*@ requires \valid(r) && 0 <= i < 3; assigns r->name[i]; ensures \result == \old(r->id); */
int stepped(struct record *r, int i) { unsigned *p = r->name; p[i] = 1; return r->id; }
int main(void) {
  struct record r = { { 0 }, 7 };
  return Frama_C_interval(0, 1) ? filled(Frama_C_interval(0, 3)) : stepped(&r, Frama_C_interval(0, 2));
}
