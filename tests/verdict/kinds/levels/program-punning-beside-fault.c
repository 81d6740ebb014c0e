// flags: --level program
// expect: TYPE_PUNNING
// fails: bits ratio
// Wrong twice. The division must not hide that the false claim passes on WP's model: a baseline may accept it.
#include "__fc_builtin.h"
/*@ ensures a == 0 ==> \result == 0; */
int bits(int a) {
  int x = a;
  *(float *)&x = 1;
  return x;
}
int ratio(int n) { return 6 / n; }
int main(void) { return Frama_C_interval(0, 1) ? bits(Frama_C_interval(0, 5)) : ratio(Frama_C_interval(0, 3)); }
