// expect: ALARM_NOT_VALID
// flags: --level program --precision 3
// fails: filled stepped
// Wrong: Eva lets a pointer run into the next member, and WP would prove that member unchanged.
#include <string.h>
#include "__fc_builtin.h"
struct record { unsigned name[3]; int id; };
/*@ ensures a == 1 ==> \result == 7; */
int filled(int a) { struct record v = { { 0 }, 7 }; memset(v.name, 1, sizeof v); return v.id; }
/*@ requires \valid(r); ensures i >= 0 ==> \result == \old(r->id); */
int stepped(struct record *r, int i) { unsigned *p = r->name; p[i] = 1; return r->id; }
int main(void) {
  struct record r = { { 0 }, 7 };
  return Frama_C_interval(0, 1) ? filled(Frama_C_interval(0, 3)) : stepped(&r, Frama_C_interval(0, 3));
}
